// Windows in the llvm dialect.
//
// A window's descriptor has the complement of its rank, and its strides right after its extents. A borrow is a
// pointer to a descriptor, which for a window lies in the frame. Where one may outlast that, all borrows of its type
// are wide: the descriptor's rank, and the data, extents and strides, all of which LLVM can keep in registers. One that
// needs a whole tensor's address has that for the rank, and null if it is a window.

import type { Value } from "../../../dialect/ir/graph.ts";
import { contentType, elementType, I8, I64, PTR, rankOf, type Type, type TypeOf } from "../../../dialect/ir/types.ts";
import { axesOf, cutsOf, type Spacing, spacingOf } from "../../../dialect/ops/windows.ts";
import type { Emitter, Rules } from "./emitter.ts";
import { TENSOR_LAYOUT } from "./layout.ts";

/** Here, `whole` is a tensor's descriptor or its address. */
const shapeWord = (e: Emitter, whole: Value, at: Value | number): Value =>
  e.loadRaw(e.offset(e.descriptorField(whole, TENSOR_LAYOUT, 2), I64, at), I64, e.unit.typeTag("descriptor"));

const isWindow = (e: Emitter, whole: Value): Value =>
  e.compare("slt", e.descriptorField(whole, TENSOR_LAYOUT, 1), e.number(0));

export function strideOf(e: Emitter, whole: Value, rank: number, axis: number, spacing: Spacing): Value {
  const inner = Array.from({ length: rank - axis - 1 }, (_, at) => shapeWord(e, whole, axis + 1 + at));
  const dense = inner.reduce((a, b) => e.value("llvm.mul", [a, b]), e.number(1));
  if (spacing === "dense" || (spacing === "rows" && axis === rank - 1)) return dense;
  // With no branch, it can be taken out of a loop.
  const hasStrides = isWindow(e, whole);
  const own = shapeWord(e, whole, e.value("llvm.select", [hasStrides, e.number(rank + axis), e.number(0)]));
  return e.value("llvm.select", [hasStrides, own, dense]);
}

/** `words` are the extents and then the strides. */
function describe(e: Emitter, rank: Value, data: Value, words: readonly Value[], tensor: Type): Value {
  return e.spill(e.struct(TENSOR_LAYOUT, [data, rank, e.array(words)]), tensor);
}

function lendWindow(e: Emitter, data: Value, words: readonly Value[], borrow: TypeOf<"ref">): Value {
  const rank = e.number(~rankOf(borrow.target));
  if (!e.layout.isWide(borrow)) return describe(e, rank, data, words, borrow.target);
  return e.struct(e.layout.value(borrow), [e.layout.keepsAddress(borrow) ? e.zero(PTR) : rank, data, ...words]);
}

/** The borrow of the tensor at an address. */
export function borrowOf(e: Emitter, place: Value, borrow: Type): Value {
  if (!e.layout.isWide(borrow)) return place;
  const [type, rank] = [e.layout.value(borrow), rankOf((borrow as TypeOf<"ref">).target)];
  const axes = [...Array(rank).keys()];
  const startingWith = (first: Value): Value =>
    e.struct(type, [
      first,
      e.descriptorField(place, TENSOR_LAYOUT, 0),
      ...axes.map((axis) => shapeWord(e, place, axis)),
      ...axes.map((axis) => strideOf(e, place, rank, axis, "strided")),
    ]);
  if (!e.layout.keepsAddress(borrow)) return startingWith(e.descriptorField(place, TENSOR_LAYOUT, 1));
  return e.when(isWindow(e, place), () => startingWith(e.zero(PTR)), e.withPart(e.undefined(type), 0, place));
}

/** The address of what a borrow points to. */
export function targetOf(e: Emitter, value: Value, borrow: Type): Value {
  if (!e.layout.isWide(borrow)) return value;
  const { target } = borrow as TypeOf<"ref">;
  const [first, data, ...words] = Array.from({ length: 2 + 2 * rankOf(target) }, (_, at) => e.part(value, at));
  if (!e.layout.keepsAddress(borrow)) return describe(e, first, data, words, target);
  const isWhole = e.compare("ne", e.cast("llvm.ptrtoint", first, I64), e.number(0));
  return e.value("llvm.select", [isWhole, first, describe(e, e.number(~rankOf(target)), data, words, target)]);
}

export const WINDOW_RULES = {
  "nadyaCore.window": (e, op, [whole, ...bounds]) => {
    const [source, result] = [op.operands[0], op.result.type as TypeOf<"ref">];
    const rank = rankOf(contentType(source.type));
    const lowered = (bound: Value | undefined): Value | undefined => bound && bounds[op.operands.indexOf(bound) - 1];
    let offset = e.number(0);
    const cuts = cutsOf(op).map((cut, axis) => {
      const [start, count, step] = [cut.start, cut.count, cut.step].map(lowered);
      const stride = strideOf(e, whole, rank, axis, spacingOf(source));
      if (start) offset = e.value("llvm.add", [offset, e.value("llvm.mul", [start, stride])]);
      return { count: count ?? shapeWord(e, whole, axis), stride: step ? e.value("llvm.mul", [stride, step]) : stride };
    });
    const element = e.layout.stored(elementType(result.target) as Type);
    const data = e.offset(e.descriptorField(whole, TENSOR_LAYOUT, 0), element, offset);
    // An empty window may start outside its tensor.
    delete data.op?.attributes.inbounds;
    const kept = axesOf(op).map((axis) => cuts[axis]);
    const words = [...kept.map(({ count }) => count), ...kept.map(({ stride }) => stride)];
    return lendWindow(e, data, words, result);
  },
  "nadyaCore.overlay": (e, op, [whole, offset, ...extents]) => {
    const strides = extents.map((_, axis) =>
      extents.slice(axis + 1).reduce((a, b) => e.value("llvm.mul", [a, b]), e.number(1)),
    );
    const data = e.offset(e.descriptorField(whole, TENSOR_LAYOUT, 0), I8, offset);
    return lendWindow(e, data, [...extents, ...strides], op.result.type as TypeOf<"ref">);
  },
  "nadyaCore.is_window": (e, _, [whole]) => isWindow(e, whole),
  "nadyaCore.stride": (e, op, [whole]) =>
    strideOf(e, whole, rankOf(contentType(op.operands[0].type)), op.integer("axis"), spacingOf(op.operands[0])),
} satisfies Rules;
