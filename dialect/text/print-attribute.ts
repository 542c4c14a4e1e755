// The text of attributes and locations.

import { type Attribute, type Attributes, isList } from "../attributes.ts";
import { floatToBits } from "../floats.ts";
import type { Location } from "../location.ts";
import type { Scalar } from "../scalars.ts";
import { BOOL, bitWidth, type Type } from "../types.ts";
import { bareOrQuoted, quote } from "./strings.ts";

/** The shortest decimal that reads back as the same float; infinities and NaN exist only as bits. */
function printFloat(value: number, type: Type, bits?: bigint): string {
  const width = bitWidth(type);
  if (bits !== undefined) return `0x${bits.toString(16).toUpperCase()}`;
  if (Number.isNaN(value)) return width === 32 ? "0x7FC00000" : "0x7FF8000000000000";
  if (!Number.isFinite(value)) return `0x${floatToBits(value, width).toString(16).toUpperCase()}`;
  let shortest = value;
  for (let digits = 1; width === 32 && digits <= 9; digits++) {
    shortest = Number(value.toPrecision(digits));
    if (Math.fround(shortest) === value) break;
  }
  const text = Object.is(value, -0) ? "-0" : String(shortest);
  return text.includes(".") ? text : text.replace(/(?=e)|$/, ".0");
}

export function printAttribute(attribute: Attribute): string {
  if (typeof attribute === "string") return quote(attribute);
  if (attribute === true) return "unit";
  if (isList(attribute)) return `[${attribute.map(printAttribute).join(", ")}]`;
  switch (attribute.kind) {
    case "integer":
      return attribute.type === BOOL ? String(attribute.value !== 0n) : `${attribute.value} : ${attribute.type.text}`;
    case "real":
      return `${printFloat(attribute.value, attribute.type, attribute.bits)} : ${attribute.type.text}`;
    case "elements": {
      const { element, values } = attribute;
      const spell = (value: Scalar): string =>
        typeof value === "number" ? printFloat(value, element) : String(element === BOOL ? value !== 0n : value);
      return `dense<[${values.map(spell).join(", ")}]> : tensor<${values.length}x${element.text}>`;
    }
    case "symbol":
      return `@${bareOrQuoted(attribute.name)}`;
    case "dictionary":
      return printDictionary(attribute.entries) || "{}";
    case "dense":
      return `array<${attribute.type.text}${attribute.values.length > 0 ? `: ${attribute.values.join(", ")}` : ""}>`;
    default:
      return attribute.text;
  }
}

/** `{a = 1 : i64, b}` with the names sorted, as MLIR sorts them; empty if there is nothing to print. */
export function printDictionary(attributes: Attributes, names: string[] = Object.keys(attributes)): string {
  if (names.length === 0) return "";
  const entry = (name: string): string =>
    attributes[name] === true ? bareOrQuoted(name) : `${bareOrQuoted(name)} = ${printAttribute(attributes[name])}`;
  return `{${names.sort().map(entry).join(", ")}}`;
}

export function printLocation({ file, line, column, scope }: Location): string {
  const position = line === 0 ? "unknown" : `${quote(file)}:${line}:${column}`;
  return `loc(${scope ? `fused<${scope}>[${position}]` : position})`;
}
