// Which parts of each root may hold a value, and which may be empty, at each step.

import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { symbolName } from "../../../dialect/ir/module.ts";
import { contentType } from "../../../dialect/ir/types.ts";
import { type Solution, solve } from "./dataflow.ts";
import { add, get, has, type IntMap, type IntSet, remove, set, union } from "./int-map.ts";
import { type Part, Parts } from "./parts.ts";
import { type Action, isField, isOwned, type Place, placeOf } from "./places.ts";
import { isPanic, type Step, type Timeline } from "./timeline.ts";

export interface MoveState {
  readonly full: IntSet;
  /** With an op that emptied it. */
  readonly empty: IntMap<Operation>;
}

const NOTHING: MoveState = { full: undefined, empty: undefined };

export class Moves {
  readonly parts: Parts;
  readonly states: Solution<MoveState>;

  /** Follows the roots that something moves, and with `followsAll` every root that needs a drop. */
  constructor(
    private readonly timeline: Timeline,
    followsAll = false,
  ) {
    const moved: Place[] = [];
    for (const { actions } of timeline.steps)
      for (const action of actions) if (this.isMove(action)) moved.push(action.place);
    const owners = followsAll ? timeline.roots.filter((root) => this.awaitsDrop(root)).map(placeOf) : [];
    this.parts = new Parts(timeline.facts, [...moved, ...owners]);
    this.states = solve(timeline, {
      direction: "forward",
      start: NOTHING,
      join: (a, b) => {
        const full = union(a.full, b.full);
        const empty = union(a.empty, b.empty);
        return full === a.full && empty === a.empty ? a : { full, empty };
      },
      transfer: (state, step) => this.transfer(state, step),
    });
  }

  /** Whether a root needs a drop that the op after its definition does not plainly see to. */
  awaitsDrop(root: Value): boolean {
    return (
      this.timeline.facts.needsDrop(contentType(root.type)) &&
      isOwned(root) &&
      !this.isConsumedAtOnce(root) &&
      !this.isBeingDropped(root)
    );
  }

  /** Whether a root is the parameter of a foreign type's drop function, or a variable that it is put in. */
  isBeingDropped(root: Value): boolean {
    const { func, facts } = this.timeline;
    const type = contentType(root.type);
    if (type.kind !== "opaque" || facts.writtenDrop(type) !== symbolName(func)) return false;
    const isPassedOn = root.op?.name === "nadyaCore.push" || root.op?.name === "nadyaCore.move";
    return isPassedOn ? this.isBeingDropped(root.op?.operands[0] as Value) : root === func.blocks[0].args[0];
  }

  /** A slot that the action needs and that may be empty. */
  missingSlot(state: MoveState, { kind, place }: Action): number | undefined {
    const found = kind === "end" ? undefined : this.parts.locate(place);
    if (!found) return undefined;
    const { part, parent, depth } = found;
    if (kind !== "write" || depth < place.path.length) return emptySlot(state, part);
    return parent && has(state.empty, parent.first) ? parent.first : undefined;
  }

  apply(state: MoveState, action: Action): MoveState {
    const isMove = this.isMove(action);
    const part = isMove || action.kind === "write" ? this.parts.partAt(action.place) : undefined;
    return part ? mark(state, part, isMove ? action.op : undefined) : state;
  }

  private transfer(before: MoveState, step: Step): MoveState {
    if (isPanic(step)) return NOTHING;
    let state = before;
    for (const action of step.actions) state = this.apply(state, action);
    for (const root of step.defines) {
      const whole = this.parts.wholeOf(root);
      if (whole) state = mark(state, whole, undefined);
    }
    return state;
  }

  private isConsumedAtOnce(root: Value): boolean {
    if (root.type.kind === "lvalue" || root.users.length !== 1) return false;
    const user = root.users[0];
    const { operands } = user.definition;
    return (
      user.block === root.block &&
      operands[Math.min(user.operands.indexOf(root), operands.length - 1)].role === "consumes"
    );
  }

  /** A move that the language refuses, such as out of an element, empties nothing: it is one error, not many. */
  private isMove({ kind, place }: Action): boolean {
    if (kind !== "move" || this.isConsumedAtOnce(place.root)) return false;
    return place.path.every((step) => isField(step) && !this.timeline.facts.writtenDrop(step.whole));
  }
}

function mark(state: MoveState, { first, end }: Part, mover: Operation | undefined): MoveState {
  let { full, empty } = state;
  for (let slot = first; slot < end; slot++) {
    full = mover ? remove(full, slot) : add(full, slot);
    empty = set(empty, slot, mover);
  }
  return { full, empty };
}

export function emptySlot(state: MoveState, { first, end }: Part): number | undefined {
  for (let slot = first; slot < end; slot++) if (has(state.empty, slot)) return slot;
  return undefined;
}

export const moverOf = (state: MoveState, slot: number): Operation => get(state.empty, slot) as Operation;
