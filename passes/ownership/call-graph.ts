// Which functions refer to which.

import { attributeOf } from "../../dialect/ir/attributes.ts";
import { postorder } from "../../dialect/ir/cfg.ts";
import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";

/** The functions that an op's attributes name. */
export function namedBy(module: Module, op: Operation): Operation[] {
  if (!op.has("callee") && !op.has("code") && !op.is.topLevel && !op.is.unknown) return [];
  return Object.values(op.attributes).flatMap(
    (attribute) => module.lookup(attributeOf(attribute, "symbol")?.name ?? "") ?? [],
  );
}

export const referencesIn = (module: Module, item: Operation): Operation[] =>
  [item, ...opsWithin(item)].flatMap((op) => namedBy(module, op));

/** What runs without a call from the module itself: the entry point, exports and hooks. */
const rootsOf = (module: Module): Operation[] =>
  module.body
    .ops()
    .filter(
      (item) =>
        item.name !== "func.func" ||
        item.string("sym_visibility") !== "private" ||
        (item.has(MARK.extern) && item.blocks.length > 0),
    );

export function countUses(module: Module): Map<Operation, number> {
  const uses = new Map<Operation, number>();
  for (const func of [...rootsOf(module), ...module.body.ops().flatMap((item) => referencesIn(module, item))])
    uses.set(func, (uses.get(func) ?? 0) + 1);
  return uses;
}

/** Every function with a body, each after those that it refers to, cycles aside. */
export function calleesFirst(module: Module): Operation[] {
  const next = (item: Operation): readonly Operation[] =>
    item === module.op ? module.functions() : referencesIn(module, item);
  return postorder(module.op, next).filter((item) => item.name === "func.func" && item.blocks.length > 0);
}

export const usedItems = (module: Module): Set<Operation> =>
  new Set(reachable(rootsOf(module), (item) => referencesIn(module, item)));

export function removeUnusedFunctions(module: Module): void {
  const used = usedItems(module);
  for (const item of module.body.ops()) if (!used.has(item)) module.remove(item);
}
