// Runs a batch of random cases in NumPy and in several builds, and finds the cases that differ.
import { outcomesOf, splitCases } from "./batches.ts";
import { python } from "./python.ts";
import { batchOf } from "./random-programs.ts";

/** Whether two outputs are the same but for 4 ulp in each float. */
function isClose(expected, actual, type) {
  const [precision, smallest] = type === "f32" ? [23, -149] : [52, -1074];
  const [wanted, found] = [expected, actual].map((text) => text.split(/\s/));
  const ulpOf = (x) => 2 ** Math.max(Math.floor(Math.log2(Math.abs(x))) - precision, smallest);
  const isNear = (word, at) => word.includes("e") && Math.abs(word - found[at]) <= 4 * ulpOf(Number(word));
  return wanted.length === found.length && wanted.every((word, at) => word === found[at] || isNear(word, at));
}

/** Output is compared with NumPy's, and the text and position of a panic with those of the first build. */
export async function compare(cases, builds, { verifyEach = true } = {}) {
  const { ndy, py } = batchOf(cases);
  const expected = splitCases(await python(py));
  const mismatches = [];
  const runs = [];
  for (const build of builds) {
    const outcomes = await outcomesOf(ndy, cases.length, build, verifyEach);
    runs.push(outcomes);
    const [first] = runs;
    cases.forEach(({ kind, seed, inexactType }, at) => {
      const { stdout, stderr } = outcomes[at];
      const agrees = inexactType ? isClose(expected[at], stdout, inexactType) : expected[at] === stdout;
      if (!agrees || stderr !== first[at].stderr)
        mismatches.push({ kind, seed, build, expected: expected[at] + first[at].stderr, actual: stdout + stderr });
    });
  }
  return { mismatches, panics: expected.filter((text) => text.endsWith("panic\n")).length };
}
