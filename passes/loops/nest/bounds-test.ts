// The one test, before a nest, that shows that nothing in it can panic and that its indices are what they seem.
import { type Affine, atLeast, below, type Variable } from "../../indices/affine.ts";
import { allOf, type Condition, negation } from "../../indices/conditions.ts";
import { project } from "../../indices/facts.ts";
import type { Nest } from "./lift.ts";

export function boundsTest({ demands, parameters }: Nest): Condition {
  const isParameter = (variable: Variable): boolean => parameters.has(variable);
  const seen = new Set<string>();
  /** Each list says of the parameters that some demand fails. */
  let failures: Affine[][] = [];
  for (const { facts, index, limit } of demands) {
    const where = facts.map(({ key }) => key).join();
    for (const fault of [below(index, 0), atLeast(index, limit)]) {
      if (seen.size === seen.add(`${where}:${fault.key}`).size || (fault.known ?? 0) < 0) continue;
      const failure = project([...facts, fault], isParameter);
      if (!failure || failures.some((other) => covers(other, failure))) continue;
      failures = [...failures.filter((other) => !covers(failure, other)), failure];
    }
  }
  const fits = [...parameters.keys()].flatMap((variable) => [
    atLeast(variable, -variable.limit),
    atLeast(variable.limit, variable),
  ]);
  return allOf([...fits, ...failures.map((failure) => negation(allOf(failure)))]);
}

/** Whether each fact of `wide` is plainly no stronger than one of `narrow`. */
const covers = (wide: readonly Affine[], narrow: readonly Affine[]): boolean =>
  wide.every((fact) => narrow.some((other) => (fact.minus(other).known ?? -1) >= 0));
