// One mistake gives one error, at its place, in words that lead to the fix.
import { describe, expect, test } from "vitest";
import { compile } from "./support/programs.ts";

/** `»` marks where the error must be. `words` must be in its message, its notes or its help. */
function expectOneError(marked, words, file = "test.ndy") {
  const before = marked.slice(0, marked.indexOf("»")).split("\n");
  const { errors } = compile(marked.replace("»", ""), { file });
  const found = errors.map(({ loc, code, message, notes = [], help }) => [
    `${loc.line}:${loc.column}`,
    [message, `[${code}]`, ...notes.map((note) => `${note.loc?.line}: ${note.message}`), help].join(" "),
  ]);
  expect(found).toEqual([[`${before.length}:${before.at(-1).length + 1}`, expect.stringContaining(words)]]);
}

const table = (title, rows, file) =>
  describe(title, () => test.each(rows)("%j", (marked, words) => expectOneError(marked, words, file)));

table("syntax", [
  ["let x = 1 +\n»let y = 2", "expected an expression, found `let`"],
  ["fun f(a : i32 »b : i32) {}", "expected `)` or `,`, found `b`"],
  ["fun f(a : ») {}", "expected a type, found `)`"],
  ["fun f() {\n  print((1 + 2)\n  »print(3)\n}", "2: this bracket is still open"],
  ["fun f() {\n  if(true) {\n    print(1)\n}\n»fun g() {}", "found `fun` [syntax] 2: this bracket is still open"],
  ["print(1»", "expected `)`, found the end of the file"],
  ["fun f() {}\n»}", "closes no bracket"],
  ["let »type = 1", "`type` is a keyword"],
  ["let x : i32»", "every `let` needs a value"],
  ["let x = 1\n  »+ 2", "at the end of the line above"],
  ["let ok = true\n  »&& false", "at the end of the line above"],
  ["type P\nx »: i32\ny : i32", "a field is indented"],
  ["match 1 with\n| _ ->\n  »let y = 1", "goes in `{ }`"],
  ["print(»1u7)", "is not a number"],
  ["let f = lambda() { »break }", "outside any loop"],
]);

table("habits from other languages", [
  ["let mut x = 0\nx »= 1", "write `<-`"],
  ["fun f(mut x : i32) { x »= 1 }", "write `<-`"],
  ["if(1 »= 1) {}", "write `==`"],
  ["fn add(a»: i32) -> i32 { a }\nprint(add(1))", "starts with `fun`"],
  ["def f(x)»:\n    y = x\n    return y", "starts with `fun`"],
  ["int main() »{ return 0; }", "starts with `fun`"],
  ["var x »= 1", "`let mut`"],
  ["let mutable x = 1\nprint(»x)", "`let mut`"],
  ["if »true { print(1) }", "the condition goes in brackets"],
  ["if(true) »print(1)", "goes in `{ }`"],
  ["if(true) {} »elif(false) {}", "`else if(…)`"],
  ["for »i in 0..10 {}", "for(i from 0 to n)"],
  ["for(i in »range(10)) {}", "for(i from 0 to n)"],
  ["struct P »{ x: i32 }", "`type Name`"],
  ["type P\n  x : i32\nlet p = P »{ x: 1 }", "`Name(a, b)`"],
  ["type P\n  x : i32\nlet p = P(x »: 1)", "an argument is named as in"],
  ["let a = true »? 1 : 2", "a choice is"],
  ["type Meters = »f64\nlet x : Meters = 1.0", "another name for a type"],
  ["impl Drop »for P\n  fun drop(mut& self) {}", "a `trait` section"],
  ["import numpy »as np", "`module a.b`"],
  ["»# a comment", "write `//`"],
  ["print(»'a')", 'write `"text"`'],
  ['println»!("a")', "no macros"],
  ['print(»f"a {x}")', "a format string starts with `$`"],
  ['»print("a", 1)', "join them"],
  ["let a = true »and false", "`&&`"],
  ["let a = 2 *»* 3", "pow(x, y)"],
  ["let a = 1 »as f64", "cast<T>(x)"],
  ["let a = true »? 1 : 2", "if(c) { a } else { b }"],
  ["print(»0 < 1 < 2)", "do not chain"],
  ["let f = »|x| x + 1", "lambda(x)"],
  ["let f = »fun x -> x", "lambda(x)"],
  ["match 1 »{ _ => 0 }", "`match x with`"],
  ["match 1 with\n| n if »n > 0 -> 0", "a guard follows the pattern"],
  ["fun id»<T>(x : T) -> T { x }", "template </T/>"],
  ["template </T/>\nfun id(x : T) -> T { x }\nprint(»id<i32>(1))", "name</T/>"],
  ["fun f(x : »usize) {}", "`index`"],
  ["let mut v = [1]\nv.»append(2)", "v.push(x)"],
  ["let m = »Map.new()", "module core.Map"],
]);

table("names and types", [
  ["let count = 1\nprint(»cuont + 1)", "did you mean `count`?"],
  ["let k = 1\nfun f() -> i32 { »k }", "functions do not see"],
  ["let down n = if(n == 0) { 0 } else { »down (n - 1) }", "`let rec down"],
  ["type P\n  x : i32\nimpl P\n  fun f(&self) -> i32 { »x }", "`self.x`"],
  ["let n = 7\nprint(»n * 0.5)", "cast<f64>"],
  ["let mut a = 1\nif(»a<-1) {}", "`a < -1`"],
  ["print(»Some(1) + 1)", ".unwrap()"],
  ["let mut v = [2, 1]\nsort(»v)", "`&mut v`"],
  ['fun f(&s : string) {}\nf(»"a")', "borrow it: `&…`"],
  ["fun f(x : i32) { return »x }", "`-> T`"],
  ["let rec f x = »f", "would have to contain itself"],
  ["impl »vec<a>\n  fun f(&self) {}", "cannot be given methods"],
  ["print(»3(4))", "is not a function"],
  ["let f x = x + 1\nprint(»f 1 2)", "too many arguments"],
  ["let f = lambda(»x) { 0 }", "cannot infer the type of the parameter `x`"],
  ["type »P\n  next : (P, i32)", "contains itself"],
  ["const »A = B\nconst B = A\nprint(A)", "A -> B -> A"],
  ["»module no.such\nprint(f())", "no/such.ndy"],
  ['template </T/>\nfun square(x : T) -> T { »x * x }\nsquare("a")', "3: `square` is used here with T = `string`"],
  ['type string\n  x : i32\nfun f(s : string) {}\nf(»"a")', "the same name"],
]);

table("coverage", [
  ["type S = A | B of i32 * i32\n»match A with\n| A -> 0", "`B(_)`"],
  ["»match Some(Some(0)) with\n| Some (Some 0) -> 0\n| Some None -> 0\n| None -> 0", "`Some(Some(1))`"],
  ["»match (true, Some(1)) with\n| (true, _) -> 0\n| (_, None) -> 0", "`(false, Some(_))`"],
  ["»match true with\n| true -> match 1 with\n  | _ -> 0", "put it in `{ }`"],
  ["let »Some(x) = Some(1)\nprint(x)", "does not cover `None`"],
  ["type S = Empty | Full\nmatch Full with\n| »Emty -> 0\n| Full -> 1", "did you mean `Empty`?"],
]);

const body = (ops) => `func.func @f(%x: i32) {\n  ${ops}\n}`;

table(
  "MLIR",
  [
    ["func.func @f(%x: i32) {\n  »", "expected an op, found the end of the file"],
    [
      `module attributes {nadyaCore.stage = "insert-drops"} {
        func.func private @show(!nadyaCore.ref<!nadyaCore.string>)
        func.func @f(%text: !nadyaCore.string) {
          %owner = nadyaCore.push %text : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
          %lent = nadyaCore.borrow %owner : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string>
          nadyaCore.drop %owner : (!nadyaCore.lvalue<!nadyaCore.string>) -> ()
          »func.call @show(%lent) : (!nadyaCore.ref<!nadyaCore.string>) -> ()
          func.return
        }
      }`,
      "after its owner was consumed",
    ],
    [body("»nadyaCore.nothing"), "unknown op"],
    [body("func.return »%y : i32"), "`%y` is not defined"],
    [body("cf.br »^gone"), "this block is not defined"],
    [body("%y = arith.constant »256 : i8"), "does not fit"],
    [body("%y = arith.addi %x, %x overflow »: i32"), "an opening bracket"],
    [body('»%y = nadyaCore.text {value = "\\ff"}\n  func.return'), "`value`"],
    [body("»%y = arith.addi %x, %x : i64\n  func.return"), "must be i32, not i64"],
    [body("»%y = arith.addi %x, %x : i32"), "cannot end a block"],

    [
      '»nadyaCore.type {name = "T", field_names = ["a"], fields = [!nadyaCore.struct<"T">]} : () -> ()',
      "contains itself",
    ],
  ],
  "test.mlir",
);

test("an arm that no value reaches is a warning", () => {
  const { diagnostics, module } = compile("match 1 with\n| _ -> print(0)\n| 1 -> print(1)");
  expect(diagnostics.map(({ severity, code, loc }) => [severity, code, loc.line])).toEqual([
    ["warning", "unreachable-arm", 3],
  ]);
  expect(module).toBeDefined();
});
