// A module that `--python` builds, in a real Python.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FULL_PYTHON, python } from "../numpy/python.ts";
import { inFolder, ndc, ROOT } from "../support/programs.ts";

const [PROGRAM, SCRIPT] = ["kernels.ndy", "check.py"].map((name) =>
  readFileSync(`${ROOT}/test/python/${name}`, "utf8"),
);

test.skipIf(!FULL_PYTHON)("arrays are lent, objects are dropped once, and panics are exceptions", () =>
  inFolder(
    async (cwd) => {
      expect(await ndc(["kernels.ndy", "--python", "-O2", "--verify-each"], { cwd })).toMatchObject({
        stderr: "",
        exitCode: 0,
      });
      expect(readdirSync(cwd).sort()).toEqual(["kernels.abi3.so", "kernels.ndy", "kernels.pyi"]);
      expect(readFileSync(join(cwd, "kernels.pyi"), "utf8")).toContain(
        "def eat(c: Counter, extra: int) -> tuple[str, int | None]: ...",
      );
      expect(await python(`import ast; ast.parse(open("kernels.pyi").read())\n${SCRIPT}`, cwd, FULL_PYTHON)).toBe(
        "dropped é\ndropped unused\n",
      );
    },
    { "kernels.ndy": PROGRAM },
  ),
);

test.each([
  ["fun f(mut& text : string) {}", "Python has nothing that this `&mut string` could change"],
  ["fun f(&x : i32) -> Option<&i32> { Some(x) }", "Python cannot be given the borrow"],
  ["fun f(&x : i32) -> () -> i32 { lambda() { @x } }", "may keep a borrow of an argument"],
])("%s is refused", (text, message) =>
  inFolder(async (cwd) => expect((await ndc(["a.ndy", "--python"], { cwd })).stderr).toContain(message), {
    "a.ndy": `attr[Extern] ${text}`,
  }),
);
