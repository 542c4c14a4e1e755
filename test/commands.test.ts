// The commands as a user runs them: flags, outputs, exit codes.
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseCase } from "./support/cases.ts";
import { inFolder, nadyaOpt, ndc, ROOT, run } from "./support/programs.ts";

const EXAMPLE = readFileSync(join(ROOT, "examples/example.ndy"), "utf8");
const FILES = { "a.ndy": EXAMPLE, "bad.ndy": 'let s = "é漢"\n\tprint(("漢", move(s), s))\n' };
const NO_TOOLS = { PATH: "", NDC_TOOL_DIRS: "", NDC_CACHE_DIR: "cache" };
const here = (action, files = FILES) =>
  inFolder((cwd) => action(cwd, (args, settings) => ndc(args, { cwd, ...settings })), files);

describe("ndc", () => {
  test("builds the example, by default beside its source", () =>
    here(async (cwd, ndc) => {
      expect(await ndc(["a.ndy"])).toEqual({ stdout: "", stderr: "", exitCode: 0 });
      expect((await run(join(cwd, "a"))).stdout).toBe(parseCase(EXAMPLE).stdout);
      expect((await ndc(["run", "--O2", "a.ndy"])).stdout).toBe(
        parseCase(EXAMPLE).stdout.replace("copy voice\ndrop voice\n", ""),
      );
    }));

  test.each([[[]], [["--interpret"]]])("run %j passes on arguments, input, files and the exit code", (flags) =>
    here(
      async (cwd, ndc) => {
        const result = await ndc(["run", ...flags, "io.ndy", "--", "-O3", "é x"], {
          input: "one\r\ntwo",
          env: flags.length > 0 ? NO_TOOLS : {},
        });
        const stdout =
          "[-O3, é x]\n(Some(one), Some(two), None)\nOk(())\nError(cannot read none: No such file or directory)\n";
        expect(result).toEqual({ stdout, stderr: "oh\n", exitCode: 7 });
        expect(readFileSync(join(cwd, "out.txt"), "utf8")).toBe("é");
      },
      {
        "io.ndy":
          'fun main() -> i32 {\n print(args())\n print((readLine(), readLine(), readLine()))\n print(writeFile("out.txt", "é"))\n print(readFile("none"))\n eprint("oh")\n 7\n}',
      },
    ),
  );

  test("reports a wrong program with its marks in the right columns, and leaves OUT alone", () =>
    here(async (cwd, ndc) => {
      writeFileSync(join(cwd, "bad"), "earlier");
      const { stderr, exitCode } = await ndc(["bad.ndy"], { env: { FORCE_COLOR: "1", NO_COLOR: "1" } });
      expect(stderr.split("\n").slice(0, 3)).toEqual([
        "bad.ndy:2:23: error: `s` is used after it was moved [use-after-move]",
        ' 2 |     print(("漢", move(s), s))',
        `   | ${" ".repeat(26)}^`,
      ]);
      expect([exitCode, readFileSync(join(cwd, "bad"), "utf8")]).toEqual([1, "earlier"]);
      expect((await ndc(["check", "bad.ndy"], { env: { FORCE_COLOR: "1", NO_COLOR: "" } })).stderr).toContain(
        "\x1b[31m",
      );
      const json = JSON.parse((await ndc(["check", "bad.ndy", "--error-format=json"], { env: NO_TOOLS })).stdout);
      expect(json).toMatchObject({
        severity: "error",
        code: "use-after-move",
        file: "bad.ndy",
        line: 2,
        column: 23,
        endLine: 2,
        endColumn: 24,
        notes: [{ column: 14 }],
      });
    }));

  test.each([
    [[], "no input file"],
    [["none.ndy"], "cannot read none.ndy: no such file or directory"],
    [["."], "cannot read .: is a directory"],
    [["a.ndy", "--nonsense"], "unknown option"],
    [["a.ndy", "-O7"], "Allowed choices"],
    [["a.ndy", "-march=abacus"], "knows no processor `abacus`"],
    [["a.ndy", "-o", "a.ndy"], "would overwrite the input"],
    [["a.ndy", "--emit=nadya", "-o", "link"], "would overwrite the input"],
    [["a.ndy", "-o", "none/a"], "cannot write none/a: no such file or directory"],
    [["a.ndy", "-fclang-path=/none"], "cannot run /none"],
    [["a.ndy", "-lnone"], "cannot find the library -lnone"],
    [["a.ndy", "--emit=ast", "--header", "a.h"], "--header needs types"],
    [["a.ndy", "-shared"], "needs a function to export"],
    [["explain", "use-after-mve"], "did you mean `use-after-move`?"],
  ])("%j ends with one line and exit code 2", (args, cause) =>
    here(async (cwd, ndc) => {
      linkSync(join(cwd, "a.ndy"), join(cwd, "link"));
      expect(await ndc(args)).toEqual({ stdout: "", stderr: expect.stringMatching(/^ndc: .*\n$/), exitCode: 2 });
      expect((await ndc(args)).stderr).toContain(cause);
      expect(readFileSync(join(cwd, "a.ndy"), "utf8")).toBe(EXAMPLE);
    }),
  );

  test("without the tools, says what to install and installs nothing", () =>
    here(async (_, ndc) => {
      expect(await ndc(["a.ndy"], { env: NO_TOOLS })).toMatchObject({
        stderr: expect.stringMatching(/^ndc: cannot find mlir-translate.*ndc setup.*\n$/),
        exitCode: 2,
      });
      expect(await ndc(["doctor"], { env: NO_TOOLS })).toMatchObject({
        stdout: expect.stringContaining("missing  mlir-translate"),
        exitCode: 2,
      });
      expect(await ndc(["setup"], { env: NO_TOOLS })).toMatchObject({
        stderr: expect.stringContaining("apt-get install mlir-19-tools clang-19"),
        exitCode: 2,
      });
      expect(await ndc(["doctor"])).toMatchObject({ stdout: expect.stringMatching(/found +OpenMP/), exitCode: 0 });
    }));

  test.each([
    ["--emit=ast", '"kind": "fun"'],
    ["--emit=nadya", "nadyaCore.drop %voice"],
    ["--lowering-level=llvm-dialect", "llvm.func @main"],
    ["--lowering-level=llvmir", "define i32 @main"],
    ["--emit=asm", ".globl\tmain"],
  ])("%s", (flag, expected) => here(async (_, ndc) => expect((await ndc(["a.ndy", flag])).stdout).toContain(expected)));

  test("dumps are named after the passes, and nadya-opt and ndc take them", () =>
    here(async (cwd, ndc) => {
      const { stderr } = await ndc([
        "a.ndy",
        "-O1",
        "--dump-passes",
        "dumps",
        "--print-after-all",
        "--time-passes",
        "-v",
        "--emit=object",
      ]);
      expect(stderr).toMatch(/mlir-translate.*after insert-drops.*ms {2}fuse.*clang/s);
      const passes = (await nadyaOpt(["--list-passes"])).stdout.match(/^\S+/gm);
      const dumps = readdirSync(join(cwd, "dumps"));
      expect([dumps[0], ...dumps.slice(1).filter((name) => !passes.includes(name.slice(3, -5)))]).toEqual([
        "00-emit.mlir",
      ]);
      const read = (ending) =>
        readFileSync(
          join(
            cwd,
            "dumps",
            dumps.find((name) => name.endsWith(ending)),
          ),
          "utf8",
        );
      expect((await nadyaOpt(["-", "--passes", "insert-drops"], { input: read("emit.mlir") })).stdout).toBe(
        read("insert-drops.mlir"),
      );
      expect(await nadyaOpt(["-", "--passes=insert-drops"], { input: read("insert-drops.mlir") })).toMatchObject({
        stderr: expect.stringContaining("has been through insert-drops"),
        exitCode: 1,
      });
      expect(await nadyaOpt(["-"], { input: read("emit.mlir").slice(0, 900) })).toMatchObject({
        stderr: expect.stringMatching(/^<stdin>:\d+:\d+: error/),
        exitCode: 1,
      });
      expect((await ndc(["run", "dumps/00-emit.mlir"])).stdout).toBe(parseCase(EXAMPLE).stdout);
      expect(existsSync(join(cwd, "a.o"))).toBe(true);
    }));

  test("takes paths with spaces, quotes and a leading dash", () =>
    here(
      async (cwd, ndc) => {
        mkdirSync(join(cwd, 'it\'s "é"'));
        expect((await ndc(["-x y.ndy", "-g", "-o", 'it\'s "é"/-out'])).stderr).toBe("");
        expect((await run(join(cwd, 'it\'s "é"/-out'))).stderr).toBe("./-x y.ndy:1:1: panic: {} %s\n");
      },
      { "-x y.ndy": 'panic("{} %s")' },
    ));

  test("--remarks names each copy that is left, and the use that forced it", () =>
    here(
      async (_, ndc) => {
        const { stderr } = await ndc(["check", "-O2", "--remarks", "r.ndy"]);
        expect(stderr.match(/^r\.ndy.*/gm)).toEqual([
          "r.ndy:2:13: remark: `a` is copied, a `tensor<f64, 1>` [copy]",
          "r.ndy:3:1: note: the copy is changed or kept here",
          "r.ndy:4:7: note: `a` is used again here",
        ]);
      },
      { "r.ndy": "let a = tensor((999,), 1.0)\nlet mut b = a\nb[0] <- 2.0\nprint(a[1] + sum(b + b))\n" },
    ));
});

describe("the examples", () => {
  test("the network loads its weights from .npy files", async () => {
    const { stdout } = await ndc(["run", "-O2", "--sanitize=address", "main.ndy", "--", "weights"], {
      cwd: join(ROOT, "examples/network"),
    });
    expect(stdout).toBe(
      "(0.0, 0.0) is inside\n(0.5, -0.5) is inside\n(1.2, 0.3) is outside\n(-1.0, -1.0) is outside\n",
    );
  });

  test("the dual numbers give derivatives", async () => {
    const file = join(ROOT, "examples/gradients/main.ndy");
    const { stdout } = parseCase(readFileSync(file, "utf8"));
    expect(await ndc(["run", "-O2", "--sanitize=address", file])).toEqual({ stdout, stderr: "", exitCode: 0 });
  });

  test("the second front end reaches a native program, and gets the checks", () =>
    inFolder(async (cwd) => {
      const translate = (program) =>
        run(process.execPath, [join(ROOT, "examples/stack-language.mjs"), program, "out"], { cwd });
      expect((await translate('"ab" >x x x! + print')).stderr).toBe("");
      expect((await run(join(cwd, "out"))).stdout).toBe("abab\n");
      expect((await translate('"ab" >x x! x + print')).stderr).toContain(
        "<program>:1:12: error: `x` is used after it was moved",
      );
    }));
});
