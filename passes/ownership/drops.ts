// Builds the drops of whatever is left in a place.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { contentType } from "../../dialect/ir/types.ts";
import { has } from "./analysis/int-map.ts";
import { emptySlot, type MoveState, type Moves } from "./analysis/moves.ts";
import type { Part } from "./analysis/parts.ts";
import type { Action } from "./analysis/places.ts";

/** One drop if nothing was moved out; else one for each field that is left, conditional where paths disagree. */
export function dropRemains(builder: Builder, state: MoveState, part: Part | undefined, target: Value): void {
  const { facts } = builder.module;
  const mayHold = (inner: Part): boolean =>
    facts.needsDrop(inner.type) &&
    (inner.fields.length > 0 ? inner.fields.some(mayHold) : has(state.full, inner.first));
  if (part ? !mayHold(part) : !facts.needsDrop(contentType(target.type))) return;
  const isWhole = !part || emptySlot(state, part) === undefined;
  if (isWhole || part.fields.length === 0) {
    builder.create("nadyaCore.drop", [target], { conditional: !isWhole });
    return;
  }
  part.fields.forEach((field, index) => {
    if (mayHold(field)) dropRemains(builder, state, field, builder.value("nadyaCore.field", [target], { index }));
  });
}

/** Makes an assignment to a place that may be empty drop only what is there. */
export function settleAssignment(module: Module, moves: Moves, state: MoveState, { place, op, operand }: Action): void {
  const part = moves.parts.partAt(place);
  if (!part || op.has("init") || emptySlot(state, part) === undefined) return;
  dropRemains(Builder.before(module, op), state, part, operand);
  op.attributes.init = true;
}
