// A value at each index, as a loop reads it: the body of a `tensor.generate`, or a stored tensor.

import type { Attribute } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { Cloner, compareIntegers } from "../../../dialect/ir/rewrite.ts";
import { INDEX } from "../../../dialect/ir/types.ts";
import { INTEGER_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import { spacingOf } from "../../../dialect/ops/windows.ts";
import {
  bodyOf,
  extractsOf,
  isAligned,
  isPureBody,
  sourcesOf,
  usualConditions,
  usualIndex,
} from "../../indices/generators.ts";
import type { LoopBuilder } from "./loop-builder.ts";

/** What one iteration of one version of a loop may count on. */
export interface Setting {
  /** Nothing is broadcast along the last axis. */
  readonly isUsual: boolean;
  /** Elements that this iteration has computed already, by their tensor. */
  readonly computed?: ReadonlyMap<Value, Value>;
  readonly groupOf?: (tensor: Value) => Attribute | undefined;
  /** Where the innermost loop starts, if it crosses no seam. */
  readonly from?: Value;
}

export class Source {
  readonly extents: readonly Value[];
  /** Where these hold, the innermost loop reads with no selects, and so can become vector code. */
  readonly usualWhen: readonly Value[];
  readonly isPure: boolean;
  /** Each test of the last index that chooses which element is read, as `roll` has, and the index from which it fails. */
  readonly seams: ReadonlyMap<Operation, Value>;
  private readonly generate: Operation | undefined;
  private readonly shapes = new Map<Value, readonly Value[]>();
  private readonly locators = new Map<Value, (indices: readonly Value[]) => Value>();

  /** Loads the extents that the body needs, so it is made before the loop. `renamed` gives tensors' current values. */
  constructor(
    private readonly builder: LoopBuilder,
    private readonly tensor: Value,
    isComputed: boolean,
    private readonly renamed = new Cloner(),
    shapes: ReadonlyMap<Value, readonly Value[]> = new Map(),
  ) {
    const generate = isComputed ? tensor.op : undefined;
    this.generate = generate;
    this.extents = generate ? generate.operands : builder.extentsOf(tensor);
    this.isPure = !generate || isPureBody(generate);
    for (const source of generate ? sourcesOf(generate) : [])
      this.shapes.set(source, shapes.get(source) ?? builder.extentsOf(renamed.value(source)));
    for (const [source, shape] of generate ? this.shapes : [[tensor, this.extents] as const])
      this.locators.set(source, builder.locator(renamed.value(source), shape));
    this.seams = new Map(generate && builder.options.level >= 2 ? seamsOf(generate) : []);
    this.usualWhen = generate && builder.options.level > 0 ? innerConditions(generate) : [];
  }

  /** The conditions under which only an element's position matters, if there are such. */
  flatWhen(): Value[] | undefined {
    if ([...this.locators.keys()].some((tensor) => spacingOf(tensor) !== "dense")) return undefined;
    if (!this.generate) return [];
    const goesToExtracts = (index: Value): boolean =>
      index.users.every((user) =>
        user.has(MARK.likely) && usualIndex(user.result) === usualIndex(index)
          ? goesToExtracts(user.result)
          : user.is.extracts,
      );
    const extracts = extractsOf(this.generate);
    if (
      this.builder.options.level === 0 ||
      !bodyOf(this.generate).args.every(goesToExtracts) ||
      !extracts.every((op) => isAligned(op) && this.shapes.has(op.operands[0]))
    )
      return undefined;
    const shapes = [...this.shapes.values()].filter((shape) => shape.length === this.extents.length);
    return [
      ...shapes.flatMap((shape) => this.builder.sameShape(shape, this.extents)),
      ...extracts.flatMap(usualConditions),
    ];
  }

  at(indices: readonly Value[], { isUsual, computed, groupOf, from }: Setting): Value {
    const { builder, generate } = this;
    if (!generate)
      return builder.load(this.tensor, this.locators.get(this.tensor)?.(indices) as Value, groupOf?.(this.tensor));
    const body = bodyOf(generate);
    const cloner = new Cloner().bind(body.args, indices);
    for (const source of this.shapes.keys()) cloner.values.set(source, this.renamed.value(source));
    for (let op = body.first as Operation; op.next; op = op.next) {
      const [source, ...rest] = op.operands.map((operand) => cloner.value(operand));
      const locate = op.is.extracts ? this.locators.get(op.operands[0]) : undefined;
      if (locate) {
        const position = (): Value => (op.name === "tensor.extract" ? locate(rest) : rest[0]);
        cloner.values.set(
          op.result,
          computed?.get(op.operands[0]) ?? builder.load(source, position(), groupOf?.(source)),
        );
      } else if (isUsual && op.has(MARK.likely) && this.usualWhen.includes(source))
        cloner.values.set(op.result, rest[0]);
      else if (from && isUsual && this.seams.has(op))
        cloner.values.set(op.result, compareIntegers(builder, "slt", from, rest[0]));
      else builder.insert(cloner.op(op));
    }
    return cloner.value(body.terminator.operands[0]);
  }
}

function seamsOf(generate: Operation): [Operation, Value][] {
  const body = bodyOf(generate);
  const isSeam = (op: Operation): boolean =>
    op.name === "arith.cmpi" &&
    INTEGER_PREDICATES[op.integer("predicate")] === "slt" &&
    usualIndex(op.operands[0]) === body.args.at(-1) &&
    op.operands[1].block !== body &&
    op.result.users.some((user) => user.results[0]?.type === INDEX);
  return body
    .ops()
    .filter(isSeam)
    .map((op) => [op, op.operands[1]]);
}

function innerConditions(generate: Operation): Value[] {
  const body = bodyOf(generate);
  const varying = new Set(body.args.slice(-1));
  const conditions = new Set<Value>();
  for (const op of body.ops()) {
    if (op.results.length === 0 || !op.operands.some((operand) => varying.has(operand))) continue;
    varying.add(op.result);
    if (op.has(MARK.likely) && op.operands[0].block !== body) conditions.add(op.operands[0]);
  }
  return [...conditions];
}

/** Builds the loop twice if broadcasting may or may not happen: once for the usual case, and once for any. */
export function inVersions(
  builder: LoopBuilder,
  source: Source,
  build: (isUsual: boolean) => readonly Value[],
): readonly Value[] {
  return builder.choose(
    source.usualWhen,
    () => build(true),
    () => build(false),
  );
}

/** The extents to loop over: all in the innermost loop if the sources allow it, so that short rows cost nothing. */
export function loopExtents(builder: LoopBuilder, sources: readonly Source[], isUsual: boolean): readonly Value[] {
  const [{ extents }] = sources;
  const conditions = isUsual && extents.length > 1 ? sources.map((source) => source.flatWhen()) : [undefined];
  if (conditions.includes(undefined)) return extents;
  const isFlat = builder.all((conditions as Value[][]).flat());
  return extents.map((extent, axis) =>
    builder.select(isFlat, axis < extents.length - 1 ? builder.constant(1) : builder.product(extents), extent),
  );
}
