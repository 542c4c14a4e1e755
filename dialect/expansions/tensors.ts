// Builds tensor operations. Each is a `tensor.generate`, a value at each index, or a `nadyaCore.reduce` of one.

import { denseAttr } from "../ir/attributes.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/graph.ts";
import { MARK } from "../ir/module.ts";
import { buildGenerate, buildIf, compareIntegers } from "../ir/rewrite.ts";
import { contentType, I32, rankOf, scalarIn, type Type } from "../ir/types.ts";
import { constantOf } from "../meaning/scalars.ts";
import { CUT_LETTERS, type Cut } from "../ops/windows.ts";
import { applyScalar } from "./scalars.ts";

export type Shape = readonly Value[];

export function shapeOf(e: Builder, tensor: Value): Value[] {
  const type = tensor.type.kind === "lvalue" ? tensor.type.target : tensor.type;
  return Array.from({ length: rankOf(type) }, (_, axis) => e.value("nadyaCore.dim", [tensor], { axis }));
}

/** A shape in a panic's message, with a `{}` for each extent. */
export const spellShape = (shape: readonly unknown[]): string =>
  `(${shape.map(() => "{}").join(", ")}${shape.length === 1 ? "," : ""})`;

export const extract = (e: Builder, tensor: Value, indices: readonly Value[]): Value =>
  e.value("tensor.extract", [tensor, ...indices]);
export const equal = (e: Builder, a: Value, b: Value): Value => compareIntegers(e, "eq", a, b);
export const allOf = (e: Builder, conditions: readonly Value[]): Value =>
  conditions.reduce((a, b) => e.value("arith.andi", [a, b]));
export const productOf = (e: Builder, shape: Shape): Value => shape.reduce((a, b) => e.value("arith.muli", [a, b]));

/** `usual` if the condition holds, as it does where nothing is broadcast. The optimiser gives that case its own loop. */
export function likely(e: Builder, condition: Value, usual: Value, other: Value): Value {
  return e.value("arith.select", [condition, usual, other], { [MARK.likely]: true });
}

/** The position of an element in row-major order. */
export function flatPosition(e: Builder, indices: readonly Value[], shape: Shape): Value {
  return indices.reduce((outer, index, axis) =>
    e.value("arith.addi", [e.value("arith.muli", [outer, shape[axis]]), index]),
  );
}

export const noBroadcast = (left: readonly unknown[], right: readonly unknown[]): string =>
  `shapes ${spellShape(left)} and ${spellShape(right)} do not broadcast`;
export const doesNotFill = (count: number, shape: readonly unknown[]): string =>
  `a list of ${count} element${count === 1 ? "" : "s"} does not fill shape ${spellShape(shape)}`;

/** NumPy's rule: shapes line up at their last axis, and an extent of 1 stretches to the other's. */
export function broadcast(
  e: Builder,
  left: Shape,
  right: Shape,
  message = noBroadcast(left, right),
  details = [...left, ...right],
): Shape {
  const [long, short] = left.length >= right.length ? [left, right] : [right, left];
  const skipped = long.length - short.length;
  const one = e.constant(1);
  const fits = short.map((b, axis) => {
    const a = long[skipped + axis];
    return [equal(e, a, b), equal(e, a, one), equal(e, b, one)].reduce((x, y) => e.value("arith.ori", [x, y]));
  });
  e.check(allOf(e, fits), message, details);
  return long.map((a, axis) => (axis < skipped ? a : e.value("nadyaCore.broadcast", [a, short[axis - skipped]])));
}

/** Applies an operator to each element, with scalars spread and tensors broadcast. */
export function mapElements(e: Builder, name: string, operands: readonly Value[], element: Type, fast: boolean): Value {
  const shapes = operands.map((operand) => (operand.type.kind === "tensor" ? shapeOf(e, operand) : undefined));
  const shape = shapes
    .filter((own): own is Value[] => own !== undefined)
    .reduce<Shape>((a, b) => (a.length > 0 ? broadcast(e, a, b) : b), []);
  const zero = e.constant(0);
  const readers = operands.map((operand, position): ((indices: readonly Value[]) => Value) => {
    const own = shapes[position];
    if (!own) return () => operand;
    const skipped = shape.length - own.length;
    const isFull = own.map(
      (extent, axis) => extent !== shape[skipped + axis] && equal(e, extent, shape[skipped + axis]),
    );
    return (indices) =>
      extract(
        e,
        operand,
        isFull.map((full, axis) => (full ? likely(e, full, indices[skipped + axis], zero) : indices[skipped + axis])),
      );
  });
  return buildGenerate(e, shape, element, (indices) =>
    applyScalar(
      e,
      name,
      readers.map((read) => read(indices)),
      element,
      fast,
    ),
  );
}

/** Builds for an axis. One that is no constant is tested against each that it can be. */
export function forAxis(e: Builder, axis: Value, count: number, buildFor: (axis: number) => Value): Value {
  const known = Number(constantOf(axis));
  if (known >= 0 && known < count) return buildFor(known);
  e.check(compareIntegers(e, "ult", axis, e.constant(count)), `axis {} is out of bounds for rank ${count}`, [axis]);
  const from = (first: number): Value =>
    first >= count - 1
      ? buildFor(first)
      : buildIf(
          e,
          equal(e, axis, e.constant(first)),
          () => [buildFor(first)],
          () => [from(first + 1)],
        )[0];
  return from(0);
}

export function reshape(e: Builder, tensor: Value, shape: Shape, message: string, details: Shape): Value {
  e.check(equal(e, e.value("nadyaCore.count", shape), productOf(e, shapeOf(e, tensor))), message, details);
  return inShape(e, tensor, shape);
}

/** `reshape`, to a shape that is known to have as many elements. */
export function inShape(e: Builder, tensor: Value, shape: Shape): Value {
  return buildGenerate(e, shape, scalarIn(tensor.type), (indices) =>
    e.value("nadyaCore.extract_flat", [tensor, flatPosition(e, indices, shape)]),
  );
}

/** A new tensor with the elements of another. */
export const denseCopy = (e: Builder, tensor: Value): Value =>
  buildGenerate(e, shapeOf(e, tensor), scalarIn(tensor.type), (indices) => extract(e, tensor, indices));

export const sameShape = (e: Builder, a: Shape, b: Shape): Value =>
  allOf(
    e,
    a.map((extent, axis) => equal(e, extent, b[axis])),
  );

/** Stores a tensor in the one in a place, from an index on: from the first, if none is given. */
export function storeAt(e: Builder, place: Value, tensor: Value, starts: Shape = []): void {
  const axes = Array.from({ length: rankOf(tensor.type) }, (_, axis) => axis);
  e.create("nadyaCore.store_slice", [
    place,
    tensor,
    ...axes.map((axis) => starts[axis] ?? e.constant(0)),
    ...axes.map(() => e.constant(1)),
  ]);
}

export function buildWindow(
  e: Builder,
  place: Value,
  cuts: readonly Cut[],
  mut: boolean,
  order?: readonly number[],
): Value {
  const bounds = cuts.map(({ start, count, step }) => [start, count, step].filter((bound) => bound !== undefined));
  return e.value("nadyaCore.window", [place, ...bounds.flat()], {
    cuts: bounds.map(({ length }) => CUT_LETTERS[length]).join(""),
    order: order && denseAttr(I32, [...order]),
    mut,
  });
}

/** One cut, and all of the other axes. */
export const alongAxis = (place: Value, axis: number, cut: Cut): Cut[] =>
  Array.from({ length: rankOf(contentType(place.type)) }, (_, at) => (at === axis ? cut : {}));
