// The second half of elide-copies: finds the copies whose source is only dropped or overwritten afterwards, turns
// them into moves, and settles the source's drops anew.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { isSharedAt } from "../indices/loops.ts";
import { has } from "../ownership/analysis/int-map.ts";
import { Lifetimes } from "../ownership/analysis/lifetimes.ts";
import { solveLiveness, type Usage } from "../ownership/analysis/liveness.ts";
import { Moves } from "../ownership/analysis/moves.ts";
import { Parts, slotsOf } from "../ownership/analysis/parts.ts";
import { actionsOf, isChange, isField, overlaps, placeOf, startsWith } from "../ownership/analysis/places.ts";
import { type Step, Timeline } from "../ownership/analysis/timeline.ts";
import { dropRemains, settleAssignment } from "../ownership/drops.ts";

export function moveLastUses(module: Module, func: Operation, copies: readonly Operation[]): void {
  const { facts } = module;

  const isMovable = (copy: Operation): boolean => {
    const { root, path, type } = placeOf(copy.operands[0]);
    const isOwn =
      root.op?.name === "nadyaCore.push" && path.every((step) => isField(step) && !facts.writtenDrop(step.whole));
    return isOwn && !isSharedAt(root, copy) && (!facts.dropRunsCode(type) || isDroppedFirst(copy, facts));
  };
  const candidates = new Set(copies.filter(isMovable));
  if (candidates.size === 0) return;

  const lifetimes = new Lifetimes(module, func);
  const { timeline } = lifetimes;
  const parts = new Parts(
    facts,
    [...candidates].map((copy) => placeOf(copy.operands[0])),
  );
  const needed = solveLiveness(
    timeline,
    timeline.steps.map((step) => usageOf(lifetimes, parts, step)),
    true,
  );
  const moved = new Set<Value>();
  for (const {
    number,
    ops: [copy],
    actions,
  } of timeline.steps) {
    if (
      !candidates.has(copy) ||
      slotsOf(parts.partAt(actions[0].place)).some((slot) => has(needed.after[number], slot))
    )
      continue;
    copy.replaceWith(Builder.before(module, copy).value("nadyaCore.move", copy.operands));
    moved.add(actions[0].place.root);
  }
  if (moved.size > 0) settleDrops(module, func, moved);
}

/** Whether the source is dropped before anything happens to the copy, so that the source's drop is the earlier one. */
function isDroppedFirst(copy: Operation, facts: TypeFacts): boolean {
  const source = placeOf(copy.operands[0]);
  const holders = new Set([copy.result]);
  for (let op = copy.next, left = 200; op && left > 0; op = op.next, left--) {
    if (op.definition.flow && !op.is.perElement) return false;
    const actions = actionsOf(op, facts);
    if (actions.some(({ place }) => overlaps(place, source)))
      return op.name === "nadyaCore.drop" && startsWith(source.path, actions[0].place.path);
    if (!actions.some((action) => holders.has(action.place.root) && isChange(action))) continue;
    if (op.name !== "nadyaCore.push" && op.name !== "nadyaCore.insert") return false;
    holders.add(op.result);
  }
  return false;
}

/** A drop needs nothing: it can skip what was moved out. */
function usageOf(lifetimes: Lifetimes, parts: Parts, step: Step): Usage {
  const [uses, kills]: number[][] = [[], step.defines.flatMap((root) => slotsOf(parts.partAt(placeOf(root))))];
  for (const { kind, place, op } of step.actions) {
    const found = kind === "end" ? undefined : parts.locate(place);
    if (!found) continue;
    const ends = (kind === "write" || op.name === "nadyaCore.drop") && found.depth === place.path.length;
    (ends ? kills : uses).push(...slotsOf(found.part));
    if (ends && kind === "write" && found.parent) uses.push(found.parent.first);
  }
  for (const { place } of lifetimes.loansUsedBy(step).filter(({ pins }) => pins))
    uses.push(...slotsOf(parts.locate(place)?.part));
  return { uses, kills };
}

function settleDrops(module: Module, func: Operation, roots: ReadonlySet<Value>): void {
  const timeline = new Timeline(module, func);
  const moves = new Moves(timeline);
  for (const { number, actions } of timeline.steps) {
    for (const action of actions.filter(({ place }) => roots.has(place.root))) {
      const { op, kind, place, operand } = action;
      if (kind === "write") settleAssignment(module, moves, moves.states.before[number], action);
      if (op.name !== "nadyaCore.drop") continue;
      dropRemains(Builder.before(module, op), moves.states.before[number], moves.parts.partAt(place), operand);
      op.erase();
    }
  }
}
