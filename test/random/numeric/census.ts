// The features of random numeric programs. A call counts if it is really inlined, and a panic if a run ends in it.
import { opsWithin } from "../../../dialect/ir/graph.ts";
import { compileOrThrow } from "../../support/programs.ts";
import { runnable, runsOf, SEEDS, statementsOf } from "../program.ts";
import { startInterpreted } from "../ways.ts";

const DECLARED = [
  "parallel loop",
  "nested parallel loop",
  "parallel sum of integers",
  "parallel sum of floats",
  ...["variable", "field", "tensor element", "vec element"].map((kind) => `parallel sum into a borrowed ${kind}`),
  "parallel write of an element",
  "parallel write of a row",
  "copy before a panic in parallel",
  "long extent",
  "empty extent",
  "empty tensor",
  "empty beside huge",
];

const PANICS = {
  "index panic": /panic: index/,
  "shape panic": /panic: (?!.*too many).*(shape|broadcast|range|step|no elements)/,
  "overflow panic": /too many elements/,
  "division panic": /by zero/,
  "panic()": /panic: stop/,
  "failed assert": /panic: (assert|claim)/,
};

export const NUMERIC_FEATURES = [...DECLARED, "inlined call", "inlined parallel loop", ...Object.keys(PANICS)];

const declaredIn = (block) => statementsOf(block).flatMap(({ features = [] }) => features);

/** A set for each program. */
export function numericFeatures(programs) {
  const found = programs.map((program) => new Set(declaredIn(program)));
  const module = compileOrThrow(runnable(programs), { level: 1, until: "interpretable", verifyEach: false });

  const callees = opsWithin(module.op).flatMap((op) => (op.name === "func.call" ? [op.string("callee")] : []));
  programs.forEach((program, number) => {
    for (const { helper } of statementsOf(program)) {
      if (!helper || callees.some((callee) => callee.includes(`${helper.declares[0]}_${number}`))) continue;
      found[number].add("inlined call");
      if (declaredIn([helper]).includes("parallel loop")) found[number].add("inlined parallel loop");
    }
  });

  for (const run of runsOf(programs)) {
    const { stderr } = startInterpreted(module, [run]);
    for (const [kind, pattern] of Object.entries(PANICS))
      if (pattern.test(stderr)) found[Math.floor(run / SEEDS)].add(kind);
  }
  return found;
}
