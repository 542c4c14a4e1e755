// Emits operators and built-in functions: arithmetic on scalars and vectors, and one op on tensors.
import { applyScalar } from "../../dialect/expansions/scalars.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import type { Type } from "../../dialect/ir/types.ts";
import { OPERATOR_OPS } from "../../dialect/ops/composite.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import type { Emitter } from "./emitter.ts";

const OP_OF_OPERATOR = new Map<string, OpName>(
  Object.entries(OPERATOR_OPS).map(([name, operator]) => [operator, `nadyaCore.${name}` as OpName]),
);

export function applyElementwise(e: Emitter, name: string, operands: readonly Value[], result: Type): Value {
  if (result.kind !== "tensor") return applyScalar(e, name, operands, result, e.fastMath);
  const op = OP_OF_OPERATOR.get(name);
  return e.value(op ?? "nadyaCore.apply", operands, { function: !op && name, fast: e.fastMath }, result);
}
