// A short, seeded run of the fuzzer; test/long/fuzz.ts is the long one.
import { expect, test } from "vitest";
import { RUNNABLE } from "../support/cases.ts";
import {
  dumpsOf,
  foreignInput,
  judge,
  mlirInput,
  projectInput,
  sourceInput,
  stagedInput,
  translateToLlvm,
} from "./trials.ts";

/** The modules of the inputs that were accepted. */
function survivors(count, inputFor) {
  return Array.from({ length: count }, (_, seed) => inputFor(seed)).flatMap((input) => {
    try {
      return judge(input);
    } catch (cause) {
      throw new Error(`the compiler fails on this ${input.file}:\n${input.text}`, { cause });
    }
  });
}

test("a mutated program builds, or gets a located error", async () => {
  const modules = survivors(200, sourceInput);
  expect(modules.length).toBeGreaterThan(20);
  for (const module of modules.slice(0, 4)) expect(String(await translateToLlvm(module))).toContain("define");
});

test("so does one with quotes and splices, and a mutated project file", () => {
  expect(survivors(40, stagedInput).length).toBeGreaterThan(2);
  expect(survivors(60, projectInput).length).toBeGreaterThan(6);
});

test("a mutated dump builds, or gets a located error", () => {
  const names = ["ownership/closure-copies-share-one-capture.ndy", "ownership/data-payload-moved-out-by-match.ndy"];
  const dumps = RUNNABLE.filter(({ name }) => names.includes(name)).flatMap(dumpsOf);
  expect(survivors(300, (seed) => mlirInput(seed, dumps)).length).toBeGreaterThan(10);
});

test("mutated MLIR of another front end builds, or gets a located error", () => {
  expect(survivors(600, foreignInput).length).toBeGreaterThan(8);
});
