// Keeps what is sound of a body with type errors, so that the same run can report its ownership errors too.
//
// A statement is left out if it has an error, or names a variable that an earlier one of those declares or may assign.
// Nothing flows from those into the rest, so a fault in the rest is a fault of the whole function.

import { compareLocations, type Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { type Context, intrinsic } from "./context.ts";
import type { Expr, Statement, Variable } from "./tree.ts";
import * as t from "./types.ts";

/** `written` holds the body's statements. Gives nothing if an error lies in none of them. */
export function salvage(
  cx: Context,
  written: readonly ast.Node[],
  body: Expr,
  errors: readonly Location[],
): Expr | undefined {
  if (body.kind !== "block") return undefined;
  const parts: Statement[] = body.result ? [...body.statements, body.result] : body.statements;
  const damaged = new Set(errors.map((loc) => statementAt(written, loc)));
  if (damaged.has(-1)) return undefined;
  const named = parts.map((): Variable[] => []);
  for (const { variable, loc } of cx.mentions) named[statementAt(written, loc)]?.push(variable);

  const tainted = new Set<Variable>();
  const kept: Statement[] = [];
  for (const [index, part] of parts.entries()) {
    if (damaged.has(index) || named[index].some((variable) => tainted.has(variable))) {
      for (const variable of named[index])
        if (variable.mutable || statementAt(written, variable.loc) === index) tainted.add(variable);
      // Whether the code after it runs at all is not known.
      if (part.kind === "return") break;
    } else kept.push(part);
  }
  const { type, loc } = body;
  if (body.result && kept.at(-1) === body.result) return { ...body, statements: kept.slice(0, -1) };
  const end = intrinsic("panic", [{ kind: "string", value: "", type: t.STRING, loc }], type, loc);
  return { ...body, statements: kept, result: end };
}

/** The number of the statement that a location starts in, or -1. */
function statementAt(statements: readonly ast.Node[], loc: Location): number {
  let low = 0;
  for (let high = statements.length; low < high; ) {
    const middle = (low + high) >> 1;
    const { file, endLine: line = 0, endColumn: column = 0 } = statements[middle].loc;
    if (compareLocations({ file, line, column }, loc) <= 0) low = middle + 1;
    else high = middle;
  }
  return low < statements.length && compareLocations(statements[low].loc, loc) <= 0 ? low : -1;
}
