// A function as the ownership analyses see it: numbered roots, and the steps that act on them.
import { ControlFlow } from "../../dialect/cfg.ts";
import { type Block, type Operation, opsWithin, type Value } from "../../dialect/ir.ts";
import type { Module } from "../../dialect/module.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import type { TypeFacts } from "../../dialect/type-facts.ts";
import { contentType } from "../../dialect/types.ts";
import { type Action, actionsOf, usersOfParts } from "./places.ts";

/** One point in time. Each block starts with a step that has no op and defines its arguments. */
export interface Step {
  readonly number: number;
  readonly block: number;
  /** One op, or a run of pushes or scope ends. */
  readonly ops: Operation[];
  readonly actions: Action[];
  readonly defines: Value[];
}

export const isPanic = (step: Step): boolean => step.ops[0]?.name === "nadyaCore.panic";

function continuesRun(step: Step, op: Operation): boolean {
  const last = step.ops.at(-1);
  if (last?.name !== op.name) return false;
  if (op.name === "nadyaCore.scope_end")
    return last.next === op && Object.is(last.integer("depth"), op.integer("depth"));
  return op.name === "nadyaCore.push" && last.next === op;
}

export class Timeline {
  readonly facts: TypeFacts;
  readonly flow: ControlFlow;
  readonly steps: Step[] = [];
  readonly stepsOf: Step[][] = [];
  /** The variables and values that ownership can be about, in the order of their definitions. */
  readonly roots: Value[] = [];
  private readonly ids = new Map<Value, number>();

  constructor(
    readonly module: Module,
    readonly func: Operation,
  ) {
    this.facts = module.facts;
    this.flow = new ControlFlow(func);
    this.flow.blocks.forEach((block, number) => {
      this.stepsOf.push([]);
      this.define(this.addStep(number), block.args);
      this.addOps(block, number);
    });
  }

  /** -1 for a value that is no root. */
  idOf(value: Value): number {
    return this.ids.get(value) ?? this.idOfArgument(value);
  }

  lastStep(block: number): Step {
    return this.stepsOf[block][this.stepsOf[block].length - 1];
  }

  private idOfArgument(value: Value): number {
    return value.op || !this.matters(value) ? -1 : this.register(value);
  }

  private register(value: Value): number {
    this.ids.set(value, this.roots.length);
    return this.roots.push(value) - 1;
  }

  private addStep(block: number): Step {
    const step: Step = { number: this.steps.length, block, ops: [], actions: [], defines: [] };
    this.steps.push(step);
    this.stepsOf[block].push(step);
    return step;
  }

  private define(step: Step, values: readonly Value[]): void {
    for (const value of values) {
      if (!this.matters(value)) continue;
      if (!this.ids.has(value)) this.register(value);
      step.defines.push(value);
    }
  }

  private addOps(block: Block, number: number): void {
    for (let op = block.first; op; op = op.next) {
      // A region's ops are taken to run once; its op then uses all that they did, since they run many times.
      for (const inner of op.blocks) this.addOps(inner, number);
      const own = actionsOf(op, this.facts);
      const actions = (op.region ? own.concat(this.usesInRegion(op)) : own).filter(({ place }) =>
        this.ids.has(place.root),
      );
      const isPoint =
        op.name === "nadyaCore.push" || op.name === "nadyaCore.panic" || op.definition.position === "terminator";
      if (!isPoint && actions.length === 0 && !op.results.some((result) => this.matters(result))) continue;
      const last = this.lastStep(number);
      const step = continuesRun(last, op) ? last : this.addStep(number);
      step.ops.push(op);
      for (const action of actions) step.actions.push(action);
      this.define(step, op.results);
    }
  }

  private usesInRegion(op: Operation): Action[] {
    return opsWithin(op)
      .flatMap((inner) => actionsOf(inner, this.facts))
      .filter(({ place }) => place.root.block.region !== op.region)
      .map((action) => ({ ...action, kind: "read" }));
  }

  /** A number that is only ever read and assigned is left out, which is most of a numerical program. */
  private matters(value: Value): boolean {
    const isPlace = value.type.kind === "lvalue";
    if (isPlace && !value.definedBy("nadyaCore.push")) return false;
    const type = contentType(value.type);
    if (!this.facts.isTrivial(type) || this.facts.holdsBorrows(type)) return true;
    const lendsOrTakes = (user: Operation): boolean => roleOf(user, 0) === "borrows" || roleOf(user, 0) === "consumes";
    return isPlace && usersOfParts(value).some(lendsOrTakes);
  }
}
