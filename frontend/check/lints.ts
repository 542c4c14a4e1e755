// Warnings for code that compiles, and does not do what it seems to.

import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import * as ast from "../syntax/ast.ts";
import { looksLikeQuote } from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { findPart } from "./traits.ts";
import type { Expr } from "./tree.ts";
import { childrenOf, isPlace, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** For a statement, whose value nothing takes. */
export function warnIfUnused(cx: Context, written: ast.Expr, checked: Expr): void {
  if (cx.types.unit.isLibrary || t.isUnit(checked.type)) return;
  cx.finally(() => {
    const { type, loc } = checked;
    const syntax = ast.ungroup(written);
    if (t.isUnsettled(type) || t.isUnit(type) || ["return", "break", "continue"].includes(syntax.kind)) return;
    if (t.isCore(type, "Result") && !isPlace(checked) && !isPanic(checked))
      cx.diagnostics.warning(
        "unused-result",
        loc,
        "this `Result` is dropped unread, so an error would pass unnoticed",
        {
          help: "open it with `?`, `.unwrap()` or `match`, or write `let _ = …` if that is meant",
        },
      );
    else if (onlyComputes(cx, syntax, settled(checked)))
      cx.diagnostics.warning("unused-value", loc, "this value is computed and not used", { help: helpFor(syntax) });
  });
}

const isPanic = (expr: Expr): boolean => expr.kind === "intrinsic" && expr.name === "panic";

function onlyComputes(cx: Context, syntax: ast.Expr, checked: Expr): boolean {
  if (syntax.kind === "binary") return syntax.operator !== "&&" && syntax.operator !== "||";
  if (syntax.kind === "unary") return syntax.operator === "-" || syntax.operator === "!";
  // Naming a value with a written copy or drop does something: it is copied, and lives until here.
  const runsCode = (part: Ty): boolean => t.isFunction(part) || t.isRef(part) || (t.declOf(part)?.hooks.size ?? 0) > 0;
  const isIdle = (part: Expr): boolean =>
    ["constant", "string", "variable", "field", "aggregate", "case", "function"].includes(part.kind) &&
    (part.kind === "function" || !findPart(cx.program, part.type, runsCode));
  return checked.kind === "elementwise" || syntax.kind === "format" || reachable([checked], childrenOf).every(isIdle);
}

function helpFor(syntax: ast.Expr): string {
  if (syntax.kind === "binary" && syntax.operator === "==") return "to assign, write `<-`";
  let first = syntax;
  while (first.kind === "binary") first = first.left;
  return first.kind === "unary" && first.operator === "-"
    ? "a line that starts with `-` is a new statement; put the operator at the end of the line above"
    : "use it, or write `let _ = …` if that is meant";
}

/** `[x; n]` is `n` times `x` in other languages. */
export function warnIfRepeated(
  cx: Context,
  { elements, looksRepeated, loc }: ast.ExprOf<"vec">,
  checked: readonly Expr[],
): void {
  if (!looksRepeated) return;
  cx.finally(() => {
    const [, count] = checked;
    const isCount =
      count.kind === "constant"
        ? typeof count.value === "bigint"
        : t.scalarClass(count.type) === t.INTEGER || (count.kind === "error" && elements[1].kind === "name");
    if (isCount)
      cx.diagnostics.warning("semicolon-in-list", loc, "this list has two elements: `;` only separates them", {
        help: "for one value many times, write `tensor((n,), x)`; for two elements, write `,`",
      });
  });
}

export function warnIfNoQuote(diagnostics: Diagnostics, expr: ast.Expr): void {
  if (looksLikeQuote(expr))
    diagnostics.warning("not-a-quote", expr.loc, "this is the `!` of a block, and no quote", {
      help: "write `!( … )` for that; a quote stands in a splice, or in a function with `code` in its signature",
    });
}
