// elide-copies: a copy that is only read becomes a borrow, and a copy of what is not used again becomes a move.
//
//   %0 = nadyaCore.copy %x;  use %0;  nadyaCore.drop %0   =>   %0 = nadyaCore.read %x;  use %0
//   %1 = nadyaCore.copy %x;  nadyaCore.drop %x            =>   %1 = nadyaCore.move %x
//
// The language sets the limit: neither value may be written while the other is needed, and of two drops that
// can be observed, the earlier one goes. With --keep-copies, types that have hooks are left alone.

import type { Operation } from "../../dialect/ir/graph.ts";
import { ancestorIn, type Block, statementsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { readOnlyLifespan } from "../ownership/analysis/lifespans.ts";
import { isSamePlace, type Place, placeOf } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { handOver } from "./hand-over.ts";
import { Interference } from "./interference.ts";
import { moveLastUses } from "./last-uses.ts";
import { endsOf, replaceByPlace } from "./uses.ts";

export const elideCopies: Pass = {
  name: "elide-copies",
  summary: "Turns copies into borrows and moves.",
  run: eachFunction((func, { module, options }) => {
    const { facts } = module;
    const isCandidate = (op: Operation): boolean =>
      op.name === "nadyaCore.copy" &&
      !facts.isTrivial(op.result.type) &&
      !(options.keepCopies && facts.hasHooks(op.result.type));
    let copies = statementsWithin(func).filter(isCandidate).reverse();
    const interference = new Interference(facts);
    // Last to first, so that a copy's uses are final when it is looked at. A copy of a part of a copy whose drop
    // can be observed has to wait for the second round.
    for (let round = 0; round < 2; round++)
      copies = copies.filter((copy) => !borrowInstead(module, interference, copy));
    copies = copies.filter((copy) => !(copy.result.type.kind === "tensor" && handOver(module, interference, copy)));
    for (const copy of copies) if (!facts.hasHooks(copy.result.type)) delay(interference, copy);
    if (copies.length > 0) moveLastUses(module, func, copies);
  }),
};

function borrowInstead(module: Module, interference: Interference, copy: Operation): boolean {
  const { facts } = module;
  const span = readOnlyLifespan(copy.result, facts);
  if (!span) return false;
  const source = placeOf(copy.operands[0]);
  const mayWait = (dropped: Place): boolean =>
    isSamePlace(dropped, source) || (dropped.root === source.root && !facts.dropRunsCode(dropped.type));
  const waiting = interference.dropsInTheWay(copy, endsOf(span), [source], mayWait);
  if (!waiting) return false;
  if (span.members.some((member) => interference.isExposed(placeOf(member)))) interference.expose(source);
  replaceByPlace(module, span, copy.operands[0], waiting);
  return true;
}

const MAX_DELAY = 300;

/** Makes a copy as late as its block allows, since it may then be the last use of its source, as in `(x, f(x))`. */
function delay(interference: Interference, copy: Operation): void {
  const source = placeOf(copy.operands[0]);
  const [user, other] = copy.result.users;
  const push = !other && user?.name === "nadyaCore.push" && user.block === copy.block ? user : undefined;
  const { result } = push ?? copy;
  const users = new Set(result.users.map((user) => ancestorIn(copy.block as Block, user)));
  // Moving the source into a variable in the middle of an expression would keep that expression from being fused.
  const mustPrecede = (op: Operation): boolean =>
    users.has(op) ||
    op.name === "nadyaCore.blank" ||
    interference.changes(op, source) ||
    (push !== undefined && op.region !== undefined);
  let next = copy.next as Operation;
  for (let left = MAX_DELAY; left > 0 && next.next && !mustPrecede(next); left--) next = next.next;
  copy.moveBefore(next);
  push?.moveBefore(next);
}
