// The ways to run a program. Each builds a text once, and gives a function that starts it with arguments.
import { interpret } from "../../dialect/interpreter/machine.ts";
import { compileOrThrow, executable, runBytes } from "../support/programs.ts";

import { CROSS_BUILDS } from "../support/targets.ts";

/** Threads that spin while they wait would starve each other on a busy machine. */
const SETTINGS = { env: { OMP_NUM_THREADS: "2", OMP_WAIT_POLICY: "passive" }, timeout: 30_000 };

/** Throws if the interpreter finds an ownership fault. */
export function startInterpreted(module, args) {
  const streams = { stdout: "", stderr: "" };
  const write = (bytes, stream) => {
    streams[stream] += bytes;
  };
  const exitCode = interpret(module, { args: args.map(String), write, clock: () => 0 });
  return { ...streams, exitCode };
}

function interpreted(text, options) {
  const module = compileOrThrow(text, { ...options, until: "interpretable" });
  return (args) => startInterpreted(module, args);
}

async function native(text, options) {
  const bytes = await executable(text, { ...options, verifyEach: false });
  return (args) => runBytes(bytes, args.map(String), SETTINGS);
}

const way = (name, build, options) => ({
  name,
  build: (text) => build(text, options),
  keepsHooks: !options.level || options.keepCopies,
});

export const REFERENCE = way("interpreted", interpreted, {});

/** Both verifiers run after every pass. */
export const INTERPRETED = [
  way("interpreted at -O2 --keep-copies", interpreted, { level: 2, keepCopies: true }),
  way("interpreted at -O3", interpreted, { level: 3 }),
];

export const CROSS = Object.entries(CROSS_BUILDS).map(([name, options]) => way(name, native, options));

export const NATIVE = [
  way("-O0, sanitized", native, { sanitize: true }),
  way("-O1, sanitized", native, { level: 1, sanitize: true }),
  way("-O2 --keep-copies", native, { level: 2, keepCopies: true }),
  way("-O3 -march=native", native, { level: 3, cpu: "native" }),
];
