// Emits loops. Every `for` gets one shape, an `index` that counts up by one. Once its function is whole, it becomes an
// `scf.for`, unless a `break` or a `return` leaves it.

import { convert, toIndex } from "../../dialect/expansions/scalars.ts";
import { alongAxis, buildWindow } from "../../dialect/expansions/tensors.ts";
import { Block, type Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { compareIntegers } from "../../dialect/ir/rewrite.ts";
import { bitWidth, expectType, INDEX, isUnsigned, rankOf } from "../../dialect/ir/types.ts";
import type { Expr, ExprOf, LoopOptions } from "../check/tree.ts";
import type { Emitter } from "./emitter.ts";
import { emit, emitAll, emitValue } from "./expressions.ts";
import { emitIndices } from "./indices.ts";
import { bindPlace, bindValue } from "./patterns.ts";
import { prepareLoan } from "./places.ts";

function withOptions(e: Emitter, { fastMath }: LoopOptions, emitLoop: () => void): void {
  const outer = e.fastMath;
  e.fastMath ||= fastMath;
  emitLoop();
  e.fastMath = outer;
}

function emitBody(e: Emitter, body: Expr, next: Block, exit: Block, declare: () => void): void {
  e.loops.push({ next, exit, scopeDepth: e.depth, waitingCount: e.waiting.length });
  e.inScope(body.loc, () => {
    declare();
    emit(e, body);
  });
  e.loops.pop();
  e.branch(next);
}

export function emitWhile(e: Emitter, { condition, body, options }: ExprOf<"while">): void {
  const [header, inside, exit] = [new Block(), new Block(), new Block()];
  withOptions(e, options, () => {
    e.branch(header);
    e.enter(header);
    e.branchIf(
      e.inScope(condition.loc, () => emitValue(e, condition)),
      inside,
      exit,
    );
    e.enter(inside);
    emitBody(e, body, header, exit, () => {});
  });
  e.enter(exit);
}

function emitCounted(
  e: Emitter,
  start: Value,
  end: Value,
  { body, options }: ExprOf<"for" | "forIn">,
  declare: (count: Value) => void,
): void {
  const [header, inside, latch, exit] = [new Block([INDEX]), new Block(), new Block(), new Block()];
  const [count] = header.args;
  e.branch(header, [start]);
  e.enter(header);
  const { attributes } = e.branchIf(compareIntegers(e, "slt", count, end), inside, exit);
  attributes[MARK.loop] = true;
  if (options.parallel) attributes[MARK.parallel] = true;
  e.enter(inside);
  withOptions(e, options, () => emitBody(e, body, latch, exit, () => declare(count)));
  e.enter(latch);
  e.branch(header, [e.value("arith.addi", [count, e.constant(1)])]);
  e.enter(exit);
}

export function emitFor(e: Emitter, expr: ExprOf<"for">): void {
  const type = e.lower(expr.counter.type);
  const bounds = emitAll(e, expr.step ? [expr.start, expr.end, expr.step] : [expr.start, expr.end]);
  const [start, end, step] = bounds.map((bound) => toIndex(e, bound));
  const declare = (counter: Value): void => {
    if (expr.counter.kind === "binding") e.declare(expr.counter.variable, convert(e, counter, type), "counter");
  };
  if (!step && !(isUnsigned(type) && bitWidth(type) === 64)) {
    emitCounted(e, start, end, expr, declare);
    return;
  }
  const stride = step ?? e.constant(1);
  const trips = tripCount(e, start, end, stride, isUnsigned(type), isUnsigned(bounds[2]?.type ?? type));
  emitCounted(e, e.constant(0), trips, expr, (count) =>
    declare(e.value("arith.addi", [start, e.value("arith.muli", [count, stride])])),
  );
}

/** Counting the iterations first is what keeps the counter from wrapping. */
function tripCount(
  e: Emitter,
  start: Value,
  end: Value,
  step: Value,
  isCounterUnsigned: boolean,
  isStepUnsigned: boolean,
): Value {
  const [zero, one] = [e.constant(0), e.constant(1)];
  const select = (condition: Value, a: Value, b: Value): Value => e.value("arith.select", [condition, a, b]);
  e.check(compareIntegers(e, "ne", step, zero), "the step of a loop is 0");
  const goesUp = compareIntegers(e, isStepUnsigned ? "ugt" : "sgt", step, zero);
  const [low, high] = [select(goesUp, start, end), select(goesUp, end, start)];
  const stride = select(goesUp, step, e.value("arith.subi", [zero, step]));
  const lastOffset = e.value("arith.subi", [e.value("arith.subi", [high, low]), one]);
  const steps = e.value("arith.minui", [e.value("arith.divui", [lastOffset, stride]), e.constant(2n ** 63n - 2n)]);
  return select(
    compareIntegers(e, isCounterUnsigned ? "ult" : "slt", low, high),
    e.value("arith.addi", [steps, one]),
    zero,
  );
}

/** Without sign, the sum cannot overflow. */
export const divideUp = (e: Emitter, length: Value, step: Value): Value =>
  e.value("arith.divui", [e.value("arith.addi", [length, e.value("arith.subi", [step, e.constant(1)])]), step]);

export function emitForIn(e: Emitter, expr: ExprOf<"forIn">): void {
  const lend = prepareLoan(e, expr.source);
  const [size] = expr.chunk ? emitIndices(e, expr.chunk) : [];
  const reference = lend();
  const whole = (): Value => e.value("nadyaCore.access", [reference]);
  const length = e.value("nadyaCore.dim", [whole()], { axis: 0 });
  const { target, mutable } = expectType(reference.type, "ref");
  if (size || rankOf(target) > 1) {
    if (size)
      e.check(compareIntegers(e, "sgt", size, e.constant(0)), "the size of a chunk must be above 0, not {}", [size]);
    emitCounted(e, e.constant(0), size ? divideUp(e, length, size) : length, expr, (count) => {
      const start = size ? e.value("arith.muli", [count, size]) : count;
      const cut = { start, count: size && e.value("arith.minsi", [size, e.value("arith.subi", [length, start])]) };
      const place = whole();
      bindValue(
        e,
        expr.pattern,
        e.at(expr.source.loc, () => buildWindow(e, place, alongAxis(place, 0, cut), mutable)),
      );
    });
    return;
  }
  emitCounted(e, e.constant(0), length, expr, (count) => {
    const element = (): Value => e.value("nadyaCore.element", [whole(), count]);
    bindPlace(e, expr.pattern, element, true);
    // The loop uses its borrow in every iteration, even one that binds nothing.
    if (expr.pattern.kind === "wildcard") e.value("nadyaCore.dim", [whole()], { axis: 0 });
  });
}
