// The one dataflow solver. Every analysis gives it a join and the effect of a step.
import type { Step, Timeline } from "./timeline.ts";

export interface Problem<State> {
  readonly direction: "forward" | "backward";
  /** The state where nothing flows in. */
  readonly start: State;
  /** Must give back `a` itself if `b` adds nothing to it. */
  readonly join: (a: State, b: State) => State;
  readonly transfer: (state: State, step: Step) => State;
  /** Applied to what flows from one block into another. */
  readonly alongEdge?: (state: State, from: number, to: number) => State;
}

/** The states around each step, by its number. `before` is earlier in the program, whatever the direction. */
export interface Solution<State> {
  readonly before: readonly State[];
  readonly after: readonly State[];
}

/** Sweeps the blocks in order, and repeats each loop until it is stable before going on. */
export function solve<State>({ flow, steps, stepsOf }: Timeline, problem: Problem<State>): Solution<State> {
  const { join, transfer, alongEdge = (state: State) => state } = problem;
  const isForward = problem.direction === "forward";
  const sources = isForward ? flow.predecessors : flow.successors;
  const targets = isForward ? flow.successors : flow.predecessors;
  const count = flow.blocks.length;
  const turnOf = (block: number): number => (isForward ? block : count - 1 - block);
  const [into, outOf] = [Array<State>(steps.length), Array<State>(steps.length)];
  const [entries, exits, isVisited] = [Array<State>(count), Array<State>(count), new Uint8Array(count)];

  for (let turn = 0; turn < count; ) {
    const block = turnOf(turn);
    let state = problem.start;
    let arrivals = 0;
    for (const from of sources[block]) {
      if (!isVisited[from]) continue;
      const arriving = alongEdge(exits[from], from, block);
      state = arrivals++ === 0 ? arriving : join(state, arriving);
    }
    entries[block] = state;
    const own = stepsOf[block];
    for (let at = 0; at < own.length; at++) {
      const step = own[isForward ? at : own.length - 1 - at];
      into[step.number] = state;
      state = transfer(state, step);
      outOf[step.number] = state;
    }
    exits[block] = state;
    isVisited[block] = 1;
    let next = turn + 1;
    for (const target of targets[block]) {
      if (turnOf(target) > turn) continue;
      const known = entries[target];
      if (join(known, alongEdge(state, block, target)) !== known) next = Math.min(next, turnOf(target));
    }
    turn = next;
  }
  return isForward ? { before: into, after: outOf } : { before: outOf, after: into };
}
