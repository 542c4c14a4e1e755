// The nadyaCore ops for the language's own data: text, vecs and function values.

import type { Operation } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import {
  bitWidth,
  contentType,
  expectType,
  type FunctionType,
  functionType,
  I32,
  isFloat,
  laneType,
  rankOf,
  refType,
  shapedLike,
  signless,
  type Type,
} from "../ir/types.ts";
import { rebuild } from "../meaning/data.ts";
import { pieceStart } from "../meaning/pieces.ts";
import { normalize, saturate } from "../meaning/scalars.ts";
import {
  A_BOOL,
  A_STRING,
  AN_INDEX,
  ANY,
  either,
  exactly,
  kind,
  place,
  placeOrValue,
  ref,
  T,
  vec,
} from "./constraints.ts";
import { consumes, defineOps, expectTypes, flag, optional, reads, required, updates, variadic } from "./definition.ts";
import { extentFrom, foldReinterpret } from "./folds.ts";
import { verifyValues } from "./shared.ts";

/** Checks that `callee` takes `leading` and then the parameters of the function value that `op` makes. */
function verifyCallee(op: Operation, module: Module, leading: readonly Type[]): string | undefined {
  const { params, results } = expectType(op.result.type, "fn").signature;
  const wanted = functionType([...leading, ...params], results);
  const found = module.lookup(op.string("callee"))?.attributes.function_type;
  return found === wanted ? undefined : `\`callee\` must name a function of type ${wanted.text}`;
}

function codeType(borrow: Type): FunctionType | undefined {
  if (borrow.kind !== "ref" || borrow.target.kind !== "fn") return undefined;
  return functionType([borrow, ...borrow.target.signature.params], borrow.target.signature.results);
}

function canReinterpret(from: Type, to: Type): boolean {
  if (from.kind === "fn" && to.kind === "fn") return from.signature === to.signature && to.mutable;
  return laneType(from).kind === "int" && signless(from) === signless(to);
}

export const DATA_OPS = defineOps({
  "nadyaCore.reinterpret": {
    summary: "Changes only the type: between `i32` and `ui32` and the like, or from a function value to a `mut` one.",
    operands: [consumes("value", either(kind("int"), kind("vector"), kind("fn")))],
    result: either(kind("int"), kind("vector"), kind("fn")),
    effect: "none",
    compute: (from, to) => (from.kind === "fn" ? undefined : (a) => normalize(a, to)),
    fold: foldReinterpret,
    verify: (op) => !canReinterpret(op.operands[0].type, op.result.type) && "the two types differ in more than that",
  },
  "nadyaCore.saturate": {
    summary: "Converts a float to an integer, toward zero. It stops at the integer's limits, and NaN gives 0.",
    operands: [reads("value", ANY)],
    result: either(kind("int"), AN_INDEX, kind("vector")),
    effect: "none",
    compute: (_, to) => (a) => saturate(a as number, laneType(to)),
    verify: ({ operands: [from], result: to }) =>
      (!isFloat(from.type) ||
        isFloat(to.type) ||
        bitWidth(to.type) === 1 ||
        shapedLike(from.type, laneType(to.type)) !== to.type) &&
      "converts floats to integers of the same shape",
  },
  "nadyaCore.dim": {
    summary: "The extent of an axis of a tensor, or the length of a `vec` or a string.",
    operands: [reads("whole", placeOrValue(either(kind("tensor"), kind("vec"), A_STRING)))],
    result: AN_INDEX,
    traits: ["pure"],
    fold: extentFrom,
    attributes: { axis: required("integer") },
    effect: "memory",
    verify: (op) =>
      !(op.integer("axis") >= 0 && op.integer("axis") < rankOf(contentType(op.operands[0].type))) && "has no such axis",
  },
  "nadyaCore.check": {
    summary: "Panics unless the condition holds.",
    operands: [reads("condition", A_BOOL), variadic(reads("details", AN_INDEX))],
    attributes: { message: required("string", "the cause, with `{}` where each detail goes") },
    effect: "panics",
    verify: (op) => op.string("message").split("{}").length !== op.operands.length && "needs one detail for each `{}`",
  },
  "nadyaCore.panic": {
    summary: "Ends the program with the message and exit code 101. Nothing after it runs, and nothing is dropped.",
    operands: [reads("message", A_STRING)],
    effect: "any",
  },
  "nadyaCore.global": {
    summary: "Declares read-only data of a type that has no borrow, function value or written drop in it.",
    operands: [],
    attributes: {
      sym_name: required("string"),
      type: required("type"),
      value: required("list", "its numbers, strings, extents, lengths and cases, in the order of a walk over the type"),
    },
    effect: "none",
    traits: ["topLevel"],
    verify: (op, { facts }): string | false =>
      rebuild(facts, op.list("value"), op.attributes.type as Type) === undefined && "its value is not one of its type",
  },
  "nadyaCore.borrow_global": {
    summary: "A shared borrow of a global, which lasts as long as the program.",
    operands: [],
    result: kind("ref"),
    attributes: { global: required("symbol") },
    effect: "memory",
    traits: ["pure"],
    verify: (op, module): string | false => {
      const global = module.lookup(op.string("global"));
      if (global?.name !== "nadyaCore.global") return "must name a nadyaCore.global";
      return (
        op.result.type !== refType(global.attributes.type as Type, false) &&
        "gives a shared borrow of the global's type"
      );
    },
  },
  "nadyaCore.text": {
    summary: "Makes a string.",
    operands: [],
    result: A_STRING,
    attributes: {
      value: required("string"),
      static: flag("it points at constant data and is never dropped; set by lower-text"),
    },
    effect: "memory",
  },
  "nadyaCore.concat": {
    summary: "Joins two strings, in the storage of the first.",
    operands: [consumes("left", A_STRING), reads("right", A_STRING)],
    result: A_STRING,
    effect: "memory",
  },
  "nadyaCore.substring": {
    summary: "Copies the bytes from `start` up to `end`. A bad range panics.",
    operands: [reads("text", A_STRING), reads("start", AN_INDEX), reads("end", AN_INDEX)],
    result: A_STRING,
    effect: "panics",
  },
  "nadyaCore.compare": {
    summary: "Orders two values part by part, and strings by their bytes: -1, 0 or 1, or 2 if a NaN decides.",
    operands: [reads("left", T), reads("right", T)],
    result: exactly(I32),
    effect: "memory",
  },
  "nadyaCore.format": {
    summary: "The text of any value. A float may be given its number of decimals.",
    operands: [reads("value", ANY), variadic(reads("digits", AN_INDEX))],
    result: A_STRING,
    attributes: { scientific: flag("write the float with an exponent") },
    effect: "memory",
    verify: (op) =>
      (op.operands.length > 2 ||
        (op.operands.length === 2 ? op.operands[0].type.kind !== "float" : op.has("scientific"))) &&
      "`digits` is one operand, which goes with a float and which `scientific` needs",
  },
  "nadyaCore.print": {
    summary: "Writes the text of any value and a newline.",
    operands: [reads("value", ANY)],
    attributes: { stderr: flag("write to standard error") },
    effect: "any",
  },
  "nadyaCore.vec_new": {
    summary: "Makes a `vec` that is empty, or holds constants.",
    operands: [],
    result: vec(ANY),
    attributes: {
      capacity: optional("integer", "room to reserve"),
      values: optional("elements", "the numbers that it starts with"),
    },
    effect: "memory",
    verify: (op) => (op.integer("capacity") < 1 ? "the capacity must be above 0" : verifyValues(op)),
  },
  "nadyaCore.vec_push": {
    summary: "Adds an element at the end.",
    operands: [updates("target", place(vec(T))), consumes("value", T)],
    attributes: { position: optional("integer", "the length so far, where room is known to be reserved") },
    effect: "memory",
  },
  "nadyaCore.vec_insert": {
    summary: "Adds an element before position `index`. A bad index panics.",
    operands: [updates("target", place(vec(T))), reads("index", AN_INDEX), consumes("value", T)],
    effect: "panics",
  },
  "nadyaCore.vec_remove": {
    summary: "Takes out the element at `index`. A bad index panics.",
    operands: [updates("target", place(vec(T))), reads("index", AN_INDEX)],
    result: T,
    effect: "panics",
  },
  "nadyaCore.function": {
    summary: "Makes a function value from a function. It allocates nothing.",
    operands: [],
    result: kind("fn"),
    attributes: {
      callee: required("symbol"),
      direct: flag("`callee` already takes the borrowed function value first; set by convert-closures"),
    },
    effect: "memory",
    verify: (op, module) => verifyCallee(op, module, op.has("direct") ? [callerBorrow(op.result.type)] : []),
  },
  "nadyaCore.closure": {
    summary: "Makes a function value from a tuple of captures and a function whose first parameter borrows them.",
    operands: [consumes("captures", kind("tuple"))],
    result: kind("fn"),
    attributes: { callee: required("symbol") },
    effect: "memory",
    verify: (op, module) => {
      const { mutable } = expectType(op.result.type, "fn");
      const captures = op.operands[0].type;
      if (!mutable && module.facts.holdsMutable(captures)) return "captures that can write need a `mut` function type";
      return verifyCallee(op, module, [refType(captures, mutable)]);
    },
  },
  "nadyaCore.reenter": {
    summary: "Inside a closure's function: another copy of that closure, from the borrow of its captures.",
    operands: [reads("captures", ref(kind("tuple")))],
    result: kind("fn"),
    attributes: { callee: required("symbol") },
    effect: "memory",
    verify: (op, module) =>
      expectType(op.result.type, "fn").mutable
        ? "a `mut` function cannot be copied"
        : verifyCallee(op, module, [refType(expectType(op.operands[0].type, "ref").target)]),
  },
  "nadyaCore.code": {
    summary: "The code of a borrowed function value. `func.call_indirect` passes it that borrow, then the arguments.",
    operands: [reads("callee", ref(kind("fn")))],
    result: kind("function"),
    traits: ["pure"],
    infer: ({ operandTypes }) => [codeType(operandTypes[0])],
    effect: "memory",
    verify: ({ operands: [{ type }] }) =>
      expectTypes("the borrow", [type], [callerBorrow(expectType(type, "ref").target)]),
  },
  "nadyaCore.piece_start": {
    summary: "Where a piece starts, of a parallel loop's range that is cut into at most 256.",
    operands: [reads("piece", AN_INDEX), reads("start", AN_INDEX), reads("end", AN_INDEX)],
    compute: () => (piece, start, end) => pieceStart(piece as bigint, start as bigint, end as bigint),
    result: AN_INDEX,
    effect: "none",
  },
});

/** The borrow through which a function value is called: mutable for a `mut` function. */
export function callerBorrow(type: Type): Type {
  return refType(type, expectType(type, "fn").mutable);
}
