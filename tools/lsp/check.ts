// Checks a program one function at a time. A body that is left out is not even parsed.

import { type Diagnostic, Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import type { Instance, Instances } from "../../frontend/emit/instances.ts";
import { BrokenBody, parseDeferring } from "../../frontend/syntax/deferred.ts";
import type { PassOptions } from "../../passes/pass.ts";
import { checkFunctions } from "../../passes/runner.ts";
import { type Input, loadModule, type Observers } from "../driver/load.ts";
import type { Sources } from "../driver/sources.ts";

export interface Watcher extends Pick<Observers, "name"> {
  readonly skips?: (instance: Instance, instances: Instances) => boolean;
  /** `bodies` are the function and its lambdas. */
  readonly checked?: (instance: Instance, bodies: readonly Operation[], isClean: boolean) => void;
}

/** After so many bodies with syntax errors, the files are parsed whole. */
const MAX_RESTARTS = 3;

export interface Checked {
  readonly diagnostics: readonly Diagnostic[];
  /** Nothing if the work was cut short. */
  readonly module?: Module;
}

/** `watch` is asked anew if the work has to start again. */
export function checkProgram(
  job: Input & { readonly options: PassOptions; readonly errorLimit?: number },
  sources: Sources,
  watch: () => Watcher,
): Checked {
  const broken = new Set<string>();
  for (let restarts = 0; ; restarts++) {
    const [{ name, skips, checked }, diagnostics] = [watch(), new Diagnostics(job.errorLimit)];
    // The front end asks its own whether it has found errors yet.
    const ownership = new Diagnostics(job.errorLimit, diagnostics.origins);
    const visit: Observers["visit"] = (instance, emit, instances) => {
      if (skips?.(instance, instances)) return;
      const [{ module }, reports] = [instances, diagnostics.reports + ownership.reports];
      const last = module.body.last as Operation;
      emit();
      const items = [instance.func];
      for (let item = last.next; item; item = item.next) items.push(item);
      const bodies = items.filter((item) => item.name === "func.func" && item.blocks.length > 0);
      if (!instances.hasBrokenType) checkFunctions(module, bodies, job.options, ownership);
      const isClean = reports === diagnostics.reports + ownership.reports && !instance.func.has(MARK.partial);
      checked?.(instance, bodies, isClean);
    };
    const parse: Observers["parse"] =
      restarts < MAX_RESTARTS ? (source, found) => parseDeferring(source, found, broken) : undefined;
    try {
      const module = loadModule(job, sources.anew(), job.options, diagnostics, { name, visit, parse });
      if (module) diagnostics.adopt(ownership);
      return { diagnostics: diagnostics.all(), module: ownership.isFull ? undefined : module };
    } catch (error) {
      if (!(error instanceof BrokenBody)) throw error;
      broken.add(error.text);
    }
  }
}
