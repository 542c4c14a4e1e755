// Brings a dump of an earlier release to the form that the passes after its stage now expect.
import type { Module } from "../dialect/module.ts";
import { wrapExports } from "./lower/wrap-exports.ts";
import { privatizeSumsIn } from "./ownership/privatize-sums.ts";
import { hasReached } from "./pipeline.ts";

/** For a module that is well formed. One that is up to date stays as it is. */
export function upgrade(module: Module): void {
  if (hasReached(module.stage, wrapExports)) for (const func of module.functions()) privatizeSumsIn(module, func);
}
