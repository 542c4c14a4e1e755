// Divides roots into the parts that an analysis follows one by one, and numbers them.

import type { Value } from "../../../dialect/ir/graph.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { contentType, type Type } from "../../../dialect/ir/types.ts";
import type { Place } from "./places.ts";

/**
 * A root or a field of one. It is divided into its fields only if one of them is moved alone.
 * It has the slots `first` up to `end`; in a divided part, `first` stands for the whole as such.
 */
export interface Part {
  readonly root: Value;
  readonly type: Type;
  fields: Part[];
  first: number;
  end: number;
}

export const slotsOf = (part: Part | undefined): number[] =>
  part ? Array.from({ length: part.end - part.first }, (_, index) => part.first + index) : [];

export class Parts {
  readonly bySlot: Part[] = [];
  private readonly wholes = new Map<Value, Part>();

  /** Each of the places, which must be roots or fields of them, becomes a part. */
  constructor(
    private readonly facts: TypeFacts,
    places: readonly Place[],
  ) {
    for (const place of places) this.divide(place);
    for (const whole of this.wholes.values()) this.number(whole);
  }

  /** The smallest followed part that holds the place, and how many steps of the path lead to it. */
  locate({ root, path }: Place): { part: Part; parent?: Part; depth: number } | undefined {
    let part = this.wholes.get(root);
    if (!part) return undefined;
    let parent: Part | undefined;
    let depth = 0;
    while (depth < path.length && part.fields.length > 0) [parent, part] = [part, part.fields[path[depth++].index]];
    return { part, parent, depth };
  }

  wholeOf(root: Value): Part | undefined {
    return this.wholes.get(root);
  }

  /** The part that is just this place, if it is followed. */
  partAt(place: Place): Part | undefined {
    const found = this.locate(place);
    return found?.depth === place.path.length ? found.part : undefined;
  }

  private divide({ root, path }: Place): void {
    const fresh = (type: Type): Part => ({ root, type, fields: [], first: 0, end: 0 });
    let part = this.wholes.get(root) ?? fresh(contentType(root.type));
    this.wholes.set(root, part);
    for (const { index } of path) {
      if (part.fields.length === 0) part.fields = this.facts.fields(part.type).map(fresh);
      part = part.fields[index];
    }
  }

  private number(part: Part): void {
    part.first = this.bySlot.push(part) - 1;
    for (const field of part.fields) this.number(field);
    part.end = this.bySlot.length;
  }
}
