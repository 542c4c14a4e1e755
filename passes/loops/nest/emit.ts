// Turns a tree back into `scf` loops, with vector ops where it has vector loops.

import { Builder } from "../../../dialect/ir/builder.ts";
import { opsWithin, type Region, Value } from "../../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../../dialect/ir/module.ts";
import { buildIf, buildLoop, buildParallel, Cloner } from "../../../dialect/ir/rewrite.ts";
import { BOOL, INDEX, vectorType } from "../../../dialect/ir/types.ts";
import type { Affine } from "../../indices/affine.ts";
import { type Condition, given, mapAtoms, truthOf } from "../../indices/conditions.ts";
import { isCounted } from "../../indices/loops.ts";
import { Cells } from "./cells.ts";
import { accessesOf } from "./dependences.ts";
import type { Nest } from "./lift.ts";
import { AT_LEAST, Numbers } from "./numbers.ts";
import { iterationOf, keyOf, offsetsOf, promotionIn, type Slot, shifted, slotsOfLocal } from "./registers.ts";
import {
  allSteps,
  assignmentsIn,
  type Blocks,
  Cell,
  cellsIn,
  type Formula,
  factsIn,
  type Guard,
  holdsLoops,
  type Loop,
  rangeFacts,
  type Scope,
  type Step,
  type Storage,
} from "./tree.ts";

/** Builds the steps in the place of their nest. That runs only where the test fails, unless there is some `other` way. */
export function replaceNest(
  module: Module,
  nest: Nest,
  steps: readonly Step[],
  test: Condition,
  other?: (builder: Builder) => void,
): void {
  const { root } = nest;
  const builder = Builder.before(module, root);
  const numbers = new Numbers(builder, nest);
  const build = (): void => new NestBuilder(builder, numbers, steps).steps(steps, []);
  if (truthOf(test) && nest.checks.length === 0) build();
  else {
    const holds = nest.checks.reduce(
      (all, check) => numbers.pure("arith.andi", [all, numbers.fixed(check)]),
      numbers.condition(test),
    );
    buildIf(builder, holds, build, () => {
      if (other) return void other(builder);
      const plain = builder.insert(new Cloner().op(root));
      if (nest.isExact)
        for (const loop of [plain, ...opsWithin(plain)].filter(isCounted)) loop.attributes[MARK.hint] = "rare";
    });
  }
  root.erase();
}

/** Where the building stands in a block that is written out. */
interface Copy {
  readonly loop: Loop;
  readonly offset: number;
}

class NestBuilder {
  private readonly cells: Cells;
  private copies: readonly Copy[] = [];

  constructor(
    private readonly builder: Builder,
    private readonly numbers: Numbers,
    steps: readonly Step[],
  ) {
    const cells = assignmentsIn(steps).flatMap(({ target, value }) => [target, ...cellsIn(value)]);
    const storages = cells
      .map(({ storage }) => storage)
      .filter(
        ({ place, extents }) =>
          extents.length > 0 && (place || extents[0].known === undefined || extents[0].known > 64),
      );
    this.cells = new Cells(builder, numbers, [...new Set(storages)]);
  }

  steps(steps: readonly Step[], facts: readonly Affine[]): void {
    for (const step of steps) {
      if (step.kind === "assignment") this.cells.store(this.slot(step.target), this.value(step.value, new Map()));
      else if (step.kind === "scope") this.scope(step, facts);
      else if (step.kind === "guard") this.guard(step, facts);
      else if (step.kind === "blocks") this.blocks(step, facts);
      else if (step.lanes) this.writeOut(step, facts);
      else
        this.promoting(step, facts, () =>
          this.count(step, ...this.numbers.range(step), 1, (counter) => {
            this.numbers.bind(step.counter, counter);
            this.steps(step.body, [...facts, ...rangeFacts(step)]);
          }),
        );
    }
  }

  private region(build: () => void): void {
    this.cells.forget();
    this.numbers.inRegion(build);
    this.cells.forget();
  }

  private branch(condition: Condition | Value, yes: () => void, no: () => void = () => {}): void {
    const truth = condition instanceof Value ? undefined : truthOf(condition);
    if (truth !== undefined) (truth ? yes : no)();
    else
      buildIf(
        this.builder,
        condition instanceof Value ? condition : this.numbers.condition(condition),
        () => this.region(yes),
        () => this.region(no),
      );
  }

  private guard(guard: Guard, facts: readonly Affine[]): void {
    const { condition, body, rest } = guard;
    this.branch(
      condition instanceof Cell
        ? this.cells.load(this.slot(condition))
        : mapAtoms(condition, (atom) => this.inCopy(atom)),
      () => this.steps(body, [...facts, ...factsIn(guard)]),
      () => this.steps(rest, [...facts, ...factsIn(guard, true)]),
    );
  }

  private scope({ locals, body }: Scope, facts: readonly Affine[]): void {
    const { cells, numbers } = this;
    const accesses = accessesOf(body);
    const blank = ({ cell, vector }: Slot): Value => {
      const zero = numbers.constant(0, cell.type);
      return vector ? numbers.splat(zero, vector.lanes as number) : zero;
    };
    const declare = ([local, ...others]: readonly Storage[]): void => {
      const slots = local && slotsOfLocal(local, accesses);
      if (!local) this.steps(body, facts);
      else if (slots) cells.inRegisters(slots, blank, () => declare(others));
      else cells.inMemory(local, () => declare(others));
    };
    declare(locals);
  }

  private writeOut(loop: Loop, facts: readonly Affine[]): void {
    const { copies } = this;
    for (const offset of offsetsOf(loop)) {
      this.copies = [...copies, { loop, offset }];
      this.steps(loop.body, facts);
    }
    this.copies = copies;
  }

  private count(range: Loop | Blocks, start: Value, end: Value, step: number, body: (counter: Value) => void): void {
    const { builder } = this;
    builder.loc = range.loc;
    const isDone = allSteps(range.body).some((inner) => inner.kind === "loop" && (inner.lanes ?? 1) > 1);
    const iteration = (counter: Value): void => {
      const loop = (builder.block.region as Region).op;
      if (!holdsLoops(range.body) && (isDone || (range.kind === "loop" && range.isRemainder)))
        loop.attributes[MARK.hint] = "final";
      this.region(() => body(counter));
    };
    if (range.isParallel) buildParallel(builder, start, end, iteration);
    else buildLoop(builder, start, end, [], iteration, this.numbers.constant(step));
  }

  private blocks(blocks: Blocks, facts: readonly Affine[]): void {
    const { numbers } = this;
    const { counter, size, done } = blocks;
    const [low, high] = numbers.range(blocks);
    const [zero, width] = [numbers.constant(0), numbers.constant(size)];
    const whole = numbers.pure("arith.divui", [
      numbers.pure("arith.maxsi", [numbers.pure("arith.subi", [high, low]), zero]),
      width,
    ]);
    const startOf = (number: Value): Value =>
      numbers.pure("arith.addi", [low, numbers.pure("arith.muli", [number, width])]);
    const [end, last] = [startOf(whole), numbers.pure("arith.subi", [high, width])];
    const one = (next: Value): void => {
      const start = done ? numbers.pure("arith.minsi", [next, last]) : next;
      numbers.bind(counter, start);
      if (done) numbers.bind(done, numbers.pure("arith.subi", [next, start]));
      this.steps(blocks.body, [...facts, ...factsIn(blocks)]);
    };
    // A block that is moved back touches the one before it, so one thread runs both.
    const task = (number: Value): void => {
      const [from, to] = [startOf(number), numbers.pure("arith.addi", [startOf(number), width])];
      if (!done) one(from);
      else {
        const isLast = numbers.pure("arith.cmpi", [to, end], BOOL, AT_LEAST);
        this.count(
          { ...blocks, isParallel: false },
          from,
          numbers.pure("arith.select", [isLast, high, to], INDEX),
          size,
          one,
        );
      }
    };
    if (blocks.isParallel) this.count(blocks, zero, whole, 1, task);
    else this.promoting(blocks, facts, () => this.count(blocks, low, done ? high : end, size, one));
    numbers.bind(counter, end);
    this.steps(blocks.rest, [...facts, ...factsIn(blocks, true)]);
  }

  private promoting(loop: Loop | Blocks, facts: readonly Affine[], build: () => void): void {
    const { cells } = this;
    // The slots of a promotion know nothing of the blocks that are being written out around it.
    const promotion = this.copies.length === 0 ? promotionIn(loop, facts) : undefined;
    const [read, written] = [promotion?.read ?? [], promotion?.written ?? []].map((slots) =>
      [...new Map(slots.map((slot) => [keyOf(slot), slot])).values()].filter(
        (slot) => !cells.registers.has(keyOf(slot)),
      ),
    );
    if (!promotion || read.length + written.length === 0) build();
    else
      this.branch(given(facts, promotion.runs), () =>
        cells.inRegisters(
          [...read, ...written],
          (slot) => cells.load(slot),
          () => {
            build();
            for (const slot of written) cells.storeInMemory(slot, cells.load(slot));
          },
        ),
      );
  }

  /** A vector loop's counter then stands for the lane. */
  private inCopy(form: Affine): Affine {
    return this.copies.reduce((sum, { loop, offset }) => sum.with(loop.counter, iterationOf(loop, offset)), form);
  }

  private slot(cell: Cell): Slot {
    return this.copies.reduce<Slot>((slot, { loop, offset }) => shifted(slot, loop, offset), { cell, offset: 0 });
  }

  private value(formula: Formula, made: Map<Formula, Value>): Value {
    if (!made.has(formula)) made.set(formula, this.compute(formula, made));
    return made.get(formula) as Value;
  }

  private compute(formula: Formula, made: Map<Formula, Value>): Value {
    const { numbers } = this;
    const vector = this.copies.find(({ loop }) => loop.lanes !== 1)?.loop;
    const lanes = vector?.lanes ?? 1;
    switch (formula.kind) {
      case "cell":
        return this.cells.load(this.slot(formula));
      case "fixed":
        return numbers.fixed(formula.value);
      case "number":
        return numbers.constant(formula.number, formula.type);
      case "index": {
        const index = this.inCopy(formula.index);
        const first = numbers.index(vector ? index.with(vector.counter, 0) : index);
        const step = vector && index.factorOf(vector.counter);
        return step
          ? numbers.pure("arith.addi", [numbers.splat(first, lanes), numbers.ramp(step, lanes, INDEX)])
          : first;
      }
      case "op": {
        const { name, type, attributes, loc } = formula;
        const operands = formula.operands.map((operand) => this.value(operand, made));
        this.builder.loc = loc;
        return operands.some((operand) => operand.type.kind === "vector")
          ? numbers.pure(
              name,
              operands.map((operand) => numbers.splat(operand, lanes)),
              vectorType(type, lanes),
              attributes,
            )
          : numbers.pure(name, operands, type, attributes);
      }
    }
  }
}
