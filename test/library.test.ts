// What a case file cannot say of the types for libraries.
import { expect, test } from "vitest";
import { compile, interpreted, native } from "./support/programs.ts";

const NOISY = `type Noisy with Drop
  name : string
impl Noisy
  trait Drop
    fun drop(mut& self) { print("drop " + self.name) }
`;

test.each([
  ["the top-level statements", 'let n = Noisy("a")\nparse<i32>("x")?\nprint(&n)', "None\n"],
  [
    "a main with no result",
    'fun main() {\n  let n = Noisy("a")\n  Error((1, "b"))?\n  print(&n)\n  return\n}',
    "(1, b)\n",
  ],
  [
    "a main with one",
    'fun main() -> i32 {\n  let n = Noisy("a")\n  let code = Error("c")?\n  print(&n)\n  code\n}',
    "c\n",
  ],
])("`?` in %s reports, drops and exits with 1", async (_, text, stderr) => {
  const expected = { stdout: "drop a\n", stderr, exitCode: 1 };
  expect(interpreted(NOISY + text)).toEqual(expected);
  expect(await native(NOISY + text, { level: 2, sanitize: true })).toEqual(expected);
});

test.each([
  ["assertEq(0.1 + 0.2, 0.3)", "assertEq failed: 0.30000000000000004 is not 0.3"],
  ['assertEq([Some("a")], [None])', "assertEq failed: [Some(a)] is not [None]"],
  [
    "assertEq(tensor((1,), 1), tensor((2,), 1))",
    "tensor<i32, 1>((1i, ), 1i32) is not tensor<i32, 1>((2i, ), 1i32, 1i32)",
  ],
  ["assertClose(1.0f, 1.5, 1e-3)", "assertClose failed: 1 and 1.5 are more than 0.001 apart"],
  ["assertClose(NAN, NAN, INF)", "nan and nan are more than inf apart"],
])("%s panics with both values", (text, message) => {
  const { stderr, exitCode } = interpreted(`assertClose(tensor((2,), INF), tensor((2,), INF), 0)\n${text}`);
  expect(exitCode).toBe(101);
  expect(stderr).toMatch(/:2:1: panic: /);
  expect(stderr).toContain(message);
});

test.each([
  ["by value", "self, other : Field", "self"],
  ["as borrows", "&self, &other : Field", "&self"],
])("a chain of operators that take a tensor %s leaves no copy", (_, both, one) => {
  const text = `type Field with Copy
  cells : tensor<f64, 1>
impl Field
  trait Add
    fun add(${both}) -> Field { Field(self.cells + other.cells) }
  trait Mul<f64>
    fun mul(${one}, k : f64) -> Field { Field(self.cells * k) }
  trait Neg
    fun neg(${one}) -> Field { Field(-self.cells) }
let a, b = Field(tensor((100 + len(args()),), 1.0)), Field(tensor((100 + len(args()),), 2.0))
let mut c = a + b * 2.0 + -a
for(_ from 0 to 10) { c += a * 0.5 + c }
print(sum(c.cells) + sum(a.cells) + sum(b.cells))`;
  const copies = (level) =>
    compile(text, { until: "interpretable", level, remarks: true }).diagnostics.filter(({ code }) => code === "copy");
  expect(copies(0).length).toBeGreaterThan(0);
  expect(copies(2)).toEqual([]);
});

test("a missing trait names the type, the trait and the impl, and an error in a template its use", () => {
  const text = "type P\n  x : i32\ntemplate </T/>\nfun twice(x : T) -> T { x * 2.0 }\nprint(twice(P(1)))";
  const [{ message, help, notes }] = compile(text).errors;
  expect(message).toBe("`P` has no `*` with a float: it does not implement `Mul<f64>`");
  expect(help).toBe("add a `trait Mul<f64>` section to `impl P`, with `fun mul`");
  expect(notes).toMatchObject([{ message: "`twice` is used here with T = `P`", loc: { line: 5 } }]);
});
