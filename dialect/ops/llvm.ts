// The ops of MLIR's llvm dialect that lowering produces. Intrinsics are called by name, like any function.

import { type Attributes, attributeOf, opaqueAttr } from "../ir/attributes.ts";
import type { Operation } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import { elementType, functionType, I8, llvmArrayType, PTR, type Type, vectorType } from "../ir/types.ts";
import { ANY, either, exactly, FLOATS, INTEGERS, kind, T } from "./constraints.ts";
import {
  defaulted,
  defineOps,
  expectTypes,
  flag,
  type OpDeclaration,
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
  functionalType,
  INTEGER_PREDICATES,
  resultsOfLast,
  SHOWS_NOTHING,
  SHOWS_OPERANDS,
  showsResult,
} from "./syntaxes.ts";
import { constantType } from "./upstream.ts";

const A_POINTER = exactly(PTR);
const PLAIN = showsResult("$operands $overflow $attributes : $type");
const COMPARISON = "$quotedPredicate $operands $attributes : $type";
const FASTMATH = { fastmathFlags: defaulted("#llvm.fastmath<none>") };
const OVERFLOW = { overflowFlags: defaulted("#llvm.overflow<none>") };
const SYMBOL = {
  sym_name: required("string"),
  linkage: defaulted("#llvm.linkage<external>"),
  unnamed_addr: defaulted("0 : i64"),
  visibility_: defaulted("0 : i64"),
};
const MEMORY_ACCESS = {
  alignment: optional("integer"),
  ordering: defaulted("0 : i64"),
  tbaa: optional("list"),
  alias_scopes: optional("list"),
  noalias_scopes: optional("list"),
};

/** Marks the place of a dynamic index among the constant ones of a `getelementptr`. */
export const DYNAMIC_INDEX = -(2 ** 31);

function partAt(whole: Type | undefined, { position }: Attributes): Type | undefined {
  let type = whole;
  for (const index of attributeOf(position, "dense")?.values ?? []) {
    type = type?.kind === "llvmStruct" ? type.parts[index] : type?.kind === "llvmArray" ? type.element : undefined;
  }
  return type;
}

function shuffled(vector: Type, { mask }: Attributes): (Type | undefined)[] {
  const lanes = attributeOf(mask, "dense")?.values.length;
  return [vector.kind === "vector" && lanes ? vectorType(vector.element, lanes) : undefined];
}

function verifyCall(op: Operation, module: Module): string | false | undefined {
  if (!op.has("callee")) return op.operands[0]?.type !== PTR && "needs a callee or a pointer";
  const signature = declaredSignature(module.lookup(op.string("callee")));
  return signature ? expectTypes("the call", [functionalType(op)], [signature]) : "calls no function";
}

function byteArrayType({ value }: Attributes): Type | undefined {
  const elements = attributeOf(value, "elements") && constantType({ value });
  if (elements?.kind === "tensor" && elements.element === I8 && elements.rank === 1)
    return llvmArrayType(I8, elements.shape[0]);
  const length = / : tensor<(\d+)xi8>$/.exec(attributeOf(value, "foreign")?.text.slice(-40) ?? "")?.[1];
  return length === undefined ? undefined : llvmArrayType(I8, Number(length));
}

const constantLike = (summary: string, format: string): OpDeclaration => ({
  summary,
  operands: [],
  result: ANY,
  effect: "none",
  syntax: showsResult(format),
});

export const LLVM_OPS = defineOps({
  "llvm.func": {
    summary: "Defines or declares a function.",
    operands: [],
    attributes: {
      ...SYMBOL,
      function_type: required("type"),
      CConv: defaulted("#llvm.cconv<ccc>"),
      arg_attrs: optional("list"),
      res_attrs: optional("list"),
      passthrough: optional("list"),
    },
    effect: "none",
    traits: ["topLevel", "isolated", "branching"],
    regions: 1,
    verify: (op) => verifyFunction(op, "llvmFunction"),
    syntax: { ...SHOWS_NOTHING, format: "$linkage $signature $keywordAttributes $body" },
  },
  "llvm.mlir.global": {
    summary: "Defines or declares data.",
    operands: [],
    attributes: {
      ...SYMBOL,
      global_type: required("type"),
      value: optional("any"),
      constant: flag(),
      thread_local_: flag(),
      addr_space: defaulted("0 : i32"),
      alignment: optional("integer"),
      section: optional("string"),
    },
    effect: "none",
    traits: ["topLevel", "isolated", "branching"],
    regions: 1,
    derived: (op) => ({ linkage: op.attributes.linkage ?? opaqueAttr("#llvm.linkage<external>") }),
    syntax: { ...SHOWS_NOTHING, format: "$linkage $global $attributes $globalType $optionalRegion" },
  },
  "llvm.mlir.addressof": {
    ...constantLike("The address of a function or a global.", "$globalName $attributes : $type"),
    result: A_POINTER,
    attributes: { global_name: required("symbol") },
  },
  "llvm.mlir.constant": {
    ...constantLike("A number, or an array of bytes.", "( $value ) $attributes : $type"),
    infer: ({ attributes }) => [byteArrayType(attributes) ?? constantType(attributes)],
    attributes: { value: required("any") },
  },
  "llvm.mlir.undef": constantLike("Any bits.", "$attributes : $type"),
  "llvm.mlir.zero": constantLike("All bits zero.", "$attributes : $type"),
  "llvm.alloca": {
    summary: "Reserves memory in the frame.",
    operands: [reads("count", kind("int"))],
    result: A_POINTER,
    attributes: { elem_type: required("type"), alignment: optional("integer") },
    effect: "memory",
    syntax: { ...FUNCTIONAL, format: "$operand x $elementType $attributes : $type" },
  },
  "llvm.load": {
    summary: "Reads memory.",
    operands: [reads("address", A_POINTER)],
    result: ANY,
    attributes: MEMORY_ACCESS,
    effect: "memory",
    syntax: { ...CAST, format: "$operand $attributes : $type -> $type" },
  },
  "llvm.store": {
    summary: "Writes memory.",
    operands: [reads("value", ANY), reads("address", A_POINTER)],
    attributes: MEMORY_ACCESS,
    effect: "memory",
    syntax: { ...SHOWS_OPERANDS, format: "$operands $attributes : $types" },
  },
  "llvm.getelementptr": {
    summary: "Computes an address.",
    operands: [reads("base", A_POINTER), variadic(reads("indices", kind("int")))],
    result: A_POINTER,
    attributes: { elem_type: required("type"), rawConstantIndices: required("dense"), inbounds: flag() },
    effect: "none",
    verify: (op) =>
      op.dense("rawConstantIndices").filter((index) => index === DYNAMIC_INDEX).length !== op.operands.length - 1 &&
      "needs one operand for each dynamic index",
    syntax: { ...FUNCTIONAL, format: "$inbounds $operand [ $mixedIndices ] $attributes : $type , $elementType" },
  },
  "llvm.extractvalue": {
    summary: "Takes a part of an aggregate.",
    operands: [reads("whole", ANY)],
    result: ANY,
    infer: ({ operandTypes, attributes }) => [partAt(operandTypes[0], attributes)],
    attributes: { position: required("dense") },
    effect: "none",
    syntax: {
      format: "$operand [ $position ] $attributes : $type",
      shown: (op) => typesOf(op.operands),
      results: ([whole], attributes) => [partAt(whole, attributes)],
    },
  },
  "llvm.insertvalue": {
    summary: "Sets a part of an aggregate.",
    operands: [reads("whole", T), reads("part", ANY)],
    result: T,
    attributes: { position: required("dense") },
    effect: "none",
    verify: (op) => partAt(op.result.type, op.attributes) !== op.operands[1].type && "the part has the wrong type",
    syntax: showsResult("$partAndWhole [ $position ] $attributes : $type"),
  },
  "llvm.insertelement": {
    summary: "Sets a lane.",
    operands: [reads("vector", T), reads("value", ANY), reads("lane", kind("int"))],
    result: T,
    effect: "none",
    verify: (op) => elementType(op.result.type) !== op.operands[1].type && "the value has the wrong type",
    syntax: {
      format: "$partAndWhole [ $operand : $type ] $attributes : $type",
      shown: (op) => [op.operands[2].type, op.result.type],
      results: (shown) => shown.slice(1),
    },
  },
  "llvm.extractelement": {
    summary: "Takes a lane.",
    operands: [reads("vector", kind("vector")), reads("lane", kind("int"))],
    result: ANY,
    infer: ({ operandTypes }) => [elementType(operandTypes[0])],
    effect: "none",
    syntax: {
      format: "$operand [ $operand : $type ] $attributes : $type",
      shown: (op) => typesOf(op.operands).reverse(),
      results: (shown) => [elementType(shown[1])],
    },
  },
  "llvm.shufflevector": {
    summary: "Picks lanes from two vectors.",
    operands: [reads("left", T), reads("right", T)],
    result: ANY,
    infer: ({ operandTypes, attributes }) => shuffled(operandTypes[0], attributes),
    attributes: { mask: required("dense") },
    effect: "none",
    syntax: {
      format: "$operands [ $mask ] $attributes : $type",
      shown: (op) => [op.operands[0].type],
      results: ([vector], attributes) => shuffled(vector, attributes),
    },
  },
  "llvm.call": {
    summary: "Calls a function by name, or through the pointer that is the first operand.",
    operands: [variadic(reads("arguments", ANY))],
    result: ANY,
    attributes: {
      callee: optional("symbol"),
      ...FASTMATH,
      CConv: defaulted("#llvm.cconv<ccc>"),
      TailCallKind: defaulted("#llvm.tailcallkind<none>"),
    },
    effect: "any",
    traits: ["anyResults"],
    verify: verifyCall,
    syntax: {
      format: "$tail $calleeOrPointer ( $operands ) $attributes : $types",
      shown: (op) =>
        op.has("callee")
          ? [functionalType(op)]
          : [PTR, functionType(typesOf(op.operands.slice(1)), typesOf(op.results))],
      results: resultsOfLast,
    },
  },
  "llvm.intr.experimental.noalias.scope.decl": {
    summary: "Starts a run of an alias scope.",
    operands: [],
    attributes: { scope: required("any") },
    effect: "any",
    syntax: { ...SHOWS_NOTHING, format: "$scope $attributes" },
  },
  "llvm.intr.dbg.declare": {
    summary: "Tells the debugger where a variable lives.",
    operands: [reads("address", A_POINTER)],
    attributes: { varInfo: required("any"), locationExpr: defaulted("#llvm.di_expression<>") },
    effect: "any",
    syntax: { ...SHOWS_OPERANDS, format: "$varInfo = $operand $attributes : $type" },
  },
  "llvm.return": returnFrom("llvm.func"),
  "llvm.unreachable": {
    summary: "Ends a block that never gets here, such as one that panics.",
    operands: [],
    effect: "none",
    traits: ["terminator", "diverges"],
    syntax: SHOWS_NOTHING,
  },
  "llvm.br": BRANCH,
  "llvm.cond_br": CONDITIONAL_BRANCH,
  ...family("llvm", ["add", "sub", "mul", "shl"], () => elementwise(2, INTEGERS, PLAIN, OVERFLOW)),
  ...family("llvm", ["sdiv", "udiv", "srem", "urem", "and", "or", "xor", "ashr", "lshr"], () =>
    elementwise(2, INTEGERS, PLAIN),
  ),
  ...family("llvm", ["fadd", "fsub", "fmul", "fdiv", "frem"], () => elementwise(2, FLOATS, PLAIN, FASTMATH)),
  "llvm.fneg": elementwise(1, FLOATS, PLAIN, FASTMATH),
  "llvm.icmp": compare(either(INTEGERS, A_POINTER), comparison(COMPARISON, INTEGER_PREDICATES)),
  "llvm.fcmp": compare(
    FLOATS,
    comparison(
      COMPARISON,
      FLOAT_PREDICATES.map((name) => name.replace(/^(?=true|false)/, "_")),
    ),
    FASTMATH,
  ),
  "llvm.select": select(
    ANY,
    {
      format: "$operands $attributes : $types",
      shown: (op) => [op.operands[0].type, op.result.type],
      results: (shown) => shown.slice(-1),
    },
    FASTMATH,
  ),
  ...family(
    "llvm",
    [
      "sext",
      "zext",
      "trunc",
      "sitofp",
      "uitofp",
      "fptosi",
      "fptoui",
      "fpext",
      "fptrunc",
      "bitcast",
      "ptrtoint",
      "inttoptr",
    ],
    (): OpDeclaration => ({
      summary: "Converts a number or a pointer.",
      operands: [reads("value", ANY)],
      result: ANY,
      effect: "none",
      syntax: CAST,
    }),
  ),
});
