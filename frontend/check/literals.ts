// The value and the suffix of a number as written.

import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { displayType, type Type } from "../../dialect/ir/types.ts";
import { parseNarrow } from "../../dialect/meaning/floats.ts";
import { floatFormat, isFloatName } from "../../dialect/meaning/scalar-types.ts";
import { integerRange, integerToFloat, normalize, type Scalar } from "../../dialect/meaning/scalars.ts";
import { SCALAR_TYPES } from "./types.ts";

export interface NumberLiteral {
  readonly value: Scalar;
  /** A float's digits. An `f32` is rounded from these, and not from the `f64` in `value`. */
  readonly digits?: string;
  /** The type that its suffix names. */
  readonly type?: string;
}

const FORM = /^(?:(0x[\da-fA-F]+|0b[01]+|0o[0-7]+)|(\d+)(\.\d+)?([eE][-+]?\d+)?)([iuf]\d*|bf16)?$/;
const SHORT_SUFFIXES: Readonly<Record<string, string>> = { i: "index", f: "f32" };

export function readNumber(text: string, loc: Location, diagnostics: Diagnostics): NumberLiteral | undefined {
  if (/^\d{1,15}$/.test(text)) return { value: BigInt(text), type: undefined };
  const [, based, whole, fraction = "", exponent = "", suffix] = FORM.exec(text.replaceAll("_", "")) ?? [];
  const type = SHORT_SUFFIXES[suffix] ?? suffix;
  const isFloat = fraction !== "" || exponent !== "";
  if (!(based ?? whole) || (type && (!SCALAR_TYPES.has(type) || (isFloat && !isFloatName(type))))) {
    diagnostics.error("syntax", loc, `\`${text}\` is not a number`, {
      help: "a suffix is a number type, as in `1u8` and `0.5f32`, or `i` for `index`, or `f` for `f32`",
    });
    return undefined;
  }
  const digits = based ? String(BigInt(based)) : whole + fraction + exponent;
  if (!isFloat && !isFloatName(type)) return { value: BigInt(digits), type };
  if (Number(digits) !== Infinity) return { value: Number(digits), digits, type };
  diagnostics.error("literal-range", loc, `\`${text}\` is too large for any float`);
  return undefined;
}

/** A number that its type can hold, rounded once if that is a float. */
export function numberAs({ value, digits }: Omit<NumberLiteral, "type">, type: Type): Scalar {
  if (type.kind !== "float") return value;
  if (typeof value === "bigint") return integerToFloat(value, type);
  return digits ? parseNarrow(digits, value, floatFormat(type)) : normalize(value, type);
}

/** Reports a literal that its type cannot hold. */
export function checkRange(
  number: Omit<NumberLiteral, "type">,
  type: Type,
  loc: Location,
  diagnostics: Diagnostics,
): boolean {
  const { value } = number;
  if (typeof value === "bigint" && type.kind !== "float" && normalize(value, type) === value) return true;
  const [low, high] = type.kind === "float" ? [] : integerRange(type);
  const isInfinite = typeof value === "number" && !Number.isFinite(value);
  const fits =
    low === undefined
      ? isInfinite || Number.isFinite(numberAs(number, type))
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
