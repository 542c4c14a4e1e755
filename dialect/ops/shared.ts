// Declarations that the upstream dialects and the llvm dialect have in common.

import { attributeOf, denseAttr } from "../ir/attributes.ts";
import type { Operation } from "../ir/graph.ts";
import { BOOL, elementType, type FunctionType, I32, shapedLike, type TypeOf } from "../ir/types.ts";
import { A_BOOL, ANY, type Constraint, T, variable } from "./constraints.ts";
import {
  type AttributeDefinition,
  consumes,
  expectTypes,
  type OpDeclaration,
  optional,
  reads,
  required,
  type Syntax,
  typesOf,
  variadic,
} from "./definition.ts";
import { SHOWS_NOTHING, SHOWS_OPERANDS } from "./syntaxes.ts";

type AttributeDefinitions = Record<string, AttributeDefinition>;

/** One definition for each name, under a dialect's prefix. */
export function family<P extends string, N extends string>(
  prefix: P,
  names: readonly N[],
  define: (name: N) => OpDeclaration,
): Record<`${P}.${N}`, OpDeclaration> {
  return Object.fromEntries(names.map((name) => [`${prefix}.${name}`, define(name)])) as Record<string, OpDeclaration>;
}

/** An op whose operands and result all have one type. */
export function elementwise(
  arity: number,
  bound: Constraint,
  syntax: Syntax,
  attributes?: AttributeDefinitions,
): OpDeclaration {
  const type = variable("T", bound);
  const operands = ["a", "b", "c"].slice(0, arity).map((name) => reads(name, type));
  return { summary: "Scalar or lane-wise arithmetic.", operands, result: type, attributes, effect: "none", syntax };
}

export function compare(bound: Constraint, syntax: Syntax, attributes?: AttributeDefinitions): OpDeclaration {
  return {
    ...elementwise(2, bound, syntax, { predicate: required("integer"), ...attributes }),
    result: ANY,
    infer: ({ operandTypes }) => [shapedLike(operandTypes[0], BOOL)],
    verify: (op) => !syntax.predicates?.[op.integer("predicate")] && "has no such predicate",
  };
}

export function select(bound: Constraint, syntax: Syntax, attributes?: AttributeDefinitions): OpDeclaration {
  const type = variable("T", bound);
  return {
    summary: "Chooses between two values.",
    operands: [reads("condition", ANY), reads("whenTrue", type), reads("whenFalse", type)],
    result: T,
    attributes,
    effect: "none",
    verify: ({ operands: [condition], result }) =>
      condition.type !== BOOL && expectTypes("the condition", [condition.type], [shapedLike(result.type, BOOL)]),
    syntax,
  };
}

export function verifyBranch(op: Operation, own: number): string | undefined {
  const wanted = op.successors.flatMap((block) => typesOf(block.args));
  return expectTypes("the values for the targets", typesOf(op.operands.slice(own)), wanted);
}

export const byCondition: OpDeclaration["decide"] = (_, [condition]) =>
  condition === undefined ? undefined : condition ? 0 : 1;

export const BRANCH: OpDeclaration = {
  summary: "Goes to a block.",
  operands: [variadic(consumes("arguments", ANY))],
  effect: "none",
  traits: ["terminator"],
  successors: 1,
  verify: (op) => verifyBranch(op, 0),
  syntax: { ...SHOWS_NOTHING, format: "$successor $attributes" },
};

export const CONDITIONAL_BRANCH: OpDeclaration = {
  summary: "Goes to one of two blocks.",
  operands: [reads("condition", A_BOOL), variadic(consumes("arguments", ANY))],
  attributes: { branch_weights: optional("dense") },
  effect: "none",
  traits: ["terminator"],
  successors: 2,
  decide: byCondition,
  derived: ({ successors }) => ({
    operandSegmentSizes: denseAttr(I32, [1, ...successors.map((block) => block.args.length)]),
  }),
  verify: (op) => verifyBranch(op, 1),
  syntax: { ...SHOWS_NOTHING, format: "$operand $weights , $successor , $successor $attributes" },
};

/** The signature of a function op, if it has a well-formed one. */
export function declaredSignature(func: Operation | undefined): FunctionType | undefined {
  const type = func?.attributes.function_type;
  return attributeOf(type, "llvmFunction")?.signature ?? attributeOf(type, "function");
}

export function returnFrom(parent: string): OpDeclaration {
  return {
    summary: "Leaves the function.",
    operands: [variadic(consumes("results", ANY))],
    effect: "none",
    traits: ["terminator", "returns"],
    verify: (op) =>
      op.parent?.name === parent
        ? expectTypes("the returned values", typesOf(op.operands), declaredSignature(op.parent)?.results ?? [])
        : op.parent?.name !== "llvm.mlir.global" && `belongs directly in a ${parent}`,
    syntax: SHOWS_OPERANDS,
  };
}

export function verifyFunction(op: Operation, kind: "function" | "llvmFunction"): string | undefined {
  const signature = attributeOf(op.attributes.function_type, kind) && declaredSignature(op);
  if (!signature) return "`function_type` must be a function type";
  if (signature.results.length > 1 && op.has("nadyaCore.extern")) return "a function of C has at most one result";
  if (op.has("res_attrs") && op.list("res_attrs").length !== signature.results.length)
    return "`res_attrs` must give one dictionary for each result";
  for (const name of ["nadyaCore.from", "nadyaCore.detached"]) {
    const fits = (index: number): boolean =>
      name === "nadyaCore.from" ? index in signature.params : signature.params[index]?.kind === "ref";
    if (op.has(name) && !attributeOf(op.attributes[name], "dense")?.values.every(fits))
      return `\`${name}\` must be an array<i32> of the numbers of ${name === "nadyaCore.from" ? "" : "borrowed "}parameters`;
  }
  const argumentAttributes = op.list("arg_attrs");
  const isWellFormed = argumentAttributes.every((entry) => attributeOf(entry, "dictionary"));
  if (op.has("arg_attrs") && !(isWellFormed && argumentAttributes.length === signature.params.length)) {
    return "`arg_attrs` must give one dictionary for each parameter";
  }
  return op.blocks[0] && expectTypes("the entry's arguments", typesOf(op.blocks[0].args), signature.params);
}

/** Checks the constants that a container starts with. */
export function verifyValues(op: Operation): string | false {
  const values = op.elements("values");
  const fits =
    !values ||
    (values.element === elementType(op.result.type) &&
      values.shape.length === 1 &&
      op.operands.length === 0 &&
      !op.has("capacity"));
  return !fits && "`values` must be a list of the elements' type, and stand alone";
}

export const expectOpenExtents = (op: Operation): string | false =>
  op.operands.length !== (op.result.type as TypeOf<"tensor">).shape.filter((extent) => extent < 0).length &&
  "needs an operand for each extent that its type leaves open";
