// A loop nest as an immutable tree, on which a rewrite can be tried and thrown away.
// It only reads and writes numbers, at affine indices. Nothing in it can panic, so only its dependences order it.

import type { Attributes } from "../../../dialect/ir/attributes.ts";
import type { Value } from "../../../dialect/ir/graph.ts";
import type { Location } from "../../../dialect/ir/location.ts";
import { contentType, type Type } from "../../../dialect/ir/types.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { spacingOf } from "../../../dialect/ops/windows.ts";
import { Affine, atLeast, type Term, type Variable } from "../../indices/affine.ts";
import { type Condition, factsOf, mapAtoms, negation, truthOf } from "../../indices/conditions.ts";

let buffersMade = 0;

/** A tensor, a `vec` or, with no extents, a variable. */
export class Storage {
  readonly id = buffersMade++;

  constructor(
    readonly element: Type,
    readonly extents: readonly Affine[],
    /** Where the program keeps it. What a `Scope` declares has no place. */
    readonly place?: Value,
  ) {}
}

export class Cell {
  readonly kind = "cell";
  readonly key: string;

  constructor(
    readonly storage: Storage,
    readonly indices: readonly Affine[],
    readonly loc: Location,
  ) {
    this.key = `${storage.id}[${indices.map(({ key }) => key)}]`;
  }

  get type(): Type {
    return this.storage.element;
  }

  has(variable: Variable): boolean {
    return this.indices.some((index) => index.has(variable));
  }

  with(variable: Variable, value: Term): Cell {
    if (!this.has(variable)) return this;
    return new Cell(
      this.storage,
      this.indices.map((index) => index.with(variable, value)),
      this.loc,
    );
  }

  /** Whether a step of the counter leads to the next element in memory, or the one before, where vectors can be loaded. */
  isContiguousIn(counter: Variable, direction = 1): boolean {
    const { place } = this.storage;
    const last = this.indices.length - 1;
    return (
      last >= 0 &&
      this.indices.every((index, axis) => index.factorOf(counter) === (axis === last ? direction : 0)) &&
      (!place || (contentType(place.type).kind === "tensor" && spacingOf(place) !== "strided"))
    );
  }
}

export interface Computation {
  readonly kind: "op";
  readonly name: OpName;
  readonly attributes: Attributes;
  readonly operands: readonly Formula[];
  readonly type: Type;
  readonly loc: Location;
}

/** Parts are shared, so a walk must remember where it has been. */
export type Formula =
  | Cell
  | Computation
  | { readonly kind: "index"; readonly index: Affine; readonly type: Type }
  /** A value that is the same all through the nest. */
  | { readonly kind: "fixed"; readonly value: Value; readonly type: Type }
  | { readonly kind: "number"; readonly number: number | bigint; readonly type: Type };

export interface Assignment {
  readonly kind: "assignment";
  readonly target: Cell;
  readonly value: Formula;
  /** The same object in all that rewrites make of one assignment. */
  readonly origin: object;
}

/** A counter runs from the largest of `lower`, up to the smallest of `upper`. */
export interface Range {
  readonly counter: Variable;
  readonly lower: readonly Affine[];
  readonly upper: readonly Affine[];
  readonly body: readonly Step[];
  readonly loc: Location;
  readonly isParallel?: boolean;
}

export interface Loop extends Range {
  readonly kind: "loop";
  /** It goes through one block, and is written out, or runs as vectors of this many lanes. The only real loop in it is one through a block that could not become vectors. */
  readonly lanes?: number;
  /** The first lane of each of its vectors is the last iteration, as suits a walk down through memory. */
  readonly descends?: boolean;
  /** It does what is left over beside a faster loop, and is not worth more code. */
  readonly isRemainder?: boolean;
}

/** A loop over whole blocks. The counter is the start of one. */
export interface Blocks extends Range {
  readonly kind: "blocks";
  readonly size: number;
  /** Runs once afterwards, with the counter at the end of the last block. */
  readonly rest: readonly Step[];
  /** With this, the last block is moved back to end with the range, and `done` of its iterations have already run. */
  readonly done?: Variable;
}

export interface Guard {
  readonly kind: "guard";
  /** A cell is a flag that neither arm changes. */
  readonly condition: Condition | Cell;
  readonly body: readonly Step[];
  readonly rest: readonly Step[];
}

export interface Scope {
  readonly kind: "scope";
  readonly locals: readonly Storage[];
  readonly body: readonly Step[];
}

export type Step = Assignment | Loop | Blocks | Guard | Scope;

export const assignment = (target: Cell, value: Formula): Assignment => ({
  kind: "assignment",
  target,
  value,
  origin: {},
});

export const scoped = (locals: readonly Storage[], body: readonly Step[]): readonly Step[] =>
  locals.length > 0 ? [{ kind: "scope", locals, body }] : body;

export function guarded(condition: Condition, body: readonly Step[], rest: readonly Step[] = []): readonly Step[] {
  const truth = body.length + rest.length === 0 || truthOf(condition);
  return truth === undefined ? [{ kind: "guard", condition, body, rest }] : truth ? body : rest;
}

export const childrenOf = (step: Step): readonly Step[] =>
  step.kind === "assignment" ? [] : "rest" in step ? [...step.body, ...step.rest] : step.body;

/** Each step, before those inside it. */
export const allSteps = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => [step, ...allSteps(childrenOf(step))]);

export const assignmentsIn = (steps: readonly Step[]): Assignment[] =>
  allSteps(steps).filter((step) => step.kind === "assignment");

/** Whether it becomes a loop in the IR. */
export const isRealLoop = (step: Step): boolean => step.kind === "blocks" || (step.kind === "loop" && !step.lanes);

export const holdsLoops = (steps: readonly Step[]): boolean =>
  steps.some((step) => isRealLoop(step) || holdsLoops(childrenOf(step)));

export const holds = (steps: readonly Step[], origin: object): boolean =>
  steps.some((step) => (step.kind === "assignment" ? step.origin === origin : holds(childrenOf(step), origin)));

export const rangeFacts = ({ counter, lower, upper }: Range, size = 1): Affine[] => [
  ...lower.map((bound) => atLeast(counter, bound)),
  ...upper.map((bound) => atLeast(bound.minus(size), counter)),
];

/** That a range has at least `size` iterations. */
export const roomFacts = ({ lower, upper }: Range, size = 1): Affine[] =>
  lower.flatMap((low) => upper.map((high) => atLeast(high.minus(size), low)));

/** What is known in a step's body, or in its rest. */
export function factsIn(step: Step, isRest = false): Affine[] {
  if (step.kind === "loop") return rangeFacts(step);
  if (step.kind === "blocks")
    return isRest
      ? rangeFacts({ ...step, upper: [] })
      : [...rangeFacts(step, step.size), ...(step.done ? [Affine.of(step.done)] : [])];
  if (step.kind !== "guard" || step.condition instanceof Cell) return [];
  return factsOf(isRest ? negation(step.condition) : step.condition);
}

export type Rewrite = (step: Step, facts: readonly Affine[]) => readonly Step[];

/** A step with its children rewritten. */
export function inside<S extends Step>(step: S, facts: readonly Affine[], rewrite: Rewrite): S {
  if (step.kind === "assignment") return step;
  const rewritten = (steps: readonly Step[], isRest: boolean): Step[] => {
    const known = [...facts, ...factsIn(step, isRest)];
    return steps.flatMap((child) => rewrite(child, known));
  };
  return { ...step, body: rewritten(step.body, false), ...("rest" in step && { rest: rewritten(step.rest, true) }) };
}

/** Each part of some formulas once, after its operands. */
export function partsOf(formulas: readonly Formula[], into = new Set<Formula>()): Set<Formula> {
  for (const formula of formulas) {
    if (into.has(formula)) continue;
    if (formula.kind === "op") partsOf(formula.operands, into);
    into.add(formula);
  }
  return into;
}

export const cellsIn = (formula: Formula): Cell[] => [...partsOf([formula])].filter((part) => part.kind === "cell");

/** Changes every cell and every index. */
export function mapLeaves(
  steps: readonly Step[],
  onCell: (cell: Cell) => Cell,
  onIndex: (index: Affine) => Affine = (index) => index,
): Step[] {
  const seen = new Map<Formula, Formula>();
  const onFormula = (formula: Formula): Formula => {
    if (formula.kind === "cell") return onCell(formula);
    if (formula.kind === "index") return { ...formula, index: onIndex(formula.index) };
    if (formula.kind !== "op") return formula;
    if (!seen.has(formula)) seen.set(formula, { ...formula, operands: formula.operands.map(onFormula) });
    return seen.get(formula) as Formula;
  };
  const onStep = (step: Step): Step => {
    if (step.kind === "assignment") return { ...step, target: onCell(step.target), value: onFormula(step.value) };
    const whole = { ...step, body: step.body.map(onStep), ...("rest" in step && { rest: step.rest.map(onStep) }) };
    if (whole.kind === "scope") return whole;
    if (whole.kind !== "guard") return { ...whole, lower: whole.lower.map(onIndex), upper: whole.upper.map(onIndex) };
    const { condition } = whole;
    return { ...whole, condition: condition instanceof Cell ? onCell(condition) : mapAtoms(condition, onIndex) };
  };
  return steps.map(onStep);
}

/** The extents of locals must not have the variable. */
export const substitute = (steps: readonly Step[], variable: Variable, value: Term): Step[] =>
  mapLeaves(
    steps,
    (cell) => cell.with(variable, value),
    (index) => index.with(variable, value),
  );
