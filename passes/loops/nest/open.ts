// Writes tensor ops as the counted loops that they stand for, where the loop optimiser can do better than their own
// lowering: a contraction, and work on columns inside a loop that goes along the rows.

import { applyScalar, convert } from "../../../dialect/expansions/scalars.ts";
import { shapeOf } from "../../../dialect/expansions/tensors.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { isDefinedIn, type Operation, opsWithin, statementsWithin, type Value } from "../../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../../dialect/ir/module.ts";
import { buildLoop, Cloner } from "../../../dialect/ir/rewrite.ts";
import { F32, F64, scalarIn } from "../../../dialect/ir/types.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { bodyOf, extractsOf } from "../../indices/generators.ts";
import { streamOf } from "../../tensors/plan/streams.ts";
import type { Interference } from "../../values/interference.ts";

/** Up to this many `f32`s are added up in their own type. */
const SHORT_SUM = 256n;

/** Whether a generate's innermost loop would go down a column. */
export function readsColumns(generate: Operation): boolean {
  const inner = generate.operands.findLastIndex((extent) => constantOf(extent) !== 1n);
  const last = bodyOf(generate).args[inner];
  const follows = (index: Value): boolean =>
    index === last || (index.block === last.block && index.op?.operands.some(follows) === true);
  return inner >= 0 && extractsOf(generate).some(({ operands }) => operands.slice(1, -1).some(follows));
}

export class Opener {
  /** What stands before the nest, to give tensors that are in no variable a place. */
  readonly added: Operation[] = [];
  private readonly places = new Map<Value, Value>();

  constructor(
    private readonly module: Module,
    private readonly anchor: Operation,
  ) {}

  /** In a twin of a loop. Says whether all of its tensor ops could be opened. */
  openAll(interference: Interference, loop: Operation): boolean {
    for (const generate of statementsWithin(loop).filter(({ name }) => name === "tensor.generate")) {
      const { consumer, overlap } = streamOf(interference, generate) ?? {};
      const isSum = consumer?.string("kind") === "sum" && consumer.result.type.kind !== "tensor";
      const isOwnedInside = ({ operands: [tensor] }: Operation): boolean =>
        !tensor.definedBy("nadyaCore.read") && isDefinedIn(tensor, loop);
      if (!consumer || overlap?.delay || !(isSum || consumer.results.length === 0)) return false;
      if (extractsOf(generate).some((op) => op.name !== "tensor.extract" || isOwnedInside(op))) return false;
      const b = Builder.before(this.module, consumer);
      this.assumeUsual(b, generate);
      if (isSum) consumer.replaceWith(this.sum(b, generate, [...generate.operands.keys()], []));
      else this.store(b, generate, consumer);
      for (const op of [...generate.result.users, generate]) op.erase();
    }
    // A shape of checked slices is sound, and an unused `read` is no arithmetic.
    for (const op of opsWithin(loop))
      if (/^nadyaCore\.(read|count)$/.test(op.name) && op.result.users.length === 0) op.erase();
    return true;
  }

  /** Builds the loops that fill `place` with a sum along an axis, and gives the outermost. */
  openContraction(b: Builder, generate: Operation, axis: number, place: Value): Operation {
    const kept = generate.operands.toSpliced(axis, 1);
    const before = b.constant(0).op as Operation;
    this.nest(b, kept, (indices) => {
      this.assumeUsual(b, generate);
      const total = this.sum(b, generate, [axis], indices.toSpliced(axis, 0, indices[0]));
      b.create("nadyaCore.assign", [this.element(b, place, indices), total]);
    });
    let root = before;
    while (root.name !== "scf.for") root = root.next as Operation;
    return root;
  }

  /** The nest's test takes these checks, and the ops as they were run if one fails. */
  private assumeUsual(b: Builder, generate: Operation): void {
    const selects = bodyOf(generate)
      .ops()
      .filter((op) => op.has(MARK.likely) && op.operands[0].block !== op.block);
    for (const condition of new Set(selects.map(({ operands }) => operands[0])))
      b.check(condition, "a tensor is broadcast");
  }

  private nest(b: Builder, extents: readonly Value[], body: (indices: Value[]) => void, outer: Value[] = []): void {
    const extent = extents[outer.length];
    if (!extent) body(outer);
    else if (outer.length > 0 && constantOf(extent) === 1n) this.nest(b, extents, body, [...outer, b.constant(0)]);
    else buildLoop(b, b.constant(0), extent, [], (index) => this.nest(b, extents, body, [...outer, index]));
  }

  private sum(b: Builder, generate: Operation, axes: readonly number[], around: readonly Value[]): Value {
    const type = scalarIn(generate.result.type);
    const extents = axes.map((axis) => generate.operands[axis]);
    const count = extents.reduce(
      (product, extent) => product * ((constantOf(extent) as bigint | undefined) ?? SHORT_SUM + 1n),
      1n,
    );
    const wide = type === F32 && count > SHORT_SUM ? F64 : type;
    const total = b.value("nadyaCore.push", [b.constant(0, wide)], { mut: true });
    this.nest(b, extents, (own) => {
      const indices = generate.operands.map((_, axis) => own[axes.indexOf(axis)] ?? around[axis]);
      const term = convert(b, this.elementOf(b, generate, indices), wide);
      b.create("nadyaCore.assign", [
        total,
        applyScalar(b, "+", [b.value("nadyaCore.copy", [total]), term], wide, true),
      ]);
    });
    return convert(b, b.value("nadyaCore.copy", [total]), type);
  }

  private store(b: Builder, generate: Operation, { operands: [place, , ...cuts] }: Operation): void {
    const isKept = generate.operands.map((extent) => constantOf(extent) !== 1n);
    this.nest(
      b,
      generate.operands.filter((_, axis) => isKept[axis]),
      (own) => {
        const left = [...own];
        const indices = isKept.map((kept) => (kept ? (left.shift() as Value) : b.constant(0)));
        const value = this.elementOf(b, generate, indices);
        const at = indices.map((index, axis) =>
          b.value("arith.addi", [cuts[axis], b.value("arith.muli", [index, cuts[indices.length + axis]])]),
        );
        b.create("nadyaCore.assign", [this.element(b, place, at), value]);
      },
    );
  }

  private elementOf(b: Builder, generate: Operation, indices: readonly Value[]): Value {
    const body = bodyOf(generate);
    const cloner = new Cloner().bind(body.args, indices);
    for (const op of body.ops().slice(0, -1)) {
      const [first, ...rest] = op.operands.map((operand) => cloner.value(operand));
      if (op.is.extracts)
        cloner.values.set(op.result, b.value("nadyaCore.copy", [this.element(b, this.placeOf(first), rest)]));
      else if (op.has(MARK.likely) && op.operands[0].block !== body) cloner.values.set(op.result, rest[0]);
      else b.insert(cloner.op(op));
    }
    return cloner.value(body.terminator.operands[0]);
  }

  private element(b: Builder, place: Value, indices: readonly Value[]): Value {
    return b.value("nadyaCore.element", [place, ...indices]);
  }

  private placeOf(tensor: Value): Value {
    const known = tensor.definedBy("nadyaCore.read")?.operands[0] ?? this.places.get(tensor);
    if (known) return known;
    const [b, previous] = [Builder.before(this.module, this.anchor), this.anchor.previous];
    const place = b.value("nadyaCore.access", [
      b.value("nadyaCore.view", [tensor, b.constant(0), ...shapeOf(b, tensor)]),
    ]);
    for (let op = this.anchor.previous as Operation; op !== previous; op = op.previous as Operation)
      this.added.push(op);
    this.places.set(tensor, place);
    return place;
  }
}
