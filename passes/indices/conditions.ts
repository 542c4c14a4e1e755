// Conditions on indices: facts joined by "and" and "or".
import { Affine, opposite } from "./affine.ts";
import { implies, mayHold } from "./facts.ts";

export type Condition = Affine | { readonly needsAll: boolean; readonly parts: readonly Condition[] };

export const allOf = (parts: readonly Condition[]): Condition => join(true, parts);
export const anyOf = (parts: readonly Condition[]): Condition => join(false, parts);

/** `true` or `false`, if it is decided. */
export const truthOf = (condition: Condition): boolean | undefined =>
  condition instanceof Affine || condition.parts.length > 0 ? undefined : condition.needsAll;

function join(needsAll: boolean, given: readonly Condition[]): Condition {
  const parts = given.flatMap((part) => (part instanceof Affine || part.needsAll !== needsAll ? part : part.parts));
  return parts.find((part) => truthOf(part) !== undefined) ?? (parts.length === 1 ? parts[0] : { needsAll, parts });
}

export const negation = (condition: Condition): Condition =>
  condition instanceof Affine ? opposite(condition) : join(!condition.needsAll, condition.parts.map(negation));

export const mapAtoms = (condition: Condition, change: (atom: Affine) => Condition): Condition =>
  condition instanceof Affine
    ? change(condition)
    : join(
        condition.needsAll,
        condition.parts.map((part) => mapAtoms(part, change)),
      );

export const atomsOf = (condition: Condition): Affine[] =>
  condition instanceof Affine ? [condition] : condition.parts.flatMap(atomsOf);

/** The facts that hold wherever it does. */
export const factsOf = (condition: Condition): Affine[] =>
  condition instanceof Affine ? [condition] : condition.needsAll ? condition.parts.flatMap(factsOf) : [];

/** The same condition, less what the facts decide. */
export const given = (facts: readonly Affine[], condition: Condition): Condition =>
  mapAtoms(condition, (atom) => (implies(facts, atom) ? allOf([]) : mayHold([...facts, atom]) ? atom : anyOf([])));
