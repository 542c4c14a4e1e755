// Whether an op can change what a place holds. The optimiser asks this before it lets a read happen later.
//
// The borrow checker has done the hard part: a variable that is never lent can only be reached by name, and what
// two parameters point to is either separate or read-only.

import { opsAfter } from "../../dialect/ir/flow.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { elementType, type Type } from "../../dialect/ir/types.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import {
  type Action,
  actionsOf,
  isAccess,
  isChange,
  isSharedAccess,
  overlaps,
  type Place,
  placeOf,
  usersOfParts,
} from "../ownership/analysis/places.ts";

/** The walks here give up after this many ops, which keeps the passes linear in a huge function. */
const WALK_LIMIT = 2000;

const isBehindBorrow = ({ path }: Place): boolean => path.some(isAccess);

function isOfParameter(place: Place): boolean {
  const { block, op } = place.root;
  return !op && block.region?.op.name === "func.func" && block === block.region.blocks[0];
}

export class Interference {
  private readonly lent = new Map<Value, boolean>();

  constructor(readonly facts: TypeFacts) {}

  /** Whether a borrow can lead to the place. */
  isExposed(place: Place): boolean {
    const { root } = place;
    if (isBehindBorrow(place)) return true;
    if (!this.lent.has(root))
      this.lent.set(
        root,
        usersOfParts(root).some((user) => user.results[0]?.type.kind === "ref" && roleOf(user, 0) === "borrows"),
      );
    return this.lent.get(root) as boolean;
  }

  expose({ root }: Place): void {
    this.lent.set(root, true);
  }

  /** Whether nothing can change the place while the function runs. */
  isFrozen(place: Place): boolean {
    return isOfParameter(place) && place.path.some(isSharedAccess);
  }

  mayAlias(a: Place, b: Place): boolean {
    if (overlaps(a, b)) return true;
    const isAnywhere = (place: Place): boolean => isBehindBorrow(place) && !isOfParameter(place);
    if (!(isAnywhere(a) && this.isExposed(b)) && !(isAnywhere(b) && this.isExposed(a))) return false;
    return this.mayContain(a.type, b.type) || this.mayContain(b.type, a.type);
  }

  /** Whether the op, or one in its region, may change or take what the place holds. */
  changes(op: Operation, place: Place): boolean {
    if (this.isFrozen(place)) return false;
    const reaches = (action: Action): boolean => {
      if (!isChange(action)) return false;
      const target = placeOf(action.operand.definedBy("nadyaCore.borrow")?.operands[0] ?? action.operand);
      return (
        this.mayAlias(target, place) ||
        (op.definition.effect === "any" && this.facts.holdsMutable(target.type) && this.isExposed(place))
      );
    };
    return (
      actionsOf(op, this.facts).some(reaches) ||
      op.blocks.some((block) => block.ops().some((inner) => this.changes(inner, place)))
    );
  }

  /** Whether the op may look at the place or change it, in any way. */
  touches(op: Operation, place: Place): boolean {
    const reaches = (action: Action): boolean =>
      this.mayAlias(action.place, place) || (this.facts.holdsBorrows(action.place.type) && this.isExposed(place));
    return actionsOf(op, this.facts).some(reaches);
  }

  /**
   * The drops that would have to wait for the places to stay as they are from `start` until one of `ends`, on every
   * path; nothing if something else changes them. `mayWait` says which drops can.
   */
  dropsInTheWay(
    start: Operation,
    ends: ReadonlySet<Operation>,
    places: readonly Place[],
    mayWait: (dropped: Place) => boolean,
  ): Operation[] | undefined {
    const exposed = places.filter((place) => !this.isFrozen(place));
    const waiting: Operation[] = [];
    const reached = new Set(exposed.length > 0 ? [start.next as Operation] : []);
    // An op whose regions hold none of the ends is taken whole.
    const holders = new Set([...ends].flatMap((end) => reachable([end], ({ parent }) => (parent ? [parent] : []))));
    for (const op of reached) {
      if (op === start || ends.has(op)) continue;
      if (reached.size > WALK_LIMIT) return undefined;
      const isEntered = holders.has(op);
      for (const next of isEntered || !op.next ? opsAfter(op) : [op.next]) reached.add(next);
      const takes = (place: Place): boolean => (isEntered ? op.operands.includes(place.root) : this.changes(op, place));
      if (!exposed.some(takes)) continue;
      const isPlainDrop = op.name === "nadyaCore.drop" && !op.has("conditional");
      if (!isPlainDrop || op.block !== start.block || !mayWait(placeOf(op.operands[0]))) return undefined;
      waiting.push(op);
    }
    return waiting.length === 0 || (ends.size === 1 && [...ends][0].block === start.block) ? waiting : undefined;
  }

  private mayContain(whole: Type, part: Type): boolean {
    return this.facts
      .ownedTypes(whole)
      .some(
        (type) =>
          type === part ||
          type.kind === "fn" ||
          elementType(type) === part ||
          (type.kind === "tensor" && part.kind === "tensor"),
      );
  }
}
