// Lets a place stand for an owned value that is only read.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import type { Lifespan } from "../ownership/analysis/lifespans.ts";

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
