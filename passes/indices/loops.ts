// Questions about structured loops.
import { isDefinedIn, type Operation, statementsWithin, type Value } from "../../dialect/ir/graph.ts";

export const isCounted = ({ name }: Operation): boolean => name === "scf.for" || name === "scf.parallel";

/** The nearest op around one that passes a test. */
export function enclosing(op: Operation, test: (outer: Operation) => boolean): Operation | undefined {
  let outer = op.parent;
  while (outer && !test(outer)) outer = outer.parent;
  return outer;
}

export const isParallel = ({ name }: Operation): boolean => name === "scf.parallel";

/** Whether the other iterations of a parallel loop see a value while an op runs. */
export function isSharedAt(value: Value, op: Operation): boolean {
  const loop = enclosing(op, isParallel);
  return loop !== undefined && !isDefinedIn(value, loop);
}

/** The counted loops that hold no other loop of the program's. */
export const innermostLoops = (func: Operation): Operation[] =>
  statementsWithin(func).filter(
    (op) =>
      isCounted(op) &&
      !statementsWithin(op).some((inner) => (inner.is.loop && !inner.is.perElement) || inner.successors.length > 0),
  );

/** Whether an op takes indices that it checks. */
export const isIndexing = (op: Operation): boolean => op.definition.attributes?.in_bounds !== undefined;

/** In ops. The loops of a longer function get functions of their own. */
export const MAX_WHOLE_FUNCTION = 4000;
