// Where control goes from an op, and which values go with it. Branches and regions look alike here.

import { OUTSIDE } from "../ops/definition.ts";
import { Graph } from "./cfg.ts";
import type { Block, Operation, Region, Value } from "./graph.ts";
import { NONE } from "./lists.ts";

export interface Exit {
  /** The block that is entered, or else the op that control comes out of. */
  readonly block?: Block;
  readonly after?: Operation;
  /** The arguments or results that are given a value. */
  readonly inputs: readonly Value[];
  /** One for each input; nothing if the op makes those itself. */
  readonly passed?: readonly Value[];
}

/** For a terminator, or an op with regions. One that leaves the function has none. */
export function exitsOf(op: Operation): readonly Exit[] {
  if (op.successors.length > 0)
    return op.successors.map((block, index) => ({
      block,
      inputs: block.args,
      passed: op.is.unknown ? undefined : op.successorOperands(index),
    }));
  const owner = op.is.terminator ? op.parent : op;
  const flow = op.is.diverges ? undefined : owner?.definition.flow;
  if (!owner || !flow) return NONE;
  return flow.next(owner, op === owner ? OUTSIDE : owner.regions.indexOf(op.block?.region as Region)).map((target) => {
    const block = owner.regions[target]?.blocks[0];
    const inputs = block ? block.args.slice(flow.counters ?? 0) : owner.results;
    return {
      block,
      after: block ? undefined : owner,
      inputs,
      passed: flow.passesValues ? op.operands.slice(op.operands.length - inputs.length) : undefined,
    };
  });
}

/** The ops that may run right after one. */
export function opsAfter(op: Operation): readonly Operation[] {
  if (op.next && !op.definition.flow) return [op.next];
  return exitsOf(op).map(({ block, after }) => (block?.first ?? after?.next) as Operation);
}

/** A run of ops with no branch in it, or the point at which an op chooses among its regions. */
export interface Stretch {
  readonly block: Block;
  /** It starts right after this op, and not at the start of the block. */
  readonly after?: Operation;
  /** The op that chooses here. Such a stretch has no ops. */
  readonly chooser?: Operation;
  /** Its terminator, or the op whose regions come next. */
  readonly last?: Operation;
  targets: readonly Stretch[];
}

export const firstOf = ({ block, after, chooser }: Stretch): Operation | undefined =>
  chooser ? undefined : after ? after.next : block.first;

/** A function with all its regions as one flat graph. It is only a view: nothing is rewritten. */
export class FlatFlow extends Graph<Stretch> {
  constructor(func: Operation) {
    super(cut(func), (stretch) => stretch.targets);
  }
}

function cut(func: Operation): Stretch {
  const starts = new Map<Block | Operation | undefined, Stretch>();
  const visit = (owner: Operation): void => {
    for (const block of owner.blocks) {
      let after: Operation | undefined;
      for (let op = block.first; op; op = op.next) {
        if (op.next && !op.definition.flow) continue;
        starts.set(after ?? block, { block, after, chooser: undefined, last: op, targets: NONE });
        visit(op);
        after = op;
      }
    }
  };
  visit(func);

  // A loop makes the same choice on entry and after each iteration, so those share one point.
  const choices = new Map<Operation, Stretch>();
  for (const stretch of starts.values()) {
    const last = stretch.last as Operation;
    const targets = exitsOf(last).map(({ block, after }) => starts.get(block ?? after) as Stretch);
    const owner = (last.is.terminator ? last.parent : last) as Operation;
    if (last.successors.length > 0 || targets.length < 2 || !owner.definition.flow?.choosesItself)
      stretch.targets = targets;
    else {
      if (!choices.has(owner))
        choices.set(owner, { block: owner.block as Block, after: undefined, chooser: owner, last: undefined, targets });
      stretch.targets = [choices.get(owner) as Stretch];
    }
  }
  return starts.get(func.blocks[0]) as Stretch;
}
