// The scalar types, one row each. The parsers, the interpreter, lowering, debug info and C headers all read it.
import { f16round } from "@petamoriken/float16";
import { BF16, BOOL, F16, F32, F64, INDEX, intType, laneType, type Type } from "../ir/types.ts";
import { DOUBLE_BITS, HALF_BITS, roundToBrain, topOfSingle } from "./float-bits.ts";

export interface ScalarType {
  readonly type: Type;
  /** As a program spells it. */
  readonly name: string;
  readonly inC: string;
  /** How the runtime and the debugger read its bits. */
  readonly encoding: "boolean" | "signed" | "unsigned" | "float";
  readonly float?: FloatFormat;
}

export interface FloatFormat {
  /** With the hidden bit. */
  readonly digits: number;
  /** Its smallest number above 0 is two to this power. */
  readonly leastExponent: number;
  /** To the nearest, from an `f64`. */
  readonly round: (value: number) => number;
  /** From a number that it holds, and back. A NaN keeps the top of its payload, as far as JavaScript does. */
  readonly toBits: (value: number) => bigint;
  readonly fromBits: (bits: bigint) => number;
  /** What the C library adds to the name of a function of it. */
  readonly suffix: string;
}

const integer = (bits: number, unsigned: boolean): ScalarType => ({
  type: intType(bits, unsigned),
  name: `${unsigned ? "u" : "i"}${bits}`,
  inC: `${unsigned ? "u" : ""}int${bits}_t`,
  encoding: unsigned ? "unsigned" : "signed",
});
const float = (type: Type, inC: string, format: FloatFormat): ScalarType => ({
  type,
  name: type.text,
  inC,
  encoding: "float",
  float: format,
});

export const SCALARS: readonly ScalarType[] = [
  ...[8, 16, 32, 64].flatMap((bits) => [integer(bits, false), integer(bits, true)]),
  { type: INDEX, name: "index", inC: "int64_t", encoding: "signed" },
  float(F16, "_Float16", { digits: 11, leastExponent: -24, round: f16round, ...HALF_BITS, suffix: "f" }),
  float(BF16, "__bf16", { digits: 8, leastExponent: -133, round: roundToBrain, ...topOfSingle(16n), suffix: "f" }),
  float(F32, "float", { digits: 24, leastExponent: -149, round: Math.fround, ...topOfSingle(0n), suffix: "f" }),
  float(F64, "double", { digits: 53, leastExponent: -1074, round: (value) => value, ...DOUBLE_BITS, suffix: "" }),
  { type: BOOL, name: "bool", inC: "bool", encoding: "boolean" },
];

const BY_TYPE = new Map(SCALARS.map((row) => [row.type, row]));

/** The row of a scalar, or of a vector's lanes. */
export const scalarType = (type: Type): ScalarType => BY_TYPE.get(laneType(type)) as ScalarType;
export const floatFormat = (type: Type): FloatFormat => scalarType(type).float as FloatFormat;

export const elementInC = (type: Type): string =>
  type.kind === "complex" ? `${elementInC(type.element)} _Complex` : scalarType(type).inC;

const FLOAT_NAMES = new Set(SCALARS.filter((row) => row.float).map(({ name }) => name));

export const isFloatName = (name: string): boolean => FLOAT_NAMES.has(name);
