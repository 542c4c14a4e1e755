// Every op that the IR can hold, by name.

import type { Type } from "../ir/types.ts";
import { COMPLEX_OPS } from "./complex.ts";
import { COMPOSITE_OPS } from "./composite.ts";
import { ANY, type Bindings, type Constraint, matches, resolve } from "./constraints.ts";
import { CONTROL_OPS } from "./control.ts";
import { DATA_OPS } from "./data.ts";
import {
  consumes,
  defineOp,
  type OpDeclaration,
  type OpDefinition,
  type OpSketch,
  OUTSIDE,
  operandDefinition,
  optional,
  type RegionFlow,
  reads,
} from "./definition.ts";
import { LLVM_OPS } from "./llvm.ts";
import { LOWERED_OPS } from "./lowered.ts";
import { MEMREF_OPS } from "./memref.ts";
import { OWNERSHIP_OPS } from "./ownership.ts";
import { SCALAR_OPS } from "./scalars.ts";
import { TENSOR_OPS } from "./tensors.ts";
import { UPSTREAM_OPS } from "./upstream.ts";
import { WINDOW_OPS } from "./windows.ts";

const TABLE = {
  ...OWNERSHIP_OPS,
  ...DATA_OPS,
  ...TENSOR_OPS,
  ...WINDOW_OPS,
  ...LOWERED_OPS,
  ...COMPOSITE_OPS,
  ...UPSTREAM_OPS,
  ...CONTROL_OPS,
  ...SCALAR_OPS,
  ...COMPLEX_OPS,
  ...MEMREF_OPS,
  ...LLVM_OPS,
};

export type OpName = keyof typeof TABLE;
export const OPS: Readonly<Record<OpName, OpDefinition>> = TABLE;

export const DIALECT = "nadyaCore";

/** The name of an op that is registered from outside. */
export type ExternalOpName = string & { readonly isRegistered: true };

const definitions = new Map<string, OpDefinition>(Object.entries(TABLE));

export const definitionOf = (name: string): OpDefinition | undefined => definitions.get(name);

/** Adds an op to those that the builder, the parser, the verifier and the analyses know. */
export function registerOp(name: string, declaration: OpDeclaration): ExternalOpName {
  if (!/^\w+\.[\w.]+$/.test(name) || isOurs(name))
    throw new RangeError(`\`${name}\` is no name of the form dialect.op, for a dialect of your own`);
  if (definitions.has(name)) throw new RangeError(`there is an op \`${name}\` already`);
  definitions.set(name, defineOp(declaration));
  return name as ExternalOpName;
}

/** An op that nobody has declared is like a call of an unknown function, whose regions may run any number of times. */
export function unknownOp(
  operands: readonly Type[],
  read: readonly number[],
  properties: readonly string[],
  { isTerminator = false, hasRegions = false },
): OpDefinition {
  return defineOp({
    summary: "An op of another dialect.",
    operands: operands.map((type, index) =>
      (read.includes(index) || type.kind === "lvalue" ? reads : consumes)(`operand ${index}`, ANY),
    ),
    result: ANY,
    attributes: Object.fromEntries(properties.map((name) => [name, optional("any")])),
    effect: "any",
    traits: ["unknown", "call", "anyResults", "loop", "branching", ...(isTerminator ? ["terminator" as const] : [])],
    successors: "any",
    regions: "any",
    flow: hasRegions ? ANY_FLOW : undefined,
  });
}

const ANY_FLOW: RegionFlow = {
  next: ({ regions }) => [...[...regions.keys()].filter((index) => regions[index].blocks.length > 0), OUTSIDE],
  choosesItself: true,
};
export const isOurs = (name: string): boolean => name.startsWith(`${DIALECT}.`);

/** The dialect's own ops, by their names without the prefix. */
export function dialectOps(): [string, OpDefinition][] {
  return Object.entries(OPS)
    .filter(([name]) => isOurs(name))
    .map(([name, definition]) => [name.slice(DIALECT.length + 1), definition]);
}

/** Whether the operands' types and the attributes alone give the result's type, which is then not printed. */
export function isResultImplied({ result, infer, operands, is }: OpDefinition): boolean {
  const mentions = (constraint: Constraint, name: string): boolean =>
    constraint.is === "variable"
      ? constraint.name === name
      : constraint.is === "wrapper"
        ? mentions(constraint.inner, name)
        : constraint.is === "either" && constraint.options.some((option) => mentions(option, name));
  const follows = (constraint: Constraint): boolean =>
    constraint.is === "type" ||
    (constraint.is === "wrapper"
      ? follows(constraint.inner)
      : constraint.is === "variable" && operands.some(({ type }) => mentions(type, constraint.name)));
  return !result || (!is.anyResults && (infer ? !is.declaredResult : follows(result)));
}

/** The result types that an op's declaration gives it; `undefined` stands for one that it leaves open. */
export function inferResults(definition: OpDeclaration, sketch: OpSketch): readonly (Type | undefined)[] {
  if (definition.infer) return definition.infer(sketch);
  if (!definition.result) return [];
  if (definition.result.is === "type") return [definition.result.type];
  const bindings: Bindings = {};
  const { operandTypes } = sketch;
  for (let index = 0; index < operandTypes.length; index++)
    matches(operandDefinition(definition, index).type, operandTypes[index], bindings);
  return [resolve(definition.result, bindings, sketch.attributes.mut === true)];
}
