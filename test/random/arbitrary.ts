// Random programs for fast-check. One shrinks by losing a statement, with all that depends on it.
import fc from "fast-check";
import { Dice } from "./dice.ts";
import { drawNumericProgram } from "./numeric/statements.ts";
import { statementsOf, without } from "./program.ts";
import { drawProgram } from "./statements.ts";

const KINDS = {
  ownership: (dice) => drawProgram(dice, false),
  /** Only what Nadya and Rust agree on. */
  rust: (dice) => drawProgram(dice, true),
  numeric: drawNumericProgram,
};

export class Programs extends fc.Arbitrary {
  constructor(private readonly kind = "ownership") {
    super();
  }

  generate(random) {
    const dice = new Dice(random);
    const draw = [1, () => KINDS[this.kind](dice)];
    return new fc.Value(dice.attempt(Array(50).fill(draw)), undefined);
  }

  canShrinkWithoutContext() {
    return true;
  }

  shrink(program) {
    const spare = statementsOf(program).filter(({ isNeeded }) => !isNeeded);
    return fc.Stream.of(...spare).map((each) => new fc.Value(without(program, new Set([each])), undefined));
  }
}

/** The smallest form of a program that still has a fault, and that fault. */
export async function shrink(program, faultOf) {
  const property = fc.asyncProperty(new Programs(), async (smaller) => !(await faultOf(smaller)));
  const { counterexample } = await fc.check(property, { examples: [[program]], numRuns: 1 });
  const [smallest] = counterexample ?? [program];
  return { smallest, fault: await faultOf(smallest) };
}
