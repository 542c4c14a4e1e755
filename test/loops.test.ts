// What the loop optimiser does with the kernels' nests. That it keeps their results is for the case files and the random nests.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Affine, atLeast, below, equal, Variable } from "../passes/indices/affine.ts";
import { mayHold, project } from "../passes/indices/facts.ts";
import { compile, ROOT } from "./support/programs.ts";

const remarksOn = (text, vectorBits = 256) =>
  compile(text, { until: "interpretable", level: 3, remarks: true, vectorBits }).diagnostics.filter(
    ({ code }) => code === "loop",
  );

test.each([
  ["loops-2mm", /packed.*vectorised.*jammed/],
  ["loops-conv2d", /vectorised.*jammed|interchanged.*vectorised/],
  ["loops-covariance", /vectorised.*jammed|jammed.*vectorised/],
  ["loops-fdtd-2d", /fused/],
  ["loops-lu", /jammed.*vectorised/],
  ["loops-nussinov", /vectorised/],
  ["nests-shortest-paths", /split.*vectorised/],
  ["nests-knapsack", /vectorised/],
])("%s", (name, changes) => {
  const text = readFileSync(join(ROOT, `bench/kernels/${name}.ndy`), "utf8");
  for (const bits of [256, 512])
    expect(remarksOn(text, bits).map(({ message }) => message)).toContainEqual(expect.stringMatching(changes));
});

test("a dependence is shown by its two accesses", () => {
  const [{ message, notes }] = remarksOn(`let mut t = tensor((99, 99), 1.0)
for(j from 1 to 98) {
  for(i from 1 to 98) {
    t[i, j] <-
      t[i + 1, j - 1] + t[i - 1, j]
  }
}
print(t[9, 9])`);
  expect(message).toContain("keeps its order");
  expect(notes.map(({ loc }) => loc.line).sort()).toEqual([4, 5]);
});

test("facts are about integers, and project onto what is kept", () => {
  const [i, j, n] = [0, 1, 2].map(() => new Variable(100));
  expect(mayHold(equal(Affine.of(i).times(2), Affine.of(j).times(2).plus(1)))).toBe(false);
  expect(mayHold(equal(Affine.of(i).times(2), Affine.of(j).plus(1)))).toBe(true);
  const triangle = [atLeast(j, 0), below(j, i), below(i, n)];
  expect(project(triangle, (variable) => variable === n).map(({ key }) => key)).toEqual([atLeast(n, 2).key]);
});
