// Runs a program in the interpreter after every pass up to lower-ownership, to name the pass that changes what it does.
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { hasDrops, PASSES } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { parseModule, printModule } from "../../tools/library.ts";
import { compileOrThrow } from "../support/programs.ts";
import { startInterpreted } from "./ways.ts";

/** `tamper` is called after each pass, to stand for a fault in it. */
export function guiltyPass(text, options, args = [], tamper = (_name, _module) => {}) {
  const module = compileOrThrow(text, { ...options, until: "checked" });
  let [expected, guilty, last] = [];
  const afterPass = (name) => {
    if (guilty || PASSES.get(name).isCheck || !hasDrops(module.stage)) return;
    tamper(name, module);
    const dump = printModule(module);
    if (last === dump.slice(dump.indexOf("\n"))) return;
    last = dump.slice(dump.indexOf("\n"));
    let outcome: string;
    try {
      outcome = JSON.stringify(startInterpreted(parseModule(dump), args));
    } catch (error) {
      outcome = String(error);
    }
    expected ??= outcome;
    if (outcome !== expected) guilty = { pass: name, outcome, expected };
  };
  new Runner(module, { ...DEFAULT_OPTIONS, keepCopies: true, ...options }, new Diagnostics(), {
    afterPass,
  }).runPipeline("hoist-checks");
  return guilty;
}
