// Programs and libraries for Arm, RISC-V and WebAssembly, under qemu, Node and Chromium. test/long/targets.ts runs all cases there.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { describe, expect, test } from "vitest";
import { launcherFor } from "../../tools/native/session.ts";
import { python } from "../numpy/python.ts";
import { executable, inFolder, native, ndc, ROOT, run, runBytes } from "../support/programs.ts";
import { OTHER_TARGETS } from "../support/targets.ts";
import { need } from "../support/tools.ts";

const own = (name) => join(ROOT, "test/targets", name);
const SYSTEM = readFileSync(own("system.ndy"), "utf8");
const flagsOf = ({ target, cpu }) => [`--target=${target}`, ...(cpu ? [`-march=${cpu}`] : []), "-O2"];
const onHost = native(SYSTEM, {}, ["t.npy"]);

const KERNELS = `attr[Extern] fun product(&a : tensor<f32, 2>, &b : tensor<f32, 2>) -> tensor<f32, 2> { matmul(a, b) }
attr[Extern] fun axpy(mut& y : tensor<f32, 1>, &x : tensor<f32, 1>, a : f32) { y += a * x }
attr[Extern] fun energy(&x : tensor<f32, 1>) -> f32 { sum(x * x) }
attr[Extern] fun blur(mut& y : tensor<f32, 2>, &x : tensor<f32, 2>) {
  for(i from 0 to dim(y, 0)) { for(j from 0 to dim(y, 1)) { y[i, j] <- 0.5 * (x[i, j] + x[i + 1, j]) } }
}`;
const VECTOR_PRODUCT = {
  aarch64: /\b(fmul|fmla)\s+v\d+\.4s/,
  riscv64: /\bvf(mul|macc|madd)\.v/,
  wasm32: /\bf32x4\.mul/,
};

describe.skipIf(!need("qemu-aarch64")).each(OTHER_TARGETS)("$target", (tools) => {
  const isWasm = tools.target.startsWith("wasm");

  test("a program does what it does here, and running out of stack or memory is a panic", async () => {
    const bytes = await executable(SYSTEM, { ...tools, level: 2, verifyEach: false });
    const expected = await onHost;
    expect(expected.exitCode).toBe(3);
    for (const built of [bytes, await executable(SYSTEM, { ...tools, level: 0, verifyEach: false })])
      expect(await runBytes(built, ["t.npy"])).toEqual(expected);
    expect(await runBytes(bytes, ["t.npy", "deep"])).toEqual({
      stdout: expected.stdout,
      stderr: "panic: stack overflow\n",
      exitCode: 101,
    });
    if (isWasm)
      expect((await runBytes(bytes, ["t.npy", "large"])).stderr).toContain(
        "panic: out of memory: cannot allocate 4294967296 bytes",
      );
  });

  test("matmul and three kernels are vector code", async () => {
    const { stdout } = await ndc(["-", "-shared", "--emit=asm", ...flagsOf(tools)], { input: KERNELS });
    const functions = stdout.split(/^(?="?[\w.<>, ]+"?:\s*(?:#|\/\/) @)/m);
    const withVectors = functions
      .filter((text) => VECTOR_PRODUCT[tools.target.split("-")[0]].test(text))
      .map((text) => text.slice(0, text.indexOf(":")));
    for (const name of [/product|Matmul/, /axpy/, /energy/, /blur/])
      expect(withVectors).toContainEqual(expect.stringMatching(name));
  });

  test.skipIf(isWasm)("C calls our library, and is called by it", () =>
    inFolder(async (cwd) => {
      const built = await ndc(
        [own("library.ndy"), "-static", "-o", "library.a", "--header", "library.h", ...flagsOf(tools)],
        { cwd },
      );
      expect(built).toMatchObject({ stderr: "", exitCode: 0 });
      const compiled = await run(
        need("clang-19", "clang"),
        [`--target=${tools.target}`, "-O2", "-fuse-ld=lld", "-I.", own("caller.c"), "library.a", "-lm", "-o", "caller"],
        { cwd },
      );
      expect(compiled.stderr).toBe("");
      const [emulator, ...args] = launcherFor(tools, { vectorBits: 128 });
      expect((await run(emulator, [...args, "./caller"], { cwd })).stdout).toBe(
        "-56 1 127 1.75 8 -6 3 8\n(65481, Point(2.000000, 1.000000), 6, 52, 53)\n",
      );
    }),
  );
});

test("an unknown target lists the known ones, and a missing piece names its remedy", async () => {
  const build = (...flags) => ndc([`${ROOT}/examples/example.ndy`, "-o", "/dev/null", ...flags]);
  expect(await build("--triple", "mips")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("aarch64-linux-gnu, riscv64-linux-gnu, wasm32-wasi"),
  });
  await inFolder(async (empty) =>
    expect(await build("--target=wasm32-wasi", `--sysroot=${empty}`)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("ndc setup --target=wasm32-wasi"),
    }),
  );
});

describe.skipIf(!need("wasm-ld", "wasm-ld-19"))("WebAssembly", () => {
  test("a deflated archive is an error that says why", () =>
    inFolder(async (cwd) => {
      await python("import numpy; numpy.savez_compressed('a.npz', a=[1.0])", cwd);
      const { stdout } = await native(
        'module core.Files\nprint(openArchive("a.npz").map(lambda(a : Archive) { 0 }))',
        { target: "wasm32-wasi", verifyEach: false },
        [],
        { cwd },
      );
      expect(stdout).toContain("is deflated, and this program was built for a target with no zlib");
    }));

  const LIBRARY = `type Summary
  name : string
  top : i64
attr[Extern] fun scale(mut& t : tensor<f32, 2>, k : f32) { t *= k }
attr[Extern] fun pick(&t : tensor<i32, 1>, at : index) -> (Summary, tensor<i32, 1>) { (Summary("é", cast<i64>(t[at])), t + 1) }
attr[Extern] fun sin(&text : string, high : u32) -> u32 { print(text); high }`;
  const SCRIPT = `import { load, Panic } from "./a.mjs";
const { scale, pick, sin } = await load();
const t = { data: Float32Array.of(1, 2), shape: [2, 1] };
scale(t, 3);
for (const at of [2, 1]) try { console.log(pick(Int32Array.of(5, 6), at)); } catch (error) { console.log(error instanceof Panic, error.message); }
try { scale(t.data, 1); } catch (error) { console.log(error.message); }
console.log(t.data[1], sin("text", 4e9));`;

  test("a library's JavaScript module passes typed arrays, and outlives a panic", () =>
    inFolder(
      async (cwd) => {
        expect(await ndc(["a.ndy", "-shared", "--target=wasm32-wasi", "-O2"], { cwd })).toMatchObject({
          stderr: "",
          exitCode: 0,
        });
        expect(readFileSync(join(cwd, "a.d.mts"), "utf8")).toContain("[{ name: string; top: bigint }, Int32Array]");
        expect((await run(process.execPath, ["use.mjs"], { cwd })).stdout.split("\n")).toEqual([
          "true a.ndy:5:111: panic: index 2 is out of bounds for axis 0 with extent 2",
          "[ { name: 'é', top: 6n }, Int32Array(2) [ 6, 7 ] ]",
          "`t` must be a Float32Array, as { data, shape } of rank 2",
          "text",
          "6 4000000000",
          "",
        ]);
      },
      { "a.ndy": LIBRARY, "use.mjs": SCRIPT },
    ));

  const executablePath = need("chromium", "chromium-browser");

  test.skipIf(!executablePath)("the example page runs its kernel in Chromium", () =>
    inFolder(
      async (cwd) => {
        expect(
          (
            await ndc(
              [`${ROOT}/examples/browser/heat.ndy`, "-shared", "--target=wasm32-wasi", "-O2", "-o", "heat.wasm"],
              { cwd },
            )
          ).stderr,
        ).toBe("");
        const types = { "/index.html": "text/html", "/heat.mjs": "text/javascript", "/heat.wasm": "application/wasm" };
        const server = createServer(({ url }, response) =>
          types[url]
            ? response.setHeader("content-type", types[url]).end(readFileSync(join(cwd, url)))
            : response.writeHead(404).end(),
        );
        await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
        const browser = await chromium.launch({ executablePath });
        try {
          const page = await browser.newPage();
          await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
          await page.getByText(/Step [1-9]\d*0+,/).waitFor();
          const hottest = Number(/hottest point ([\d.]+)/.exec(await page.locator("output").textContent())[1]);
          expect(hottest).toBeGreaterThan(0.1);
          expect(hottest).toBeLessThan(1);
        } finally {
          await browser.close();
          server.close();
        }
      },
      { "index.html": readFileSync(`${ROOT}/examples/browser/index.html`) },
    ),
  );
});
