// Which part of a tensor or a `vec` an access in a parallel loop keeps to, as far as the race check can tell.

import { type Block, isDefinedIn, type Operation, type Value } from "../../../dialect/ir/graph.ts";
import { bitWidth, contentType, INDEX, isUnsigned, rankOf, type Type } from "../../../dialect/ir/types.ts";
import { constantOf, scalarRuleOf } from "../../../dialect/meaning/scalars.ts";
import { cutsOf } from "../../../dialect/ops/windows.ts";
import { Affine, Variable } from "../../indices/affine.ts";
import { formOf } from "../../indices/forms.ts";
import { isIndexing } from "../../indices/loops.ts";
import { type Action, isFill, type Place, placeOf } from "./places.ts";

/** A run of indices on one axis; with no `count`, one index. */
export interface Span {
  readonly start: Value;
  readonly count?: Value;
}

/** For each axis: nothing where any index may be touched. */
export type Spans = readonly (Span | undefined)[];

/** The tensor or the `vec` whose elements an action touches, if only fields and borrows lead to it, and each of its accesses. */
export function partsTouched(action: Action): { container: Place; accesses: Spans[] } | undefined {
  const { place } = action;
  const step = place.path.find(({ kind }) => kind !== "field" && kind !== "access");
  if (step)
    return step.whole.kind === "tensor" || step.whole.kind === "vec"
      ? { container: placeOf(step.op.operands[0]), accesses: [points(step.op.operands.slice(1))] }
      : undefined;
  const accesses = accessesOf(action);
  return accesses && { container: place, accesses };
}

const points = (indices: readonly Value[]): Spans => indices.map((start) => ({ start }));

function accessesOf(action: Action): Spans[] | undefined {
  const { place, op } = action;
  const rank = rankOf(place.type);
  if (op.name === "nadyaCore.dim" || op.name === "nadyaCore.prefetch") return [];
  if (op.name === "nadyaCore.window")
    return [cutsOf(op).map(({ start, count, step }) => (start && !step ? { start, count } : undefined))];
  if (op.name === "nadyaCore.read")
    return op.result.users
      .filter(({ name }) => name !== "nadyaCore.dim")
      .map((user) => (user.name === "tensor.extract" ? user.operands.slice(1).map(spanOfRead) : []));
  if (isIndexing(op)) return [points(op.operands.slice(-rank, -1))];
  if (!isFill(action)) return undefined;
  const extents = op.operands[1].definedBy("tensor.generate")?.operands ?? [];
  return [
    extents.map((count, axis) =>
      constantOf(op.operands[2 + rank + axis]) === 1n ? { start: op.operands[2 + axis], count } : undefined,
    ),
  ];
}

/** A slice reads `start + index * 1`, for each index of its generate. */
function spanOfRead(index: Value): Span {
  const [start, offset] = index.definedBy("arith.addi")?.operands ?? [];
  const [own, step] = offset?.definedBy("arith.muli")?.operands ?? [];
  const generate = own && !own.op && constantOf(step) === 1n ? own.block.region?.op : undefined;
  return generate?.is.perElement ? { start, count: generate.operands[own.block.args.indexOf(own)] } : { start: index };
}

/** What a value is under its names, casts that are not followed aside. */
function original(value: Value): Value {
  const { op } = value;
  const isName =
    op?.name === "nadyaCore.copy" ||
    (op?.name === "nadyaCore.push" && !op.has("mut") && op.string("origin") !== "counter");
  return isName || op?.name === "nadyaCore.reinterpret" ? original(op.operands[0]) : value;
}

/** The value of arithmetic on constants. */
function known(value: Value): bigint | undefined {
  const { op } = original(value);
  const operands = op?.definition.compute && op.operands.map(known);
  if (!op || !operands || operands.includes(undefined)) return constantOf(original(value)) as bigint | undefined;
  return scalarRuleOf(op)?.(...(operands as [bigint, bigint, bigint])) as bigint | undefined;
}

const sidesOfMinimum = (value: Value): readonly Value[] => {
  const { op } = original(value);
  return op && /^arith\.min[su]i$/.test(op.name) ? op.operands.flatMap(sidesOfMinimum) : [original(value)];
};

/** The tiles into which a parallel loop cuts an axis. Accesses in one iteration's own tile of one tiling never race. */
export class Tilings {
  private readonly top: Block;

  constructor(private readonly loop: Operation) {
    const [body] = loop.blocks;
    this.top = body.first?.name === "scf.execute_region" ? body.first.blocks[0] : body;
  }

  /** The loop itself for the tiles at its counter, and the size for the chunks of one size. */
  of({ start, count }: Span): Operation | Value | undefined {
    const [number, size] = start.definedBy("arith.muli")?.operands ?? [];
    if (number === this.loop.blocks[0].args[0] && !isDefinedIn(size, this.loop))
      return count && sidesOfMinimum(count).includes(original(size)) ? size : undefined;
    return this.isCounter(start) && (!count || this.widths(count).some((width) => width <= this.step()))
      ? this.loop
      : undefined;
  }

  private isCounterVariable = ({ op }: Value): boolean =>
    op?.name === "nadyaCore.push" && op.string("origin") === "counter";

  /** The counter of a loop with a step is `start + number * step`. */
  private step(): bigint {
    const variable = this.top.ops().find(({ results }) => results.some(this.isCounterVariable));
    const sum = variable && uncast(variable.operands[0]).definedBy("arith.addi");
    const factor = sum?.operands[1].definedBy("arith.muli")?.operands[1];
    const step = (factor && known(factor)) ?? 1n;
    return step < 0n ? -step : step;
  }

  /** Numbers that the length of a range from the counter is at most, once its bounds have been checked. */
  private widths(count: Value): bigint[] {
    const fixed = known(count);
    if (fixed !== undefined) return [fixed];
    const [end] = uncast(count).definedBy("arith.subi")?.operands ?? [];
    return (end ? sidesOfMinimum(uncast(end)) : []).flatMap((side) => {
      const terms = side.definedBy("arith.addi")?.operands ?? [];
      return terms.flatMap((term, at) => (this.isCounter(terms[1 - at]) && known(term)) || []);
    });
  }

  /**
   * Whether an index has the counter's value, through other names and casts. One-to-one is not enough: one iteration's
   * `cast<u8>(i)` may be another's `cast<u16>(i)`.
   */
  private isCounter(index: Value): boolean {
    const counter = Affine.of(new Variable(Infinity));
    let type: Type = INDEX;
    const form = formOf(index, {
      named: (value, read) => {
        const { op } = value;
        const isCounterVariable = this.isCounterVariable(value);
        if (isCounterVariable ? op?.block === this.top : value === this.loop.blocks[0].args[0]) {
          type = contentType(value.type);
          return counter;
        }
        const isRenamed = op?.name === "nadyaCore.copy" || (op?.name === "nadyaCore.push" && !op.has("mut"));
        return isRenamed && !isCounterVariable && isDefinedIn(value, this.loop) ? read(op.operands[0]) : undefined;
      },
      widens: (narrow, source, withoutSign) => {
        const room = bitWidth(source.type) - bitWidth(type);
        return narrow.key === counter.key && room >= 0 && (isUnsigned(type) ? withoutSign || room > 0 : !withoutSign);
      },
    });
    return form?.key === counter.key;
  }
}

/** What was cast to or from an `index`. */
function uncast(value: Value): Value {
  const { op } = original(value);
  return op && /^arith\.index_cast(ui)?$/.test(op.name) ? original(op.operands[0]) : original(value);
}
