// The editor checks only the bodies that changed, and finds what a whole check finds.
import { expect, test } from "vitest";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { STOPS } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { loadModule } from "../../tools/driver/load.ts";
import { Sources } from "../../tools/driver/sources.ts";
import { findErrors } from "../../tools/lsp/analysis.ts";
import { CASES } from "../support/cases.ts";

const brief = (diagnostics) => diagnostics.map(({ code, loc }) => `${loc.file}:${loc.line}:${loc.column} ${code}`);

function checkWhole(file, text) {
  const diagnostics = new Diagnostics();
  const module = loadModule(
    { file, isLibrary: true, checksTests: true },
    new Sources({ [file]: text }),
    DEFAULT_OPTIONS,
    diagnostics,
  );
  if (module) new Runner(module, DEFAULT_OPTIONS, diagnostics).runPipeline(STOPS.checked);
  return brief(diagnostics.all().slice(0, LIMITS.errors));
}

/** Checks each text in turn, and gives the functions that the last one needed. */
function edit(file, ...texts) {
  const memory = new Map();
  return texts
    .map((text) => {
      const { diagnostics, checked } = findErrors({ file, texts: { [file]: text }, memory });
      expect(brief(diagnostics), text).toEqual(checkWhole(file, text));
      return checked;
    })
    .at(-1);
}

const PROGRAM = `fun size() -> index { 3 }
const N = size()
template </T/>
fun twice(x : T) -> T { x + x }
fun a() -> i32 { twice(1) }
fun b() -> i32 { 2 }
print(tensor((N,), 0)[2] + a())
`;

test("an edit inside a body checks that body, and no other", () => {
  expect(edit("a.ndy", PROGRAM, PROGRAM.replace("{ 2 }", "{\n  20\n}"))).toEqual(["b"]);
  expect(edit("a.ndy", PROGRAM, PROGRAM.replace("{ 2 }", "{ 2 + }"))).toEqual(["b"]);
  expect(edit("a.ndy", PROGRAM, `// Hello.\n${PROGRAM}print(b())\n`)).toEqual(["nadya_main"]);
});

test("what a body depends on is not missed", () => {
  edit(
    "a.ndy",
    PROGRAM,
    PROGRAM.replace("{ 3 }", "{ 1 }"),
    PROGRAM.replace("a() -> i32", "a() -> f64"),
    PROGRAM.replace("x + x", "x.y"),
  );
  const shared = PROGRAM.replace("twice(1)", "twice(true); 1").replace("{ 2 }", "{ twice(true); 2 }");
  edit("a.ndy", shared, shared.replace("twice(true); 1", "1"));
  const spliced = "fun n() -> i32 { 1 }\nfun f() -> i32 { $" + "{ 1 / n() } }\n";
  edit("a.ndy", spliced, spliced.replace("{ 1 }", "{ 0 }"));
});

test("every case has the errors of a whole check, also as its middle line goes and comes back", () => {
  for (const { file, text } of CASES.filter(
    ({ text }, at) => !text.includes("limit-exceeded") && (at % 4 === 0 || text.includes("//~")),
  )) {
    const lines = text.split("\n");
    edit(file, text, lines.toSpliced(lines.length >> 1, 1).join("\n"), text);
  }
});
