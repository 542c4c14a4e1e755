// Finds a Python that has NumPy.
import { execaSync } from "execa";
import { ROOT, run } from "../support/programs.ts";

const PYTHON = ["/usr/bin/python3", "python3"].find(
  (python) => execaSync(python, ["-c", "import numpy"], { reject: false }).exitCode === 0,
);

/** In CI a missing NumPy is a failure, and elsewhere a reason to skip. */
export const SKIPS_NUMPY = !PYTHON && !process.env.CI;
if (SKIPS_NUMPY) console.warn("Skipping the tests against NumPy: no python3 has it (Debian: python3-numpy).");

/** Runs a script, which may import `reference`, and gives its standard output. */
export async function python(script, cwd = ROOT) {
  if (!PYTHON) throw new Error("These tests need a python3 with NumPy (Debian: python3-numpy).");
  const env = { PYTHONPATH: `${ROOT}/test/numpy`, OPENBLAS_NUM_THREADS: "1" };
  const { stdout, stderr, exitCode } = await run(PYTHON, ["-B", "-"], { input: script, cwd, env });
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}
