// -g, in the real gdb.
import { expect, test } from "vitest";
import { inFolder, ndc, run } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const gdb = need("gdb");
const PROGRAM = `type Point
  x : i32
  weight : f64
  name : string

fun measure(&point : Point, scale : f64) -> f64 {
  let isHeavy = point.weight > 1.0
  let scaled = point.weight * scale
  if(isHeavy) { scaled } else { 0.0 }
}

fun main() {
  let point = Point(3, 1.5, "p")
  for(i from 0 to 1) { print(i) }
  for(i from 7 to 8) {
    print(measure(&point, 2.0))
  }
}
`;

test.skipIf(!gdb)("gdb breaks on a line, steps, shows a backtrace and prints variables", () =>
  inFolder(
    async (cwd) => {
      expect((await ndc(["-g", "shapes.ndy"], { cwd })).stderr).toBe("");
      const commands = [
        "break shapes.ndy:7",
        "run",
        "backtrace",
        "next",
        "next",
        "print isHeavy",
        "print scaled",
        "up",
        "print point",
        "print i",
      ];
      const { stdout } = await run(
        gdb,
        ["-batch", "-nx", "-iex", "set auto-load off", ...commands.flatMap((command) => ["-ex", command]), "./shapes"],
        { cwd },
      );
      expect(stdout).toMatch(
        /#0 +measure \(point=0x\w+, scale=2\) at shapes.ndy:7\n#1 .* in main \(\) at shapes.ndy:16/,
      );
      expect(stdout).toMatch(/\n8\t {2}let scaled.*\n9\t {2}if\(isHeavy\).*\n\$1 = true\n\$2 = 3\n/);
      expect(stdout).toMatch(/\$3 = \{x = 3, weight = 1.5, name = \{data = 0x\w+ "p.*length = 1\}\}\n\$4 = 7\n/);
    },
    { "shapes.ndy": PROGRAM },
  ),
);

const VALUES = `type List =
  | Nil
  | Cons of i32 * List

fun look(n : i64, &grid : tensor<i32, 2>, text : string, maybe : Option<f64>) {
  let names, list, none = ["a", "é"], Cons(1, Cons(2, Nil)), tensor((0, 2), 0)
  let kept = Some(&grid[:, 1])
  print((n, grid, &text, &maybe, &names, &list, &none, kept))
}

let whole = tensor((2, 3), {1, 2, 3, 4, 5, 6})
look(42, &whole[:, 1:], "hi", Some(0.5))
print(\${ !{
  whole[0, 0] / 1
} })
`;

test.skipIf(!gdb)("gdb finds the printers, and stops in a function with its parameters in place", () =>
  inFolder(
    async (cwd) => {
      expect((await ndc(["-g", "values.ndy"], { cwd })).stderr).toBe("");
      const commands = [
        "break look",
        "tbreak 8",
        "break 14",
        "run",
        "info args",
        "continue",
        "info locals",
        "up",
        "print whole",
        "continue",
        "backtrace",
      ];
      const flags = [
        "-batch",
        "-nx",
        "-iex",
        `add-auto-load-safe-path ${cwd}`,
        ...commands.flatMap((command) => ["-ex", command]),
      ];
      const { stdout, stderr } = await run(gdb, [...flags, "./values"], { cwd, env: { LC_ALL: "C.UTF-8" } });
      expect(stderr).not.toMatch(/Python|Error/);
      for (const line of [
        "n = 42",
        "grid = tensor<i32, 2> of shape (2, 2) = {{2, 3}, {5, 6}}",
        'text = "hi"',
        "maybe = Some(0.5)",
        'names = vec<string> of length 2 = {"a", "é"}',
        "list = Cons(1, Cons(2, Nil))",
        "none = tensor<i32, 2> of shape (0, 2) = {}",
        "kept = Some(tensor<i32, 1> of shape (2) = {3, 6})",
        "$1 = tensor<i32, 2> of shape (2, 3) = {{1, 2, 3}, {4, 5, 6}}",
      ])
        expect(stdout).toContain(`\n${line}\n`);
      expect(stdout).toMatch(/#0 +quote \(\) at values.ndy:14\n#1 .* at values.ndy:13/);
    },
    { "values.ndy": VALUES },
  ),
);
