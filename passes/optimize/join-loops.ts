// join-loops: lets generates that follow each other and share tensors run as one loop.
//
//   %v = tensor.generate { vel[i] - pos[i] }          check …
//   check …                                     =>    %v = tensor.generate { vel[i] - pos[i] }
//   %p = tensor.generate { pos[i] + v[i] }            %p = tensor.generate { pos[i] + v[i] } {joined}
//
// Legal when the bodies only compute, what lies between them can go first, and each tensor that one of them makes
// or overwrites is read only at the index being computed. The shapes are compared when the program runs.

import type { Operation, Value } from "../../dialect/ir.ts";
import { MARK } from "../../dialect/module.ts";
import { constantOf } from "../../dialect/scalars.ts";
import { isScalar } from "../../dialect/types.ts";
import { isPureBody, membersFrom, sourcesOf } from "../analysis/indexing.ts";
import { Interference, placeShownBy } from "../analysis/interference.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { isReadInStep } from "./place-tensors.ts";

const MAX_JOINED = 8;
const MAY_GO_FIRST = /^nadyaCore\.(check|count|dim|read|move|access)$/;

export const joinLoops: Pass = {
  name: "join-loops",
  summary: "Runs consecutive updates of tensors in one loop.",
  run: eachFunction((func, { module }) => {
    const interference = new Interference(module.facts);
    for (const op of func.blocks.flatMap((block) => block.ops())) {
      if (isJoinable(op) && !op.has(MARK.joined)) while (joinNext(interference, op));
    }
  }),
};

const isJoinable = (op: Operation): boolean =>
  op.name === "tensor.generate" && !op.has(MARK.fused) && !op.has(MARK.stack) && isPureBody(op);

function joinNext(interference: Interference, first: Operation): boolean {
  const members = membersFrom(first);
  const generates = members.map(({ generate }) => generate);
  const sources = generates.flatMap(sourcesOf);
  const results = generates.map(({ result }) => result);
  const mayGoFirst = (op: Operation): boolean =>
    (op.definition.effect === "none" ||
      MAY_GO_FIRST.test(op.name) ||
      (op.name === "nadyaCore.copy" && isScalar(op.result.type))) &&
    op.definition.position !== "terminator" &&
    !op.operands.some((operand) => results.includes(operand)) &&
    !sources.some((source) => interference.changes(op, placeShownBy(source)));
  const isTensorDrop = (op: Operation): boolean =>
    op.name === "nadyaCore.drop" && op.operands[0].type.kind === "tensor";

  const { generate, recycled } = members[members.length - 1];
  const between: Operation[] = [];
  let next = (recycled ?? generate).next as Operation;
  for (; mayGoFirst(next) || isTensorDrop(next); next = next.next as Operation) between.push(next);
  if (members.length === MAX_JOINED || !isJoinable(next) || next.operands.length !== first.operands.length)
    return false;
  const differs = (extent: Value, axis: number): boolean =>
    [extent, first.operands[axis]].every((side) => constantOf(side) !== undefined) &&
    constantOf(extent) !== constantOf(first.operands[axis]);
  if (
    next.operands.some(differs) ||
    !sourcesOf(next).some((source) => sources.includes(source) || results.includes(source))
  )
    return false;
  const [added] = membersFrom(next);
  const written = [...members, added].flatMap((member) => [
    member.generate.result,
    ...(member.recycled?.operands ?? []),
  ]);
  if (!written.every((tensor) => [...generates, next].every((reader) => isReadInStep(tensor, reader)))) return false;

  const end = (added.recycled ?? next).next as Operation;
  for (const op of between) op.moveBefore(isTensorDrop(op) ? end : first);
  next.attributes[MARK.joined] = true;
  return true;
}
