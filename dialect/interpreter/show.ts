// The text of a value, and the order of two, in the interpreter.

import type { TypeFacts } from "../ir/type-facts.ts";
import { BOOL, displayType, elementType, isScalar, type Type } from "../ir/types.ts";
import { brackets, elementSuffix } from "../meaning/display.ts";
import { formatFloat } from "../meaning/floats.ts";
import {
  alive,
  type Bytes,
  type Datum,
  Empty,
  elementsOf,
  Fault,
  follow,
  type Slot,
  type Tensor,
  type Text,
  toBytes,
  type Union,
  type Vec,
} from "./values.ts";

function present(slot: Slot): Datum {
  if (slot instanceof Empty) throw new Fault(`use after ${slot.cause} of a part`);
  return slot;
}

/** The parts of a value that has some, each with its type. */
function partsOf(facts: TypeFacts, value: Datum, type: Type): [Datum, Type][] {
  if (type.kind === "union")
    return partsOf(facts, present(alive(value as Union).payload[0]), facts.fields(type)[(value as Union).index]);
  const slots = type.kind === "vec" ? alive(value as Vec).elements : (value as Slot[]);
  return slots.map((slot, index) => [present(slot), elementType(type) ?? facts.fields(type)[index]]);
}

export function show(facts: TypeFacts, value: Datum, type: Type): Bytes {
  switch (type.kind) {
    case "int":
    case "index":
      return type === BOOL ? String(value === 1n) : String(value);
    case "float":
      return formatFloat(value as number, 6);
    case "complex": {
      const [real, imaginary] = (value as number[]).map((part) => formatFloat(part, 6));
      return `${real}${imaginary[0] === "-" ? "" : "+"}${imaginary}i`;
    }
    case "string":
      return alive(value as Text).bytes;
    case "fn":
      return "<function>";
    case "memref":
    case "opaque":
      return `<${toBytes(type.text)}>`;
    case "ref":
      return show(facts, follow(value).value, type.target);
    case "tensor": {
      const { shape } = value as Tensor;
      const texts = elementsOf(value as Tensor).map(
        (element) => `, ${show(facts, element, type.element)}${elementSuffix(type.element)}`,
      );
      return `${displayType(type)}((${shape.map((extent) => `${extent}i, `).join("")})${texts.join("")})`;
    }
    default: {
      const [open, close] = brackets(facts, type, (value as Union).index);
      return (
        toBytes(open) +
        partsOf(facts, value, type)
          .map((part) => show(facts, ...part))
          .join(", ") +
        close
      );
    }
  }
}

const order = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : a === b ? 0 : 2);

export function compareData(facts: TypeFacts, a: Datum, b: Datum, type: Type): number {
  if (isScalar(type)) return order(a, b);
  if (type.kind === "complex") return (a as number[]).every((part, at) => part === (b as number[])[at]) ? 0 : 2;
  if (type.kind === "string") return order(alive(a as Text).bytes, alive(b as Text).bytes);
  if (type.kind === "ref") return compareData(facts, follow(a).value, follow(b).value, type.target);
  if (type.kind === "union" && (a as Union).index !== (b as Union).index)
    return order((a as Union).index, (b as Union).index);
  const [left, right] = [partsOf(facts, a, type), partsOf(facts, b, type)];
  for (let index = 0; index < left.length && index < right.length; index++) {
    const result = compareData(facts, left[index][0], right[index][0], left[index][1]);
    if (result !== 0) return result;
  }
  return order(left.length, right.length);
}
