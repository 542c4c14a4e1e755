// Memrefs in the llvm dialect, with MLIR's own descriptor.
import { denseAttr, opaqueAttr } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { elementType, expectType, I64, llvmArrayType, PTR, type Type } from "../../../dialect/ir/types.ts";
import { elementCount } from "../../../dialect/meaning/panics.ts";
import type { Emitter, Rule, Rules } from "./emitter.ts";

const [DATA, EXTENTS, STRIDES] = [1, 3, 4];

const entry = (e: Emitter, memref: Value, list: number, axis: number): Value =>
  e.value("llvm.extractvalue", [memref], { position: denseAttr(I64, [list, axis]) });

/** The descriptor of dense elements in row-major order. */
export function describeMemref(e: Emitter, type: Type, data: Value, extents: readonly Value[]): Value {
  const strides = extents.map((_, axis) =>
    extents.slice(axis + 1).reduce((a, b) => e.value("llvm.mul", [a, b]), e.number(1)),
  );
  const lists =
    extents.length > 0 ? [extents, strides].map((list) => e.struct(llvmArrayType(I64, list.length), list)) : [];
  return e.struct(e.layout.stored(type), [data, data, e.number(0), ...lists]);
}

export function addressIn(e: Emitter, memref: Value, type: Type, indices: readonly Value[]): Value {
  const noWrap = { overflowFlags: opaqueAttr("#llvm.overflow<nsw>") };
  const element = e.layout.stored(elementType(type) as Type);
  const steps = indices.map((index, axis) =>
    axis === indices.length - 1 ? index : e.value("llvm.mul", [index, entry(e, memref, STRIDES, axis)], noWrap),
  );
  return steps.length > 0
    ? e.offset(
        e.part(memref, DATA),
        element,
        steps.reduce((a, b) => e.value("llvm.add", [a, b], noWrap)),
      )
    : e.part(memref, DATA);
}

const allocation =
  (reserve: (e: Emitter, op: Operation, count: Value, element: Type) => Value): Rule =>
  (e, op, operands) => {
    const { shape, element } = expectType(op.result.type, "memref");
    const open = [...operands];
    const extents = shape.map((extent) => (extent < 0 ? (open.shift() as Value) : e.number(extent)));
    const isPlain = operands.length === 0 && elementCount(shape.map(BigInt)) !== undefined;
    const count = isPlain
      ? e.number(elementCount(shape.map(BigInt)) as bigint)
      : e.runtime("nadya_shape_count", [e.site(), e.number(extents.length), e.numbers(extents)], I64);
    return describeMemref(e, op.result.type, reserve(e, op, count, e.layout.stored(element)), extents);
  };

export const MEMREF_RULES = {
  "memref.alloc": allocation((e, op, count, element) =>
    e.runtime(
      "nadya_memref_allocate",
      [
        e.site(),
        e.value("llvm.mul", [count, e.number(e.layout.measure(element).size)]),
        e.number(op.integer("alignment") || 64),
      ],
      PTR,
    ),
  ),
  "memref.alloca": allocation((e, op, count, element) =>
    e.value("llvm.alloca", [count], { elem_type: element, alignment: op.attributes.alignment }),
  ),
  "memref.dealloc": (e, _, [memref]) => void e.runtime("nadya_bytes_free", [e.part(memref, 0)]),
  "memref.load": (e, op, [memref, ...indices]) =>
    e.load(addressIn(e, memref, op.operands[0].type, indices), op.result.type),
  "memref.store": (e, op, [value, memref, ...indices]) =>
    e.store(value, addressIn(e, memref, op.operands[1].type, indices), op.operands[0].type),
  "memref.dim": (e, op, [memref, axis]) =>
    expectType(op.operands[0].type, "memref").shape.reduce(
      (other, _, at) =>
        e.value("llvm.select", [e.compare("eq", axis, e.number(at)), entry(e, memref, EXTENTS, at), other]),
      e.number(0),
    ),
} satisfies Rules;
