// The ops of MLIR's builtin, func, cf, arith and math dialects that we use, declared as far as we use them.

import type { Attributes } from "../attributes.ts";
import { attributeOf, opaqueAttr } from "../attributes.ts";
import type { Operation } from "../ir.ts";
import { bitWidth, isScalar, isUnsigned, laneType, shapedLike, type Type } from "../types.ts";
import { ANY, type Constraint, either, FLOATS, INTEGERS, kind, satisfying } from "./constraints.ts";
import {
  consumes,
  defaulted,
  defineOps,
  expectTypes,
  type OpDefinition,
  optional,
  reads,
  required,
  typesOf,
  variadic,
} from "./definition.ts";
import {
  BRANCH,
  CONDITIONAL_BRANCH,
  compare,
  declaredSignature,
  elementwise,
  family,
  returnFrom,
  select,
  verifyFunction,
} from "./shared.ts";
import {
  CAST,
  comparison,
  FLOAT_PREDICATES,
  FUNCTIONAL,
  INTEGER_PREDICATES,
  resultsOfLast,
  SHOWS_NOTHING,
  showsResult,
} from "./syntaxes.ts";

const FASTMATH = { fastmath: defaulted("#arith.fastmath<none>") };
const OVERFLOW = { overflowFlags: defaulted("#arith.overflow<none>") };
const PLAIN = showsResult("$operands $fastmath $overflow $attributes : $type");
const NUMBERS = satisfying("a scalar or a vector", (type) => isScalar(laneType(type)));
const SIZED = satisfying(
  "a signless integer or a vector of them",
  (type) => laneType(type).kind === "int" && !isUnsigned(type),
);

export const constantType = ({ value }: Attributes): Type | undefined =>
  (attributeOf(value, "integer") ?? attributeOf(value, "real"))?.type;

const floatOp = (arity: number) => (): OpDefinition => elementwise(arity, FLOATS, PLAIN, FASTMATH);

function cast(from: Constraint, to: Constraint, allows: (from: Type, to: Type) => boolean = () => true): OpDefinition {
  return {
    summary: "Converts a number.",
    operands: [reads("value", from)],
    result: to,
    effect: "none",
    verify: ({ operands: [{ type }], result }) =>
      !(allows(type, result.type) && shapedLike(type, laneType(result.type)) === result.type) &&
      `cannot convert ${type.text} to ${result.type.text}`,
    syntax: CAST,
  };
}

const widens = (from: Type, to: Type): boolean => bitWidth(from) < bitWidth(to);
const narrows = (from: Type, to: Type): boolean => bitWidth(from) > bitWidth(to);
const oneIsIndex = (from: Type, to: Type): boolean => laneType(from).kind !== laneType(to).kind;

function verifyArguments(op: Operation, skipped: number, params: readonly Type[] | undefined): string | undefined {
  return params ? expectTypes("the arguments", typesOf(op.operands.slice(skipped)), params) : "calls no function";
}

export const UPSTREAM_OPS = defineOps({
  "builtin.module": {
    summary: "Holds functions and type declarations.",
    operands: [],
    attributes: { sym_name: optional("string") },
    effect: "none",
    region: true,
    syntax: { ...SHOWS_NOTHING, format: "$keywordAttributes $region" },
  },
  "func.func": {
    summary: "Defines or declares a function.",
    operands: [],
    attributes: {
      sym_name: required("string"),
      function_type: required("type"),
      sym_visibility: { ...optional("string"), oneOf: ["private", "public", "nested"] },
      arg_attrs: optional("list"),
    },
    effect: "none",
    position: "module",
    region: true,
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
    verify: (op, module) => verifyArguments(op, 0, declaredSignature(module.lookup(op.string("callee")))?.params),
    syntax: { ...FUNCTIONAL, format: "$callee ( $operands ) $attributes : $type" },
  },
  "func.call_indirect": {
    summary: "Calls the code that `nadyaCore.code` gave.",
    operands: [reads("callee", kind("function")), variadic(consumes("arguments", ANY))],
    result: ANY,
    infer: ({ operandTypes }) => resultsOfLast(operandTypes.slice(0, 1)),
    effect: "any",
    verify: (op) => verifyArguments(op, 1, attributeOf(op.operands[0].type, "function")?.params),
    syntax: {
      format: "$operand ( $operands ) $attributes : $type",
      shown: (op) => [op.operands[0].type],
      results: resultsOfLast,
    },
  },
  "cf.br": BRANCH,
  "cf.cond_br": CONDITIONAL_BRANCH,
  "arith.constant": {
    summary: "A number.",
    operands: [],
    result: satisfying("a signless scalar", (type) => isScalar(type) && !isUnsigned(type)),
    infer: ({ attributes }) => [constantType(attributes)],
    attributes: { value: required("any") },
    effect: "none",
    syntax: { format: "$attributes $value", shown: () => [], results: (_, attributes) => [constantType(attributes)] },
  },
  ...family("arith", ["addi", "subi", "muli", "shli"], () => elementwise(2, INTEGERS, PLAIN, OVERFLOW)),
  ...family(
    "arith",
    ["divsi", "divui", "remsi", "remui", "andi", "ori", "xori", "shrsi", "shrui", "minsi", "maxsi", "minui", "maxui"],
    () => elementwise(2, INTEGERS, PLAIN),
  ),
  ...family("arith", ["addf", "subf", "mulf", "divf", "remf", "minimumf", "maximumf"], floatOp(2)),
  "arith.negf": floatOp(1)(),
  "arith.cmpi": compare(INTEGERS, comparison("$predicate , $operands $attributes : $type", INTEGER_PREDICATES)),
  "arith.cmpf": compare(
    FLOATS,
    comparison("$predicate , $operands $fastmath $attributes : $type", FLOAT_PREDICATES),
    FASTMATH,
  ),
  "arith.select": select(NUMBERS, {
    format: "$operands $attributes : $types",
    shown: ({ operands: [condition], result }) =>
      typesOf(condition.type.kind === "vector" ? [condition, result] : [result]),
    results: (shown) => shown.slice(-1),
  }),
  ...family("arith", ["extsi", "extui"], () => cast(SIZED, SIZED, widens)),
  "arith.trunci": cast(SIZED, SIZED, narrows),
  ...family("arith", ["index_cast", "index_castui"], () => cast(INTEGERS, INTEGERS, oneIsIndex)),
  ...family("arith", ["sitofp", "uitofp"], () => cast(SIZED, FLOATS)),
  "arith.extf": cast(FLOATS, FLOATS, widens),
  "arith.truncf": cast(FLOATS, FLOATS, narrows),
  "arith.bitcast": cast(either(SIZED, FLOATS), either(SIZED, FLOATS), (from, to) => bitWidth(from) === bitWidth(to)),
  ...family(
    "math",
    ["absf", "sqrt", "floor", "ceil", "roundeven", "exp", "log", "log1p", "sin", "cos", "tanh", "erf"],
    floatOp(1),
  ),
  ...family("math", ["atan2", "powf"], floatOp(2)),
  "math.fma": floatOp(3)(),
});

/** What fast math allows: reordering and fusing, and nothing else. */
export const FAST_MATH = opaqueAttr("#arith.fastmath<reassoc,contract>");
