// Emits slices, as reads and as stores.

import { convert } from "../../dialect/expansions/scalars.ts";
import {
  allOf,
  buildWindow,
  equal,
  extract,
  likely,
  type Shape,
  shapeOf,
  spellShape,
} from "../../dialect/expansions/tensors.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { buildGenerate, compareIntegers } from "../../dialect/ir/rewrite.ts";
import { BOOL, contentType, expectType, INDEX, rankOf, STRING, tensorType } from "../../dialect/ir/types.ts";
import { PANICS } from "../../dialect/meaning/panics.ts";
import type { Cut } from "../../dialect/ops/windows.ts";
import type { Expr, ExprOf } from "../check/tree.ts";
import { isPlace, settled, viewedBy } from "../check/tree.ts";
import type { Emitter, Locator } from "./emitter.ts";
import { holding } from "./expressions.ts";
import { emitPositions, type Position } from "./indices.ts";
import { divideUp } from "./loops.ts";
import { applyElementwise } from "./operators.ts";
import { prepare } from "./places.ts";

/** One axis of a slice. An integer index is a range of one element whose axis is not kept. */
interface Run {
  readonly start: Value;
  readonly step: Value;
  readonly count: Value;
  readonly isKept: boolean;
}

type Bounds = Position | { start?: Position; end?: Position; step?: Position };

function emitBounds(e: Emitter, { indices }: ExprOf<"slice">): Bounds[] {
  const bound = (expr: Expr | undefined): Position | undefined => expr && emitPositions(e, expr)[0];
  return indices.flatMap((index): Bounds[] =>
    index.kind === "range"
      ? [{ start: bound(index.start), end: bound(index.end), step: bound(index.step) }]
      : emitPositions(e, index),
  );
}

/** Evaluates the indices, and only then locates the place. */
function locateSliced(e: Emitter, slice: ExprOf<"slice">, toChange = false): { place: Value; bounds: Bounds[] } {
  const locate = prepare(e, slice.base, toChange);
  const bounds = emitBounds(e, slice);
  return { place: locate(), bounds };
}

const counted = (e: Emitter, bound: Position | undefined, extent: Value): Value | undefined =>
  bound?.isFromEnd ? e.value("arith.addi", [extent, bound.value]) : bound?.value;

/** Of bounds that were checked. It is found in their own type, where `i + 3` and `i` are seen to be 3 apart. */
function distance(e: Emitter, start: Value, end: Value): Value {
  const [from, to] = [start, end].map((bound) => bound.definedBy("arith.index_cast")?.operands[0]);
  return from && to && from.type === to.type
    ? e.value("arith.index_cast", [e.value("arith.subi", [to, from])], undefined, INDEX)
    : e.value("arith.subi", [end, start]);
}

/** Checks the bounds of one axis. Compared without sign, a negative one is larger than any extent. */
function cutAxis(e: Emitter, bounds: Bounds, extent: Value, axis: number): Cut {
  if ("value" in bounds) {
    const start = counted(e, bounds, extent) as Value;
    e.check(compareIntegers(e, "ult", start, extent), PANICS.index(axis), [bounds.value, extent]);
    return { start };
  }
  if (!bounds.start && !bounds.end && !bounds.step) return {};
  const zero = e.constant(0);
  const [first, last] = [bounds.start, bounds.end].map((bound) => counted(e, bound, extent));
  const written = [bounds.start, bounds.end].map((bound) => bound?.value);
  const outside = (range: string): string => `range ${range} is out of bounds for axis ${axis} with extent {}`;
  if (bounds.step?.isFromEnd) {
    const [start = e.value("arith.addi", [extent, e.constant(-1)]), end = e.constant(-1)] = [first, last];
    const inside = [first, last].flatMap((bound) => (bound ? compareIntegers(e, "ult", bound, extent) : []));
    const range = [...written, bounds.step.value];
    if (first || last)
      e.check(
        allOf(e, [...inside, compareIntegers(e, "sle", end, start)]),
        outside(range.map((bound) => (bound ? "{}" : "")).join(":")),
        [...range.filter((bound) => bound !== undefined), extent],
      );
    const step = bounds.step.value;
    return {
      start,
      step,
      count: divideUp(e, e.value("arith.subi", [start, end]), e.value("arith.subi", [zero, step])),
    };
  }
  const [start = zero, end = extent] = [first, last];
  if (first || last) {
    const fits = allOf(e, [compareIntegers(e, "ule", start, end), compareIntegers(e, "ule", end, extent)]);
    e.check(fits, outside("{}:{}"), [written[0] ?? start, written[1] ?? end, extent]);
  }
  const [count, step] = [distance(e, start, end), bounds.step?.value];
  if (!step) return { start, count };
  e.check(compareIntegers(e, "sgt", step, zero), "the step of a range must be above 0, not {}", [step]);
  return { start, step, count: divideUp(e, count, step) };
}

function cutAll(e: Emitter, place: Value, bounds: readonly Bounds[]): Run[] {
  const [zero, one] = [e.constant(0), e.constant(1)];
  return shapeOf(e, place).map((extent, axis) => {
    const { start, count, step = one } = cutAxis(e, bounds[axis] ?? {}, extent, axis);
    return {
      start: start ?? zero,
      step,
      count: count ?? (start ? one : extent),
      isKept: !start || count !== undefined,
    };
  });
}

/** Evaluates the bounds of a window, and leaves taking it for later. */
export function prepareWindow(e: Emitter, source: Expr, mutable: boolean, loc: Location): Locator {
  const [expr, base] = [settled(source), viewedBy(source) as Expr];
  const locate = isPlace(base) ? prepare(e, base, mutable) : undefined;
  const outer = locate ? undefined : prepareWindow(e, base, mutable, loc);
  const bounds = expr.kind === "slice" ? emitBounds(e, expr) : [];
  return () => {
    const place = e.lend(locate ? locate() : e.at(loc, () => e.value("nadyaCore.access", [outer?.() as Value])));
    const axes = [...Array(rankOf(contentType(place.type))).keys()];
    const cuts = e.at(loc, () =>
      axes.map((axis) =>
        bounds[axis] ? cutAxis(e, bounds[axis], e.value("nadyaCore.dim", [place], { axis }), axis) : {},
      ),
    );
    const order = expr.kind === "intrinsic" ? (expr.axes ?? axes.toReversed()) : undefined;
    return e.at(loc, () => buildWindow(e, place, cuts, mutable, order));
  };
}

const keptShape = (cuts: readonly Run[]): Shape => cuts.filter(({ isKept }) => isKept).map(({ count }) => count);

function readCuts(e: Emitter, place: Value, cuts: readonly Run[]): Value {
  const whole = e.value("nadyaCore.read", [place]);
  return buildGenerate(e, keptShape(cuts), expectType(whole.type, "tensor").element, (indices) => {
    const own = [...indices];
    const offset = ({ start, step }: Run): Value =>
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
  const [[length], range] = [shapeOf(e, place), bounds[0] as Exclude<Bounds, Position>];
  const [start = e.constant(0), end = length] = [range.start, range.end].map((bound) => counted(e, bound, length));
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

/** For each axis, how many before it have an extent other than 1; and last, how many of all have. */
function countLong(e: Emitter, isLong: readonly Value[]): Value[] {
  const counts = [e.constant(0)];
  for (const long of isLong) counts.push(e.value("arith.addi", [counts[counts.length - 1], convert(e, long, INDEX)]));
  return counts;
}

/**
 * Checks that a tensor can be stored in a slice, and gives its element for an index of that. It is broadcast, or else
 * has the slice's extents other than 1. Where both hold, they agree.
 */
function fitToSlice(e: Emitter, tensor: Value, shape: Shape): (indices: readonly Value[]) => Value {
  const own = shapeOf(e, tensor);
  const [zero, one] = [e.constant(0), e.constant(1)];
  const [both, either] = (["arith.andi", "arith.ori"] as const).map(
    (name) => (a: Value, b: Value) => e.value(name, [a, b]),
  );
  const skipped = shape.length - own.length;
  const isFull = own.map((extent, axis) => equal(e, extent, shape[skipped + axis] ?? one));
  const broadcasts = allOf(
    e,
    own.map((extent, axis) => either(isFull[axis], equal(e, extent, one))),
  );
  const message = `cannot store shape ${spellShape(own)} in a slice of shape ${spellShape(shape)}`;
  if (own.length === 1 && shape.length === 1) {
    e.check(broadcasts, message, [...own, ...shape]);
    return ([index]) => extract(e, tensor, [likely(e, isFull[0], index, zero)]);
  }

  const [isLong, isLongThere] = [own, shape].map((extents) =>
    extents.map((extent) => compareIntegers(e, "ne", extent, one)),
  );
  const [before, beforeThere] = [isLong, isLongThere].map((long) => countLong(e, long));
  const pairs = own.map((_, axis) =>
    shape.map((_, other) => both(both(isLong[axis], isLongThere[other]), equal(e, before[axis], beforeThere[other]))),
  );
  const agree = pairs.flatMap((row, axis) =>
    row.map((isPair, other) =>
      e.value("arith.select", [isPair, equal(e, own[axis], shape[other]), e.constant(1, BOOL)]),
    ),
  );
  e.check(either(broadcasts, allOf(e, [equal(e, before[own.length], beforeThere[shape.length]), ...agree])), message, [
    ...own,
    ...shape,
  ]);
  const isUsual = isFull.map((full) => both(broadcasts, full));
  const follows = pairs.map((row) =>
    row.map((isPair) => e.value("arith.select", [broadcasts, e.constant(0, BOOL), isPair])),
  );
  return (indices) =>
    extract(
      e,
      tensor,
      own.map((_, axis) => {
        const paired = indices.reduce(
          (rest, index, other) => e.value("arith.select", [follows[axis][other], index, rest]),
          zero,
        );
        return skipped + axis < 0 ? paired : likely(e, isUsual[axis], indices[skipped + axis], paired);
      }),
    );
}
