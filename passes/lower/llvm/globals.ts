// A `nadyaCore.global` becomes one constant image of memory: the value, and after it all that it points to.

import { denseAttr, opaqueAttr, symbolAttr } from "../../../dialect/ir/attributes.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { Block, type Operation, type Region, type Value } from "../../../dialect/ir/graph.ts";
import { symbolName } from "../../../dialect/ir/module.ts";
import {
  expectType,
  I8,
  I32,
  I64,
  llvmArrayType,
  llvmStructType,
  PTR,
  type Type,
  UNIT,
} from "../../../dialect/ir/types.ts";
import { type Data, rebuild } from "../../../dialect/meaning/data.ts";
import { floatFormat } from "../../../dialect/meaning/scalar-types.ts";
import type { Rules } from "./emitter.ts";
import type { LlvmModule } from "./llvm-module.ts";
import { borrowOf } from "./windows.ts";

const ALIGNMENT = 64;
/** LLVM copies a constant struct for each field that is put in, so a large one is made of smaller ones. */
const MAX_FIELDS = 64;

export const GLOBAL_RULES = {
  "nadyaCore.borrow_global": (e, op) =>
    borrowOf(e, e.addressOf(imageOf(e.unit, e.unit.source.lookup(op.string("global")) as Operation)), op.result.type),
} satisfies Rules;

class Image {
  bytes = Buffer.alloc(ALIGNMENT);
  size = 0;
  /** Where a pointer lies, and where it points. */
  readonly pointers: [number, number][] = [];

  constructor(private readonly unit: LlvmModule) {}

  reserve(size: number): number {
    const alignment = size >= ALIGNMENT ? ALIGNMENT : 8;
    const start = Math.ceil(this.size / alignment) * alignment;
    this.size = start + Math.ceil(Math.max(size, 1) / 8) * 8;
    if (this.size > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * this.size);
    return start;
  }

  write(at: number, data: Data, type: Type): void {
    const { layout, source } = this.unit;
    const { offsets } = layout.measure(layout.stored(type));
    const pointTo = (field: number, size: number): number => {
      const target = this.reserve(size);
      this.pointers.push([field, target]);
      return target;
    };
    const series = (start: number, parts: readonly Data[], element: Type): void => {
      const size = layout.sizeOf(element);
      for (const [index, part] of parts.entries()) this.write(start + index * size, part, element);
    };
    const { element } = type as { element: Type };
    if (typeof data !== "object") {
      const bits = BigInt.asUintN(64, typeof data === "number" ? floatFormat(type).toBits(data) : data);
      const size = layout.sizeOf(type);
      if (size === 8) this.bytes.writeBigUInt64LE(bits, at);
      else this.bytes.writeUIntLE(Number(BigInt.asUintN(8 * size, bits)), at, size);
    } else if (Array.isArray(data)) {
      if (element) series(at, data, element);
      else
        for (const [index, part] of data.entries())
          this.write(at + offsets[index], part, source.facts.fields(type)[index]);
    } else if ("bytes" in data) {
      const start = pointTo(at, data.bytes.length + 1);
      this.bytes.write(data.bytes, start, "latin1");
      this.write(at + offsets[1], BigInt(data.bytes.length), I64);
    } else if ("payload" in data) {
      const [payload, isBoxed] = [source.facts.fields(type)[data.index], source.facts.isBoxed(type)];
      const isBare = isBoxed && payload === UNIT;
      const start = isBoxed && !isBare ? pointTo(at, layout.boxSize(type)) : at;
      if (isBare || layout.payloadOffset(type) > 0) this.write(start, BigInt(data.index), I32);
      this.write(start + layout.payloadOffset(type), data.payload[0], payload);
    } else {
      const { elements, shape } = data;
      series(pointTo(at, elements.length * layout.sizeOf(element)), elements, element);
      this.write(at + offsets[1], BigInt((shape ?? elements).length), I64);
      if (shape) series(pointTo(at + offsets[2], 8 * shape.length), shape.map(BigInt), I64);
      else this.write(at + offsets[2], BigInt(elements.length), I64);
    }
  }
}

function imageOf(unit: LlvmModule, op: Operation): string {
  const symbol = `ndc.constant.${symbolName(op)}`;
  if (unit.module.lookup(symbol)) return symbol;
  const type = op.attributes.type as Type;
  const image = new Image(unit);
  image.write(
    image.reserve(unit.layout.sizeOf(type)),
    rebuild(unit.source.facts, op.list("value"), type) as Data,
    type,
  );

  const attributes = {
    sym_name: symbol,
    constant: true as const,
    alignment: ALIGNMENT,
    linkage: opaqueAttr("#llvm.linkage<private>"),
  };
  const global = unit.module.add("llvm.mlir.global", attributes, op.loc);
  const b = new Builder(unit.module, (global.region as Region).append(new Block()), op.loc);
  const base = b.value("llvm.mlir.addressof", [], { global_name: symbolAttr(symbol) });
  const fields: Value[] = [];
  let done = 0;
  const addBytes = (end: number): void => {
    if (end === done) return;
    const value = opaqueAttr(`dense<"0x${image.bytes.toString("hex", done, end)}"> : tensor<${end - done}xi8>`);
    fields.push(b.value("llvm.mlir.constant", [], { value }, llvmArrayType(I8, end - done)));
  };
  for (const [at, target] of image.pointers.sort(([a], [b]) => a - b)) {
    addBytes(at);
    fields.push(
      b.value("llvm.getelementptr", [base], { elem_type: I8, rawConstantIndices: denseAttr(I32, [target]) }, PTR),
    );
    done = at + unit.options.pointerBytes;
  }
  addBytes(image.size);
  const whole = packed(b, fields);
  global.attributes.global_type = expectType(whole.type, "llvmStruct");
  b.create("llvm.return", [whole]);
  return symbol;
}

function packed(b: Builder, fields: readonly Value[]): Value {
  const size = Math.ceil(fields.length / MAX_FIELDS);
  const parts =
    size === 1
      ? fields
      : Array.from({ length: Math.ceil(fields.length / size) }, (_, at) =>
          packed(b, fields.slice(at * size, (at + 1) * size)),
        );
  return parts.reduce(
    (whole, part, at) => b.value("llvm.insertvalue", [whole, part], { position: denseAttr(I64, [at]) }),
    b.value("llvm.mlir.undef", [], undefined, llvmStructType(parts.map(({ type }) => type))),
  );
}
