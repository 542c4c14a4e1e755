import { type Diagnostic, Diagnostics } from "../dialect/diagnostics.ts";
import { SourceFile } from "../dialect/location.ts";
import type { Module } from "../dialect/module.ts";
import { DEFAULT_OPTIONS } from "../passes/pass.ts";
import { Runner, verify } from "../passes/runner.ts";
import { readMlir, reporting } from "./load.ts";
import { buildModule, describeTarget } from "./native/session.ts";
import { writeOutput } from "./output.ts";
import { renderDiagnostic } from "./render.ts";
import { Sources } from "./sources.ts";

export { symbolAttr } from "../dialect/attributes.ts";
export { Builder } from "../dialect/builder.ts";
export type { Diagnostic } from "../dialect/diagnostics.ts";
export { Block, type Operation, type Value } from "../dialect/ir.ts";
export type { Location } from "../dialect/location.ts";
export { ENTRY_POINT, Module, type TypeDeclaration } from "../dialect/module.ts";
export type { OpName } from "../dialect/ops/table.ts";
export { printModule } from "../dialect/text/printer.ts";
export {
  BOOL,
  F32,
  F64,
  fnType,
  functionType,
  I32,
  I64,
  INDEX,
  intType,
  refType,
  STRING,
  structType,
  type Type,
  tensorType,
  tupleType,
  unionType,
  vecType,
} from "../dialect/types.ts";

/** The module is ill-formed, or breaks an ownership rule. The message is the diagnostics, as `ndc` prints them. */
export class CompileError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    const sources = new Sources();
    super(
      diagnostics
        .map((diagnostic) => renderDiagnostic(diagnostic, sources))
        .join("")
        .trimEnd(),
    );
  }
}

export interface CompileOptions {
  /** The executable to write. */
  readonly output: string;
  /** 0 to 3; 0 by default. */
  readonly level?: number;
  readonly keepCopies?: boolean;
  readonly sanitize?: boolean;
}

/** Gives the warnings, and throws if there is an error. */
function collecting(action: (diagnostics: Diagnostics) => unknown): readonly Diagnostic[] {
  const diagnostics = new Diagnostics();
  reporting(diagnostics, () => action(diagnostics));
  if (diagnostics.errorCount > 0) throw new CompileError(diagnostics.all());
  return diagnostics.all();
}

/** Reads and verifies MLIR. `file` is its name in messages. */
export function parseModule(text: string, file = "<input>"): Module {
  let module: Module | undefined;
  collecting((diagnostics) => {
    module = readMlir(new SourceFile(file, text), diagnostics);
  });
  return module as Module;
}

/** Verifies the module, and runs these passes on it; `nadya-opt --list-passes` names them. Gives the warnings. */
export function runPasses(module: Module, passes: readonly string[]): readonly Diagnostic[] {
  return collecting(
    (diagnostics) =>
      verify(module, diagnostics) &&
      new Runner(module, DEFAULT_OPTIONS, diagnostics, { verifyEach: true }).runNamed(passes),
  );
}

/** Runs the passes that the module has not been through, which changes it, and builds a program. Gives the warnings. */
export async function compile(
  module: Module,
  { output, level = 0, keepCopies = false, sanitize = false }: CompileOptions,
): Promise<readonly Diagnostic[]> {
  const options = { ...DEFAULT_OPTIONS, level, keepCopies, sanitize, ...(level >= 2 && (await describeTarget({}))) };
  const warnings = collecting(
    (diagnostics) => verify(module, diagnostics) && new Runner(module, options, diagnostics).runPipeline(),
  );
  writeOutput(output, await buildModule(module, { product: "executable", options }), [], 0o777);
  return warnings;
}
