// unroll-loops: writes out a short loop of known length that stands inside another loop.
//
//   loop %j:  loop %k from 0 to 3:  … t[%j + %k] …   =>   loop %j:  … t[%j] …  … t[%j + 1] …  … t[%j + 2] …
//
// The outer loop is then an innermost one, so its checks can be hoisted and it can become vector code, as in a
// convolution. Updates of whole tensors then follow each other, and fuse. Always legal.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { opsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { Cloner } from "../../dialect/ir/rewrite.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { enclosing, innermostLoops, isCounted, isIndexing, isParallel } from "../indices/loops.ts";
import { eachFunction, type Pass } from "../pass.ts";

const MAX_TRIPS = 7n;
const MAX_OPS = 600;

export const unrollLoops: Pass = {
  name: "unroll-loops",
  summary: "Writes out short inner loops of known length.",
  run: eachFunction((func, { module }) => {
    // Two rounds, for the two loops of a small window.
    for (let round = 0; round < 2; round++) {
      for (const loop of innermostLoops(func))
        if (!isParallel(loop) && enclosing(loop, isCounted)) unroll(module, loop);
    }
  }),
};

function unroll(module: Module, loop: Operation): void {
  const [start, end, step] = loop.operands.slice(0, 3).map(constantOf) as (bigint | undefined)[];
  if (start === undefined || end === undefined || step !== 1n || end <= start || end - start > MAX_TRIPS) return;
  const ops = opsWithin(loop);
  if (
    !ops.some((op) => isIndexing(op) || op.is.perElement) ||
    ops.some(({ is }) => is.call) ||
    ops.length * Number(end - start) > MAX_OPS
  )
    return;
  const builder = Builder.before(module, loop);
  let carried = loop.operands.slice(3);
  for (let count = start; count < end; count++)
    carried = new Cloner().inline(builder, loop.blocks[0], [
      builder.constant(count, loop.operands[0].type),
      ...carried,
    ]);
  loop.replaceWith(...carried);
}
