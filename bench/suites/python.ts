// The core library from Python, and the array kernels, against NumPy and Numba.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../measure.ts";
import {
  BENCH,
  buildProgram,
  checkChecksums,
  geometricMean,
  milliseconds,
  output,
  PYTHON,
  printTable,
  programs,
  race,
  TUNED,
  withThreads,
} from "../measure.ts";

const microseconds = (seconds: string): string =>
  `${Number((Number(seconds) * 1e6).toPrecision(3)).toLocaleString("en")} µs`;

export function python(bench: Bench): void {
  buildProgram(bench, programs("numerics.ndy"), [...TUNED, "--python"], undefined, "own.abi3.so");
  const settings = { cwd: bench.folder, env: { ...withThreads(1).env, PYTHONPATH: bench.folder } };
  const lines = output([PYTHON, programs("numerics.py")], settings).split("\n");
  printTable(
    "From Python, on one thread",
    ["Task", "ndc", "NumPy", "Ratio"],
    lines
      .map((line) => line.split("\t"))
      .map(([name, a, b]) => [name, microseconds(a), microseconds(b), Number(a) / Number(b)]),
  );
}

export function numpy(bench: Bench): void {
  const folder = join(BENCH, "kernels");
  const rows = readdirSync(folder)
    .filter((file) => file.endsWith(".py"))
    .map((file) => {
      const binary = buildProgram(bench, join(folder, file.replace(/py$/, "ndy")), TUNED);
      const lines = output([PYTHON, programs("time-twin.py"), join(folder, file)], withThreads(1)).split("\n");
      const [plain, compiled] = String(lines.pop()).split(" ").map(Number);
      checkChecksums(file, output([binary]), lines.join("\n"));
      const [own] = race([() => output([binary])]);
      return [
        file.slice(0, -3),
        milliseconds(own),
        milliseconds(plain),
        compiled ? milliseconds(compiled) : "refuses it",
        own / Math.min(plain, compiled || plain),
      ];
    });
  const mean = geometricMean(rows.map((row) => Number(row[4])));
  printTable(
    "Array kernels",
    ["Kernel", "ndc", "NumPy", "Numba", "Ratio to the faster"],
    [...rows, ["geometric mean", "", "", "", mean]],
  );
}
