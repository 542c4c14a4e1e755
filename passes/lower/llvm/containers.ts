// Tensors, strings and `vec`s in the llvm dialect, and the heap storage of every type that has some.

import { type ElementsAttribute, opaqueAttr } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import {
  BOOL,
  contentType,
  elementType,
  expectType,
  I8,
  I32,
  I64,
  llvmArrayType,
  PTR,
  rankOf,
  type Type,
  type TypeOf,
} from "../../../dialect/ir/types.ts";
import { PANICS } from "../../../dialect/meaning/panics.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { spacingOf } from "../../../dialect/ops/windows.ts";
import { utf8Length } from "../../../dialect/text/strings.ts";
import { freeBox } from "./boxes.ts";
import type { Emitter, Rule, Rules } from "./emitter.ts";
import { STRING_LAYOUT, TENSOR_LAYOUT, VEC_LAYOUT } from "./layout.ts";
import { isOnHeap, scopesOf } from "./places.ts";
import { borrowOf, strideOf } from "./windows.ts";

const typeIn = (op: Operation): Type => contentType(op.operands[0].type);
const elementSize = (e: Emitter, type: Type): Value => e.number(e.layout.sizeOf(elementType(type) as Type));

/** `whole` is the descriptor, or its address. */
function extentOf(e: Emitter, whole: Value, type: Type, axis: number): Value {
  if (type.kind === "vector") return e.number(type.lanes);
  if (type.kind !== "tensor") return e.descriptorField(whole, STRING_LAYOUT, 1);
  return e.loadRaw(e.offset(e.descriptorField(whole, TENSOR_LAYOUT, 2), I64, axis), I64, e.unit.typeTag("descriptor"));
}

function addressAt(e: Emitter, whole: Value, type: Type, position: Value): Value {
  const data = type.kind === "vector" ? whole : e.descriptorField(whole, STRING_LAYOUT, 0);
  return e.offset(data, e.layout.stored(elementType(type) as Type), position);
}

/** Checks the indices that need it, and gives the address of the first of `lanes` elements. */
function locate(e: Emitter, op: Operation, whole: Value, indices: readonly Value[], lanes?: number): Value {
  const type = typeIn(op);
  const noWrap = { overflowFlags: opaqueAttr("#llvm.overflow<nsw>") };
  const spacing = spacingOf(op.operands[0]);
  const scaled = (index: Value, axis: number): Value =>
    spacing === "dense"
      ? index
      : e.value("llvm.mul", [index, strideOf(e, whole, indices.length, axis, spacing)], noWrap);
  const position = indices.reduce<Value | undefined>((outer, index, axis) => {
    const known = op.dense("extents")[axis] ?? -1;
    const isChecked = !op.dense("in_bounds").includes(axis);
    if (!outer && !isChecked) return scaled(index, axis);
    const extent = known >= 0 ? e.number(known) : extentOf(e, whole, type, axis);
    if (isChecked && lanes && axis === indices.length - 1) {
      const last = e.value("llvm.sub", [extent, e.number(lanes)]);
      e.require(
        e.value("llvm.and", [e.compare("sge", index, e.number(0)), e.compare("sle", index, last)]),
        PANICS.lanes(lanes, axis),
        [index, extent],
      );
    } else if (isChecked)
      e.require(e.compare("ult", index, extent), type.kind === "tensor" ? PANICS.index(axis) : PANICS.position, [
        index,
        extent,
      ]);
    const before = outer && spacing === "dense" ? e.value("llvm.mul", [outer, extent], noWrap) : outer;
    return before ? e.value("llvm.add", [before, scaled(index, axis)], noWrap) : scaled(index, axis);
  }, undefined);
  return addressAt(e, whole, type, position as Value);
}

/** The address of each lane, if the lanes may lie apart. */
function lanesApart(
  e: Emitter,
  op: Operation,
  whole: Value,
  first: Value,
  { lanes, element }: TypeOf<"vector">,
): Value[] | undefined {
  if (spacingOf(op.operands[0]) !== "strided") return undefined;
  const rank = rankOf(typeIn(op));
  const stride = strideOf(e, whole, rank, rank - 1, "strided");
  return Array.from({ length: lanes }, (_, lane) =>
    e.offset(first, e.layout.stored(element), e.value("llvm.mul", [stride, e.number(lane)])),
  );
}

const tensorFrom = (e: Emitter, data: Value, shape: Value, rank: number): Value =>
  e.struct(TENSOR_LAYOUT, [data, e.number(rank), shape]);

/** On the heap, the extents lie right before the elements. */
const heapTensor = (e: Emitter, data: Value, rank: number): Value =>
  tensorFrom(e, data, e.offset(data, I64, -rank), rank);

const stringParts = (e: Emitter, text: Value): Value[] => [e.part(text, 0), e.part(text, 1)];

const copyBytes = (e: Emitter, data: Value, length: Value): Value =>
  e.struct(STRING_LAYOUT, [e.runtime("nadya_string_allocate", [e.site(), data, length], PTR), length]);

/** Makes room for one more element, and gives the old length. */
function grow(e: Emitter, vec: Value, type: Type): Value {
  const length = e.descriptorField(vec, VEC_LAYOUT, 1);
  e.when(e.compare("eq", length, e.descriptorField(vec, VEC_LAYOUT, 2)), () => {
    // The runtime is given no address of the `vec`, which may then stay in registers.
    const capacity = e.value("llvm.add", [e.value("llvm.add", [length, length]), e.number(4)]);
    e.create("llvm.store", [
      e.runtime(
        "nadya_vec_resize",
        [e.site(), e.descriptorField(vec, VEC_LAYOUT, 0), capacity, elementSize(e, type)],
        PTR,
      ),
      vec,
    ]);
    e.create("llvm.store", [capacity, e.member(vec, VEC_LAYOUT, 2)]);
  });
  setLength(e, vec, e.value("llvm.add", [length, e.number(1)]));
  return length;
}

const setLength = (e: Emitter, vec: Value, length: Value): void =>
  void e.create("llvm.store", [length, e.member(vec, VEC_LAYOUT, 1)]);

/** Moves the elements from `index` up to `end` one place on, or from one place on back to there. */
function shift(e: Emitter, vec: Value, type: Type, index: Value, end: Value, isOpening: boolean): void {
  const here = addressAt(e, vec, type, index);
  const next = e.offset(here, e.layout.stored(elementType(type) as Type), 1);
  const bytes = e.value("llvm.mul", [e.value("llvm.sub", [end, index]), elementSize(e, type)]);
  e.callC("llvm.memmove.p0.p0.i64", [...(isOpening ? [next, here] : [here, next]), bytes, e.number(0, BOOL)]);
}

/** From -O2, the runtime is asked only about extents so large that their product might overflow. */
const count: Rule = (e, _, extents) => {
  const ask = (): Value =>
    e.runtime("nadya_shape_count", [e.site(), e.number(extents.length), e.numbers(extents)], I64);
  if (e.unit.options.level < 2 || extents.length === 0) return ask();
  const [bits, product] = (["llvm.or", "llvm.mul"] as const).map((name) =>
    extents.reduce((a, b) => e.value(name, [a, b])),
  );
  return e.when(e.compare("uge", bits, e.number(2 ** Math.floor(59 / extents.length))), ask, product);
};

const detach: Rule = (e, op, [place]) => {
  const type = typeIn(op);
  const old = e.load(place, type);
  const own = (value: Value): void => e.store(value, place, type);
  if (type.kind === "string") own(copyBytes(e, e.part(old, 0), e.part(old, 1)));
  else if (type.kind === "fn") e.runtime("nadya_closure_retain", [e.part(old, 1)]);
  else if (type.kind === "tensor")
    own(
      heapTensor(
        e,
        e.runtime(
          "nadya_tensor_copy",
          [e.site(), e.part(old, 0), e.number(type.rank), e.part(old, 2), elementSize(e, type)],
          PTR,
        ),
        type.rank,
      ),
    );
  else if (type.kind === "vec") {
    const length = e.part(old, 1);
    own(
      e.struct(VEC_LAYOUT, [
        e.runtime(
          "nadya_bytes_allocate",
          [e.site(), e.part(old, 0), e.value("llvm.mul", [length, elementSize(e, type)])],
          PTR,
        ),
        length,
        length,
      ]),
    );
  } else
    e.when(isOnHeap(e, old, type), () =>
      own(e.runtime("nadya_box_copy", [e.site(), old, e.number(e.layout.boxSize(type))], PTR)),
    );
};

const release: Rule = (e, op, [place]) => {
  const type = typeIn(op);
  const old = e.load(place, type);
  if (type.kind === "fn") e.runtime("nadya_closure_release", [e.part(old, 1)]);
  else if (type.kind === "tensor") e.runtime("nadya_tensor_release", [e.part(old, 2)]);
  else if (type.kind !== "union") e.runtime("nadya_bytes_free", [e.part(old, 0)]);
  else e.when(isOnHeap(e, old, type), () => freeBox(e, old, type));
};

export const CONTAINER_RULES = {
  "nadyaCore.detach": detach,
  "nadyaCore.release": release,
  "nadyaCore.dim": (e, op, [whole]) => extentOf(e, whole, typeIn(op), op.integer("axis")),
  "nadyaCore.element": (e, op, [whole, ...indices]) => locate(e, op, whole, indices),

  "nadyaCore.cell": (e, op, [tensor, position]) => addressAt(e, tensor, typeIn(op), position),
  "nadyaCore.count": count,
  "nadyaCore.rank": (e, _, [tensor]) => e.descriptorField(tensor, TENSOR_LAYOUT, 1),
  "nadyaCore.alloca": (e, op, extents) => {
    const { element, rank } = expectType(op.result.type, "tensor");
    const length = op.operands.reduce((product, extent) => product * Number(constantOf(extent)), 1);
    const slot = e.slot(llvmArrayType(e.layout.stored(element), length), { alignment: 64 });
    return tensorFrom(e, slot, e.array(extents), rank);
  },
  "nadyaCore.allocate": (e, op, extents) => {
    const args = [e.site(), e.number(extents.length), e.numbers(extents), elementSize(e, op.result.type)];
    return heapTensor(e, e.runtime("nadya_tensor_allocate", args, PTR), extents.length);
  },
  "nadyaCore.reshape": (e, _, [tensor, ...extents]) => {
    const data = e.part(tensor, 0);
    e.runtime("nadya_tensor_reshape", [data, e.part(tensor, 2), e.number(extents.length), e.numbers(extents)]);
    return heapTensor(e, data, extents.length);
  },
  "nadyaCore.view": (e, op, [whole, position, ...extents]) => {
    const view = tensorFrom(e, addressAt(e, whole, typeIn(op), position), e.array(extents), extents.length);
    return borrowOf(e, e.spill(view, typeIn(op)), op.result.type);
  },
  "nadyaCore.load_lanes": (e, op, [whole, ...indices]) => {
    const type = expectType(op.result.type, "vector");
    const first = locate(e, op, whole, indices, type.lanes);
    const apart = lanesApart(e, op, whole, first, type);
    if (!apart) return e.load(first, type, scopesOf(e, op));
    return apart.reduce(
      (vector, address, lane) =>
        e.value("llvm.insertelement", [vector, e.load(address, type.element, scopesOf(e, op)), e.number(lane, I32)]),
      e.undefined(e.layout.value(type)),
    );
  },
  "nadyaCore.store_lanes": (e, op, [whole, value, ...indices]) => {
    const type = expectType(op.operands[1].type, "vector");
    const first = locate(e, op, whole, indices, type.lanes);
    const apart = lanesApart(e, op, whole, first, type);
    if (!apart) e.store(value, first, type, scopesOf(e, op));
    apart?.forEach((address, lane) => {
      e.store(e.value("llvm.extractelement", [value, e.number(lane, I32)]), address, type.element, scopesOf(e, op));
    });
  },
  "nadyaCore.prefetch": (e, op, [whole, position]) => {
    const address = addressAt(e, whole, typeIn(op), position);
    delete address.op?.attributes.inbounds;
    // For reading, into every level of the data cache.
    e.callC("llvm.prefetch.p0", [address, ...[0, 3, 1].map((setting) => e.number(setting, I32))]);
  },
  "nadyaCore.disjoint": (e, op) => {
    for (let group = 0; group < op.integer("count"); group++) {
      e.create("llvm.intr.experimental.noalias.scope.decl", [], {
        scope: e.unit.aliasScope(op.integer("loop"), group),
      });
    }
  },

  "nadyaCore.text": (e, op) => {
    const text = op.string("value");
    if (text === "") return e.zero(STRING_LAYOUT);
    const parts = [e.addressOf(e.unit.string(text)), e.number(utf8Length(text))] as const;
    return op.has("static") ? e.struct(STRING_LAYOUT, parts) : copyBytes(e, ...parts);
  },
  "nadyaCore.concat": (e, _, texts) => {
    const [left, right] = texts.map((text) => stringParts(e, text));
    return e.struct(STRING_LAYOUT, [
      e.runtime("nadya_string_append", [e.site(), ...left, ...right], PTR),
      e.value("llvm.add", [left[1], right[1]]),
    ]);
  },
  "nadyaCore.substring": (e, _, [text, start, end]) => {
    const [data, length] = stringParts(e, text);
    e.require(e.value("llvm.and", [e.compare("ule", start, end), e.compare("ule", end, length)]), PANICS.range, [
      start,
      end,
      length,
    ]);
    return copyBytes(e, e.offset(data, I8, start), e.value("llvm.sub", [end, start]));
  },
  "nadyaCore.compare": (e, _, texts) =>
    e.runtime(
      "nadya_string_compare",
      texts.flatMap((text) => stringParts(e, text)),
      I32,
    ),
  "nadyaCore.print": (e, op, [text]) =>
    void e.runtime(op.has("stderr") ? "nadya_print_error" : "nadya_print", stringParts(e, text)),
  "nadyaCore.panic": (e, _, [text]) => void e.runtime("nadya_panic", [e.site(), ...stringParts(e, text)]),
  "nadyaCore.check": (e, op, [condition, ...details]) => e.require(condition, op.string("message"), details),

  "nadyaCore.list": (e, op) => {
    const table = op.elements("values") as ElementsAttribute;
    const [data, shape] = [e.addressOf(e.unit.table(table)), e.numbers([e.number(table.shape[0])])];
    return heapTensor(
      e,
      e.runtime("nadya_tensor_copy", [e.site(), data, e.number(1), shape, elementSize(e, op.result.type)], PTR),
      1,
    );
  },
  "nadyaCore.vec_new": (e, op) => {
    const table = op.elements("values");
    if (table) {
      const [length, bytes] = [1, e.layout.sizeOf(table.element)].map((size) => e.number(size * table.shape[0]));
      return e.struct(VEC_LAYOUT, [
        e.runtime("nadya_bytes_allocate", [e.site(), e.addressOf(e.unit.table(table)), bytes], PTR),
        length,
        length,
      ]);
    }
    if (!op.has("capacity")) return e.zero(VEC_LAYOUT);
    const capacity = e.number(op.integer("capacity"));
    return e.struct(VEC_LAYOUT, [
      e.runtime("nadya_vec_resize", [e.site(), e.zero(PTR), capacity, elementSize(e, op.result.type)], PTR),
      e.number(0),
      capacity,
    ]);
  },
  "nadyaCore.vec_push": (e, op, [vec, value]) => {
    const position = op.has("position") ? e.number(op.integer("position")) : grow(e, vec, typeIn(op));
    if (op.has("position") && !(op.next?.has("position") && op.next.operands[0] === op.operands[0]))
      setLength(e, vec, e.number(op.integer("position") + 1));
    e.store(value, addressAt(e, vec, typeIn(op), position), op.operands[1].type);
  },
  "nadyaCore.vec_insert": (e, op, [vec, index, value]) => {
    const length = e.descriptorField(vec, VEC_LAYOUT, 1);
    e.require(e.compare("ule", index, length), PANICS.position, [index, length]);
    shift(e, vec, typeIn(op), index, grow(e, vec, typeIn(op)), true);
    e.store(value, addressAt(e, vec, typeIn(op), index), op.operands[2].type);
  },
  "nadyaCore.vec_remove": (e, op, [vec, index]) => {
    const last = e.value("llvm.sub", [e.descriptorField(vec, VEC_LAYOUT, 1), e.number(1)]);
    const value = e.load(locate(e, op, vec, [index]), op.result.type);
    shift(e, vec, typeIn(op), index, last, false);
    setLength(e, vec, last);
    return value;
  },
} satisfies Rules;
