// Projects and `ndc test`, through the real command.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile, inFolder, ndc, ROOT } from "./support/programs.ts";

const PROJECT = {
  "nadya-project.yml": "project:\n  name: demo\n  version: 1.0\npaths: [vendor]\nfile:\n  - main.ndy\n",
  "main.ndy": "module shapes.square\nprint(shapes.square.area(3))\n",
  "vendor/units.ndy": "const SCALE = 2\n",
  "shapes/scale.ndy": "module units\nfun scaled(n : i32) -> i32 { SCALE * n }\n",
  "shapes/square.ndy": `module shapes.scale
fun area(side : i32) -> i32 { scaled(side * side) }
attr[Test] fun small() { assertEq(area(1), 2) }
attr[Test] fun large() { print("trying"); assertEq(area(10), 100) }
`,
};
const inProject = (args, folder = ".", files = PROJECT) =>
  inFolder((root) => ndc(args, { cwd: join(root, folder) }), files);

describe("a project", () => {
  test("finds modules from its root, from any file and any folder", async () => {
    expect(await inProject(["run", "--interpret", "main.ndy"])).toEqual({ stdout: "18\n", stderr: "", exitCode: 0 });
    expect(await inProject(["check", "square.ndy"], "shapes")).toEqual({ stdout: "", stderr: "", exitCode: 0 });
  });

  test("-I adds a folder, and Nadya's spellings are accepted", async () => {
    const { "nadya-project.yml": _, ...loose } = PROJECT;
    expect((await inProject(["check", "main.ndy"], ".", loose)).stderr).toContain("units");
    const { stdout } = await inProject(
      ["-I", "vendor", "--input", "main.ndy", "--ll", "4", "-w", ".", "-o", "-"],
      ".",
      loose,
    );
    expect(stdout).toContain("define");
  });

  test.each([
    ["project:\n  name: [a]\n", "2: error syntax"],
    ["project:\n  name: a\n   version: 1\n", "2: error syntax"],
    ["project: {name: a}\npaths: lib\n", "2: error syntax"],
    ["project: {name: a}\n\npath: [lib]\n", "3: warning unknown-name"],
    ["\ufeffproject:\r\n  name: a\r\n\r\n", undefined],
  ])("the project file %j", (text, expected) => {
    const { diagnostics } = compile("print(1)", { texts: { "nadya-project.yml": text } });
    expect(diagnostics.map(({ loc, severity, code }) => `${loc.line}: ${severity} ${code}`)[0]).toBe(expected);
  });
});

describe("ndc test", () => {
  test.each([[[]], [["--interpret"]], [["-O2", "--sanitize=address"]], [["--target=aarch64-linux-gnu"]]])(
    "shows a failure's place, values and output with %j",
    async (flags) => {
      const { stdout, exitCode } = await inProject(["test", ...flags]);
      expect(stdout).toMatch(/shapes\.square\.large failed.*trying.*square\.ndy:4:\d+: panic: .*200.*100/s);
      expect(stdout).toMatch(/\n1 passed, 1 failed\n$/);
      expect(exitCode).toBe(1);
    },
  );

  test("a crash and an overflow of the stack are one failure each", async () => {
    const text = `attr[Extern] fun abort()
fun deep(n : i64) -> i64 { deep(n + 1) + 1 }
attr[Test] fun crashes() { abort() }
attr[Test] fun overflows() { print(deep(0)) }
attr[Test] fun passes() {}`;
    const { stdout } = await inProject(["test", "a.ndy"], ".", { "a.ndy": text });
    expect(stdout).toMatch(/SIGABRT.*stack.*\n1 passed, 2 failed\n$/s);
  });

  test("filters, and says so if nothing is left", async () => {
    expect((await inProject(["test", "--interpret", "--filter", "small"])).stdout).toMatch(/1 passed, 0 failed\n$/);
    expect((await inProject(["test", "--interpret", "--filter", "none"])).stdout).toContain("found no test");
  });

  test.each([
    ["test/core", 12],
    ["examples/stencil", 3],
  ])("the tests in %s pass", async (folder, count) => {
    const { stdout } = await ndc(["test", "--sanitize=address", folder], { cwd: ROOT });
    expect(stdout).toMatch(new RegExp(`\n${count} passed, 0 failed\n$`));
  });
});
