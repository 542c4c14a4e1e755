// Splitting a range: `for i in [a, b)` => `for i in [a, p)`, then `for i in [p, b)`. It is always legal.
import { type Affine, distinct, type Variable } from "../../indices/affine.ts";
import { atomsOf, given } from "../../indices/conditions.ts";
import { implies, mayHold } from "../../indices/facts.ts";
import { type Access, accessesIn, findDependence } from "../nest/dependences.ts";
import {
  allSteps,
  assignmentsIn,
  Cell,
  guarded,
  inside,
  type Loop,
  type Rewrite,
  rangeFacts,
  roomFacts,
} from "../nest/tree.ts";

/** Leaves out the bounds that cannot matter, and the loop if it cannot run. */
export function trimmed(loop: Loop, facts: readonly Affine[]): Loop[] {
  if (loop.body.length === 0 || !mayHold([...facts, ...rangeFacts(loop)])) return [];
  const needed = (bounds: readonly Affine[], sign: number): Affine[] =>
    distinct(bounds).reduce<Affine[]>((kept, bound) => {
      const covers = (a: Affine, b: Affine): boolean => implies(facts, a.minus(b).times(sign));
      return kept.some((other) => covers(other, bound))
        ? kept
        : [...kept.filter((other) => !covers(bound, other)), bound];
    }, []);
  return [{ ...loop, lower: needed(loop.lower, 1), upper: needed(loop.upper, -1) }];
}

export const split = (loop: Loop, point: Affine, facts: readonly Affine[]): [Loop[], Loop[]] => [
  trimmed({ ...loop, upper: [...loop.upper, point] }, facts),
  trimmed({ ...loop, lower: [...loop.lower, point] }, facts),
];

/** The first value of a counter at which a fact changes its truth. Its factor must be 1 or -1. */
const turningPoint = (fact: Affine, counter: Variable): Affine =>
  fact.factorOf(counter) > 0 ? fact.with(counter, 0).times(-1) : fact.with(counter, 0).plus(1);

const decide: Rewrite = (step, facts) => {
  const whole = inside(step, facts, decide);
  return whole.kind === "guard" && !(whole.condition instanceof Cell)
    ? guarded(given(facts, whole.condition), whole.body, whole.rest)
    : [whole];
};

/** Where a condition on the counter turns, as in `if(j > 0)`. */
function guardPoint({ counter, body }: Loop): Affine | undefined {
  const atom = allSteps(body)
    .flatMap((step) => (step.kind === "guard" && !(step.condition instanceof Cell) ? atomsOf(step.condition) : []))
    .find((fact) => Math.abs(fact.factorOf(counter)) === 1);
  return atom && turningPoint(atom, counter);
}

/** Before or after the one iteration that writes an element which all of them read. */
function dependencePoint(loop: Loop, facts: readonly Affine[]): Affine | undefined {
  const { counter } = loop;
  const accesses = accessesIn(loop);
  const writes = accesses.filter(({ writes, cell }) => writes && cell.has(counter));
  const fixed = accesses.filter(({ writes, cell }) => !writes && !cell.has(counter));
  const [write, read] = findDependence(facts, writes, fixed, []) ?? [];
  const gap = write?.cell.indices
    .map((index, axis) => index.minus((read as Access).cell.indices[axis]))
    .find((form) => Math.abs(form.factorOf(counter)) === 1);
  const known = [...facts, ...rangeFacts(loop)];
  const open = gap && [gap, gap.times(-1)].find((fact) => !implies(known, fact));
  return open && turningPoint(open, counter);
}

const MAX_SPLITS = 4;
const MAX_ASSIGNMENTS = 12;

/** Splits an innermost loop until each part is the same all through. */
export function splitIntoUniform(loop: Loop, facts: readonly Affine[]): Loop[] {
  let splits = assignmentsIn(loop.body).length > MAX_ASSIGNMENTS || loop.isParallel ? MAX_SPLITS : 0;
  const go = (part: Loop): Loop[] => {
    if (!mayHold([...facts, ...roomFacts(part, 5)]) && part !== loop) return [{ ...part, isRemainder: true }];
    const point = splits < MAX_SPLITS && (guardPoint(part) ?? dependencePoint(part, facts));
    if (!point) return [part];
    splits++;
    return split(part, point, facts)
      .flat()
      .map((side) => inside(side, facts, decide))
      .filter(({ body }) => body.length > 0)
      .flatMap(go);
  };
  return go(loop);
}
