// Parallel loops on real threads. The race check has its cases in test/cases/parallel.
import { beforeAll, describe, expect, test } from "vitest";
import { CASES } from "./support/cases.ts";
import { executable, runBytes } from "./support/programs.ts";

const THREADS = [1, 2, 8];
const onThreads = (bytes, threads, args = []) =>
  runBytes(bytes, args, { env: { OMP_NUM_THREADS: String(threads), OMP_WAIT_POLICY: "passive" }, timeout: 60_000 });
const linksOpenMp = (bytes) => /libg?omp/.test(bytes.toString("latin1"));

test.each([
  ["-O0", { sanitize: true }, true],
  ["-O3 -fopenmp", { level: 3, cpu: "native", threads: "all" }, true],
  ["-fno-openmp", { threads: "none" }, false],
])("the accepted forms print the same on any number of threads at %s", async (_, options, isThreaded) => {
  const { text, stdout } = CASES.find(({ name }) => name === "parallel/accepted-forms.ndy");
  const bytes = await executable(text, { ...options, verifyEach: false });
  expect(linksOpenMp(bytes)).toBe(isThreaded);
  for (const threads of THREADS) expect(await onThreads(bytes, threads)).toEqual({ stdout, stderr: "", exitCode: 0 });
});

const SCENES = `
attr[Extern] fun omp_get_level() -> i32
attr[Extern] fun omp_get_num_threads() -> i32

type Loud with Drop
  public
    cells : tensor<i64, 1>

impl Loud
  trait Drop
    fun drop(mut& self : Self) -> () { print("dropped") }

fun depth(n : i64) -> i64 { if(n < 0) { 0 } else { shown(depth(n + 1)) } }
fun shown(n : i64) -> i64 { print(n); n }

let scene, loud = args()[0], Loud(tensor((100000,), 1i64))
let mut total, harmonic, t = 0i64, 0.0f32, tensor((600,), 0i64)
if(scene == "floats") {
  attr[Parallel] for(i from 1 to 1000000) { harmonic += 1.0 / cast<f32>(i) }
  print(toSci(harmonic, 8))
} else if(scene == "teams") {
  attr[Parallel] for(i from 0 to 10) { attr[Parallel] for(j from 0 to 10) { print((omp_get_level(), omp_get_num_threads())) } }
} else if(scene == "lines") {
  attr[Parallel] for(i from 0 to 300) { print(tensor((1000,), i)) }
} else if(scene == "everywhere") {
  print("before")
  attr[Parallel] for(i from 0 to 1000) { total += sum(loud.cells); assert(i < 0, "every iteration") }
} else if(scene == "index") {
  attr[Parallel] for(i from 0 to 601) { attr[Parallel] for(j from 0 to 3) { total += 1 }; t[i] <- 1 }
} else if(scene == "doomed") {
  // The way to the panic no longer needs \`loud\`, which the other threads are still reading.
  attr[Parallel]
  for(i from 0 to 2000) {
    if(i == 40) {
      for(k from 0 to 50) { total += sum(arange(100000i64)) }
      panic("one iteration")
    }
    total += sum(loud.cells)
  }
} else {
  attr[Parallel] for(i from 0 to 8) { total += depth(if(i == 0) { -1 } else { 0 }) }
}
`;

describe.each([
  ["-O0", {}],
  ["-O3", { level: 3 }],
])("at %s", (_, options) => {
  let bytes = Buffer.alloc(0);
  beforeAll(async () => {
    bytes = await executable(SCENES, options);
  });
  const lines = async (scene, threads) =>
    (await onThreads(bytes, threads, [scene])).stdout.split("\n").filter((line) => line && line !== "dropped");

  test("a float reduction has the same bits on any number of threads", async () => {
    const [sum] = await lines("floats", 1);
    expect(Number(sum)).toBeCloseTo(14.3927, 3);
    for (const threads of [2, 3, 8]) expect(await lines("floats", threads)).toEqual([sum]);
  });

  test.each([2, 8])("nested loops share one team of %i threads", async (threads) => {
    expect(await lines("teams", threads)).toEqual(Array(100).fill(`(1, ${threads})`));
  });

  test("each print is written whole", async () => {
    const expected = Array.from({ length: 300 }, (_, i) => `tensor<i32, 1>((1000i, )${`, ${i}i32`.repeat(1000)})`);
    expect((await lines("lines", 8)).sort()).toEqual(expected.sort());
  });

  test.each([
    ["everywhere", "before\n", "every iteration"],
    ["index", "dropped\n", "index 600 is out of bounds for axis 0 with extent 600"],
    ["doomed", "", "one iteration"],
    ["overflow", "dropped\n", "stack overflow"],
  ])("a panic gives one message and 101: %s", async (scene, stdout, cause) => {
    for (const threads of THREADS) {
      const outcome = await onThreads(bytes, threads, [scene]);
      const stderr = outcome.stderr.replace(/^test\.ndy:\d+:\d+: /, "");
      expect({ ...outcome, stderr }).toEqual({ stdout, stderr: `panic: ${cause}\n`, exitCode: 101 });
    }
  });
});

test.each([
  ["tensor code", "let t = arange(len(args()) + 100000); print(t * t)", "marked", false],
  ["matmul", "let t = tensor((len(args()), 300), 1.0); print(matmul(t, transpose(t)))", "marked", false],
  ["a loop with Parallel : false", "attr[Parallel : false] for(i from 0 to 9) { print(i) }", "marked", false],
  ["an unused function", "fun f() { attr[Parallel] for(i from 0 to 9) { print(i) } }\nprint(1)", "marked", false],
  ["small tensors with -fopenmp", "print(arange(100) * 2)", "all", false],
  ["large tensors with -fopenmp", "print(arange(100000) * 2)", "all", true],
])("OpenMP is linked only where it is needed: %s", async (_, text, threads, isLinked) => {
  expect(linksOpenMp(await executable(text, { threads, level: 1 }))).toBe(isLinked);
});

test("with -fopenmp, reductions of whole tensors are spread too, and give the same", async () => {
  const text = `let n = 300001i + len(args())
let t = tensor((n,), lambda(i) { cast<f64>(i % 1000) / 8.0 })
let m = tensor((n / 1000, 1000), lambda(i, j) { cast<i32>(i * j % 77) })
print((sum(t * t), amax(t), amin(m - 1), sum(m + arange(1000)), all(t >= 0.0), any(m > 76), argmax(t)))`;
  const bytes = await executable(text, { threads: "all", level: 2, sanitize: true });
  const stdout = "(1560157031.250000, 124.875000, -1, 160860343, true, false, 999)\n";
  for (const threads of THREADS) expect(await onThreads(bytes, threads)).toEqual({ stdout, stderr: "", exitCode: 0 });
});
