// The IR's types. They are interned by their text, so `===` compares them.

import { quote } from "../text/strings.ts";

export interface Interned {
  /** The type as MLIR spells it. */
  readonly text: string;
}

type Shape =
  | { kind: "int"; bits: number; unsigned: boolean }
  | { kind: "index" }
  | { kind: "float"; bits: number }
  | { kind: "complex"; element: Type }
  /** An extent in `shape` is -1 if it is known only when the program runs. */
  | { kind: "tensor"; element: Type; rank: number; shape: readonly number[] }
  | { kind: "memref"; element: Type; rank: number; shape: readonly number[] }
  /** A type of another dialect, or one that we do not compute with. It is kept as it was written. */
  | { kind: "opaque" }
  | { kind: "vector"; element: Type; lanes: number }
  | { kind: "tuple"; parts: readonly Type[] }
  | { kind: "function"; params: readonly Type[]; results: readonly Type[] }
  | { kind: "string" }
  | { kind: "struct"; name: string }
  | { kind: "union"; name: string }
  | { kind: "vec"; element: Type }
  | { kind: "ref"; target: Type; mutable: boolean }
  | { kind: "lvalue"; target: Type }
  | { kind: "fn"; signature: FunctionType; mutable: boolean }
  | { kind: "ptr" }
  | { kind: "llvmStruct"; parts: readonly Type[] }
  | { kind: "llvmArray"; element: Type; length: number }
  | { kind: "llvmFunction"; signature: FunctionType };

export type Type = Readonly<Shape> & Interned;
export type TypeKind = Type["kind"];
export type TypeOf<K extends TypeKind> = Extract<Type, { kind: K }>;
export interface FunctionType extends Interned {
  readonly kind: "function";
  readonly params: readonly Type[];
  readonly results: readonly Type[];
}

const interned = new Map<string, Type>();

/** Every type has every field, so that all have one layout in the engine, which then reads them fast. */
const BLANK = Object.fromEntries(
  "kind text bits unsigned element rank shape lanes length parts params results name target mutable signature"
    .split(" ")
    .map((field) => [field, undefined]),
);

function intern<S extends Shape>(text: string, shape: S): TypeOf<S["kind"]> {
  let type = interned.get(text);
  if (!type) {
    type = Object.assign({ ...BLANK }, shape, { text }) as Type;
    interned.set(text, type);
  }
  return type as TypeOf<S["kind"]>;
}

/** For what is asked of a type at nearly every op. */
export function memoized<R>(compute: (type: Type) => R): (type: Type) => R {
  const known = new Map<Type, R>();
  return (type) => {
    let result = known.get(type);
    if (result === undefined) {
      result = compute(type);
      known.set(type, result);
    }
    return result;
  };
}

export const typeList = (types: readonly Type[]): string => types.map((type) => type.text).join(", ");

/** Results as they follow `->`: a single one needs no brackets, unless it is itself a function type. */
export function resultList(results: readonly Type[]): string {
  return results.length === 1 && results[0].kind !== "function" ? results[0].text : `(${typeList(results)})`;
}

const mode = (mutable: boolean): string => (mutable ? '"mut"' : '"shared"');

export const intType = (bits: number, unsigned = false): TypeOf<"int"> =>
  intern(`${unsigned ? "ui" : "i"}${bits}`, { kind: "int", bits, unsigned });
export const shapedType = <K extends "tensor" | "memref">(
  kind: K,
  element: Type,
  shape: readonly number[],
): TypeOf<K> =>
  intern(`${kind}<${shape.map((extent) => `${extent < 0 ? "?" : extent}x`).join("")}${element.text}>`, {
    kind: kind as "tensor",
    element,
    rank: shape.length,
    shape,
  }) as Type as TypeOf<K>;
export const tensorType = (element: Type, rank: number): TypeOf<"tensor"> =>
  shapedType("tensor", element, Array(rank).fill(-1));
export const opaqueType = (text: string): Type => intern(text, { kind: "opaque" });
export const floatType = (name: string, bits: number): TypeOf<"float"> => intern(name, { kind: "float", bits });
export const complexType = (element: Type): TypeOf<"complex"> =>
  intern(`complex<${element.text}>`, { kind: "complex", element });
export const vectorType = (element: Type, lanes: number): TypeOf<"vector"> =>
  intern(`vector<${lanes}x${element.text}>`, { kind: "vector", element, lanes });
export const tupleType = (parts: readonly Type[]): TypeOf<"tuple"> =>
  intern(`tuple<${typeList(parts)}>`, { kind: "tuple", parts });
export const functionType = (params: readonly Type[], results: readonly Type[]): FunctionType =>
  intern(`(${typeList(params)}) -> ${resultList(results)}`, { kind: "function", params, results });
export const structType = (name: string): TypeOf<"struct"> =>
  intern(`!nadyaCore.struct<${quote(name)}>`, { kind: "struct", name });
export const unionType = (name: string): TypeOf<"union"> =>
  intern(`!nadyaCore.union<${quote(name)}>`, { kind: "union", name });
export const vecType = (element: Type): TypeOf<"vec"> =>
  intern(`!nadyaCore.vec<${element.text}>`, { kind: "vec", element });
const [sharedRef, mutableRef] = [false, true].map((mutable) =>
  memoized((target: Type) =>
    intern(`!nadyaCore.ref<${target.text}, ${mode(mutable)}>`, { kind: "ref", target, mutable }),
  ),
);
export const refType = (target: Type, mutable = false): TypeOf<"ref"> => (mutable ? mutableRef : sharedRef)(target);
export const lvalueType = memoized(
  (target: Type): TypeOf<"lvalue"> => intern(`!nadyaCore.lvalue<${target.text}>`, { kind: "lvalue", target }),
);
export const fnType = (signature: FunctionType, mutable = false): TypeOf<"fn"> =>
  intern(`!nadyaCore.fn<${signature.text}, ${mode(mutable)}>`, { kind: "fn", signature, mutable });
export const llvmStructType = (parts: readonly Type[]): TypeOf<"llvmStruct"> =>
  intern(`!llvm.struct<(${typeList(parts)})>`, { kind: "llvmStruct", parts });
export const llvmArrayType = (element: Type, length: number): TypeOf<"llvmArray"> =>
  intern(`!llvm.array<${length} x ${element.text}>`, { kind: "llvmArray", element, length });
export const llvmFunctionType = (signature: FunctionType): TypeOf<"llvmFunction"> =>
  intern(`!llvm.func<${signature.results[0]?.text ?? "void"} (${typeList(signature.params)})>`, {
    kind: "llvmFunction",
    signature,
  });

export const BOOL = intType(1);
export const I8 = intType(8);
const U8 = intType(8, true);
export const I32 = intType(32);
export const I64 = intType(64);
export const INDEX = intern("index", { kind: "index" });
export const F16 = floatType("f16", 16);
export const BF16 = floatType("bf16", 16);
export const F32 = floatType("f32", 32);
export const F64 = floatType("f64", 64);
export const UNIT = tupleType([]);
export const STRING = intern("!nadyaCore.string", { kind: "string" });
export const PTR = intern("!llvm.ptr", { kind: "ptr" });

export const isScalar = (type: Type): boolean => type.kind === "int" || type.kind === "index" || type.kind === "float";

/** Whether a tensor can hold it. */
export const isElement = (type: Type): boolean => isScalar(type) || type.kind === "complex";

/** The type of one lane of a vector, and any other type itself. */
export const laneType = (type: Type): Type => (type.kind === "vector" ? type.element : type);

/** What a vector or a tensor is made of, and any other type itself. */
export const scalarIn = (type: Type): Type => (type.kind === "tensor" ? type.element : laneType(type));

/** `element` in the shape of `like`: a vector or a tensor of it if `like` is one. */
export const shapedLike = (like: Type, element: Type): Type =>
  like.kind === "vector"
    ? vectorType(element, like.lanes)
    : like.kind === "tensor"
      ? shapedType("tensor", element, like.shape)
      : element;

export function bitWidth(type: Type): number {
  const lane = laneType(type);
  if (lane.kind === "complex") return 2 * bitWidth(lane.element);
  return lane.kind === "int" || lane.kind === "float" ? lane.bits : 64;
}

export function isUnsigned(type: Type): boolean {
  const lane = laneType(type);
  return lane.kind === "int" && lane.unsigned;
}

export const isFloat = (type: Type): boolean => laneType(type).kind === "float";

export const isHalf = (type: Type): boolean => isFloat(type) && bitWidth(type) === 16;

/** The type in which half floats are computed with, and any other type itself. */
export const widened = (type: Type): Type => (isHalf(scalarIn(type)) ? shapedLike(type, F32) : type);

/** The type that `arith` computes in; it refuses unsigned ones. */
export const signless = (type: Type): Type => (isUnsigned(type) ? shapedLike(type, intType(bitWidth(type))) : type);

/** What a place holds, and any other type itself. */
export const contentType = (type: Type): Type => (type.kind === "lvalue" ? type.target : type);

/** What indexing gives, for the types that can be indexed. */
export function elementType(type: Type): Type | undefined {
  if (type.kind === "string") return U8;
  return type.kind === "tensor" || type.kind === "memref" || type.kind === "vec" || type.kind === "vector"
    ? type.element
    : undefined;
}

/** How many indices name one element. */
export const rankOf = (type: Type): number => (type.kind === "tensor" || type.kind === "memref" ? type.rank : 1);

/** The types written inside this one. The fields of a struct are not: they are in its declaration. */
export function childTypes(type: Type): readonly Type[] {
  switch (type.kind) {
    case "tensor":
    case "vector":
    case "vec":
    case "llvmArray":
      return [type.element];
    case "tuple":
    case "llvmStruct":
      return type.parts;
    case "function":
      return [...type.params, ...type.results];
    case "ref":
    case "lvalue":
      return [type.target];
    case "fn":
    case "llvmFunction":
      return [type.signature];
    default:
      return [];
  }
}

/** The type with `change` applied to each type in it, from the inside out. */
export function mapType(type: Type, change: (type: Type) => Type): Type {
  const inner = childTypes(type).map((child) => mapType(child, change));
  switch (type.kind) {
    case "vec":
      return change(vecType(inner[0]));
    case "tuple":
      return change(tupleType(inner));
    case "function":
      return change(functionType(inner.slice(0, type.params.length), inner.slice(type.params.length)));
    case "ref":
      return change(refType(inner[0], type.mutable));
    case "lvalue":
      return change(lvalueType(inner[0]));
    case "fn":
      return change(fnType(inner[0] as FunctionType, type.mutable));
    default:
      return change(type);
  }
}

/** Narrows a type whose kind the verifier has already established. */
export function expectType<K extends TypeKind>(type: Type, kind: K): TypeOf<K> {
  if (type.kind !== kind) throw new TypeError(`expected a ${kind} type, found ${type.text}`);
  return type as TypeOf<K>;
}

/** The type as a program spells it, for messages and for printed tensors. */
export function displayType(type: Type): string {
  const list = (types: readonly Type[]): string => types.map(displayType).join(", ");
  switch (type.kind) {
    case "int":
      return type.bits === 1 ? "bool" : `${type.unsigned ? "u" : "i"}${type.bits}`;
    case "tensor":
      return `tensor<${displayType(type.element)}, ${type.rank}>`;
    case "vector":
      return `simd<${displayType(type.element)}, ${type.lanes}>`;
    case "tuple":
      return `(${list(type.parts)}${type.parts.length === 1 ? "," : ""})`;
    case "string":
      return "string";
    case "struct":
    case "union":
      return type.name;
    case "vec":
      return `vec<${displayType(type.element)}>`;
    case "ref":
      return `&${type.mutable ? "mut " : ""}${displayType(type.target)}`;
    case "lvalue":
      return displayType(type.target);
    case "fn": {
      const { params, results } = type.signature;
      return `${type.mutable ? "mut " : ""}(${list(params)}) -> ${displayType(results[0] ?? UNIT)}`;
    }
    default:
      return type.text;
  }
}
