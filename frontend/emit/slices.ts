// Emits slices, as reads and as stores.

import {
  allOf,
  equal,
  extract,
  flatPosition,
  likely,
  type Shape,
  shapeOf,
  spellShape,
} from "../../dialect/expansions/tensors.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { buildGenerate, compareIntegers } from "../../dialect/ir/rewrite.ts";
import { contentType, expectType, INDEX, STRING, tensorType } from "../../dialect/ir/types.ts";
import type { Expr, ExprOf } from "../check/tree.ts";
import type { Emitter } from "./emitter.ts";
import { holding } from "./expressions.ts";
import { applyElementwise } from "./operators.ts";
import { emitIndices, prepare } from "./places.ts";

/** One axis of a slice. An integer index is a range of one element whose axis is not kept. */
interface Cut {
  readonly start: Value;
  readonly step: Value;
  readonly count: Value;
  readonly isKept: boolean;
}

type Bounds = Value | { start?: Value; end?: Value; step?: Value };

/** Evaluates the indices, and only then locates the place. */
function locateSliced(
  e: Emitter,
  { base, indices }: ExprOf<"slice">,
  toChange = false,
): { place: Value; bounds: Bounds[] } {
  const locate = prepare(e, base, toChange);
  const bound = (expr: Expr | undefined): Value | undefined => expr && emitIndices(e, expr)[0];
  const bounds = indices.flatMap((index): Bounds[] =>
    index.kind === "range"
      ? [{ start: bound(index.start), end: bound(index.end), step: bound(index.step) }]
      : emitIndices(e, index),
  );
  return { place: locate(), bounds };
}

/** Of bounds that were checked. It is found in their own type, where `i + 3` and `i` are seen to be 3 apart. */
function distance(e: Emitter, start: Value, end: Value): Value {
  const [from, to] = [start, end].map((bound) => bound.definedBy("arith.index_cast")?.operands[0]);
  return from && to && from.type === to.type
    ? e.value("arith.index_cast", [e.value("arith.subi", [to, from])], undefined, INDEX)
    : e.value("arith.subi", [end, start]);
}

function cutAxis(e: Emitter, bounds: Bounds, extent: Value, axis: number): Cut {
  const [zero, one] = [e.constant(0), e.constant(1)];
  // Compared without sign, a negative index is larger than any extent.
  if ("type" in bounds) {
    e.check(compareIntegers(e, "ult", bounds, extent), `index {} is out of bounds for axis ${axis} with extent {}`, [
      bounds,
      extent,
    ]);
    return { start: bounds, step: one, count: one, isKept: false };
  }
  const { start = zero, end = extent, step } = bounds;
  if (bounds.start || bounds.end) {
    const fits = allOf(e, [compareIntegers(e, "ule", start, end), compareIntegers(e, "ule", end, extent)]);
    e.check(fits, `range {}:{} is out of bounds for axis ${axis} with extent {}`, [start, end, extent]);
  }
  const length = distance(e, start, end);
  if (!step) return { start, step: one, count: length, isKept: true };
  e.check(compareIntegers(e, "sgt", step, zero), "the step of a range must be above 0, not {}", [step]);
  const rounded = e.value("arith.addi", [length, e.value("arith.subi", [step, one])]);
  return { start, step, count: e.value("arith.divui", [rounded, step]), isKept: true };
}

const cutAll = (e: Emitter, place: Value, bounds: readonly Bounds[]): Cut[] =>
  shapeOf(e, place).map((extent, axis) => cutAxis(e, bounds[axis], extent, axis));

const keptShape = (cuts: readonly Cut[]): Shape => cuts.filter(({ isKept }) => isKept).map(({ count }) => count);

function readCuts(e: Emitter, place: Value, cuts: readonly Cut[]): Value {
  const whole = e.value("nadyaCore.read", [place]);
  return buildGenerate(e, keptShape(cuts), expectType(whole.type, "tensor").element, (indices) => {
    const own = [...indices];
    const offset = ({ start, step }: Cut): Value =>
      e.value("arith.addi", [start, e.value("arith.muli", [own.shift() as Value, step])]);
    return extract(
      e,
      whole,
      cuts.map((cut) => (cut.isKept ? offset(cut) : cut.start)),
    );
  });
}

export function emitSlice(e: Emitter, expr: ExprOf<"slice">): Value {
  const { place, bounds } = locateSliced(e, expr);
  if (contentType(place.type) !== STRING) return readCuts(e, place, cutAll(e, place, bounds));
  const { start = e.constant(0), end = shapeOf(e, place)[0] } = bounds[0] as Exclude<Bounds, Value>;
  return e.value("nadyaCore.substring", [e.value("nadyaCore.read", [place]), start, end]);
}

export function storeSlice(e: Emitter, target: ExprOf<"slice">, operand: Value, operation: string | undefined): void {
  const { place, bounds } = holding(e, operand, () => locateSliced(e, target, true));
  const { element } = expectType(contentType(place.type), "tensor");
  const cuts = e.at(target.loc, () => cutAll(e, place, bounds));
  const shape = keptShape(cuts);
  const rank = Math.max(shape.length, operand.type.kind === "tensor" ? operand.type.rank : 0);
  const value = operation
    ? applyElementwise(e, operation, [readCuts(e, place, cuts), operand], tensorType(element, rank))
    : operand;
  const read = value.type.kind === "tensor" ? fitToSlice(e, value, shape) : () => value;
  const stored = buildGenerate(
    e,
    cuts.map(({ count }) => count),
    element,
    (indices) => read(indices.filter((_, axis) => cuts[axis].isKept)),
  );
  e.create("nadyaCore.store_slice", [
    place,
    stored,
    ...cuts.map(({ start }) => start),
    ...cuts.map(({ step }) => step),
  ]);
}

/** The shape with its extents of 1 moved to the end, padded with more of them to `length`. */
function squeezed(e: Emitter, shape: Shape, length: number): Shape {
  const one = e.constant(1);
  return shape.reduceRight<Shape>((rest, extent) => {
    const isOne = equal(e, extent, one);
    return rest.map((old, axis) => e.value("arith.select", [isOne, old, axis === 0 ? extent : rest[axis - 1]]));
  }, Array(length).fill(one));
}

/** Checks that the shapes agree once extents of 1 are ignored, and gives the tensor's element for a slice's index. */
function fitToSlice(e: Emitter, tensor: Value, shape: Shape): (indices: readonly Value[]) => Value {
  const own = shapeOf(e, tensor);
  const agree = (a: Shape, b: Shape): Value =>
    allOf(
      e,
      a.map((extent, axis) => equal(e, extent, b[axis])),
    );
  const length = Math.max(own.length, shape.length);
  const isSame = own.length === shape.length ? agree(own, shape) : undefined;
  const isAlike = (): Value => agree(squeezed(e, own, length), squeezed(e, shape, length));
  const fits = !isSame ? isAlike() : length === 1 ? isSame : e.value("arith.ori", [isSame, isAlike()]);
  e.check(fits, `cannot store shape ${spellShape(own)} in a slice of shape ${spellShape(shape)}`, [...own, ...shape]);
  return (indices) => {
    if (length === 1) return extract(e, tensor, indices);
    let position = flatPosition(e, indices, shape);
    if (!isSame) return e.value("nadyaCore.extract_flat", [tensor, position]);
    const mapped: Value[] = [];
    for (let axis = length - 1; axis >= 0; axis--) {
      mapped.unshift(likely(e, isSame, indices[axis], e.value("arith.remui", [position, own[axis]])));
      if (axis > 0) position = e.value("arith.divui", [position, own[axis]]);
    }
    return extract(e, tensor, mapped);
  };
}
