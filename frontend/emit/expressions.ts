// Emits expressions: the dispatch, operands, and calls.

import { type ElementsAttribute, elementsAttr, symbolAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { contentType, expectType, functionType, refType } from "../../dialect/ir/types.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { hasAttribute } from "../check/attributes.ts";
import { numberAs } from "../check/literals.ts";
import type { Positions } from "../check/tree.ts";
import { type Computed, type Expr, type ExprOf, isPlace, settled } from "../check/tree.ts";
import { kindOf } from "../check/types.ts";
import { emitBlock, emitIf, emitJump } from "./control.ts";
import type { Emitter, Locator, MaybeResult, Result } from "./emitter.ts";
import { emitExpansion } from "./expansions.ts";
import { callSelf, emitLambda, emitSelf } from "./functions.ts";
import { emitIntrinsic } from "./intrinsics.ts";
import { emitFor, emitForIn, emitWhile } from "./loops.ts";
import { applyElementwise } from "./operators.ts";
import { emitMatch } from "./patterns.ts";
import { emitAssignment, emitField, emitVariable, prepare, prepareBorrow, usePlace } from "./places.ts";
import { emitSlice } from "./slices.ts";

/**
 * `movableDepth` is set where the expression is the result of blocks: a variable that one of those blocks declares,
 * at that depth or deeper, is then moved instead of copied.
 */
export function emit(e: Emitter, source: Expr, movableDepth = Infinity): Result {
  const expr = settled(source);
  const outer = e.loc;
  e.loc = e.site ?? expr.loc;
  const result = dispatch(e, expr, movableDepth) ?? undefined;
  e.loc = outer;
  return result;
}

function dispatch(e: Emitter, expr: Expr, movableDepth: number): MaybeResult {
  switch (expr.kind) {
    case "constant":
      return e.constant(numberAs(expr, e.lower(expr.type)), e.lower(expr.type));
    case "string":
      return e.value("nadyaCore.text", [], { value: expr.value });
    case "global":
      return borrowGlobal(e, expr.data);
    case "service": {
      const args = emitAll(e, expr.args);
      const type = functionType(typesOf(args), [e.lower(expr.type)]);
      return e.call(e.instances.serviceSymbol(expr.service, type, expr.loc), args).result;
    }
    case "variable":
      return emitVariable(e, expr, movableDepth);
    case "field":
      return emitField(e, expr);
    case "element":
    case "indexed":
    case "access":
      return usePlace(e, prepare(e, expr)());
    case "slice":
      return emitSlice(e, expr);
    case "borrow":
      return prepareBorrow(e, expr)();
    case "aggregate":
      return expr.parts.length === 0 && e.lower(expr.type).kind === "tuple"
        ? undefined
        : e.aggregate(e.lower(expr.type), arranged(emitAll(e, expr.parts), expr.positions));
    case "case":
      return e.value("nadyaCore.wrap", [emitValue(e, expr.payload)], { index: expr.index }, e.lower(expr.type));
    case "call":
      return emitCall(e, expr);
    case "callValue":
      return emitValueCall(e, expr);
    case "function":
      return e.value(
        "nadyaCore.function",
        [],
        { callee: symbolAttr(e.instances.symbolOf(expr.callee, expr.loc)) },
        e.lower(expr.type),
      );
    case "lambda":
      return emitLambda(e, expr);
    case "self":
      return emitSelf(e, e.lower(expr.type));
    case "elementwise":
      return applyElementwise(e, expr.operation, emitAll(e, expr.args, emitOperand), e.lower(expr.type));
    case "intrinsic":
      return emitIntrinsic(e, expr);
    case "assign":
      return emitAssignment(e, expr);
    case "block":
      return emitBlock(e, expr, movableDepth);
    case "if":
      return emitIf(e, expr, movableDepth);
    case "match":
      return emitMatch(e, expr, movableDepth);
    case "while":
      return emitWhile(e, expr);
    case "for":
      return emitFor(e, expr);
    case "forIn":
      return emitForIn(e, expr);
    case "return":
    case "break":
    case "continue":
      return emitJump(e, expr);
    case "error":
      for (const operand of expr.operands ?? []) e.discard(emit(e, operand));
      if (expr.diverges) e.create("nadyaCore.panic", [e.value("nadyaCore.text", [], { value: "" })]);
      return e.unreachableValue(expr.type);
    case "deferred":
      throw new Error("an expression that was never resolved reached the emitter");
  }
}

/** It is taken once, where the function starts, so that loops see it as they see a parameter. */
function borrowGlobal(e: Emitter, data: Computed): Value {
  if (!e.globals.has(data)) {
    const { first } = e.func.blocks[0];
    const builder = first ? Builder.before(e.module, first) : e;
    const global = symbolAttr(e.instances.globalSymbol(data));
    e.globals.set(data, builder.value("nadyaCore.borrow_global", [], { global }, refType(e.lower(data.type), false)));
  }
  return e.globals.get(data) as Value;
}

export const arranged = <T>(values: T[], positions: Positions | undefined): T[] =>
  positions ? values.map((_, position) => values[positions.indexOf(position)]) : values;

/** A value that its consumer will own. */
export const emitValue = (e: Emitter, expr: Expr): Value => e.materialize(emit(e, expr));

/** A value that is only looked at. What is reached through a borrow is shown where it lies, and not copied. */
export function emitOperand(e: Emitter, source: Expr): Value {
  const expr = settled(source);
  return expr.kind === "access" && expr.implicit
    ? e.at(expr.loc, () => look(e, prepare(e, expr)()))
    : emitValue(e, expr);
}

export function look(e: Emitter, place: Value): Value {
  return e.value(e.facts.isTrivial(contentType(place.type)) ? "nadyaCore.copy" : "nadyaCore.read", [place]);
}

/** Emits code while `value` waits for its consumer. */
export function holding<T>(e: Emitter, value: Value, emitRest: () => T): T {
  e.waiting.push(value);
  const result = emitRest();
  e.waiting.pop();
  return result;
}

/** Evaluates operands from left to right. */
export function emitAll(e: Emitter, exprs: readonly Expr[], emitOne = emitValue): Value[] {
  const start = e.waiting.length;
  for (const expr of exprs) e.waiting.push(emitOne(e, expr));
  return e.waiting.splice(start);
}

/** The numbers of a list, if it has some and all are constants. */
export function constantsOf(e: Emitter, exprs: readonly Expr[]): ElementsAttribute | undefined {
  const constants = exprs.map(settled);
  if (constants.length === 0 || !constants.every((expr) => expr.kind === "constant")) return undefined;
  const type = e.lower(constants[0].type);
  return elementsAttr(
    type,
    constants.map((constant) => numberAs(constant, type)),
  );
}

/** A receiver that is a place is borrowed or copied after the arguments; any other is evaluated before them. */
function prepareReceiver(e: Emitter, receiver: Expr): Locator | undefined {
  if (receiver.kind === "borrow") return prepareBorrow(e, receiver);
  if (receiver.kind === "variable" || receiver.kind === "field")
    return isFixed(receiver) ? () => emitValue(e, receiver) : undefined;
  if (!isPlace(receiver)) return undefined;
  const locate = prepare(e, receiver);
  return () => e.at(receiver.loc, () => usePlace(e, locate()));
}

/** Whether naming the place evaluates nothing. */
function isFixed(source: Expr): boolean {
  const expr = settled(source);
  return expr.kind === "variable" || ((expr.kind === "field" || expr.kind === "access") && isFixed(expr.base));
}

function emitCall(e: Emitter, call: ExprOf<"call">): Result {
  const { args, hasReceiver, positions, loc } = call;
  if (hasAttribute(call.callee.decl.syntax.attributes, "Expand")) return emitExpansion(e, call);
  const callee = call.callee.site && e.site ? { ...call.callee, site: e.site } : call.callee;
  const receiver = hasReceiver ? prepareReceiver(e, settled(args[0])) : undefined;
  const values = emitAll(e, receiver ? args.slice(1) : args);
  return e.call(
    e.instances.symbolOf(callee, e.site ?? loc),
    arranged(receiver ? [receiver(), ...values] : values, positions),
  ).results[0];
}

function emitValueCall(e: Emitter, { callee, args }: ExprOf<"callValue">): Result {
  if (settled(callee).kind === "self") return callSelf(e, emitAll(e, args));
  const locate = prepare(e, callee, kindOf(callee.type) === "mutFn");
  const values = emitAll(e, args);
  return callPlace(
    e,
    e.at(callee.loc, () => borrowCallee(e, locate())),
    values,
  );
}

export const borrowCallee = (e: Emitter, place: Value): Value =>
  e.borrow(place, expectType(contentType(place.type), "fn").mutable);

export function callPlace(e: Emitter, callee: Value, args: readonly Value[]): Result {
  return e.create("func.call_indirect", [e.value("nadyaCore.code", [callee]), callee, ...args]).results[0];
}
