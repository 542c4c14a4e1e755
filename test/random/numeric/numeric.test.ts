// A few seeded random programs of tensors, parallel loops and panics. test/long/programs.ts runs thousands.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parseCase } from "../../support/cases.ts";
import { interpreted } from "../../support/programs.ts";
import { Programs } from "../arbitrary.ts";
import { takeCensus } from "../census.ts";
import { failingCase } from "../oracle.ts";
import { runnable } from "../program.ts";
import { repair } from "../repair.ts";
import { INTERPRETED, NATIVE, REFERENCE } from "../ways.ts";

let programs = [];
beforeAll(async () => {
  programs = await repair(fc.sample(new Programs("numeric"), { seed: 1, numRuns: 100 }));
});

describe("random numeric programs", () => {
  test("have every feature", () => {
    for (const [feature, count] of Object.entries(takeCensus("numeric", programs)))
      expect(count, feature).toBeGreaterThan(0);
  });

  test("print and panic alike when the optimised IR is interpreted", async () => {
    expect(await failingCase(programs.slice(0, 25), INTERPRETED)).toBeUndefined();
  });

  test("print and panic natively as in the interpreter", async () => {
    expect(await failingCase(programs.slice(0, 15), NATIVE)).toBeUndefined();
  });

  test("shrink to a case file that marks the panic when a build loses one", async () => {
    const build = (text) => REFERENCE.build(text.replaceAll('panic("stop', 'print("stop'));
    const faulty = programs.find((program) => interpreted(runnable([program])).stderr.includes("panic: stop"));
    const text = await failingCase([faulty], [{ name: "broken", build, keepsHooks: true }]);
    expect(text).toMatch(/^\/\/ broken: exit code 0/);
    const { stdout, panic } = parseCase(text);
    expect(interpreted(text)).toEqual({
      stdout,
      stderr: expect.stringMatching(`:${panic[0]}:\\d+: panic: ${panic[1]}\n`),
      exitCode: 101,
    });
  });
});
