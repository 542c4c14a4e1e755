// remark: what --remarks prints. Each deep copy and each tensor temporary that is left, and what forced it.
// It changes nothing.

import type { Note } from "../../dialect/ir/diagnostics.ts";
import { opsAfter } from "../../dialect/ir/flow.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { statementOf, statementsWithin } from "../../dialect/ir/graph.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { displayType } from "../../dialect/ir/types.ts";
import { readOnlyLifespan } from "../ownership/analysis/lifespans.ts";
import { isField } from "../ownership/analysis/places.ts";
import { describePlace } from "../ownership/names.ts";
import type { Entry } from "../ownership/record.ts";
import { recordOf } from "../ownership/record.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { Interference } from "../values/interference.ts";
import { planFusion } from "./fuse.ts";
import { TensorPlan } from "./plan/plan.ts";

export const remark: Pass = {
  name: "remark",
  summary: "Reports the deep copies and tensor temporaries that are left.",
  isCheck: true,
  run: (context) => {
    const interference = new Interference(context.module.facts);
    for (const entry of recordOf(context.module))
      if (entry.kind === "copy" && entry.canRun) remarkCopy(entry, interference, context);
    remarkTemporaries(context);
  },
};

const remarkTemporaries = eachFunction((func, context) => {
  if (func.has(MARK.library)) return;
  const plan = new TensorPlan(func, context.module.facts, context.options);
  // The tensors that get no storage of their own.
  const unstored = new Set(
    [...plan.runs().values()].flatMap(({ members, unneeded }) => [
      ...members.flatMap(({ generate, recycled }) => (recycled ? [generate.result] : [])),
      ...unneeded.map(({ operands }) => operands[0]),
    ]),
  );
  for (const op of statementsWithin(func)) {
    const isMaker =
      op.name === "tensor.generate" || (op.name === "nadyaCore.reduce" && op.result.type.kind === "tensor");
    if (isMaker && !unstored.has(op.result) && !plan.isInFrame(op.result) && !plan.streamOf(op))
      remarkTemporary(op, plan.interference, context);
  }
});

const UNOPTIMISED = "nothing is left out at -O0";

/** The nearest later op that passes the test, along any path. */
function findLater(start: Operation, test: (op: Operation) => boolean): Operation | undefined {
  return reachable(opsAfter(start), opsAfter).find((op) => !op.definition.flow && test(op));
}

const callsOf = (loc: Location | undefined): Location[] => (loc ? [loc, ...callsOf(loc.calledAt)] : []);

/** An op that was inlined into the copy's function is told by its call there. */
const seenFrom = (copy: Operation, { loc }: Operation): Location => callsOf(loc).at(-callsOf(copy.loc).length) ?? loc;

function remarkCopy(
  { op: copy, place: source, loc, isInCore }: Entry,
  interference: Interference,
  { module, options, diagnostics }: PassContext,
): void {
  const { facts } = module;
  const name = isInCore ? "a value" : describePlace(module, source);
  const notes: Note[] = [];
  if (isInCore) notes.push({ message: "the core library copies it here", loc: copy.loc });
  else if (options.level === 0) notes.push({ message: UNOPTIMISED });
  else if (options.keepCopies && facts.hasHooks(source.type)) notes.push({ message: "--keep-copies keeps it" });
  else {
    let change: Operation | undefined;
    readOnlyLifespan(copy.result, facts, ({ op }) => {
      change ??= op;
      return true;
    });
    const later = findLater(
      copy,
      (op) =>
        op.name !== "nadyaCore.drop" && (change ? interference.touches(op, source) : interference.changes(op, source)),
    );
    if (change) notes.push({ message: "the copy is changed or kept here", loc: seenFrom(copy, change) });
    if (!source.path.every(isField)) notes.push({ message: `${name} belongs to another value, so it cannot be moved` });
    if (later)
      notes.push({
        message: change
          ? `${name} is used again here${later === copy ? ", in the next iteration" : ""}`
          : `${name} changes here, while the copy is still needed`,
        loc: seenFrom(copy, later),
      });
  }
  if (notes.length === 0) notes.push({ message: `${name} could be neither borrowed nor moved here` });
  diagnostics.remark("copy", loc, `${name} is copied, a \`${displayType(source.type)}\``, { notes });
}

function remarkTemporary(
  op: Operation,
  interference: Interference,
  { module, options, diagnostics }: PassContext,
): void {
  const span = readOnlyLifespan(op.result, module.facts);
  // What other blocks use was a variable too, before simplify forwarded it.
  if (
    !span ||
    span.members.some((member) => member.op?.has("name")) ||
    op.result.users.some((user) => statementOf(user).block !== op.block)
  )
    return;
  const plan =
    op.name === "nadyaCore.reduce"
      ? "a reduction along an axis is finished before its result is used"
      : planFusion(interference, op);
  const reason = options.level === 0 ? UNOPTIMISED : typeof plan === "string" ? plan : "its consumer was fused further";
  const uses = op.result.users
    .filter((user) => user.name !== "nadyaCore.drop")
    .map((user) => ({ message: "it is used here", loc: user.loc }));
  diagnostics.remark("temporary", op.loc, `a temporary \`${displayType(op.result.type)}\` is stored: ${reason}`, {
    notes: uses.slice(0, 3),
  });
}
