// Every op that the IR can hold, by name.

import type { Type } from "../types.ts";
import { type Bindings, matches, resolve } from "./constraints.ts";
import { DATA_OPS } from "./data.ts";
import { type OpDefinition, type OpSketch, operandDefinition } from "./definition.ts";
import { LLVM_OPS } from "./llvm.ts";
import { OWNERSHIP_OPS } from "./ownership.ts";
import { TENSOR_OPS } from "./tensors.ts";
import { UPSTREAM_OPS } from "./upstream.ts";

const TABLE = { ...OWNERSHIP_OPS, ...DATA_OPS, ...TENSOR_OPS, ...UPSTREAM_OPS, ...LLVM_OPS };

export type OpName = keyof typeof TABLE;
export const OPS: Readonly<Record<OpName, OpDefinition>> = TABLE;

export const DIALECT = "nadyaCore";

export const isOpName = (name: string): name is OpName => Object.hasOwn(OPS, name);
export const isOurs = (name: string): boolean => name.startsWith(`${DIALECT}.`);

/** The dialect's own ops, by their names without the prefix. */
export function dialectOps(): [string, OpDefinition][] {
  return Object.entries(OPS)
    .filter(([name]) => isOurs(name))
    .map(([name, definition]) => [name.slice(DIALECT.length + 1), definition]);
}

/** The result types that an op's declaration gives it; `undefined` stands for one that it leaves open. */
export function inferResults(definition: OpDefinition, sketch: OpSketch): readonly (Type | undefined)[] {
  if (definition.infer) return definition.infer(sketch);
  if (!definition.result) return [];
  if (definition.result.is === "type") return [definition.result.type];
  const bindings: Bindings = {};
  const { operandTypes } = sketch;
  for (let index = 0; index < operandTypes.length; index++)
    matches(operandDefinition(definition, index).type, operandTypes[index], bindings);
  return [resolve(definition.result, bindings, sketch.attributes.mut === true)];
}
