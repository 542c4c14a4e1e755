// Runs a batch of random cases in NumPy and in several builds, and finds the cases that differ.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { interpret } from "../../dialect/interpreter/machine.ts";
import { compileOrThrow, executable, inFolder, run } from "../support/programs.ts";
import { python } from "./python.ts";
import { batchOf } from "./random-programs.ts";

export const BUILDS = {
  "interpreted-O0": { isInterpreted: true },
  "interpreted-O3": { isInterpreted: true, level: 3 },
  O0: {},
  "O0-sanitized": { sanitize: true },
  "O2-sanitized": { level: 2, sanitize: true },
  "O3-native": { level: 3, cpu: "native" },
  "O3-native-sanitized": { level: 3, cpu: "native", sanitize: true },
  "O3-native-openmp": { level: 3, cpu: "native", threads: "all" },
};

const splitCases = (stdout) => stdout.split(/^case \d+\n/m).slice(1);

/** Each case's `{ stdout, stderr }`. `start(first)` runs the cases from `first` until one ends the program. */
async function collect(count, start) {
  const outcomes = [];
  while (outcomes.length < count) {
    const { stdout, stderr, exitCode } = await start(outcomes.length);
    const texts = splitCases(stdout);
    outcomes.push(...(texts.length > 0 ? texts : [""]).map((text) => ({ stdout: text, stderr: "" })));
    if (exitCode === 0) continue;
    outcomes.at(-1).stdout += exitCode === 101 ? "panic\n" : `exit code ${exitCode}\n`;
    outcomes.at(-1).stderr = stderr;
  }
  return outcomes;
}

function interpretFrom(module, first) {
  const streams = { stdout: "", stderr: "" };
  const host = { args: [String(first)], write: (bytes, stream) => void (streams[stream] += bytes) };
  try {
    const exitCode = interpret(module, host);
    return { ...streams, exitCode };
  } catch (error) {
    return { ...streams, stderr: String(error.stack), exitCode: 70 };
  }
}

async function outcomesOf(text, count, { isInterpreted, ...options }) {
  if (isInterpreted) {
    const module = compileOrThrow(text, { ...options, until: "interpretable" });
    return collect(count, (first) => interpretFrom(module, first));
  }
  const bytes = await executable(text, options);
  return inFolder((folder) => {
    const program = join(folder, "program");
    writeFileSync(program, bytes, { mode: 0o700 });
    const env = { OMP_NUM_THREADS: "3", OMP_WAIT_POLICY: "passive" };
    return collect(count, (first) => run(program, [String(first)], { env, timeout: 120_000 }));
  });
}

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
  let first;
  for (const build of builds) {
    const outcomes = await outcomesOf(ndy, cases.length, { ...BUILDS[build], verifyEach });
    first ??= outcomes;
    cases.forEach(({ kind, seed, inexactType }, at) => {
      const { stdout, stderr } = outcomes[at];
      const agrees = inexactType ? isClose(expected[at], stdout, inexactType) : expected[at] === stdout;
      if (!agrees || stderr !== first[at].stderr)
        mismatches.push({ kind, seed, build, expected: expected[at] + first[at].stderr, actual: stdout + stderr });
    });
  }
  return { mismatches, panics: expected.filter((text) => text.endsWith("panic\n")).length };
}
