// The packed file, installed in an empty folder that is then made read-only.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseCase } from "./support/cases.ts";
import { inFolder, ROOT, run } from "./support/programs.ts";

test("the installed package builds the example, and has its core library, page and types", () =>
  inFolder(async (folder) => {
    // Packing builds, so it is done on a copy: other tests are using dist/.
    const [copy, home, cwd] = ["copy", "home", "work"].map((name) => join(folder, name));
    cpSync(ROOT, copy, { recursive: true, filter: (path) => !/\/(\.git|node_modules|dist)$/.test(path) });
    await run("ln", ["-s", join(ROOT, "node_modules"), copy]);
    for (const directory of [home, cwd]) mkdirSync(directory);
    const packed = (await run("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: copy })).stdout
      .trim()
      .split("\n")
      .at(-1);
    writeFileSync(join(home, "package.json"), '{ "type": "module" }');
    expect(
      (await run("npm", ["install", "--no-audit", "--no-fund", join(folder, packed)], { cwd: home })).exitCode,
    ).toBe(0);
    writeFileSync(
      join(home, "use.ts"),
      'import { Module, printModule } from "ndc";\nexport const text: string = printModule(new Module());\n',
    );
    await run("chmod", ["-R", "a-w", home]);
    try {
      const installed = (name, ...args) =>
        run(join(home, "node_modules/.bin", name), args, { cwd, env: { NDC_CACHE_DIR: join(folder, "cache") } });
      const example = join(ROOT, "examples/example.ndy");
      expect(await installed("ndc", example, "-o", "example")).toMatchObject({ stderr: "", exitCode: 0 });
      expect((await run(join(cwd, "example"))).stdout).toBe(parseCase(readFileSync(example, "utf8")).stdout);
      writeFileSync(join(cwd, "core.ndy"), 'print(split("a,b", ","))');
      expect((await installed("ndc", "run", "--interpret", "core.ndy")).stdout).toBe("[a, b]\n");
      expect((await installed("ndc", "report", "core.ndy")).exitCode).toBe(0);
      expect((await installed("ndc", "explain", "immutable")).stdout).toContain("let mut");
      expect((await installed("nadya-opt", "--list-passes")).stdout).toContain("insert-drops");
      const checked = await run(
        join(ROOT, "node_modules/.bin/tsc"),
        ["--noEmit", "--strict", "--module", "nodenext", "use.ts"],
        { cwd: home },
      );
      expect(checked).toMatchObject({ stdout: "", exitCode: 0 });
    } finally {
      await run("chmod", ["-R", "u+w", home]);
    }
  }));
