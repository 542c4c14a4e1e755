// What the explorer's page shows: the sources, each variable's life, the errors, and the IR after every pass.

import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { opsWithin } from "../../dialect/ir/graph.ts";
import { formatLocation } from "../../dialect/ir/location.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { printModule } from "../../dialect/text/printer.ts";
import { convertClosures } from "../../passes/lower/convert-closures.ts";
import { PASSES, STOPS } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { loadModule } from "../driver/load.ts";
import { pathOfSource, Sources } from "../driver/sources.ts";
import type { Job } from "../driver/translate.ts";
import { Dumps } from "./dumps.ts";
import { type LifeEvent, labelOf, livesOf } from "./lives.ts";
import type { PageEvent, PageModel } from "./page-model.ts";

export function explore(job: Job): PageModel {
  // At -O0 there would be no optimisation to look at.
  const options = { ...job.options, level: job.options.level || 2, remarks: true };
  const [sources, diagnostics] = [new Sources(job.texts), new Diagnostics()];
  const module = loadModule(job, sources, options, diagnostics);
  const dumps = new Dumps();
  const keptCopies = new Set<string>();
  let lives = module ? livesOf(module) : [];
  const afterPass = (name: string, current: Module): void => {
    if (PASSES.get(name)?.isCheck) return;
    dumps.add(
      name,
      PASSES.get(name)?.summary ?? "The program as the front end emits it, with no drops yet.",
      printModule(current, { locations: "inline" }),
    );
    if (name === STOPS.dropsIn) lives = livesOf(current);
    if (name !== convertClosures.name) return;
    for (const op of opsWithin(current.op)) if (op.name === "nadyaCore.copy") keptCopies.add(formatLocation(op.loc));
  };
  if (module) {
    afterPass(module.stage, module);
    new Runner(module, options, diagnostics, { afterPass }).runPipeline();
  }

  // Copies are drawn, so only what is said of loops is shown unasked.
  const all = diagnostics
    .all()
    .filter(({ severity, code }) => severity !== "remark" || code === "loop" || job.options.remarks);
  const fateOf = (event: LifeEvent): PageEvent["fate"] =>
    event.kind !== "copy" || diagnostics.errorCount > 0
      ? undefined
      : keptCopies.has(formatLocation(event.loc))
        ? "kept"
        : "removed";
  return {
    level: options.level,
    files: [...sources.files.values()]
      .filter(({ name }) => pathOfSource(name) === name)
      .map(({ name, text }) => ({ name, lines: text.replace(/\n$/, "").split("\n") })),
    lives: lives.map((life) => ({
      ...life,
      events: life.events.map((event) => ({ ...event, label: labelOf(event), fate: fateOf(event) })),
    })),
    diagnostics: all,
    lines: dumps.lines,
    passes: dumps.passes,
  };
}
