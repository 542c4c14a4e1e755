// The front end as a whole: from a program's text to a module of nadyaCore ops.

import { Builder } from "../dialect/ir/builder.ts";
import { type Diagnostics, FatalError } from "../dialect/ir/diagnostics.ts";
import type { SourceFile } from "../dialect/ir/location.ts";
import { ENTRY_POINT, MARK, type Module, symbolName } from "../dialect/ir/module.ts";
import { functionType, I32 } from "../dialect/ir/types.ts";
import { hasAttribute } from "./check/attributes.ts";
import { constantValue } from "./check/constants.ts";
import { checkDeclarations, findEntry } from "./check/declarations.ts";
import { checkFunction, checkUnusedTemplate } from "./check/functions.ts";
import type { FunctionDecl } from "./check/items.ts";
import { isExtern } from "./check/items.ts";
import { type ModuleLoader, type NameObserver, Program } from "./check/program.ts";
import { signatureOf } from "./check/resolve-type.ts";
import { declared, hasError } from "./check/types.ts";
import { Emitter } from "./emit/emitter.ts";
import { emitBody } from "./emit/functions.ts";
import { type Instance, Instances } from "./emit/instances.ts";

export interface FrontendOptions {
  readonly loader: ModuleLoader;
  /** Asked only if the program uses `lanes<T>()`. */
  readonly vectorBits: () => number;
  /** A library needs no entry point. */
  readonly isLibrary?: boolean;
  /** Its exports are for Python, which can be given any type and knows of defaults. */
  readonly isForPython?: boolean;
  readonly observe?: NameObserver;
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
  const program = new Program(options.loader, diagnostics, options.vectorBits, options.observe);
  let current = "";
  try {
    const main = program.addFile(source, "");
    if (program.isIncomplete) return undefined;
    const entry = findEntry(program, main, source, options.isLibrary === true);
    program.entry = entry;
    program.isForPython = options.isForPython === true;
    const instances = new Instances(program, entry);
    declareEverything(program, instances, entry);
    for (const instance of instances.all) {
      if (diagnostics.isFull) return undefined;
      current = symbolName(instance.func);
      if (instances.meetsBuiltinBounds(instance)) diagnostics.within(current, () => emitInstance(instances, instance));
    }
    for (const { functions, isLibrary } of [...program.units.values()])
      for (const decl of isLibrary ? [] : functions) {
        if (instances.isUsed(decl)) continue;
        // One whose signature has an error has no instance, but its body may have errors of its own.
        if (decl.typeParams.length === 0) checkFunction(program, { decl, typeArgs: [] });
        else checkUnusedTemplate(program, decl);
      }
    return instances.hasBrokenType ? undefined : instances.module;
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    diagnostics.within(current, () => diagnostics.add(error.diagnostic));
    return undefined;
  }
}

/** All of the program's own items are checked, used or not. Templates and the core library wait for their uses. */
function declareEverything(program: Program, instances: Instances, entry: FunctionDecl | undefined): void {
  for (const unit of [...program.units.values()].filter(({ isLibrary }) => !isLibrary)) {
    checkDeclarations(program, unit);
    for (const decl of unit.values.values()) if (decl.kind === "const") constantValue(program, decl);
    for (const decl of unit.types.values()) {
      if (decl.kind === "type" && decl.syntax.params.length === 0) instances.lower(declared(decl, []));
    }
    for (const decl of unit.functions)
      if (decl.typeParams.length === 0 && !hasError(signatureOf(program, decl, [])))
        instances.symbolOf({ decl, typeArgs: [] }, decl.loc);
  }
  for (const instance of program.isForPython ? instances.all.filter(({ ref }) => isExtern(ref.decl)) : [])
    declareDefaults(instances, instance);
  const symbol = entry && instances.symbolOf({ decl: entry, typeArgs: [] }, entry.loc);
  if (!entry || symbol === ENTRY_POINT) return;
  // A `main` with no result exits with 0.
  const { module } = instances;
  const builder = Builder.forBody(module, module.addFunction(ENTRY_POINT, functionType([], [I32]), entry.loc));
  builder.call(symbol as string, []);
  builder.create("func.return", [builder.constant(0, I32)]);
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

function emitInstance(instances: Instances, instance: Instance): void {
  instances.current = instance;
  const body = checkFunction(instances.program, instance.ref);
  const fastMath = hasAttribute(instance.ref.decl.syntax.attributes, "FastMath");
  if (body?.isPartial) instance.func.attributes[MARK.partial] = true;
  if (!body || instances.hasBrokenType) return;
  const emitter = new Emitter(instances, instance.func, fastMath);
  emitter.site = instance.ref.site;
  emitBody(emitter, body);
}
