// Checks what can be wrong with a declaration apart from its body, and finds where the program starts.

import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type { Location, SourceFile } from "../../dialect/ir/location.ts";
import * as ast from "../syntax/ast.ts";
import { hasAttribute } from "./attributes.ts";
import { resolveBound } from "./bounds.ts";
import { Context } from "./context.ts";
import {
  externName,
  type FileScope,
  type FunctionDecl,
  fixedParameters,
  isExtern,
  isTest,
  type TypeDecl,
} from "./items.ts";
import { slotsOf } from "./named-arguments.ts";
import type { Program } from "./program.ts";
import { BUILTIN_TYPE_NAMES, expandAlias, functionScope, memberTypes, signatureOf } from "./resolve-type.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

export function checkDeclarations(program: Program, unit: FileScope): void {
  // Resolving a generic declaration with its parameters left open finds the names in it that do not exist.
  for (const decl of unit.types.values()) {
    if (decl.kind === "alias")
      expandAlias(
        program,
        decl,
        decl.syntax.params.map(() => t.unknown()),
      );
    if (decl.kind === "type") rejectAlias(decl);
    if (decl.kind === "type")
      memberTypes(
        program,
        t.declared(
          decl,
          decl.syntax.params.map(() => t.unknown()),
        ),
      );
  }
  for (const decl of unit.functions) {
    const typeArgs = decl.typeParams.map(() => t.unknown());
    const signature = signatureOf(program, decl, typeArgs);
    for (const bound of decl.typeParams.flatMap(({ bounds }) => bounds))
      resolveBound(functionScope(program, decl, typeArgs), bound);
    if (decl.syntax.params.some(({ fallback }) => fallback)) checkDefaults(program, decl);
    if (isExtern(decl) && !t.hasError(signature)) checkBoundary(program, decl, signature);
  }
}

/** A call checks the defaults that it uses again, with its template's arguments. */
function checkDefaults(program: Program, decl: FunctionDecl): void {
  const typeArgs = decl.typeParams.map(() => t.ERROR);
  const cx = new Context(functionScope(program, decl, typeArgs), t.ERROR);
  for (const { fallback } of slotsOf(cx, { decl, typeArgs }, signatureOf(program, decl, typeArgs))) fallback?.();
  cx.finish(() => true);
}

/** `type Meters = f64` would be a union whose one case is called `f64`, which nobody means. */
function rejectAlias({ syntax, members, name }: TypeDecl): void {
  const only = syntax.isUnion && members.length === 1 ? members[0].member : undefined;
  if (!only || only.type || !BUILTIN_TYPE_NAMES.includes(only.name.text)) return;
  const help = `write \`alias ${name} = ${only.name.text}\`, or wrap it: \`type ${name} = | ${name} of ${only.name.text}\``;
  throw new FatalError("syntax", only.loc, "a type cannot be another name for a type", { help });
}

const C_NAME = /^[A-Za-z_]\w*$/;

/** The part of a type that C has no layout for. */
function foreignPart(program: Program, type: Ty, seen = new Set<string>()): Ty | undefined {
  return t.findIn(type, (part) => {
    const decl = t.declOf(part);
    if (!decl) return ["vec", "fn", "mutFn", "simd"].includes(part.kind);
    if (decl.syntax.isUnion) return true;
    if (seen.has(t.show(part)) || seen.size > 1000) return false;
    seen.add(t.show(part));
    return memberTypes(program, part).some((member) => foreignPart(program, member, seen));
  });
}

/** No export can stand beside these: they are data, or the way to the functions that other exports hide. */
const RUNTIME_NEEDS = ["stdin", "stdout", "stderr", "dlopen", "dlsym"];

/** Whether C may copy it: it owns nothing, and has no written copy or drop. */
function isPlainData(program: Program, type: Ty, depth = 0): boolean {
  if (t.scalarClass(type) || t.isRef(type)) return true;
  const decl = t.declOf(type);
  const parts = decl?.hooks.size === 0 ? memberTypes(program, type) : t.kindOf(type) === "tuple" ? t.argsOf(type) : [];
  return depth < LIMITS.nesting && parts.length > 0 && parts.every((part) => isPlainData(program, part, depth + 1));
}

function checkBoundary(program: Program, decl: FunctionDecl, signature: Ty): void {
  const refuse = (where: ast.Node, message: string, help?: string): void =>
    program.diagnostics.error("type-mismatch", where.loc, message, { help });
  const { params, result, body, attributes } = decl.syntax;
  const [name, fixed] = [externName(decl), fixedParameters(decl)];
  if (decl.typeParams.length > 0 || decl.self) refuse(decl, "a template or a method cannot be `Extern`");
  else if (!C_NAME.test(name)) refuse(decl, `\`${name}\` is no name that C can spell`);
  else if (body && ((name.startsWith("nadya_") && decl.name !== "nadya_main") || RUNTIME_NEEDS.includes(name)))
    refuse(
      decl,
      name.startsWith("nadya_")
        ? "names that start with `nadya_` belong to the runtime"
        : `the runtime needs the C library's \`${name}\``,
    );
  else if (fixed !== undefined && body) refuse(decl, "an exported function cannot be variadic");
  else if (fixed !== undefined && !(Number.isInteger(fixed) && fixed >= 1 && fixed <= params.length))
    refuse(decl, `the number of parameters before C's \`...\` must be from 1 to ${params.length}`);
  if (body && program.isForPython) return;
  t.argsOf(signature).forEach((type, index) => {
    const where = params[index] ?? result ?? decl;
    const foreign = foreignPart(program, type);
    if (foreign) refuse(where, `${t.describe(foreign)} has no layout in C, so it cannot cross to or from it`);
    else if (
      index < params.length &&
      !t.scalarClass(type) &&
      !t.isRef(type) &&
      !(hasAttribute(attributes, "CAbi") && isPlainData(program, type))
    ) {
      refuse(
        where,
        `only scalars and borrows can be passed to or from C, not ${t.describe(type)}`,
        `borrow it: \`&${params[index].name.text} : ${t.show(type)}\`${isPlainData(program, type) ? ", or mark the function `attr[CAbi]` to pass it by value" : ""}`,
      );
    }
  });
}

/** `nadya_main`, `main`, or else the file's own statements. */
export function findEntry(
  program: Program,
  unit: FileScope,
  source: SourceFile,
  isLibrary: boolean,
): FunctionDecl | undefined {
  const { diagnostics } = program;
  const statements = unit.statements.filter(({ kind }) => kind !== "broken");
  const written = ["nadya_main", "main"].map((name) => unit.values.get(name)).find((decl) => decl?.kind === "fun");
  if (!written) return isLibrary && statements.length === 0 ? undefined : topLevel(unit, source);
  if (statements.length > 0) {
    diagnostics.error(
      "syntax",
      statements[0].loc,
      `a file with \`${written.name}\` has no statements outside its functions`,
      {
        notes: [{ message: "the program starts here", loc: written.loc }],
        help: `move this into \`${written.name}\`; a value for all functions is a \`const\``,
      },
    );
  }
  const signature = written.typeParams.length === 0 ? signatureOf(program, written, []) : t.UNIT;
  const shown = t.show(signature, () => "?");
  if (shown === "() -> ()") return withExitCode(written);
  if (shown === "() -> i32") return written;
  if (!t.hasError(signature)) {
    diagnostics.error(
      "type-mismatch",
      written.loc,
      `\`${written.name}\` takes nothing, and gives the exit code as an \`i32\``,
      {
        help: `write \`fun ${written.name}() -> i32\`; \`args()\` gives the command line`,
      },
    );
  }
  return undefined;
}

/** A `?` in `main` or in a test needs an exit code to give. */
function withExitCode(written: FunctionDecl): FunctionDecl {
  const { unit, syntax } = written;
  const body = syntax.deferred?.text.includes("?") === false ? undefined : ast.bodyOf(syntax);
  if (body?.kind !== "block" || !ast.hasTry(body)) return written;
  const entry = script(unit, body.statements, body.loc, syntax);
  unit.values.set(written.name, entry);
  unit.functions[unit.functions.indexOf(written)] = entry;
  return entry;
}

export function findTests(program: Program, unit: FileScope): FunctionDecl[] {
  return unit.functions.filter(isTest).flatMap((decl) => {
    const { params, result, body } = decl.syntax;
    const isUnit = !result || (result.kind === "tuple" && result.parts.length === 0);
    if (body && isUnit && !decl.self && !isExtern(decl) && params.length + decl.typeParams.length === 0)
      return withExitCode(decl);
    program.diagnostics.error(
      "type-mismatch",
      decl.loc,
      "a test is a plain function that takes nothing and gives nothing",
    );
    return [];
  });
}

function topLevel(unit: FileScope, source: SourceFile): FunctionDecl {
  const { statements } = unit;
  const loc = statements[0]?.loc ?? source.locate(0, 0);
  const end = statements.at(-1)?.loc ?? loc;
  const whole = { ...loc, endLine: end.endLine, endColumn: end.endColumn };
  const name = { text: "nadya_main", loc };
  return script(unit, statements, whole, { kind: "fun", attributes: [], template: [], name, params: [], loc });
}

/** A function that runs statements, and then gives exit code 0. */
function script(unit: FileScope, statements: readonly ast.Statement[], whole: Location, head: ast.Fun): FunctionDecl {
  const { text: name, loc } = head.name;
  const zero: ast.Expr = { kind: "number", text: "0", loc: { ...(statements.at(-1)?.loc ?? loc) } };
  const body: ast.Expr = { kind: "block", statements: [...statements, zero], loc: whole };
  const result: ast.TypeExpr = { kind: "named", path: [{ text: " i32", loc }], args: [], loc };
  return {
    kind: "fun",
    name,
    loc,
    unit,
    isPrivate: true,
    syntax: { ...head, result, body, deferred: undefined },
    typeParams: [],
    isScript: true,
  };
}
