// Past each limit comes `limit-exceeded`. Below it, neither the compiler nor the program runs out of stack.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tensorLines } from "../bench/large-programs.ts";
import { LIMITS } from "../dialect/ir/limits.ts";
import { compile, inFolder, interpreted, native, ndc } from "./support/programs.ts";

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index, index + 1)).join("");
const nest = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);
const codes = (text, file) => compile(text, { file }).errors.map(({ code }) => code);

/** Through the real command, which moves to a large stack when it must. */
const command = (args, text, name = "a.ndy") => inFolder((cwd) => ndc([...args, name], { cwd }), { [name]: text });

describe("past a limit", () => {
  test.each([
    ["brackets", nest(LIMITS.nesting + 1, "(", "1", ")")],
    ["prefix operators", `${"!".repeat(LIMITS.nesting + 1)}true`],
    ["operators", `1${"+1".repeat(LIMITS.chain + 1)}`],
    ["chains inside chains", nest(3, "(", "1", `${"+1".repeat(LIMITS.chain / 2)})`)],
    ["fields", `x${".y".repeat(LIMITS.chain + 1)}`],
    ["else if", `${"if(true) {} else ".repeat(LIMITS.chain + 2)}{}`],
    ["a type that doubles", `let a0 = 1\n${times(60, (i, next) => `let a${next} = (a${i}, a${i})\n`)}a60 == a60`],
    ["a type that deepens", `let a0 = 1\n${times(300, (i, next) => `let a${next} = [a${i}]\n`)}`],
    [
      "a struct that doubles",
      `${times(60, (i, next) => `type T${i}\n  a : T${next} * T${next}\n`)}type T60\n  a : i32`,
    ],
    ["a template that uses itself", "template </T/>\nfun f(x : T) { f([x]) }\nf(1)"],
    ["a generic type that holds itself", "type N<a> = End | More of N<vec<a>>\nlet x : N<i32> = End"],
    ["a constant that doubles", `const S0 = "a"\n${times(60, (i, next) => `const S${next} = S${i} + S${i}\n`)}`],
  ])("%s", (_, text) => expect(codes(text)).toEqual(["limit-exceeded"]));

  const struct = (name, fields) =>
    `nadyaCore.type {name = "${name}", field_names = ["a", "b"], fields = [${fields}, ${fields}]} : () -> ()\n`;
  test.each([
    ["types", `func.func private @f(${nest(2 * LIMITS.nesting, "tuple<", "i32", ">")})`],
    ["attributes", `module attributes {a.b = ${nest(2 * LIMITS.nesting + 1, "[", "", "]")}} {}`],
    ["an alias that uses itself", "#a = [#a]"],
    ["aliases that double", `#a0 = 1\n${times(60, (i, next) => `#a${next} = [#a${i}, #a${i}]\n`)}`],
    [
      "structs that double",
      struct("T0", "i32") + times(12, (i, next) => struct(`T${next}`, `!nadyaCore.struct<"T${i}">`)),
    ],
  ])("%s in MLIR", (_, text) => expect(codes(text, "a.mlir")).toEqual(["limit-exceeded"]));

  test.each([
    ["expressions with no brackets", `${"return ".repeat(100_000)}1`, "a.ndy"],
    ["types with no brackets", `fun f(x : ${"& ".repeat(100_000)}i32) {}`, "a.ndy"],
    ["regions in MLIR", "module {".repeat(100_000), "a.mlir"],
    ["a constant that calls itself without end", "fun f(n : i64) -> i64 { f(n + 1) + 1 }\nconst C = f(0)", "a.ndy"],
    ["a splice that loops without end", "fun f() { ${ while(true) {} } }", "a.ndy"],
    ["a file's size", " ".repeat(LIMITS.sourceBytes + 1), "a.ndy"],
    [
      "template instances",
      `${times(20, (i, next) => `template </T/>\nfun f${i}() { f${next}</vec<T>/>(); f${next}</(T,)/>() }\n`)}template </T/>\nfun f20() {}\nf0</u8/>()`,
      "a.ndy",
    ],
  ])("%s", async (_, text, name) => {
    const { stderr, exitCode } = await command(["check"], text, name);
    expect(stderr).toMatch(/^a\.\w+:\d+:\d+: error: .* \[limit-exceeded\]\n/);
    expect(exitCode).toBe(1);
  });
});

describe("below the limits", () => {
  test("the longest chains and the deepest brackets run", async () => {
    const links = LIMITS.chain - 10;
    const text = `let x = 1
      print(x${" + x".repeat(links)})
      print(${"if(x == 0) { 0 } else ".repeat(links)}{ 7 })
      print(${nest(LIMITS.nesting - 2, "{ -", "x", "}")})`;
    expect(await command(["run", "--interpret"], text)).toEqual({
      stdout: `${links + 1}\n7\n1\n`,
      stderr: "",
      exitCode: 0,
    });
  });

  test("columns are right at the end of a very long line with an emoji in it", () => {
    const line = `let v = ["😀"${', "a"'.repeat(30_000)}, `;
    expect(compile(`${line}1]`).errors.map(({ loc }) => loc.column)).toEqual([[...line].length + 1]);
  });

  test("a mistake deep inside brackets is found at once", () => {
    expect(codes(nest(60, "f(", "1 +", ")"))).toEqual(["syntax"]);
    expect(codes(nest(60, "return (", "1 +", ")"))).toEqual(["syntax"]);
    expect(codes(`${"match x with\n| _ -> 0\n| _ -> ".repeat(60)}=`)).toEqual(["syntax"]);
  });
});

test.each([
  ["type", "print(missing)\n"],
  ["syntax", "x = 1\n"],
])("it stops after 50 %s errors, and says so", async (_, line) => {
  const { stderr, exitCode } = await command(["check"], line.repeat(20_000));
  expect(stderr.match(/^a\.ndy.*error/gm)).toHaveLength(LIMITS.errors);
  expect(stderr).toContain("stopping after 50 errors");
  expect(exitCode).toBe(1);
});

test("modules that import each other are reported as their chain", async () => {
  const files = { "main.ndy": "module a", "a.ndy": "module b", "b.ndy": "module c", "c.ndy": "module a" };
  const { errors } = await inFolder((folder) => compile(undefined, { file: join(folder, "main.ndy") }), files);
  expect(errors.map(({ message }) => message)).toEqual(["modules import each other: a -> b -> c -> a"]);
});

describe("a running program", () => {
  const loops = (count) => `
    fun count(left : i64, total : i64) -> i64 { if(left == 0) { total } else { count(left - 1, total + 2) } }
    fun skip(left : i32, text : string) -> string {
      match left with
      | 0 -> text
      | _ -> { return skip(left - 1, move(text)) }
    }
    let stride = 3i64
    let rec climb left total = if(left == 0) { total } else { climb (left - 1) (total + stride) }
    print((count(${count}, 0), climb ${count} 0, skip(${count / 100}, "kept")))`;

  test("makes 100 million tail calls at -O0", async () => {
    expect(await native(loops(100_000_000))).toEqual({
      stdout: "(200000000, 300000000, kept)\n",
      stderr: "",
      exitCode: 0,
    });
  });

  test("makes tail calls in constant stack in the interpreter", () => {
    expect(interpreted(loops(30_000)).stdout).toBe("(60000, 90000, kept)\n");
  });

  test.each([{}, { level: 2, sanitize: true }])("copies and drops a million nodes with %j", async (options) => {
    const text = `
      type List = Nil | Cons of i32 * List
      type Link with Copy
        next : Option<Link>
        label : string
      fun length(mut rest : &List) -> i32 {
        let mut count = 0
        while(true) {
          match rest with
          | Nil -> return count
          | Cons (_, tail) -> { count += 1; rest <- &tail }
        }
      }
      let mut list, chain = Nil, Link(None, "")
      for(i from 0 to 1_000_000) { list <- Cons(i, move(list)); chain <- Link(Some(move(chain)), "") }
      let mut twin, other = list, chain
      twin <- Cons(0, move(twin))
      other.label <- "b"
      print((length(&list), length(&twin), chain.label + other.label))`.replace(/^ {6}/gm, "");
    expect(await native(text, options)).toEqual({ stdout: "(1000000, 1000001, b)\n", stderr: "", exitCode: 0 });
  });

  test("ends with a message and 101 when its stack overflows", async () => {
    const text = 'fun down(n : i64) -> i64 { down(n + 1) / (n + 2) + 1 }\nprint("before")\nprint(down(0))';
    const expected = { stdout: "before\n", stderr: expect.stringContaining("stack overflow"), exitCode: 101 };
    expect(await native(text)).toEqual(expected);
    expect(await command(["run", "--interpret"], text)).toEqual(expected);
  });
});

test("a very long function is cut into pieces, and prints the same", async () => {
  const text = tensorLines(24);
  const { module } = compile(text, { until: "end", level: 2 });
  expect(module.body.ops().filter((op) => op.string("sym_name").includes(".piece")).length).toBeGreaterThan(3);
  expect(await native(text, { level: 2, sanitize: true })).toEqual(interpreted(text));
});
