// The value and the suffix of a number as written.

import type { Diagnostics } from "../../dialect/diagnostics.ts";
import type { Location } from "../../dialect/location.ts";
import { integerRange, normalize, type Scalar } from "../../dialect/scalars.ts";
import { displayType, type Type } from "../../dialect/types.ts";
import { SCALAR_TYPES } from "./types.ts";

export interface NumberLiteral {
  readonly value: Scalar;
  /** The type that its suffix names. */
  readonly type?: string;
}

const FORM = /^(?:(0x[\da-fA-F]+|0b[01]+|0o[0-7]+)|(\d+)(\.\d+)?([eE][-+]?\d+)?)([iuf]\d*)?$/;
const SHORT_SUFFIXES: Readonly<Record<string, string>> = { i: "index", f: "f32" };

export function readNumber(text: string, loc: Location, diagnostics: Diagnostics): NumberLiteral | undefined {
  if (/^\d{1,15}$/.test(text)) return { value: BigInt(text), type: undefined };
  const [, based, whole, fraction = "", exponent = "", suffix] = FORM.exec(text.replaceAll("_", "")) ?? [];
  const type = SHORT_SUFFIXES[suffix] ?? suffix;
  const isFloat = fraction !== "" || exponent !== "";
  if (!(based ?? whole) || (type && (!SCALAR_TYPES.has(type) || (isFloat && type[0] !== "f")))) {
    diagnostics.error("syntax", loc, `\`${text}\` is not a number`, {
      help: "a suffix is a number type, as in `1u8` and `0.5f32`, or `i` for `index`, or `f` for `f32`",
    });
    return undefined;
  }
  const value = isFloat || type?.[0] === "f" ? Number(based ?? whole + fraction + exponent) : BigInt(based ?? whole);
  if (value !== Infinity) return { value, type };
  diagnostics.error("literal-range", loc, `\`${text}\` is too large for any float`);
  return undefined;
}

/** Reports a literal that its type cannot hold. */
export function checkRange(value: Scalar, type: Type, loc: Location, diagnostics: Diagnostics): boolean {
  if (typeof value === "bigint" && type.kind !== "float" && normalize(value, type) === value) return true;
  const [low, high] = type.kind === "float" ? [] : integerRange(type);
  const isInfinite = typeof value === "number" && !Number.isFinite(value);
  const fits =
    low === undefined
      ? isInfinite || Number.isFinite(normalize(Number(value), type))
      : low <= value && value <= (high as bigint);
  if (!fits) {
    const range = low === undefined ? "" : `, which holds ${low} to ${high}`;
    const shown = String(value).length > 40 ? "this number" : value;
    diagnostics.error("literal-range", loc, `${shown} does not fit in \`${displayType(type)}\`${range}`, {
      help: `give it a ${low === 0n && value < 0 ? "signed" : "wider"} type, with a suffix such as \`${low === undefined ? "f64" : "i64"}\``,
    });
  }
  return fits;
}
