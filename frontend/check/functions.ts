// Checks one function's body, for one choice of its template's arguments.

import { Context } from "./context.ts";
import { check } from "./expressions.ts";
import { isExtern } from "./items.ts";
import type { Program } from "./program.ts";
import { functionScope, signatureOf } from "./resolve-type.ts";
import { salvage } from "./salvage.ts";
import type { Body, Expr, FunctionRef } from "./tree.ts";
import * as t from "./types.ts";

/** Nothing if the function has no body, or errors leave nothing of it. */
export function checkFunction(program: Program, { decl, typeArgs }: FunctionRef): Body | undefined {
  const { diagnostics } = program;
  const { syntax } = decl;
  const errorsBefore = diagnostics.errorCount;
  const signature = signatureOf(program, decl, typeArgs);
  if (!syntax.body) {
    const help = "add one in `{ }`, or declare a C function with `attr[Extern]`";
    if (!isExtern(decl)) diagnostics.error("syntax", decl.loc, `the function \`${decl.name}\` has no body`, { help });
    return undefined;
  }
  if (program.isBroken(decl.isScript ? decl.unit.statements : [syntax.body])) return undefined;
  const cx = new Context(functionScope(program, decl, typeArgs), t.resultOf(signature));
  cx.frame.isScript = decl.isScript;
  const params = syntax.params.map(({ name, mutable }, index) =>
    cx.declare({ name: name.text, type: t.argsOf(signature)[index], mutable, loc: name.loc }),
  );
  const body: Expr = check(cx, syntax.body, cx.frame.result);
  const hasErrors = (): boolean => cx.damage.length > 0 || diagnostics.errorCount > errorsBefore;
  cx.finish(hasErrors);
  if (t.hasError(signature)) return undefined;
  if (!hasErrors()) return { params, body };
  const errors = [...cx.damage, ...diagnostics.errorsFrom(errorsBefore).map(({ loc }) => loc)];
  const rest = syntax.body.kind === "block" ? salvage(cx, syntax.body.statements, body, errors) : undefined;
  return rest && { params, body: rest, isPartial: true };
}
