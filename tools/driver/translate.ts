// The compiler proper, from a file to text.

import { type Diagnostic, Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { ENTRY_POINT, type Module } from "../../dialect/ir/module.ts";
import { refuseUnknownOps } from "../../dialect/ir/verifier.ts";
import { printModule } from "../../dialect/text/printer.ts";
import type { Test } from "../../frontend/compile.ts";
import { parseFile } from "../../frontend/syntax/parse.ts";
import { lowerControlFlow } from "../../passes/lower/lower-control-flow.ts";
import { countUses } from "../../passes/ownership/call-graph.ts";
import { insertDrops } from "../../passes/ownership/insert-drops.ts";
import type { PassOptions } from "../../passes/pass.ts";
import { hasReached, STOPS } from "../../passes/pipeline.ts";
import { Runner, verifyAfter } from "../../passes/runner.ts";
import { printHeader } from "../interop/c-header.ts";
import { describeForJavaScript, type JavaScriptTexts } from "../interop/javascript.ts";
import { addEntries, type Interface } from "../interop/python/entries.ts";
import { describeModule, type PythonTexts } from "../interop/python/tables.ts";
import { type Links, prepareLinks } from "../native/links.ts";
import type { Reporting } from "./diagnostics-text.ts";
import { attempt, Failure } from "./failure.ts";
import { type Input, loadModule, type Observers, reporting } from "./load.ts";
import { PassReporter, type PassReporting } from "./pass-reporter.ts";
import { pathOfSource, Sources } from "./sources.ts";

export interface Job extends Input, PassReporting, Reporting {
  readonly options: PassOptions;
  /** Where in the pipeline to stop, or the passes to run instead of it. */
  readonly until: "ast" | keyof typeof STOPS | readonly string[];
  /** The interpreter is to run it. */
  readonly runs?: boolean;
  readonly wantsText?: boolean;
  readonly locations?: boolean;
  /** The text goes to mlir-translate, which needs the short form. */
  readonly isForTools?: boolean;
  readonly wantsHeader?: boolean;
  readonly wantsJavaScript?: boolean;
  /** The functions of the C library, from which exports are to be kept apart. */
  readonly systemNames?: readonly string[];
}

export interface Translation {
  readonly diagnostics: readonly Diagnostic[];
  /** The files that were read. */
  readonly files: readonly string[];
  readonly text?: string;
  readonly header?: string;
  readonly python?: PythonTexts;
  readonly javaScript?: JavaScriptTexts;
  readonly links?: Links;
  readonly tests: readonly Test[];
}

export function translate(job: Job): Translation {
  const [diagnostics, sources] = [new Diagnostics(job.errorLimit), new Sources(job.texts)];
  const tests: Test[] = [];
  const done = (made: Partial<Translation> = {}): Translation => ({
    tests,
    diagnostics: diagnostics.all(),
    files: [...sources.files.keys()].map(pathOfSource),
    ...made,
  });
  if (job.until === "ast") {
    const tree = reporting(diagnostics, () =>
      parseFile(
        attempt(`read ${job.file}`, () => sources.read(job.file)),
        diagnostics,
      ),
    );
    return done({
      text: `${JSON.stringify(tree?.items, (key, value) => (key === "loc" ? `${value.line}:${value.column}` : value), 1)}\n`,
    });
  }
  let header: string | undefined;
  let javaScript: JavaScriptTexts | undefined;
  let face: Interface | undefined;
  let python: PythonTexts | undefined;
  const module = compileJob(job, sources, diagnostics, {
    test: (test) => tests.push(test),
    beforePasses(checked) {
      if (job.wantsHeader) header = printHeader(checked, job.options);
      if (job.wantsJavaScript) javaScript = describeForJavaScript(checked, job.options.libraryName, diagnostics);
      if (job.pythonModule && hasReached(checked.stage, insertDrops))
        throw new Failure("--python needs a program, or MLIR that has no drops yet");
      if (job.pythonModule) face = addEntries(checked, diagnostics);
    },
    afterPass(name, lowered) {
      if (face && name === lowerControlFlow.name) python = describeModule(lowered, face, job.pythonModule as string);
    },
  });
  if (!module || !job.wantsText) return done({ header });
  const links = prepareLinks(module, job.systemNames ?? []);
  return done({
    header,
    python,
    javaScript,
    text: printModule(module, { generic: job.generic && !job.isForTools, locations: job.locations }),
    links,
  });
}

/** Nothing if there are errors. */
export function compileJob(
  job: Job,
  sources: Sources,
  diagnostics: Diagnostics,
  hooks: Observers & {
    beforePasses?: (module: Module) => void;
    afterPass?: (name: string, module: Module) => void;
  } = {},
): Module | undefined {
  const { options, until } = job;
  const reporter = new PassReporter(job);
  const start = performance.now();
  const module = loadModule(job, sources, options, diagnostics, hooks);
  if (!module) return undefined;
  if (diagnostics.errorCount === 0) {
    if (job.verifyEach && !job.isMlir) verifyAfter("emit", module);
    reporter.afterPass(module.stage, module, performance.now() - start);
    hooks.beforePasses?.(module);
    if (until === "end" || job.runs) refuseUnknownOps(module, diagnostics);
    if (diagnostics.errorCount > 0) return undefined;
  }
  const entry = module.lookup(ENTRY_POINT);
  if (job.isLibrary && entry?.name === "func.func" && countUses(module).get(entry) === 1) module.remove(entry);
  const runner = new Runner(module, options, diagnostics, {
    verifyEach: job.verifyEach,
    afterPass(name, changed, milliseconds) {
      reporter.afterPass(name, changed, milliseconds);
      hooks.afterPass?.(name, changed);
    },
  });
  if (typeof until === "string") runner.runPipeline(STOPS[until as keyof typeof STOPS]);
  else runner.runNamed(until);
  reporter.finish();
  return diagnostics.errorCount === 0 ? module : undefined;
}
