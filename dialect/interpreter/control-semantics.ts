// What the ops of structured control flow do when they are interpreted.

import type { Meaning, Semantics } from "./semantics.ts";
import { type Datum, Panic } from "./values.ts";

/** Several results are one array. */
const resultsOf = (values: Datum[]): Datum => (values.length > 1 ? values : values[0]);

/** Runs the one region that the op's operand decides on, if it has that region. */
const chosenRegion: Meaning = (op, machine) => (operands, frame) => {
  const region = op.regions[op.definition.decide?.(op, operands as bigint[]) ?? 0];
  return region.blocks.length > 0 ? resultsOf(machine.runRegion(region, frame, [])) : undefined;
};

const counted: Meaning =
  (op, machine) =>
  ([start, end, step, ...initial], frame) => {
    if ((step as bigint) <= 0n) throw new Panic("the step of a loop is not above 0");
    let carried = initial;
    for (let counter = start as bigint; counter < (end as bigint); counter += step as bigint)
      carried = machine.runRegion(op.regions[0], frame, [counter, ...carried]);
    return resultsOf(carried);
  };

export const CONTROL_SEMANTICS = {
  "scf.if": chosenRegion,
  "scf.index_switch": chosenRegion,
  "scf.execute_region": chosenRegion,
  "scf.for": counted,
  "scf.parallel": counted,
  "scf.while": (op, machine) => (initial, frame) => {
    for (let carried = initial; ; ) {
      const [goesOn, ...values] = machine.runRegion(op.regions[0], frame, carried);
      if (!goesOn) return resultsOf(values);
      carried = machine.runRegion(op.regions[1], frame, values);
    }
  },
} satisfies Semantics;
