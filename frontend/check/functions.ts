// Checks one function's body, for one choice of its template's arguments.

import { compareLocations } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { bodyOf } from "../syntax/ast.ts";
import { isStaged } from "./computed.ts";
import { Context } from "./context.ts";
import { isolateErrors } from "./error-nodes.ts";
import { check } from "./expressions.ts";
import type { FunctionDecl } from "./items.ts";
import { isExtern, isTest } from "./items.ts";
import type { Program } from "./program.ts";
import { functionScope, signatureOf } from "./resolve-type.ts";

import type { Body, Expr, FunctionRef } from "./tree.ts";
import * as t from "./types.ts";

/** Nothing if the function has no body, or its signature has an error. */
export function checkFunction(program: Program, { decl, typeArgs }: FunctionRef): Body | undefined {
  const { diagnostics, splicedBodies } = program;
  const { syntax } = decl;
  const key = (): string => t.spell(t.tuple(typeArgs));
  if (splicedBodies.get(decl)?.has(key())) return splicedBodies.get(decl)?.get(key());
  const errorsBefore = diagnostics.errorReports;
  const signature = signatureOf(program, decl, typeArgs);
  if (!syntax.body) {
    const help = "add one in `{ }`, or declare a C function with `attr[Extern]`";
    if (!isExtern(decl)) diagnostics.error("syntax", decl.loc, `the function \`${decl.name}\` has no body`, { help });
    return undefined;
  }

  const cx = new Context(functionScope(program, decl, typeArgs), t.resultOf(signature));
  cx.frame.isScript = decl.isScript;
  cx.frame.isEntry = decl === program.entry || isTest(decl);
  cx.isStaged = isStaged(program, decl);
  const params = syntax.params.map(({ name, mutable }, index) =>
    cx.declare({ name: name.text, type: t.argsOf(signature)[index], mutable, loc: name.loc }),
  );
  const body: Expr = check(cx, bodyOf(syntax) as ast.Expr, cx.frame.result);
  const hasErrors = (): boolean => cx.damage.length > 0 || diagnostics.errorReports > errorsBefore;
  cx.finish(hasErrors);
  const result = t.hasError(signature) ? undefined : { params, body, isPartial: hasErrors() };
  if (result?.isPartial) isolateErrors(cx, body);
  if (cx.hasSplices) splicedBodies.set(decl, (splicedBodies.get(decl) ?? new Map()).set(key(), result));
  return result;
}

/** A template is checked for each use. With none, its names can still be looked up. */
export function checkUnusedTemplate(program: Program, decl: FunctionDecl): void {
  const { diagnostics } = program;
  const found = diagnostics.setAside(() =>
    checkFunction(program, { decl, typeArgs: decl.typeParams.map(() => t.ERROR) }),
  );
  const body = decl.syntax.body?.loc;
  for (const { code, loc, message, notes, help } of found)
    if (code === "unknown-name" && message.startsWith("unknown ") && body && compareLocations(body, loc) <= 0)
      diagnostics.warning(code, loc, message, { notes, help });
}
