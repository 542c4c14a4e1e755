import type { Host } from "../dialect/interpreter/host.ts";
import { interpret as run } from "../dialect/interpreter/machine.ts";
import { type Attributes, denseAttr } from "../dialect/ir/attributes.ts";
import type { Builder } from "../dialect/ir/builder.ts";
import { type Diagnostic, Diagnostics, FatalError } from "../dialect/ir/diagnostics.ts";
import { Operation, type Value } from "../dialect/ir/graph.ts";
import { SourceFile } from "../dialect/ir/location.ts";
import type { Module } from "../dialect/ir/module.ts";
import { ENTRY_POINT, MARK } from "../dialect/ir/module.ts";
import { I64, type Type } from "../dialect/ir/types.ts";
import { refuseUnknownOps } from "../dialect/ir/verifier.ts";
import { typesOf } from "../dialect/ops/definition.ts";
import { type OpName, unknownOp } from "../dialect/ops/table.ts";
import { DEFAULT_OPTIONS, type Pass } from "../passes/pass.ts";
import { STOPS } from "../passes/pipeline.ts";
import { Runner, verify } from "../passes/runner.ts";
import { renderDiagnostic } from "./driver/diagnostics-text.ts";
import { readMlir, reporting } from "./driver/load.ts";
import { writeOutput } from "./driver/output.ts";
import { Sources } from "./driver/sources.ts";
import { buildModule, describeTarget } from "./native/session.ts";

export type { Host } from "../dialect/interpreter/host.ts";
export {
  type Attribute,
  denseAttr,
  elementsAttr,
  floatAttr,
  integerAttr,
  symbolAttr,
} from "../dialect/ir/attributes.ts";
export { Builder } from "../dialect/ir/builder.ts";
export { ControlFlow, Dominance } from "../dialect/ir/cfg.ts";
export type { Diagnostic } from "../dialect/ir/diagnostics.ts";
export { exitsOf } from "../dialect/ir/flow.ts";
export { Block, type Operation, opsWithin, Region, type Value } from "../dialect/ir/graph.ts";
export type { Location } from "../dialect/ir/location.ts";
export { ENTRY_POINT, Module, type TypeDeclaration } from "../dialect/ir/module.ts";
export { buildIf, buildLoop, buildRegion, buildWhile, Cloner, compareIntegers } from "../dialect/ir/rewrite.ts";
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
  lvalueType,
  opaqueType,
  refType,
  STRING,
  shapedType,
  structType,
  type Type,
  tensorType,
  tupleType,
  unionType,
  vecType,
  vectorType,
} from "../dialect/ir/types.ts";
export { constantOf } from "../dialect/meaning/scalars.ts";
export { ANY, exactly, kind, place, ref, variable } from "../dialect/ops/constraints.ts";
export {
  borrows,
  consumes,
  flag,
  type OpDeclaration,
  OUTSIDE,
  optional,
  reads,
  required,
  roleOf,
  updates,
  variadic,
  writes,
} from "../dialect/ops/definition.ts";
export type { OpName } from "../dialect/ops/table.ts";
export { registerOp } from "../dialect/ops/table.ts";
export { printModule } from "../dialect/text/printer.ts";
export { KnownValues } from "../passes/indices/known-values.ts";
export { Lifetimes } from "../passes/ownership/analysis/lifetimes.ts";
export { type Action, actionsOf, overlaps, type Place, placeOf } from "../passes/ownership/analysis/places.ts";
export { eachFunction, type Pass, type PassContext } from "../passes/pass.ts";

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
export function parseModule(text: string, file = "<input>", { allowUnregisteredDialect = false } = {}): Module {
  let module: Module | undefined;
  collecting((diagnostics) => {
    module = readMlir(new SourceFile(file, text), diagnostics, allowUnregisteredDialect);
  });
  return module as Module;
}

/** Verifies the module, and runs passes on it: your own, or those that `nadya-opt --list-passes` names. Gives the warnings. */
export function runPasses(module: Module, passes: readonly (string | Pass)[]): readonly Diagnostic[] {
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

/** Checks the module, puts its drops in, and runs it in the interpreter. By default its output is collected. */
export function interpret(
  module: Module,
  host: Partial<Host> = {},
): { exitCode: number; stdout: string; stderr: string } {
  const streams = { stdout: "", stderr: "" };
  const refuse = (): never => {
    throw new Error("No such file or directory");
  };
  const write: Host["write"] = (bytes, stream) => {
    streams[stream] += bytes;
  };
  let exitCode = 0;
  collecting((diagnostics) => {
    if (verify(module, diagnostics)) refuseUnknownOps(module, diagnostics);
    if (diagnostics.errorCount === 0) new Runner(module, DEFAULT_OPTIONS, diagnostics).runPipeline(STOPS.interpretable);
    if (diagnostics.errorCount > 0) return;
    if (!module.lookup(ENTRY_POINT))
      throw new FatalError("unknown-name", module.op.loc, `the module has no @${ENTRY_POINT}`);
    exitCode = run(module, {
      args: [],
      write,
      readLine: () => "",
      readFile: refuse,
      writeFile: refuse,
      clock: () => 0,
      ...host,
    });
  });
  const [stdout, stderr] = [streams.stdout, streams.stderr].map((bytes) => Buffer.from(bytes, "latin1").toString());
  return { exitCode, stdout, stderr };
}

/** Makes an op that is declared elsewhere, or not at all. An unknown one consumes its operands, except those in `reads`. */
export function buildUnknownOp(
  builder: Builder,
  name: string,
  operands: readonly Value[],
  results: readonly Type[],
  reads: readonly number[] = [],
): Operation {
  const attributes: Attributes = reads.length > 0 ? { [MARK.reads]: denseAttr(I64, reads) } : {};
  return builder.insert(
    new Operation(
      name as OpName,
      unknownOp(typesOf(operands), reads, [], {}),
      [...operands],
      results,
      attributes,
      builder.loc,
    ),
  );
}
