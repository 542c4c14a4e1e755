// C in both directions, and Python through ctypes.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, inFolder, ndc, ROOT, run } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const [clang, python] = [need("clang-19", "clang"), need("/usr/bin/python3", "python3")];
const QUIET = { stdout: "", stderr: "", exitCode: 0 };
const withSources = (action) =>
  inFolder((cwd) => {
    cpSync(join(ROOT, "test/c"), cwd, { recursive: true });
    return action(cwd);
  });

test.each([
  ["-static", "-O0"],
  ["-shared", "-O2"],
])("a C program calls a library built with %s %s, sanitizer-clean", (kind, level) =>
  withSources(async (cwd) => {
    expect(
      await ndc(
        [
          "kernels.ndy",
          "offset.c",
          kind,
          level,
          "--header",
          "kernels.h",
          "--sanitize=address",
          `-fclang-path=${clang}`,
        ],
        { cwd },
      ),
    ).toEqual(QUIET);
    const strict = ["-Wall", "-Wextra", "-Werror", "-pedantic"];
    expect(
      await run(
        clang,
        [...strict, "-fsanitize=address", "caller.c", "-L.", "-lkernels", "-lm", `-Wl,-rpath,${cwd}`, "-o", "caller"],
        { cwd },
      ),
    ).toEqual(QUIET);
    expect(await run(clang, [...strict, "-fsyntax-only", "-x", "c++", "kernels.h"], { cwd })).toEqual(QUIET);
    expect(await run(join(cwd, "caller"))).toEqual({ ...QUIET, stdout: "4 -86 1\n2 3 1\nhi!! 4.67 0 1 255\n" });
    expect(await run(join(cwd, "caller"), ["shorten"])).toMatchObject({
      stderr: expect.stringContaining("`shorten` changed the extent of axis 0 of a tensor from C, from 3 to 2"),
      exitCode: 101,
    });
  }),
);

test.skipIf(!python)("Python calls it on a NumPy array, with no copy", () =>
  withSources(async (cwd) => {
    expect(await ndc(["kernels.ndy", "offset.c", "-shared", "-O3", "-march=native"], { cwd })).toEqual(QUIET);
    expect(await run(python, ["caller.py"], { cwd })).toEqual({ ...QUIET, stdout: "[4.0, 4.0] 1000902.0\n" });
  }),
);

test("a program calls C through an object, a library and libm", () =>
  withSources(async (cwd) => {
    await run(clang, ["-c", "-fPIC", "offset.c"], { cwd });
    await run(clang, ["-shared", "offset.o", "-o", "liboffset.so"], { cwd });
    const input =
      "attr[Extern] fun offset(byte : i8) -> i32\nattr[Extern] fun cbrt(x : f64) -> f64\nprint((offset(-2), cbrt(27.0)))";
    for (const flags of [["offset.o"], ["-L", ".", "-loffset"]])
      expect((await ndc(["run", "-", ...flags], { cwd, input })).stdout).toBe("(-200, 3.000000)\n");
    expect(await ndc(["run", "-"], { cwd, input })).toMatchObject({
      stderr: expect.stringContaining("no input defines the C function `offset`"),
      exitCode: 2,
    });
  }));

test.each(["(text : string)", "(&items : vec<i32>)", "() -> Option<i32>", "(&f : (i32) -> i32)"])(
  "the signature %s cannot cross",
  (signature) => {
    expect(compile(`attr[Extern] fun f${signature}`).errors).toMatchObject([{ code: "type-mismatch" }]);
  },
);
