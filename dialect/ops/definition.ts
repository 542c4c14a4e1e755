// The form of an op's declaration. The builder, verifier, printer, parser, IRDL, ODS and reference all read it.

import type { Attributes } from "../ir/attributes.ts";
import type { Builder } from "../ir/builder.ts";
import type { Operation, Value } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import type { Type } from "../ir/types.ts";
import type { ScalarRule } from "../meaning/scalars.ts";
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
  /** Changes elements of the tensor in the place, and never its shape or its storage. */
  | "fills"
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
  /** Of an op's only operand: it is variadic, and its values may differ in type. */
  readonly mixed?: boolean;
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

const TRAITS = [
  /** It ends a block. */
  "terminator",
  /** A terminator that leaves the function. */
  "returns",
  /** A terminator that is never reached. */
  "diverges",
  /** It stands directly in a module. */
  "topLevel",
  /** Its regions use no value from outside. */
  "isolated",
  /** Its regions may have several blocks. */
  "branching",
  /** Its regions may run many times. */
  "loop",
  /** Its one region computes an element of its result. */
  "perElement",
  /** It can go if nothing uses its results. Every op with no effect is. */
  "pure",
  /** It runs other code, which is given its operands and makes its results. */
  "call",
  /** It has any number of results, of types that nothing else gives. */
  "anyResults",
  /** The type of its result is looked up in a type's declaration. */
  "declaredResult",
  /** It reads one element of its first operand, a tensor. */
  "extracts",
  /** Its result is its operand's number or tensor, under another name. */
  "forwards",
  /** It applies an operator to each element of its operands, which are broadcast. */
  "broadcasts",
  /** It is short for other ops, which expand-ops puts in its place. */
  "composite",
  /** Only lowering makes it, and the ownership passes do not know it. */
  "lowered",
  /** It belongs to a dialect that we do not know. */
  "unknown",
] as const;
export type Trait = (typeof TRAITS)[number];
export type Traits = Readonly<Record<Trait, boolean>>;

/** Stands for what is around an op, among the numbers of its regions. */
export const OUTSIDE = -1;

/** How control and values flow through an op's regions. */
export interface RegionFlow {
  /** Where control may go on entering the op, or at the end of a region. */
  readonly next: (op: Operation, from: number) => readonly number[];
  /** The last operands of the op or the terminator become the next region's arguments, or the op's results. */
  readonly passesValues?: boolean;
  /** How many arguments of a region the op makes itself, before those. */
  readonly counters?: number;
  /** The op makes one and the same choice on entry and after each region, as a counted loop does. */
  readonly choosesItself?: boolean;
}

/** An op as it is written down. */
export interface OpDeclaration {
  readonly summary: string;
  readonly operands: readonly OperandDefinition[];
  /** What each result must be. There is one, unless `infer` or the trait `anyResults` says otherwise. */
  readonly result?: Constraint;
  /** For the exports, of an op of ours that always has more than one. */
  readonly resultCount?: number;
  /** The result types, where they follow from the operands but not from `result` alone. */
  readonly infer?: (sketch: OpSketch) => readonly (Type | undefined)[];
  readonly attributes?: Readonly<Record<string, AttributeDefinition>>;
  readonly effect: Effect;
  readonly traits?: readonly Trait[];
  readonly successors?: number | "any";
  readonly regions?: number | "any";
  readonly flow?: RegionFlow;
  /** The number of the exit that it takes, if the operands that are known decide that. */
  readonly decide?: (op: Operation, known: readonly (bigint | undefined)[]) => number | undefined;
  /** What it computes from numbers, or from one lane of each operand. */
  readonly compute?: (from: Type, to: Type, predicate: number) => ScalarRule | undefined;
  /** A simpler value that its result equals. `builder` stands before it. */
  readonly fold?: (builder: Builder, op: Operation) => Value | undefined;
  /** For a composite op that is registered from outside: builds what it stands for, and gives its results. */
  readonly expand?: (builder: Builder, op: Operation) => readonly Value[];
  /** What is wrong with it, beyond what the constraints say. */
  readonly verify?: (op: Operation, module: Module) => string | false | undefined;
  readonly syntax?: Syntax;
  /** The attributes that MLIR's generic form needs, and that follow from the op's shape. */
  readonly derived?: (op: Operation) => Attributes;
}

export interface OpDefinition extends OpDeclaration {
  readonly is: Traits;
}

/** Keeps the names as a type, from which `OpName` is made. `traits` go to each. */
export function defineOps<Name extends string>(
  ops: Record<Name, OpDeclaration>,
  ...traits: Trait[]
): Record<Name, OpDefinition> {
  const entries = Object.entries<OpDeclaration>(ops).map(([name, op]) => [name, defineOp(op, ...traits)]);
  return Object.fromEntries(entries);
}

/** With every field present, all definitions have one layout in the engine, which then reads them fast. */
export function defineOp(
  written: OpDeclaration,
  ...more: Trait[]
): { [Field in keyof Required<OpDefinition>]: OpDefinition[Field] } {
  const { summary, operands, result, infer, attributes, effect, successors, regions, flow } = written;
  const { decide, compute, fold, expand, verify, syntax, derived } = written;
  const traits = [...(written.traits ?? []), ...more];
  if (effect === "none" && result) traits.push("pure");
  if (expand) traits.push("composite");
  const is = Object.fromEntries(TRAITS.map((trait) => [trait, traits.includes(trait)])) as Traits;
  return {
    summary,
    operands,
    result,
    resultCount: written.resultCount,
    infer,
    attributes,
    effect,
    traits,
    is,
    successors,
    regions,
    flow,
    decide,
    compute,
    fold,
    expand,
    verify,
    syntax,
    derived,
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
export const fills = operand("fills");
export const projects = operand("projects");
export const ends = operand("ends");
export const variadic = (definition: OperandDefinition): OperandDefinition => ({ ...definition, variadic: true });

export const mixed = (definition: OperandDefinition): OperandDefinition => ({ ...variadic(definition), mixed: true });

/** IRDL gives all the values of a group one type, so a mixed operand is this many groups there. */
export const MIXED_GROUPS = 8;

/** The lengths of the runs of one type. */
export function typeRuns(values: readonly Value[]): number[] {
  const runs: number[] = [];
  values.forEach(({ type }, at) => {
    if (type === values[at - 1]?.type) runs[runs.length - 1]++;
    else runs.push(1);
  });
  return runs;
}

export const required = (kind: AttributeKind, summary?: string): AttributeDefinition => ({ kind, summary });
export const optional = (kind: AttributeKind, summary?: string): AttributeDefinition => ({
  kind,
  optional: true,
  summary,
});
export const flag = (summary?: string): AttributeDefinition => optional("unit", summary);
export const defaulted = (text: string): AttributeDefinition => ({ kind: "any", optional: true, default: text });

export function operandDefinition(definition: OpDeclaration, index: number): OperandDefinition {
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
