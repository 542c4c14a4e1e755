// The operators and functions of scalars, which also map over tensors and vectors.
// The checker, the constant evaluator and the builders all read this one table.

/** The classes of scalar, as bits. */
export const INTEGER = 1;
export const FLOAT = 2;
export const BOOLEAN = 4;
export const COMPLEX = 8;
export const NUMBER = INTEGER | FLOAT;
export const SCALAR = NUMBER | BOOLEAN;
/** What a tensor can hold. */
export const ELEMENT = SCALAR | COMPLEX;

import { BOOL, complexType, isFloat, type Type } from "../ir/types.ts";
import { type Ordering, scalarRows } from "../ops/scalars.ts";
import type { OpName } from "../ops/table.ts";

export interface Operator {
  readonly arity: number;
  /** The classes of scalar that it takes. */
  readonly accepts: number;
  /** Unless it gives its operands' type: `bool`, the type of a complex number's parts, or the complex type of a float. */
  readonly yields?: "bool" | "part" | "complex";
  /** The op for each kind of operand; the emitter builds by hand those that have none. */
  readonly float?: OpName;
  readonly signed?: OpName;
  readonly unsigned?: OpName;
  /** Its value on integers that do not wrap. */
  readonly exact?: (a: bigint, b: bigint, c: bigint) => bigint;
}

export const classOf = (type: Type): number =>
  type === BOOL ? BOOLEAN : type.kind === "complex" ? COMPLEX : isFloat(type) ? FLOAT : INTEGER;

export function yieldOf({ yields }: Operator, element: Type): Type {
  if (yields === "part") return element.kind === "complex" ? element.element : element;
  return yields === "bool" ? BOOL : yields === "complex" ? complexType(element) : element;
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
  abs: { arity: 1, accepts: NUMBER, yields: "part", float: "math.absf", exact: (a) => (a < 0n ? -a : a) },
  min: arithmetic((a, b) => (a - b < 0n ? a : b), "arith.minimumf", "arith.minsi", "arith.minui"),
  max: arithmetic((a, b) => (a - b > 0n ? a : b), "arith.maximumf", "arith.maxsi", "arith.maxui"),
  fma: { arity: 3, accepts: NUMBER, float: "math.fma", exact: (a, b, c) => a * b + c },
  isNan: { arity: 1, accepts: FLOAT, yields: "bool" },
  complex: { arity: 2, accepts: FLOAT, yields: "complex" },
  conj: { arity: 1, accepts: FLOAT },
  ...Object.fromEntries(["real", "imag", "angle"].map((name) => [name, { arity: 1, accepts: FLOAT, yields: "part" }])),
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
  ...Object.fromEntries([...COMPARISONS.keys()].map((name) => [name, { arity: 2, accepts: SCALAR, yields: "bool" }])),
};

export const FUNCTION_NAMES: readonly string[] = Object.keys(FUNCTIONS);
const TAKE_COMPLEX = "+ - * / negate == != select real imag conj abs angle exp sqrt".split(" ");

export const OPERATORS: ReadonlyMap<string, Operator> = new Map(
  Object.entries({ ...SYMBOLS, ...FUNCTIONS }).map(([name, operator]) => [
    name,
    TAKE_COMPLEX.includes(name) ? { ...operator, accepts: operator.accepts | COMPLEX } : operator,
  ]),
);

/** These are told what type to give. */
export const CONVERSIONS: ReadonlyMap<string, Operator> = new Map([
  ["cast", { arity: 1, accepts: ELEMENT }],
  ["bitcast", { arity: 1, accepts: NUMBER }],
]);
