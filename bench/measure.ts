// Building, timing and reporting, for every suite.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { extname, join } from "node:path";
import { execaSync, type SyncOptions } from "execa";
import type { Toolchain } from "../tools/native/toolchain.ts";
import { PACKAGE_ROOT } from "../tools/root.ts";

export const BENCH = join(PACKAGE_ROOT, "bench");
export const NDC = join(PACKAGE_ROOT, "dist", "ndc.js");
/** The machine is noisy, so each time is the best of this many runs. */
export const RUNS = Number(process.env.RUNS ?? 8);

export type Command = readonly [string, ...string[]];

export interface Bench {
  /** A temporary folder. */
  readonly folder: string;
  readonly toolchain: Toolchain;
}

export const output = ([program, ...args]: Command, options: SyncOptions = {}): string =>
  String(execaSync(program, args, options).stdout);

let built = 0;

/** The compilers for each language, by name. */
export function compilersFor({ toolchain: { clang } }: Bench, file: string): Record<string, Command> {
  const eigen = "-I/usr/include/eigen3";
  const byLanguage: Record<string, Record<string, Command>> = {
    ".ndy": { ndc: [process.execPath, NDC] },
    ".c": { clang: [clang], gcc: ["gcc"], Polly: [clang, "-mllvm", "-polly"] },
    ".cpp": { "clang++": [clang, "--driver-mode=g++", eigen], "g++": ["g++", eigen] },
    ".rs": { rustc: ["rustc", "--edition=2021"] },
  };
  return byLanguage[extname(file)] ?? {};
}

/** Builds a program in any of the languages. A twin's flags are on its first line. MARCH stands in for `native`. */
export function buildProgram(
  bench: Bench,
  file: string,
  flags: readonly string[] = [],
  compiler = Object.values(compilersFor(bench, file))[0],
  name = `program${built++}`,
): string {
  const target = join(bench.folder, name);
  const own = /^\/\/ flags: (.*)/.exec(readFileSync(file, "utf8"))?.[1].split(" ") ?? [];
  const all = [...own, ...flags, ...(file.endsWith(".c") ? ["-lm"] : [])]
    // gcc finds the vector math library by itself, and refuses to be told.
    .filter((flag) => !(/^g(cc|\+\+)$/.test(compiler[0]) && flag.startsWith("-fveclib")))
    .map((flag) => flag.replace(/=native$/, `=${process.env.MARCH ?? "native"}`));
  output([...compiler, file, ...all, "-o", target]);
  return target;
}

/** The best seconds of each action. They take turns, so that a slow spell of the machine hits all alike. */
export function race(actions: readonly (() => unknown)[], runs = RUNS): number[] {
  const best = actions.map(() => Infinity);
  for (let run = 0; run < runs; run++) {
    actions.forEach((action, index) => {
      const start = performance.now();
      action();
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
    });
  }
  return best;
}

/** Integers must be the same, and floats within a thousandth. */
export function checksumsAgree(found: string, expected: string): boolean {
  const [a, b] = [found, expected].map((text) => text.trim().split(/\s+/));
  const agrees = (word: string, index: number): boolean =>
    /^-?\d+$/.test(b[index])
      ? word === b[index]
      : Math.abs(Number(word) - Number(b[index])) <= 1e-3 * Math.abs(Number(b[index]));
  return a.length === b.length && a.every(agrees);
}

export function checkChecksums(name: string, found: string, expected: string): void {
  if (!checksumsAgree(found, expected)) throw new Error(`${name} prints ${found}, not ${expected}`);
}

/** What `scripts/set-up.sh --bench` puts in the cache. */
export const installed = (...path: string[]): string =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), ...path);
export const PYTHON = installed("ndc-bench-python", "bin", "python");

export const programs = (name: string): string => join(BENCH, "programs", name);

export const withThreads = (count: number): { env: Record<string, string> } => ({
  env: { OMP_NUM_THREADS: String(count), OPENBLAS_NUM_THREADS: String(count) },
});

/** Its largest resident size, from GNU time. */
export const peakMegabytes = (command: Command, options: SyncOptions = {}): number =>
  (Number(
    String(execaSync("time", ["-f", "%M", ...command], options).stderr)
      .split("\n")
      .at(-1),
  ) *
    1024) /
  1e6;

export const TUNED = ["-O3", "-march=native"];

export const milliseconds = (seconds: number): string => `${(seconds * 1000).toFixed(seconds < 0.01 ? 2 : 0)} ms`;

export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(2) : cell)).join(" | ")} |`;
  console.log([`\n## ${title}\n`, line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n"));
}

export const geometricMean = (ratios: readonly number[]): number =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
