// join-loops: brings together generates and whole reductions that share tensors, so that they can run as one loop.
//
//   %v = tensor.generate { vel[i] - pos[i] }          check …
//   check …                                     =>    %v = tensor.generate { vel[i] - pos[i] }
//   %p = tensor.generate { pos[i] + v[i] }            %p = tensor.generate { pos[i] + v[i] }
//   %s = nadyaCore.reduce %p                          %s = nadyaCore.reduce (tensor.generate { p[i] })
//
// Legal when the bodies only compute, and what lies between them can go first or last.

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, statementsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import { contentType, isScalar, rankOf, scalarIn } from "../../dialect/ir/types.ts";
import { isSoundShape } from "../../dialect/ops/folds.ts";
import { isWholeFold, sourcesOf } from "../indices/generators.ts";
import { placeOf, placeShownBy } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { removeDeadOps } from "../values/clean-up.ts";
import type { Interference } from "../values/interference.ts";
import { requireElements } from "./lowering/reductions.ts";
import type { Member } from "./plan/plan.ts";
import { resultOf, TensorPlan } from "./plan/plan.ts";

const MAX_BETWEEN = 200;
const MAY_GO_FIRST = /^nadyaCore\.(check|count|dim|read|move|access)$/;

export const joinLoops: Pass = {
  name: "join-loops",
  summary: "Runs consecutive updates and reductions of tensors in one loop.",
  run: eachFunction((func, { module, options }) => {
    const plan = new TensorPlan(func, module.facts, { ...options, level: 1 });
    const folds = options.threads === "all" ? [] : statementsWithin(func).filter(isWholeFold);
    const lent = folds.flatMap((op) => giveGenerate(module, plan, op) ?? []);
    const joined = new Set<Operation>();
    for (const op of statementsWithin(func)) {
      if (joined.has(op) || !plan.memberAt(op)) continue;
      while (joinNext(module, plan, plan.membersFrom(op)));
      const members = plan.membersFrom(op);
      for (const { generate } of members.length > 1 ? members : []) joined.add(generate);
    }
    for (const generate of lent) if (!joined.has(generate)) takeBack(generate);
    if (lent.length > 0) removeDeadOps(func, module.facts);
  }),
};

/** Puts a reduction in the form of a member: a generate of its own, the reduction, and a drop. Gives a new generate. */
function giveGenerate(module: Module, plan: TensorPlan, reduction: Operation): Operation | undefined {
  const [tensor] = reduction.operands;
  if (tensor.op && plan.streamOf(tensor.op)) {
    tensor.users.find(({ name }) => name === "nadyaCore.drop")?.moveAfter(reduction);
    return undefined;
  }
  const builder = Builder.before(module, reduction);
  const extents =
    tensor.definedBy("tensor.generate")?.operands ??
    Array.from({ length: rankOf(tensor.type) }, (_, axis) => builder.value("nadyaCore.dim", [tensor], { axis }));
  const generate = buildGenerate(builder, extents, scalarIn(tensor.type), (indices) =>
    builder.value("tensor.extract", [tensor, ...indices]),
  ).op as Operation;
  reduction.setOperand(0, generate.result);
  Builder.after(module, reduction).create("nadyaCore.drop", [generate.result]);
  return generate;
}

function takeBack(generate: Operation): void {
  generate.result.users.find(({ name }) => name === "nadyaCore.drop")?.erase();
  generate.replaceWith(sourcesOf(generate)[0]);
}

const isScalarOp = (op: Operation, name: RegExp): boolean =>
  name.test(op.name) && isScalar(contentType(op.operands[0].type));

/** The ops after a run, up to the next generate: those that can go before the run, and those that can wait. */
function sortFollowing(
  interference: Interference,
  members: readonly Member[],
): { early: Operation[]; late: Operation[]; next: Operation } {
  const sources = members.flatMap(({ generate }) => sourcesOf(generate));
  const unready = new Set(members.map(resultOf));
  const [early, late]: Operation[][] = [[], []];
  const mayGoFirst = (op: Operation): boolean =>
    (op.definition.effect === "none" || MAY_GO_FIRST.test(op.name) || isScalarOp(op, /^nadyaCore\.copy$/)) &&
    !op.operands.some((operand) => unready.has(operand)) &&
    !sources.some((source) => interference.changes(op, placeShownBy(source))) &&
    !op.operands.some(
      (operand) =>
        operand.type.kind === "lvalue" && late.some((other) => interference.touches(other, placeOf(operand))),
    );
  const mayWait = (op: Operation): boolean =>
    (op.definition.effect === "none" && op.results.every(({ type }) => isScalar(type))) ||
    isScalarOp(op, /^nadyaCore\.(copy|assign|push)$/) ||
    (op.name === "nadyaCore.drop" && op.operands[0].type.kind === "tensor");

  let next = members[members.length - 1].end.next as Operation;
  for (; next.next && early.length + late.length < MAX_BETWEEN; next = next.next) {
    if (mayGoFirst(next)) early.push(next);
    else if (mayWait(next)) {
      late.push(next);
      for (const result of next.results) unready.add(result);
    } else break;
  }
  return { early, late, next };
}

/** Moves away what parts a run from the next generate. Says whether the run has grown. */
function joinNext(module: Module, plan: TensorPlan, members: readonly Member[]): boolean {
  const { interference } = plan;
  const first = members[0].generate;
  const { early, late, next } = sortFollowing(interference, members);
  const added = plan.memberAt(next);
  if (!added || !plan.mayJoin(members, added)) return false;
  const needsLate =
    [next, ...opsWithin(next)].some(({ operands }) => operands.some(({ op }) => op && late.includes(op))) ||
    sourcesOf(next).some((source) => late.some((op) => interference.changes(op, placeShownBy(source))));
  if (needsLate) return false;

  // A bad shape, or an extreme of no elements, must still panic before the checks that now go first.
  for (const { generate, reduction } of early.some(({ definition }) => definition.effect === "panics") ? members : []) {
    const builder = Builder.before(module, first);
    builder.loc = generate.loc;
    if (reduction) requireElements(builder, reduction, generate.operands);
    else if (!isSoundShape(generate.operands)) builder.create("nadyaCore.count", generate.operands);
  }
  for (const op of early) op.moveBefore(first);
  for (const op of late.toReversed()) op.moveAfter(added.end);
  return plan.membersFrom(first).length > members.length;
}
