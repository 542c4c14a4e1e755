// Counts the programs that have each feature, so that a number of passing programs means something.

import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { opsWithin } from "../../dialect/ir/graph.ts";
import { keys } from "../../passes/ownership/analysis/int-map.ts";
import { Lifetimes } from "../../passes/ownership/analysis/lifetimes.ts";
import { insertDrops } from "../../passes/ownership/insert-drops.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { Runner } from "../../passes/runner.ts";
import { compileOrThrow } from "../support/programs.ts";
import { NUMERIC_FEATURES, numericFeatures } from "./numeric/census.ts";
import { layOut } from "./program.ts";

const IN_TEXT = {
  move: /\bmove\(/,
  "partial move": /\bmove\(\w+\./,
  closure: /\blambda\b/,
  union: /\b(Some|Link)\(/,
  match: /\bmatch /,
  vec: /\bvec</,
  tensor: /\btensor\(/,
  from: /^fun .* from /,
  "?": /\?/,
  iterator: /\biter\(/,
  guard: /^ *\| .* if\(.*-> \{$/,
  Index: /\[seed\]/,
  "way out of a loop": /\b(break|continue)\b/,
};

const OWNERSHIP_FEATURES = [...Object.keys(IN_TEXT), "borrow across a branch", "drop flag"];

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

/** A set for each program. */
function ownershipFeatures(programs) {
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
  return found;
}

const KINDS = { ownership: [OWNERSHIP_FEATURES, ownershipFeatures], numeric: [NUMERIC_FEATURES, numericFeatures] };

/** Adds to `counts`, which are by feature. */
export function takeCensus(kind, programs, counts = {}) {
  const [all, find] = KINDS[kind];
  const found = find(programs);
  for (const feature of all) counts[feature] = (counts[feature] ?? 0) + found.filter((set) => set.has(feature)).length;
  return counts;
}
