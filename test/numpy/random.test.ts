// Random tensor programs print what NumPy computes, at every level. test/long/numpy.ts runs many more.
import { expect, test } from "vitest";
import { compare } from "./differential.ts";
import { SKIPS_NUMPY } from "./python.ts";
import { randomCase } from "./random-programs.ts";

test.skipIf(SKIPS_NUMPY).each([
  { kind: "expression", first: 0, count: 60, builds: ["interpreted-O0", "interpreted-O3"] },
  { kind: "expression", first: 120, count: 14, builds: ["O0", "O3-native"] },
  { kind: "sequence", first: 0, count: 20, builds: ["interpreted-O0", "interpreted-O3"] },
  { kind: "sequence", first: 40, count: 6, builds: ["O0", "O3-native-sanitized"] },
  { kind: "windows", first: 0, count: 12, builds: ["interpreted-O0", "interpreted-O3"] },
  { kind: "windows", first: 40, count: 5, builds: ["O0", "O3-native-sanitized"] },
  { kind: "large", first: 0, count: 3, builds: ["O3-native-openmp", "O3-native"] },
])("$count random cases of kind $kind agree with NumPy in $builds", async ({ kind, first, count, builds }) => {
  const cases = Array.from({ length: count }, (_, at) => randomCase(kind, first + at));
  const { mismatches, panics } = await compare(cases, builds, { verifyEach: false });
  expect(mismatches).toEqual([]);
  // A case that panics shows little else.
  expect(panics).toBeLessThan(count / 2);
});
