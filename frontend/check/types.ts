// Types as the checker sees them: generic, and with unknowns that inference fills in.

import { BOOLEAN, COMPLEX, ELEMENT, FLOAT, INTEGER, NUMBER, SCALAR } from "../../dialect/expansions/operators.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { NONE } from "../../dialect/ir/lists.ts";
import type * as ir from "../../dialect/ir/types.ts";
import { isFloatName, SCALARS } from "../../dialect/meaning/scalar-types.ts";
import type { TypeDecl } from "./items.ts";

/** Which scalars an unknown may still become. */
export { BOOLEAN, COMPLEX, ELEMENT, FLOAT, INTEGER, NUMBER, SCALAR };

export interface Unknown {
  readonly kind: "unknown";
  solution?: Ty;
  /** 0 if it may be any type at all. */
  allowed: number;
  /** What it becomes if nothing decides: a literal's default, or `()` for an expression that never ends. */
  fallback?: "literal" | "unit";
  /** Checks that wait for it. */
  waiters: readonly (() => void)[];
  /** The signature that a template's bound asks of it, from which a lambda takes its types. */
  callable?: Ty;
}

/**
 * Every known type is a head and its arguments, so one function unifies them all. A tensor's arguments are its
 * element and its rank, and a function's are its parameters and then its result.
 */
export interface Known {
  readonly kind: Head;
  readonly args: readonly Ty[];
  /** What tells apart two scalars, two counts or two declared types. */
  readonly id?: string | number | TypeDecl;
}

type Head =
  | "scalar"
  | "complex"
  | "string"
  | "tuple"
  | "tensor"
  | "simd"
  | "vec"
  | "ref"
  | "mutRef"
  | "fn"
  | "mutFn"
  | "declared"
  | "count"
  /** The type of what already had an error. It agrees with everything, so that one mistake gives one message. */
  | "error";

export type Ty = Known | Unknown;

export const SCALAR_TYPES: ReadonlyMap<string, ir.Type> = new Map(SCALARS.map(({ name, type }) => [name, type]));

const KNOWN_SCALARS = new Map(
  [...SCALAR_TYPES.keys()].map((id): [string, Known] => [id, { kind: "scalar", args: NONE, id }]),
);

export const scalar = (name: string): Known => KNOWN_SCALARS.get(name) as Known;
/** A template's argument that is a number or a string. */
export const count = (value: number | string): Known => ({ kind: "count", args: [], id: value });
export const isText = (type: Ty): boolean => kindOf(type) === "count" && typeof idOf(type) === "string";
export const tuple = (parts: readonly Ty[]): Known => ({ kind: "tuple", args: parts });
export const tensor = (element: Ty, rank: number): Known => ({ kind: "tensor", args: [element, count(rank)] });
export const complex = (part: Ty): Known => ({ kind: "complex", args: [part] });
export const vec = (element: Ty): Known => ({ kind: "vec", args: [element] });
export const ref = (target: Ty, mutable = false): Known => ({ kind: mutable ? "mutRef" : "ref", args: [target] });
export const declared = (decl: TypeDecl, args: readonly Ty[]): Known => ({ kind: "declared", args, id: decl });
export const fn = (params: readonly Ty[], result: Ty, mutable = false): Known => ({
  kind: mutable ? "mutFn" : "fn",
  args: [...params, result],
});
export const unknown = (allowed = 0, fallback?: Unknown["fallback"]): Unknown => ({
  kind: "unknown",
  solution: undefined,
  allowed,
  fallback,
  waiters: NONE,
});

export const BOOL = scalar("bool");
export const I32 = scalar("i32");
export const INDEX = scalar("index");
export const F64 = scalar("f64");
export const UNIT = tuple([]);
export const STRING: Known = { kind: "string", args: [] };
export const ERROR: Known = { kind: "error", args: [] };

export const MAX_RANK = 8;

/** The type with solved unknowns at its head skipped. */
export function head(type: Ty): Ty {
  let result = type;
  while (result.kind === "unknown" && result.solution) result = result.solution;
  if (type.kind === "unknown" && type !== result) type.solution = result;
  return result;
}

export function argsOf(type: Ty): readonly Ty[] {
  const known = head(type);
  return known.kind === "unknown" ? NONE : known.args;
}

export const kindOf = (type: Ty): Ty["kind"] => head(type).kind;
export const isRef = (type: Ty): boolean => kindOf(type) === "ref" || kindOf(type) === "mutRef";
export const isFunction = (type: Ty): boolean => kindOf(type) === "fn" || kindOf(type) === "mutFn";
export const isUnit = (type: Ty): boolean => kindOf(type) === "tuple" && argsOf(type).length === 0;
export const paramsOf = (type: Ty): readonly Ty[] => argsOf(type).slice(0, -1);
export const resultOf = (type: Ty): Ty => argsOf(type).at(-1) as Ty;
export const idOf = (type: Ty): Known["id"] => (head(type) as Known).id;
export const declOf = (type: Ty): TypeDecl | undefined =>
  kindOf(type) === "declared" ? (idOf(type) as TypeDecl) : undefined;

/** Whether it is the core library's type of this name. */
export const isCore = (type: Ty, name: string): boolean =>
  declOf(type)?.name === name && declOf(type)?.unit.isLibrary === true;

/** The type of a complex number's parts, and any other type itself. */
export const partOf = (type: Ty): Ty => (kindOf(type) === "complex" ? argsOf(type)[0] : type);

/** A tensor's rank or a vector's lanes. */
export const sizeOf = (type: Ty): number => idOf(argsOf(type)[1]) as number;

/** The bits of the scalars that it is or may become; 0 for any other type. */
export function scalarClass(type: Ty): number {
  const known = head(type);
  if (known.kind === "unknown") return known.allowed;
  if (known.kind !== "scalar") return known.kind === "complex" ? COMPLEX : 0;
  return known.id === "bool" ? BOOLEAN : isFloatName(String(known.id)) ? FLOAT : INTEGER;
}

/** The first type inside `type`, itself included, that passes the test. Shared parts are visited once. */
export function findIn(type: Ty, test: (part: Ty) => boolean, visited?: Set<Ty>): Ty | undefined {
  const known = head(type);
  if (test(known)) return known;
  if (known.kind === "unknown" || known.args.length === 0 || visited?.has(known)) return undefined;
  // Only a type that branches can come to one part twice.
  const seen = visited ?? (known.args.length > 1 ? new Set<Ty>() : undefined);
  seen?.add(known);
  for (const arg of known.args) {
    const found = findIn(arg, test, seen);
    if (found) return found;
  }
  return undefined;
}

const isError = (type: Ty): boolean => type.kind === "error";
export const isUnsettled = (type: Ty): boolean =>
  findIn(type, ({ kind }) => kind === "unknown" || kind === "error") !== undefined;
/** Whether it is that of a number with no suffix, which nothing has decided yet. */
export const isOpenLiteral = (type: Ty): boolean => (head(type) as Unknown).fallback === "literal";
export const hasError = (type: Ty): boolean => findIn(type, isError) !== undefined;

/** Whether it has more than `limit` parts when written out. */
export function isLargerThan(type: Ty, limit: number): boolean {
  let left = limit;
  const overflows = (part: Ty): boolean => --left < 0 || argsOf(part).some(overflows);
  return overflows(type);
}

/** How it passes a limit on types, if it does. */
export function excessOf(type: Ty): string | undefined {
  if (argsOf(type).length === 0) return undefined;
  if (isLargerThan(type, LIMITS.typeSize)) return `has more than ${LIMITS.typeSize} parts`;
  const isDeeper = (part: Ty, left: number): boolean => left < 0 || argsOf(part).some((arg) => isDeeper(arg, left - 1));
  return isDeeper(type, LIMITS.nesting) ? `is nested more than ${LIMITS.nesting} deep` : undefined;
}

const CLASS_NAMES: Record<number, string> = {
  [INTEGER]: "an integer",
  [FLOAT]: "a float",
  [BOOLEAN]: "`bool`",
  [NUMBER]: "a number",
  [INTEGER | BOOLEAN]: "an integer or `bool`",
  [SCALAR]: "a number or `bool`",
};

export const describeClass = (allowed: number): string => CLASS_NAMES[allowed & SCALAR] ?? "a complex number";

/** The type as a program writes it. `nameOf` may give declared types longer names. */
export function show(type: Ty, nameOf = (decl: TypeDecl): string => decl.name): string {
  const known = head(type);
  if (known.kind === "unknown") return known.fallback === "literal" ? (known.allowed & INTEGER ? "i32" : "f64") : "_";
  if (known.kind === "scalar") return String(known.id);
  if (known.kind === "count") return JSON.stringify(known.id);
  const args = known.args.map((arg) => show(arg, nameOf));
  switch (known.kind) {
    case "string":
      return "string";
    case "error":
      return "_";
    case "tuple":
      return `(${args.join(", ")}${args.length === 1 ? "," : ""})`;
    case "ref":
    case "mutRef":
      return `${known.kind === "ref" ? "&" : "&mut "}${args[0]}`;
    case "fn":
    case "mutFn":
      return `${known.kind === "mutFn" ? "mut " : ""}(${args.slice(0, -1).join(", ")}) -> ${args.at(-1)}`;
    default: {
      const name = known.kind === "declared" ? nameOf(known.id as TypeDecl) : known.kind;
      return args.length > 0 ? `${name}<${args.join(", ")}>` : name;
    }
  }
}

/** A name that no other type has. */
export const spell = (type: Ty): string => show(type, ({ unit, name }) => `${unit.path}.${name}`);

/** The type for a message: in backticks, or in words if it is only known to be some kind of number. */
export function describe(type: Ty): string {
  const known = head(type);
  if (known.kind === "unknown" && known.allowed) {
    return describeClass(known.fallback && known.allowed & INTEGER ? INTEGER : known.allowed);
  }
  return isLargerThan(type, 200) ? "a very large type" : `\`${show(type)}\``;
}
