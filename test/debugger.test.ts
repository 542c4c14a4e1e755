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
        ["-batch", "-nx", ...commands.flatMap((command) => ["-ex", command]), "./shapes"],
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
