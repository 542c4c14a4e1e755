// MLIR as other front ends write it. The files in `mlir/` are case files; `// drops: N` counts what insert-drops adds.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { opsWithin, parseModule, printModule, runPasses } from "../tools/library.ts";
import { ARTICLE_EXAMPLE } from "./support/article.ts";
import { parseCase } from "./support/cases.ts";
import { compile, inFolder, interpreted, nadyaOpt, native, ndc, ROOT, run } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const [mlirOpt, translate, clang] = [need("mlir-opt-19"), need("mlir-translate-19"), need("clang-19")];
const FILES = readdirSync(join(ROOT, "test/mlir")).map((name) => {
  const text = readFileSync(join(ROOT, "test/mlir", name), "utf8");
  return { name, text, ...parseCase(text), drops: /drops: (\d+)/.exec(text)?.[1], runs: text.includes("@nadya_main") };
});
const ACCEPTED = FILES.filter(({ isRefused }) => !isRefused);
const parse = (text) => parseModule(text, "a.mlir", { allowUnregisteredDialect: true });
const count = (module, pattern) => opsWithin(module.op).filter(({ name }) => pattern.test(name)).length;
const STRUCTURED = /^scf\.(?!yield)/;

test.each(FILES)("$name gets its errors", ({ text, diagnostics }) => {
  const found = compile(text, { file: "a.mlir", allowsUnknown: true }).diagnostics;
  expect(found.map(({ loc, severity, code }) => `${loc.line}: ${severity} ${code}`)).toEqual(diagnostics);
});

test.each(ACCEPTED)("$name keeps its structure through insert-drops", ({ text, drops }) => {
  const module = parse(text);
  const [structured, written] = [count(module, STRUCTURED), count(module, /^nadyaCore\.drop$/)];
  runPasses(module, ["insert-drops"]);
  expect(count(module, STRUCTURED)).toBe(structured);
  if (drops) expect(count(module, /^nadyaCore\.drop$/) - written).toBe(Number(drops));
  expect(printModule(parse(printModule(module)))).toBe(printModule(module));
});

test.each(ACCEPTED.filter(({ runs }) => runs))("$name prints the same in all modes", async ({ text, stdout }) => {
  const [expected, file] = [{ stdout, stderr: "", exitCode: 0 }, "a.mlir"];
  for (const level of [0, 2]) {
    expect(interpreted(text, { file, level, keepCopies: true })).toEqual(expected);
    expect(await native(text, { file, level, keepCopies: true, sanitize: true })).toEqual(expected);
  }
});

describe.skipIf(!mlirOpt)("with MLIR's own tools", () => {
  const stock = async (input, ...flags) => {
    const { stdout, stderr } = await run(mlirOpt, ["--allow-unregistered-dialect", ...flags], { input });
    expect(stderr).toBe("");
    return stdout;
  };

  test.each(ACCEPTED)("$name goes to mlir-opt and back, in both forms", async ({ text }) => {
    const module = parse(text);
    const generic = printModule(module, { generic: true });
    const ops = (other) => opsWithin(other.op).map(({ name }) => name);
    for (const flags of [[], ["--mlir-print-op-generic", "--mlir-print-debuginfo"]])
      expect(ops(parse(await stock(generic, ...flags)))).toEqual(ops(module));
  });

  test.each(ACCEPTED)(
    "$name is lowered to upstream's dialects, with its structure and its own ops",
    async ({ text }) => {
      const module = parse(text);
      const [structured, own] = [count(module, STRUCTURED), count(module, /^my\./)];
      runPasses(module, ["lower-to-upstream"]);
      const lowered = await stock(printModule(module));
      expect(lowered).not.toMatch(/nadyaCore\.(?!reads)/);
      expect(count(module, STRUCTURED)).toBeGreaterThanOrEqual(structured);
      expect(count(module, /^my\./)).toBe(own);
    },
  );

  test("the example with a foreign resource goes on through stock tools to a program", () =>
    inFolder(async (cwd) => {
      const env = { PATH: [mlirOpt, translate, clang].map(dirname).concat(process.env.PATH).join(":") };
      expect(await run("sh", [join(ROOT, "examples/resources/run.sh")], { cwd, env })).toMatchObject({
        stdout: readFileSync(join(ROOT, "examples/resources/expected.txt"), "utf8"),
        stderr: "",
      });
    }));

  test("the plugin reads our dumps as they are printed, and its passes keep a program's trace", () =>
    inFolder(async (cwd) => {
      expect(await run("npx", ["tsx", "scripts/plugin.ts", join(cwd, "plugin.so")], { cwd: ROOT })).toMatchObject({
        stderr: "",
        exitCode: 0,
      });
      const withPlugin = (input, ...flags) =>
        run(mlirOpt, [`--load-dialect-plugin=${cwd}/plugin.so`, ...flags], { input, maxBuffer: 1e9 });
      const programs = [
        ...["examples/example.ndy", "test/released/everything.ndy", "test/cases/programs/closure-newton.ndy"].map(
          (name) => [join(ROOT, name), undefined],
        ),
        // MLIR 19 folds the `maxnumf` of a NaN and a number to NaN.
        ...ACCEPTED.filter(({ runs, text }) => runs && !/arith.m(ax|in)numf/.test(text)).map(({ text }) => [
          "a.mlir",
          text,
        ]),
        ...(ARTICLE_EXAMPLE ? [["a.ndy", ARTICLE_EXAMPLE]] : []),
      ];
      for (const [file, text] of programs) {
        const back = await withPlugin(
          printModule(compile(text, { file, until: "dropsIn" }).module),
          "--canonicalize",
          "--cse",
          "--mlir-print-debuginfo",
        );
        expect(back.stderr, file).toBe("");
        expect(interpreted(back.stdout, { file: "back.mlir" }), file).toEqual(interpreted(text, { file }));
      }
      const dumps = await ndc(
        [join(ROOT, "test/released/everything.ndy"), "-O2", "--emit=llvm-dialect", "--print-after-all"],
        { maxBuffer: 1e9 },
      );
      expect(
        (
          await withPlugin(
            dumps.stderr.replace(/^\/\/ -----.*/gm, "\n// -----"),
            "--split-input-file",
            "-o",
            "/dev/null",
          )
        ).stderr,
      ).toBe("");
    }));

  test("bytecode gets a message that says what to do", () =>
    inFolder(async (cwd) => {
      await run(mlirOpt, ["--emit-bytecode", "-o", "a.mlir"], { cwd, input: "func.func private @f()" });
      expect(await nadyaOpt(["a.mlir"], { cwd })).toMatchObject({
        stderr: expect.stringMatching(/bytecode.*mlir-opt/s),
        exitCode: 1,
      });
    }));
});

describe("the commands", () => {
  const { text: unknown } = FILES.find(({ name }) => name === "foreign-reads.mlir");

  test("an unknown op is checked on request, and never run or built", async () => {
    const allow = "--allow-unregistered-dialect";
    expect((await ndc(["check", "-"], { input: unknown })).stderr).toMatch(
      /:7:\d+: error: unknown op `my.open`.*--allow-unregistered-dialect/s,
    );
    expect(await ndc(["check", "-", allow], { input: unknown })).toMatchObject({ stderr: "", exitCode: 0 });
    for (const flags of [[], ["--interpret"]])
      expect((await ndc(["run", "-", allow, ...flags], { input: unknown })).stderr).toMatch(
        /:7:\d+: error: my.open.*\[invalid-ir\]/,
      );
  });

  test("passes are named in three ways", async () => {
    const outputs = [
      ["--insert-drops", "--expand-ops", "-o", "-"],
      ["-pass-pipeline=builtin.module(func.func(insert-drops),expand-ops)", "-"],
      ["--passes", "insert-drops,expand-ops"],
    ];
    const [first, ...others] = await Promise.all(
      outputs.map((flags) => nadyaOpt(["--allow-unregistered-dialect", ...flags], { input: unknown })),
    );
    expect(first.stdout).toContain('stage = "expand-ops"');
    expect(others).toEqual([first, first]);
  });

  test("--verify-diagnostics fails on a missing diagnostic and on an unexpected one", async () => {
    const part = (comment) =>
      `func.func @f(%s: !nadyaCore.string) {\n  nadyaCore.drop %s : !nadyaCore.string\n  ${comment}\n  nadyaCore.print %s : !nadyaCore.string\n  return\n}\n`;
    const check = (...parts) =>
      nadyaOpt(["--split-input-file", "--verify-diagnostics", "--check-moves"], { input: parts.join("// -----\n") });
    expect(
      await check(part("// expected-error @below {{after it was dropped}}"), "func.func private @g()\n"),
    ).toMatchObject({ stderr: "", exitCode: 0 });
    const { stderr, exitCode } = await check("// expected-warning {{never}}\n", part(""));
    expect([exitCode, stderr]).toEqual([
      1,
      expect.stringMatching(/:1:4: error: expected warning "never" was not produced.*:6:3: error: unexpected error/s),
    ]);
  });
});
