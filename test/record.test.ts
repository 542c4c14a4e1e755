// The record of copies and drops tells what the program does.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Programs } from "./random/arbitrary.ts";
import { runnable } from "./random/program.ts";
import { repair } from "./random/repair.ts";
import { RUNNABLE } from "./support/cases.ts";
import { expectTrueLabels } from "./support/labels.ts";

describe.each([0, 2])("at -O%i, the explorer's labels agree with the hooks and with --remarks", (level) => {
  test("in the trace cases", () => {
    const cases = RUNNABLE.filter(({ name, text }) => name.startsWith("traces/") && !/^module (?!core)/m.test(text));
    expect(cases.reduce((sum, { text }) => sum + expectTrueLabels(text, level), 0)).toBeGreaterThan(40);
  });

  test("in 200 random programs", async () => {
    const programs = await accepted();
    expect(programs).toHaveLength(200);
    for (let at = 0; at < programs.length; at += 40)
      expect(expectTrueLabels(runnable(programs.slice(at, at + 40)), level)).toBeGreaterThan(40);
  });
});

let repaired;
function accepted() {
  repaired ??= repair(fc.sample(new Programs(), { seed: 26, numRuns: 220 })).then((all) => all.slice(0, 200));
  return repaired;
}
