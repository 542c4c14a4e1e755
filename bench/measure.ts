// Building, timing and reporting, for every suite.

import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { execaSync, type SyncOptions } from "execa";
import type { Toolchain } from "../tools/native/toolchain.ts";
import { PACKAGE_ROOT } from "../tools/sources.ts";

export const BENCH = join(PACKAGE_ROOT, "bench");
export const NDC = join(PACKAGE_ROOT, "dist", "ndc.js");
/** The machine is noisy, so each time is the best of this many runs. */
export const RUNS = Number(process.env.RUNS ?? 24);

export type Command = readonly [string, ...string[]];

export interface Bench {
  /** A temporary folder. */
  readonly folder: string;
  readonly toolchain: Toolchain;
}

export const output = ([program, ...args]: Command, options: SyncOptions = {}): string =>
  String(execaSync(program, args, options).stdout);

let built = 0;

/** Builds a program in any of the languages. A twin's flags are on its first line. */
export function buildProgram({ folder, toolchain }: Bench, file: string, flags: readonly string[] = []): string {
  const target = join(folder, `program${built++}`);
  const own = /^\/\/ flags: (.*)/.exec(readFileSync(file, "utf8"))?.[1].split(" ") ?? [];
  const compilers: Record<string, Command> = {
    ".ndy": [process.execPath, NDC],
    ".c": [toolchain.clang],
    ".cpp": [toolchain.clang, "--driver-mode=g++", "-I/usr/include/eigen3"],
    ".rs": ["rustc", "--edition=2021"],
  };
  output([...compilers[extname(file)], file, ...own, ...flags, ...(file.endsWith(".c") ? ["-lm"] : []), "-o", target]);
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

export function checkChecksums(name: string, found: string, expected: string): void {
  const [a, b] = [found, expected].map((text) => text.trim().split(/\s+/).map(Number));
  if (a.length !== b.length || !a.every((value, index) => Math.abs(value - b[index]) <= 1e-3 * Math.abs(b[index]))) {
    throw new Error(`${name} prints ${a.join(" ")}, not ${b.join(" ")}`);
  }
}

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
