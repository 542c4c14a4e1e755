// The ownership verifier: once drops are in, each owned value is consumed exactly once on every path, and is not
// used afterwards. It runs between passes, so a leak or a double free is caught at the pass that made it.

import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { firstOf } from "../../dialect/ir/flow.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { has, keys } from "./analysis/int-map.ts";
import { localLifespan } from "./analysis/lifespans.ts";
import { type MoveState, Moves, moverOf } from "./analysis/moves.ts";
import type { Part } from "./analysis/parts.ts";
import { type Action, isAccess, isOwned, type Place, placeOf } from "./analysis/places.ts";
import { leavesFunction, Timeline } from "./analysis/timeline.ts";
import { describePlace } from "./names.ts";

export function verifyOwnership(module: Module, diagnostics: Diagnostics): void {
  for (const func of module.functions()) verifyFunction(new Timeline(module, func), diagnostics);
}

function verifyFunction(timeline: Timeline, diagnostics: Diagnostics): void {
  const { module, facts } = timeline;
  const moves = new Moves(timeline, true);
  const fail = (op: Operation, message: string, cause?: { op: Operation | undefined; message: string }): void =>
    diagnostics.error("invalid-ownership", op.loc, message, {
      notes: cause?.op ? [{ message: cause.message, loc: cause.op.loc }] : [],
    });
  const isLeft = (state: MoveState, slot: number): boolean =>
    has(state.full, slot) &&
    moves.parts.bySlot[slot].fields.length === 0 &&
    facts.needsDrop(moves.parts.bySlot[slot].type) &&
    !moves.isBeingDropped(moves.parts.bySlot[slot].root);
  const holdsAny = (state: MoveState, part: Part | undefined): boolean =>
    part !== undefined && moves.parts.bySlot.slice(part.first, part.end).some(({ first }) => isLeft(state, first));
  const leak = (op: Operation, root: Value): void =>
    fail(op, `${describePlace(module, placeOf(root))} is not consumed on every path to here, and leaks`, {
      op: root.op,
      message: "it is made here",
    });

  const verifyAction = (state: MoveState, action: Action): void => {
    const { kind, place, op } = action;
    const part = moves.parts.partAt(place);
    if (kind === "move" && !isOwned(place.root))
      fail(op, `${op.name} consumes the result of a read, which owns nothing`);
    const lender = lenderOf(place);
    const lost = lender && moves.missingSlot(state, { ...action, kind: "read", place: lender });
    if (lost !== undefined)
      fail(op, "a borrow is used after its owner was consumed", {
        op: moverOf(state, lost),
        message: "it is consumed here",
      });
    if (op.has("conditional")) {
      if (!part || part.fields.length > 0)
        fail(op, "a conditional drop must name a variable or a field that is moved as one");
      return;
    }
    if (op.has("init") && kind === "write") {
      if (holdsAny(state, part)) leak(op, place.root);
      return;
    }
    const dropsOld = kind === "write" && facts.needsDrop(place.type);
    const slot = moves.missingSlot(state, dropsOld ? { ...action, kind: "move" } : action);
    if (slot === undefined) return;
    const what = kind === "move" || dropsOld ? "is consumed a second time" : "is used after it was consumed";
    fail(op, `${describePlace(module, place)} ${what}`, { op: moverOf(state, slot), message: "it is consumed here" });
  };

  for (const step of timeline.steps) {
    for (const op of step.ops)
      if (op.name === "nadyaCore.alloca" && !localLifespan(op.result, facts))
        fail(op, "a tensor in the frame is kept, resized or handed on");
    let state = moves.states.before[step.number];
    for (const action of step.actions) {
      verifyAction(state, action);
      state = moves.apply(state, action);
    }
    const here = step.ops[0] ?? firstOf(timeline.flow.blocks[step.block]);
    for (const root of step.defines) if (holdsAny(state, moves.parts.partAt(placeOf(root)))) leak(here, root);
    if (!leavesFunction(step)) continue;
    for (const slot of keys(state.full)) if (isLeft(state, slot)) leak(here, moves.parts.bySlot[slot].root);
  }
}

/** The place that a borrow or a read was taken from, through any reborrows, if no variable lies on the way. */
function lenderOf({ root: { op } }: Place): Place | undefined {
  if (op?.definition.operands[0]?.role !== "borrows") return undefined;
  const source = placeOf(op.operands[0]);
  if (!source.path.some(isAccess)) return source;
  return source.path.slice(1).some(isAccess) ? undefined : lenderOf(source);
}
