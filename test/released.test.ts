// What the first release wrote still opens. Each file in `released/` holds its dumps of `everything.ndy`, after every
// pass that changed the IR: at -O0 in the generic form, and at -O2 -fopenmp in the short one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseModule, printModule } from "../tools/library.ts";
import { interpreted, native, ROOT } from "./support/programs.ts";

const read = (name) => readFileSync(join(ROOT, "test/released", name));
const EXPECTED = { stdout: String(read("everything.out")), stderr: "", exitCode: 0 };
const DUMPS = ["O0", "O2"].flatMap((level) =>
  String(gunzipSync(read(`3494fac-${level}.mlir.gz`)))
    .split("// ----- ")
    .slice(1)
    .map((part) => [level, part.slice(0, part.indexOf("\n")), part.slice(part.indexOf("\n"))]),
);

test("there is a dump from each stage", () => expect(DUMPS.length).toBeGreaterThan(25));

test.each(DUMPS)("the dump at -%s after %s builds, and prints the same", async (level, pass, text) => {
  const printed = printModule(parseModule(text));
  expect(printModule(parseModule(printed)) === printed).toBe(true);
  const options = { file: "dump.mlir", level: level === "O2" ? 1 : 0, keepCopies: true };
  expect(await native(text, options)).toEqual(EXPECTED);
  if (!/lower|hoist|convert|outline/.test(pass)) expect(interpreted(printed, options)).toEqual(EXPECTED);
});
