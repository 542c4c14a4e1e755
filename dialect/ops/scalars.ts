// The ops of MLIR's arith and math dialects, one row each: what it takes, what it computes, and what it is in LLVM.

import { opaqueAttr } from "../ir/attributes.ts";
import { BOOL, bitWidth, isFloat, isUnsigned, scalarIn, shapedLike, type Type, widened } from "../ir/types.ts";
import { DOUBLE_BITS } from "../meaning/float-bits.ts";
import { erf, fusedMultiplyAdd, roundToEven } from "../meaning/floats.ts";
import { floatFormat } from "../meaning/scalar-types.ts";
import { integerToFloat, normalize, type Scalar } from "../meaning/scalars.ts";
import { type Constraint, either, FLOATS, INTEGERS, satisfying } from "./constraints.ts";
import { defaulted, defineOps, type OpDeclaration, reads, typesOf } from "./definition.ts";
import {
  foldComparison,
  foldCounterCast,
  foldDifference,
  foldLogic,
  foldProduct,
  foldQuotient,
  foldSelect,
  foldSum,
} from "./folds.ts";
import { compare, elementwise, select } from "./shared.ts";
import { CAST, comparison, FLOAT_PREDICATES, INTEGER_PREDICATES, showsResult } from "./syntaxes.ts";

/** An instruction of the llvm dialect, an intrinsic, or a function of the C library. */
export type Native = { readonly instruction: string } | { readonly intrinsic: string } | { readonly library: string };

export interface ScalarOp extends OpDeclaration {
  readonly native: Native;
  /** The name under which a program calls it, if it is a built-in function of floats. */
  readonly builtin?: string;
}

export const FASTMATH = { fastmath: defaulted("#arith.fastmath<none>") };
const OVERFLOW = { overflowFlags: defaulted("#arith.overflow<none>") };
export const PLAIN = showsResult("$operands $fastmath $overflow $attributes : $type");
const VALUES = satisfying("a value, and no place", (type) => type.kind !== "lvalue");
export const SIZED = satisfying(
  "made of signless integers",
  (type) => scalarIn(type).kind === "int" && !isUnsigned(scalarIn(type)),
);

const instruction = (name: string): Native => ({ instruction: name });
const intrinsic = (name: string): Native => ({ intrinsic: name });
const library = (name: string): Native => ({ library: name });

/** The arity is that of `rule`. */
const floatOp = (native: Native, rule: (a: number, b: number) => number, builtin?: string): ScalarOp => ({
  ...elementwise(rule.length, FLOATS, PLAIN, FASTMATH),
  native,
  builtin,
  compute: (_, to) => {
    const [{ round }, wide] = [floatFormat(to), floatFormat(widened(to))];
    return (a, b) => round(wide.round(rule(a as number, b as number)));
  },
});

type IntegerRule = (a: bigint, b: bigint, bits: number) => bigint;

/** The operands are read with or without a sign. */
const onIntegers =
  (sign: "signed" | "unsigned", rule: IntegerRule): OpDeclaration["compute"] =>
  (from, to) => {
    const bits = bitWidth(from);
    const read = (value: Scalar = 0n): bigint =>
      (sign === "signed" ? BigInt.asIntN : BigInt.asUintN)(bits, value as bigint);
    if (sign === "signed" && bits > 1) return (a, b) => normalize(rule(a as bigint, b as bigint, bits), to);
    return (a, b) => normalize(rule(read(a), read(b), bits), to);
  };

const integerOp = (
  native: Native,
  sign: "signed" | "unsigned",
  rule: IntegerRule,
  more: Partial<OpDeclaration> = {},
  arity = 2,
): ScalarOp => ({
  ...elementwise(arity, INTEGERS, PLAIN),
  native,
  compute: onIntegers(sign, rule),
  ...more,
});
const bitCount = (name: string, count: (digits: string) => number): ScalarOp =>
  integerOp(intrinsic(name), "unsigned", (a, _, bits) => BigInt(count(a.toString(2).padStart(bits, "0"))), {}, 1);

export function conversion(
  from: Constraint,
  to: Constraint,
  allows: (from: Type, to: Type) => boolean = () => true,
): OpDeclaration {
  return {
    summary: "Converts a number.",
    operands: [reads("value", from)],
    result: to,
    effect: "none",
    verify: ({ operands: [{ type }], result }) =>
      !(allows(scalarIn(type), scalarIn(result.type)) && shapedLike(type, scalarIn(result.type)) === result.type) &&
      `cannot convert ${type.text} to ${result.type.text}`,
    syntax: { ...CAST, format: "$operands $fastmath $attributes : $type to $type" },
  };
}
const widens = (from: Type, to: Type): boolean => bitWidth(from) < bitWidth(to);
const narrows = (from: Type, to: Type): boolean => bitWidth(from) > bitWidth(to);
const oneIsIndex = (from: Type, to: Type): boolean => from.kind !== to.kind;

const resize = (name: string, sign: "signed" | "unsigned", bound: Constraint, allows: typeof widens): ScalarOp => ({
  ...conversion(bound, bound, allows),
  native: instruction(name),
  compute: onIntegers(sign, (a) => a),
});
const refloat = (name: string, allows: typeof widens): ScalarOp => ({
  ...conversion(FLOATS, FLOATS, allows),
  attributes: FASTMATH,
  native: instruction(name),
  compute: (_, to) => (a) => normalize(a, to),
});
const toFloat = (name: string, read: typeof BigInt.asIntN): ScalarOp => ({
  ...conversion(SIZED, FLOATS),
  native: instruction(name),
  compute: (from, to) => (a) => integerToFloat(read(bitWidth(from), a as bigint), to),
});

export const ORDERINGS = {
  eq: <T>(a: T, b: T): boolean => a === b,
  ne: <T>(a: T, b: T): boolean => a !== b,
  lt: <T>(a: T, b: T): boolean => a < b,
  le: <T>(a: T, b: T): boolean => a <= b,
  gt: <T>(a: T, b: T): boolean => a > b,
  ge: <T>(a: T, b: T): boolean => a >= b,
};
export type Ordering = keyof typeof ORDERINGS;

function floatsHold(predicate: string, a: number, b: number): boolean {
  if (predicate === "true" || predicate === "false") return predicate === "true";
  if (Number.isNaN(a) || Number.isNaN(b)) return predicate[0] === "u";
  return predicate === "ord" || (predicate !== "uno" && ORDERINGS[predicate.slice(1) as Ordering](a, b));
}

const skippingNan =
  (pick: typeof Math.min) =>
  (a: number, b: number): number =>
    Number.isNaN(a) ? b : Number.isNaN(b) ? a : pick(a, b);
const withSignOf = (a: number, b: number): number => (DOUBLE_BITS.toBits(b) >> 63n ? -Math.abs(a) : Math.abs(a));

// A zero divisor gives 0: the front end puts a check before each division, and folding must not throw.
export const SCALAR_ROWS = {
  "arith.addi": integerOp(instruction("add"), "signed", (a, b) => a + b, { attributes: OVERFLOW, fold: foldSum }),
  "arith.subi": integerOp(instruction("sub"), "signed", (a, b) => a - b, {
    attributes: OVERFLOW,
    fold: foldDifference,
  }),
  "arith.muli": integerOp(instruction("mul"), "signed", (a, b) => a * b, { attributes: OVERFLOW, fold: foldProduct }),
  "arith.divsi": integerOp(instruction("sdiv"), "signed", (a, b) => (b ? a / b : 0n)),
  "arith.remsi": integerOp(instruction("srem"), "signed", (a, b) => (b ? a % b : 0n)),
  "arith.divui": integerOp(instruction("udiv"), "unsigned", (a, b) => (b ? a / b : 0n), { fold: foldQuotient }),
  "arith.remui": integerOp(instruction("urem"), "unsigned", (a, b) => (b ? a % b : 0n)),
  "arith.andi": integerOp(instruction("and"), "signed", (a, b) => a & b, { fold: (_, op) => foldLogic(op, 1n) }),
  "arith.ori": integerOp(instruction("or"), "signed", (a, b) => a | b, { fold: (_, op) => foldLogic(op, 0n) }),
  "arith.xori": integerOp(instruction("xor"), "signed", (a, b) => a ^ b),
  "arith.shli": integerOp(instruction("shl"), "signed", (a, b) => a << (b & 63n), { attributes: OVERFLOW }),
  "arith.shrsi": integerOp(instruction("ashr"), "signed", (a, b) => a >> (b & 63n)),
  "arith.shrui": integerOp(instruction("lshr"), "unsigned", (a, b) => a >> (b & 63n)),
  "arith.minsi": integerOp(intrinsic("smin"), "signed", (a, b) => (a < b ? a : b)),
  "arith.maxsi": integerOp(intrinsic("smax"), "signed", (a, b) => (a > b ? a : b)),
  "arith.minui": integerOp(intrinsic("umin"), "unsigned", (a, b) => (a < b ? a : b)),
  "arith.maxui": integerOp(intrinsic("umax"), "unsigned", (a, b) => (a > b ? a : b)),
  "math.ctlz": bitCount("ctlz", (digits) => digits.replace(/1.*/, "").length),
  "math.cttz": bitCount("cttz", (digits) => digits.replace(/.*1/, "").length),
  "math.ctpop": bitCount("ctpop", (digits) => digits.replaceAll("0", "").length),

  "arith.addf": floatOp(instruction("fadd"), (a, b) => a + b),
  "arith.subf": floatOp(instruction("fsub"), (a, b) => a - b),
  "arith.mulf": floatOp(instruction("fmul"), (a, b) => a * b),
  "arith.divf": floatOp(instruction("fdiv"), (a, b) => a / b),
  "arith.remf": floatOp(instruction("frem"), (a, b) => a % b),
  "arith.negf": floatOp(instruction("fneg"), (a) => -a),
  "arith.minimumf": floatOp(intrinsic("minimum"), Math.min),
  "arith.maximumf": floatOp(intrinsic("maximum"), Math.max),
  "arith.minnumf": floatOp(intrinsic("minnum"), skippingNan(Math.min)),
  "arith.maxnumf": floatOp(intrinsic("maxnum"), skippingNan(Math.max)),
  "math.absf": floatOp(intrinsic("fabs"), Math.abs),
  "math.copysign": floatOp(intrinsic("copysign"), withSignOf),
  "math.sqrt": floatOp(intrinsic("sqrt"), Math.sqrt, "sqrt"),
  "math.floor": floatOp(intrinsic("floor"), Math.floor, "floor"),
  "math.ceil": floatOp(intrinsic("ceil"), Math.ceil, "ceil"),
  "math.trunc": floatOp(intrinsic("trunc"), Math.trunc, "trunc"),
  "math.round": floatOp(intrinsic("round"), (a) => withSignOf(Math.round(Math.abs(a)), a)),
  "math.roundeven": floatOp(intrinsic("rint"), roundToEven, "round"),
  "math.exp": floatOp(library("exp"), Math.exp, "exp"),
  "math.exp2": floatOp(library("exp2"), (a) => 2 ** a, "exp2"),
  "math.expm1": floatOp(library("expm1"), Math.expm1, "expm1"),
  "math.log": floatOp(library("log"), Math.log, "log"),
  "math.log1p": floatOp(library("log1p"), Math.log1p, "log1p"),
  "math.log2": floatOp(library("log2"), Math.log2, "log2"),
  "math.log10": floatOp(library("log10"), Math.log10, "log10"),
  "math.cbrt": floatOp(library("cbrt"), Math.cbrt),
  "math.sin": floatOp(library("sin"), Math.sin, "sin"),
  "math.cos": floatOp(library("cos"), Math.cos, "cos"),
  "math.tan": floatOp(library("tan"), Math.tan, "tan"),
  "math.asin": floatOp(library("asin"), Math.asin, "asin"),
  "math.acos": floatOp(library("acos"), Math.acos, "acos"),
  "math.atan": floatOp(library("atan"), Math.atan, "atan"),
  "math.sinh": floatOp(library("sinh"), Math.sinh, "sinh"),
  "math.cosh": floatOp(library("cosh"), Math.cosh, "cosh"),
  "math.tanh": floatOp(library("tanh"), Math.tanh, "tanh"),
  "math.asinh": floatOp(library("asinh"), Math.asinh),
  "math.acosh": floatOp(library("acosh"), Math.acosh),
  "math.atanh": floatOp(library("atanh"), Math.atanh),
  "math.erf": floatOp(library("erf"), erf, "erf"),
  "math.atan2": floatOp(library("atan2"), Math.atan2, "atan2"),
  // MLIR has no such op. The C library's neither overflows on the way nor rounds twice.
  "nadyaCore.hypot": {
    ...floatOp(library("hypot"), Math.hypot, "hypot"),
    summary: "The length of a vector of two floats.",
    syntax: undefined,
    attributes: undefined,
  },
  // C gives 1 in these two cases, and JavaScript NaN.
  "math.powf": floatOp(
    library("pow"),
    (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
    "pow",
  ),
  "math.fma": {
    ...elementwise(3, FLOATS, PLAIN, FASTMATH),
    native: intrinsic("fma"),
    compute: (_, to) => (a, b, c) =>
      normalize(fusedMultiplyAdd(a as number, b as number, c as number, floatFormat(widened(to))), to),
  },

  "arith.cmpi": {
    ...compare(INTEGERS, comparison("$predicate , $operands $attributes : $type", INTEGER_PREDICATES)),
    native: instruction("icmp"),
    fold: foldComparison,
    compute: (from, to, predicate) => {
      const keyword = INTEGER_PREDICATES[predicate];
      const holds = ORDERINGS[keyword.slice(-2) as Ordering];
      return onIntegers(keyword[0] === "u" ? "unsigned" : "signed", (a, b) => (holds(a, b) ? 1n : 0n))?.(from, to, 0);
    },
  },
  "arith.cmpf": {
    ...compare(FLOATS, comparison("$predicate , $operands $fastmath $attributes : $type", FLOAT_PREDICATES), FASTMATH),
    native: instruction("fcmp"),
    compute: (_, __, predicate) => (a, b) =>
      floatsHold(FLOAT_PREDICATES[predicate], a as number, b as number) ? 1n : 0n,
  },
  "arith.select": {
    ...select(VALUES, {
      format: "$operands $attributes : $types",
      shown: ({ operands: [condition], result }) => typesOf(condition.type === BOOL ? [result] : [condition, result]),
      results: (shown) => shown.slice(-1),
    }),
    native: instruction("select"),
    fold: foldSelect,
    compute: () => (condition, a, b) => (condition ? a : b),
  },

  "arith.extsi": resize("sext", "signed", SIZED, widens),
  "arith.extui": resize("zext", "unsigned", SIZED, widens),
  "arith.trunci": resize("trunc", "signed", SIZED, narrows),
  "arith.index_cast": { ...resize("sext", "signed", INTEGERS, oneIsIndex), fold: foldCounterCast },
  "arith.index_castui": resize("zext", "unsigned", INTEGERS, oneIsIndex),
  "arith.sitofp": toFloat("sitofp", BigInt.asIntN),
  "arith.uitofp": toFloat("uitofp", BigInt.asUintN),
  "arith.extf": refloat("fpext", widens),
  "arith.truncf": refloat("fptrunc", narrows),
  "arith.bitcast": {
    ...conversion(either(SIZED, FLOATS), either(SIZED, FLOATS), (from, to) => bitWidth(from) === bitWidth(to)),
    native: instruction("bitcast"),
    compute: (from, to) => (a) => {
      const pattern = typeof a === "number" ? floatFormat(from).toBits(a) : a;
      return isFloat(to) ? floatFormat(to).fromBits(pattern) : normalize(pattern, to);
    },
  },
} satisfies Record<string, ScalarOp>;

export type ScalarOpName = keyof typeof SCALAR_ROWS;
export const SCALAR_OPS = defineOps<ScalarOpName>(SCALAR_ROWS);
export const scalarRows = (): [ScalarOpName, ScalarOp][] => Object.entries(SCALAR_ROWS) as [ScalarOpName, ScalarOp][];

/** What fast math allows: reordering and fusing, and nothing else. */
export const FAST_MATH = opaqueAttr("#arith.fastmath<reassoc,contract>");
