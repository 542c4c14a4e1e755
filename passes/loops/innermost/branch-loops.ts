// Counted loops: an `index` that goes up by one from a start to an end, marked on the header's branch.

import { type Block, type Operation, opsWithin, statementOf, type Value } from "../../../dialect/ir/graph.ts";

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
  value.users.some((user) => !blocks.includes(statementOf(user).block as Block));
