// Counts the programs that have each feature, so that a number of passing programs means something.

import { Diagnostics } from "../../dialect/diagnostics.ts";
import { opsWithin } from "../../dialect/ir.ts";
import { keys } from "../../passes/analysis/int-map.ts";
import { Lifetimes } from "../../passes/analysis/lifetimes.ts";
import { insertDrops } from "../../passes/ownership/insert-drops.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { Runner } from "../../passes/runner.ts";
import { compileOrThrow } from "../support/programs.ts";
import { layOut } from "./program.ts";

const IN_TEXT = {
  move: /\bmove\(/,
  "partial move": /\bmove\(\w+\./,
  closure: /\blambda\b/,
  union: /\b(Some|Link)\(/,
  match: /\bmatch /,
  vec: /\bvec</,
  tensor: /\btensor\(/,
  "way out of a loop": /\b(break|continue)\b/,
};

export const FEATURES = [...Object.keys(IN_TEXT), "borrow across a branch", "drop flag"];

/** The branches after which a borrow that the function made is still live. */
function branchesUnderBorrow(lifetimes) {
  const { steps, roots } = lifetimes.timeline;
  const loans = lifetimes.loans();
  const isUnderBorrow = ({ number }) =>
    keys(lifetimes.needed().after[number]).some((id) =>
      loans.heldBy(loans.states.after[number], roots[id]).some(({ op }) => op),
    );
  return steps.filter((step) => step.ops[0]?.successors.length > 1 && isUnderBorrow(step)).map(({ ops }) => ops[0]);
}

/** Adds to `counts`, which are by feature. */
export function takeCensus(programs, counts = Object.fromEntries(FEATURES.map((feature) => [feature, 0]))) {
  const { text, origins } = layOut(programs);
  const found = programs.map(() => new Set());
  const note = (line, feature) => found[origins[line]?.number]?.add(feature);
  text.split("\n").forEach((line, index) => {
    for (const [feature, pattern] of Object.entries(IN_TEXT)) if (pattern.test(line)) note(index + 1, feature);
  });
  const module = compileOrThrow(text, { verifyEach: false });
  for (const func of module.functions())
    for (const { loc } of branchesUnderBorrow(new Lifetimes(module, func))) note(loc.line, "borrow across a branch");
  new Runner(module, DEFAULT_OPTIONS, new Diagnostics()).run(insertDrops);
  for (const op of opsWithin(module.op)) if (op.has("conditional")) note(op.loc.line, "drop flag");
  for (const features of found) for (const feature of features) counts[feature]++;
  return counts;
}
