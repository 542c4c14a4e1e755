// The punctuation around the parts of a printed value. The interpreter and lowering share it.

import type { TypeFacts } from "../ir/type-facts.ts";
import { BOOL, displayType, INDEX, type Type } from "../ir/types.ts";

/** What comes before and after the parts, which are joined by `, `. For a union, `index` is the case. */
export function brackets(facts: TypeFacts, type: Type, index = 0): readonly [string, string] {
  switch (type.kind) {
    case "tuple":
      return ["(", type.parts.length === 1 ? ",)" : ")"];
    case "struct":
      return [`${type.name.replace(/<.*/s, "").replace(/.*\./, "")}(`, ")"];
    case "union": {
      const name = facts.fieldName(type, index);
      return facts.fields(facts.fields(type)[index]).length > 0 ? [`${name}(`, ")"] : [name, ""];
    }
    case "vector":
      return [`${displayType(type)}(`, ")"];
    default:
      return ["[", "]"];
  }
}

/** What follows each element of a printed tensor. */
export const elementSuffix = (element: Type): string =>
  element === BOOL || element.kind === "complex" ? "" : element === INDEX ? "i" : displayType(element);
