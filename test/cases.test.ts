// Every case file: its diagnostics, and its output in the interpreter and natively.
import { describe, expect, test } from "vitest";
import { CASES, RUNNABLE } from "./support/cases.ts";
import { compile, interpreted, native } from "./support/programs.ts";

function expectOutcome({ stdout, stderr, exitCode }, expected) {
  const [line, cause] = expected.panic ?? [];
  expect({ stdout, exitCode, stderr: stderr.replace(/:\d+: panic/, ": panic") }).toEqual({
    stdout: expected.stdout,
    exitCode: cause ? 101 : 0,
    stderr: cause ? `${expected.file}:${line}: panic: ${cause}\n` : "",
  });
}

/** Two of the builds take turns, except on the traces and the faults. EVERY_BUILD=1 takes minutes more. */
const inTurn = (turn) =>
  RUNNABLE.filter(({ name }, at) => process.env.EVERY_BUILD || at % 2 === turn || /^(traces|faults)\//.test(name));

describe("diagnostics", () => {
  test.each(CASES)("$name", ({ file, text, diagnostics }) => {
    // Many cases leave a guard unused on purpose, so that warning is compared only where a case expects one.
    const expectsGuards = diagnostics.some((diagnostic) => diagnostic.includes("unused-guard"));
    const found = compile(text, { file }).diagnostics.filter(({ code }) => expectsGuards || code !== "unused-guard");
    expect(found.map(({ loc, severity, code }) => `${loc.line}: ${severity} ${code}`)).toEqual(diagnostics);
  });
});

describe("interpreted", () => {
  test.each(RUNNABLE.filter(({ text }) => !text.includes("Native only")))("$name", (expected) => {
    expectOutcome(interpreted(expected.text, { file: expected.file }), expected);
  });
});

describe.each([
  ["-O0", { sanitize: true }, inTurn(0)],
  ["-O2 --keep-copies", { level: 2, keepCopies: true, sanitize: true }, RUNNABLE],
])("native and sanitized at %s", (_, options, cases) => {
  test.each(cases)("$name", async (expected) => {
    expectOutcome(await native(expected.text, { file: expected.file, ...options }), expected);
  });
});

describe("native and sanitized at -O1", () => {
  test.each(RUNNABLE.filter(({ name }) => name.startsWith("faults/")))("$name", async (expected) => {
    expectOutcome(await native(expected.text, { file: expected.file, level: 1, sanitize: true }), expected);
  });
});

describe("native at -O3 for this processor", () => {
  // With no written copy in the program, there is nothing that optimisation may leave out.
  test.each(
    inTurn(1).filter(
      ({ text, name }) =>
        !text.includes("with Copy | Drop") && !/trait Copy/.test(text) && !name.startsWith("ownership"),
    ),
  )("$name", async (expected) => {
    expectOutcome(
      await native(expected.text, { file: expected.file, level: 3, cpu: "native" }, [], {
        env: { OMP_NUM_THREADS: "2" },
      }),
      expected,
    );
  });
});
