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
  const [sources, targets] = isForward ? [flow.predecessors, flow.successors] : [flow.successors, flow.predecessors];
  const count = flow.blocks.length;
  const turnOf = (block: number): number => (isForward ? block : count - 1 - block);
  const [into, outOf] = [Array<State>(steps.length), Array<State>(steps.length)];
  const [entries, exits] = [new Map<number, State>(), new Map<number, State>()];

  for (let turn = 0; turn < count; ) {
    const block = turnOf(turn);
    const arriving = sources[block].filter((from) => exits.has(from));
    const states = arriving.map((from) => alongEdge(exits.get(from) as State, from, block));
    let state = states.length > 0 ? states.reduce((a, b) => join(a, b)) : problem.start;
    entries.set(block, state);
    for (const step of isForward ? stepsOf[block] : stepsOf[block].toReversed()) {
      into[step.number] = state;
      state = transfer(state, step);
      outOf[step.number] = state;
    }
    exits.set(block, state);
    let next = turn + 1;
    for (const target of targets[block]) {
      if (turnOf(target) > turn) continue;
      const known = entries.get(target) as State;
      if (join(known, alongEdge(state, block, target)) !== known) next = Math.min(next, turnOf(target));
    }
    turn = next;
  }
  return isForward ? { before: into, after: outOf } : { before: outOf, after: into };
}
