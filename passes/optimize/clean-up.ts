// Removes branches that are decided, ops whose results nothing uses, and blocks that only continue another.

import { Builder } from "../../dialect/builder.ts";
import { tidyBlocks } from "../../dialect/cfg.ts";
import { type Block, type Operation, opsWithin } from "../../dialect/ir.ts";
import type { Module } from "../../dialect/module.ts";
import { constantOf } from "../../dialect/scalars.ts";
import type { TypeFacts } from "../../dialect/type-facts.ts";
import { isExtract } from "../analysis/indexing.ts";

const LOADS = new Set<string>([
  "nadyaCore.read",
  "nadyaCore.dim",
  "nadyaCore.which",
  "nadyaCore.access",
  "nadyaCore.payload",
  "nadyaCore.code",
  "nadyaCore.blank",
  "nadyaCore.view",
]);

function isRemovable(op: Operation, facts: TypeFacts): boolean {
  if (op.results.length === 0 || op.result.users.length > 0) return false;
  if (op.name === "nadyaCore.copy" || op.name === "nadyaCore.insert") return facts.isTrivial(op.result.type);
  if (op.name === "nadyaCore.element") return op.dense("in_bounds").length === op.operands.length - 1;
  return (op.definition.effect === "none" && !facts.needsDrop(op.result.type)) || LOADS.has(op.name) || isExtract(op);
}

export function removeDeadOps(func: Operation, facts: TypeFacts): void {
  for (const op of opsWithin(func).reverse()) if (isRemovable(op, facts)) op.erase();
}

export function foldBranches(module: Module, func: Operation): void {
  for (const { terminator } of func.blocks) {
    const condition = terminator.name === "cf.cond_br" ? constantOf(terminator.operands[0]) : undefined;
    if (condition === undefined) continue;
    const taken = condition ? 0 : 1;
    Builder.before(module, terminator).branch(terminator.successors[taken], terminator.successorOperands(taken));
    terminator.erase();
  }
  tidyBlocks(func);
  const entries = new Map<Block, number>();
  for (const block of func.blocks) for (const next of block.successors) entries.set(next, (entries.get(next) ?? 0) + 1);
  for (const block of func.blocks) {
    while (block.last?.name === "cf.br" && entries.get(block.successors[0]) === 1) {
      const {
        operands,
        successors: [next],
      } = block.terminator;
      next.args.forEach((arg, index) => {
        arg.replaceAllUsesWith(operands[index]);
      });
      block.terminator.erase();
      for (const op of next.ops()) {
        op.detach();
        block.insert(op);
      }
    }
  }
  tidyBlocks(func);
}
