// The examples that NumPy can check.
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFolder, ndc, ROOT } from "../support/programs.ts";
import { python, SKIPS_NUMPY } from "./python.ts";

test.skipIf(SKIPS_NUMPY)("the blocked Cholesky factorisation agrees with NumPy's", () =>
  inFolder(async (cwd) => {
    await python(
      `import numpy as np\nx = np.random.default_rng(1).normal(size=(150, 150))\nnp.save("a.npy", x @ x.T + np.eye(150))`,
      cwd,
    );
    const args = ["run", "-O2", "--sanitize=address", join(ROOT, "examples/cholesky.ndy"), "--", "a.npy", "l.npy"];
    expect(await ndc(args, { cwd, env: { OMP_NUM_THREADS: "2" } })).toEqual({ stdout: "", stderr: "", exitCode: 0 });
    const script = `import numpy as np\nprint(abs(np.load("l.npy") - np.linalg.cholesky(np.load("a.npy"))).max())`;
    expect(Number(await python(script, cwd))).toBeLessThan(1e-11);
  }),
);
