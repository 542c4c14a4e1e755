// Every dump can be trusted: it prints back, the real mlir-opt accepts it, and it builds to the same program.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { printIrdl } from "../dialect/export/irdl.ts";
import { printOds } from "../dialect/export/ods.ts";
import { printReference } from "../dialect/export/reference.ts";
import { Diagnostics } from "../dialect/ir/diagnostics.ts";
import { opsWithin } from "../dialect/ir/graph.ts";
import { printModule } from "../dialect/text/printer.ts";
import { DEFAULT_OPTIONS } from "../passes/pass.ts";
import { PASSES } from "../passes/pipeline.ts";
import { Runner } from "../passes/runner.ts";
import { loadModule } from "../tools/driver/load.ts";
import { Sources } from "../tools/driver/sources.ts";
import { parseModule } from "../tools/library.ts";
import { RUNNABLE } from "./support/cases.ts";
import { compile, inFolder, native, ROOT, run } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const [mlirOpt, tblgen] = [need("mlir-opt-19"), need("mlir-tblgen-19")];
const IRDL = join(ROOT, "docs/nadyaCore.irdl.mlir");
const withMlirOpt = (input, ...flags) => run(mlirOpt, [`--irdl-file=${IRDL}`, ...flags], { input, maxBuffer: 1e9 });

/** Both forms of the IR after each pass that changed it, as far as `isWanted`. */
function dumpsOf(file, wishes = {}, isWanted = () => true) {
  const [options, diagnostics] = [{ ...DEFAULT_OPTIONS, level: 2, keepCopies: true, ...wishes }, new Diagnostics()];
  const module = loadModule({ file }, new Sources(), options, diagnostics);
  const dumps = [];
  const afterPass = (name) => {
    if (PASSES.get(name)?.isCheck || !isWanted(name)) return;
    const short = printModule(module);
    const body = short.slice(short.indexOf("\n"));
    if (body !== dumps.at(-1)?.body) dumps.push({ name, body, short, generic: printModule(module, { generic: true }) });
  };
  afterPass("emit");
  new Runner(module, options, diagnostics, { afterPass }).runPipeline();
  expect(opsWithin(module.op).filter((op) => !op.name.startsWith("llvm."))).toEqual([]);
  return dumps;
}

describe.skipIf(!mlirOpt)("the dumps of every program", () => {
  test.each(RUNNABLE.map((each, number) => ({ ...each, number })))("$name", async ({ file, number }) => {
    // Each program has its first dump checked, and every ninth of the others. EVERY_DUMP=1 takes minutes more.
    let turn = number;
    const dumps = dumpsOf(file, {}, (name) => process.env.EVERY_DUMP || name === "emit" || turn++ % 9 === 0);
    const accepted = withMlirOpt(
      dumps.map(({ generic }) => generic).join("// -----\n"),
      "--split-input-file",
      "-o",
      "/dev/null",
    );
    for (const { name, short } of dumps) expect(printModule(parseModule(short)) === short, name).toBe(true);
    expect(await accepted).toMatchObject({ stderr: "", exitCode: 0 });
  });
});

describe.skipIf(!mlirOpt)("a dump builds to the same program", () => {
  const SAMPLE = [
    "traces/partial-move-needs-a-flag.ndy",
    "programs/closure-newton.ndy",
    "programs/tensor-matrix-inverse.ndy",
  ];
  test.each(RUNNABLE.filter(({ name }) => SAMPLE.includes(name)))("$name", async ({ file, stdout, name: program }) => {
    for (const [index, { name, generic }] of dumpsOf(file, { debug: true, vectorMath: false }).entries()) {
      const printedBack = await withMlirOpt(generic, "--mlir-print-debuginfo");
      expect(printModule(parseModule(generic), { generic: true }) === generic, name).toBe(true);
      const module = parseModule(printedBack.stdout);
      expect(opsWithin(module.op).length, name).toBe(opsWithin(parseModule(generic).op).length);
      if (index % 3 !== SAMPLE.indexOf(program) && name !== "lower-to-llvm") continue;
      expect(await native(printedBack.stdout, { file: "dump.mlir", level: index % 2, keepCopies: true }), name).toEqual(
        { stdout, stderr: "", exitCode: 0 },
      );
    }
  });
});

describe.skipIf(!mlirOpt)("an ill-typed op is refused by both verifiers", () => {
  const [place, ref] = ["!nadyaCore.lvalue<i32>", '!nadyaCore.ref<i32, "shared">'];
  const around = (op) =>
    `func.func @f(%n: i32, %x: f32) {\n  %p = "nadyaCore.push"(%n) : (i32) -> ${place}\n  ${op}\n  return\n}\n`;
  test("and a well-typed one by neither", async () => {
    const text = around(`%0 = "nadyaCore.borrow"(%p) : (${place}) -> ${ref}`);
    expect([compile(text, { file: "a.mlir" }).errors.length, (await withMlirOpt(text)).exitCode]).toEqual([0, 0]);
  });
  test.each([
    `%0 = "nadyaCore.push"(%x) : (f32) -> ${place}`,
    `%0 = "nadyaCore.move"(%n) : (i32) -> i32`,
    `%0 = "nadyaCore.copy"(%p) : (${place}) -> f32`,
    `%0 = "nadyaCore.borrow"(%p) : (${place}) -> !nadyaCore.ref<f32, "shared">`,
    `%0 = "nadyaCore.access"(%p) : (${place}) -> ${place}`,
    `"nadyaCore.assign"(%p, %x) : (${place}, f32) -> ()`,
    `"nadyaCore.drop"(%p, %p) : (${place}, ${place}) -> ()`,
    `%0 = "nadyaCore.text"() : () -> !nadyaCore.string`,
  ])("%s", async (op) => {
    expect(compile(around(op), { file: "a.mlir" }).errors).toMatchObject([{ code: "invalid-ir", loc: { line: 3 } }]);
    expect((await withMlirOpt(around(op))).stderr).toContain("<stdin>:3:");
  });
});

describe("the files made from the op table", () => {
  test.each([
    ["nadyaCore.irdl.mlir", printIrdl],
    ["nadyaCore.td", printOds],
    ["dialect-reference.md", printReference],
  ])("docs/%s is fresh; `npm run generate` makes it", (name, print) => {
    expect(readFileSync(join(ROOT, "docs", name), "utf8")).toBe(print());
  });

  test.skipIf(!tblgen)("mlir-tblgen makes C++ from the ODS", () =>
    inFolder(async (cwd) => {
      for (const [action, expected] of [
        ["op-decls", "class PushOp"],
        ["op-defs", "BorrowOp::verifyInvariants"],
        ["typedef-defs", "LvalueType::getTarget"],
      ]) {
        const { stdout, stderr } = await run(
          tblgen,
          [`--gen-${action}`, "-I/usr/lib/llvm-19/include", join(ROOT, "docs/nadyaCore.td")],
          { cwd },
        );
        expect([stderr, stdout.includes(expected)]).toEqual(["", true]);
      }
    }),
  );
});
