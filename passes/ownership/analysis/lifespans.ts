// Follows an owned value through the variables that it is put in, to see that it is only read until it is dropped.

import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { type Action, actionsOf, isAccess, isChange, isFill, usersOfParts } from "./places.ts";

export interface Lifespan {
  /** The value, each variable that holds it, and each move of it out of one. */
  readonly members: readonly Value[];
  readonly drops: readonly Operation[];
}

/** Nothing if the value may be changed or kept, other than by the uses that `isHarmless` lets pass. */
export function readOnlyLifespan(
  value: Value,
  facts: TypeFacts,
  isHarmless: (action: Action) => boolean = () => false,
): Lifespan | undefined {
  const members = [value];
  const drops: Operation[] = [];
  for (const member of members) {
    for (const user of new Set(usersOfParts(member))) {
      for (const action of actionsOf(user, facts)) {
        // Writing through a borrow that the value holds does not change the value.
        if (action.place.root !== member || (action.place.path.length > 0 && action.place.path.some(isAccess)))
          continue;
        const isWhole = action.operand === member;
        if (isWhole && user.name === "nadyaCore.drop") drops.push(user);
        else if (isWhole && (user.name === "nadyaCore.push" || user.name === "nadyaCore.move"))
          members.push(user.result);
        else if (isChange(action) && !isHarmless(action)) return undefined;
      }
    }
  }
  return { members, drops };
}

/** The lifespan of a tensor whose storage is never kept, resized or handed on, so that it can be in the frame. */
export const localLifespan = (tensor: Value, facts: TypeFacts): Lifespan | undefined =>
  readOnlyLifespan(tensor, facts, (action) => action.place.path.length > 0 || isFill(action));
