// What optimisation promises about the code itself. The benchmarks measure the speed that follows from it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { opsWithin } from "../dialect/ir/graph.ts";
import { parseCase } from "./support/cases.ts";
import { compile, compileOrThrow, executable, inFolder, native, ndc, ROOT } from "./support/programs.ts";

const bench = (name) => join(ROOT, "bench", name);
const remarksOf = (text, file) =>
  compile(text, { file, level: 2, remarks: true, until: "interpretable" }).diagnostics.map(
    ({ code, loc }) => `${code} ${loc.line}`,
  );
const calledFunctions = (text, level) =>
  opsWithin(compileOrThrow(text, { level, until: "end" }).op)
    .filter(({ name }) => name === "llvm.call")
    .map((op) => op.string("callee"));

test.skipIf(process.arch !== "x64").each([
  ["matmul-loops", /fmul <8 x float>/],
  ["fused-chain-small", /fmul <4 x double>/],
  ["jacobi-slices", /fmul <4 x double>/],
  ["row-softmax", /fmul contract <8 x float>/],
])("the inner loop of %s is vector code", async (name, instruction) => {
  expect((await ndc([bench(`kernels/${name}.ndy`), "-O2", "-march=haswell", "--emit=llvm"])).stdout).toMatch(
    instruction,
  );
});

test.skipIf(process.arch !== "x64")("math functions work on whole vectors", () =>
  inFolder(
    async (cwd) => {
      const { stdout } = await ndc(["math.ndy", "-O2", "-march=haswell", "--emit=llvm"], { cwd });
      expect(stdout).toMatch(/call .*<8 x float> @_ZGVdN8v_logf/);
      expect(stdout).toMatch(/call .*<4 x double> @_ZGVdN4v_exp/);
      expect(stdout).not.toMatch(/call .*tanh/);
    },
    {
      "math.ndy": `let mut x = cast<f64>(arange(1000 + len(args())))
for(i from 0 to len(x)) { x[i] <- exp(-x[i]) }
print(tanh(log(cast<f32>(x))))`,
    },
  ),
);

test.skipIf(process.arch !== "x64").each([
  [
    "short rows",
    "let t = tensor((900, 16), lambda(i, j) { cast<f32>(i ^ j) })\nprint(sum(t * t, 1))",
    /fadd reassoc <8 x float>/,
  ],
  ["argmax", "let t = cast<f32>(arange(9000 + len(args())))\nprint(argmax(t))", /llvm.smax.v8i32/],
  ["a cast to integers", "print(cast<i32>(0.5 * cast<f32>(arange(900 + len(args())))))", /fptosi <8 x float>/],
  [
    "a running maximum of two",
    "let t = cast<f32>(arange(900 + len(args())))\nlet mut m = 0.0f32\nfor(i from 0 to len(t)) { m <- max(max(m, t[i]), -t[i]) }\nprint(m)",
    /vector.reduce.fmaximum/,
  ],
  [
    "a generator with a guard",
    "let t = arange(900 + len(args())) % 7\nprint(tensor(shape(t), lambda[&t](i) { if(i > 0) { t[i - 1] ^ t[i] } else { 0 } }))",
    /xor <4 x i64>/,
  ],
  [
    "a generator that folds a window",
    "let t = cast<f32>(arange(900 + len(args())))\nprint(tensor((len(t) - 2,), lambda[&t](i) { sum(t[i:i + 3]) }))",
    /fadd reassoc <8 x float>/,
  ],
  [
    "a stencil on bytes",
    "let mut t = cast<u8>(reshape(arange(514 * 514), (514, 514)))\nt[1:513, 1:513] <- t[:512, :512] + t[2:, 2:]\nprint(t)",
    /store <32 x i8>/,
  ],
])("%s becomes vector code that loads no lane by itself", (_, text, instruction) =>
  inFolder(
    async (cwd) => {
      const { stdout } = await ndc(["loop.ndy", "-O3", "-march=haswell", "--emit=llvm"], { cwd });
      expect(stdout).toMatch(instruction);
      expect(stdout).not.toMatch(/masked.gather|insertelement <\d+ x (i8|float)> %/);
    },
    { "loop.ndy": text },
  ),
);

test.each(["value-pipeline", "jacobi-slices", "k-means", "binary-trees"])("%s prints its checksums", async (name) => {
  const text = readFileSync(bench(`kernels/${name}.ndy`), "utf8");
  const numbers = (output) => output.trim().split("\n").map(Number);
  const [found, expected] = [
    numbers((await native(text, { level: 3, cpu: "native" })).stdout),
    numbers(parseCase(text).stdout),
  ];
  expect(found.map((value, index) => value / expected[index])).toEqual(expected.map(() => expect.closeTo(1, 3)));
});

test("a pipeline of structs by value copies only to start", () => {
  expect(remarksOf(undefined, bench("kernels/value-pipeline.ndy"))).toEqual(["copy 30", "copy 30"]);
  expect(remarksOf(undefined, bench("programs/blend.ndy"))).toEqual([]);
});

test.each([
  ["sums of one costly value", "let y = exp(x); total += sum(y) + sum(y * y) + amax(y)", []],
  ["distances between points", "let p = reshape(x, (30000, 3)); total += sum(sqrt(sum(p * p, 1)))", []],
  ["an update by its own row and column", "x <- min(x, x[:, k:k + 1] + x[k:k + 1, :])", ["x[:, k", "x[k:k "]],
  ["an elimination step", "x[k + 1:, :] <- x[k + 1:, :] - x[k + 1:, k:k + 1] * x[k, :]", ["x[k + ", "x[k, :"]],
  ["standardising columns", "let d = x - mean(x, 0); x <- d / sqrt(mean(d * d, 0))", ["mean(x", "mean(d"]],
])("%s stores no more than thin tensors", (_, statement, thin) => {
  const text = `let mut x = tensor((300, 300), 1.0)
let mut total = 0.0
for(k from 0 to 9i) { ${statement} }
print(total + x[0, 0])`;
  const stored = opsWithin(compileOrThrow(text, { level: 2, until: "end" }).op)
    .filter((op) => op.string("callee") === "nadya_tensor_allocate" && op.loc.line === 3)
    .map(({ loc }) => statement.slice(loc.column - "for(k from 0 to 9i) { ".length - 1).slice(0, 6));
  expect(stored).toEqual(thin);
});

test("a stencil that keeps its border copies nothing, whatever its extents", () => {
  const text = `fun smooth(u : tensor<f64, 2>, n : index) -> tensor<f64, 2> {
  let mut v = u
  v[1:n - 1, :] += u[:n - 2, :] + u[2:, :]
  v
}
let n = 300 + len(args())
let mut u = tensor((n, n), 1.0)
for(round from 0 to 99) { u <- smooth(u, n) }
print(u[1, 1])`;
  expect(remarksOf(text)).toEqual([]);
});

test("a shifted store works in place, also in the block in which its tensor dies", () => {
  const text = `let mut u = tensor((9, 9 + len(args())), 1.0)
u[:, 1:] <- u[:, :dim(u, 1) - 1] * 2.0
print(u)`;
  expect(remarksOf(text)).toEqual([]);
});

test("a function that only reads is given no copy of a tensor or of a row", () => {
  const text = `fun depth(t : tensor<f64, 1>, n : i32) -> f64 { if(n == 0) { t[0] } else { 1.0 + depth(t, n - 1) } }
let m = tensor((500, 500), 1.0)
let v = tensor((500,), 2.0)
for(i from 0 to 500) { print(depth(m[i, :], 2) + depth(v, 2)) }`;
  expect(remarksOf(text)).toEqual([]);
  expect(calledFunctions(text, 1).filter((name) => /tensor_(allocate|copy)/.test(name))).toHaveLength(2);
});

test("known function values are called directly, and allocate nothing", () => {
  const called = calledFunctions(readFileSync(bench("programs/pipeline.ndy"), "utf8"), 2);
  expect(called.filter((name) => name === "" || /box|closure/.test(name))).toEqual([]);
});

test("an environment is on the heap only if it escapes", () => {
  const text = `fun repeat(f : (i32) -> i32, n : i32) -> i32 { if(n == 0) { 0 } else { f(n) + repeat(f, n - 1) } }
let k = cast<i32>(len(args()))
print(repeat(lambda(x) { x + k }, 3))
print(repeat(lambda(x) { x }, 3))`;
  const allocations = (program, level) =>
    calledFunctions(program, level).filter((name) => name === "nadya_box_allocate").length;
  expect([allocations(text, 0), allocations(text, 1), allocations(`${text}\nprint([lambda() { k }])`, 1)]).toEqual([
    1, 0, 1,
  ]);
});

test.skipIf(process.platform !== "linux")(
  "no segment of a program, nor its stack, is both writable and executable",
  async () => {
    const elf = await executable("let k = 2\nlet f = lambda(x : i32) { x * k }\nprint(f(3))");
    const [start, size, count] = [Number(elf.readBigUInt64LE(32)), elf.readUInt16LE(54), elf.readUInt16LE(56)];
    const segments = Array.from({ length: count }, (_, index) => ({
      kind: elf.readUInt32LE(start + index * size),
      flags: elf.readUInt32LE(start + index * size + 4),
    }));
    const [STACK, WRITE_AND_EXECUTE] = [0x6474e551, 3];
    expect(segments.some(({ kind }) => kind === STACK)).toBe(true);
    expect(segments.filter(({ flags }) => (flags & WRITE_AND_EXECUTE) === WRITE_AND_EXECUTE)).toEqual([]);
  },
);

test.each([[{ level: 0 }], [{ level: 3, cpu: "native", threads: "all", sanitize: true }]])(
  "matmul agrees with plain loops at sizes that fit no block, with %j",
  async (options) => {
    const text = `template </T/>
fun agrees(m : index, k : index, n : index) -> bool {
  let a = tensor((m, k), lambda(i, j) { cast<T>((i * 7 + j * 3) % 17 - 8) })
  let b = tensor((k, n), lambda(i, j) { cast<T>((i * 5 + j * 11) % 13 - 6) })
  let product = matmul(&a, &b)
  shape(product) == (m, n) && all(product == sum(expand(a, 2) * b, 1))
}
for(size in [(0, 50, 50), (50, 0, 50), (1, 300, 41), (13, 257, 3), (6, 256, 16), (37, 19, 531), (59, 515, 67)]) {
  let m, k, n = cast<index>(size.0), cast<index>(size.1), cast<index>(size.2)
  print(agrees</f32/>(m, k, n) && agrees</f64/>(m, k, n) && agrees</i16/>(m, k, n))
}`;
    expect(await native(text, options)).toEqual({ stdout: "true\n".repeat(7), stderr: "", exitCode: 0 });
  },
);
