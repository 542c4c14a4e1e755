// Emits the built-in functions of tensors and SIMD vectors.

import { applyScalar, convert } from "../../dialect/expansions/scalars.ts";
import {
  equal,
  extract,
  productOf,
  reshape,
  type Shape,
  shapeOf,
  spellShape,
} from "../../dialect/expansions/tensors.ts";
import { denseAttr } from "../../dialect/ir/attributes.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { buildGenerate, compareIntegers } from "../../dialect/ir/rewrite.ts";
import {
  elementType,
  expectType,
  I32,
  intType,
  laneType,
  rankOf,
  type Type,
  vectorType,
  widened,
} from "../../dialect/ir/types.ts";
import { elementCount } from "../../dialect/meaning/panics.ts";
import { isLeftOpen } from "../check/tensor-builtins.ts";
import type { Expr } from "../check/tree.ts";
import { type IntrinsicName, settled } from "../check/tree.ts";
import { kindOf } from "../check/types.ts";
import { withNewAxis } from "./arrays.ts";
import type { Emitter } from "./emitter.ts";
import { borrowCallee, callPlace, constantsOf, emitAll, emitOperand, emitValue, holding } from "./expressions.ts";
import { emitIndices, emitPositions, indexInto, onAxis } from "./indices.ts";
import type { Intrinsic } from "./intrinsics.ts";
import { prepare } from "./places.ts";
import { reduce } from "./reductions.ts";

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

const shuffle = (e: Emitter, vectors: readonly Value[], mask: readonly number[]): Value =>
  e.value(
    "nadyaCore.shuffle",
    vectors,
    { mask: denseAttr(I32, mask) },
    vectorType(laneType(vectors[0].type), mask.length),
  );

/** The two halves are compared until one lane is left. An odd lane in the middle is in both. */
const extremeLane =
  (name: "max" | "min"): Intrinsic =>
  (e, [source]) => {
    let vector = emitValue(e, source);
    for (let { lanes } = expectType(vector.type, "vector"); lanes > 1; lanes = Math.ceil(lanes / 2)) {
      const halves = [0, lanes >> 1].map((start) =>
        shuffle(
          e,
          [vector, vector],
          Array.from({ length: Math.ceil(lanes / 2) }, (_, lane) => start + lane),
        ),
      );
      vector = applyScalar(e, name, halves, halves[0].type);
    }
    return e.value("nadyaCore.copy", [e.value("nadyaCore.element", [e.push(vector), e.constant(0)])]);
  };

/** Bytes are widened to 16 bits, and two of their pairs are added. */
const widenedDot: Intrinsic = (e, args, type) => {
  const [a, b] = emitAll(e, args);
  const [lanes, others] = [a, b].map((value) => expectType(value.type, "vector").lanes);
  const pick = (value: Value, count: number, lane: (at: number) => number): Value =>
    shuffle(
      e,
      [value, value],
      Array.from({ length: count }, (_, at) => lane(at)),
    );
  const factors = [a, others === lanes ? b : pick(b, lanes, (at) => at % others)].map((factor) =>
    applyScalar(e, "cast", [factor], vectorType(intType(16), lanes)),
  );
  const pairs = e.value("nadyaCore.dot_pairs", factors, undefined, vectorType(I32, lanes / 2));
  if (pairs.type === type) return pairs;
  return applyScalar(
    e,
    "+",
    [0, 1].map((odd) => pick(pairs, lanes / 4, (at) => 2 * at + odd)),
    type,
  );
};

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
    return onAxis(e, axisExpr, axis, rank, (known) => e.value("nadyaCore.dim", [locate()], { axis: known }));
  },
  reshape: (e, args) => {
    const [tensor, written] = tensorAndIndices(e, args);
    const own = shapeOf(e, tensor);
    const [message, details] = [`cannot reshape ${spellShape(own)} to ${spellShape(written)}`, [...own, ...written]];
    const extents = settled(args[1]);
    const open = (extents.kind === "aggregate" ? extents.parts : [extents]).findIndex(isLeftOpen);
    if (open < 0) return reshape(e, tensor, written, message, details);
    const others = e.value("nadyaCore.count", written.with(open, e.constant(1)));
    e.check(compareIntegers(e, "ne", others, e.constant(0)), message, details);
    return reshape(
      e,
      tensor,
      written.with(open, e.value("arith.divui", [productOf(e, own), others])),
      message,
      details,
    );
  },
  expand: (e, args, type) => {
    const [tensor, [axis]] = tensorAndIndices(e, args);
    return onAxis(e, args[1], axis, rankOf(type), (known) => withNewAxis(e, tensor, known));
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
    const wide = widened(type);
    const products = buildGenerate(e, [a], wide, (indices) =>
      applyScalar(
        e,
        "*",
        operands.map((operand) => convert(e, extract(e, operand, indices), wide)),
        wide,
        e.fastMath,
      ),
    );
    return convert(e, reduce(e, products, "sum"), type);
  },
  widenedDot,
  sumLanes: (e, [source]) => e.value("nadyaCore.sum_lanes", [emitValue(e, source)]),
  amaxLanes: extremeLane("max"),
  aminLanes: extremeLane("min"),
  shuffle: (e, args, _, { axes = [] }) => shuffle(e, emitAll(e, args), axes),
  overlay: (e, [source, offset, shape], type) => {
    const [locate, indices] = [prepare(e, source), [...emitIndices(e, offset), ...emitIndices(e, shape)]];
    return e.value("nadyaCore.overlay", [e.lend(locate()), ...indices], undefined, type);
  },
  prefetch: (e, [source, position]) => {
    const [locate, indices] = [prepare(e, source), emitIndices(e, position)];
    e.create("nadyaCore.prefetch", [locate(), ...indices]);
  },
  splat: (e, [source], type) => e.value("nadyaCore.splat", [emitValue(e, source)], undefined, type),
  load: (e, [source, index], type) => {
    const [locate, indices] = [prepare(e, source), emitPositions(e, index)];
    return e.value("nadyaCore.load_lanes", indexInto(e, locate(), indices), undefined, type);
  },
  store: (e, [target, index, source]) => {
    const [locate, indices, value] = [prepare(e, target, true), emitPositions(e, index), emitValue(e, source)];
    e.create("nadyaCore.store_lanes", indexInto(e, locate(), indices).toSpliced(1, 0, value));
  },
} satisfies Partial<Record<IntrinsicName, Intrinsic>>;
