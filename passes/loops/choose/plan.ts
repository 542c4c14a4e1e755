// Chooses the rewrites for a nest. For each kernel, deepest first, it takes the cheapest schedule that they allow.

import type { Location } from "../../../dialect/ir/location.ts";
import type { Affine } from "../../indices/affine.ts";
import { allOf, type Condition, factsOf, given } from "../../indices/conditions.ts";
import { accessesIn, attempt, type Dependence, Refusal } from "../nest/dependences.ts";
import { MAX_PARAMETER } from "../nest/read-indices.ts";
import {
  allSteps,
  factsIn,
  guarded,
  holdsLoops,
  inside,
  type Loop,
  roomFacts,
  type Step,
  type Storage,
} from "../nest/tree.ts";
import { fuseLoops } from "../rewrites/fuse.ts";
import { splitIntoUniform } from "../rewrites/split.ts";
import { Kernel, type Machine, tripsOf } from "./kernel.ts";
import { Scheduler } from "./scheduler.ts";
import { schedulesFor } from "./schedules.ts";

const MAX_LOOPS = 6;
const MAX_TRIES = 10;
const MAX_KERNELS = 24;
const MAX_ASSIGNMENTS = 24;
/** With fewer iterations than this in all, LLVM writes the loops out. */
const MIN_WORK = 256;

export type Change = "split" | "interchanged" | "distributed" | "jammed" | "vectorised" | "packed" | "fused";

export interface Decision {
  readonly change: Change;
  readonly loc: Location;
  readonly size?: number;
}

export class Planner {
  readonly decisions: Decision[] = [];
  /** What stood in the way of the best schedule of a kernel. */
  readonly obstacles: Dependence[] = [];
  private readonly settled = new Set<object>();

  constructor(private readonly machine: Machine) {}

  /** `test` is known to hold. If the nest runs at all, that often says which way a dependence goes. */
  plan([root]: readonly Step[], test: Condition): readonly Step[] {
    const runs = given([], allOf(roomFacts(root as Loop)));
    const facts = factsOf(given(factsOf(runs), test)).filter(({ constant }) => Math.abs(constant) < MAX_PARAMETER);
    let steps = guarded(allOf([runs, ...facts]), [root]).flatMap((step) => this.splitInnermost(step, []));
    for (let count = 0; count < MAX_KERNELS; count++) {
      steps = steps.flatMap((step) => this.renamed(step));
      const kernel = this.nextKernel(steps);
      if (!kernel) break;
      for (const { origin } of kernel.assignments) this.settled.add(origin);
      if (kernel.assignments.length <= MAX_ASSIGNMENTS) steps = [...this.improve(steps, kernel)];
    }
    return this.fused(steps, []);
  }

  private splitInnermost(step: Step, facts: readonly Affine[]): readonly Step[] {
    if (step.kind !== "loop" || holdsLoops(step.body))
      return [inside(step, facts, (inner, known) => this.splitInnermost(inner, known))];
    const parts = splitIntoUniform(step, facts);
    if (parts[0] !== step) this.decisions.push({ change: "split", loc: step.loc });
    return parts;
  }

  /** Tells the copies of an assignment apart, since each gets a schedule of its own. */
  private renamed(step: Step): readonly Step[] {
    if (step.kind !== "assignment") return [inside(step, [], (inner) => this.renamed(inner))];
    return [this.settled.has(step.origin) ? step : { ...step, origin: {} }];
  }

  private nextKernel(steps: readonly Step[]): Kernel | undefined {
    let best: { path: readonly Step[]; facts: readonly Affine[]; work: number } | undefined;
    const visit = (step: Step, outer: readonly Step[], facts: readonly Affine[]): void => {
      if (step.kind === "loop" && (step.isRemainder || step.lanes)) return;
      const path = [...outer, step];
      if (step.kind !== "loop" || holdsLoops(step.body)) {
        inside(step, facts, (inner, known) => {
          visit(inner, path, known);
          return [];
        });
        return;
      }
      const work = path.reduce((product, on) => product * ("counter" in on ? tripsOf(on) : 1), 1);
      const inner = allSteps(step.body);
      const isOpen =
        inner.some((one) => one.kind === "assignment" && !this.settled.has(one.origin)) &&
        !inner.some((one) => one.kind === "loop" && one.lanes !== 1);
      if (isOpen && work >= (best ? best.work + 1 : MIN_WORK)) best = { path, facts, work };
    };
    for (const step of steps) visit(step, [], []);
    if (!best) return undefined;
    const { path, facts } = best;
    const isFrozen = (step: Step): boolean => allSteps([step]).some(({ kind }) => kind === "blocks");
    const loops = path.slice(path.findLastIndex(isFrozen) + 1).filter((step) => step.kind === "loop");
    return new Kernel(path, loops.slice(-MAX_LOOPS), facts, this.machine);
  }

  private improve(steps: readonly Step[], kernel: Kernel): readonly Step[] {
    const scheduler = new Scheduler(kernel, steps);
    let obstacle: Dependence | undefined;
    for (const schedule of schedulesFor(kernel, this.machine)) {
      if (scheduler.tries >= MAX_TRIES) break;
      const result = attempt(() => scheduler.apply(schedule));
      if (!(result instanceof Refusal)) {
        this.decisions.push(...result.decisions);
        return result.steps;
      }
      obstacle ??= result.dependence;
    }
    const recurrence = obstacle ?? kernel.recurrenceIn(kernel.loops[kernel.loops.length - 1]);
    if (recurrence) this.obstacles.push(recurrence);
    return steps;
  }

  /** Fuses neighbours that walk through the rows of the same large tensor. */
  private fused(steps: readonly Step[], facts: readonly Affine[]): Step[] {
    const result: Step[] = [];
    const walkedBy = (step: Step | undefined): Storage[] =>
      step?.kind !== "loop" || step.isRemainder || !holdsLoops(step.body) || tripsOf(step) < 16
        ? []
        : accessesIn(step).flatMap(({ cell }) =>
            cell.indices.length > 1 && cell.indices[0].has(step.counter) ? cell.storage : [],
          );
    for (const step of steps) {
      const last = result.at(-1);
      const walked = walkedBy(step);
      const whole =
        walkedBy(last).some((storage) => walked.includes(storage)) &&
        attempt(() => fuseLoops(last as Loop, step as Loop, facts));
      if (!whole || whole instanceof Refusal) result.push(step);
      else {
        result[result.length - 1] = whole;
        this.decisions.push({ change: "fused", loc: (step as Loop).loc });
      }
    }
    return result.map((step) => {
      const children = (list: readonly Step[], isRest: boolean): Step[] =>
        this.fused(list, [...facts, ...factsIn(step, isRest)]);
      if (step.kind === "assignment" || step.kind === "blocks") return step;
      return {
        ...step,
        body: children(step.body, false),
        ...(step.kind === "guard" && { rest: children(step.rest, true) }),
      };
    });
  }
}
