// join-loops: lets generates and whole reductions that follow each other and share tensors run as one loop.
//
//   %v = tensor.generate { vel[i] - pos[i] }          check …
//   check …                                     =>    %v = tensor.generate { vel[i] - pos[i] }
//   %p = tensor.generate { pos[i] + v[i] }            %p = tensor.generate { pos[i] + v[i] } {joined}
//   %s = nadyaCore.reduce %p                          %s = nadyaCore.reduce (tensor.generate { p[i] } {fused, joined})
//
// Legal when the bodies only compute, what lies between them can go first or last, and each tensor that one of them
// makes or overwrites is read only at the index being computed. The shapes are compared when the program runs.

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, statementsWithin, type Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import { contentType, isScalar, rankOf, scalarIn } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { isSoundShape } from "../../dialect/ops/folds.ts";
import {
  isPureBody,
  isWholeFold,
  type Member,
  memberAt,
  membersFrom,
  resultOf,
  runAt,
  sourcesOf,
} from "../indices/generators.ts";
import { placeOf, placeShownBy } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { removeDeadOps } from "../values/clean-up.ts";
import { Interference } from "../values/interference.ts";
import { requireElements } from "./lowering/reductions.ts";
import { isReadInStep } from "./place-tensors.ts";

const MAX_JOINED = 8;
const MAX_BETWEEN = 200;
const MAY_GO_FIRST = /^nadyaCore\.(check|count|dim|read|move|access)$/;

export const joinLoops: Pass = {
  name: "join-loops",
  summary: "Runs consecutive updates and reductions of tensors in one loop.",
  run: eachFunction((func, { module, options }) => {
    const interference = new Interference(module.facts);
    const ops = (): Operation[] => statementsWithin(func);
    // A reduction on all cores needs a loop of its own.
    const joinsReductions = options.threads !== "all";
    const lent = joinsReductions ? ops().flatMap((op) => (isWholeFold(op) && giveGenerate(module, op)) || []) : [];
    const isJoinable = (op: Operation): boolean =>
      memberAt(op) !== undefined && (joinsReductions || !op.has(MARK.fused)) && !op.has(MARK.stack) && isPureBody(op);
    for (const op of ops()) {
      if (isJoinable(op) && !op.has(MARK.joined)) while (joinNext(module, interference, op, isJoinable));
    }
    for (const generate of lent) if (!generate.has(MARK.joined) && !runAt(generate)) takeBack(generate);
    if (lent.length > 0) removeDeadOps(func, module.facts);
  }),
};

/** Puts a reduction in the form of a member: a fused generate, the reduction, and its drop. Gives a new generate. */
function giveGenerate(module: Module, reduction: Operation): Operation | undefined {
  const [tensor] = reduction.operands;
  if (tensor.op?.has(MARK.fused)) {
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
  generate.attributes[MARK.fused] = true;
  reduction.setOperand(0, generate.result);
  Builder.after(module, reduction).create("nadyaCore.drop", [generate.result]);
  return generate;
}

function takeBack(generate: Operation): void {
  memberAt(generate)?.end.erase();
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

function joinNext(
  module: Module,
  interference: Interference,
  first: Operation,
  isJoinable: (op: Operation) => boolean,
): boolean {
  const members = membersFrom(first);
  const { early, late, next } = sortFollowing(interference, members);
  if (members.length === MAX_JOINED || !isJoinable(next) || next.operands.length !== first.operands.length)
    return false;
  const differs = (extent: Value, axis: number): boolean =>
    [extent, first.operands[axis]].every((side) => constantOf(side) !== undefined) &&
    constantOf(extent) !== constantOf(first.operands[axis]);
  const generates = members.map(({ generate }) => generate);
  const shared = generates.flatMap((generate) => [generate.result, ...sourcesOf(generate)]);
  if (next.operands.some(differs) || !sourcesOf(next).some((source) => shared.includes(source))) return false;

  const added = memberAt(next) as Member;
  const unready = [...late, ...members.flatMap(({ reduction }) => reduction ?? [])];
  const needsUnready =
    [next, ...opsWithin(next)].some(({ operands }) => operands.some(({ op }) => op && unready.includes(op))) ||
    sourcesOf(next).some((source) => late.some((op) => interference.changes(op, placeShownBy(source))));
  const written = [...members, added].flatMap(({ generate, recycled }) => [
    generate.result,
    ...(recycled?.operands ?? []),
  ]);
  if (needsUnready || !written.every((tensor) => [...generates, next].every((reader) => isReadInStep(tensor, reader))))
    return false;

  // A bad shape, or an extreme of no elements, must still panic before the checks that now go first.
  for (const { generate, reduction } of early.some(({ definition }) => definition.effect === "panics") ? members : []) {
    const builder = Builder.before(module, first);
    builder.loc = generate.loc;
    if (reduction) requireElements(builder, reduction, generate.operands);
    else if (!isSoundShape(generate.operands)) builder.create("nadyaCore.count", generate.operands);
  }
  for (const op of early) op.moveBefore(first);
  for (const op of late.toReversed()) op.moveAfter(added.end);
  next.attributes[MARK.joined] = true;
  return true;
}
