// The elements of a tensor as the bytes that native code has for them, lowest first.

import { bitWidth, type Type } from "../ir/types.ts";
import { floatFormat } from "../meaning/scalar-types.ts";
import { normalize, type Scalar } from "../meaning/scalars.ts";

export const byteWidth = (type: Type): number => Math.ceil(bitWidth(type) / 8);

export function bytesOfElement(element: Scalar | readonly Scalar[], type: Type): bigint[] {
  if (type.kind === "complex") return (element as Scalar[]).flatMap((part) => bytesOfElement(part, type.element));
  const bits = typeof element === "number" ? floatFormat(type).toBits(element) : (element as bigint);
  return Array.from({ length: byteWidth(type) }, (_, at) => (bits >> BigInt(8 * at)) & 255n);
}

export function elementFromBytes(bytes: readonly bigint[], start: number, type: Type): Scalar | Scalar[] {
  if (type.kind === "complex")
    return [0, 1].map(
      (part) => elementFromBytes(bytes, start + part * byteWidth(type.element), type.element) as Scalar,
    );
  const bits = bytes.slice(start, start + byteWidth(type)).reduceRight((high, byte) => (high << 8n) | byte);
  return type.kind === "float" ? floatFormat(type).fromBits(bits) : normalize(bits, type);
}
