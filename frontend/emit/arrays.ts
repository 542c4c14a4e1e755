// Emits the array functions that take any number of tensors or of axes, which the core library cannot say.

import { toIndex } from "../../dialect/expansions/scalars.ts";
import {
  allOf,
  equal,
  extract,
  likely,
  type Shape,
  sameShape,
  shapeOf,
  spellShape,
  storeAt,
} from "../../dialect/expansions/tensors.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { buildGenerate, compareIntegers } from "../../dialect/ir/rewrite.ts";
import { expectType, rankOf, scalarIn } from "../../dialect/ir/types.ts";
import type { IntrinsicName } from "../check/tree.ts";
import type { Emitter } from "./emitter.ts";
import { emitAll, emitOperand, holding } from "./expressions.ts";
import { emitIndices, emitPositions, onAxis } from "./indices.ts";
import type { Intrinsic } from "./intrinsics.ts";
import { prepareLoan } from "./places.ts";

export const withNewAxis = (e: Emitter, tensor: Value, axis: number): Value =>
  buildGenerate(e, shapeOf(e, tensor).toSpliced(axis, 0, e.constant(1)), scalarIn(tensor.type), (indices) =>
    extract(e, tensor, indices.toSpliced(axis, 1)),
  );

/** To a shape that it is known to broadcast to. */
export function stretch(e: Emitter, tensor: Value, shape: Shape): Value {
  const own = shapeOf(e, tensor);
  const [skipped, zero] = [shape.length - own.length, e.constant(0)];
  const isFull = own.map((extent, axis) => equal(e, extent, shape[skipped + axis]));
  return buildGenerate(e, shape, scalarIn(tensor.type), (indices) =>
    extract(
      e,
      tensor,
      isFull.map((full, axis) => likely(e, full, indices[skipped + axis], zero)),
    ),
  );
}

function join(e: Emitter, given: readonly Value[], axis: number, isStacked: boolean): Value {
  const shapes = given.map((part) => shapeOf(e, part));
  const [first] = shapes;
  for (const shape of shapes.slice(1)) {
    const fits = sameShape(e, first, isStacked ? shape : shape.with(axis, first[axis]));
    const both = `shapes ${spellShape(first)} and ${spellShape(shape)}`;
    e.check(fits, isStacked ? `cannot stack ${both}` : `cannot join ${both} along axis ${axis}`, [...first, ...shape]);
  }
  const starts = [e.constant(0)];
  for (const shape of shapes)
    starts.push(e.value("arith.addi", [starts[starts.length - 1], isStacked ? e.constant(1) : shape[axis]]));
  const element = scalarIn(given[0].type);
  const blank = buildGenerate(e, first.toSpliced(axis, Number(!isStacked), starts[given.length]), element, () =>
    e.constant(0, element),
  );
  (blank.op as Operation).attributes[MARK.unset] = true;
  const place = e.value("nadyaCore.push", [blank], { mut: true });
  given.forEach((part, at) => {
    storeAt(e, place, isStacked ? withNewAxis(e, part, axis) : part, [...Array(axis).fill(starts[0]), starts[at]]);
  });
  return e.value("nadyaCore.move", [place]);
}

export const ARRAY_INTRINSICS = {
  permute: (e, [source], type, { axes = [] }) => {
    const tensor = emitOperand(e, source);
    const own = shapeOf(e, tensor);
    return buildGenerate(
      e,
      axes.map((axis) => own[axis]),
      scalarIn(type),
      (indices) =>
        extract(
          e,
          tensor,
          own.map((_, axis) => indices[axes.indexOf(axis)]),
        ),
    );
  },
  broadcastTo: (e, [source, extents]) => {
    const tensor = emitOperand(e, source);
    const [shape, own] = [holding(e, tensor, () => emitIndices(e, extents)), shapeOf(e, tensor)];
    const fits = own.map((extent, axis) =>
      e.value("arith.ori", [
        equal(e, extent, shape[shape.length - own.length + axis]),
        equal(e, extent, e.constant(1)),
      ]),
    );
    e.check(allOf(e, fits), `cannot broadcast shape ${spellShape(own)} to ${spellShape(shape)}`, [...own, ...shape]);
    return stretch(e, tensor, shape);
  },
  join: (e, args, type) => {
    const values = emitAll(e, args, emitOperand);
    const [parts, axis] = [values.slice(0, -1), toIndex(e, values[args.length - 1])];
    return onAxis(e, args[args.length - 1], axis, rankOf(type), (known) =>
      join(e, parts, known, rankOf(type) > rankOf(parts[0].type)),
    );
  },
  splitAt: (e, [source, axis, at], type) => {
    const [lend, [number], [position]] = [prepareLoan(e, source), emitIndices(e, axis), emitPositions(e, at)];
    const reference = lend();
    const { target, mutable } = expectType(reference.type, "ref");
    return onAxis(e, axis, number, rankOf(target), (known) => {
      const place = e.value("nadyaCore.access", [reference]);
      const extent = e.value("nadyaCore.dim", [place], { axis: known });
      const cut = position.isFromEnd ? e.value("arith.addi", [extent, position.value]) : position.value;
      e.check(compareIntegers(e, "ule", cut, extent), `cannot split axis ${known} with extent {} at {}`, [
        extent,
        position.value,
      ]);
      return e.aggregate(type, e.create("nadyaCore.split", [place, cut], { axis: known, mut: mutable }).results);
    });
  },
} satisfies Partial<Record<IntrinsicName, Intrinsic>>;
