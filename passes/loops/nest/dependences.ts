// The dependence analysis: whether two accesses may touch one element, in iterations that stand in some order.
// Different storage never overlaps. Ownership has proved that, so no test is needed when the program runs.
import { type Affine, below, distinct, type Variable } from "../../indices/affine.ts";
import { maySolve } from "../../indices/facts.ts";
import { Cell, cellsIn, factsIn, type Loop, type Step } from "./tree.ts";

export interface Access {
  readonly cell: Cell;
  readonly writes: boolean;
  /** The loops and guards on the way to it, outermost first. */
  readonly path: readonly Step[];
  readonly facts: readonly Affine[];
}

export type Dependence = readonly [Access, Access];

/** Leaves out the locals that the steps declare, since each run of a scope has its own. */
export function accessesOf(
  steps: readonly Step[],
  path: readonly Step[] = [],
  facts: readonly Affine[] = [],
): Access[] {
  return steps.flatMap((step): Access[] => {
    const read = (cell: Cell): Access => ({ cell, writes: false, path, facts });
    if (step.kind === "assignment")
      return [...distinct(cellsIn(step.value)).map(read), { cell: step.target, writes: true, path, facts }];
    if (step.kind === "scope")
      return accessesOf(step.body, path, facts).filter(({ cell }) => !step.locals.includes(cell.storage));
    const [way, known] = [
      [...path, step],
      (isRest: boolean): Affine[] => [...facts, ...factsIn(step, isRest)],
    ] as const;
    return [
      ...(step.kind === "guard" && step.condition instanceof Cell ? [read(step.condition)] : []),
      ...accessesOf(step.body, way, known(false)),
      ...("rest" in step ? accessesOf(step.rest, way, known(true)) : []),
    ];
  });
}

/** The accesses of some steps as the body of a loop. */
export const accessesIn = (loop: Loop, body = loop.body): Access[] => accessesOf([{ ...loop, body }]);

const countersOf = ({ path }: Access): Variable[] =>
  path.flatMap((step) =>
    "counter" in step ? [step.counter, ...("done" in step && step.done ? [step.done] : [])] : [],
  );

/**
 * An access of each list that may touch the same element, where one of the two writes it. `facts` hold of the loops
 * around, which are in the same iteration for both. `order` relates the others, and names the second's by their twins.
 */
export function findDependence(
  facts: readonly Affine[],
  firsts: readonly Access[],
  seconds: readonly Access[],
  order: readonly Affine[],
): Dependence | undefined {
  const asked = new Map<object, Map<object, Set<string>>>();
  for (const first of firsts) {
    for (const second of seconds) {
      if (first.cell.storage !== second.cell.storage || !(first.writes || second.writes)) continue;
      // Accesses that stand side by side share their facts, and often their cells.
      const row = asked.get(first.facts) ?? new Map<object, Set<string>>();
      const keys = row.get(second.facts) ?? new Set<string>();
      asked.set(first.facts, row.set(second.facts, keys));
      if (keys.size === keys.add(first.cell.key + second.cell.key).size) continue;
      const own = countersOf(second);
      const later = (form: Affine): Affine => own.reduce((sum, counter) => sum.with(counter, counter.twin), form);
      const gaps = first.cell.indices.map((index, axis) => index.minus(later(second.cell.indices[axis])));
      if (maySolve(gaps, order, () => [...facts, ...first.facts, ...second.facts.map(later)])) return [first, second];
    }
  }
  return undefined;
}

export const comesLater = (counter: Variable): Affine => below(counter, counter.twin);

/** A dependence between two iterations of a loop. */
export function carriedBy(loop: Loop, facts: readonly Affine[]): Dependence | undefined {
  const accesses = accessesIn(loop);
  return findDependence(facts, accesses, accesses, [comesLater(loop.counter)]);
}

/** Thrown by a rewrite that is not legal or not possible. */
export class Refusal {
  constructor(readonly dependence?: Dependence) {}
}

export function refuseIf(obstacle: Dependence | boolean | undefined): void {
  if (obstacle) throw new Refusal(obstacle === true ? undefined : obstacle);
}

/** What a rewrite gives, or its refusal. */
export function attempt<T>(rewrite: () => T): T | Refusal {
  try {
    return rewrite();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
