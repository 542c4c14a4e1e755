// The form of an op's declaration. The builder, verifier, printer, parser, IRDL, ODS and reference all read it.

import type { Attributes } from "../attributes.ts";
import type { Operation } from "../ir.ts";
import type { Module } from "../module.ts";
import type { Type } from "../types.ts";
import type { Constraint } from "./constraints.ts";

/** What an op does to an operand. */
export type Role =
  /** Looks at it, and leaves it as it was. */
  | "reads"
  /** Takes the value; a place is left empty. */
  | "consumes"
  /** Lends it to the result, for writing if the result is a mutable borrow. */
  | "borrows"
  /** Replaces what the place holds. */
  | "writes"
  /** Changes what the place holds, which must be there before. */
  | "updates"
  /** Names a part of it, without touching it yet. */
  | "projects"
  /** Says that the variable's block ends. */
  | "ends";

/** What an op does besides yielding its result and playing its operands' roles. */
export type Effect =
  /** Nothing: the result depends on the operands alone. */
  | "none"
  /** It reads or writes memory, or allocates. */
  | "memory"
  /** It may panic. */
  | "panics"
  /** It may do anything: print, call a function, run a written copy or drop. */
  | "any";

export interface OperandDefinition {
  readonly name: string;
  readonly type: Constraint;
  readonly role: Role;
  /** Only the last operand may be. */
  readonly variadic?: boolean;
}

export type AttributeKind = "unit" | "string" | "integer" | "symbol" | "type" | "list" | "dense" | "elements" | "any";

export interface AttributeDefinition {
  readonly kind: AttributeKind;
  readonly optional?: boolean;
  /** The strings that it may be. */
  readonly oneOf?: readonly string[];
  /** The value, as text, that means the same as leaving it out. `mlir-opt` writes these; we do not. */
  readonly default?: string;
  readonly summary?: string;
}

/** What is known of an op before it exists. */
export interface OpSketch {
  readonly operandTypes: readonly Type[];
  readonly attributes: Attributes;
  readonly module: Module;
}

/** An op's short form. See `text/directives.ts` for the words of `format`. */
export interface Syntax {
  readonly format: string;
  /** The types that the form spells out. */
  readonly shown: (op: Operation) => readonly Type[];
  /** The result types, from the types that were spelled out. */
  readonly results: (shown: readonly Type[], attributes: Attributes) => readonly (Type | undefined)[];
  /** The keywords of the `predicate` attribute, by its value. */
  readonly predicates?: readonly string[];
}

export interface OpDefinition {
  readonly summary: string;
  readonly operands: readonly OperandDefinition[];
  /** No op has more than one result. */
  readonly result?: Constraint;
  /** The result types, where they follow from the operands but not from `result` alone. */
  readonly infer?: (sketch: OpSketch) => readonly (Type | undefined)[];
  readonly attributes?: Readonly<Record<string, AttributeDefinition>>;
  readonly effect: Effect;
  /** Where the op may stand. Without it: anywhere in a function but at the end of a block. */
  readonly position?: "terminator" | "module";
  readonly successors?: number;
  readonly region?: boolean;
  /** Only lowering makes it, and the ownership passes do not know it. */
  readonly lowered?: boolean;
  /** What is wrong with it, beyond what the constraints say. */
  readonly verify?: (op: Operation, module: Module) => string | false | undefined;
  readonly syntax?: Syntax;
}

/** Keeps the names as a type, from which `OpName` is made. */
export function defineOps<Name extends string>(ops: Record<Name, OpDefinition>): Record<Name, OpDefinition> {
  for (const name in ops) ops[name] = complete(ops[name]);
  return ops;
}

/** With every field present, all declarations have one layout in the engine, which then reads them fast. */
function complete(written: OpDefinition): { [Field in keyof Required<OpDefinition>]: OpDefinition[Field] } {
  const { summary, operands, result, infer, attributes, effect } = written;
  const { position, successors, region, lowered, verify, syntax } = written;
  return {
    summary,
    operands,
    result,
    infer,
    attributes,
    effect,
    position,
    successors,
    region,
    lowered,
    verify,
    syntax,
  };
}

const operand =
  (role: Role) =>
  (name: string, type: Constraint): OperandDefinition => ({ name, type, role });

export const reads = operand("reads");
export const consumes = operand("consumes");
export const borrows = operand("borrows");
export const writes = operand("writes");
export const updates = operand("updates");
export const projects = operand("projects");
export const ends = operand("ends");
export const variadic = (definition: OperandDefinition): OperandDefinition => ({ ...definition, variadic: true });

export const required = (kind: AttributeKind, summary?: string): AttributeDefinition => ({ kind, summary });
export const optional = (kind: AttributeKind, summary?: string): AttributeDefinition => ({
  kind,
  optional: true,
  summary,
});
export const flag = (summary?: string): AttributeDefinition => optional("unit", summary);
export const defaulted = (text: string): AttributeDefinition => ({ kind: "any", optional: true, default: text });

export function operandDefinition(definition: OpDefinition, index: number): OperandDefinition {
  return definition.operands[Math.min(index, definition.operands.length - 1)];
}

export const roleOf = (op: Operation, index: number): Role => operandDefinition(op.definition, index).role;

export const typesOf = (values: readonly { type: Type }[]): Type[] => values.map((value) => value.type);

/** A complaint unless the two lists of types are the same. */
export function expectTypes(what: string, found: readonly Type[], wanted: readonly Type[]): string | undefined {
  if (found.length === wanted.length && found.every((type, index) => type === wanted[index])) return undefined;
  const list = (types: readonly Type[]): string => `(${types.map((type) => type.text).join(", ")})`;
  return `${what} must be ${list(wanted)}, not ${list(found)}`;
}
