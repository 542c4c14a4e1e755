// Interruptions, failing tools, full disks and damaged caches: a clear message, OUT whole, and nothing left behind.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { oneFunction } from "../bench/large-programs.ts";
import { inFolder, ndc, ROOT, run } from "./support/programs.ts";

const NDC = join(ROOT, "dist/ndc.js");

/** A folder with a program, an earlier OUT, a temporary folder of its own, and a script to stand in for clang. */
const scene = (script, action) =>
  inFolder(
    async (cwd) => {
      mkdirSync(join(cwd, "tmp"));
      chmodSync(join(cwd, "clang-19"), 0o755);
      await action(cwd, { cwd, env: { TMPDIR: join(cwd, "tmp"), NDC_CACHE_DIR: join(cwd, "cache") } });
      expect(readdirSync(join(cwd, "tmp"))).toEqual([]);
      expect(readdirSync(cwd).filter((name) => name.startsWith("."))).toEqual([]);
    },
    { "a.ndy": 'print("hello")', a: "earlier", "clang-19": `#!/bin/sh\n${script}\n` },
  );

const earlier = (cwd) => readFileSync(join(cwd, "a"), "utf8");
const isRunning = (pid) => existsSync(`/proc/${pid}/stat`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

test.each([
  ["echo 'No space left on device' >&2; exit 1", "ndc: clang-19 failed with exit code 1:\nNo space left on device\n"],
  ['touch "$TMPDIR/junk.o"; kill -9 $$', "ndc: clang-19 was killed by SIGKILL\n"],
  ["exit 0", expect.stringContaining("made no output")],
])("a clang that does `%s`", (script, stderr) =>
  scene(script, async (cwd, settings) => {
    expect(await ndc(["a.ndy", "-fclang-path=./clang-19"], settings)).toEqual({ stdout: "", stderr, exitCode: 2 });
    expect(earlier(cwd)).toBe("earlier");
  }),
);

test("Ctrl-C stops the tools and their children", () =>
  scene("sleep 100 & echo $! > pid.new; mv pid.new pid; wait", async (cwd, settings) => {
    const build = execa(process.execPath, [NDC, "a.ndy", "-fclang-path=./clang-19"], { ...settings, reject: false });
    await vi.waitUntil(() => existsSync(join(cwd, "pid")), { timeout: 60_000 });
    build.kill("SIGINT");
    expect(await build).toMatchObject({ stderr: "ndc: interrupted", exitCode: 130 });
    await vi.waitUntil(() => !isRunning(Number(readFileSync(join(cwd, "pid"), "utf8"))), { timeout: 10_000 });
    expect(earlier(cwd)).toBe("earlier");
  }));

test("Ctrl-C stops the compiler itself", () =>
  scene("", async (cwd, settings) => {
    writeFileSync(join(cwd, "a.ndy"), oneFunction(3000));
    const build = execa(process.execPath, [NDC, "a.ndy", "-O2", "--print-after-all"], {
      ...settings,
      reject: false,
      maxBuffer: 1e9,
    });
    build.stderr.once("data", () => build.kill("SIGINT"));
    const { stderr, exitCode } = await build;
    expect([stderr.slice(-16), exitCode, earlier(cwd)]).toEqual(["ndc: interrupted", 130, "earlier"]);
  }));

test("a disk that fills up", () =>
  scene("", async (cwd, settings) => {
    expect(await ndc(["a.ndy", "-o", "/dev/full"], settings)).toMatchObject({
      stderr: "ndc: cannot write /dev/full: no space left on device\n",
      exitCode: 2,
    });
    const limited = await run(
      "sh",
      ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, NDC, "a.ndy", "--emit=llvm-dialect", "-o", "a"],
      settings,
    );
    expect(limited).toMatchObject({ stderr: "ndc: cannot write a: file too large\n", exitCode: 2 });
    expect(earlier(cwd)).toBe("earlier");
  }));

test("eight builds share an empty cache, which is private, and a damaged one is repaired", () =>
  scene("", async (cwd, settings) => {
    const builds = await Promise.all(
      Array.from({ length: 8 }, (_, index) => ndc(["a.ndy", "-o", `out${index}`], settings)),
    );
    expect(builds).toEqual(Array(8).fill({ stdout: "", stderr: "", exitCode: 0 }));
    for (const index of builds.keys()) expect((await run(join(cwd, `out${index}`))).stdout).toBe("hello\n");
    const entries = join(cwd, "cache/entries");
    expect(statSync(entries).mode & 0o777).toBe(0o700);
    for (const name of readdirSync(entries))
      writeFileSync(join(entries, name), readFileSync(join(entries, name)).subarray(0, 99));
    expect(await ndc(["run", "a.ndy"], settings)).toEqual({
      stdout: "hello\n",
      stderr: expect.stringContaining("is damaged; making it again"),
      exitCode: 0,
    });
    expect((await ndc(["run", "a.ndy"], settings)).stderr).toBe("");
  }));

test.each(["", "--interpret"])("a program whose output pipe closes ends quietly %s", (flag) =>
  inFolder(
    async (cwd) => {
      const result = await run("sh", ["-c", `"$@" ${flag} | head -n 1`, "sh", process.execPath, NDC, "run", "a.ndy"], {
        cwd,
      });
      expect(result).toEqual({ stdout: "y\n", stderr: "", exitCode: 0 });
    },
    { "a.ndy": 'while(true) { print("y") }' },
  ),
);
