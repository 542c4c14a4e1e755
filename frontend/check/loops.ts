// Checks loops. One over an iterator becomes a `while` that matches on `next`.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { checkAttributes, hasAttribute } from "./attributes.ts";
import { binding, type Context, moved, through, throughBorrows, unit, use } from "./context.ts";
import { check, checkInteger, checkThrough, infer } from "./expressions.ts";
import { checkCondition } from "./operators.ts";
import { casePattern, FAILURE, SUCCESS } from "./question.ts";
import { checkIrrefutable } from "./statements.ts";
import { coreSections, isLost, mendingHelp } from "./traits.ts";
import type { Arm, Expr, LoopOptions, Statement, Variable } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { callByName } from "./value-calls.ts";

export function checkLoop(cx: Context, expr: ast.ExprOf<"while" | "for" | "forIn">): Expr {
  const { attributes, loc } = expr;
  checkAttributes(attributes, expr.kind === "while" ? "loop" : "for", cx.diagnostics);
  const options: LoopOptions = {
    parallel: hasAttribute(attributes, "Parallel"),
    fastMath: hasAttribute(attributes, "FastMath"),
  };
  const loop = { hasBreak: false };
  const body = (): Expr => {
    const { exits } = cx;
    cx.frame.loops.push(loop);
    cx.exits = { ...exits, loop };
    const checked = check(cx, expr.body, t.UNIT);
    cx.exits = exits;
    cx.frame.loops.pop();
    return checked;
  };
  const common = { options, type: t.UNIT, loc };
  if (expr.kind === "while") {
    const parts = { condition: checkCondition(cx, expr.condition), body: body() };
    return {
      kind: "while",
      ...parts,
      isEndless: expr.condition.kind === "bool" && expr.condition.value && !loop.hasBreak,
      ...common,
    };
  }
  return cx.inScope((): Expr => {
    if (expr.kind === "for") {
      const type = t.unknown(t.INTEGER);
      const start = checkThrough(cx, expr.start, type);
      const end = checkThrough(cx, expr.end, start.kind === "error" ? t.ERROR : type);
      const step = expr.step && checkStep(cx, expr.step, type);
      if ([start, end].some(({ kind }) => kind === "error")) cx.abandon(type);
      if (expr.pattern.kind === "name" && expr.pattern.mutable)
        cx.error("immutable", expr.pattern.loc, "a loop's counter is immutable");
      return {
        kind: "for",
        counter: checkIrrefutable(cx, expr.pattern, type, {}, "for"),
        start,
        end,
        step,
        body: body(),
        ...common,
      };
    }
    const chunks = argumentsOfChunks(cx, expr.source);
    const operand = infer(cx, chunks?.[0] ?? expr.source);
    const chunk = chunks && checkInteger(cx, chunks[1]);
    cx.solver.propagate();
    if (!chunk && coreSections(cx.program, throughBorrows(operand.type), "Iterator").length > 0) {
      if (options.parallel)
        cx.error("data-race", loc, "an iterator gives its items one after another, so this loop cannot be parallel", {
          help: "`collect` the items, and loop over that `vec`",
        });
      return iterate(cx, operand, expr.pattern, body, options, loc);
    }
    const isMutable = t.kindOf(operand.type) === "mutRef";
    const source = through(operand);
    const isTensor = t.kindOf(source.type) === "tensor";
    if (chunk && !isTensor && !t.hasError(source.type))
      cx.mismatch(source.loc, `\`chunks\` needs a tensor, not ${t.describe(source.type)}`);
    const rank = isTensor ? t.sizeOf(source.type) - Number(!chunk) : 0;
    const pattern =
      rank > 0
        ? checkIrrefutable(cx, expr.pattern, t.ref(t.tensor(t.argsOf(source.type)[0], rank), isMutable), {}, "for")
        : checkIrrefutable(
            cx,
            expr.pattern,
            chunk ? t.ERROR : iteratedType(cx, source),
            isMutable ? { mode: "mutableBorrow" } : { isShared: true },
            "for",
          );
    const lent: Expr = {
      kind: "borrow",
      target: source,
      mutable: isMutable,
      allowsValue: true,
      type: t.ref(source.type, isMutable),
      loc: operand.loc,
    };
    return { kind: "forIn", pattern, source: lent, chunk, body: body(), ...common };
  });
}

function argumentsOfChunks(cx: Context, source: ast.Expr): readonly ast.Expr[] | undefined {
  if (source.kind !== "call" || source.callee.kind !== "name" || source.args.length !== 2) return undefined;
  const { text } = source.callee.name;
  const isBuiltin =
    text === "chunks" &&
    !cx.hasVariable(text) &&
    !cx.program.lookup(cx.types.unit, text, "values") &&
    !cx.program.lookup(cx.types.unit, text, "types");
  return isBuiltin ? source.args : undefined;
}

/** `{ let mut it = move(source); while(true) { match it.next() with | Some pattern -> body | None -> break } }` */
function iterate(
  cx: Context,
  source: Expr,
  syntax: ast.Pattern,
  body: () => Expr,
  options: LoopOptions,
  loc: Location,
): Expr {
  if (t.kindOf(source.type) === "ref") {
    cx.error("immutable", source.loc, "an iterator cannot advance behind a `&`", {
      help: "lend it with `&mut`, or loop over a `copy(…)` of it",
    });
    return iterate(
      cx,
      { kind: "error", type: throughBorrows(source.type), loc: source.loc },
      syntax,
      body,
      options,
      loc,
    );
  }
  const iterator: Variable = {
    name: "iterator",
    type: source.type,
    mutable: true,
    origin: "iterator",
    loc: source.loc,
  };
  const [{ syntax: section }] = coreSections(cx.program, throughBorrows(source.type), "Iterator");
  const maySkip = section.functions.some(({ name }) => name.text === "nextOrSkip");
  const name = { text: maySkip ? "nextOrSkip" : "next", loc: source.loc };
  const next = callByName(cx, through(use(iterator)), name, [], [], source.loc);
  const option = maySkip ? (t.argsOf(next.type)[0] ?? t.ERROR) : next.type;
  const item = casePattern(
    option,
    SUCCESS,
    [checkIrrefutable(cx, syntax, t.argsOf(option)[0] ?? t.ERROR, {}, "for")],
    syntax.loc,
  );
  const matchOn = (subject: Expr, some: Arm, none: Expr): Expr => ({
    kind: "match",
    subject,
    arms: [some, { pattern: casePattern(subject.type, FAILURE, [], syntax.loc), body: none }],
    type: t.UNIT,
    loc,
  });
  // Two matches, since LLVM would join the tests of one, and then not see where the loop ends.
  const given: Variable = { name: "item", type: option, mutable: false, loc: source.loc };
  const onItem: Arm = { pattern: item, body: body() };
  const onTurn: Arm = maySkip
    ? {
        pattern: casePattern(next.type, SUCCESS, [binding(given)], syntax.loc),
        body: matchOn(moved(use(given)), onItem, unit(loc)),
      }
    : onItem;
  const condition: Expr = { kind: "constant", value: 1n, type: t.BOOL, loc };
  const turn: Expr = matchOn(next, onTurn, { kind: "break", type: t.UNIT, loc });
  const statements: Statement[] = [
    { kind: "let", pattern: binding(iterator), value: t.isRef(source.type) ? source : moved(source), loc: source.loc },
    { kind: "while", condition, body: turn, isEndless: false, options, type: t.UNIT, loc },
  ];
  return { kind: "block", statements, type: t.UNIT, loc };
}

/** A step has the counter's type, except that a negative literal may count an unsigned counter down. */
function checkStep(cx: Context, step: ast.Expr, counter: Ty): Expr {
  const isNegative =
    step.kind === "unary" &&
    step.operator === "-" &&
    step.operand.kind === "number" &&
    /^[\d_]+$/.test(step.operand.text);
  return checkThrough(cx, step, isNegative ? t.scalar("i64") : counter);
}

function iteratedType(cx: Context, source: Expr): Ty {
  const element = t.unknown();
  cx.solver.harden(source.type);
  const kind = t.kindOf(source.type);
  if (cx.solver.unify(source.type, kind === "tensor" ? t.tensor(element, 1) : t.vec(element))) return element;
  if (kind === "declared" && isLost(cx.program, source.type, "Iterator")) return cx.invalid(source.loc).type;
  return cx.mismatch(
    source.loc,
    `\`for … in\` goes over a \`vec\`, a tensor or an \`Iterator\`, not ${t.describe(source.type)}`,
    kind === "declared" ? mendingHelp(source.type, "Iterator<T>", ["next"]) : "to count, write `for(i from 0 to n)`",
  ).type;
}
