// A few seeded random programs. test/long/programs.ts runs thousands.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parseCase } from "../support/cases.ts";
import { interpreted } from "../support/programs.ts";
import { Programs } from "./arbitrary.ts";
import { takeCensus } from "./census.ts";
import { tryHolders } from "./holders.ts";
import { difference, failingCase } from "./oracle.ts";
import { runnable } from "./program.ts";
import { repair } from "./repair.ts";
import { INTERPRETED, NATIVE, REFERENCE } from "./ways.ts";

let programs = [];
beforeAll(async () => {
  programs = await repair(fc.sample(new Programs(), { seed: 1, numRuns: 130 }));
});

describe("accepted random programs", () => {
  test("have every feature", () => {
    for (const [feature, count] of Object.entries(takeCensus("ownership", programs)))
      expect.soft(count, feature).toBeGreaterThan(4);
  });

  test("keep their output when the optimised IR is interpreted", async () => {
    expect(await failingCase(programs.slice(-70), INTERPRETED)).toBeUndefined();
  });

  test("print natively what the interpreter does, sanitizer-clean", async () => {
    expect(await failingCase(programs.slice(-40), NATIVE)).toBeUndefined();
  });

  test("shrink to a case file when a build goes wrong", async () => {
    const build = (text) => REFERENCE.build(text.replace('"spend "', '"leak "'));
    const spends = (program) => interpreted(runnable([program])).stdout.includes("spend");
    const [sound, faulty] = [programs.find((program) => !spends(program)), programs.find(spends)];
    const text = await failingCase([sound, faulty], [{ name: "broken", build, keepsHooks: true }]);
    expect(text).toMatch(/^\/\/ broken: line \d+ is "leak/);
    expect(interpreted(text).stdout).toBe(parseCase(text).stdout);
    const size = (source) => source.split("\n").filter((line) => line !== "" && !line.startsWith("//")).length;
    expect(size(text)).toBeLessThan(size(runnable([faulty])));
  });
});

test.each([25, 43, 44, 45])("what random functions of seed %i do with borrows leaves none dangling", (seed) => {
  const { programs, faults } = tryHolders(seed);
  expect(faults).toEqual([]);
  expect(programs.length).toBeGreaterThan(0);
});

test.each([
  ["drop a", undefined],
  ["copy a,drop a,drop a", undefined],
  ["drop a,drop a", "a copy of a is left out alone"],
  ["copy a,drop a", "a drop of a is left out alone"],
  ["drop a,other", 'line 2 is "other", where "" is due'],
])("the hook lines %s, for copy a,drop a,drop a", (actual, expected) => {
  const lines = (text) => `${text.replaceAll(",", "\n")}\n`;
  expect(difference(lines("copy a,drop a,drop a"), lines(actual), false)).toBe(expected);
});
