// The operators and functions of scalars, which also map over tensors and vectors.
// The checker, the constant evaluator and the emitter all read this one table.

import type { OpName } from "../dialect/ops/table.ts";
import type { Scalar } from "../dialect/scalars.ts";
import { BOOLEAN, FLOAT, INTEGER, NUMBER, SCALAR } from "./check/types.ts";

export interface Operation {
  readonly arity: number;
  /** The classes of scalar that it takes. */
  readonly accepts: number;
  readonly yieldsBool?: boolean;
  /** The op for each kind of operand; the emitter builds by hand those that have none. */
  readonly float?: OpName;
  readonly signed?: OpName;
  readonly unsigned?: OpName;
  /** Its value on integers that do not wrap. */
  readonly exact?: (a: bigint, b: bigint, c: bigint) => bigint;
}

export interface Comparison {
  /** The predicate of `arith.cmpi` without its sign, and of `arith.cmpf` without its ordering. */
  readonly predicate: "eq" | "ne" | "lt" | "le" | "gt" | "ge";
  readonly holds: (a: Scalar | string, b: Scalar | string) => boolean;
}

export const COMPARISONS: ReadonlyMap<string, Comparison> = new Map<string, Comparison>([
  ["==", { predicate: "eq", holds: (a, b) => a === b }],
  ["!=", { predicate: "ne", holds: (a, b) => a !== b }],
  ["<", { predicate: "lt", holds: (a, b) => a < b }],
  ["<=", { predicate: "le", holds: (a, b) => a <= b }],
  [">", { predicate: "gt", holds: (a, b) => a > b }],
  [">=", { predicate: "ge", holds: (a, b) => a >= b }],
]);

const arithmetic = (exact: Operation["exact"], float: OpName, signed: OpName, unsigned = signed): Operation => ({
  arity: 2,
  accepts: NUMBER,
  exact,
  float,
  signed,
  unsigned,
});
const bitwise = (accepts: number, exact: Operation["exact"], signed: OpName, unsigned = signed): Operation => ({
  arity: 2,
  accepts,
  exact,
  signed,
  unsigned,
});
const real = (float: OpName, arity = 1): Operation => ({ arity, accepts: FLOAT, float });

/** Called by name. */
const FUNCTIONS: Readonly<Record<string, Operation>> = {
  abs: { arity: 1, accepts: NUMBER, float: "math.absf", exact: (a) => (a < 0n ? -a : a) },
  min: arithmetic((a, b) => (a - b < 0n ? a : b), "arith.minimumf", "arith.minsi", "arith.minui"),
  max: arithmetic((a, b) => (a - b > 0n ? a : b), "arith.maximumf", "arith.maxsi", "arith.maxui"),
  fma: { arity: 3, accepts: NUMBER, float: "math.fma", exact: (a, b, c) => a * b + c },
  isNan: { arity: 1, accepts: FLOAT, yieldsBool: true },
  select: { arity: 3, accepts: SCALAR },
  sqrt: real("math.sqrt"),
  floor: real("math.floor"),
  ceil: real("math.ceil"),
  round: real("math.roundeven"),
  exp: real("math.exp"),
  log: real("math.log"),
  log1p: real("math.log1p"),
  sin: real("math.sin"),
  cos: real("math.cos"),
  tanh: real("math.tanh"),
  erf: real("math.erf"),
  atan2: real("math.atan2", 2),
  pow: real("math.powf", 2),
};

const OPERATORS: Readonly<Record<string, Operation>> = {
  "+": arithmetic((a, b) => a + b, "arith.addf", "arith.addi"),
  "-": arithmetic((a, b) => a - b, "arith.subf", "arith.subi"),
  "*": arithmetic((a, b) => a * b, "arith.mulf", "arith.muli"),
  "/": arithmetic((a, b) => a / b, "arith.divf", "arith.divsi", "arith.divui"),
  "%": arithmetic((a, b) => a % b, "arith.remf", "arith.remsi", "arith.remui"),
  "&": bitwise(INTEGER | BOOLEAN, (a, b) => a & b, "arith.andi"),
  "|": bitwise(INTEGER | BOOLEAN, (a, b) => a | b, "arith.ori"),
  "^": bitwise(INTEGER | BOOLEAN, (a, b) => a ^ b, "arith.xori"),
  "<<": bitwise(INTEGER, (a, b) => a << b, "arith.shli"),
  ">>": bitwise(INTEGER, (a, b) => a >> b, "arith.shrsi", "arith.shrui"),
  negate: { arity: 1, accepts: NUMBER, float: "arith.negf", exact: (a) => -a },
  "!": { arity: 1, accepts: INTEGER | BOOLEAN, exact: (a) => ~a },
  ...Object.fromEntries([...COMPARISONS.keys()].map((name) => [name, { arity: 2, accepts: SCALAR, yieldsBool: true }])),
};

export const FUNCTION_NAMES: readonly string[] = Object.keys(FUNCTIONS);
export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(Object.entries({ ...OPERATORS, ...FUNCTIONS }));
