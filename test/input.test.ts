// A source file as editors, other systems and web pages leave it, and names and strings that could upset a tool.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { printModule } from "../dialect/text/printer.ts";
import { compile, compileOrThrow, inFolder, interpreted, native, ndc } from "./support/programs.ts";

const PROGRAM = `// A comment
type Box with Copy
  public
    label : string

  private
    size : i32

impl Box
  fun doubled(&self) -> i32 {
    self.size *
      2
  }

let box = Box("a b", 21)
match box.doubled() with
  | 42 -> print(box)
  | _ -> print("wrong")
`;

const reindented = (unit) => PROGRAM.replace(/^(?: {2})+/gm, (indent) => unit.repeat(indent.length / 2));

describe("the same result", () => {
  test.each([
    ["as written", PROGRAM],
    ["with CRLF", PROGRAM.replaceAll("\n", "\r\n")],
    ["with CR", PROGRAM.replaceAll("\n", "\r")],
    ["with a BOM and #!", `\uFEFF#!/usr/bin/env ndc\r\n${PROGRAM}`],
    ["with no last newline", PROGRAM.trimEnd()],
    ["with tabs", reindented("\t")],
    ["with one space a level", reindented(" ")],
    ["with seven spaces a level", reindented("       ")],
    ["with tabs between words", PROGRAM.replaceAll(" : ", "\t:\t")],
    ["with trailing spaces", PROGRAM.replaceAll("\n", " \t\n")],
    ["with blank lines between all", PROGRAM.replaceAll("\n", "\n\n")],
    ["with every line indented", PROGRAM.replace(/^/gm, "    ")],
    ["with non-ASCII comments", PROGRAM.replaceAll("\n", " // “naïve”\u00A0😀\u2028x\n")],
    ["with non-ASCII names", PROGRAM.replaceAll("size", "größe").replaceAll("box", "箱").replaceAll("doubled", "𝑓")],
    ["with an accent composed in one place only", PROGRAM.replace("size", "cafe\u0301").replace("size", "café")],
  ])("%s", (_, text) => expect(interpreted(text)).toEqual({ stdout: "Box(a b, 21)\n", stderr: "", exitCode: 0 }));

  test("in a path with spaces, quotes and a leading dash", async () => {
    const name = `-it's "a" é\\ $x.ndy`;
    const result = await inFolder((cwd) => ndc(["run", `./${name}`], { cwd }), { [name]: 'print(1)\npanic("here")' });
    expect(result).toEqual({ stdout: "1\n", stderr: `./${name}:2:1: panic: here\n`, exitCode: 101 });
  });
});

describe("one error that names the cause", () => {
  test.each([
    ["print(“hello”)", "1:7", "curly quote"],
    ['print("hello”)', "1:7", "a curly quote does not close it"],
    ["fun f() {\n  print(‘a’)\n}", "2:9", "curly quote"],
    ["let\u00A0x = 1", "1:4", "no-break space"],
    ["type P\n\u00A0\u00A0x : i32", "2:1", "no-break space"],
    ["let x\u200B = 1", "1:6", "invisible space"],
    ["let x = 2 – 1", "1:11", "typographic dash"],
    ['let s = "😀" \0', "1:13", "U+0000"],
    ['print("C:\\data")', "1:7", "`\\d` is no escape"],
    ['print("\\u{d800}")', "1:7", "is no escape"],
    ["print(1) /* open", "1:10", "never closed"],
  ])("%j", (text, position, cause) => {
    const found = compile(text).errors.map(({ code, loc, message }) => [code, `${loc.line}:${loc.column}`, message]);
    expect(found).toEqual([["syntax", position, expect.stringContaining(cause)]]);
  });

  test.each([
    ["Latin-1", Buffer.from('print(1)\nprint("café")\n', "latin1"), "2:11: error: this file is not UTF-8"],
    ["UTF-16", Buffer.from("\uFEFFprint(1)\n", "utf16le"), "1:1: error: this file is not UTF-8: it looks like UTF-16"],
    ["UTF-16 with no BOM", Buffer.from("print(1)\n", "utf16le"), "it looks like UTF-16"],
  ])("a file in %s", async (_, bytes, message) => {
    const { rendered } = await inFolder((folder) => compile(undefined, { file: join(folder, "a.ndy") }), {
      "a.ndy": bytes,
    });
    expect(rendered()).toContain(message);
  });
});

describe("names and strings reach MLIR and LLVM as text", () => {
  const names = "malloc printf free memcpy exit nadya_panic llvm constructor __proto__ toString arg0 é 𝑓".split(" ");
  const written = String.raw`\"\\ \\00 %s %n {} \0 \r\n\t\u{7f} é😀 \u{feff} */ // loc(#x) @y`;
  const meant = '"\\ \\00 %s %n {} \0 \r\n\t\x7f é😀 \uFEFF */ // loc(#x) @y';
  const text = `
type Größe with Drop
  hasOwnProperty : string
impl Größe
  trait Drop
    fun drop(mut& self) { print(self.hasOwnProperty) }
type 形 = | valueOf of i32 | Ω
${names.map((name, index) => `fun ${name}(${name} : i32) -> i32 { ${name} + ${index} }`).join("\n")}
fun main() {
  let é, è = Größe("${written}"), (valueOf 1, Ω)
  print((è, ${names.map((name) => `${name === "é" ? "0" : `${name}(100)`}`).join(", ")}))
  assert(false, "${written}")
}`;
  const file = 'odd "name" {} %s\\.ndy';
  const expected = {
    stdout: `${meant}\n((valueOf(1), Ω), ${names.map((name, index) => (name === "é" ? 0 : 100 + index)).join(", ")})\n`,
    stderr: `${file}:${text.split("\n").length - 1}:3: panic: ${meant}\n`,
    exitCode: 101,
  };

  test("through a dump", () => {
    const dump = printModule(compileOrThrow(text, { file, until: "dropsIn" }));
    expect(interpreted(dump, { file: "dump.mlir" })).toEqual(expected);
  });

  test.each([{ debug: true }, { level: 2, keepCopies: true }])("natively with %j", async (options) => {
    expect(await native(text, { file, ...options })).toEqual(expected);
  });
});

test("readLine, args and files take what users give them", async () => {
  const text = `
    print(args())
    let mut line = readLine()
    while(line.isSome()) { print("[" + line.unwrap() + "]"); line <- readLine() }
    print((writeFile("é b.txt", "a\\0b"), len(readFile("é b.txt").unwrap()), readFile(".").isError(), clock() <= clock()))
    print(writeFile("no/folder", "").isError())`;
  expect(await native(text, { sanitize: true }, ["a b", "", "-é"], { input: "one\r\n\nlast" })).toEqual({
    stdout: "[a b, , -é]\n[one]\n[]\n[last]\n(Ok(()), 3, true, true)\ntrue\n",
    stderr: "",
    exitCode: 0,
  });
});
