// `ndc fmt`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Diagnostics } from "../dialect/ir/diagnostics.ts";
import { SourceFile } from "../dialect/ir/location.ts";
import { parseFile } from "../frontend/syntax/parse.ts";
import { format } from "../tools/format/format.ts";
import { Programs } from "./random/arbitrary.ts";
import { layOut } from "./random/program.ts";
import { CASES } from "./support/cases.ts";
import { inFolder, ndc, ROOT } from "./support/programs.ts";

const formatted = (text) => format(new SourceFile("a.ndy", text)).text;
const treeOf = (text) =>
  JSON.stringify(parseFile(new SourceFile("a.ndy", text), new Diagnostics()).items, (key, value) =>
    key === "loc" ? 0 : value,
  );
/** Each with the last character of the code before it on its line. */
const commentsIn = (text) =>
  Array.from(
    text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""').matchAll(/(\S?)[ \t]*(\/\/.*)/g),
    ([, code, comment]) => code + comment.trim(),
  );

function expectKept(text, name) {
  const once = formatted(text);
  expect(treeOf(once) === treeOf(text), name).toBe(true);
  expect(commentsIn(once), name).toEqual(commentsIn(text.replace(/^\uFEFF/, "").replaceAll("\r", "")));
  expect(formatted(once), name).toBe(once);
}

test("every case keeps its tree and its comments, also with a comment on each line", () => {
  for (const { name, text } of CASES) {
    expectKept(text, name);
    if (!text.includes("/*")) expectKept(text.replace(/\r?\n/g, " // a\n// b\n"), name);
  }
});

test("so do 1,000 random programs", () => {
  for (const kind of ["ownership", "numeric"]) {
    const programs = fc.sample(new Programs(kind), { seed: 7, numRuns: 500 });
    for (let at = 0; at < programs.length; at += 100) expectKept(layOut(programs.slice(at, at + 100), "").text, kind);
  }
});

test.each([
  ["let  x=f( a ,-b)*t[ i , 1 : ]", "let x = f(a, -b) * t[i, 1:]"],
  ["fun f ( mut &a:vec< i32 >,b:&mut T)->i32{a>>=1;b}", "fun f(mut& a : vec<i32>, b : &mut T) -> i32 { a >>= 1; b }"],
  ["g (1) [2]\ng(1)[2]", "g (1) [2]\ng(1)[2]"],
  ["if (a<b) {\n\n\t\tc\n\n\n\n d }\n\n\n", "if(a < b) {\n  c\n\n  d\n}"],
  [
    "type A =\n| B   // one\n\n      // two\n        | C of i32*f32",
    "type A =\n  | B // one\n\n  // two\n  | C of i32 * f32",
  ],
  [
    "impl A\n\tprivate\n\t\tfun f() {}\n\t\t// end\nlet v=match x with\n|1->2",
    "impl A\n  private\n    fun f() {}\n    // end\nlet v = match x with\n  | 1 -> 2",
  ],
  [
    "#!/usr/bin/env ndc\n/* a\n   b */\nf(/* c */1) {// d\n}".replace(") {", ")\n{"),
    "#!/usr/bin/env ndc\n/* a\n   b */\nf( /* c */ 1 )\n{ // d\n}",
  ],
  [`f(${"a".repeat(60)}, ${"b".repeat(60)})`, `f(\n  ${"a".repeat(60)},\n  ${"b".repeat(60)}\n)`],
  [`x <- ${"a".repeat(60)} + 2 * ${"b".repeat(60)}`, `x <- ${"a".repeat(60)} +\n  2 * ${"b".repeat(60)}`],
  ['\uFEFFprint($"{a+b:4}")\r\n// é\r\n', 'print($"{a+b:4}")\n// é'],
])("the style: %j", (text, expected) => expect(formatted(text)).toBe(`${expected}\n`));

test("the command formats folders and standard input, checks, and leaves a broken file alone", () =>
  inFolder(
    async (cwd) => {
      const texts = () => ["a.ndy", "sub/b.ndy"].map((name) => readFileSync(join(cwd, name), "utf8"));
      expect(await ndc(["fmt", "--check", "sub"], { cwd })).toMatchObject({
        exitCode: 1,
        stderr: "ndc: sub/b.ndy is not formatted\n",
      });
      expect(texts()).toEqual(["print( 1", "print( 2 )"]);
      expect(await ndc(["fmt", "."], { cwd })).toMatchObject({
        exitCode: 1,
        stderr: expect.stringMatching(/^a.ndy:1:.*\[syntax\]/),
      });
      expect(texts()).toEqual(["print( 1", "print(2)\n"]);
      expect(await ndc(["fmt", "--check", "sub"], { cwd })).toMatchObject({ exitCode: 0 });
      expect(await ndc(["fmt", "-"], { input: "1+2" })).toEqual({ stdout: "1 + 2\n", stderr: "", exitCode: 0 });
      expect(await ndc(["fmt", "missing.ndy"], { cwd })).toMatchObject({ exitCode: 2 });
    },
    { "a.ndy": "print( 1", "sub/b.ndy": "print( 2 )" },
  ));

test("the core library and the examples are formatted", async () =>
  expect(await ndc(["fmt", "--check", "runtime/core", "examples"], { cwd: ROOT })).toMatchObject({
    stderr: "",
    exitCode: 0,
  }));
