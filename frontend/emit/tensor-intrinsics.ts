// Emits the built-in functions of tensors and SIMD vectors.

import { applyScalar, convert } from "../../dialect/expansions/scalars.ts";
import {
  equal,
  extract,
  forAxis,
  productOf,
  reshape,
  type Shape,
  shapeOf,
  spellShape,
} from "../../dialect/expansions/tensors.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import { elementType, expectType, F64, type Type, tensorType } from "../../dialect/ir/types.ts";
import { elementCount } from "../../dialect/meaning/panics.ts";
import type { Reduction } from "../../dialect/ops/tensors.ts";
import type { Expr, FunctionRef } from "../check/tree.ts";
import { type IntrinsicName, settled } from "../check/tree.ts";
import { kindOf } from "../check/types.ts";
import type { Emitter } from "./emitter.ts";
import { borrowCallee, callPlace, constantsOf, emitAll, emitOperand, emitValue, holding } from "./expressions.ts";
import type { Intrinsic } from "./intrinsics.ts";
import { applyElementwise } from "./operators.ts";
import { emitIndices, prepare } from "./places.ts";

const elementOf = (type: Type): Type => elementType(type) ?? type;

/** A tensor and the integers that follow it. */
function tensorAndIndices(e: Emitter, [source, rest]: readonly Expr[]): [Value, Value[]] {
  const tensor = emitOperand(e, source);
  return [tensor, rest ? holding(e, tensor, () => emitIndices(e, rest)) : []];
}

/** The literal of a shape and of elements that are all constants, if those fill it or are just one. */
function constantTensor(e: Emitter, shapeExpr: Expr, elements: readonly Expr[], mayRepeat: boolean): Value | undefined {
  const source = settled(shapeExpr);
  const parts = (source.kind === "aggregate" ? source.parts : [source]).map(settled);
  const extents = parts.flatMap((part) => (part.kind === "constant" ? [part.value as bigint] : []));
  const count = extents.length === parts.length ? elementCount(extents) : undefined;
  const values =
    count && count < 2n ** 40n && (mayRepeat || Number(count) === elements.length)
      ? constantsOf(e, elements)
      : undefined;
  return values && e.value("nadyaCore.literal", [], { value: { ...values, shape: extents.map(Number) } });
}

/** Calls a function value for each index of a shape. */
function generateBy(
  e: Emitter,
  shape: Shape,
  locate: () => Value,
  element: Type,
  argsAt: (indices: readonly Value[]) => readonly Value[],
): Value {
  const callee = borrowCallee(e, locate());
  const { signature, mutable } = expectType(expectType(callee.type, "ref").target, "fn");
  return buildGenerate(e, shape, element, (indices) => {
    const args = argsAt(indices).map((arg, index) => convert(e, arg, signature.params[index]));
    return callPlace(e, mutable ? e.borrow(e.value("nadyaCore.access", [callee]), true) : callee, args) as Value;
  });
}

const reduce = (e: Emitter, tensor: Value, kind: Reduction, axis?: number): Value =>
  e.value("nadyaCore.reduce", [tensor], { kind, axis });

function castTensor(e: Emitter, tensor: Value, element: Type): Value {
  const type = expectType(tensor.type, "tensor");
  return type.element === element ? tensor : applyElementwise(e, "cast", [tensor], tensorType(element, type.rank));
}

function reduction(emitFor: (e: Emitter, tensor: Value, result: Type, axis?: number) => Value): Intrinsic {
  return (e, args, type) => {
    const [tensor, [axis]] = tensorAndIndices(e, args);
    if (!axis) return emitFor(e, tensor, type);
    return forAxis(e, axis, expectType(tensor.type, "tensor").rank, (known) => emitFor(e, tensor, type, known));
  };
}

const plainReduction = (kind: Reduction): Intrinsic => reduction((e, tensor, _, axis) => reduce(e, tensor, kind, axis));

export const TENSOR_INTRINSICS = {
  "tensor.fill": (e, [shape, source]) => {
    const literal = constantTensor(e, shape, [source], true);
    if (literal) return literal;
    const extents = emitIndices(e, shape);
    return e.value("nadyaCore.fill", [emitValue(e, source), ...extents]);
  },
  "tensor.list": (e, [shape, ...elements], type) => {
    const literal = constantTensor(e, shape, elements, false);
    if (literal) return literal;
    const [extents, values] = [emitIndices(e, shape), constantsOf(e, elements)];
    return e.value("nadyaCore.shaped", [...extents, ...(values ? [] : emitAll(e, elements))], { values }, type);
  },
  "tensor.generate": (e, [shape, mapper], type) =>
    generateBy(
      e,
      emitIndices(e, shape),
      prepare(e, mapper, kindOf(mapper.type) === "mutFn"),
      elementOf(type),
      (indices) => indices,
    ),
  map: (e, [source, mapper], type) => {
    const tensor = emitOperand(e, source);
    const locate = holding(e, tensor, () => prepare(e, mapper, kindOf(mapper.type) === "mutFn"));
    return generateBy(e, shapeOf(e, tensor), locate, elementOf(type), (indices) => [extract(e, tensor, indices)]);
  },
  arange: (e, [count], type) =>
    buildGenerate(e, emitIndices(e, count), elementOf(type), ([index]) => convert(e, index, elementOf(type))),
  len: (e, [source]) => productOf(e, shapeOf(e, prepare(e, source)())),
  shape: (e, [source], type) => e.aggregate(type, shapeOf(e, prepare(e, source)())),
  dim: (e, [source, axisExpr]) => {
    const [locate, [axis]] = [prepare(e, source), emitIndices(e, axisExpr)];
    const { rank } = expectType(e.lower(source.type), "tensor");
    return forAxis(e, axis, rank, (known) => e.value("nadyaCore.dim", [locate()], { axis: known }));
  },
  reshape: (e, args) => {
    const [tensor, shape] = tensorAndIndices(e, args);
    const own = shapeOf(e, tensor);
    return reshape(e, tensor, shape, `cannot reshape ${spellShape(own)} to ${spellShape(shape)}`, [...own, ...shape]);
  },
  expand: (e, args, type) => {
    const [tensor, [axis]] = tensorAndIndices(e, args);
    const own = shapeOf(e, tensor);
    return forAxis(e, axis, own.length + 1, (known) =>
      buildGenerate(e, own.toSpliced(known, 0, e.constant(1)), elementOf(type), (indices) =>
        extract(e, tensor, indices.toSpliced(known, 1)),
      ),
    );
  },
  transpose: (e, [source], type) => {
    const tensor = emitOperand(e, source);
    return buildGenerate(e, shapeOf(e, tensor).reverse(), elementOf(type), (indices) =>
      extract(e, tensor, indices.toReversed()),
    );
  },
  dot: (e, args, type) => {
    const operands = emitAll(e, args, emitOperand);
    const [a, b] = operands.map((operand) => shapeOf(e, operand)[0]);
    e.check(equal(e, a, b), "dot needs equal shapes, not ({},) and ({},)", [a, b]);
    const products = buildGenerate(e, [a], type, (indices) =>
      applyScalar(
        e,
        "*",
        operands.map((operand) => extract(e, operand, indices)),
        type,
        e.fastMath,
      ),
    );
    return reduce(e, products, "sum");
  },
  matmul: (e, args, _, { helper, loc }) => {
    const operands = emitAll(e, args, emitOperand);
    const [a, b] = operands.map((operand) => shapeOf(e, operand));
    e.check(equal(e, a[a.length - 1], b[0]), `matmul cannot multiply shapes ${spellShape(a)} and ${spellShape(b)}`, [
      ...a,
      ...b,
    ]);
    const lent = operands.map((operand) => {
      const place = operand.definedBy("nadyaCore.read")?.operands[0];
      return place?.op?.block === e.block
        ? place
        : e.push(place ? applyElementwise(e, "cast", [operand], operand.type) : operand);
    });
    return e.call(
      e.instances.symbolOf(helper as FunctionRef, loc),
      lent.map((place) => e.borrow(place, false)),
    ).result;
  },
  sum: reduction((e, tensor, type, axis) => reduce(e, castTensor(e, tensor, elementOf(type)), "sum", axis)),
  mean: reduction((e, tensor, type, axis) => {
    const shape = shapeOf(e, tensor);
    const count = convert(e, axis === undefined ? productOf(e, shape) : shape[axis], F64);
    const total = reduce(e, castTensor(e, tensor, elementOf(type)), "sum", axis);
    // An `f32` cannot hold every count.
    const divide = (sum: Value): Value => convert(e, applyScalar(e, "/", [convert(e, sum, F64), count], F64), sum.type);
    if (type.kind !== "tensor") return divide(total);
    return buildGenerate(e, shapeOf(e, total), type.element, (indices) => divide(extract(e, total, indices)));
  }),
  amax: plainReduction("max"),
  amin: plainReduction("min"),
  argmax: plainReduction("argmax"),
  argmin: plainReduction("argmin"),
  all: plainReduction("all"),
  any: plainReduction("any"),
  sumLanes: (e, [source]) => e.value("nadyaCore.sum_lanes", [emitValue(e, source)]),
  prefetch: (e, [source, position]) => {
    const [locate, indices] = [prepare(e, source), emitIndices(e, position)];
    e.create("nadyaCore.prefetch", [locate(), ...indices]);
  },
  splat: (e, [source], type) => e.value("nadyaCore.splat", [emitValue(e, source)], undefined, type),
  load: (e, [source, index], type) => {
    const [locate, indices] = [prepare(e, source), emitIndices(e, index)];
    return e.value("nadyaCore.load_lanes", [locate(), ...indices], undefined, type);
  },
  store: (e, [target, index, source]) => {
    const [locate, indices, value] = [prepare(e, target, true), emitIndices(e, index), emitValue(e, source)];
    e.create("nadyaCore.store_lanes", [locate(), value, ...indices]);
  },
} satisfies Partial<Record<IntrinsicName, Intrinsic>>;
