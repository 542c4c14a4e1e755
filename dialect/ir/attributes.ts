// Attributes: the constant data on an op.

import { I64, shapedType, type Type, vectorType } from "./types.ts";

export type Attribute =
  | string
  /** MLIR's unit attribute, which means something by being there. */
  | true
  | Type
  | readonly Attribute[]
  | IntegerAttribute
  | FloatAttribute
  | ElementsAttribute
  | { readonly kind: "symbol"; readonly name: string }
  | { readonly kind: "dictionary"; readonly entries: Attributes }
  | { readonly kind: "dense"; readonly type: Type; readonly values: readonly number[] }
  /** Another dialect's attribute, such as `#llvm.linkage<internal>`, which we carry but never look into. */
  | { readonly kind: "foreign"; readonly text: string };

export interface IntegerAttribute {
  readonly kind: "integer";
  readonly value: bigint;
  readonly type: Type;
}

export interface FloatAttribute {
  readonly kind: "real";
  readonly value: number;
  readonly type: Type;
  /** Of a NaN that was read as bits, which a `number` does not keep. */
  readonly bits?: bigint;
}

/** MLIR's `dense<…>`: the numbers of a tensor in row-major order. */
export interface ElementsAttribute {
  readonly kind: "elements";
  readonly element: Type;
  readonly shape: readonly number[];
  /** Just one if all are alike. */
  readonly values: readonly (number | bigint)[];
  readonly isVector?: boolean;
  /** The bits of each NaN that was read as bits, by its position. */
  readonly nans?: ReadonlyMap<number, bigint>;
}

/** The element at a position, as an attribute of its own. */
export function elementAttr(
  { element, values, nans }: ElementsAttribute,
  position: number,
): IntegerAttribute | FloatAttribute {
  const at = values.length === 1 ? 0 : position;
  const value = values[at];
  return typeof value === "bigint"
    ? integerAttr(value, element)
    : { ...floatAttr(value, element), bits: nans?.get(at) };
}

export const typeOfElements = ({ element, shape, isVector }: ElementsAttribute): Type =>
  isVector ? vectorType(element, shape[0]) : shapedType("tensor", element, shape);

export function allElements({ shape, values }: ElementsAttribute): readonly (number | bigint)[] {
  return values.length === 1 ? Array(shape.reduce((a, b) => a * b, 1)).fill(values[0]) : values;
}

export type Attributes = Record<string, Attribute>;

/** Attributes as a builder takes them: a number is an `i64`, and `false` or `undefined` leaves one out. */
export type AttributeInputs = Record<string, Attribute | number | false | undefined>;

type Tagged = Exclude<Attribute, string | true | readonly Attribute[]>;

export const integerAttr = (value: bigint | number, type: Type = I64): IntegerAttribute => ({
  kind: "integer",
  value: BigInt(value),
  type,
});
export const floatAttr = (value: number, type: Type): FloatAttribute => ({ kind: "real", value, type });
export const symbolAttr = (name: string): Attribute => ({ kind: "symbol", name });
export const denseAttr = (type: Type, values: readonly number[]): Attribute => ({ kind: "dense", type, values });
export const elementsAttr = (
  element: Type,
  values: readonly (number | bigint)[],
  shape: readonly number[] = [values.length],
  isVector = false,
): ElementsAttribute => ({
  kind: "elements",
  element,
  shape,
  isVector,
  values: values.every((value) => Object.is(value, values[0])) ? values.slice(0, 1) : values,
});
export const opaqueAttr = (text: string): Attribute => ({ kind: "foreign", text });
export const dictionaryAttr = (entries: AttributeInputs): Attribute => ({
  kind: "dictionary",
  entries: toAttributes(entries),
});

const SMALL_INTEGERS = Array.from({ length: 32 }, (_, value) => integerAttr(value));

export function toAttributes(inputs: AttributeInputs): Attributes {
  const attributes: Attributes = {};
  for (const name in inputs) {
    const input = inputs[name];
    if (input !== undefined && input !== false)
      attributes[name] = typeof input === "number" ? (SMALL_INTEGERS[input] ?? integerAttr(input)) : input;
  }
  return attributes;
}

export const isList = (attribute: Attribute | undefined): attribute is readonly Attribute[] => Array.isArray(attribute);

/** The attribute if it is of that kind. */
export function attributeOf<K extends Tagged["kind"]>(
  attribute: Attribute | undefined,
  kind: K,
): Extract<Tagged, { kind: K }> | undefined {
  if (typeof attribute !== "object" || isList(attribute) || attribute.kind !== kind) return undefined;
  return attribute as Extract<Tagged, { kind: K }>;
}

export function isTypeAttribute(attribute: Attribute | undefined): attribute is Type {
  return typeof attribute === "object" && !isList(attribute) && "text" in attribute && attribute.kind !== "foreign";
}
