// examples/llm against llama.cpp, on a model of 110 million random weights.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { PACKAGE_ROOT } from "../../tools/root.ts";
import type { Bench, Command } from "../measure.ts";
import {
  buildProgram,
  installed,
  output,
  PYTHON,
  peakMegabytes,
  printTable,
  programs,
  RUNS,
  TUNED,
  withThreads,
} from "../measure.ts";

const LLAMA = installed("ndc-bench-llama");
const LIBRARIES = join(LLAMA, "node_modules/@node-llama-cpp/linux-x64/bins/linux-x64");
const SHAPE = "layers=12 width=768 heads=12 hidden=2048 vocabulary=32000 context=1024".split(" ");
const PROMPT = Array.from({ length: 128 }, (_, at) => String(300 + ((at * at) % 9973)));
const STEPS = "64";
const TEXT = "Here and there,  the café\nrendered 3 € <s>";

export function llm(bench: Bench): void {
  const own = buildProgram(bench, join(PACKAGE_ROOT, "examples/llm/main.ndy"), [...TUNED, "-fopenmp"]);
  const peer = buildProgram(bench, programs("llama-peer.c"), [
    ...["-O2", `-I${LLAMA}/source/include`, `-I${LLAMA}/source/ggml/include`, `-Wl,-rpath,${LIBRARIES}`],
    ...readdirSync(LIBRARIES)
      .filter((name) => /^lib(llama|ggml)\.v/.test(name))
      .map((name) => join(LIBRARIES, name)),
  ]);
  const [model, saved] = ["model.gguf", "logits.npy"].map((name) => join(bench.folder, name));
  const make = (form: string, groups: number): string =>
    output([PYTHON, join(PACKAGE_ROOT, "test/llm/model.py"), model, form, ...SHAPE, `groups=${groups}`]);
  const ask = (...args: string[]): number[] =>
    output([peer, LIBRARIES, model, ...args])
      .split(/[\s,]/)
      .map(Number);
  const command: Command = [own, model, "--tokens", PROMPT.join(), "--steps", STEPS];
  const logitError = (): number => {
    output([...command, "--logits", saved]);
    const logits = new Float32Array(new Uint8Array(readFileSync(saved).subarray(128)).buffer);
    return Math.max(...ask("logits", "2", "0", "0", ...PROMPT).map((logit, at) => Math.abs(logit - logits[at])));
  };

  const rows = ["F16", "Q8_0"].flatMap((form) => {
    make(form, 4);
    const grouped = logitError();
    make(form, 12);
    if (output([own, model, "--prompt", TEXT, "--show-tokens"]) !== ask("cut", TEXT).join())
      throw new Error("llama.cpp cuts the text into other tokens");
    const [error, megabytes] = [Math.max(grouped, logitError()), statSync(model).size / 1e6];
    return [1, 2].map((threads) => {
      const runs = Array.from({ length: RUNS }, () => ({
        ours: Array.from(
          execaSync(command[0], command.slice(1), withThreads(threads)).stderr.matchAll(/[\d.]+/g),
          Number,
        ),
        // With and without flash attention.
        theirs: ["0", "1"].map((flash) => ask("speed", String(threads), flash, STEPS, ...PROMPT)),
      }));
      const [prompt, generation] = [0, 1].map((stage) => [
        Math.max(...runs.map(({ ours }) => ours[stage])),
        Math.max(...runs.flatMap(({ theirs }) => theirs.map((speeds) => speeds[stage]))),
      ]);
      return [
        form,
        String(threads),
        ...[prompt, generation].flatMap(([a, b]) => [`${a.toFixed(0)} / ${b.toFixed(0)}`, a / b]),
        `${((generation[0] * megabytes) / 1000).toFixed(0)} GB/s`,
        `${(peakMegabytes(command, withThreads(threads)) - megabytes).toFixed(0)} MB`,
        error.toPrecision(2),
      ];
    });
  });
  printTable(
    "A language model, tokens a second of ndc / llama.cpp",
    [
      "Weights",
      "Threads",
      "Prompt",
      "Ratio",
      "Generation",
      "Ratio",
      "Weights read",
      "Memory beyond the file",
      "Logits differ by",
    ],
    rows,
  );
  const reader = buildProgram(bench, programs("bandwidth.c"));
  printTable(
    "What memory gives",
    ["1 thread", "2 threads"],
    [[1, 2].map((threads) => `${output([reader], withThreads(threads))} GB/s`)],
  );
}
