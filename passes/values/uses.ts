// Follows an owned value through the variables that it is put in, to see that it is only read until it is dropped.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { type Action, actionsOf, isAccess, isChange, usersOfParts } from "../ownership/analysis/places.ts";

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

/** The drops after which the value is gone for certain. */
export const endsOf = ({ drops }: Lifespan): Set<Operation> =>
  new Set(drops.filter((drop) => !drop.has("conditional")));

/** Lets a place stand for the value wherever it is used, and deletes its drops. `waiting` drops take their position. */
export function replaceByPlace(module: Module, span: Lifespan, place: Value, waiting: readonly Operation[]): void {
  const [end] = endsOf(span);
  for (const drop of waiting) drop.moveBefore(end);
  for (const drop of span.drops) drop.erase();
  for (const member of span.members.toReversed()) {
    const op = member.op as Operation;
    for (const user of [...member.users]) if (user.name === "nadyaCore.scope_end") user.erase();
    if (member.users.length === 0) op.erase();
    else
      op.replaceWith(
        member.type.kind === "lvalue" ? place : Builder.before(module, op).value("nadyaCore.read", [place]),
      );
  }
}
