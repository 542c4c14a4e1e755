// Removes variables that are set once and only used whole, and borrows that are only accessed. Part of simplify.

import type { Operation } from "../../dialect/ir/graph.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { isAccess, placeOf } from "../ownership/analysis/places.ts";

const WHOLE_USES = new Set<string>([
  "nadyaCore.move",
  "nadyaCore.read",
  "nadyaCore.dim",
  "nadyaCore.access",
  "nadyaCore.drop",
]);

/** Lets the value stand for the variable. */
export function forwardVariable(push: Operation, facts: TypeFacts): boolean {
  const [value] = push.operands;
  const isTrivial = facts.isTrivial(value.type);
  const isWholeUse = (user: Operation): boolean =>
    (WHOLE_USES.has(user.name) && !user.has("conditional")) || (isTrivial && user.name === "nadyaCore.copy");
  if (!push.result.users.every(isWholeUse)) return false;
  push.result.replaceAllUsesWith(value);
  for (const user of [...value.users]) {
    const isLoad =
      user.name === "nadyaCore.move" || user.name === "nadyaCore.read" || (isTrivial && user.name === "nadyaCore.copy");
    if (isLoad) user.replaceWith(value);
  }
  push.erase();
  return true;
}

/**
 * Lets the place stand for each access of its borrow. A mutable borrow goes for all its uses or for none, so that
 * a place is never used by name while someone else may write to it.
 */
export function forwardBorrow(borrow: Operation): boolean {
  // A borrow that leads through another may outlive the variable that holds that other, or see it re-pointed.
  if (placeOf(borrow.operands[0]).path.some((step) => isAccess(step) && step.op.operands[0].type.kind === "lvalue"))
    return false;
  const accesses = borrow.result.users.filter((user) => user.name === "nadyaCore.access");
  if (accesses.length === 0 || (borrow.has("mut") && accesses.length < borrow.result.users.length)) return false;
  for (const access of accesses) access.replaceWith(borrow.operands[0]);
  return true;
}
