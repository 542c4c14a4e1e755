// Lifts a nest of `scf` loops into a tree. It changes nothing in the IR.

import { type Block, isDefinedIn, type Operation, opsWithin, type Value } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { BOOL, contentType, INDEX, isFloat, isScalar, type Type } from "../../../dialect/ir/types.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { Affine, Variable } from "../../indices/affine.ts";
import { atomsOf, factsOf, given, truthOf } from "../../indices/conditions.ts";
import { isCounted, isParallel } from "../../indices/loops.ts";
import { actionsOf, isChange, isSamePlace, overlaps, type Place, placeOf } from "../../ownership/analysis/places.ts";
import { isCostly } from "./operations.ts";
import { type Demand, IndexReader, type Parameter, Unliftable } from "./read-indices.ts";
import {
  assignment,
  Cell,
  type Formula,
  factsIn,
  type Guard,
  guarded,
  partsOf,
  rangeFacts,
  type Step,
  Storage,
  scoped,
} from "./tree.ts";

const MAX_OPS = 600;
/** A formula with more float operations than this is not moved into the loops that use it. */
const MAX_REPEATED = 2;

export interface Nest {
  readonly root: Operation;
  readonly steps: readonly Step[];
  readonly parameters: ReadonlyMap<Variable, Parameter>;
  readonly demands: readonly Demand[];
  /** Fixed conditions that the nest checks. */
  readonly checks: readonly Value[];
  /** Whether a demand can fail only where the nest would panic. */
  readonly isExact: boolean;
}

export function lift(root: Operation, facts: TypeFacts): Nest | Unliftable {
  try {
    return new Lifter(root, facts).nest();
  } catch (error) {
    if (error instanceof Unliftable) return error;
    throw error;
  }
}

/** Arithmetic that is safe with any operands. */
function isArithmetic(op: Operation): boolean {
  const divisor = /^arith\.(div|rem)[su]i$/.test(op.name) ? (constantOf(op.operands[1]) ?? 0) : 1;
  const computes = op.definition.compute !== undefined || op.name === "arith.constant";
  return computes && divisor > 0 && [...op.operands, ...op.results].every(({ type }) => isScalar(type));
}

/** An `scf.if` that is no more than a choice between two cheap values. */
const isChoice = (op: Operation): boolean =>
  op.name === "scf.if" &&
  op.results.length === 1 &&
  isScalar(op.result.type) &&
  opsWithin(op).length < 16 &&
  opsWithin(op).every(
    (inner) => inner.is.terminator || isChoice(inner) || (isArithmetic(inner) && !isCostly(inner.name)),
  );

class Lifter {
  private readonly indices: IndexReader;
  private readonly ops: readonly Operation[];
  private readonly changed: readonly Place[];
  private readonly fixed = new Map<Value, boolean>();
  private readonly formulas = new Map<Value, Formula>();
  private readonly cells = new Map<Value, Cell>();
  private readonly storages = new Map<Storage, Place>();
  /** Storage that may change between the making of a formula and its use. */
  private readonly changing = new Set<Storage>();
  /** Ops with the same number have no assignment, loop or branch between them. */
  private readonly stretches = new Map<Operation, number>();
  private readonly checks: Value[] = [];
  private locals: Storage[] = [];
  private steps: Step[] = [];
  private isExact = true;

  constructor(
    private readonly root: Operation,
    facts: TypeFacts,
  ) {
    this.indices = new IndexReader(
      (value) => this.isFixed(value),
      (value) => isDefinedIn(value, root),
    );
    this.ops = opsWithin(root);
    if (this.ops.length > MAX_OPS) throw new Unliftable(root, "it is too large");
    this.changed = this.ops.flatMap((op) => actionsOf(op, facts).filter(isChange)).map(({ place }) => place);
    let stretch = 0;
    for (const op of this.ops) {
      this.stretches.set(op, stretch);
      const owner = op.is.terminator ? (op.parent as Operation) : op;
      if (op.name === "nadyaCore.assign" || (owner.regions.length > 0 && !isChoice(owner))) stretch++;
    }
  }

  nest(): Nest {
    this.loop(this.root);
    const { root, steps, checks, isExact, indices } = this;
    return { root, steps, checks, isExact, parameters: indices.parameters, demands: indices.demands };
  }

  /** Whether it is the same all through the nest, and can be computed before it. */
  private isFixed(value: Value): boolean {
    const { op } = value;
    if (!isDefinedIn(value, this.root)) return true;
    if (!op) return false;
    if (!this.fixed.has(value)) {
      const isUnchanged = (): boolean => !this.changed.some((place) => overlaps(place, placeOf(op.operands[0])));
      // Only numbers are assigned in a nest, so extents and borrows stay as they are.
      const isSafe =
        isArithmetic(op) ||
        /^nadyaCore\.(dim|field|access)$/.test(op.name) ||
        (op.name === "nadyaCore.read" && op.result.users.every(({ name }) => name === "nadyaCore.dim")) ||
        (op.name === "nadyaCore.copy" && isScalar(value.type) && isUnchanged());
      this.fixed.set(value, isSafe && op.operands.every((operand) => this.isFixed(operand)));
    }
    return this.fixed.get(value) as boolean;
  }

  private block(block: Block | undefined, results: readonly Cell[] = []): readonly Step[] {
    const { locals, steps } = this;
    [this.locals, this.steps] = [[], []];
    for (const op of block?.ops() ?? []) if (!op.is.terminator) this.statement(op);
    results.forEach((cell, at) => {
      this.steps.push(assignment(cell, this.formula((block as Block).terminator.operands[at])));
    });
    const body = scoped(this.locals, this.steps);
    [this.locals, this.steps] = [locals, steps];
    return body;
  }

  private statement(op: Operation): void {
    const [first, second] = op.operands;
    if (op.results.length === 1 && this.isFixed(op.result)) return;
    if (isCounted(op)) this.loop(op);
    else if (isChoice(op)) {
      for (const inner of op.blocks.flatMap((block) => block.ops())) if (!inner.is.terminator) this.statement(inner);
      const inputs = [first, ...op.blocks.map(({ terminator }) => terminator.operands[0])];
      this.define(op, "arith.select", inputs);
    } else if (op.name === "scf.if") this.branch(op);
    else if (isArithmetic(op)) this.define(op, op.name, op.operands);
    else if (op.name === "nadyaCore.element") this.cells.set(op.result, this.element(op));
    else if (op.name === "nadyaCore.assign") this.steps.push(assignment(this.cell(first, op), this.formula(second)));
    else if (op.name === "nadyaCore.copy" || op.name === "nadyaCore.move") this.keep(op, this.cell(first, op));
    else if (op.name === "nadyaCore.push" && isScalar(first.type)) {
      const cell = this.local(first.type, op, this.formula(first));
      this.changing.add(cell.storage);
      this.cells.set(op.result, cell);
    } else if (op.name === "nadyaCore.check" && this.isFixed(first)) {
      this.checks.push(first);
      this.isExact &&= op.parent?.is.loop === true;
    } else if (op.name === "nadyaCore.check") this.require(op);
    else if (op.name !== "nadyaCore.scope_end" || !this.cells.has(first))
      throw new Unliftable(op, op.is.call ? "it makes a call" : "it does more than arithmetic on elements");
  }

  /** A check of indices, such as a slice's, becomes part of the nest's test. */
  private require(check: Operation): void {
    const condition = this.indices.condition(check.operands[0]);
    if (!condition || truthOf(condition) === false || factsOf(condition).length < atomsOf(condition).length)
      throw new Unliftable(check, "it may panic");
    for (const fact of factsOf(condition)) this.indices.demand(fact, fact.plus(1));
    this.isExact = false;
  }

  private loop(op: Operation): void {
    const { indices } = this;
    const [start, end, step] = op.operands;
    const isPlain = op.operands.length === 3 && start.type === INDEX && constantOf(step) === 1n && !op.has(MARK.hint);
    const [lower, upper] = isPlain ? [indices.bounds(start, "arith.maxsi"), indices.upperBounds(start, end)] : [];
    if (!lower || !upper) throw new Unliftable(op, "a loop's range is not linear in the counters");
    const counter = new Variable(Math.max(...[...lower, ...upper].map(({ limit }) => limit)));
    indices.counters.set(op.blocks[0].args[0], counter);
    const range = { counter, lower, upper, body: [], loc: op.loc, isParallel: isParallel(op) };
    const body = indices.assuming(rangeFacts(range), () => this.block(op.blocks[0]));
    this.steps.push({ kind: "loop", ...range, body });
  }

  private branch(op: Operation): void {
    const { indices } = this;
    if (!op.results.every(({ type }) => isScalar(type)))
      throw new Unliftable(op, "it does more than arithmetic on elements");
    const read = indices.condition(op.operands[0]);
    const condition = read ? given(indices.facts, read) : this.local(BOOL, op, this.formula(op.operands[0]));
    const results = op.results.map(({ type }) => this.local(type, op));
    const guard: Guard = { kind: "guard", condition, body: [], rest: [] };
    const truth = condition instanceof Cell ? undefined : truthOf(condition);
    const [body, rest] = [false, true].map((isRest) => {
      const [known, count] = [factsIn(guard, isRest), indices.demands.length];
      if (truth === isRest) return [];
      const arm = indices.assuming(known, () => this.block(op.regions[Number(isRest)].blocks[0], results));
      const isKnown = !(condition instanceof Cell) && known.length === atomsOf(condition).length;
      this.isExact &&= isKnown || indices.demands.length === count;
      return arm;
    });
    this.steps.push(...(condition instanceof Cell ? [{ ...guard, body, rest }] : guarded(condition, body, rest)));
    op.results.forEach((result, at) => {
      this.formulas.set(result, results[at]);
    });
  }

  private define(op: Operation, name: OpName, inputs: readonly Value[]): void {
    const operands = inputs.map((input) => this.formula(input));
    const attributes = name === op.name ? op.attributes : {};
    this.keep(op, { kind: "op", name, attributes, operands, type: op.result.type, loc: op.loc });
  }

  /** A formula stands where it is used, unless it might give something else there, or would cost more. */
  private keep(op: Operation, formula: Formula): void {
    const isFar = op.result.users.some((user) => this.stretches.get(user) !== this.stretches.get(op));
    const parts = isFar ? [...partsOf([formula])] : [];
    const work = parts.filter((part) => part.kind === "op").filter(({ name, type }) => isFloat(type) || isCostly(name));
    const needsLocal =
      parts.some((part) => part.kind === "cell" && this.changing.has(part.storage)) ||
      work.length > MAX_REPEATED ||
      work.some(({ name }) => isCostly(name));
    this.formulas.set(op.result, needsLocal ? this.local(formula.type, op, formula) : formula);
  }

  private formula(value: Value): Formula {
    const [counter, { type }] = [this.indices.counters.get(value), value];
    if (!this.formulas.has(value))
      this.formulas.set(
        value,
        counter ? { kind: "index", index: Affine.of(counter), type } : { kind: "fixed", value, type },
      );
    return this.formulas.get(value) as Formula;
  }

  private local(type: Type, { loc }: Operation, value?: Formula): Cell {
    const cell = new Cell(new Storage(type, []), [], loc);
    this.locals.push(cell.storage);
    if (value) this.steps.push(assignment(cell, value));
    return cell;
  }

  private cell(place: Value, user: Operation): Cell {
    return (
      this.cells.get(place) ??
      new Cell(
        this.storage(place, contentType(place.type), user, () => []),
        [],
        user.loc,
      )
    );
  }

  private element(op: Operation): Cell {
    const [whole, ...operands] = op.operands;
    const { kind } = contentType(whole.type);
    if (kind !== "tensor" && kind !== "vec")
      throw new Unliftable(op, "it indexes something other than a tensor or a `vec`");
    const extentOf = (axis: number): Affine => {
      const known = op.dense("extents")[axis] ?? -1;
      return known >= 0 ? Affine.of(known) : this.indices.parameter(whole, axis);
    };
    const storage = this.storage(whole, contentType(op.result.type), op, () =>
      operands.map((_, axis) => extentOf(axis)),
    );
    const indices = operands.map((operand, axis) => {
      const index = this.indices.exact(operand);
      if (!index) throw new Unliftable(op, "an index is not linear in the counters");
      this.indices.demand(index, storage.extents[axis]);
      return index;
    });
    return new Cell(storage, indices, op.loc);
  }

  private storage(value: Value, element: Type, user: Operation, extents: () => Affine[]): Storage {
    if (!isScalar(element) || !this.isFixed(value)) throw new Unliftable(user, "its elements are not plain numbers");
    const place = placeOf(value);
    const isChanged = this.changed.some((other) => overlaps(other, place));
    for (const [storage, other] of this.storages) {
      if (isSamePlace(other, place)) return storage;
      if (isChanged && overlaps(other, place)) throw new Unliftable(user, "two of its places may be the same one");
    }
    const storage = new Storage(element, extents(), value);
    this.storages.set(storage, place);
    if (isChanged) this.changing.add(storage);
    return storage;
  }
}
