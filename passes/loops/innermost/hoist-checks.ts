// hoist-checks: tests the bounds of an innermost loop's indices once, before it.
//
//   loop %i from %a to %b:                   if (%a + 1 and %b are in bounds)  loop:  nadyaCore.element … {in_bounds}
//     nadyaCore.element %t, %i + 1     =>    else                              loop:  as it was
//
// The loop as it was still runs if a test fails, so a panic comes at the same iteration. The other one also gets
// alias groups, since different owners share no element. Legal for indices that are linear in the counter, into
// containers that the loop does not replace or resize.
//
// An access under a condition is often out of bounds at one end, as in `if(i > 0) { a[i - 1] }`. The iterations at
// the ends then keep their checks, and those in between lose them and the condition too.

import { denseAttr } from "../../../dialect/ir/attributes.ts";
import { lowerToBranches } from "../../../dialect/ir/branches.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { ControlFlow, tidyBlocks } from "../../../dialect/ir/cfg.ts";
import { Block, type Operation, type Region, type Value } from "../../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../../dialect/ir/module.ts";
import { Cloner, compareIntegers } from "../../../dialect/ir/rewrite.ts";
import { type CountedLoop, loopWithExits } from "../../../dialect/ir/structure.ts";
import { BOOL, contentType, elementType, I32, INDEX, isScalar, rankOf, type Type } from "../../../dialect/ir/types.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { isIndexing } from "../../indices/loops.ts";
import { overlaps, type Place, placeOf } from "../../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../../pass.ts";
import { declareAliasGroups } from "../../tensors/alias-groups.ts";
import { isUsedOutside, opsOfBlocks } from "./branch-loops.ts";
import { guardsOf } from "./guards.ts";
import { type Line, LinearIndices, valueAt } from "./lines.ts";
import { innermostBranchLoops, isWorthBranches, LoopEffects } from "./loop-effects.ts";

const MAX_OPS = 800;
const MAX_GROUPS = 16;

export const hoistChecks: Pass = {
  name: "hoist-checks",
  summary: "Gives innermost loops a version without bounds checks, and with alias facts.",
  run: eachFunction((func, { module }) => {
    if (!isWorthBranches(func)) return;
    lowerToBranches(module, func);
    const flow = new ControlFlow(func);
    const plans = innermostBranchLoops(func, flow).flatMap((loop) => planFor(module, flow, loop) ?? []);
    for (const plan of plans) version(module, func, plan);
    if (plans.length > 0) tidyBlocks(func);
  }),
};

interface Plan {
  readonly effects: LoopEffects;
  readonly blocks: readonly Block[];
  readonly accesses: readonly Operation[];
  readonly checks: readonly Operation[];
  /** The blocks that every iteration passes through. */
  readonly certain: ReadonlySet<Block>;
  /** For each access in another block, the conditions that lead to it. */
  readonly guards: ReadonlyMap<Operation, ReadonlyMap<Value, boolean>>;
}

function planFor(module: Module, flow: ControlFlow, loop: CountedLoop): Plan | undefined {
  const effects = new LoopEffects(loop, module.facts);
  const accesses = effects.ops.filter(
    (op) =>
      isIndexing(op) &&
      !op.has("in_bounds") &&
      contentType(op.operands[0].type).kind !== "vector" &&
      effects.isStable(op.operands[0]),
  );
  const checks = effects.ops.filter((op) => op.name === "nadyaCore.check");
  if (accesses.length + checks.length === 0 || !effects.isOutside(loop.end)) return undefined;
  const blocks = loopWithExits(flow, loop);

  if (
    isUsedOutside(loop.counter, blocks) ||
    opsOfBlocks(blocks).length > MAX_OPS ||
    blocks.slice(1).some(({ terminator }) => terminator.has(MARK.loop))
  )
    return undefined;
  const latches = flow.predecessors[flow.numberOf(loop.header)].slice(1);
  const certain = new Set(
    loop.blocks.filter((block) => latches.every((latch) => flow.dominates(flow.numberOf(block), latch))),
  );
  const guarded = accesses.filter(({ block }) => !certain.has(block as Block));
  const guards = new Map(guarded.map((op) => [op, guardsOf(flow, loop.header, op.block as Block)]));
  return { effects, blocks, accesses, checks, certain, guards };
}

/** One index of an access, and what it must stay below. */
interface Proof {
  readonly op: Operation;
  readonly axis: number;
  readonly position: number;
  readonly line: Line;
  readonly limit: Value;
  readonly mayFailAtEnds: boolean;
}

function proofsFor(builder: Builder, indices: LinearIndices, { effects: { loop }, accesses, certain }: Plan): Proof[] {
  const isCounter = (index: Value): boolean =>
    index === loop.counter || (index.op?.operands.length === 1 && isCounter(index.op.operands[0]));
  const maySplit = !loop.test.has(MARK.parallel) && loop.test.operands.length === 1;
  return accesses.flatMap((op) => {
    const rank = rankOf(contentType(op.operands[0].type));
    return op.operands.slice(-rank).flatMap((index, axis) => {
      const degree = indices.degree(index);
      const mayFailAtEnds = degree === 1 && !certain.has(op.block as Block) && !isCounter(index);
      if (degree === undefined || (mayFailAtEnds && !maySplit)) return [];
      const position = op.operands.length - rank + axis;
      return [{ op, axis, position, line: indices.of(index), limit: limitOf(builder, op, axis), mayFailAtEnds }];
    });
  });
}

/** The iterations in which such indices are in bounds. It is only a guess, which the tests then confirm. */
function middleOf(builder: Builder, loop: CountedLoop, proofs: readonly Proof[]): [Value, Value] {
  let [from, to] = [loop.entry.operands[0], loop.end];
  for (const { line, limit } of proofs) {
    const goesUp = compareIntegers(builder, "eq", line.stride, builder.constant(1));
    const narrowed = (name: OpName, bound: Value, index: Value): Value =>
      builder.value("arith.select", [
        goesUp,
        builder.value(name, [bound, builder.value("arith.subi", [index, line.base])]),
        bound,
      ]);
    [from, to] = [narrowed("arith.maxsi", from, builder.constant(0)), narrowed("arith.minsi", to, limit)];
  }
  return [from, to];
}

/** The guards that can be tested before the loop, less those that lead to accesses both ways. */
function decidedGuards(indices: LinearIndices, guards: readonly [Value, boolean][]): Map<Value, boolean> {
  const isOneWay = ([condition, value]: [Value, boolean]): boolean =>
    !guards.some(([other, wanted]) => other === condition && wanted !== value);
  return new Map(guards.filter((guard) => indices.isDecidable(guard[0]) && isOneWay(guard)));
}

function version(module: Module, func: Operation, plan: Plan): void {
  const { effects, blocks, accesses, certain } = plan;
  const { loop } = effects;
  const builder = Builder.before(module, loop.entry);
  const indices = new LinearIndices(builder, effects);
  const proofs = proofsFor(builder, indices, plan);
  const checks = plan.checks.filter((check) => certain.has(check.block as Block) && indices.partsOf(check.operands[0]));
  if (proofs.length + checks.length === 0) return;
  for (const { line, limit } of proofs) indices.requireBelow(line, limit);
  for (const part of checks.flatMap(({ operands }) => indices.partsOf(operands[0]) ?? [])) indices.require(part);
  const doubtful = proofs.filter(({ mayFailAtEnds }) => mayFailAtEnds);
  const decided = decidedGuards(
    indices,
    doubtful.flatMap(({ op }) => [...(plan.guards.get(op) ?? [])]),
  );
  for (const [condition, value] of decided) indices.require(condition, value);

  const cloneLoop = (): Map<Operation, Operation> => {
    const twins = opsOfBlocks(new Cloner().blocksInto(func.region as Region, blocks));
    return new Map(opsOfBlocks(blocks).map((op, index) => [op, twins[index]]));
  };
  const twinOf = cloneLoop();
  const fastTest = twinOf.get(loop.test) as Operation;
  const fastHeader = fastTest.block as Block;
  for (const [original, twin] of twinOf) {
    original.operands.forEach((operand, index) => {
      const value = original === loop.test ? undefined : decided.get(operand);
      if (value !== undefined) twin.setOperand(index, builder.constant(value, BOOL));
    });
  }
  for (const check of checks) twinOf.get(check)?.erase();
  for (const { op, axis, position, line } of proofs) {
    const twin = twinOf.get(op) as Operation;
    twin.setOperand(position, valueAt(Builder.before(module, twin), line, fastHeader.args[0]));
    twin.attributes.in_bounds = denseAttr(I32, [...twin.dense("in_bounds"), axis]);
  }

  const [start] = loop.entry.operands;
  const [from, to] = middleOf(builder, loop, doubtful);
  const holds = builder.value("arith.andi", [
    indices.holdsBetween(from, to),
    compareIntegers(builder, "sle", from, to),
  ]);
  const [passed, failed, checked] = [new Block(), new Block(), new Block([INDEX])];
  builder.branchIf(holds, passed, failed);
  loop.entry.erase();
  builder.enter(failed);
  builder.branch(checked, [start]);
  builder.enter(checked);
  builder.branch(loop.header, checked.args);
  builder.enter(passed);
  if (doubtful.length > 0) {
    countFirst(module, fastTest);
    const firstTest = cloneLoop().get(loop.test) as Operation;
    builder.branch(firstTest.block as Block, [start]);
    builder.enter(stopAt(fastTest, to));
    builder.branch(checked, [to]);
    builder.enter(stopAt(firstTest, from));
  }
  separate(
    builder,
    accesses.map((op) => twinOf.get(op) as Operation),
  );
  builder.branch(fastHeader, [from]);
}

/** Else LLVM shares `i + 1` between a branch and the loop's step, and no longer sees a counter. */
function countFirst(module: Module, test: Operation): void {
  const [counter] = (test.block as Block).args;
  const builder = Builder.before(module, test.successors[0].first as Operation);
  const steps = counter.users.filter((user) => user.name === "arith.addi" && constantOf(user.operands[1]) === 1n);
  const next = builder.value("arith.addi", [counter, builder.constant(1)]);
  for (const step of steps) step.replaceWith(next);
}

/** Gives a loop another end, and a new block to go on in from there. */
function stopAt(test: Operation, end: Value): Block {
  const exit = new Block();
  test.operands[0].op?.setOperand(1, end);
  test.successors = test.successors.with(1, exit);
  return exit;
}

/** What an index must stay below. The lanes of a vector must all fit. */
function limitOf(builder: Builder, op: Operation, axis: number): Value {
  const known = op.dense("extents")[axis] ?? -1;
  const extent = known >= 0 ? builder.constant(known) : builder.value("nadyaCore.dim", [op.operands[0]], { axis });
  const vector = [...op.results, ...op.operands].find(({ type }) => type.kind === "vector")?.type;
  if (vector?.kind !== "vector" || axis < rankOf(contentType(op.operands[0].type)) - 1) return extent;
  return builder.value("arith.maxsi", [
    builder.value("arith.subi", [extent, builder.constant(vector.lanes - 1)]),
    builder.constant(0),
  ]);
}

function separate(builder: Builder, accesses: readonly Operation[]): void {
  const owners: Place[] = [];
  const numbers = accesses.filter((op) => isScalar(elementType(contentType(op.operands[0].type)) as Type));
  const groups = numbers.map((op) => {
    const place = placeOf(op.operands[0]);
    const found = owners.findIndex((owner) => overlaps(owner, place));
    return found >= 0 ? found : owners.push(place) - 1;
  });
  if (owners.length < 2 || owners.length > MAX_GROUPS) return;
  const attributes = declareAliasGroups(builder, owners.length);
  numbers.forEach((op, index) => {
    op.attributes.alias_group = attributes[groups[index]];
  });
}
