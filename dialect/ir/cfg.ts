// The shape of a function's blocks: order, predecessors, dominance and loops.

import type { Block, Operation, Region } from "./graph.ts";
import { appended, NONE } from "./lists.ts";

/** What `entry` leads to, each after its successors except along a cycle. */
export function postorder<T>(entry: T, successors: (item: T) => readonly T[]): T[] {
  const order: T[] = [];
  const seen = new Set([entry]);
  const stack = [{ item: entry, targets: successors(entry), taken: 0 }];
  while (stack.length > 0) {
    const top = stack[stack.length - 1];
    if (top.taken === top.targets.length) {
      order.push(top.item);
      stack.pop();
      continue;
    }
    // Taking the last successor first puts a `then` before its `else`, and a loop's body before what follows it.
    const next = top.targets[top.targets.length - ++top.taken];
    if (seen.has(next)) continue;
    seen.add(next);
    stack.push({ item: next, targets: successors(next), taken: 0 });
  }
  return order;
}

/** The blocks that the entry reaches, each before its successors except along a loop's back edge. */
export const reversePostorder = (entry: Block): Block[] => postorder(entry, (block) => block.successors).reverse();

/** Puts the blocks of each region, however deep, in reverse postorder, and erases those that nothing reaches. */
export function tidyBlocks(owner: Operation): void {
  for (const region of owner.regions) {
    if (region.blocks.length > 1) {
      const order = reversePostorder(region.blocks[0]);
      const kept = order.length < region.blocks.length ? new Set(order) : undefined;
      for (const block of kept ? region.blocks : []) if (!kept?.has(block)) block.clear();
      region.blocks = order;
    }
    for (const block of region.blocks)
      for (let op = block.first; op; op = op.next) if (op.regions.length > 0) tidyBlocks(op);
  }
}

/** A snapshot of a graph. Its nodes are numbered in reverse postorder. */
export class Graph<Node> {
  readonly blocks: readonly Node[];
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
  private readonly numbers = new Map<Node, number>();
  private tree: { parent: number[]; enter: number[]; size: number[] } | undefined;

  constructor(entry: Node, successorsOf: (node: Node) => readonly Node[]) {
    this.blocks = postorder(entry, successorsOf).reverse();
    this.blocks.forEach((block, number) => {
      this.numbers.set(block, number);
    });
    this.successors = this.blocks.map((block) => successorsOf(block).map((next) => this.numberOf(next)));
    const predecessors = this.blocks.map((): readonly number[] => NONE);
    this.predecessors = predecessors;
    this.successors.forEach((targets, from) => {
      for (const target of targets) predecessors[target] = appended(predecessors[target], from);
    });
  }

  /** -1 for a block that the entry does not reach. */
  numberOf(block: Node): number {
    return this.numbers.get(block) ?? -1;
  }

  immediateDominator(block: number): number {
    return this.dominatorTree().parent[block];
  }

  dominates(a: number, b: number): boolean {
    const { enter, size } = this.dominatorTree();
    return enter[a] <= enter[b] && enter[b] < enter[a] + size[a];
  }

  /** The blocks of the loop that `header` starts, header first; only the header if it starts none. */
  loopBlocks(header: number): number[] {
    const inside = new Set([header]);
    for (const block of inside) {
      for (const from of this.predecessors[block]) {
        if (block !== header || this.dominates(header, from)) inside.add(from);
      }
    }
    return [...inside].sort((a, b) => a - b);
  }

  private dominatorTree(): { parent: number[]; enter: number[]; size: number[] } {
    if (this.tree) return this.tree;
    const count = this.blocks.length;
    const parent: number[] = Array(count).fill(-1);
    parent[0] = 0;
    const meet = (left: number, right: number): number => {
      let a = left;
      let b = right;
      while (a !== b) {
        if (a > b) a = parent[a];
        else b = parent[b];
      }
      return a;
    };
    for (let changed = true; changed; ) {
      changed = false;
      for (let block = 1; block < count; block++) {
        // Latest first: where many branches of one chain meet, each step then climbs a short way.
        const found = this.predecessors[block].filter((from) => parent[from] >= 0).reduceRight(meet);
        changed ||= found !== parent[block];
        parent[block] = found;
      }
    }
    const size: number[] = Array(count).fill(1);
    for (let block = count - 1; block > 0; block--) size[parent[block]] += size[block];
    const enter: number[] = Array(count).fill(0);
    const free: number[] = Array(count).fill(1);
    for (let block = 1; block < count; block++) {
      enter[block] = free[parent[block]];
      free[parent[block]] += size[block];
      free[block] = enter[block] + 1;
    }
    this.tree = { parent, enter, size };
    return this.tree;
  }
}

/** The blocks of one region. */
export class ControlFlow extends Graph<Block> {
  constructor({ blocks }: { readonly blocks: readonly Block[] }) {
    super(blocks[0], (block) => block.successors);
  }
}

/** Which blocks every path to another passes through, across regions. */
export class Dominance {
  private readonly flows = new Map<Region, ControlFlow>();

  /** For a block in the region of `a`, or deeper. A block that nothing reaches is dominated by all. */
  dominates(a: Block, b: Block): boolean {
    const region = a.region as Region;
    let peer: Block | undefined = b;
    while (peer && peer.region !== region) peer = peer.region?.op.block;
    if (!peer || peer === a) return peer === a;
    const flow = this.flows.get(region) ?? new ControlFlow(region);
    this.flows.set(region, flow);
    return flow.numberOf(peer) < 0 || (flow.numberOf(a) >= 0 && flow.dominates(flow.numberOf(a), flow.numberOf(peer)));
  }
}
