// `e?`, as the `match` that it stands for, and the two unions that it opens.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { binding, type Context, inPlace, intrinsic, moved, through, use } from "./context.ts";
import { infer } from "./expressions.ts";
import type { TypeDecl } from "./items.ts";
import type { Expr, Pattern, Variable } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** In `Option` and in `Result`. */
export const SUCCESS = 0;
export const FAILURE = 1;

/** The pattern of a case, with one for each part of its payload. */
export function casePattern(union: Ty, index: number, parts: Pattern[], loc: Location): Pattern {
  const payload: Pattern = { kind: "tuple", parts, type: t.tuple(parts.map(({ type }) => type)), loc };
  return { kind: "case", index, payload, type: union, loc };
}

export function checkTry(cx: Context, { operand: syntax, loc }: ast.ExprOf<"try">): Expr {
  const operand = infer(cx, syntax);
  const { frame } = cx;
  return cx.whenKnown([operand], loc, () => {
    const { type } = through(operand);
    if (!t.isCore(type, "Option") && !t.isCore(type, "Result"))
      return cx.mismatch(loc, `\`?\` opens an \`Option\` or a \`Result\`, not ${t.describe(type)}`);
    const [value, ...causes] = t
      .argsOf(type)
      .map((part): Variable => ({ name: "the payload", type: part, mutable: false, loc }));
    // Nothing else tells the payload of `Error(cause)?`.
    if (t.kindOf(value.type) === "unknown") cx.solver.unify(value.type, cx.withFallback(0, "unit"));
    const exit = frame.isEntry ? endProgram(causes, loc) : passOn(cx, frame.result, type, causes, loc);
    if (exit.kind === "error") return exit;
    const arms = [
      { pattern: casePattern(type, SUCCESS, [binding(value)], loc), body: moved(use(value)) },
      {
        pattern: casePattern(type, FAILURE, causes.map(binding), loc),
        body: { kind: "return" as const, value: exit, type: value.type, loc },
      },
    ];
    return {
      kind: "match",
      subject: intrinsic("copy", [through(operand)], type, operand.loc),
      arms,
      type: value.type,
      loc,
    };
  });
}

function endProgram([cause]: readonly Variable[], loc: Location): Expr {
  const text: Expr = cause ? inPlace(use(cause)) : { kind: "string", value: "None", type: t.STRING, loc };
  const result: Expr = { kind: "constant", value: 1n, type: t.I32, loc };
  return { kind: "block", statements: [intrinsic("eprint", [text], t.UNIT, loc)], result, type: t.I32, loc };
}

function passOn(cx: Context, result: Ty, opened: Ty, causes: readonly Variable[], loc: Location): Expr {
  const types = causes.map(({ type }) => type);
  const wanted = t.declared(t.declOf(opened) as TypeDecl, [t.unknown(), ...types]);
  if (t.hasError(result)) return cx.invalid(loc);
  if (!cx.solver.unify(result, wanted)) {
    const help =
      t.declOf(result) === t.declOf(opened)
        ? "turn one error into the other with `.mapError(…)`"
        : `give the function the result \`${t.show(wanted)}\`, or use \`match\` or \`.unwrap()\``;
    return cx.mismatch(
      loc,
      `\`?\` may return ${t.describe(wanted)}, but the function gives ${t.describe(result)}`,
      help,
    );
  }
  const payload: Expr = {
    kind: "aggregate",
    parts: causes.map((cause) => moved(use(cause))),
    type: t.tuple(types),
    loc,
  };
  return { kind: "case", index: FAILURE, payload, type: result, loc };
}
