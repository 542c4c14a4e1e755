// From a file, of Nadya or of MLIR, to a module.

import { type Diagnostics, FatalError } from "../dialect/diagnostics.ts";
import { opsWithin } from "../dialect/ir.ts";
import { LIMITS } from "../dialect/limits.ts";
import type { SourceFile } from "../dialect/location.ts";
import type { Module } from "../dialect/module.ts";
import { parseModule } from "../dialect/text/parser.ts";
import type { NameObserver } from "../frontend/check/program.ts";
import { compileSource } from "../frontend/compile.ts";
import type { PassOptions } from "../passes/pass.ts";
import { verify } from "../passes/runner.ts";
import { upgrade } from "../passes/upgrade.ts";
import { attempt } from "./failure.ts";
import type { Sources } from "./sources.ts";

export interface Input {
  readonly file: string;
  /** Texts that stand in for files, by name. */
  readonly texts?: Readonly<Record<string, string>>;
  readonly isMlir?: boolean;
  readonly isLibrary?: boolean;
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
  { file, isMlir, isLibrary }: Input,
  sources: Sources,
  options: PassOptions,
  diagnostics: Diagnostics,
  observe?: NameObserver,
): Module | undefined {
  return reporting(diagnostics, () => {
    const source = attempt(`read ${file}`, () => sources.read(file, isMlir ? LIMITS.mlirBytes : LIMITS.sourceBytes));
    return isMlir
      ? readMlir(source, diagnostics)
      : compileSource(
          source,
          { loader: sources.loaderFor(file), vectorBits: () => options.vectorBits, isLibrary, observe },
          diagnostics,
        );
  });
}

/** What the verifiers refuse is reported where it stands in the text, and not in the program that it came from. */
export function readMlir(source: SourceFile, diagnostics: Diagnostics): Module | undefined {
  const { module, positionOf } = parseModule(source);
  const origins = [module.op, ...opsWithin(module.op)].map((op) => [op, op.loc] as const);
  for (const [op] of origins) op.loc = positionOf(op) ?? source.locate(0, 0);
  const isSound = verify(module, diagnostics, upgrade);
  for (const [op, loc] of origins) op.loc = loc;
  return isSound ? module : undefined;
}
