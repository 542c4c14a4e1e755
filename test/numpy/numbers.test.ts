// Half floats, complex numbers, `Linalg` and `Fft` against NumPy and ml_dtypes.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inFolder, native, ROOT } from "../support/programs.ts";
import { FULL_PYTHON, python } from "./python.ts";

const [PROGRAM, SCRIPT] = ["numbers.ndy", "number_checks.py"].map((name) =>
  readFileSync(`${ROOT}/test/numpy/${name}`, "utf8"),
);
const HALVES = PROGRAM.replace(/let mut rng[\s\S]*/, "");

test.skipIf(!FULL_PYTHON).each([
  [
    "every half converts by integer arithmetic, and the libraries agree",
    PROGRAM,
    {},
    "check_halves(); check_libraries()",
  ],
  ["every half converts by the processor's instructions", HALVES, { level: 2, cpu: "native" }, "check_halves()"],
])("%s", (_, program, options, checks) =>
  inFolder(async (cwd) => {
    await python(`${SCRIPT}\nmake()`, cwd, FULL_PYTHON);
    expect(await native(program, { ...options, verifyEach: false }, [], { cwd })).toEqual({
      stdout: "",
      stderr: "",
      exitCode: 0,
    });
    await python(`${SCRIPT}\n${checks}`, cwd, FULL_PYTHON);
  }),
);
