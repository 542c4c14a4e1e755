// What the scalar ops compute. The interpreter and every constant folder share it, so they cannot disagree.

import { attributeOf } from "./attributes.ts";
import { erf, floatFromBits, floatToBits, fusedMultiplyAdd, roundToEven } from "./floats.ts";
import type { Operation, Value } from "./ir.ts";
import { FLOAT_PREDICATES, INTEGER_PREDICATES } from "./ops/syntaxes.ts";
import type { OpName } from "./ops/table.ts";
import { pieceStart } from "./pieces.ts";
import { bitWidth, isUnsigned, laneType, memoized, type Type } from "./types.ts";

/** A float is a `number`. An integer is a `bigint` within its type's range, and `i1` is 0 or 1. */
export type Scalar = number | bigint;

/** Wraps an integer into its type's range, or rounds a float to its precision. */
export function normalize<S extends Scalar>(value: S, type: Type): S {
  const bits = bitWidth(type);
  if (typeof value === "number") return (bits === 32 ? Math.fround(value) : value) as S;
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
  return Math.fround(Number(kept) * 2 ** Number(lost) * (value < 0n ? -1 : 1));
}

type IntegerRule = (a: bigint, b: bigint, unsigned: (value: bigint) => bigint) => bigint;

// A zero divisor gives 0: the front end puts a check before each division, and folding must not throw.
const INTEGER_RULES: Partial<Record<OpName, IntegerRule>> = {
  "arith.addi": (a, b) => a + b,
  "arith.subi": (a, b) => a - b,
  "arith.muli": (a, b) => a * b,
  "arith.divsi": (a, b) => (b ? a / b : 0n),
  "arith.remsi": (a, b) => (b ? a % b : 0n),
  "arith.divui": (a, b, u) => (b ? u(a) / u(b) : 0n),
  "arith.remui": (a, b, u) => (b ? u(a) % u(b) : 0n),
  "arith.andi": (a, b) => a & b,
  "arith.ori": (a, b) => a | b,
  "arith.xori": (a, b) => a ^ b,
  "arith.shli": (a, b) => a << (b & 63n),
  "arith.shrsi": (a, b) => a >> (b & 63n),
  "arith.shrui": (a, b, u) => u(a) >> (b & 63n),
  "arith.minsi": (a, b) => (a < b ? a : b),
  "arith.maxsi": (a, b) => (a > b ? a : b),
  "arith.minui": (a, b, u) => (u(a) < u(b) ? a : b),
  "arith.maxui": (a, b, u) => (u(a) > u(b) ? a : b),
  "arith.extsi": (a) => a,
  "arith.trunci": (a) => a,
  "arith.index_cast": (a) => a,
  "nadyaCore.reinterpret": (a) => a,
  "arith.extui": (a, _, u) => u(a),
  "arith.index_castui": (a, _, u) => u(a),
  "nadyaCore.broadcast": (a, b) => (a === 1n ? b : a),
};

const FLOAT_RULES: Partial<Record<OpName, (a: number, b: number) => number>> = {
  "arith.addf": (a, b) => a + b,
  "arith.subf": (a, b) => a - b,
  "arith.mulf": (a, b) => a * b,
  "arith.divf": (a, b) => a / b,
  "arith.remf": (a, b) => a % b,
  "arith.minimumf": Math.min,
  "arith.maximumf": Math.max,
  "arith.negf": (a) => -a,
  "arith.extf": (a) => a,
  "arith.truncf": (a) => a,
  "math.absf": Math.abs,
  "math.sqrt": Math.sqrt,
  "math.floor": Math.floor,
  "math.ceil": Math.ceil,
  "math.roundeven": roundToEven,
  "math.exp": Math.exp,
  "math.log": Math.log,
  "math.log1p": Math.log1p,
  "math.sin": Math.sin,
  "math.cos": Math.cos,
  "math.tanh": Math.tanh,
  "math.erf": erf,
  "math.atan2": Math.atan2,
  // C gives 1 in these two cases, and JavaScript NaN.
  "math.powf": (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
};

const ORDERINGS: Record<string, (a: Scalar, b: Scalar) => boolean> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

function compareFloats(predicate: string, a: number, b: number): boolean {
  if (predicate === "true" || predicate === "false") return predicate === "true";
  if (Number.isNaN(a) || Number.isNaN(b)) return predicate[0] === "u";
  return predicate === "ord" || (predicate !== "uno" && ORDERINGS[predicate.slice(1)](a, b));
}

export type ScalarRule = (a: Scalar, b: Scalar, c: Scalar) => Scalar;

/** What an op computes from its operands, or from one lane of them; nothing if it is no scalar op. */
export function scalarRule(name: OpName, from: Type, to: Type, predicate: number): ScalarRule | undefined {
  const bits = bitWidth(from);
  const unsigned = (value: Scalar): bigint => BigInt.asUintN(bits, value as bigint);
  const integerRule = INTEGER_RULES[name];
  if (integerRule && from.kind !== "fn")
    return (a, b) => normalize(integerRule(a as bigint, b as bigint, unsigned), to);
  const floatRule = FLOAT_RULES[name];
  if (floatRule) return (a, b) => normalize(floatRule(a as number, b as number), to);
  switch (name) {
    case "arith.cmpi": {
      const keyword = INTEGER_PREDICATES[predicate];
      const holds = ORDERINGS[keyword.slice(-2)];
      if (keyword[0] === "u") return (a, b) => (holds(unsigned(a), unsigned(b)) ? 1n : 0n);
      return (a, b) => (holds(a, b) ? 1n : 0n);
    }
    case "arith.cmpf":
      return (a, b) => (compareFloats(FLOAT_PREDICATES[predicate], a as number, b as number) ? 1n : 0n);
    case "arith.select":
      return (condition, a, b) => (condition ? a : b);
    case "arith.sitofp":
      return (a) => integerToFloat(a as bigint, to);
    case "arith.uitofp":
      return (a) => integerToFloat(unsigned(a), to);
    case "arith.bitcast":
      return (a) => {
        const pattern = typeof a === "number" ? floatToBits(a, bits) : a;
        return laneType(to).kind === "float" ? floatFromBits(pattern, bits) : normalize(pattern, to);
      };
    case "nadyaCore.saturate":
      return (a) => saturate(a as number, laneType(to));
    case "nadyaCore.piece_start":
      return (piece, start, end) => pieceStart(piece as bigint, start as bigint, end as bigint);
    case "math.fma":
      return (a, b, c) => fusedMultiplyAdd(a as number, b as number, c as number, bits);
    default:
      return undefined;
  }
}

export function scalarRuleOf(op: Operation): ScalarRule | undefined {
  if (op.operands.length === 0 || op.results.length === 0) return undefined;
  return scalarRule(op.name, op.operands[0].type, op.result.type, op.integer("predicate"));
}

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
