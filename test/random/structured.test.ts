// A few seeded MLIR programs with nested scf. test/long/structured.ts runs a thousand.
import { expect, test } from "vitest";
import { imbalance, judge } from "./structured/oracle.ts";
import { drawProgram, FEATURES } from "./structured/program.ts";

const PROGRAMS = Array.from({ length: 12 }, (_, index) => drawProgram(index + 3));

test("random structured programs have every feature", () => {
  expect(new Set(PROGRAMS.flatMap(({ features }) => [...features]))).toEqual(new Set(FEATURES));
});

test("random structured programs keep their scf, and drop each value once in every mode", async () => {
  const { made, fault } = await judge(PROGRAMS);
  expect(fault).toBeUndefined();
  expect(made).toBeGreaterThan(100);
});

test.each([
  ["make 1,see 1,drop 1,end", undefined],
  ["make 1,end", "1 is never dropped"],
  ["make 1,drop 1,drop 1,end", '"drop 1" comes when 1 is not live'],
  ["make 1,drop 1,see 1,end", '"see 1" comes when 1 is not live'],
])("the trace %s is judged", (trace, expected) => {
  expect(imbalance(trace.replaceAll(",", "\n"))).toBe(expected);
});
