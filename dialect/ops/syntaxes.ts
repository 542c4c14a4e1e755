// Short forms that many ops share.

import type { Operation } from "../ir/graph.ts";
import { BOOL, functionType, shapedLike, type Type } from "../ir/types.ts";
import { type OpDeclaration, type Syntax, typesOf } from "./definition.ts";

export const functionalType = (op: Operation): Type => functionType(typesOf(op.operands), typesOf(op.results));

export const resultsOfLast = (shown: readonly Type[]): readonly (Type | undefined)[] => {
  const type = shown.at(-1);
  return type?.kind === "function" ? type.results : [undefined];
};

/** `%0, %1 {…} : (A, B) -> R` */
export const FUNCTIONAL: Syntax = {
  format: "$operands $attributes : $type",
  shown: (op) => [functionalType(op)],
  results: resultsOfLast,
};

export const SHOWS_NOTHING: Syntax = { format: "$attributes", shown: () => [], results: () => [] };

/** The form of an op that declares none, as no nadyaCore op does: `%0, %1 {…} : A, B`, and `-> R` unless that is implied. */
export const syntaxOf = ({ syntax, operands }: OpDeclaration): Syntax =>
  syntax ?? (operands.length > 0 ? WITH_OPERANDS : WITHOUT_OPERANDS);
const WITH_OPERANDS: Syntax = { ...SHOWS_NOTHING, format: "$operands $attributes $ownTypes" };
const WITHOUT_OPERANDS: Syntax = { ...SHOWS_NOTHING, format: "$attributes $ownTypes" };

export const SHOWS_OPERANDS: Syntax = {
  format: "$attributes $operands $optionalTypes",
  shown: (op) => typesOf(op.operands),
  results: () => [],
};

export const showsResult = (format: string): Syntax => ({
  format,
  shown: (op) => [op.result.type],
  results: (shown) => shown,
});

export const CAST: Syntax = {
  format: "$operands $attributes : $type to $type",
  shown: (op) => [op.operands[0].type, op.result.type],
  results: (shown) => [shown[1]],
};

export const comparison = (format: string, predicates: readonly string[]): Syntax => ({
  format,
  predicates,
  shown: (op) => [op.operands[0].type],
  results: ([type]) => [shapedLike(type, BOOL)],
});

export const INTEGER_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"] as const;
export const FLOAT_PREDICATES = [
  ...["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"],
  ...["ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"],
] as const;

export const showsOperand = (format: string, index: number, results: Syntax["results"] = () => []): Syntax => ({
  format,
  shown: (op) => [op.operands[index].type],
  results,
});
