// Checks format strings. A hole becomes calls of `core.Format`, chosen by its specification while compiling.

import { LIMITS } from "../../dialect/ir/limits.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { readEscapes } from "../syntax/strings.ts";
import { callCore } from "./arguments.ts";
import { type Context, inPlace, intrinsic, through } from "./context.ts";
import { infer } from "./expressions.ts";
import type { Expr } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

const SPECIFICATION = /^(?:(.)?([<>^]))?(\+)?(0)?(\d*)(?:\.(\d+))?([dxbfeg])?$/su;
const [MAX_WIDTH, MAX_PRECISION] = [1_000_000, 1000];

interface Specification {
  readonly fill?: string;
  readonly side?: string;
  readonly plus?: string;
  readonly zero?: string;
  readonly width: number;
  readonly precision?: number;
  readonly letter?: string;
}

const text = (value: string, loc: Location): Expr => ({ kind: "string", value, type: t.STRING, loc });
const number = (value: number, type: Ty, loc: Location): Expr => ({
  kind: "constant",
  value: BigInt(value),
  type,
  loc,
});

export function checkFormat(cx: Context, { pieces, loc }: ast.ExprOf<"format">): Expr {
  const parts = pieces.map((piece) => (typeof piece === "string" ? text(piece, loc) : checkHole(cx, piece)));
  if (parts.length > LIMITS.chain)
    return cx.error("limit-exceeded", loc, `this format string has more than ${LIMITS.chain} pieces`);
  return parts.length === 0
    ? text("", loc)
    : parts.reduce((left, right) => intrinsic("concat", [left, right], t.STRING, loc));
}

function readSpecification(cx: Context, { text, loc }: ast.Name): Specification | undefined {
  const [whole, fill, side, plus, zero, width, precision, letter] = SPECIFICATION.exec(readEscapes(text).value) ?? [];
  if (whole === undefined)
    cx.error("syntax", loc, `\`${text}\` is no format specification`, {
      help: "its parts are, in this order: a fill with `<`, `>` or `^`; `+`; `0`; a width; `.precision`; one of `d x b f e g`",
    });
  else if (Number(width) > MAX_WIDTH || Number(precision) > MAX_PRECISION)
    cx.error("limit-exceeded", loc, `a width is at most ${MAX_WIDTH}, and a precision at most ${MAX_PRECISION}`);
  else
    return {
      fill,
      side,
      plus,
      zero,
      width: Number(width),
      precision: precision ? Number(precision) : undefined,
      letter,
    };
  return undefined;
}

function checkHole(cx: Context, { value: syntax, specification: written }: ast.Hole): Expr {
  const operand = infer(cx, syntax);
  const specification = readSpecification(cx, written);
  const { loc } = syntax;
  cx.mustInfer(operand.type, loc, "the type of this expression");
  const build = (): Expr => {
    if (!specification) return cx.invalid(loc);
    const value = through(operand);
    const fault = misfit(cx, value.type, specification);
    if (fault) return cx.mismatch(written.loc, `${fault}, not ${t.describe(value.type)}`);
    const { fill, side, plus, zero, width } = specification;
    const isNumber = (t.scalarClass(value.type) & t.NUMBER) !== 0;
    const plain = textOf(cx, value, specification, loc);
    const signed = plus ? callCore(cx, "Format", "withPlus", [plain], loc) : plain;
    const settings = [fill ?? (zero ? "0" : " "), side ?? (isNumber ? (zero ? "=" : ">") : "<")].map((part) =>
      text(part, loc),
    );
    return width ? callCore(cx, "Format", "pad", [signed, ...settings, number(width, t.INDEX, loc)], loc) : signed;
  };
  return cx.coerce(cx.whenKnown([operand], loc, build), t.STRING);
}

/** Why a specification cannot be used on a type, if it cannot. */
function misfit(cx: Context, type: Ty, { plus, precision, letter }: Specification): string | undefined {
  const is = (allowed: number): boolean => cx.solver.restrict(type, allowed);
  if (letter && "dxb".includes(letter))
    return precision !== undefined
      ? "a precision needs a float or a string"
      : is(t.INTEGER)
        ? undefined
        : `\`${letter}\` needs an integer`;
  if ((letter || plus) && !is(t.NUMBER)) return `\`${letter ?? plus}\` needs a number`;
  cx.solver.harden(type);
  const takesPrecision = letter || t.kindOf(type) === "string" || precision === undefined || is(t.FLOAT);
  return takesPrecision ? undefined : "a precision with no letter needs a float or a string";
}

function textOf(cx: Context, value: Expr, { precision, letter }: Specification, loc: Location): Expr {
  if (letter === "x" || letter === "b")
    return callCore(cx, "Format", "inBase", [value, number(letter === "x" ? 4 : 1, t.scalar("u64"), loc)], loc);
  if (letter === "d" || (!letter && precision === undefined))
    return intrinsic("toStr", [t.scalarClass(value.type) ? value : inPlace(value)], t.STRING, loc);
  const digits = number(precision ?? 6, t.INDEX, loc);
  if (t.kindOf(value.type) === "string") return callCore(cx, "Format", "cut", [value, digits], loc);
  const wide: Expr = { kind: "elementwise", operation: "cast", args: [value], type: t.F64, loc };
  if (letter === "f" || letter === "e")
    return intrinsic(letter === "f" ? "toStr" : "toSci", [wide, digits], t.STRING, loc);
  return callCore(cx, "Format", "general", [wide, digits, number(Number(!letter), t.BOOL, loc)], loc);
}
