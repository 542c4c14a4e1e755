// Each pass by itself, IR in and IR out. A file in `passes/` names its passes on its first line, and holds either
// the expected IR after a marker, or `//~` on the lines that get a diagnostic. UPDATE=1 rewrites the expected IR.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { printModule } from "../dialect/text/printer.ts";
import { PASSES } from "../passes/pipeline.ts";
import { parseCase } from "./support/cases.ts";
import { compile, ROOT } from "./support/programs.ts";

const MARKER = "// ----- gives -----\n";
const FILES = readdirSync(join(ROOT, "test/passes")).map((name) => {
  const file = join(ROOT, "test/passes", name);
  const [input, expected] = readFileSync(file, "utf8").split(MARKER);
  return {
    name,
    file,
    input,
    expected,
    passes: /^\/\/ passes:(.*)/
      .exec(input)[1]
      .split(/[ ,]+/)
      .filter((word) => word),
  };
});

test.each(FILES)("$name", ({ file, input, expected, passes }) => {
  const { module, diagnostics } = compile(input, { file, until: passes, level: 2 });
  const wanted = parseCase(input).diagnostics;
  expect(diagnostics.map(({ loc, severity, code }) => `${loc.line}: ${severity} ${code}`)).toEqual(wanted);
  if (wanted.length > 0) return;
  const output = printModule(module, { locations: false });
  if (process.env.UPDATE) writeFileSync(file, input + MARKER + output);
  else expect(output).toBe(expected);
});

test("every pass has a file", () => {
  expect([...PASSES.keys()].filter((name) => !FILES.some(({ passes }) => passes.includes(name)))).toEqual([]);
});
