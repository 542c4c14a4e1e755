// check-borrows: no action clashes with a live borrow, and no borrow outlives its owner.
//
//   %r = nadyaCore.borrow %x
//   nadyaCore.assign %x, %0              // borrow-conflict, because...
//   %1 = nadyaCore.access %r             // ...the borrow is used afterwards
//
// This file finds the faults, and `explain-borrows.ts` puts them into words. It changes nothing.

import type { Operation } from "../../dialect/ir/graph.ts";
import { opsWithin } from "../../dialect/ir/graph.ts";
import { MARK, symbolName } from "../../dialect/ir/module.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { planDrops } from "./analysis/drop-plan.ts";
import type { Lifetimes } from "./analysis/lifetimes.ts";
import type { Loan } from "./analysis/loans.ts";
import { mayReturn } from "./analysis/loans.ts";
import {
  type Action,
  actionsOf,
  goesWith,
  isChange,
  isField,
  overlaps,
  placeOf,
  startsWith,
} from "./analysis/places.ts";
import type { Step } from "./analysis/timeline.ts";
import { leavesFunction } from "./analysis/timeline.ts";
import { BorrowReporter } from "./explain-borrows.ts";

export const checkBorrows: Pass = {
  name: "check-borrows",
  summary: "Refuses actions that clash with a live borrow, and borrows that outlive their owners.",
  isCheck: true,
  run: eachFunction((func, context) => {
    const lifetimes = context.lifetimesOf(func);
    const report = new BorrowReporter(lifetimes, context.diagnostics);
    // A borrow that leaves the function also outlives a block, but these two say better why it is wrong.
    checkEscapes(lifetimes, report);
    for (const step of lifetimes.timeline.steps) if (leavesFunction(step)) checkResult(lifetimes, step, report);
    for (const step of lifetimes.timeline.steps) {
      for (const action of step.actions) {
        checkAction(lifetimes, step, action, report);
        checkStillThere(lifetimes, action, report);
      }
      for (const op of step.ops) {
        if (op.name === "nadyaCore.swap") checkSwap(step.actions, report);
        // IR without scope ends relies on this: a variable of a loop is gone when it is made again.
        if (op.name === "nadyaCore.push")
          checkAction(lifetimes, step, { kind: "end", place: placeOf(op.result), operand: op.result, op }, report);
      }
    }
    checkDrops(lifetimes, report);
  }),
};

function clashes(action: Action, loan: Loan, facts: TypeFacts): boolean {
  if (!overlaps(action.place, loan.place)) return false;
  if (action.kind === "end") return loan.pins;
  // Re-pointing a borrow leaves its old target as it is.
  if (action.kind === "write") return goesWith(loan.place, action.place.path.length, facts);
  return loan.mutable || isChange(action);
}

function checkAction(lifetimes: Lifetimes, step: Step, action: Action, report: BorrowReporter): void {
  const loans = lifetimes.loans();
  const state = loans.states.before[step.number];
  const side = action.op.name === "nadyaCore.scope_end" ? "after" : "before";
  for (const holder of loans.holdersOf(state, action.place.root)) {
    if (!lifetimes.isLive(holder, step, side)) continue;
    const loan = loans.heldBy(state, holder).find((held) => held.op && clashes(action, held, lifetimes.timeline.facts));
    if (!loan) continue;
    if (action.kind === "end") report.outlivesBlock(loan, action.op, holder, step);
    else {
      report.conflict(loan, action, holder, step);
      return;
    }
  }
}

/** Two elements may be swapped, but not a place with a part of itself. */
function checkSwap([left, right]: readonly Action[], report: BorrowReporter): void {
  if (!right || !overlaps(left.place, right.place)) return;
  if (!startsWith(left.place.path, right.place.path) || !startsWith(right.place.path, left.place.path))
    report.nestedSwap(left, right);
}

/** An element or a borrow's target is found where it is named, so what it lies in must not change before its use. */
function checkStillThere({ timeline }: Lifetimes, action: Action, report: BorrowReporter): void {
  const { place, op } = action;
  if (place.path.length === 0 || place.path[0].op === op.previous) return;
  const first = place.path.find((step) => !isField(step) && step.op.operands[0].type.kind === "lvalue");
  if (!first) return;
  const last = place.path.findLastIndex((step) => !isField(step));
  const disturbs = (other: Action): boolean =>
    isChange(other) && other.place.path.length <= last && overlaps(other.place, place);
  const isInTheWay = (other: Operation): boolean =>
    [other, ...opsWithin(other)].some((inner) => actionsOf(inner, timeline.facts).some(disturbs));
  let between = op.previous;
  while (between && between !== first.op && !isInTheWay(between)) between = between.previous;
  if (between !== first.op) report.stalePlace(action, between);
}

/** Whether the first parameter stands for the callee itself: a lambda's captures, or the `self` of a written copy. */
function ownParameter({ timeline: { func, facts } }: Lifetimes): "captures" | "self" | undefined {
  if (func.has(MARK.lambda)) return "captures";
  const type = func.blocks[0].args[0]?.type;
  return type?.kind === "ref" && facts.writtenCopy(type.target) === symbolName(func) ? "self" : undefined;
}

const isOfFirstParameter = (loan: Loan, func: Operation): boolean =>
  !loan.op && loan.place.root === func.blocks[0].args[0];

function checkResult(lifetimes: Lifetimes, step: Step, report: BorrowReporter): void {
  const own = ownParameter(lifetimes);
  const { func } = lifetimes.timeline;
  for (const loan of lifetimes.loansUsedBy(step)) {
    if (loan.pins) report.returned(loan, step.ops[0]);
    else if (own && isOfFirstParameter(loan, func) && (loan.depth === 0 || loan.mutable))
      report.returnedOwn(own, loan, step.ops[0]);
    else if (!loan.op && !mayReturn(func, func.blocks[0].args.indexOf(loan.place.root), loan.depth ?? 0))
      report.brokenPromise(loan, step.ops[0], mayReturn(func, func.blocks[0].args.indexOf(loan.place.root), 1));
  }
}

function checkEscapes(lifetimes: Lifetimes, report: BorrowReporter): void {
  const { func } = lifetimes.timeline;
  const isCaptured = (loan: Loan): boolean => func.has(MARK.lambda) && isOfFirstParameter(loan, func);
  const escapes = [...lifetimes.loans().escapes.values()];
  for (const escaped of escapes) if (escaped.loan.pins) report.stored(escaped, "local");
  for (const escaped of escapes) {
    const { loan, target } = escaped;
    if (loan.op) continue;
    if (isCaptured(loan) && loan.depth === 0) report.stored(escaped, "captures");
    else if (loan.mutable && (loan.way !== "sealed" || (isCaptured(loan) && !isCaptured(target))))
      report.stored(escaped, "mutable");
    else if (isCaptured(target) && !isCaptured(loan)) report.stored(escaped, "parameter");
  }
}

function checkDrops(lifetimes: Lifetimes, report: BorrowReporter): void {
  const loans = lifetimes.loans().all;
  if (!loans.some(({ pins }) => pins)) return;
  const { roots, steps, flow, homes } = lifetimes.timeline;
  if (roots.some((root) => lifetimes.dropUsesBorrows(root)))
    for (const { cycles } of planDrops(lifetimes)) for (const loan of cycles) report.cycle(loan);
  // Without scope ends, this is how a borrow shows that has left the branch in which its owner was made.
  const homeOf = ({ place }: Loan): number => homes[lifetimes.timeline.idOf(place.root)] ?? 0;
  if (report.hasReported || !loans.some((loan) => loan.pins && homeOf(loan) > 0)) return;
  for (const step of steps) {
    for (const loan of lifetimes.loansUsedBy(step))
      if (loan.pins && homeOf(loan) > 0 && !flow.dominates(homeOf(loan), step.block)) report.outlivesBranch(loan);
  }
}
