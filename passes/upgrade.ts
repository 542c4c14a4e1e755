// Brings a dump of an earlier release, or one that MLIR has rewritten, to the form that the passes after its stage now expect.

import { expandComposites } from "../dialect/expansions/expand.ts";
import { Builder } from "../dialect/ir/builder.ts";
import { reversePostorder, tidyBlocks } from "../dialect/ir/cfg.ts";
import { blocksWithin, Operation, opsWithin, type Value } from "../dialect/ir/graph.ts";
import type { Module } from "../dialect/ir/module.ts";
import { MARK } from "../dialect/ir/module.ts";
import { buildIf, Cloner, splitEdge } from "../dialect/ir/rewrite.ts";
import { raiseLoops } from "../dialect/ir/structure.ts";
import { isElement, scalarIn } from "../dialect/ir/types.ts";
import { hoistInvariants } from "./loops/innermost/hoist-invariants.ts";
import { wrapExports } from "./lower/wrap-exports.ts";
import { isOwned } from "./ownership/analysis/places.ts";
import { expandOpsPass } from "./ownership/expand-ops.ts";
import { privatizeSumsIn } from "./ownership/privatize-sums.ts";
import { hasDrops, hasReached } from "./pipeline.ts";

/** `--canonicalize` replaces a tensor by a cast of one with a static shape, and knows of no drop for that one. */
function dropAfterCasts(module: Module): void {
  for (const op of opsWithin(module.op).filter(({ name }) => name === "tensor.cast")) {
    const [source] = op.operands;
    if (source.users.length === 1 && source.block === op.block && isOwned(source))
      Builder.after(module, op).create("nadyaCore.drop", [source]);
  }
}

/** `--canonicalize` turns the result of an `scf.if` into a select. Only a branch says which owner is taken. */
function selectByBranches(module: Module): void {
  const isOwnerOrBorrow = ({ type }: Value): boolean => !isElement(scalarIn(type)) && type.kind !== "memref";
  for (const select of opsWithin(module.op).filter((op) => op.name === "arith.select" && isOwnerOrBorrow(op.result))) {
    const [condition, ...options] = select.operands;
    let after = select.next as Operation;
    while (after.name === "arith.select" && !after.operands.includes(select.result)) after = after.next as Operation;
    // The drop of the other value is in the `scf.if` that the select came from.
    const origin = after.name === "scf.if" && after.operands[0] === condition ? after : undefined;
    const builder = Builder.before(module, origin ?? select);
    const [whenTrue, whenFalse] = options.map((option, arm) => (): Value[] => {
      const block = origin?.regions[arm].blocks[0];
      return [...(block ? new Cloner().bind([select.result], [option]).inline(builder, block, []) : []), option];
    });
    const results = buildIf(builder, condition, whenTrue, whenFalse);
    origin?.replaceWith(...results.slice(0, -1));
    select.replaceWith(...results.slice(-1));
  }
}

/** Gives the values that a branch with several ways passes a block of their own, so that each is consumed on one edge only. */
export function separateEdges(
  module: Module,
  matters: (value: Value) => boolean,
  only: readonly Operation[] = module.functions(),
): void {
  for (const func of only) {
    const blocks = blocksWithin(func);
    for (const { terminator: branch } of blocks)
      for (const index of branch.successors.length > 1 && !branch.is.unknown ? branch.successors.keys() : [])
        if (branch.successors[index].args.some(matters)) splitEdge(Builder.before(module, branch), branch, index);
    if (blocks.length > 1 && !hasDrops(module.stage)) tidyBlocks(func);
  }
}

/** Tried on a twin, since a loop with a `break` keeps its mark, and its function is to stay as it is. */
function hasLoopToRaise(module: Module, func: Operation): boolean {
  const marks = (of: Operation): number => opsWithin(of).filter((op) => op.is.terminator && op.has(MARK.loop)).length;
  if (!func.blocks.some(({ terminator }) => terminator.has(MARK.loop))) return false;
  const twin = new Operation(func.name, func.definition, [], [], func.attributes, func.loc);
  new Cloner().blocksInto(twin.addRegion(), reversePostorder(func.blocks[0]));
  tidyBlocks(twin);
  const before = marks(twin);
  raiseLoops(module, twin);
  return marks(twin) < before;
}

/** For a module that is well formed. One that is up to date stays as it is. */
export function upgrade(module: Module): void {
  const { stage } = module;
  if (!module.isLowered()) selectByBranches(module);
  if (hasDrops(stage)) {
    dropAfterCasts(module);
    separateEdges(module, ({ type }) => module.facts.needsDrop(type));
  }
  if (hasReached(stage, expandOpsPass) && !module.isLowered()) expandComposites(module);
  for (const func of hasReached(stage, hoistInvariants) ? [] : module.functions()) {
    if (!hasLoopToRaise(module, func)) continue;
    tidyBlocks(func);
    raiseLoops(module, func);
    if (hasReached(stage, wrapExports)) privatizeSumsIn(module, func);
  }
}
