// Emits indices, shapes and axes. One that is written with a minus sign counts from the end.

import { toIndex } from "../../dialect/expansions/scalars.ts";
import { forAxis, shapeOf } from "../../dialect/expansions/tensors.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { compareIntegers } from "../../dialect/ir/rewrite.ts";
import { contentType } from "../../dialect/ir/types.ts";
import { PANICS } from "../../dialect/meaning/panics.ts";
import { type Expr, type ExprOf, isFromEnd, settled } from "../check/tree.ts";
import type { Emitter } from "./emitter.ts";
import { splice } from "./expansions.ts";
import { emitValue } from "./expressions.ts";
import { prepare } from "./places.ts";

/** An integer, or each part of a tuple of integers, as an `index`. */
export function emitIndices(e: Emitter, source: Expr): Value[] {
  const expr = settled(source);
  if (expr.kind === "aggregate") return expr.parts.flatMap((part) => emitIndices(e, part));
  if (expr.kind === "intrinsic" && expr.name === "spliced") return splice(e, expr);
  if (expr.kind === "intrinsic" && expr.name === "shape")
    return e.at(expr.loc, () => shapeOf(e, prepare(e, expr.args[0])()));
  const direct = expr.kind === "variable" ? e.bindings.get(expr.variable)?.values : undefined;
  if (direct) return direct.map((part) => toIndex(e, part));
  const value = emitValue(e, expr);
  if (value.type.kind !== "tuple") return [toIndex(e, value)];
  const place = e.push(value);
  return value.type.parts.map((_, index) => toIndex(e, e.value("nadyaCore.copy", [e.field(place, index)])));
}

export interface Position {
  readonly value: Value;
  readonly isFromEnd: boolean;
}

export function emitPositions(e: Emitter, source: Expr): Position[] {
  const expr = settled(source);
  if (expr.kind === "aggregate") return expr.parts.flatMap((part) => emitPositions(e, part));
  return emitIndices(e, expr).map((value) => ({ value, isFromEnd: isFromEnd(expr) }));
}

/** The index that a negative one stands for in a place. */
export function countFromEnd(e: Emitter, place: Value, offset: Value, axis: number): Value {
  const type = contentType(place.type);
  const extent = type.kind === "vector" ? e.constant(type.lanes) : e.value("nadyaCore.dim", [place], { axis });
  const index = e.value("arith.addi", [extent, offset]);
  e.check(
    compareIntegers(e, "sge", index, e.constant(0)),
    type.kind === "tensor" ? PANICS.index(axis) : PANICS.position,
    [offset, extent],
  );
  return index;
}

/** A place, and then the indices into it. */
export const indexInto = (e: Emitter, place: Value, positions: readonly Position[]): Value[] => [
  place,
  ...positions.map(({ value, isFromEnd }, axis) => (isFromEnd ? countFromEnd(e, place, value, axis) : value)),
];

/** `forAxis`, for an axis as it is written and its value. */
export function onAxis(e: Emitter, written: Expr, axis: Value, rank: number, buildFor: (axis: number) => Value): Value {
  const fromEnd = isFromEnd(written) ? rank + Number((settled(written) as ExprOf<"constant">).value) : -1;
  return fromEnd >= 0 ? buildFor(fromEnd) : forAxis(e, axis, rank, buildFor);
}
