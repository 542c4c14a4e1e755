// Brings a schedule about with the rewrites, any of which may refuse.
import type { Affine } from "../../indices/affine.ts";
import { allOf, factsOf, given } from "../../indices/conditions.ts";
import { attempt, Refusal, refuseIf } from "../nest/dependences.ts";
import { asReduction } from "../nest/operations.ts";
import { assignmentsIn, guarded, holds, inside, type Loop, type Rewrite, roomFacts, type Step } from "../nest/tree.ts";
import { block } from "../rewrites/block.ts";
import { opened } from "../rewrites/distribute.ts";
import { sinkOnce } from "../rewrites/interchange.ts";
import { pack } from "../rewrites/pack.ts";
import { isPacked, type Schedule } from "./cost.ts";
import type { Kernel } from "./kernel.ts";
import type { Decision } from "./plan.ts";

interface Outcome {
  readonly steps: readonly Step[];
  readonly decisions: readonly Decision[];
}

function positionOf(loop: Loop, { order, vector }: Schedule): string {
  const around = order.slice(0, order.indexOf(loop)).map(({ counter }) => counter.id);
  return `${loop.counter.id} ${loop === vector} ${around.sort()}`;
}

export class Scheduler {
  /** How many schedules have come as far as blocks. */
  tries = 0;
  private readonly origin: object;
  /** A loop that could not be cut into blocks will not be, with the same loops around it. */
  private readonly refusals = new Map<string, Refusal>();
  private readonly orders = new Map<string, Outcome | Refusal>();

  constructor(
    private readonly kernel: Kernel,
    private readonly steps: readonly Step[],
  ) {
    this.origin = kernel.main.origin;
  }

  apply(schedule: Schedule): Outcome {
    const { kernel } = this;
    const { order, vector, jam } = schedule;
    const top = kernel.loops.find((loop, at) => loop !== order[at] || loop === vector || loop === jam);
    refuseIf(!top);
    const known = [vector, jam]
      .map((loop) => loop && this.refusals.get(positionOf(loop, schedule)))
      .find((refusal) => refusal);
    if (known) throw known;
    let decisions: Decision[] = [];
    const steps = this.at(this.steps, [], top as Loop, (loop, facts) => {
      // Where the vectors would not be filled, the loops as they were written may well be faster.
      const room = vector && vector !== order.at(-1) ? roomFacts(vector, schedule.vectors * kernel.lanes) : [];
      const inner = kernel.loops.slice(kernel.loops.indexOf(top as Loop));
      const fits = given(facts, allOf(room.filter((fact) => !inner.some(({ counter }) => fact.has(counter)))));
      const ordered = this.inOrder(loop, order.slice(-inner.length), inner, facts);
      this.tries++;
      decisions = [...ordered.decisions];
      return guarded(fits, this.tiled(ordered.steps, schedule, [...facts, ...factsOf(fits)], decisions), [loop]);
    });
    return { steps, decisions };
  }

  /** Rewrites each copy of a loop on the way to the kernel. */
  private at(
    steps: readonly Step[],
    facts: readonly Affine[],
    { counter }: Loop,
    rewrite: (loop: Loop, facts: readonly Affine[]) => readonly Step[],
  ): Step[] {
    const visit: Rewrite = (step, known) => {
      if (!holds([step], this.origin) || (step.kind === "loop" && step.isRemainder)) return [step];
      return step.kind === "loop" && step.counter === counter ? rewrite(step, known) : [inside(step, known, visit)];
    };
    return steps.flatMap((step) => visit(step, facts));
  }

  private inOrder(top: Loop, wanted: readonly Loop[], written: readonly Loop[], facts: readonly Affine[]): Outcome {
    const key = wanted.map(({ counter }) => counter.id).join();
    const sort = (): Outcome => {
      const [order, decisions] = [[...written], [] as Decision[]];
      let steps: readonly Step[] = [top];
      wanted.forEach((loop, place) => {
        for (let at = order.indexOf(loop); at > place; at--) {
          const outer = order[at - 1];
          steps = this.at(steps, facts, outer, (found, known) => {
            if (opened(found.body).steps.length > 1) decisions.push({ change: "distributed", loc: outer.loc });
            return sinkOnce(found, this.origin, known);
          });
          order.splice(at - 1, 2, loop, outer);
          decisions.push({ change: "interchanged", loc: outer.loc });
        }
      });
      return { steps, decisions };
    };
    const outcome = this.orders.get(key) ?? attempt(sort);
    this.orders.set(key, outcome);
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  }

  private tiled(
    given: readonly Step[],
    schedule: Schedule,
    facts: readonly Affine[],
    decisions: Decision[],
  ): readonly Step[] {
    const { kernel, origin } = this;
    const { order, vector, jam } = schedule;
    let steps = given;
    for (const loop of order.filter((one) => one === vector || one === jam)) {
      const lanes = loop === vector ? kernel.lanes : 1;
      const size = loop === vector ? lanes * schedule.vectors : schedule.copies;
      const packs = loop === vector && kernel.uses.some(({ cell }) => isPacked(kernel, schedule, cell));
      const descends = kernel.descendsIn(loop);
      let count = 0;
      steps = this.at(steps, facts, loop, (found, known) => {
        const cut = (reorders: boolean): readonly Step[] =>
          block(found, { size, lanes, reorders, descends }, origin, known);
        let blocks = attempt(() => cut(false));
        if (blocks instanceof Refusal && kernel.assignments.every(asReduction)) blocks = attempt(() => cut(true));
        // The first copy is the one that does the work.
        if (blocks instanceof Refusal && count === 0) {
          if (steps === given) this.refusals.set(positionOf(loop, schedule), blocks);
          throw blocks;
        }
        count++;
        if (blocks instanceof Refusal) return [found];
        const packing: Rewrite = (step, around) => {
          if (step.kind !== "blocks") return [step.kind === "guard" ? inside(step, around, packing) : step];
          const packed = pack(
            step,
            kernel.assignments.map((one) => one.origin),
            around,
          );
          if (assignmentsIn(packed).length > assignmentsIn([step]).length)
            decisions.push({ change: "packed", loc: loop.loc });
          return packed;
        };
        return packs ? blocks.flatMap((step) => packing(step, known)) : blocks;
      });
      refuseIf(count === 0);
      decisions.push({ change: loop === vector ? "vectorised" : "jammed", loc: loop.loc, size });
    }
    return steps;
  }
}
