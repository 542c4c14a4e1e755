// The nadyaCore ops that make, name, lend and destroy values.

import { attributeOf, isTypeAttribute } from "../ir/attributes.ts";
import type { Operation } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import type { Type } from "../ir/types.ts";
import {
  childTypes,
  contentType,
  elementType,
  functionType,
  I32,
  lvalueType,
  PTR,
  rankOf,
  refType,
  structType,
} from "../ir/types.ts";
import {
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
  variable,
} from "./constraints.ts";
import {
  borrows,
  consumes,
  defineOps,
  ends,
  expectTypes,
  flag,
  type OpSketch,
  optional,
  projects,
  reads,
  required,
  updates,
  variadic,
  writes,
} from "./definition.ts";

const AGGREGATE = either(kind("struct"), kind("tuple"));
const INDEXABLE = either(kind("tensor"), kind("vec"), kind("vector"), A_STRING);

/** The type of field `index` of the first operand. */
export function selectedField({ operandTypes, attributes, module }: OpSketch): Type | undefined {
  return module.facts.fields(contentType(operandTypes[0]))[Number(attributeOf(attributes.index, "integer")?.value)];
}

const placeOf = (type: Type | undefined): (Type | undefined)[] => [type && lvalueType(type)];

function expectField(op: Operation, module: Module, whole: Type, part: Type): string | undefined {
  const field = module.facts.fields(whole)[op.integer("index")];
  return field ? expectTypes("the part", [part], [field]) : `${whole.text} has no part ${op.integer("index")}`;
}

function expectHooks(op: Operation, module: Module, self: Type, dropped: Type): string | undefined {
  const hooks = { copy: functionType([refType(self)], [self]), drop: functionType([dropped], []) };
  const fits = (func: Operation | undefined, wanted: Type): boolean =>
    func?.name === "func.func" && func.attributes.function_type === wanted;
  const wrong = Object.entries(hooks).find(
    ([hook, wanted]) => op.has(hook) && !fits(module.lookup(op.string(hook)), wanted),
  );
  return wrong && `\`${wrong[0]}\` must name a function of type ${wrong[1].text}`;
}

function verifyForeign(op: Operation, module: Module): string | undefined {
  const [type, storage = PTR] = [op.attributes.type, op.attributes.storage] as Type[];
  if (type.kind !== "opaque") return `${type.text} is no type of another dialect`;
  const isLlvm = (part: Type): boolean =>
    ["int", "float", "ptr", "llvmStruct", "llvmArray"].includes(part.kind) && childTypes(part).every(isLlvm);
  return isLlvm(storage) ? expectHooks(op, module, type, type) : "`storage` must be a type of the llvm dialect";
}

function verifyDeclaration(op: Operation, module: Module): string | undefined {
  const fields = op.list("fields");
  const names = op.list("field_names");
  if (!fields.every(isTypeAttribute)) return "`fields` must list types";
  if (names.length !== fields.length || names.some((name) => typeof name !== "string")) {
    return "`field_names` must give one string for each field";
  }
  if (op.has("union")) {
    if (fields.length === 0 || fields.some((field) => field.kind !== "tuple")) return "a union's fields must be tuples";
    return op.has("copy") || op.has("drop") ? "only a struct has a written copy or drop" : undefined;
  }
  const self = structType(op.string("name"));
  const complaint = expectHooks(op, module, self, refType(self, true));
  if (complaint) return complaint;
  return op.has("copy") && !op.has("copyable") ? "a type with a written copy must be `copyable`" : undefined;
}

export const OWNERSHIP_OPS = defineOps({
  "nadyaCore.type": {
    summary: "Declares a struct or a union, to which `!nadyaCore.struct` and `!nadyaCore.union` refer by name.",
    operands: [],
    attributes: {
      name: required("string"),
      fields: required("list", "the types of the fields; for a union, each case's payload tuple"),
      field_names: required("list", "the names of the fields or cases"),
      union: flag(),
      copyable: flag("a struct that may be copied although it is not trivial"),
      copy: optional("symbol", "the written copy, which takes a shared borrow and returns a value"),
      drop: optional("symbol", "the written drop, which takes a mutable borrow; the fields are dropped after it"),
    },
    effect: "none",
    traits: ["topLevel"],
    verify: verifyDeclaration,
  },
  "nadyaCore.foreign": {
    summary: "Makes a type of another dialect an owned one. Without `copy` it is move-only.",
    operands: [],
    attributes: {
      type: required("type"),
      drop: optional("symbol", "takes the value, and its parameter is never dropped"),
      copy: optional("symbol", "takes a shared borrow and returns a value"),
      storage: optional("type", "the type of the llvm dialect that it becomes in memory; a pointer by default"),
    },
    effect: "none",
    traits: ["topLevel"],
    verify: verifyForeign,
  },
  "nadyaCore.push": {
    summary: "Makes a variable: a place that owns the value. Adjacent pushes count as one point in time.",
    traits: ["forwards"],
    operands: [consumes("value", T)],
    result: place(T),
    attributes: {
      name: optional("string", "for messages, dumps and debug info"),
      mut: flag("it may be assigned and borrowed mutably"),
      scoped: flag("it lives until its `scope_end`, not until its last use"),
      origin: {
        ...optional("string", "what the variable stands for, where that changes the wording of messages"),
        oneOf: ["parameter", "view", "counter", "iterator", "captures"],
      },
    },
    effect: "memory",
  },
  "nadyaCore.copy": {
    summary: "Makes an independent value, by the type's written copy if it has one.",
    traits: ["forwards"],
    operands: [reads("source", place(T))],
    result: T,
    effect: "any",
  },
  "nadyaCore.move": {
    summary: "Takes the value and leaves the place empty.",
    traits: ["forwards"],
    operands: [consumes("source", place(T))],
    result: T,
    effect: "memory",
  },
  "nadyaCore.read": {
    summary:
      "Shows the value in a place without owning it. The result counts as a shared borrow and is never consumed.",
    traits: ["forwards", "pure"],
    operands: [borrows("source", place(T))],
    result: T,
    effect: "memory",
  },
  "nadyaCore.borrow": {
    summary: "Makes a reference to a place.",
    traits: ["forwards", "pure"],
    operands: [borrows("source", place(T))],
    result: ref(T),
    attributes: { mut: flag("the reference may write, and excludes every other use") },
    effect: "none",
    verify: (op) =>
      expectTypes("the result", [op.result.type], [refType(contentType(op.operands[0].type), op.has("mut"))]),
  },
  "nadyaCore.access": {
    summary: "Names the place behind a reference, or behind the reference that a place holds.",
    traits: ["forwards", "pure"],
    operands: [projects("reference", placeOrValue(ref(T)))],
    result: place(T),
    attributes: {
      spacing: {
        ...optional(
          "string",
          "it may be a window with gaps between its rows, or with any strides; set by specialize-windows",
        ),
        oneOf: ["rows", "strided"],
      },
    },
    effect: "memory",
  },
  "nadyaCore.assign": {
    summary: "Drops what the place holds and stores the value.",
    operands: [writes("target", place(T)), consumes("value", T)],
    attributes: { init: flag("the place is empty, so nothing is dropped; set by insert-drops") },
    effect: "any",
  },
  "nadyaCore.drop": {
    summary: "Destroys a value, or what a place holds: its written drop runs, then its parts are dropped in order.",
    operands: [consumes("target", placeOrValue(T))],
    attributes: {
      conditional: flag("the place is empty on some paths, and then nothing happens; set by insert-drops"),
    },
    effect: "any",
    verify: (op) => op.has("conditional") && op.operands[0].type.kind !== "lvalue" && "only a place can be empty",
  },
  "nadyaCore.scope_end": {
    summary: "Ends the block that declares a variable. No borrow of it may be live afterwards.",
    operands: [ends("variable", place(T))],
    attributes: { depth: optional("integer", "adjacent ends of one depth count as one point in time") },
    effect: "memory",
    verify: (op): string | false =>
      !op.operands[0].definedBy("nadyaCore.push") && "the operand must be the result of a push",
  },
  "nadyaCore.swap": {
    summary: "Exchanges the values of two places, which may be the same element.",
    operands: [updates("left", place(T)), updates("right", place(T))],
    effect: "memory",
  },
  "nadyaCore.replace": {
    summary: "Stores a value in a place and yields the old one.",
    operands: [updates("target", place(T)), consumes("value", T)],
    result: T,
    effect: "memory",
  },
  "nadyaCore.field": {
    summary: "Names a field of a struct or a tuple.",
    traits: ["declaredResult"],
    operands: [projects("whole", place(AGGREGATE))],
    result: place(ANY),
    infer: (sketch) => placeOf(selectedField(sketch)),
    attributes: { index: required("integer") },
    effect: "none",
  },
  "nadyaCore.payload": {
    summary: "Names the payload tuple of a union, which must be in that case.",
    traits: ["pure", "declaredResult"],
    operands: [projects("whole", place(kind("union")))],
    result: place(kind("tuple")),
    infer: (sketch) => placeOf(selectedField(sketch)),
    attributes: { index: required("integer", "the case") },
    effect: "memory",
  },
  "nadyaCore.element": {
    summary: "Names an element of a tensor, a `vec`, a vector or a string. A bad index panics.",
    operands: [projects("whole", place(INDEXABLE)), variadic(reads("indices", AN_INDEX))],
    result: place(ANY),
    infer: ({ operandTypes }) => placeOf(elementType(contentType(operandTypes[0]))),
    attributes: {
      in_bounds: optional("dense", "the axes whose index needs no check"),
      extents: optional("dense", "the extents that are known, and -1 for the others"),
      alias_group: optional("dense", "a loop's number, this tensor's number in it and the count of its tensors"),
    },
    effect: "panics",
    verify: (op) => op.operands.length - 1 !== rankOf(contentType(op.operands[0].type)) && "needs one index an axis",
  },
  "nadyaCore.blank": {
    summary: "A value with nothing in it yet: `()`, or the start of a chain of `insert`s.",
    traits: ["pure"],
    operands: [],
    result: ANY,
    effect: "memory",
  },
  "nadyaCore.insert": {
    summary: "Fills one field of a blank struct or tuple. A chain of these fills every field, first to last.",
    operands: [consumes("whole", variable("T", AGGREGATE)), consumes("part", ANY)],
    result: variable("T", AGGREGATE),
    attributes: { index: required("integer") },
    effect: "memory",
    verify: (op, module) => expectField(op, module, op.result.type, op.operands[1].type),
  },
  "nadyaCore.wrap": {
    summary: "Makes a union from a case's payload tuple.",
    operands: [consumes("payload", kind("tuple"))],
    result: kind("union"),
    attributes: { index: required("integer", "the case") },
    effect: "memory",
    verify: (op, module) => expectField(op, module, op.result.type, op.operands[0].type),
  },
  "nadyaCore.unwrap": {
    summary: "Takes the payload tuple out of a union, which must be in that case.",
    traits: ["declaredResult"],
    operands: [consumes("whole", kind("union"))],
    result: kind("tuple"),
    infer: (sketch) => [selectedField(sketch)],
    attributes: { index: required("integer", "the case") },
    effect: "memory",
  },
  "nadyaCore.which": {
    summary: "The number of the case that a union is in.",
    traits: ["pure"],
    operands: [reads("whole", place(kind("union")))],
    result: exactly(I32),
    effect: "memory",
  },
});
