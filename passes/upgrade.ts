// Brings a dump of an earlier release to the form that the passes after its stage now expect.

import { expandComposites } from "../dialect/expansions/expand.ts";
import { tidyBlocks } from "../dialect/ir/cfg.ts";
import type { Module } from "../dialect/ir/module.ts";
import { MARK } from "../dialect/ir/module.ts";
import { raiseLoops } from "../dialect/ir/structure.ts";
import { hoistInvariants } from "./loops/innermost/hoist-invariants.ts";
import { wrapExports } from "./lower/wrap-exports.ts";
import { expandOpsPass } from "./ownership/expand-ops.ts";
import { privatizeSumsIn } from "./ownership/privatize-sums.ts";
import { hasReached } from "./pipeline.ts";

/** For a module that is well formed. One that is up to date stays as it is. */
export function upgrade(module: Module): void {
  const { stage } = module;
  if (hasReached(stage, expandOpsPass) && !module.isLowered()) expandComposites(module);
  for (const func of hasReached(stage, hoistInvariants) ? [] : module.functions()) {
    if (!func.blocks.some(({ terminator }) => terminator.has(MARK.loop))) continue;
    tidyBlocks(func);
    raiseLoops(module, func);
    if (hasReached(stage, wrapExports)) privatizeSumsIn(module, func);
  }
}
