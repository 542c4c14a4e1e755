// From a file, of Nadya or of MLIR, to a module.

import { type Diagnostics, FatalError } from "../../dialect/ir/diagnostics.ts";
import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type { Location, SourceFile } from "../../dialect/ir/location.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { parseModule } from "../../dialect/text/parser.ts";
import type { NameObserver } from "../../frontend/check/program.ts";
import { compileSource, compileTests, type FrontendOptions, type Test } from "../../frontend/compile.ts";
import type { PassOptions } from "../../passes/pass.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { STOPS } from "../../passes/pipeline.ts";
import { Runner, verify } from "../../passes/runner.ts";
import { upgrade } from "../../passes/upgrade.ts";
import { attempt } from "./failure.ts";
import type { Sources } from "./sources.ts";

export interface Input {
  readonly file: string;
  /** Texts that stand in for files, by name. */
  readonly texts?: Readonly<Record<string, string>>;
  readonly isMlir?: boolean;
  readonly isLibrary?: boolean;
  /** The name of the module for Python that it is to become. */
  readonly pythonModule?: string;
  /** Ops of unknown dialects are checked like calls, and not refused. */
  readonly allowsUnknown?: boolean;
  /** More folders of modules. */
  readonly includes?: readonly string[];
  readonly checksTests?: boolean;
  /** The program is to run the tests of these files, by module path, whose names have `filter` in them. */
  readonly tests?: { readonly files: Readonly<Record<string, string>>; readonly filter: string };
}

/** Told what the front end finds. */
export interface Observers extends Pick<FrontendOptions, "parse" | "visit"> {
  readonly name?: NameObserver;
  readonly test?: (test: Test) => void;
}

/** Runs an action, and reports a `FatalError` that it throws. */
export function reporting<T>(diagnostics: Diagnostics, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    diagnostics.add(error.diagnostic);
    return undefined;
  }
}

export function loadModule(
  { file, isMlir, isLibrary, pythonModule, allowsUnknown, includes = [], checksTests, tests }: Input,
  sources: Sources,
  options: PassOptions,
  diagnostics: Diagnostics,
  observers: Observers = {},
): Module | undefined {
  const read = (name: string): SourceFile => {
    const source = attempt(`read ${name}`, () => sources.read(name, isMlir ? LIMITS.mlirBytes : LIMITS.sourceBytes));
    // A wrong project file is reported also if nothing is imported.
    if (!isMlir) sources.searchPath(name, includes, diagnostics);
    return source;
  };
  const frontend: FrontendOptions = {
    loader: sources.loader(includes, diagnostics),
    prepare: (module, found) =>
      new Runner(module, { ...DEFAULT_OPTIONS, vectorBits: options.vectorBits }, found).runPipeline(
        STOPS.interpretable,
      ),
    vectorBits: () => options.vectorBits,
    isLibrary,
    isForPython: pythonModule !== undefined,
    checksTests,
    observe: observers.name,
    parse: observers.parse,
    visit: observers.visit,
  };
  return reporting(diagnostics, () => {
    if (isMlir) return readMlir(read(file), diagnostics, allowsUnknown);
    if (!tests) return compileSource(read(file), frontend, diagnostics);
    const choose = (test: Test): boolean => {
      if (test.name.includes(tests.filter)) observers.test?.(test);
      return test.name.includes(tests.filter);
    };
    const files = Object.entries(tests.files).map(([path, name]) => ({ path, source: read(name) }));
    return compileTests(files, choose, frontend, diagnostics);
  });
}

/** What the verifiers refuse is reported where it stands in the text, and not in the program that it came from. */
export function readMlir(source: SourceFile, diagnostics: Diagnostics, allowsUnknown = false): Module | undefined {
  const { module, positionOf } = parseModule(source, allowsUnknown);
  const origins = new Map<Location, Location>();
  for (const op of [module.op, ...opsWithin(module.op)]) {
    const position = positionOf(op) ?? source.locate(0, 0);
    // A terminator that was left out has the place of its op.
    origins.set(
      position,
      op.is.terminator && op.loc.line === 0 && op.name.startsWith("scf.")
        ? (origins.get((op.parent as Operation).loc) as Location)
        : op.loc,
    );
    op.loc = position;
  }
  const isSound = verify(module, diagnostics, upgrade);
  for (const op of [module.op, ...opsWithin(module.op)]) op.loc = origins.get(op.loc) ?? op.loc;
  return isSound ? module : undefined;
}
