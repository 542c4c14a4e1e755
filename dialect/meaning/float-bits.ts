// The bits of each float format.

import { getFloat16, setFloat16 } from "@petamoriken/float16";

const bytes = new DataView(new ArrayBuffer(8));

interface Bits {
  toBits(value: number): bigint;
  fromBits(bits: bigint): number;
}

export const DOUBLE_BITS: Bits = {
  toBits(value) {
    bytes.setFloat64(0, value);
    return bytes.getBigUint64(0);
  },
  fromBits(bits) {
    bytes.setBigUint64(0, BigInt.asUintN(64, bits));
    return bytes.getFloat64(0);
  },
};

/** An `f32` without its lowest bits, as a `bf16` is. */
export const topOfSingle = (lost: bigint): Bits => ({
  toBits(value) {
    bytes.setFloat32(0, value);
    return BigInt(bytes.getUint32(0)) >> lost;
  },
  fromBits(bits) {
    bytes.setUint32(0, Number(BigInt.asUintN(32, bits << lost)));
    return bytes.getFloat32(0);
  },
});

/** The package has only one NaN. */
export const HALF_BITS: Bits = {
  toBits(value) {
    const wide = DOUBLE_BITS.toBits(value);
    if (Number.isNaN(value)) return ((wide >> 48n) & 0x8000n) | ((wide >> 42n) & 0x7fffn);
    setFloat16(bytes, 0, value);
    return BigInt(bytes.getUint16(0));
  },
  fromBits(bits) {
    if ((bits & 0x7fffn) > 0x7c00n)
      return DOUBLE_BITS.fromBits(((bits & 0x8000n) << 48n) | (0x7ffn << 52n) | ((bits & 0x3ffn) << 42n));
    bytes.setUint16(0, Number(bits & 0xffffn));
    return getFloat16(bytes, 0);
  },
};

/** To the nearest `bf16`, in one step. */
export function roundToBrain(value: number): number {
  if (!Number.isFinite(value)) return value;
  const exponent = Number((DOUBLE_BITS.toBits(value) >> 52n) & 0x7ffn) - 1023;
  // A sum with this has no bits below the last that a `bf16` keeps.
  const shifter = 1.5 * 2 ** (Math.max(Math.min(exponent, 128), -126) - 7 + 52);
  const magnitude = Math.fround(Math.abs(value) + shifter - shifter);
  return value < 0 || Object.is(value, -0) ? -magnitude : magnitude;
}
