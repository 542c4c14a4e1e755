// The speed and memory of compiled programs, beside their twins.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LEAST_TARGET } from "../../passes/pass.ts";
import { launcherFor } from "../../tools/native/session.ts";
import {
  BENCH,
  type Bench,
  buildProgram,
  checkChecksums,
  geometricMean,
  milliseconds,
  output,
  printTable,
  programs,
  RUNS,
  race,
  TUNED,
  withThreads,
} from "../measure.ts";

export function closures(bench: Bench): void {
  const binaries = [
    buildProgram(bench, programs("pipeline.ndy"), ["-O2"]),
    buildProgram(bench, programs("pipeline.rs")),
  ];
  if (output([binaries[0]]) !== output([binaries[1]])) throw new Error("pipeline.ndy and its twin disagree");
  const [own, twin] = race(binaries.map((binary) => () => output([binary])));
  printTable("Function values", ["ndc -O2", "Rust", "Ratio"], [[milliseconds(own), milliseconds(twin), own / twin]]);
}

export function memory(bench: Bench): void {
  const kibibytes = Number(/(\d+) kB/.exec(output([buildProgram(bench, programs("blend.ndy"), TUNED)]))?.[1]);
  printTable(
    "Memory",
    ["Program", "Peak"],
    [["`x <- blend(x, y)` on two tensors of 200 MB", `${((kibibytes * 1024) / 1e6).toFixed(0)} MB`]],
  );
}

/** A program that prints the best seconds of each of its forms, on a line with the form's name. */
function forms(bench: Bench, title: string, file: string, flags: readonly string[] = []): void {
  const lines = output([buildProgram(bench, programs(file), [...TUNED, ...flags])]).split("\n");
  const times = lines.map((line) => line.split(": ")).map(([name, seconds]) => [name, Number(seconds)] as const);
  printTable(
    title,
    ["Form", "Time", "Ratio to the first"],
    times.map(([name, time]) => [name, milliseconds(time), time / times[0][1]]),
  );
}

export const windows = (bench: Bench): void => forms(bench, "One function on a tensor and on windows", "windows.ndy");
export const halves = (bench: Bench): void => forms(bench, "A sum of 16 million numbers", "halves.ndy");
export const staging = (bench: Bench): void =>
  forms(bench, "A stencil of nine taps", "stencil.ndy", ["-I", join(BENCH, "..", "examples", "stencil")]);

export function wasm(bench: Bench): void {
  const flags = ["-O3", "--target=wasm32-wasi"];
  const rows = ["loops-2mm", "array-layer-norm", "row-softmax", "mixed-fft", "binary-trees"].map((name) => {
    const [source, twin] = [join(BENCH, "kernels", name), join(bench.folder, `${name}.wasm`)];
    const fast = readFileSync(`${source}.c`, "utf8").includes("-ffast-math") ? ["-ffast-math"] : [];
    output([bench.toolchain.clang, `${source}.c`, ...flags, "-msimd128", "-mbulk-memory", ...fast, "-lm", "-o", twin]);
    const node = launcherFor({ target: "wasm32-wasi" }, LEAST_TARGET);
    const runs = [buildProgram(bench, `${source}.ndy`, flags), twin].map(
      (file) => () => output([node[0], ...node.slice(1), file]),
    );
    checkChecksums(name, runs[0](), runs[1]());
    return [name, ...race(runs)] as [string, number, number];
  });
  printTable(
    "WebAssembly under Node",
    ["Kernel", "ndc", "C", "Ratio"],
    [
      ...rows.map(([name, own, twin]) => [name, milliseconds(own), milliseconds(twin), own / twin]),
      ["geometric mean", "", "", geometricMean(rows.map(([, own, twin]) => own / twin))],
    ],
  );
}

export function parallel(bench: Bench): void {
  // The twin fuses multiplications and additions, as C does by default, so ours may too.
  const [own, twin] = [
    buildProgram(bench, programs("escape-times.ndy"), [...TUNED, "--fast-math"]),
    buildProgram(bench, programs("escape-times.c")),
  ];
  // Which products are fused decides a few points at the edge, so the count is compared as a float.
  checkChecksums("escape-times.ndy", output([own]), `${output([twin])}.0`);
  const [one, two, other] = race([
    () => output([own], withThreads(1)),
    () => output([own], withThreads(2)),
    () => output([twin], withThreads(2)),
  ]);
  printTable(
    "Parallel loop",
    ["1 thread", "2 threads", "Speed-up", "C and OpenMP, 2 threads", "Ratio"],
    [[milliseconds(one), milliseconds(two), one / two, milliseconds(other), two / other]],
  );
}

export function matmul(bench: Bench): void {
  const [own, twin] = [
    buildProgram(bench, programs("matmul.ndy"), [...TUNED, "-fopenmp"]),
    buildProgram(bench, programs("matmul.c")),
  ];
  const measure = (binary: string, args: readonly string[], env: Record<string, string | undefined>): number[] =>
    output([binary, ...args], { env })
      .split(" ")
      .map(Number);
  // OpenBLAS may not know a new processor, so each kernel that this one can run is tried.
  const flags = existsSync("/proc/cpuinfo") ? readFileSync("/proc/cpuinfo", "utf8") : "";
  const choices = [
    undefined,
    ...(flags.includes("avx2") ? ["Haswell", "Zen"] : []),
    ...(flags.includes("avx512vl") ? ["SkylakeX"] : []),
  ];
  const trials = choices.map((OPENBLAS_CORETYPE) =>
    Math.min(
      ...[1, 2, 3].map(
        () => measure(twin, ["f32", "768", "768", "768"], { ...withThreads(1).env, OPENBLAS_CORETYPE })[0],
      ),
    ),
  );
  const OPENBLAS_CORETYPE = choices[trials.indexOf(Math.min(...trials))];

  const shapes = [
    [256, 256, 256],
    [1024, 1024, 1024],
    [2048, 2048, 2048],
    [517, 1031, 389],
  ];
  const rows = ["f32", "f64"].flatMap((type) =>
    shapes.map((shape) => {
      const cells = [1, 2].flatMap((threads) => {
        const runs = Array.from({ length: Math.ceil(RUNS / 4) }, () =>
          [own, twin].map((binary) =>
            measure(binary, [type, ...shape.map(String)], { ...withThreads(threads).env, OPENBLAS_CORETYPE }),
          ),
        );
        if (runs.some(([a, b]) => a[1] !== b[1])) throw new Error(`matmul and OpenBLAS disagree at ${type} ${shape}`);
        const [a, b] = [0, 1].map(
          (side) => (2e-9 * shape[0] * shape[1] * shape[2]) / Math.min(...runs.map((run) => run[side][0])),
        );
        return [`${a.toFixed(0)} / ${b.toFixed(0)}`, a / b];
      });
      return [type, shape.join(" × "), ...cells];
    }),
  );
  const kernel = output([twin], { env: { OPENBLAS_CORETYPE } });
  printTable(
    `matmul, GFLOPS of ndc / OpenBLAS (kernel ${kernel})`,
    ["Type", "Shape", "1 thread", "Ratio", "2 threads", "Ratio"],
    rows,
  );
}
