// Backward liveness of numbered things, for whatever counts as a use.

import { isSharedAt } from "../../indices/loops.ts";
import { type Solution, solve } from "./dataflow.ts";
import { add, type IntSet, keys, remove, union } from "./int-map.ts";
import { isPanic, type Step, type Timeline } from "./timeline.ts";

export interface Usage {
  readonly uses: readonly number[];
  /** What the step makes anew, so that the old one is not needed before it unless the step uses it. */
  readonly kills: readonly number[];
}

/**
 * `usages` is by step. Unless `endsAtPanic`, the code after a panic counts as if it ran. So it does in any case for
 * the roots that a parallel loop shares, since its other iterations go on.
 */
export function solveLiveness(timeline: Timeline, usages: readonly Usage[], endsAtPanic: boolean): Solution<IntSet> {
  const pastPanic = (after: IntSet, { ops }: Step): IntSet =>
    keys(after)
      .filter((id) => isSharedAt(timeline.roots[id], ops[0]))
      .reduce(add, undefined);
  const transfer = (after: IntSet, step: Step): IntSet => {
    let live = endsAtPanic && isPanic(step) ? pastPanic(after, step) : after;
    const { uses, kills } = usages[step.number];
    for (let at = 0; at < kills.length; at++) live = remove(live, kills[at]);
    for (let at = 0; at < uses.length; at++) live = add(live, uses[at]);
    return live;
  };
  return solve<IntSet>(timeline, { direction: "backward", start: undefined, join: union, transfer });
}
