// Each kernel against the fastest build of its twins: C by clang, gcc and Polly, Eigen, and Rust.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  BENCH,
  type Bench,
  buildProgram,
  checkChecksums,
  checksumsAgree,
  compilersFor,
  geometricMean,
  milliseconds,
  output,
  peakMegabytes,
  printTable,
  race,
  TUNED,
} from "../measure.ts";

const FOLDER = join(BENCH, "kernels");
const kernelOf = (file: string): string => file.replace(/\..*/, "");

interface Result {
  readonly name: string;
  /** Seconds of our strict build, and of the one with --fast-math. */
  readonly own: readonly number[];
  readonly twin: { readonly label: string; readonly seconds: number };
  /** The peaks of our strict build and of that twin. */
  readonly megabytes: readonly number[];
}

function measure(bench: Bench, name: string, files: readonly string[]): Result {
  const source = join(FOLDER, `${name}.ndy`);
  const expected = Array.from(readFileSync(source, "utf8").matchAll(/^\/\/> (.*)/gm), ([, line]) => line).join("\n");
  const own = [TUNED, [...TUNED, "--fast-math"]].map((flags) => buildProgram(bench, source, flags));
  for (const binary of own) checkChecksums(source, output([binary]), expected);

  const builds = files.flatMap((file) =>
    Object.entries(compilersFor(bench, file)).map(([compiler, command]) => ({
      label: [...file.split(".").slice(1, -1), compiler].join(", "),
      binary: buildProgram(bench, join(FOLDER, file), [], command),
    })),
  );
  const twins = builds.flatMap((twin) => {
    const start = performance.now();
    if (checksumsAgree(output([twin.binary], { reject: false }), expected))
      return [{ ...twin, first: performance.now() - start }];
    console.log(`${name}: the build by ${twin.label} prints a wrong checksum, and is left out`);
    return [];
  });
  if (twins.length === 0) throw new Error(`no twin of ${name} prints its checksum`);
  // One that takes twice as long as another will not be the fastest.
  const rivals = twins.filter(({ first }) => twins.every((other) => first < 2 * other.first));
  const [strict, fast, ...others] = race(
    [...own, ...rivals.map(({ binary }) => binary)].map((binary) => () => output([binary])),
  );
  const seconds = Math.min(...others);
  const { label, binary } = rivals[others.indexOf(seconds)];
  const megabytes = [own[0], binary].map((each) => peakMegabytes([each]));
  return { name, own: [strict, fast], twin: { label, seconds }, megabytes };
}

const ratiosOf = ({ own, twin }: Result): number[] => own.map((seconds) => seconds / twin.seconds);

export function kernels(bench: Bench): void {
  const files = readdirSync(FOLDER);
  const results = files
    .filter((file) => file.endsWith(".ndy") && new RegExp(process.env.ONLY ?? "").test(file))
    .map((source) =>
      measure(
        bench,
        kernelOf(source),
        files.filter((file) => file !== source && kernelOf(file) === kernelOf(source)),
      ),
    );
  const groups = {
    "`loops-*`": /^loops-/,
    "`nests-*`": /^nests-/,
    "`array-*`": /^array-/,
    "the others": /^(?!loops-|nests-|array-)/,
    all: /^/,
  };
  const means = Object.entries(groups).flatMap(([label, pattern]) => {
    const ratios = results.filter(({ name }) => pattern.test(name)).map(ratiosOf);
    const mean = (build: number): number => geometricMean(ratios.map((ratio) => ratio[build]));
    return ratios.length > 0 ? [[`geometric mean, ${label}`, "", "", "", mean(0), mean(1), ""]] : [];
  });
  printTable(
    "Kernels",
    ["Kernel", "ndc", "--fast-math", "Fastest twin", "Ratio", "Ratio, --fast-math", "MB, ndc / twin"],
    [
      ...results.map((result) => [
        result.name,
        ...result.own.map(milliseconds),
        `${milliseconds(result.twin.seconds)} (${result.twin.label})`,
        ...ratiosOf(result),
        result.megabytes.map((peak) => peak.toFixed(0)).join(" / "),
      ]),
      ...means,
    ],
  );
}
