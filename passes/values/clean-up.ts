// Removes branches that are decided, ops whose results nothing uses, and blocks that only continue another.

import { Builder } from "../../dialect/ir/builder.ts";
import { tidyBlocks } from "../../dialect/ir/cfg.ts";
import { type Exit, exitsOf } from "../../dialect/ir/flow.ts";
import { type Block, type Operation, opsWithin, type Region, statementsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { flatten, reduceBranches } from "../../dialect/ir/structure.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";

function isRemovable(op: Operation, facts: TypeFacts): boolean {
  if (op.results.length === 0 || op.results.some(({ users }) => users.length > 0)) return false;
  if (op.name === "nadyaCore.copy" || op.name === "nadyaCore.insert") return facts.isTrivial(op.result.type);
  if (op.name === "nadyaCore.element") return op.dense("in_bounds").length === op.operands.length - 1;
  return op.is.pure && (op.definition.effect !== "none" || !facts.needsDrop(op.result.type));
}

export function removeDeadOps(func: Operation, facts: TypeFacts): void {
  for (const op of opsWithin(func).reverse()) if (isRemovable(op, facts)) op.erase();
}

export function foldBranches(module: Module, func: Operation): void {
  for (const op of statementsWithin(func).reverse()) {
    const taken = op.definition.decide?.(op, op.operands.map(constantOf) as (bigint | undefined)[]);
    if (taken !== undefined && op.name !== "scf.condition") takeExit(module, op, exitsOf(op)[taken]);
    else if (op.name === "scf.execute_region") flatten(module, op);
  }
  tidyBlocks(func);
  reduceBranches(module, func.region as Region, 0);
}

function takeExit(module: Module, op: Operation, { block, passed = [] }: Exit): void {
  if (op.is.terminator) Builder.before(module, op).branch(block as Block, passed);
  else if (block) {
    const values = [...block.terminator.operands];
    block.terminator.erase();
    op.block?.absorb(block, [], op);
    op.replaceWith(...values);
    return;
  }
  op.replaceWith(...passed);
}
