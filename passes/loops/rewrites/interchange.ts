// Interchange: `for i { for j { … } }` => `for j { for i { … } }`, with new bounds if they are triangular.
// It is legal unless something depends on an earlier `i` and a later `j`.
import { type Affine, below } from "../../indices/affine.ts";
import { project } from "../../indices/facts.ts";
import { accessesIn, carriedBy, comesLater, findDependence, refuseIf } from "../nest/dependences.ts";
import { holds, type Loop, rangeFacts, type Step, scoped } from "../nest/tree.ts";
import { distribute } from "./distribute.ts";
import { trimmed } from "./split.ts";

export function interchange(outer: Loop, facts: readonly Affine[]): Loop {
  const [inner, other] = outer.body;
  refuseIf(inner.kind !== "loop" || other !== undefined);
  const { counter, body } = inner as Loop;
  const accesses = accessesIn(outer);
  refuseIf(findDependence(facts, accesses, accesses, [comesLater(outer.counter), below(counter.twin, counter)]));

  const [moved, raised] = withNewBounds(outer, inner as Loop, facts);
  const swapped = { ...raised, isParallel: false, body: [{ ...moved, isParallel: false, body }] };
  if (!outer.isParallel && !raised.isParallel) return swapped;
  // Threads are started as far out as can be.
  refuseIf(carriedBy(swapped, facts));
  return { ...swapped, isParallel: true };
}

function withNewBounds(outer: Loop, inner: Loop, facts: readonly Affine[]): [Loop, Loop] {
  const own = rangeFacts(inner);
  if (!own.some((fact) => fact.has(outer.counter))) return [outer, inner];
  refuseIf(own.some((fact) => Math.abs(fact.factorOf(outer.counter)) > 1));
  const all = [...rangeFacts(outer), ...own];
  const shadow = project(all, (variable) => variable !== outer.counter) ?? [];
  const [raised] = trimmed(boundedBy(inner, [...own.filter((fact) => !fact.has(outer.counter)), ...shadow]), facts);
  refuseIf(!raised);
  const [moved] = trimmed(boundedBy(outer, all), [...facts, ...rangeFacts(raised)]);
  refuseIf(!moved);
  return [moved, raised];
}

/** A loop with the bounds that facts give its counter directly. */
export function boundedBy(loop: Loop, facts: readonly Affine[]): Loop {
  const [lower, upper] = [1, -1].map((sign) =>
    facts.filter((fact) => fact.factorOf(loop.counter) === sign).map((fact) => fact.with(loop.counter, 0)),
  );
  refuseIf(lower.length === 0 || upper.length === 0);
  return { ...loop, lower: lower.map((rest) => rest.times(-1)), upper: upper.map((rest) => rest.plus(1)) };
}

/** Moves a loop inside the next loop on the way to an assignment. All else in its body gets loops of its own. */
export function sinkOnce(loop: Loop, origin: object, facts: readonly Affine[]): readonly Step[] {
  const { locals, loops, obstacle } = distribute(loop, facts);
  const at = loops.findIndex(({ body }) => holds(body, origin));
  const { body } = loops[at];
  refuseIf((body.length > 1 || body[0].kind !== "loop") && (obstacle ?? true));
  const joined = (parts: readonly Loop[]): Loop[] =>
    parts.length > 0 ? [{ ...loop, body: parts.flatMap((part) => part.body) }] : [];
  return scoped(locals, [...joined(loops.slice(0, at)), interchange(loops[at], facts), ...joined(loops.slice(at + 1))]);
}
