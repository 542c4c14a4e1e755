// Makes the fuzzer's inputs from the case files and their dumps, and judges what the compiler does with each.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, Script } from "node:vm";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { printModule } from "../../dialect/text/printer.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { Runner } from "../../passes/runner.ts";
import { loadModule } from "../../tools/driver/load.ts";
import { Sources } from "../../tools/driver/sources.ts";
import { parseModule } from "../../tools/library.ts";
import { buildModule } from "../../tools/native/session.ts";
import { CASES, RUNNABLE } from "../support/cases.ts";
import { compile, ROOT } from "../support/programs.ts";
import { mutate, pick, randomStream, WELL_FORMED_EDITS } from "./mutations.ts";

const withoutComments = (text) => text.replace(/(^|\s)\/\/.*$/gm, "").replace(/\n\s*\n/g, "\n");

/** The shortest of one case from each list: long programs would take most of the time, and find no more. */
export const shortOne = (random, ...lists) =>
  lists.map((cases) => pick(random, cases)).sort((a, b) => a.text.length - b.text.length)[0];

export function sourceInput(seed) {
  const random = randomStream(seed);
  const { file, text } = shortOne(random, RUNNABLE, RUNNABLE, CASES);
  return { file, text: mutate(withoutComments(text), random, withoutComments(pick(random, CASES).text)) };
}

const STAGED = CASES.filter(({ name, text }) => name.startsWith("staged/") && !text.includes("limit-exceeded"));

export function stagedInput(seed) {
  const random = randomStream(seed);
  const [{ file, text }, donor] = [pick(random, STAGED), pick(random, STAGED)];
  return { file, text: mutate(withoutComments(text), random, withoutComments(donor.text)) };
}

const PROJECT = `project:
  name: &name "demo"
  version: 1.0
paths: [examples, *name, 'runtime/core']
file:
  - { name: a.ndy, kind: 1 }
`;

export const projectInput = (seed) => ({
  file: "fuzz.ndy",
  text: "module Math.Utils\nprint(1)\n",
  texts: { "nadya-project.yml": mutate(PROJECT, randomStream(seed), PROJECT) },
});

/** A case's different dumps at -O0 and -O2, in both forms. */
export function dumpsOf({ file, text }) {
  const dumps = new Set();
  for (const level of [0, 2]) {
    const [options, diagnostics] = [{ ...DEFAULT_OPTIONS, level }, new Diagnostics()];
    const module = loadModule({ file }, new Sources({ [file]: text }), options, diagnostics);
    let last = "";
    const afterPass = () => {
      const short = printModule(module, { locations: false });
      const body = short.slice(short.indexOf("\n"));
      if (body !== last) dumps.add(short).add(printModule(module, { generic: true, locations: false }));
      last = body;
    };
    dumps.add(printModule(module));
    new Runner(module, options, diagnostics, { afterPass }).runPipeline();
  }
  return [...dumps];
}

export function mlirInput(seed, dumps, edits) {
  const random = randomStream(seed);
  const [text] = [pick(random, dumps), pick(random, dumps)].sort((a, b) => a.length - b.length);
  return { file: "fuzz.mlir", text: mutate(text, random, pick(random, dumps), edits) };
}

/** MLIR as other front ends write it, and the same in the generic form. */
const FOREIGN_SEEDS = ["test/mlir", "test/fuzz/seeds"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => !name.startsWith("refused-"))
    .sort()
    .flatMap((name) => {
      const text = withoutComments(readFileSync(join(ROOT, folder, name), "utf8"));
      const module = parseModule(text, name, { allowUnregisteredDialect: true });
      return [text, printModule(module, { generic: true, locations: false })];
    }),
);

export const foreignInput = (seed) => ({
  ...mlirInput(seed, FOREIGN_SEEDS, seed % 2 ? WELL_FORMED_EDITS : undefined),
  allowsUnknown: true,
});

/** What we print must be read again, and the way out to upstream's dialects may refuse but not crash. */
function tryForeignRoutes(file, text, module) {
  for (const generic of [false, true])
    parseModule(printModule(module, { generic }), "printed.mlir", { allowUnregisteredDialect: true });
  compile(text, { file, allowsUnknown: true, until: ["lower-to-upstream"] }).rendered();
}

// Only a script can be stopped in the middle of an endless loop.
const [TRIAL, context] = [new Script("trial()"), createContext()];

/** Gives the input's modules in the llvm dialect, or none if it is refused. Throws if the compiler is at fault. */
export function judge({ file, text, texts, allowsUnknown }, timeout = 30_000) {
  const trial = () => {
    const checked = compile(text, { file, texts, allowsUnknown });
    checked.rendered();
    if (!checked.module) {
      if (checked.errors.length === 0) throw new Error("refused with no error");
      const lost = checked.errors.find(({ loc }) => !(loc.line > 0 && loc.column > 0));
      if (lost) throw new Error(`an error has no location: ${lost.message}`);
      return [];
    }
    if (allowsUnknown) tryForeignRoutes(file, text, checked.module);
    return [0, 2].flatMap((level) => {
      const { module, errors } = compile(text, { file, texts, level, allowsUnknown, until: "end" });
      // IR may claim a later stage than it is in, which only the pass that meets such an op can tell.
      if (file.endsWith(".mlir") && errors[0]?.code === "invalid-ir") return [];
      if (!module) throw new Error(`checked, but does not build: ${errors[0]?.message}`);
      return module;
    });
  };
  return TRIAL.runInContext(Object.assign(context, { trial }), { timeout });
}

/** Throws if the real mlir-translate refuses the module. */
export const translateToLlvm = (module) =>
  buildModule(module, {
    product: "llvm",
    options: DEFAULT_OPTIONS,
  });
