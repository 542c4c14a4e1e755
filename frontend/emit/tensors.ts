// Emits tensor operations. Each is a `tensor.generate`, a value at each index, or a `nadyaCore.reduce` of one.

import { Block, type Value } from "../../dialect/ir.ts";
import { MARK } from "../../dialect/module.ts";
import { compareIntegers } from "../../dialect/rewrite.ts";
import { expectType, INDEX, rankOf, type Type, tensorType } from "../../dialect/types.ts";
import type { Emitter } from "./emitter.ts";
import { applyScalar } from "./scalars.ts";

export type Shape = readonly Value[];

export function shapeOf(e: Emitter, tensor: Value): Value[] {
  const type = tensor.type.kind === "lvalue" ? tensor.type.target : tensor.type;
  return Array.from({ length: rankOf(type) }, (_, axis) => e.value("nadyaCore.dim", [tensor], { axis }));
}

/** A shape in a panic's message, with a `{}` for each extent. */
export const spellShape = (shape: Shape): string =>
  `(${shape.map(() => "{}").join(", ")}${shape.length === 1 ? "," : ""})`;

export function generate(
  e: Emitter,
  shape: Shape,
  element: Type,
  valueAt: (indices: readonly Value[]) => Value,
): Value {
  const op = e.create("tensor.generate", shape, undefined, tensorType(element, shape.length));
  const outer = e.block;
  e.enter(op.addRegion().append(new Block(shape.map(() => INDEX))));
  e.create("tensor.yield", [valueAt(e.block.args)]);
  e.enter(outer);
  return op.result;
}

export const extract = (e: Emitter, tensor: Value, indices: readonly Value[]): Value =>
  e.value("tensor.extract", [tensor, ...indices]);
export const equal = (e: Emitter, a: Value, b: Value): Value => compareIntegers(e, "eq", a, b);
export const allOf = (e: Emitter, conditions: readonly Value[]): Value =>
  conditions.reduce((a, b) => e.value("arith.andi", [a, b]));
export const productOf = (e: Emitter, shape: Shape): Value => shape.reduce((a, b) => e.value("arith.muli", [a, b]));

/** `usual` if the condition holds, as it does where nothing is broadcast. The optimiser gives that case its own loop. */
export function likely(e: Emitter, condition: Value, usual: Value, other: Value): Value {
  return e.value("arith.select", [condition, usual, other], { [MARK.likely]: true });
}

/** The position of an element in row-major order. */
export function flatPosition(e: Emitter, indices: readonly Value[], shape: Shape): Value {
  return indices.reduce((outer, index, axis) =>
    e.value("arith.addi", [e.value("arith.muli", [outer, shape[axis]]), index]),
  );
}

/** NumPy's rule: shapes line up at their last axis, and an extent of 1 stretches to the other's. */
function broadcast(e: Emitter, left: Shape, right: Shape): Shape {
  const [long, short] = left.length >= right.length ? [left, right] : [right, left];
  const skipped = long.length - short.length;
  const one = e.constant(1);
  const fits = short.map((b, axis) => {
    const a = long[skipped + axis];
    return [equal(e, a, b), equal(e, a, one), equal(e, b, one)].reduce((x, y) => e.value("arith.ori", [x, y]));
  });
  e.check(allOf(e, fits), `shapes ${spellShape(left)} and ${spellShape(right)} do not broadcast`, [...left, ...right]);
  return long.map((a, axis) => (axis < skipped ? a : e.value("nadyaCore.broadcast", [a, short[axis - skipped]])));
}

/** Applies an operation to scalars, vectors or tensors, with scalars spread and tensors broadcast. */
export function applyElementwise(e: Emitter, name: string, operands: readonly Value[], result: Type): Value {
  if (result.kind !== "tensor") return applyScalar(e, name, operands, result);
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
  return generate(e, shape, result.element, (indices) =>
    applyScalar(
      e,
      name,
      readers.map((read) => read(indices)),
      result.element,
    ),
  );
}

export function reshape(e: Emitter, tensor: Value, shape: Shape, message: string, details: Shape): Value {
  const { element } = expectType(tensor.type, "tensor");
  e.check(equal(e, e.value("nadyaCore.count", shape), productOf(e, shapeOf(e, tensor))), message, details);
  return generate(e, shape, element, (indices) =>
    e.value("nadyaCore.extract_flat", [tensor, flatPosition(e, indices, shape)]),
  );
}
