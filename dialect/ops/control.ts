// The ops of MLIR's cf and scf dialects.

import { allElements, denseAttr, type ElementsAttribute } from "../ir/attributes.ts";
import type { Operation, Region } from "../ir/graph.ts";
import { I32, isScalar } from "../ir/types.ts";
import { constantOf } from "../meaning/scalars.ts";
import { A_BOOL, AN_INDEX, ANY, INTEGERS, matches, satisfying, variable } from "./constraints.ts";
import {
  consumes,
  defineOps,
  expectTypes,
  type OpDeclaration,
  OUTSIDE,
  optional,
  reads,
  required,
  type Syntax,
  typesOf,
  variadic,
} from "./definition.ts";
import { BRANCH, byCondition, CONDITIONAL_BRANCH, verifyBranch } from "./shared.ts";
import { FUNCTIONAL, SHOWS_NOTHING, SHOWS_OPERANDS } from "./syntaxes.ts";

const A_COUNT = variable(
  "T",
  satisfying("an index or a signless integer", (type) => isScalar(type) && matches(INTEGERS, type, {})),
);
const showsResults = (format: string): Syntax => ({
  format,
  shown: (op) => typesOf(op.results),
  results: (shown) => shown,
});
const isYieldOf = (op: Operation, ...parents: string[]): string | false =>
  !parents.includes(op.parent?.name ?? "") && !op.parent?.is.unknown && `belongs in ${parents.join(" or ")}`;

/** Checks that the blocks of a region end in this op, where they do not branch. */
const expectEnds = (region: Region, name: string): string | false =>
  region.blocks.some(
    ({ terminator }) =>
      terminator.name !== name &&
      !(region.op.is.branching && (terminator.successors.length > 0 || terminator.is.diverges)),
  ) && `a region must end in ${name}`;
const expectYields = (op: Operation): string | false =>
  op.regions.map((region) => expectEnds(region, "scf.yield")).find((complaint) => complaint) ?? false;
const expectBodies = (op: Operation): string | false =>
  op.regions.some(({ blocks }) => blocks.length === 0) && "has an empty region";

function verifyLoop(op: Operation, terminator: string): string | false | undefined {
  const step = constantOf(op.operands[2]);
  return (
    expectBodies(op) ||
    expectEnds(op.regions[0], terminator) ||
    expectTypes(
      "the body's arguments",
      typesOf(op.blocks[0].args),
      typesOf([op.operands[0], ...op.operands.slice(3)]),
    ) ||
    (step !== undefined && step <= 0 && "the step must be above 0")
  );
}

const COUNTED: Pick<OpDeclaration, "effect" | "traits" | "regions" | "flow" | "decide"> = {
  effect: "any",
  traits: ["loop"],
  regions: 1,
  flow: { next: () => [0, OUTSIDE], passesValues: true, counters: 1, choosesItself: true },
  decide: (_, [start, end]) => (start !== undefined && end !== undefined && start >= end ? 1 : undefined),
};

export const casesOf = (op: Operation): readonly bigint[] =>
  op.has("case_values")
    ? (allElements(op.elements("case_values") as ElementsAttribute) as bigint[])
    : op.dense("cases").map(BigInt);

/** The default comes first. */
const byCase: OpDeclaration["decide"] = (op, [flag]) =>
  flag === undefined ? undefined : casesOf(op).indexOf(flag) + 1;

export const CONTROL_OPS = defineOps({
  "cf.br": BRANCH,
  "cf.cond_br": CONDITIONAL_BRANCH,
  "cf.switch": {
    summary: "Goes to the block of the case that an integer equals, or else to the first.",
    operands: [
      reads(
        "flag",
        satisfying("a signless integer", (type) => type.kind === "int" && !type.unsigned),
      ),
      variadic(consumes("arguments", ANY)),
    ],
    attributes: { case_values: optional("elements") },
    effect: "none",
    traits: ["terminator"],
    successors: "any",
    decide: byCase,
    verify: (op) =>
      casesOf(op).length + 1 !== op.successors.length || casesOf(op).some((value) => typeof value !== "bigint")
        ? "needs an integer for each case"
        : verifyBranch(op, 1),
    syntax: {
      format: "$operand : $type , $switchCases $attributes",
      shown: (op) => [op.operands[0].type],
      results: () => [],
    },
    derived: ({ successors }) => {
      const [first, ...rest] = successors.map((block) => block.args.length);
      return {
        operandSegmentSizes: denseAttr(I32, [1, first, rest.reduce((a, b) => a + b, 0)]),
        case_operand_segments: denseAttr(I32, rest),
      };
    },
  },
  "scf.yield": {
    summary: "Ends a region, and passes values on.",
    operands: [variadic(consumes("results", ANY))],
    effect: "none",
    traits: ["terminator"],
    verify: (op) => isYieldOf(op, "scf.if", "scf.for", "scf.while", "scf.index_switch", "scf.execute_region"),
    syntax: SHOWS_OPERANDS,
  },
  "scf.if": {
    summary: "Runs one of two regions. The second may be empty.",
    operands: [reads("condition", A_BOOL)],
    result: ANY,
    effect: "any",
    traits: ["anyResults"],
    regions: 2,
    flow: {
      next: (op, from) => (from === OUTSIDE ? [0, op.regions[1].blocks.length > 0 ? 1 : OUTSIDE] : [OUTSIDE]),
      passesValues: true,
    },
    decide: byCondition,
    verify: (op) =>
      (op.regions[0].blocks.length === 0 || op.results.length > 0 ? expectBodies(op) : false) ||
      expectYields(op) ||
      (op.blocks.some(({ args }) => args.length > 0) && "its regions take no arguments"),
    syntax: showsResults("$operand $arrow $impliedYield $else $attributes"),
  },
  "scf.for": {
    summary: "Counts from a start up to an end, and carries values from each iteration to the next.",
    operands: [
      reads("start", A_COUNT),
      reads("end", A_COUNT),
      reads("step", A_COUNT),
      variadic(consumes("initial", ANY)),
    ],
    result: ANY,
    infer: ({ operandTypes }) => operandTypes.slice(3),
    ...COUNTED,
    verify: (op) => verifyLoop(op, "scf.yield"),
    syntax: showsResults("$forHead $impliedYield $attributes"),
  },
  "scf.parallel": {
    summary: "Counts by one along one axis, with iterations that may run at once.",
    operands: [reads("start", AN_INDEX), reads("end", AN_INDEX), reads("step", AN_INDEX)],
    ...COUNTED,
    verify: (op) =>
      verifyLoop(op, "scf.reduce") || (constantOf(op.operands[2]) !== 1n && "only a step of 1 is supported"),
    syntax: { ...SHOWS_NOTHING, format: "$parallelHead $impliedYield $attributes" },
    derived: () => ({ operandSegmentSizes: denseAttr(I32, [1, 1, 1, 0]) }),
  },
  "scf.reduce": {
    summary: "Ends an iteration of a parallel loop.",
    operands: [],
    effect: "none",
    traits: ["terminator"],
    verify: (op) => isYieldOf(op, "scf.parallel"),
    syntax: SHOWS_NOTHING,
  },
  "scf.while": {
    summary: "Runs its first region, and then, for as long as that says so, its second and the first again.",
    operands: [variadic(consumes("initial", ANY))],
    result: ANY,
    effect: "any",
    traits: ["anyResults", "loop"],
    regions: 2,
    flow: { next: (_, from) => (from === 0 ? [1, OUTSIDE] : [0]), passesValues: true },
    verify: (op) =>
      expectBodies(op) || expectEnds(op.regions[0], "scf.condition") || expectEnds(op.regions[1], "scf.yield"),
    syntax: { ...FUNCTIONAL, format: "$whileHead $unlabelledRegion do $region $keywordAttributes" },
  },
  "scf.condition": {
    summary: "Goes on to the second region of a while loop, or leaves the loop, with these values.",
    operands: [reads("condition", A_BOOL), variadic(consumes("arguments", ANY))],
    effect: "none",
    traits: ["terminator"],
    decide: byCondition,
    verify: (op) => isYieldOf(op, "scf.while"),
    syntax: {
      format: "( $operand ) $attributes $operands $optionalTypes",
      shown: (op) => typesOf(op.operands.slice(1)),
      results: () => [],
    },
  },
  "scf.index_switch": {
    summary: "Runs the region of the case that an index equals, or else the first.",
    operands: [reads("flag", AN_INDEX)],
    result: ANY,
    attributes: { cases: required("dense") },
    effect: "any",
    traits: ["anyResults"],
    regions: "any",
    flow: { next: (op, from) => (from === OUTSIDE ? [...op.regions.keys()] : [OUTSIDE]), passesValues: true },
    decide: byCase,
    verify: (op) =>
      op.regions.length !== op.dense("cases").length + 1
        ? "needs a region for each case, and a default"
        : expectBodies(op) ||
          expectYields(op) ||
          (op.blocks.some(({ args }) => args.length > 0) && "its regions take no arguments"),
    syntax: showsResults("$operand $attributes $bareArrow $switchRegions"),
  },
  "scf.execute_region": {
    summary: "Runs a region once. It may have several blocks.",
    operands: [],
    result: ANY,
    effect: "any",
    traits: ["anyResults", "branching"],
    regions: 1,
    flow: { next: (_, from) => [from === OUTSIDE ? 0 : OUTSIDE], passesValues: true },
    verify: (op) => expectBodies(op) || expectYields(op),
    syntax: showsResults("$arrow $region $attributes"),
  },
});
