// Brings a dump of an earlier release, or one that MLIR has rewritten, to the form that the passes after its stage now expect.

import { expandComposites } from "../dialect/expansions/expand.ts";
import { Builder } from "../dialect/ir/builder.ts";
import { tidyBlocks } from "../dialect/ir/cfg.ts";
import { opsWithin } from "../dialect/ir/graph.ts";
import type { Module } from "../dialect/ir/module.ts";
import { MARK } from "../dialect/ir/module.ts";
import { raiseLoops } from "../dialect/ir/structure.ts";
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

/** For a module that is well formed. One that is up to date stays as it is. */
export function upgrade(module: Module): void {
  const { stage } = module;
  if (hasDrops(stage)) dropAfterCasts(module);
  if (hasReached(stage, expandOpsPass) && !module.isLowered()) expandComposites(module);
  for (const func of hasReached(stage, hoistInvariants) ? [] : module.functions()) {
    if (!func.blocks.some(({ terminator }) => terminator.has(MARK.loop))) continue;
    tidyBlocks(func);
    raiseLoops(module, func);
    if (hasReached(stage, wrapExports)) privatizeSumsIn(module, func);
  }
}
