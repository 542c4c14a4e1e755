// What the explorer's page shows: the sources, each variable's life, the errors, and the IR after every pass.

import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { compareLocations, formatLocation } from "../../dialect/ir/location.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { displayType } from "../../dialect/ir/types.ts";
import type { Fate } from "../../passes/ownership/record.ts";
import { type Entry, fatesAfter, recordOf } from "../../passes/ownership/record.ts";
import { PASSES, STOPS } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { loadModule } from "../driver/load.ts";
import { pathOfSource, Sources } from "../driver/sources.ts";
import type { Job } from "../driver/translate.ts";
import { Dumps } from "./dumps.ts";
import type { Life } from "./lives.ts";
import { livesOf } from "./lives.ts";
import type { PageLabel, PageModel } from "./page-model.ts";

const reasonsAt = (remarks: readonly Diagnostic[], place: Location): string[] => [
  ...new Set(
    remarks
      .filter(({ loc }) => compareLocations(loc, place) === 0)
      .flatMap(({ notes = [] }) => notes)
      .map(({ message, loc }) =>
        loc
          ? message.replace(/\bhere\b/, `at ${loc.file === place.file ? "line " : `${loc.file}:`}${loc.line}`)
          : message,
      ),
  ),
];

export function explore(job: Job): PageModel {
  const options = { ...job.options, remarks: true };
  const [sources, diagnostics] = [new Sources(job.texts), new Diagnostics()];
  const module = loadModule(job, sources, options, diagnostics);
  const dumps = new Dumps();
  let [lives, written] = module ? [livesOf(module), recordOf(module)] : [new Map<Value, Life>(), []];
  let outcome: ReturnType<typeof fatesAfter> | undefined;
  const afterPass = (name: string, current: Module): void => {
    if (name === STOPS.dropsIn) [lives, written] = [livesOf(current), recordOf(current)];
    if (name === STOPS.interpretable) outcome = fatesAfter(current, written, recordOf(current));
    if (!PASSES.get(name)?.isCheck)
      dumps.add(
        name,
        PASSES.get(name)?.summary ?? "The program as the front end emits it, with no drops yet.",
        current,
      );
  };
  if (module) {
    afterPass(module.stage, module);
    new Runner(module, options, diagnostics, { afterPass }).runPipeline(STOPS[job.until as keyof typeof STOPS]);
  }

  const numbers = new Map([...new Set(lives.values())].map((life, at) => [life, at]));
  const remarks = diagnostics.all().filter(({ code }) => code === "copy");
  const labelOf = ({ kind, label: text, loc, place, isSeen }: Entry, known: Fate | undefined): PageLabel[] => {
    const fate = kind === "copy" || isSeen ? known : undefined;
    const reasons = kind === "copy" && fate === "kept" ? reasonsAt(remarks, loc) : [];
    return [{ kind, text, loc, life: numbers.get(lives.get(place.root) as Life) ?? -1, fate, reasons }];
  };
  const labels = [
    ...written.flatMap((entry) => labelOf(entry, outcome?.fateOf(entry))),
    ...(outcome?.added ?? []).flatMap((entry) =>
      entry.kind === "copy" || entry.isSeen
        ? labelOf({ ...entry, label: `${entry.kind} ${entry.name || displayType(entry.place.type)} instead` }, "kept")
        : [],
    ),
  ];
  // Copies are drawn, so only what is said of loops is shown unasked.
  const all = diagnostics
    .all()
    .filter(({ severity, code }) => severity !== "remark" || code === "loop" || job.options.remarks);
  return {
    level: options.level,
    files: [...sources.files.values()]
      .filter(({ name }) => pathOfSource(name) === name)
      .map(({ name, text }) => ({ name, lines: text.replace(/\n$/, "").split("\n") })),
    lives: [...numbers.keys()],
    labels: [
      ...new Map(labels.map((label) => [`${formatLocation(label.loc)} ${label.text} ${label.fate}`, label])).values(),
    ],
    diagnostics: all,
    lines: dumps.lines,
    passes: dumps.passes,
  };
}
