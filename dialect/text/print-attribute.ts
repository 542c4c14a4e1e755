// The text of attributes and locations.

import { type Attribute, type Attributes, type ElementsAttribute, isList, typeOfElements } from "../ir/attributes.ts";
import type { Location } from "../ir/location.ts";
import { BOOL, bitWidth, type Type } from "../ir/types.ts";
import { floatFormat } from "../meaning/scalar-types.ts";

import { normalize } from "../meaning/scalars.ts";
import { bareOrQuoted, quote } from "./strings.ts";

/** The shortest decimal that reads back as the same float; infinities and NaN exist only as bits. */
function printFloat(value: number, type: Type, bits?: bigint): string {
  const width = bitWidth(type);
  if (bits !== undefined) return `0x${bits.toString(16).toUpperCase()}`;
  if (!Number.isFinite(value))
    return `0x${floatFormat(type)
      .toBits(Number.isNaN(value) ? Number.NaN : value)
      .toString(16)
      .toUpperCase()}`;
  let shortest = value;
  for (let digits = 1; width < 64 && digits <= 9; digits++) {
    shortest = Number(value.toPrecision(digits));
    if (normalize(shortest, type) === value) break;
  }
  const text = Object.is(value, -0) ? "-0" : String(shortest);
  return text.includes(".") ? text : text.replace(/(?=e)|$/, ".0");
}

/** How a type is written, which may be by an alias. */
export type Speller = (type: Type) => string;
const inFull: Speller = ({ text }) => text;

function printElements(attribute: ElementsAttribute): string {
  const { element, shape, values, nans } = attribute;
  const texts = values.map((value, at) =>
    typeof value === "number"
      ? printFloat(value, element, nans?.get(at))
      : String(element === BOOL ? value !== 0n : value),
  );
  const rows =
    values.length < 2
      ? texts
      : shape.reduceRight(
          (parts, extent) =>
            Array.from(
              { length: parts.length / extent },
              (_, row) => `[${parts.slice(row * extent, (row + 1) * extent).join(", ")}]`,
            ),
          texts,
        );
  return `dense<${rows[0] ?? ""}> : ${typeOfElements(attribute).text}`;
}

export function printAttribute(attribute: Attribute, spell = inFull): string {
  if (typeof attribute === "string") return quote(attribute);
  if (attribute === true) return "unit";
  if (isList(attribute)) return `[${attribute.map((item) => printAttribute(item, spell)).join(", ")}]`;
  switch (attribute.kind) {
    case "integer":
      return attribute.type === BOOL ? String(attribute.value !== 0n) : `${attribute.value} : ${attribute.type.text}`;
    case "real":
      return `${printFloat(attribute.value, attribute.type, attribute.bits)} : ${attribute.type.text}`;
    case "elements":
      return printElements(attribute);
    case "foreign":
      return attribute.text;
    case "symbol":
      return `@${bareOrQuoted(attribute.name)}`;
    case "dictionary":
      return printDictionary(attribute.entries) || "{}";
    case "dense":
      return `array<${attribute.type.text}${attribute.values.length > 0 ? `: ${attribute.values.join(", ")}` : ""}>`;
    default:
      return spell(attribute);
  }
}

/** `{a = 1 : i64, b}` with the names sorted, as MLIR sorts them; empty if there is nothing to print. */
export function printDictionary(
  attributes: Attributes,
  names: string[] = Object.keys(attributes),
  spell = inFull,
): string {
  if (names.length === 0) return "";
  const entry = (name: string): string =>
    attributes[name] === true
      ? bareOrQuoted(name)
      : `${bareOrQuoted(name)} = ${printAttribute(attributes[name], spell)}`;
  return `{${names.sort().map(entry).join(", ")}}`;
}

function spellLocation({ file, line, column, scope, landing }: Location): string {
  const position = line === 0 ? "unknown" : `${quote(file)}:${line}:${column}`;
  const scoped = scope ? `fused<${scope}>[${position}]` : position;
  return landing ? `callsite(${scoped} at ${spellLocation(landing)})` : scoped;
}

export const printLocation = (loc: Location): string => `loc(${spellLocation(loc)})`;
