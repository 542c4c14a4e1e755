// Runs many cases from one executable, even though each may end it with a panic.

import { interpret } from "../../dialect/interpreter/machine.ts";
import { compileOrThrow, executable, runBytes } from "../support/programs.ts";
import { CROSS_BUILDS } from "../support/targets.ts";

const BUILDS = {
  ...CROSS_BUILDS,
  "interpreted-O0": { isInterpreted: true },
  "interpreted-O3": { isInterpreted: true, level: 3 },
  O0: {},
  "O0-sanitized": { sanitize: true },
  "O2-sanitized": { level: 2, sanitize: true },
  "O3-native": { level: 3, cpu: "native" },
  "O3-native-sanitized": { level: 3, cpu: "native", sanitize: true },
  "O3-native-openmp": { level: 3, cpu: "native", threads: "all" },
};

/** The parameters of a case's function. Each is 0, which the compiler cannot see. */
export const ZEROS = "z0 : index, z1 : index, z2 : index";

/** The statements that call these functions, starting at the one that the program's argument numbers. */
export const driverOf = (names) => `let first = parse<index>(args()[0]).unwrap()
let cases = [${names}]
for(at from first to len(cases)) {
  print("case " + toStr(at))
  cases[at](first / 1000000, first / 2000000, len(args()) - 1)
}`;

export const splitCases = (stdout) => stdout.split(/^case \d+\n/m).slice(1);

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
  const host = {
    args: [String(first)],
    write(bytes, stream) {
      streams[stream] += bytes;
    },
  };
  try {
    const exitCode = interpret(module, host);
    return { ...streams, exitCode };
  } catch (error) {
    return { ...streams, stderr: String(error.stack), exitCode: 70 };
  }
}

/** `text` ends with `driverOf` so many cases, and `build` is a key of `BUILDS`. */
export async function outcomesOf(text, count, build, verifyEach = true) {
  const { isInterpreted, ...options } = { ...BUILDS[build], verifyEach };
  if (isInterpreted) {
    const module = compileOrThrow(text, { ...options, until: "interpretable" });
    return collect(count, (first) => interpretFrom(module, first));
  }
  const bytes = await executable(text, options);
  const env = { OMP_NUM_THREADS: "3", OMP_WAIT_POLICY: "passive" };
  return collect(count, (first) => runBytes(bytes, [String(first)], { env, timeout: 120_000 }));
}
