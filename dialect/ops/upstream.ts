// The ops of MLIR's builtin and func dialects, and constants.

import { type Attributes, attributeOf, typeOfElements } from "../ir/attributes.ts";
import type { Operation } from "../ir/graph.ts";
import { isScalar, isUnsigned, scalarIn, type Type } from "../ir/types.ts";
import { ANY, kind, satisfying } from "./constraints.ts";
import { consumes, defineOps, expectTypes, optional, reads, required, typesOf, variadic } from "./definition.ts";
import { declaredSignature, returnFrom, verifyFunction } from "./shared.ts";
import { CAST, FUNCTIONAL, resultsOfLast, SHOWS_NOTHING } from "./syntaxes.ts";

export function constantType({ value }: Attributes): Type | undefined {
  const elements = attributeOf(value, "elements");
  return elements ? typeOfElements(elements) : (attributeOf(value, "integer") ?? attributeOf(value, "real"))?.type;
}

function verifyArguments(op: Operation, skipped: number, params: readonly Type[] | undefined): string | undefined {
  return params ? expectTypes("the arguments", typesOf(op.operands.slice(skipped)), params) : "calls no function";
}

export const UPSTREAM_OPS = defineOps({
  "builtin.module": {
    summary: "Holds functions and type declarations.",
    operands: [],
    attributes: { sym_name: optional("string") },
    effect: "none",
    traits: ["isolated"],
    regions: 1,
    syntax: { ...SHOWS_NOTHING, format: "$optionalName $keywordAttributes $region" },
  },
  "builtin.unrealized_conversion_cast": {
    summary: "Stands for a conversion that another dialect's lowering will make.",
    operands: [variadic(reads("inputs", ANY))],
    result: ANY,
    effect: "none",
    traits: ["lowered"],
    syntax: { ...CAST, format: "$operands : $type to $type $attributes" },
  },
  "func.func": {
    summary: "Defines or declares a function.",
    operands: [],
    attributes: {
      sym_name: required("string"),
      function_type: required("type"),
      sym_visibility: { ...optional("string"), oneOf: ["private", "public", "nested"] },
      arg_attrs: optional("list"),
      res_attrs: optional("list"),
    },
    effect: "none",
    traits: ["topLevel", "isolated", "branching"],
    regions: 1,
    verify: (op) => verifyFunction(op, "function"),
    syntax: { ...SHOWS_NOTHING, format: "$visibility $signature $keywordAttributes $body" },
  },
  "func.return": returnFrom("func.func"),
  "func.call": {
    summary: "Calls a function, which takes over its arguments.",
    operands: [variadic(consumes("arguments", ANY))],
    result: ANY,
    infer: ({ attributes, module }) =>
      declaredSignature(module.lookup(attributeOf(attributes.callee, "symbol")?.name ?? ""))?.results ?? [undefined],
    attributes: { callee: required("symbol") },
    effect: "any",
    traits: ["call"],
    verify: (op, module) => verifyArguments(op, 0, declaredSignature(module.lookup(op.string("callee")))?.params),
    syntax: { ...FUNCTIONAL, format: "$callee ( $operands ) $attributes : $type" },
  },
  "func.call_indirect": {
    summary: "Calls the code that `nadyaCore.code` gave.",
    operands: [reads("callee", kind("function")), variadic(consumes("arguments", ANY))],
    result: ANY,
    infer: ({ operandTypes }) => resultsOfLast(operandTypes.slice(0, 1)),
    effect: "any",
    traits: ["call"],
    verify: (op) => verifyArguments(op, 1, attributeOf(op.operands[0].type, "function")?.params),
    syntax: {
      format: "$operand ( $operands ) $attributes : $type",
      shown: (op) => [op.operands[0].type],
      results: resultsOfLast,
    },
  },
  "arith.constant": {
    summary: "A number, or a tensor or a vector of them.",
    operands: [],
    result: satisfying("made of signless numbers", (type) => isScalar(scalarIn(type)) && !isUnsigned(type)),
    infer: ({ attributes }) => [constantType(attributes)],
    attributes: { value: required("any") },
    effect: "none",
    syntax: { format: "$attributes $value", shown: () => [], results: (_, attributes) => [constantType(attributes)] },
  },
});
