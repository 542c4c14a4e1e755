// Which parts of each root may hold a value, and which may be empty, at each step.
import type { Operation, Value } from "../../dialect/ir.ts";
import { contentType, type Type } from "../../dialect/types.ts";
import { type Solution, solve } from "./dataflow.ts";
import { add, get, has, type IntMap, type IntSet, remove, set, union } from "./int-map.ts";
import { type Action, isField, isOwned, type Place } from "./places.ts";
import { isPanic, type Step, type Timeline } from "./timeline.ts";

/**
 * A root or a field of one. It is divided into its fields only if one of them is moved alone.
 * It has the slots `first` up to `end`; in a divided part, `first` stands for the whole as such.
 */
export interface Part {
  readonly root: Value;
  readonly type: Type;
  fields: Part[];
  first: number;
  end: number;
}

export interface MoveState {
  readonly full: IntSet;
  /** With an op that emptied it. */
  readonly empty: IntMap<Operation>;
}

const NOTHING: MoveState = { full: undefined, empty: undefined };

export class Moves {
  /** By slot. */
  readonly parts: Part[] = [];
  readonly states: Solution<MoveState>;
  private readonly wholes = new Map<Value, Part>();

  /** Follows the roots that something moves, and with `followsAll` every root that needs a drop. */
  constructor(
    private readonly timeline: Timeline,
    followsAll = false,
  ) {
    for (const { actions } of timeline.steps) {
      for (const action of actions) if (this.isMove(action)) this.divide(action.place);
    }
    for (const root of followsAll ? timeline.roots : []) {
      if (this.awaitsDrop(root)) this.divide({ root, path: [], type: root.type });
    }
    for (const whole of this.wholes.values()) this.number(whole);
    this.states = solve(timeline, {
      direction: "forward",
      start: NOTHING,
      join: (a, b) => {
        const [full, empty] = [union(a.full, b.full), union(a.empty, b.empty)];
        return full === a.full && empty === a.empty ? a : { full, empty };
      },
      transfer: (state, step) => this.transfer(state, step),
    });
  }

  /** Whether a root needs a drop that the op after its definition does not plainly see to. */
  awaitsDrop(root: Value): boolean {
    return this.timeline.facts.needsDrop(contentType(root.type)) && isOwned(root) && !this.isConsumedAtOnce(root);
  }

  /** The smallest followed part that holds the place, and how many steps of the path lead to it. */
  locate({ root, path }: Place): { part: Part; parent?: Part; depth: number } | undefined {
    let part = this.wholes.get(root);
    if (!part) return undefined;
    let parent: Part | undefined;
    let depth = 0;
    while (depth < path.length && part.fields.length > 0) [parent, part] = [part, part.fields[path[depth++].index]];
    return { part, parent, depth };
  }

  /** The part that is just this place, if it is followed. */
  partAt(place: Place): Part | undefined {
    const found = this.locate(place);
    return found?.depth === place.path.length ? found.part : undefined;
  }

  /** A slot that the action needs and that may be empty. */
  missingSlot(state: MoveState, { kind, place }: Action): number | undefined {
    const found = kind === "end" ? undefined : this.locate(place);
    if (!found) return undefined;
    const { part, parent, depth } = found;
    if (kind !== "write" || depth < place.path.length) return emptySlot(state, part);
    return parent && has(state.empty, parent.first) ? parent.first : undefined;
  }

  apply(state: MoveState, action: Action): MoveState {
    const isMove = this.isMove(action);
    const part = isMove || action.kind === "write" ? this.partAt(action.place) : undefined;
    return part ? mark(state, part, isMove ? action.op : undefined) : state;
  }

  private transfer(before: MoveState, step: Step): MoveState {
    if (isPanic(step)) return NOTHING;
    let state = before;
    for (const action of step.actions) state = this.apply(state, action);
    for (const root of step.defines) {
      const whole = this.wholes.get(root);
      if (whole) state = mark(state, whole, undefined);
    }
    return state;
  }

  private isConsumedAtOnce(root: Value): boolean {
    if (root.type.kind === "lvalue" || root.users.length !== 1) return false;
    const [user] = root.users;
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

  private divide({ root, path }: Place): void {
    const fresh = (type: Type): Part => ({ root, type, fields: [], first: 0, end: 0 });
    let part = this.wholes.get(root) ?? fresh(contentType(root.type));
    this.wholes.set(root, part);
    for (const { index } of path) {
      if (part.fields.length === 0) part.fields = this.timeline.facts.fields(part.type).map(fresh);
      part = part.fields[index];
    }
  }

  private number(part: Part): void {
    part.first = this.parts.push(part) - 1;
    for (const field of part.fields) this.number(field);
    part.end = this.parts.length;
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
