// The value of a constant. The IR keeps it as a flat list, in the order of a walk over its type:
//
//   number, bool       itself                   struct, tuple, complex   its parts
//   string             its text, or its bytes   union                    the number of its case, and the payload
//   tensor             extents, and elements    vec                      its length, and elements
//
// The elements of a tensor, a SIMD value or a `vec` of numbers are one `dense` attribute, or nothing if there are none.

import { isUtf8 } from "node:buffer";
import { type Attribute, allElements, attributeOf, elementsAttr, floatAttr, integerAttr } from "../ir/attributes.ts";
import type { TypeFacts } from "../ir/type-facts.ts";
import { intType, isElement, isFloat, isScalar, type Type } from "../ir/types.ts";
import { normalize, type Scalar } from "./scalars.ts";

export type Leaves = readonly Attribute[];

/** The shapes are the interpreter's. `bytes` has a byte in each character. */
export type Data =
  | Scalar
  | Data[]
  | { readonly bytes: string }
  | { readonly elements: Data[]; readonly shape?: readonly number[] }
  | { readonly index: number; readonly payload: [Data] };

const U8 = intType(8, true);
const partOf = (type: Type): Type => (type.kind === "complex" ? type.element : type);

export function flatten(facts: TypeFacts, whole: Data, wholeType: Type): Leaves {
  const leaves: Attribute[] = [];
  const dense = (elements: readonly Data[], type: Type): void => {
    if (elements.length > 0) leaves.push(elementsAttr(partOf(type), elements.flat() as Scalar[]));
  };
  const add = (data: Data, type: Type): void => {
    if (typeof data !== "object")
      leaves.push(isFloat(type) ? floatAttr(data as number, type) : integerAttr(data, type));
    else if (Array.isArray(data)) {
      if (type.kind === "vector") dense(data, type.element);
      else for (const [at, part] of data.entries()) add(part, facts.fields(type)[at] ?? partOf(type));
    } else if ("bytes" in data) {
      const bytes = Buffer.from(data.bytes, "latin1");
      leaves.push(isUtf8(bytes) ? bytes.toString() : elementsAttr(U8, Array.from(bytes, BigInt)));
    } else if ("payload" in data) {
      leaves.push(integerAttr(data.index));
      add(data.payload[0], facts.fields(type)[data.index]);
    } else {
      const { element } = type as { element: Type };
      for (const extent of data.shape ?? [data.elements.length]) leaves.push(integerAttr(extent));
      if (isElement(element)) dense(data.elements, element);
      else for (const part of data.elements) add(part, element);
    }
  };
  add(whole, wholeType);
  return leaves;
}

class Malformed extends Error {}

function present<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new Malformed();
  return value;
}

/** Nothing if the list is no value of the type. Each part that would be on the heap gets the fields of `stored`. */
export function rebuild(facts: TypeFacts, leaves: Leaves, wholeType: Type, stored: object = {}): Data | undefined {
  let at = 0;
  const count = (): number => {
    const { value } = present(attributeOf(leaves[at++], "integer"));
    return present(value >= 0n && value < 2n ** 31n && Number(value));
  };
  const dense = (length: number, type: Type): Data[] => {
    if (length === 0) return [];
    const elements = present(attributeOf(leaves[at++], "elements"));
    const width = type.kind === "complex" ? 2 : 1;
    present(elements.element === partOf(type) && String(elements.shape) === String(length * width));
    const values = allElements(elements);
    return width === 1 ? [...values] : Array.from({ length }, (_, index) => values.slice(2 * index, 2 * index + 2));
  };
  const read = (type: Type): Data => {
    if (isScalar(type)) {
      const leaf = present(attributeOf(leaves[at], "integer") ?? attributeOf(leaves[at], "real"));
      at++;
      return present(leaf.type === type && normalize(leaf.value, type));
    }
    switch (type.kind) {
      case "complex":
        return [read(type.element), read(type.element)];
      case "vector":
        return dense(type.lanes, type.element);
      case "string": {
        const length = attributeOf(leaves[at], "elements")?.shape[0];
        const text = length ? dense(length, U8).map(Number) : present(typeof leaves[at] === "string" && leaves[at++]);
        return { ...stored, bytes: Buffer.from(text as string).toString("latin1") };
      }
      case "tensor": {
        const shape = Array.from({ length: type.rank }, count);
        const length = shape.reduce((a, b) => a * b, 1);
        return { ...stored, ...{ start: 0 }, shape, elements: dense(length, type.element) };
      }
      case "vec": {
        const { element } = type;
        const length = count();
        return {
          ...stored,
          elements: isElement(element) ? dense(length, element) : Array.from({ length }, () => read(element)),
        };
      }
      case "union": {
        const index = count();
        return { ...(facts.isBoxed(type) && stored), index, payload: [read(present(facts.fields(type)[index]))] };
      }
      default:
        present((type.kind === "tuple" || type.kind === "struct") && !facts.writtenDrop(type));
        return facts.fields(type).map(read);
    }
  };
  try {
    const data = read(wholeType);
    return at === leaves.length ? data : undefined;
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}
