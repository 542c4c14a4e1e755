// The front end as a whole: from a program's text to a module of nadyaCore ops.

import { Builder } from "../dialect/ir/builder.ts";
import { type Diagnostics, FatalError } from "../dialect/ir/diagnostics.ts";
import { Block } from "../dialect/ir/graph.ts";
import type { Location, SourceFile } from "../dialect/ir/location.ts";
import { ENTRY_POINT, MARK, type Module } from "../dialect/ir/module.ts";
import { compareIntegers } from "../dialect/ir/rewrite.ts";
import { functionType, I32 } from "../dialect/ir/types.ts";
import { isStaged } from "./check/computed.ts";
import { constantValue } from "./check/constants.ts";
import { checkDeclarations, findEntry, findTests } from "./check/declarations.ts";
import { checkFunction, checkUnusedTemplate } from "./check/functions.ts";
import { type FileScope, type FunctionDecl, isExtern, isTest } from "./check/items.ts";
import { type ModuleLoader, type NameObserver, Program } from "./check/program.ts";
import { signatureOf } from "./check/resolve-type.ts";
import { declared, hasError } from "./check/types.ts";
import type { Visitor } from "./emit/functions.ts";
import { emitInstances } from "./emit/functions.ts";
import { type Instance, Instances } from "./emit/instances.ts";
import { type Preparer, Stage } from "./stage.ts";

export interface FrontendOptions {
  readonly loader: ModuleLoader;
  readonly prepare: Preparer;
  /** Asked only if the program uses `lanes<T>()`. */
  readonly vectorBits: () => number;
  /** A library needs no entry point. */
  readonly isLibrary?: boolean;
  /** Its exports are for Python, which can be given any type and knows of defaults. */
  readonly isForPython?: boolean;
  /** A build leaves tests out. */
  readonly checksTests?: boolean;
  readonly observe?: NameObserver;
  readonly parse?: Program["parse"];
  readonly visit?: Visitor;
}

/**
 * Blanks stand for the expressions that have errors, so that the ownership checks can still run.
 * Gives nothing if errors leave no module worth checking.
 */
export function compileSource(
  source: SourceFile,
  options: FrontendOptions,
  diagnostics: Diagnostics,
): Module | undefined {
  return compile(options, diagnostics, (program) => {
    const main = program.addMain(source);
    if (program.isIncomplete) return undefined;
    const entry = findEntry(program, main, source, options.isLibrary === true);
    program.entry = entry;
    for (const unit of options.checksTests ? ownUnits(program) : []) findTests(program, unit);
    const instances = new Instances(program, entry);
    declareEverything(instances, (decl) => options.checksTests === true || !isTest(decl));
    const symbol = entry && instances.symbolOf({ decl: entry, typeArgs: [] }, entry.loc);
    if (entry && symbol !== ENTRY_POINT) runAndExit(startOf(instances, entry.loc), symbol as string);
    return instances;
  });
}

export interface Test {
  readonly name: string;
  readonly loc: Location;
}

/** One program that runs any one of the files' tests: that whose position among the chosen ones it reads. */
export function compileTests(
  files: readonly { source: SourceFile; path: string }[],
  choose: (test: Test) => boolean,
  options: FrontendOptions,
  diagnostics: Diagnostics,
): Module | undefined {
  return compile(options, diagnostics, (program) => {
    const units = files.map(({ source, path }) => program.addMain(source, path));
    if (program.isIncomplete) return undefined;
    const tests = units.flatMap((unit, at) =>
      findTests(program, unit).filter(({ name, loc }) => choose({ name: `${files[at].path}.${name}`, loc })),
    );
    const instances = new Instances(program, undefined);
    declareEverything(instances, (decl) => !isTest(decl) && !/^(nadya_)?main$/.test(decl.name));
    const builder = startOf(instances, files[0].source.locate(0, 0));
    const symbolOf = (decl: FunctionDecl): string => instances.symbolOf({ decl, typeArgs: [] }, decl.loc);
    const chosen = builder.call(symbolOf(program.core("Assert", "chosenTest") as FunctionDecl), []).result;
    tests.forEach((test, position) => {
      const [taken, skipped] = [new Block(), new Block()];
      builder.branchIf(compareIntegers(builder, "eq", chosen, builder.constant(position)), taken, skipped);
      builder.enter(taken);
      runAndExit(builder, symbolOf(test));
      builder.enter(skipped);
    });
    builder.create("func.return", [builder.constant(1, I32)]);
    return instances;
  });
}

const ownUnits = (program: Program): FileScope[] => [...program.units.values()].filter(({ isLibrary }) => !isLibrary);

const startOf = ({ module }: Instances, loc: Location): Builder =>
  Builder.forBody(module, module.addFunction(ENTRY_POINT, functionType([], [I32]), loc));

/** A function with no result exits with 0. */
function runAndExit(builder: Builder, symbol: string): void {
  builder.create("func.return", [builder.call(symbol, []).results[0] ?? builder.constant(0, I32)]);
}

function compile(
  options: FrontendOptions,
  diagnostics: Diagnostics,
  declare: (program: Program) => Instances | undefined,
): Module | undefined {
  const program = new Program(options.loader, diagnostics, options.vectorBits, options.observe);
  const stage = new Stage(program, options.prepare);
  program.stage = (request) => stage.run(request);
  program.isForPython = options.isForPython === true;
  program.parse = options.parse ?? program.parse;
  try {
    const instances = declare(program);
    if (!instances) return undefined;
    emitInstances(instances, options.visit);
    if (diagnostics.isFull) return undefined;
    const unused = ownUnits(program).flatMap(({ functions }) =>
      functions.filter((decl) => !instances.isUsed(decl) && !isTest(decl)),
    );
    const staged = new Set(unused.filter((decl) => isPlain(program, decl) && isStaged(program, decl)));
    stage.check([...staged]);
    for (const decl of unused) {
      // One whose signature has an error has no instance, but its body may have errors of its own.
      if (decl.typeParams.length > 0) checkUnusedTemplate(program, decl);
      else if (!staged.has(decl)) checkFunction(program, { decl, typeArgs: [] });
    }
    return instances.hasBrokenType ? undefined : instances.module;
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    diagnostics.addFatal(error);
    return undefined;
  }
}

const isPlain = (program: Program, decl: FunctionDecl): boolean =>
  decl.typeParams.length === 0 && !hasError(signatureOf(program, decl, []));

/** All of the program's own items are checked, used or not. Templates and the core library wait for their uses. */
function declareEverything(instances: Instances, isWanted: (decl: FunctionDecl) => boolean): void {
  const { program } = instances;
  for (const unit of ownUnits(program)) {
    checkDeclarations(program, unit);
    for (const decl of unit.values.values()) if (decl.kind === "const") constantValue(program, decl);
    for (const decl of unit.types.values())
      if (decl.kind === "type" && decl.syntax.params.length === 0 && !isStaged(program, decl))
        instances.lower(declared(decl, []));
    for (const decl of unit.functions)
      if (isWanted(decl) && isPlain(program, decl) && !isStaged(program, decl))
        instances.symbolOf({ decl, typeArgs: [] }, decl.loc);
  }
  for (const instance of program.isForPython ? instances.all.filter(({ ref }) => isExtern(ref.decl)) : [])
    declareDefaults(instances, instance);
}

function declareDefaults(instances: Instances, { ref: { decl }, func }: Instance): void {
  if (!decl.syntax.body || decl === instances.program.entry) return;
  func.attributes[MARK.defaults] = decl.syntax.params.map(({ name, type, fallback, loc }) => {
    const syntax = { ...decl.syntax, attributes: [], params: [], result: type, from: undefined, body: fallback };
    return fallback
      ? instances.symbolOf({ decl: { ...decl, name: `${decl.name}.${name.text}`, syntax }, typeArgs: [] }, loc)
      : "";
  });
}
