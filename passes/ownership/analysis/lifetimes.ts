// The ownership analyses of one function, each computed when it is first asked for.
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { appended, NONE } from "../../../dialect/ir/lists.ts";
import type { Module } from "../../../dialect/ir/module.ts";
import { reachable } from "../../../dialect/ir/type-facts.ts";
import { contentType } from "../../../dialect/ir/types.ts";
import type { Solution } from "./dataflow.ts";
import { dropUsesBorrows } from "./holdings.ts";
import { has, type IntSet } from "./int-map.ts";
import { solveLiveness, type Usage } from "./liveness.ts";
import { type Loan, Loans } from "./loans.ts";
import { Moves } from "./moves.ts";
import { type Action, isOwned } from "./places.ts";
import { type Step, Timeline } from "./timeline.ts";

const NO_USAGE: Usage = { uses: NONE, kills: NONE };

function lazy<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

export class Lifetimes {
  readonly timeline: Timeline;

  constructor(module: Module, func: Operation) {
    this.timeline = new Timeline(module, func);
  }

  readonly moves: () => Moves = lazy(() => new Moves(this.timeline));

  /** The roots whose borrows may still be used by name. */
  readonly needed: () => Solution<IntSet> = lazy(() =>
    solveLiveness(
      this.timeline,
      this.timeline.steps.map((step) => this.holderUsage(step)),
      true,
    ),
  );

  readonly loans: () => Loans = lazy(() => new Loans(this.timeline, this.needed()));

  /** By step: what counts as a use for drops, among the roots that need a drop. */
  readonly usages: () => readonly Usage[] = lazy(() => this.timeline.steps.map((step) => this.ownerUsage(step)));

  /** The roots that are not to be dropped yet. No drop runs at a panic, so none is moved before one either. */
  readonly alive: () => Solution<IntSet> = lazy(() => solveLiveness(this.timeline, this.usages(), false));

  /** Whether the action uses the borrows that its root holds. */
  usesBorrows({ kind, place }: Action): boolean {
    if (kind === "end") return place.root.op?.has("scoped") === true && this.dropUsesBorrows(place.root);
    return kind !== "write" || place.path.length > 0 || this.dropUsesBorrows(place.root);
  }

  /** The loans that a step uses, through the values that hold them. */
  loansUsedBy(step: Step): readonly Loan[] {
    const loans = this.loans();
    const state = loans.states.before[step.number];
    // What a branch passes on is used where it arrives.
    if (!state.held || step.exits?.length) return NONE;
    if (step.ops.length === 0) return step.defines.flatMap((holder) => loans.heldBy(state, holder));
    let used: readonly Loan[] = NONE;
    for (const action of step.actions) {
      if (!this.usesBorrows(action)) continue;
      for (const loan of loans.heldBy(state, action.place.root)) used = appended(used, loan);
    }
    return used;
  }

  /** Whether what a root holds is used later, by the program or by the root's drop. */
  isLive(holder: Value, step: Step, side: "before" | "after"): boolean {
    const id = this.timeline.idOf(holder);
    return (
      has(this.needed()[side][step.number], id) ||
      (this.dropUsesBorrows(holder) && has(this.alive()[side][step.number], id))
    );
  }

  dropUsesBorrows(root: Value): boolean {
    return dropUsesBorrows(contentType(root.type), this.timeline.facts);
  }

  private isHolder(root: Value): boolean {
    return this.timeline.facts.holdsBorrows(contentType(root.type)) || !isOwned(root);
  }

  private holderUsage({ actions, defines }: Step): Usage {
    const { timeline } = this;
    let uses: readonly number[] = NONE;
    let kills: readonly number[] = NONE;
    for (const root of defines) if (this.isHolder(root)) kills = appended(kills, timeline.idOf(root));
    for (const action of actions) {
      const { root } = action.place;
      if (!this.isHolder(root)) continue;
      if (this.usesBorrows(action)) uses = appended(uses, timeline.idOf(root));
      else if (action.kind === "write") kills = appended(kills, timeline.idOf(root));
    }
    return uses === kills ? NO_USAGE : { uses, kills };
  }

  private ownerUsage(step: Step): Usage {
    const ids = (roots: readonly Value[]): number[] =>
      roots.filter((root) => this.moves().awaitsDrop(root)).map((root) => this.timeline.idOf(root));
    const named = step.actions.filter(({ kind, place }) => kind !== "end" || place.root.op?.has("scoped"));
    const loans = this.loans();
    const ownersOf = (used: readonly Loan[]): Value[] => used.filter(({ pins }) => pins).map(({ place }) => place.root);
    // An owner that is kept has its drop still to come, and so keeps whatever that drop uses.
    const kept = reachable(ownersOf(this.loansUsedBy(step)), (owner) =>
      this.dropUsesBorrows(owner) ? ownersOf(loans.heldBy(loans.states.before[step.number], owner)) : [],
    );
    return { uses: ids([...named.map(({ place }) => place.root), ...kept]), kills: ids(step.defines) };
  }
}
