// The operators and functions of scalars, which also map over tensors and vectors.
// The checker, the constant evaluator and the builders all read this one table.

/** The classes of scalar, as bits. */
export const INTEGER = 1;
export const FLOAT = 2;
export const BOOLEAN = 4;
export const NUMBER = INTEGER | FLOAT;
export const SCALAR = NUMBER | BOOLEAN;

import { type Ordering, scalarRows } from "../ops/scalars.ts";
import type { OpName } from "../ops/table.ts";

export interface Operator {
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

export const COMPARISONS: ReadonlyMap<string, Ordering> = new Map(
  Object.entries({ "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge" } as const),
);

const arithmetic = (exact: Operator["exact"], float: OpName, signed: OpName, unsigned = signed): Operator => ({
  arity: 2,
  accepts: NUMBER,
  exact,
  float,
  signed,
  unsigned,
});
const bitwise = (accepts: number, exact: Operator["exact"], signed: OpName, unsigned = signed): Operator => ({
  arity: 2,
  accepts,
  exact,
  signed,
  unsigned,
});

/** Called by name. */
const FUNCTIONS: Readonly<Record<string, Operator>> = {
  abs: { arity: 1, accepts: NUMBER, float: "math.absf", exact: (a) => (a < 0n ? -a : a) },
  min: arithmetic((a, b) => (a - b < 0n ? a : b), "arith.minimumf", "arith.minsi", "arith.minui"),
  max: arithmetic((a, b) => (a - b > 0n ? a : b), "arith.maximumf", "arith.maxsi", "arith.maxui"),
  fma: { arity: 3, accepts: NUMBER, float: "math.fma", exact: (a, b, c) => a * b + c },
  isNan: { arity: 1, accepts: FLOAT, yieldsBool: true },
  select: { arity: 3, accepts: SCALAR },
  ...Object.fromEntries(
    scalarRows().flatMap(([float, { builtin, operands }]) =>
      builtin ? [[builtin, { arity: operands.length, accepts: FLOAT, float }]] : [],
    ),
  ),
};

const SYMBOLS: Readonly<Record<string, Operator>> = {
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
export const OPERATORS: ReadonlyMap<string, Operator> = new Map(Object.entries({ ...SYMBOLS, ...FUNCTIONS }));
