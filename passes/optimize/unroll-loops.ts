// unroll-loops: writes out a short loop of known length that stands inside another loop.
//
//   loop %j:  loop %k from 0 to 3:  … t[%j + %k] …   =>   loop %j:  … t[%j] …  … t[%j + 1] …  … t[%j + 2] …
//
// The outer loop is then an innermost one, so its checks can be hoisted and it can become vector code, as in a
// convolution. Updates of whole tensors then follow each other, and fuse. Always legal.

import { Builder } from "../../dialect/builder.ts";
import { ControlFlow, tidyBlocks } from "../../dialect/cfg.ts";
import type { Block, Operation, Region } from "../../dialect/ir.ts";
import { MARK, type Module } from "../../dialect/module.ts";
import { Cloner } from "../../dialect/rewrite.ts";
import { constantOf } from "../../dialect/scalars.ts";
import { innermostLoops } from "../analysis/loop-effects.ts";
import {
  type CountedLoop,
  countedLoop,
  isIndexing,
  isUsedOutside,
  loopWithExits,
  opsOfBlocks,
} from "../analysis/loops.ts";
import { eachFunction, type Pass } from "../pass.ts";

const MAX_TRIPS = 7n;
const MAX_OPS = 600;

export const unrollLoops: Pass = {
  name: "unroll-loops",
  summary: "Writes out short inner loops of known length.",
  run: eachFunction((func, { module }) => {
    // Two rounds, for the two loops of a small window.
    for (let round = 0; round < 2; round++) {
      const flow = new ControlFlow(func);
      const nested = new Set(flow.blocks.flatMap((_, number) => countedLoop(flow, number)?.blocks.slice(1) ?? []));
      const plans = innermostLoops(func, flow)
        .filter((loop) => nested.has(loop.header))
        .map((loop) => ({ loop, blocks: loopWithExits(flow, loop) }));
      if (plans.filter(({ loop, blocks }) => unroll(module, func, loop, blocks)).length === 0) return;
      tidyBlocks(func);
    }
  }),
};

function unroll(module: Module, func: Operation, loop: CountedLoop, blocks: readonly Block[]): boolean {
  const { header, entry, test, counter } = loop;
  const [start, end] = [entry.operands[0], loop.end].map(constantOf) as (bigint | undefined)[];
  if (start === undefined || end === undefined || end <= start || end - start > MAX_TRIPS || test.has(MARK.parallel))
    return false;
  const ops = opsOfBlocks(blocks);
  const isPlain = (op: Operation): boolean => op.name !== "func.call" && (op === test || !op.has(MARK.loop));
  if (
    !ops.some((op) => isIndexing(op) || op.region) ||
    !ops.every(isPlain) ||
    ops.length * Number(end - start) > MAX_OPS ||
    isUsedOutside(counter, blocks)
  )
    return false;

  let jumps = [entry];
  const redirect = (target: Block): void => {
    for (const jump of jumps) {
      Builder.before(module, jump).branch(target);
      jump.erase();
    }
  };
  const counts = Array.from({ length: Number(end - start) }, (_, trip) =>
    Builder.before(module, entry).constant(start + BigInt(trip)),
  );
  for (const count of counts) {
    const clones = new Cloner().bind([counter], [count]).blocksInto(func.region as Region, blocks.slice(1));
    redirect(clones[0]);
    jumps = clones.map(({ terminator }) => terminator).filter(({ successors }) => successors[0] === header);
  }
  redirect(test.successors[1]);
  return true;
}
