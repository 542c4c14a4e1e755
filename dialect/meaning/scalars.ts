// What the scalar ops compute. The interpreter and every constant folder share it, so they cannot disagree.

import { attributeOf } from "../ir/attributes.ts";
import type { Operation, Value } from "../ir/graph.ts";
import { bitWidth, isUnsigned, memoized, type Type } from "../ir/types.ts";
import { floatFormat } from "./scalar-types.ts";

/** A float is a `number`. An integer is a `bigint` within its type's range, and `i1` is 0 or 1. */
export type Scalar = number | bigint;

/** Wraps an integer into its type's range, or rounds a float to its precision. */
export function normalize<S extends Scalar>(value: S, type: Type): S {
  if (typeof value === "number") return floatFormat(type).round(value) as S;
  const bits = bitWidth(type);
  return (bits === 1 || isUnsigned(type) ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value)) as S;
}

export const integerRange = memoized((type: Type): readonly [bigint, bigint] => {
  const bits = BigInt(bitWidth(type));
  return bits === 1n || isUnsigned(type) ? [0n, (1n << bits) - 1n] : [-(1n << (bits - 1n)), (1n << (bits - 1n)) - 1n];
});

export function saturate(value: number, type: Type): bigint {
  if (Number.isNaN(value)) return 0n;
  const [low, high] = integerRange(type);
  if (value <= Number(low)) return low;
  return value >= Number(high) ? high : BigInt(Math.trunc(value));
}

export function integerToFloat(value: bigint, type: Type): number {
  const magnitude = value < 0n ? -value : value;
  if (bitWidth(type) === 64 || magnitude < 1n << 53n) return normalize(Number(value), type);
  // Going through an f64 would round twice, so the bits that it would lose are kept as one sticky bit.
  const lost = BigInt(magnitude.toString(2).length - 50);
  const kept = (magnitude >> lost) | (BigInt.asUintN(Number(lost), magnitude) ? 1n : 0n);
  return normalize(Number(kept) * 2 ** Number(lost) * (value < 0n ? -1 : 1), type);
}

export type ScalarRule = (a: Scalar, b: Scalar, c: Scalar) => Scalar;

/** What an op computes from its operands, or from one lane of them; nothing if it is no scalar op. */
export const scalarRuleOf = (op: Operation): ScalarRule | undefined =>
  op.definition.compute?.(op.operands[0].type, op.result.type, op.integer("predicate"));

/** The number that a value is known to be, because a constant op yields it. */
export function constantOf(value: Value): Scalar | undefined {
  const { op } = value;
  if (op?.name === "nadyaCore.reinterpret" && value.type.kind === "int") {
    const bits = constantOf(op.operands[0]);
    return bits === undefined ? undefined : normalize(bits, value.type);
  }
  if (op?.name !== "arith.constant") return undefined;
  return (attributeOf(op.attributes.value, "integer") ?? attributeOf(op.attributes.value, "real"))?.value;
}
