// Which loans each root may hold at each step. A loan is one op that borrows.

import type { Exit } from "../../../dialect/ir/flow.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { isDefinedIn, opsWithin } from "../../../dialect/ir/graph.ts";
import { NONE } from "../../../dialect/ir/lists.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { hidesBorrows } from "../../../dialect/ir/type-facts.ts";
import { contentType, type Type } from "../../../dialect/ir/types.ts";
import { type Solution, solve } from "./dataflow.ts";
import {
  atAnyDepth,
  behind,
  DEEPEST,
  deeper,
  dropUsesBorrows,
  type Entry,
  entriesOf,
  fitting,
  type Given,
  type Holdings,
  hasRoom,
  holdingsOf,
  inResult,
  readOnly,
  sealed,
  WAYS,
  type Way,
} from "./holdings.ts";
import { add, get, has, type IntMap, type IntSet, keys, keysWithout, remove, set, union } from "./int-map.ts";
import {
  type Action,
  accessCount,
  actionsOf,
  goesWith,
  isAccess,
  isSharedAccess,
  type Place,
  placeOf,
  startsWith,
} from "./places.ts";
import { isPanic, type Step, type Timeline } from "./timeline.ts";

export interface Loan {
  readonly place: Place;
  readonly mutable: boolean;
  /** Whether its root must outlive it: it lies in the root itself, or the root's written drop can reach it. */
  readonly pins: boolean;
  /** Nothing for a loan that the caller made; its root is then a parameter. */
  readonly op?: Operation;
  /** For a caller's loan: how deep in the parameter it is held. */
  readonly depth?: number;
  /** For a caller's loan: the way in which it is held. */
  readonly way?: Way;
}

export interface LoanState {
  /** By the holder's id. */
  readonly held: IntMap<Holdings>;
  /** By an owner's id: the roots that may hold a loan of it. */
  readonly holders: IntMap<IntSet>;
}

/** A loan that may be stored where the caller can see it. */
export interface Escape {
  readonly op: Operation;
  readonly loan: Loan;
  readonly target: Loan;
}

const NOTHING: LoanState = { held: undefined, holders: undefined };

const DEPTHS = Array.from({ length: DEEPEST + 1 }, (_, depth) => depth);

/** Whether a function's result may hold what a parameter holds at a depth. */
export const mayReturn = (func: Operation, parameter: number, depth: number): boolean =>
  (!func.has(MARK.from) || func.dense(MARK.from).includes(parameter)) &&
  (depth > 0 || !func.dense(MARK.detached).includes(parameter));

const isLending = ({ kind }: Action): boolean => kind === "lend" || kind === "lendMutably";

export class Loans {
  readonly all: Loan[] = [];
  readonly escapes = new Map<string, Escape>();
  readonly states: Solution<LoanState>;
  private readonly numbers = new Map<Operation, number>();
  private readonly facts: TypeFacts;
  private state = NOTHING;

  /** `needed` says whose holdings may still be used; the rest are forgotten, to keep the states small. */
  constructor(
    private readonly timeline: Timeline,
    private readonly needed: Solution<IntSet>,
  ) {
    this.facts = timeline.facts;
    for (const parameter of timeline.stepsOf[0][0].defines) this.assume(parameter);
    this.states = solve(timeline, {
      direction: "forward",
      start: this.state,
      join: (a, b) => {
        const held = union(a.held, b.held, union);
        const holders = union(a.holders, b.holders, union);
        return held === a.held && holders === a.holders ? a : { held, holders };
      },
      transfer: (state, step) => this.transfer(state, step),
      alongEdge: (state, from, to) => {
        this.state = state;
        const atEnd = needed.after[timeline.lastStep(from).number];
        const atStart = needed.before[timeline.stepsOf[to][0].number];
        for (const id of keysWithout(atEnd, atStart))
          if (!timeline.stepsOf[to][0].defines.includes(timeline.roots[id])) this.forget(timeline.roots[id]);
        return this.state;
      },
    });
  }

  heldBy(state: LoanState, root: Value): readonly Loan[] {
    const holdings = get(state.held, this.timeline.idOf(root));
    if (!holdings) return NONE;
    return entriesOf(holdings)
      .filter(({ loan }, at, entries) => at === 0 || entries[at - 1].loan !== loan)
      .map(({ loan }) => this.all[loan]);
  }

  holdersOf(state: LoanState, owner: Value): readonly Value[] {
    const holders = state.holders && get(state.holders, this.timeline.idOf(owner));
    return holders ? keys(holders).map((id) => this.timeline.roots[id]) : NONE;
  }

  private assume(parameter: Value): void {
    const { type } = parameter;
    const entries: Entry[] = [];
    for (let depth = 0; depth <= DEEPEST; depth++) {
      for (const way of WAYS) {
        if (!(way === "shared" ? this.holdsSharedAt(type, depth) : hasRoom(type, depth, way, this.facts))) continue;
        const place = { root: parameter, path: [], type };
        const loan = this.all.push({ place, mutable: way !== "shared", pins: false, depth, way }) - 1;
        entries.push({ loan, depth, way });
      }
    }
    this.hold(parameter, holdingsOf(entries));
  }

  /** Whether a type has a borrow at a depth that cannot write. */
  private holdsSharedAt(type: Type, depth: number): boolean {
    const { facts } = this;
    return facts.ownedTypes(type).some((part) => {
      if (part.kind !== "ref") return hidesBorrows(part);
      if (depth === 0) return !part.mutable;
      if (!facts.holdsBorrowsAt(part.target, depth - 1)) return false;
      return (
        !part.mutable ||
        (depth === DEEPEST ? facts.holdsShared(part.target) : this.holdsSharedAt(part.target, depth - 1))
      );
    });
  }

  private transfer(before: LoanState, step: Step): LoanState {
    if (isPanic(step)) return NOTHING;
    this.state = before;
    // What died in the step before is forgotten only now, since its drop comes between the two.
    if (step.ops.length > 0 && before.held) this.forgetDead(this.timeline.steps[step.number - 1]);
    for (const op of step.ops) {
      const actions = step.ops.length === 1 ? step.actions : actionsOf(op, this.facts).filter(this.timeline.isOnRoot);
      if (step.exits?.length) this.passOn(op, step.exits, actions);
      else if (actions.some(isLending) || op.operands.some(this.holdsBorrows) || op.results.some(this.holdsBorrows))
        this.apply(op, actions);
    }
    return this.state;
  }

  private forgetDead(step: Step): void {
    const live = this.needed.after[step.number];
    for (const { place } of step.actions) if (!has(live, this.timeline.idOf(place.root))) this.forget(place.root);
    for (const root of step.defines) if (!has(live, this.timeline.idOf(root))) this.forget(root);
  }

  /** A variable whose drop runs code may outlive its own last use, if it is borrowed. */
  private forget(root: Value): void {
    if (root.type.kind !== "lvalue" || !this.facts.dropRunsCode(root.type.target)) this.hold(root, undefined);
  }

  private readonly holdsBorrows = ({ type }: Value): boolean => this.facts.holdsBorrows(contentType(type));

  /** Gives each value that arrives somewhere what was passed for it; or all that an unknown op has, where none was. */
  private passOn(op: Operation, exits: readonly Exit[], actions: readonly Action[]): void {
    const given: [Value, Holdings][] = [];
    for (const { inputs, passed } of exits) {
      inputs.forEach((input, index) => {
        if (!this.holdsBorrows(input)) return;
        const owner = op.is.terminator && op.parent?.is.unknown ? op.parent : op;
        const captured = (): Value[] =>
          opsWithin(owner).flatMap(({ operands }) => operands.filter((value) => !isDefinedIn(value, owner)));
        const sources = passed ? [] : [...new Set([...op.operands, ...owner.operands, ...captured()])];
        given.push([
          input,
          holdingsOf(
            passed
              ? this.load(placeOf(passed[index]))
              : sources.flatMap((source) => inResult(this.load(placeOf(source)), input.type, this.facts)),
          ),
        ]);
      });
    }
    for (const { kind, place } of actions) if (kind === "move") this.hold(place.root, undefined);
    for (const [input, holdings] of given) this.hold(input, holdings);
  }

  private apply(op: Operation, actions: readonly Action[]): void {
    const lent = actions.find(isLending);
    if (lent) for (const result of op.results) this.give(op, this.lend(lent), result);
    else if (op.is.call) this.call(op);
    else this.pass(op, actions);

    for (const { kind, place } of actions) {
      if (kind === "move" && place.path.length === 0) this.hold(place.root, undefined);
      if (kind === "write" || kind === "end") this.release(place);
    }
    if (op.name === "nadyaCore.push") this.release(placeOf(op.result));
  }

  /** Any other op passes on only what its operands hold: to the places that it changes, and to its result. */
  private pass(op: Operation, actions: readonly Action[]): void {
    const contents = actions.map(({ kind, place }) => (kind === "write" || kind === "end" ? [] : this.load(place)));
    const isTarget = ({ kind }: Action): boolean => kind === "write" || kind === "update";
    actions.forEach((action, index) => {
      if (isTarget(action)) this.store(action, contents.filter((_, other) => other !== index).flat());
    });
    for (const result of op.results)
      if (this.holdsBorrows(result))
        this.passTo(result, actions.length === 1 || actions.some(isTarget) ? contents[0] : contents.flat());
  }

  private passTo(result: Value, entries: readonly Entry[] = NONE): void {
    const [op, type] = [result.op as Operation, contentType(result.type)];

    const isRearranged = op.name === "nadyaCore.copy" && this.facts.hasHooks(type);
    // A closure's copy of itself keeps the captures alive, so it needs only what they hold.
    const kept = op.name === "nadyaCore.reenter" ? behind(entries, 1) : entries;
    const held = type.kind === "fn" ? sealed(kept) : isRearranged ? atAnyDepth(kept) : kept;
    this.give(op, fitting(held, type, this.facts), result);
    // A lambda's body is given its captures, and may store them as a callee may.
    if (op.name === "nadyaCore.closure") this.mingle(op, [{ type: op.operands[0].type, entries }]);
  }

  private entries(root: Value): readonly Entry[] {
    return entriesOf(get(this.state.held, this.timeline.idOf(root)));
  }

  /** What the value in a place holds. */
  private load({ root, path, type }: Place): Entry[] {
    if (!this.facts.holdsBorrows(type)) return [];
    return fitting(behind(this.entries(root), accessCount(path)), type, this.facts);
  }

  private lend({ kind, place, op }: Action): Entry[] {
    const mutable = kind === "lendMutably";
    const accesses = place.path.filter(isAccess);
    // What lies behind a `&` stays put whatever happens to that `&`, so the way to it is not lent.
    const lastShared = accesses.findLastIndex(isSharedAccess);
    const isOnTheWay = ({ depth, way }: Entry): boolean =>
      way !== "sealed" &&
      depth < accesses.length &&
      (depth === DEEPEST || (depth >= lastShared && !(depth === lastShared && way === "writable")));
    const onTheWay = this.entries(place.root).filter(isOnTheWay);
    const entries = [
      ...onTheWay.map(({ loan, way }) => ({ loan, depth: 0, way })),
      ...deeper(this.load(place), op.result.type.kind === "ref" && op.name !== "nadyaCore.read" ? 1 : 0),
    ];
    if (lastShared < 0) entries.push({ loan: this.loanOf(op, place, mutable), depth: 0, way: "writable" });
    return mutable ? entries : readOnly(entries);
  }

  private loanOf(op: Operation, place: Place, mutable: boolean): number {
    let number = this.numbers.get(op);
    if (number === undefined) {
      number = this.all.push({ place, mutable, pins: goesWith(place, 0, this.facts), op }) - 1;
      this.numbers.set(op, number);
    }
    return number;
  }

  private call(op: Operation): void {
    const isIndirect = op.name === "func.call_indirect";
    const args = op.operands.slice(Number(isIndirect)).map((arg) => ({
      type: arg.type,
      entries: arg.type.kind === "lvalue" ? this.load(placeOf(arg)) : this.entries(arg),
    }));
    const callee = isIndirect ? undefined : this.timeline.module.lookup(op.string("callee"));
    // A called value lends only the shared borrows that it captured.
    if (isIndirect || callee?.has(MARK.lambda)) {
      args[0].entries = args[0].entries.filter(({ depth, way }) => depth > 0 && way === "shared");
    }
    this.mingle(op, args);
    for (const result of op.results.filter(this.holdsBorrows)) {
      const fromRegions = op.regions.length > 0 ? this.entries(result) : NONE;
      this.give(op, [...fromRegions, ...inResult(this.returnable(callee, args), result.type, this.facts)], result);
    }
  }

  /** The entries of a call's arguments that its result may hold, by what the callee promises. */
  private returnable(callee: Operation | undefined, args: readonly Given[]): Entry[] {
    const all = args.flatMap(({ entries }) => entries);
    if (!callee?.has(MARK.from) && !callee?.has(MARK.detached)) return all;
    return args.flatMap(({ type, entries }, index) => {
      if (!mayReturn(callee, index, 1)) return [];
      const own = entries.filter(({ depth }) => mayReturn(callee, index, depth));
      // What the callee stores behind this argument, it may also take from there.
      const takesMore = DEPTHS.some((depth) =>
        this.facts.mutableTargets(type, depth).some((target) => this.facts.holdsBorrows(target)),
      );
      const others = args.flatMap((other, at) => (takesMore && at !== index ? other.entries : []));
      return [...own, ...others.filter(({ way }) => way !== "writable")];
    });
  }

  /** Code that is given all of these may store the shared and the sealed ones behind any `&mut` with room for them. */
  private mingle(op: Operation, values: readonly Given[]): void {
    const { facts } = this;
    for (const { type, entries } of values) {
      for (const { loan, depth, way } of entries) {
        const targets = way === "writable" ? facts.mutableTargets(type, depth) : NONE;
        if (!targets.some((target) => facts.holdsBorrows(target))) continue;
        const takesSealed = targets.some((target) => facts.holdsMutableFunction(target));
        const stored = values
          .flatMap((value) => value.entries)
          .filter((entry) => entry.way === "shared" || (takesSealed && entry.way === "sealed"));
        if (stored.length > 0) this.storeBehind(op, this.all[loan], stored);
      }
    }
  }

  private give(op: Operation, entries: readonly Entry[], result = op.result): void {
    this.hold(result, holdingsOf(entries));
    this.mingleInDrop(op, result);
  }

  /** A written drop is such code. */
  private mingleInDrop(op: Operation, root: Value): void {
    const type = contentType(root.type);
    if (this.facts.holdsMutable(type) && dropUsesBorrows(type, this.facts))
      this.mingle(op, [{ type, entries: this.entries(root) }]);
  }

  private store({ kind, place, op }: Action, entries: readonly Entry[]): void {
    const { root, path, type } = place;
    if (!this.facts.holdsBorrows(type)) return;
    const depth = accessCount(path);
    const targets = this.entries(root).filter((entry) => entry.way === "writable" && entry.depth < depth);
    const old = kind === "write" && path.length === 0 ? undefined : get(this.state.held, this.timeline.idOf(root));
    this.hold(root, holdingsOf(deeper(entries, depth), old));
    for (const { loan } of targets) {
      const target = this.all[loan];
      // The caller already takes the parameter to hold this loan, at this depth and in this way.
      const staysPut = (entry: Entry): boolean => {
        const { place: from, depth: heldAt, way } = this.all[entry.loan];
        return (
          way === entry.way &&
          depth === 1 &&
          target.depth === 0 &&
          from.root === target.place.root &&
          from.type.kind === "ref" &&
          heldAt === entry.depth + 1
        );
      };
      this.storeBehind(
        op,
        target,
        entries.filter((entry) => !staysPut(entry)),
      );
    }
    this.mingleInDrop(op, root);
  }

  private storeBehind(op: Operation, target: Loan, entries: readonly Entry[]): void {
    const { root, path, type } = target.place;
    if (target.depth === undefined) {
      const stored = deeper(fitting(atAnyDepth(entries), type, this.facts), accessCount(path));
      const old = get(this.state.held, this.timeline.idOf(root));
      const holdings = holdingsOf(stored, old);
      if (holdings === old) return;
      this.hold(root, holdings);
      this.mingleInDrop(op, root);
    } else if (this.facts.holdsBorrowsAt(type, Math.min(target.depth + 1, DEEPEST))) {
      const key = `${op.loc.line}:${op.loc.column} ${this.all.indexOf(target)}`;
      for (const { loan } of entries) this.escapes.set(`${key} ${loan}`, { op, loan: this.all[loan], target });
    }
  }

  /** A borrow in this place has been re-pointed, so the loans made through it are no longer about this root. */
  private release({ root, path, type }: Place): void {
    if (!this.facts.holdsMutable(type) || path.some(({ kind }) => kind === "element")) return;
    const isReleased = ({ place, op }: Loan): boolean =>
      op !== undefined &&
      place.root === root &&
      startsWith(place.path, path) &&
      !goesWith(place, path.length, this.facts);
    for (const holder of this.holdersOf(this.state, root)) {
      this.hold(holder, holdingsOf(this.entries(holder).filter(({ loan }) => !isReleased(this.all[loan]))));
    }
  }

  private hold(root: Value, holdings: Holdings): void {
    const id = this.timeline.idOf(root);
    const old = id < 0 ? holdings : get(this.state.held, id);
    if (old === holdings) return;
    const holders = this.reindex(this.reindex(this.state.holders, id, old, remove), id, holdings, add);
    this.state = { held: set(this.state.held, id, holdings), holders };
  }

  /** Adds a holder to, or removes it from, the entry of each owner that it holds a loan of. */
  private reindex(before: IntMap<IntSet>, holder: number, holdings: Holdings, change: typeof add): IntMap<IntSet> {
    let holders = before;
    for (const { loan } of entriesOf(holdings)) {
      const { op, place } = this.all[loan];
      const owner = op ? this.timeline.idOf(place.root) : -1;
      if (owner >= 0) holders = set(holders, owner, change(get(holders, owner), holder));
    }
    return holders;
  }
}
