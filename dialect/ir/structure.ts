// Turns branches into structured ops: counted loops that are left only at their end, and the conditions inside them.

import { constantOf } from "../meaning/scalars.ts";
import { typesOf } from "../ops/definition.ts";
import { INTEGER_PREDICATES } from "../ops/syntaxes.ts";
import { Builder } from "./builder.ts";
import { ControlFlow, reversePostorder } from "./cfg.ts";
import { ancestorIn, Block, type Operation, type Region, statementOf, type Value } from "./graph.ts";
import { MARK, type Module } from "./module.ts";
import { buildIf, buildLoop, buildParallel } from "./rewrite.ts";
import { INDEX } from "./types.ts";

/** Conditions deeper than this inside one another stay branches. */
const MAX_DEPTH = 32;

/** A loop of branches: an `index` that goes up by one from a start to an end, marked on its header's branch. */
export interface CountedLoop {
  readonly header: Block;
  /** The branch into the header from before the loop. Its operand is the start. */
  readonly entry: Operation;
  /** The header's own branch, to the body and to the exit. */
  readonly test: Operation;
  readonly counter: Value;
  readonly end: Value;
  /** The blocks that may run again, header first. */
  readonly blocks: readonly Block[];
}

/** The loop that a block starts, if it is marked and has the canonical shape. */
export function countedLoop(flow: ControlFlow, number: number): CountedLoop | undefined {
  const header = flow.blocks[number];
  const test = header.terminator;
  const compare = test.has(MARK.loop) ? test.operands[0].definedBy("arith.cmpi") : undefined;
  if (!compare || header.args.length !== 1 || header.first !== compare || compare.next !== test) return undefined;
  const [counter, end] = compare.operands;
  if (
    counter !== header.args[0] ||
    counter.type !== INDEX ||
    INTEGER_PREDICATES[compare.integer("predicate")] !== "slt"
  )
    return undefined;
  const [entry, ...latches] = flow.predecessors[number].map((from) => flow.blocks[from].terminator);
  const countsUp = ({ name, operands: [next] }: Operation): boolean => {
    const sum = next.definedBy("arith.addi");
    return name === "cf.br" && sum?.operands[0] === counter && constantOf(sum.operands[1]) === 1n;
  };
  if (entry.name !== "cf.br" || !latches.every(countsUp) || end === counter) return undefined;
  return { header, entry, test, counter, end, blocks: flow.loopBlocks(number).map((block) => flow.blocks[block]) };
}

/** The header and all that only the body leads to: the loop, and its ways out by `break`, `return` or a panic. */
export function loopWithExits(flow: ControlFlow, { header, test }: CountedLoop): Block[] {
  const body = flow.numberOf(test.successors[0]);
  const inside = new Set([body]);
  for (const block of inside)
    for (const next of flow.successors[block]) if (flow.dominates(body, next)) inside.add(next);
  return [header, ...[...inside].sort((a, b) => a - b).map((block) => flow.blocks[block])];
}

/** Raises the loops with a mark, in a function whose blocks are tidy. */
export function raiseLoops(module: Module, func: Operation, mark: string = MARK.loop): void {
  if (!func.blocks.some(({ terminator }) => terminator.has(mark))) return;
  const flow = new ControlFlow(func);
  const loops = flow.blocks
    .flatMap((_, number) => countedLoop(flow, number) ?? [])
    .filter(({ test }) => test.has(mark))
    .map((loop) => ({ loop, blocks: loopWithExits(flow, loop) }));
  const closed = loops.filter(({ loop: { test, counter }, blocks }) => {
    const inside = new Set(blocks);
    const staysIn = ({ terminator }: Block): boolean =>
      !terminator.is.returns && terminator.successors.every((next) => inside.has(next));
    const isInside = (user: Operation): boolean =>
      inside.has(statementOf(user).block as Block) || blocks.some((block) => ancestorIn(block, user));
    return (
      test.operands.length === 1 &&
      test.operands[0].users.length === 1 &&
      blocks.slice(1).every(staysIn) &&
      counter.users.every(isInside)
    );
  });
  const region = func.region as Region;
  for (const { loop, blocks } of closed.reverse())
    raise(
      module,
      loop,
      blocks.slice(1).filter((block) => block.region === region && block.first),
    );
  region.blocks = region.blocks.filter((block) => block.region === region && block.first);
  reduceBranches(module, region, 0);
}

function raise(module: Module, { header, entry, test, counter, end }: CountedLoop, blocks: readonly Block[]): void {
  const b = Builder.before(module, entry);
  b.loc = test.loc;
  const body = (index: Value): void => {
    const wrapper = b.create("scf.execute_region");
    const region = wrapper.addRegion();
    for (const block of blocks) region.append(block);
    for (const { terminator } of blocks.filter(({ successors }) => successors[0] === header)) {
      const step = terminator.operands[0].op as Operation;
      Builder.before(module, terminator).create("scf.yield");
      terminator.erase();
      if (step.result.users.length > 0) continue;
      const one = step.operands[1];
      step.erase();
      if (one.users.length === 0) one.op?.erase();
    }
    counter.replaceAllUsesWith(index);
    flatten(module, wrapper);
  };
  if (test.has(MARK.parallel)) buildParallel(b, entry.operands[0], end, body, test.string(MARK.parallel) === "even");
  else buildLoop(b, entry.operands[0], end, [], body);
  b.loc = entry.loc;
  b.branch(test.successors[1]);
  entry.erase();
  header.clear();
}

/** Turns the branches in an `scf.execute_region` into `scf.if`s, and does without it if none is left. */
export function flatten(module: Module, wrapper: Operation): void {
  const region = wrapper.region as Region;
  reduceBranches(module, region, MAX_DEPTH);
  const [{ terminator }, other] = region.blocks;
  if (other || terminator.name !== "scf.yield") return;
  const values = [...terminator.operands];
  terminator.erase();
  (wrapper.block as Block).absorb(region.blocks[0], [], wrapper);
  wrapper.replaceWith(...values);
}

/** Joins each block with one that only continues it, and turns branches that meet again into `scf.if`s, up to a depth. */
export function reduceBranches(module: Module, region: Region, maxDepth: number): void {
  if (region.blocks.length < 2) return;
  const order = reversePostorder(region.blocks[0]);
  const entries = new Map<Block, number>();
  const count = (block: Block, change: number): void => void entries.set(block, (entries.get(block) ?? 0) + change);
  for (const block of order) for (const next of block.successors) count(next, 1);

  const reduce = (block: Block, depth: number): void => {
    for (;;) {
      const branch = block.terminator;
      const { name, operands, successors } = branch;
      if (name === "cf.br" && entries.get(successors[0]) === 1) {
        branch.erase();
        block.absorb(successors[0], operands);
        continue;
      }
      if (name !== "cf.cond_br" || branch.has(MARK.loop) || depth >= maxDepth) return;
      const arms = successors.map((next) => (entries.get(next) === 1 ? next : undefined));
      for (const arm of arms) if (arm) reduce(arm, depth + 1);
      // An arm that panics meets nothing, so the other one is what follows.
      const ends = arms.map((arm) => arm?.terminator.is.diverges === true);
      const taken = ends.includes(true)
        ? arms.map((arm, index) => (index === ends.indexOf(true) ? arm : undefined))
        : arms.map((arm) => (arm?.terminator.name === "cf.br" ? arm : undefined));
      const joins = taken.flatMap((arm, index) => (arm ? arm.successors : successors[index]));
      if (joins.length > 1 && joins[0] !== joins[1]) return;

      const b = Builder.before(module, branch);
      const [whenTrue, whenFalse] = taken.map((arm, index) => (): readonly Value[] => {
        const passed = branch.successorOperands(index);
        if (!arm) return joins.length > 1 ? passed : [];
        b.block.absorb(arm, passed);
        const { terminator } = b.block;
        const { operands: values } = terminator;
        b.loc = terminator.loc;
        terminator.erase();
        return values;
      });
      const results = buildIf(b, operands[0], whenTrue, whenFalse);
      b.loc = branch.loc;
      b.branch(joins[0], joins.length > 1 ? results : branch.successorOperands(1 - ends.indexOf(true)));
      branch.erase();
      count(joins[0], 1 - joins.length);
    }
  };
  for (const block of order) if (block.first) reduce(block, 0);
  for (const block of region.blocks) if (block !== order[0] && !entries.has(block)) block.clear();
  region.blocks = order.filter((block) => block.first);
}

/** Lets the one block of a structured op's region be several, by putting them in an `scf.execute_region`. */
export function wrapBlocks(module: Module, region: Region): void {
  if (region.blocks.length < 2 || region.op.is.branching) return;
  const blocks = region.blocks;
  const exit = blocks
    .map(({ terminator }) => terminator)
    .find((op) => op.successors.length === 0 && !op.is.diverges) as Operation;
  region.blocks = [];
  const [entry, inner] = [region.append(new Block(typesOf(blocks[0].args))), new Block()];
  const wrapper = new Builder(module, entry, region.op.loc).create(
    "scf.execute_region",
    [],
    undefined,
    typesOf(exit.operands),
  );
  Builder.before(module, exit).create("scf.yield", exit.operands);
  exit.setOperands(wrapper.results);
  exit.moveAfter(wrapper);
  inner.absorb(blocks[0], entry.args);
  const body = wrapper.addRegion();
  for (const block of [inner, ...blocks.slice(1)]) body.append(block);
}
