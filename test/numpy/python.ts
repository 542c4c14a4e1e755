// Finds a Python that has NumPy.
import { homedir } from "node:os";
import { execaSync } from "execa";
import { ROOT, run } from "../support/programs.ts";
import { need } from "../support/tools.ts";

const PYTHON = ["/usr/bin/python3", "python3"].find(
  (python) => execaSync(python, ["-c", "import numpy"], { reject: false }).exitCode === 0,
);

/** In CI a missing NumPy is a failure, and elsewhere a reason to skip. */
export const SKIPS_NUMPY = !PYTHON && !process.env.CI;
if (SKIPS_NUMPY) console.warn("Skipping the tests against NumPy: no python3 has it (Debian: python3-numpy).");

/** The one that scripts/set-up.sh makes, with ml_dtypes, safetensors and gguf. */
export const FULL_PYTHON = need(`${process.env.XDG_CACHE_HOME ?? `${homedir()}/.cache`}/ndc-test-python/bin/python`);

/** Runs a script, which may import `reference`, and gives its standard output. */
export async function python(script, cwd = ROOT, program = PYTHON) {
  if (!program) throw new Error("These tests need a python3 with NumPy (Debian: python3-numpy).");
  const env = { PYTHONPATH: `${ROOT}/test/numpy`, OPENBLAS_NUM_THREADS: "1" };
  const { stdout, stderr, exitCode } = await run(program, ["-B", "-"], { input: script, cwd, env });
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}
