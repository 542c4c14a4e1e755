// What an innermost counted loop leaves unchanged.
//
// A borrow that a loop uses is live all through it, so by the borrow rules nothing in the loop changes its target
// under another name. Only changes under the same root need a look.

import { ControlFlow } from "../../../dialect/ir/cfg.ts";
import type { Block, Operation, Value } from "../../../dialect/ir/graph.ts";
import { opsWithin } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { type CountedLoop, countedLoop } from "../../../dialect/ir/structure.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { enclosing, isCounted, isIndexing, MAX_WHOLE_FUNCTION } from "../../indices/loops.ts";
import { type Action, actionsOf, isChange, isFill, overlaps, placeOf } from "../../ownership/analysis/places.ts";
import { opsOfBlocks, outerBlock } from "./branch-loops.ts";

const MAX_OPS = 1500;

export class LoopEffects {
  readonly ops: readonly Operation[];
  readonly changes: readonly Action[];
  private readonly inside: ReadonlySet<Block>;
  /** A borrow from before the loop is re-pointed in it, so it is not live all through. */
  private readonly isOpaque: boolean;

  constructor(
    readonly loop: CountedLoop,
    facts: TypeFacts,
  ) {
    this.inside = new Set(loop.blocks);
    this.ops = opsOfBlocks(loop.blocks);
    this.changes = this.ops
      .flatMap((op) => actionsOf(op, facts))
      .filter((action) => isChange(action) && this.isOutside(action.place.root));
    this.isOpaque =
      this.changes.some(({ kind, place }) => kind !== "lendMutably" && facts.holdsBorrows(place.type)) ||
      this.changes.some(({ place }) => facts.holdsMutable(place.type));
  }

  isOutside(value: Value): boolean {
    return !this.inside.has(outerBlock(value));
  }

  /** Whether the value in a place stays the same one; its elements, and what it points to, may change. */
  isStable(value: Value): boolean {
    if (!this.isOutside(value)) return false;
    if (value.type.kind !== "lvalue") return true;
    const place = placeOf(value);
    const replaces = (change: Action): boolean =>
      overlaps(change.place, place) && change.place.path.length <= place.path.length && !isFill(change);
    return !this.isOpaque && !this.changes.some(replaces);
  }
}

/** The counted loops that hold no other loop, and are small enough to be worth the work. */
export function innermostBranchLoops(func: Operation, flow = new ControlFlow(func)): CountedLoop[] {
  const isHeader = (block: Block): boolean =>
    flow.predecessors[flow.numberOf(block)].some((from) => from >= flow.numberOf(block));
  return flow.blocks
    .flatMap((_, number) => countedLoop(flow, number) ?? [])
    .filter(
      ({ blocks }) =>
        blocks.length > 1 &&
        !blocks.some(({ terminator }) => terminator.string(MARK.hint) === "rare") &&
        !blocks.slice(1).some(isHeader) &&
        opsOfBlocks(blocks).length <= MAX_OPS,
    );
}

/** A very long function whose loops check nothing keeps them structured, for outline-loops. */
export const isWorthBranches = (func: Operation): boolean =>
  opsWithin(func).length <= MAX_WHOLE_FUNCTION ||
  opsWithin(func).some(
    (op) => op.has(MARK.loop) || (isIndexing(op) && !op.has("in_bounds") && enclosing(op, isCounted)),
  );
