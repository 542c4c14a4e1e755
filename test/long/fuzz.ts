// Fuzzes both parsers, the checker and the passes with mutated case files and dumps.
//
//   npx tsx test/long/fuzz.ts [source|mlir|foreign] [COUNT] [FIRST_SEED]
//
// `mlir` mutates our own dumps, and `foreign` what other front ends write, with unknown ops allowed.
// The shortest input for each kind of fault is saved in a new temporary folder, and the exit code is then 1.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { randomStream } from "../fuzz/mutations.ts";
import {
  dumpsOf,
  foreignInput,
  judge,
  mlirInput,
  projectInput,
  shortOne,
  sourceInput,
  stagedInput,
  translateToLlvm,
} from "../fuzz/trials.ts";
import { RUNNABLE } from "../support/cases.ts";

const [language = "source", count = "100000", first = "0"] = process.argv.slice(2);
const INPUTS_PER_CASE = 400;
const TRANSLATED_ONE_IN = 50;

const folder = mkdtempSync(join(tmpdir(), "ndc-fuzz-"));
const faults = new Map();
const totals = { inputs: 0, accepted: 0, translated: 0, faults: 0, slowestMs: 0 };
let dumps = [];

function inputFor(seed) {
  if (language === "source") return (seed % 10 === 0 ? projectInput : seed % 10 < 4 ? stagedInput : sourceInput)(seed);
  if (language === "foreign") return foreignInput(seed);
  if (dumps.length === 0 || seed % INPUTS_PER_CASE === 0) {
    const random = randomStream(Math.floor(seed / INPUTS_PER_CASE));
    dumps = dumpsOf(shortOne(random, RUNNABLE, RUNNABLE, RUNNABLE));
  }
  return mlirInput(seed, dumps);
}

function record(error, { file, text }, seed) {
  const frames = ((error.cause ?? error).stack ?? "").split("\n").filter((line) => /^\s+at /.test(line));
  const message = error.message.replace(/\S*:\d+:\d+:? ?/g, "").slice(0, 240);
  const kind = `${error.pass ?? ""} ${message.replace(/\d+|"[^"]*"|@\S+/g, "").slice(0, 60)} ${frames[0]}`;
  const known = faults.get(kind);
  totals.faults++;
  if (known && known.length <= text.length) return;
  const saved = known?.saved ?? join(folder, `${faults.size}${extname(file)}`);
  faults.set(kind, { saved, length: text.length });
  writeFileSync(saved, text);
  if (!known) console.log(`${saved} (seed ${seed}) ${error.pass ?? ""}: ${message}\n${frames.slice(0, 2).join("\n")}`);
}

for (let seed = Number(first); totals.inputs < Number(count); seed++) {
  const input = inputFor(seed);
  const start = performance.now();
  try {
    const modules = judge(input);
    totals.slowestMs = Math.max(totals.slowestMs, Math.round(performance.now() - start));
    // The llvm dialect's own attributes pass through as text, and only mlir-translate can judge them.
    if (modules.length > 0 && ++totals.accepted % TRANSLATED_ONE_IN === 0 && !input.text.includes("llvm.")) {
      await translateToLlvm(modules[totals.translated++ % 2]);
    }
  } catch (error) {
    record(error, input, seed);
  }
  if (++totals.inputs % 5000 === 0 || totals.inputs === Number(count)) console.log(JSON.stringify(totals));
}
process.exitCode = faults.size > 0 ? 1 : 0;
