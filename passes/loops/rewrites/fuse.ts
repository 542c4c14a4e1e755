// Fusion: two loops in a row become one, so that the second finds in the cache what the first has touched.
//
//   for i { A(i) };  for i { B(i) }   =>   for i { A(i);  B(i - lag) }
//
// It is legal if no iteration of the second depends on one of the first that is more than `lag` ahead.

import { Affine, below } from "../../indices/affine.ts";
import { allOf, given } from "../../indices/conditions.ts";
import { accessesIn, type Dependence, findDependence, refuseIf } from "../nest/dependences.ts";
import { allSteps, guarded, type Loop, rangeFacts, substitute } from "../nest/tree.ts";

const MAX_LAG = 4;

export function fuseLoops(first: Loop, second: Loop, facts: readonly Affine[]): Loop {
  refuseIf([first, second].some(({ lower, upper, isParallel }) => isParallel || lower.length + upper.length > 2));
  const locals = allSteps(second.body).flatMap((step) => (step.kind === "scope" ? step.locals : []));
  refuseIf(locals.some(({ extents }) => extents.some((extent) => extent.has(second.counter))));
  const [ours, theirs] = [accessesIn(first), accessesIn(second)];
  const obstacleAt = (lag: number): Dependence | undefined =>
    findDependence(facts, ours, theirs, [below(Affine.of(second.counter.twin).plus(lag), first.counter)]);
  refuseIf(obstacleAt(MAX_LAG));
  let lag = 0;
  while (obstacleAt(lag)) lag++;

  const { counter } = first;
  const body = substitute(second.body, second.counter, Affine.of(counter).minus(lag));
  const moved = { ...second, counter, lower: [second.lower[0].plus(lag)], upper: [second.upper[0].plus(lag)], body };
  const [early, late] = [moved.lower[0].minus(first.lower[0]).known, moved.upper[0].minus(first.upper[0]).known];
  refuseIf(!(Math.abs(early ?? Infinity) + Math.abs(late ?? Infinity) <= 4 * MAX_LAG));
  const whole = {
    ...first,
    lower: ((early as number) < 0 ? moved : first).lower,
    upper: ((late as number) > 0 ? moved : first).upper,
  };
  const known = [...facts, ...rangeFacts(whole)];
  return {
    ...whole,
    body: [first, moved].flatMap((part) => guarded(given(known, allOf(rangeFacts(part))), part.body)),
  };
}
