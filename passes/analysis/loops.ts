// Counted loops: an `index` that goes up by one from a start to an end, marked on the header's branch.

import type { ControlFlow } from "../../dialect/cfg.ts";
import { type Block, type Operation, opsWithin, type Value } from "../../dialect/ir.ts";
import { MARK } from "../../dialect/module.ts";
import { INTEGER_PREDICATES } from "../../dialect/ops/syntaxes.ts";
import { constantOf } from "../../dialect/scalars.ts";
import { outerOp } from "./indexing.ts";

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

/** The loop that a block starts, if it is marked and still has the canonical shape. */
export function countedLoop(flow: ControlFlow, number: number): CountedLoop | undefined {
  const header = flow.blocks[number];
  const test = header.terminator;
  const compare = test.has(MARK.loop) ? test.operands[0].definedBy("arith.cmpi") : undefined;
  if (!compare || header.args.length !== 1 || header.first !== compare || compare.next !== test) return undefined;
  const [counter, end] = compare.operands;
  if (counter !== header.args[0] || INTEGER_PREDICATES[compare.integer("predicate")] !== "slt") return undefined;
  const branches = flow.predecessors[number].map((from) => flow.blocks[from].terminator);
  const [entry, ...latches] = branches;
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

export function opsOfBlocks(blocks: readonly Block[]): Operation[] {
  const ops: Operation[] = [];
  for (const block of blocks) {
    for (let op = block.first; op; op = op.next) {
      ops.push(op);
      if (op.region) opsWithin(op, ops);
    }
  }
  return ops;
}

/** The function's own block in which a value is defined, directly or inside a region. */
export function outerBlock(value: Value): Block {
  let { block } = value;
  for (let parent = block.region?.op; parent && parent.name !== "func.func"; parent = block.region?.op)
    block = parent.block as Block;
  return block;
}

export const isUsedOutside = (value: Value, blocks: readonly Block[]): boolean =>
  value.users.some((user) => !blocks.includes(outerOp(user).block as Block));

/** Whether an op takes indices that it checks. */
export const isIndexing = (op: Operation): boolean => op.definition.attributes?.in_bounds !== undefined;

/** Each loop whose iterations may run at once, with all its blocks; an outer one before those inside it. */
export function parallelLoops(flow: ControlFlow): { loop: CountedLoop; blocks: Block[] }[] {
  return flow.blocks.flatMap(({ terminator }, number) => {
    const loop = terminator.has(MARK.parallel) ? countedLoop(flow, number) : undefined;
    return loop ? [{ loop, blocks: loopWithExits(flow, loop) }] : [];
  });
}

/** Gives the test of whether other iterations of a parallel loop see a value while a block runs. */
export function sharedWithOthers(flow: ControlFlow): (value: Value, block: Block) => boolean {
  const innermost = new Map<Block, ReadonlySet<Block>>();
  for (const { blocks } of parallelLoops(flow)) {
    const inside = new Set(blocks);
    for (const block of blocks) innermost.set(block, inside);
  }
  return (value, block) => innermost.get(block)?.has(outerBlock(value)) === false;
}
