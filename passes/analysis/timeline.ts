// A function as the ownership analyses see it: numbered roots, and the steps that act on them.
import { ControlFlow } from "../../dialect/cfg.ts";
import { type Block, type Operation, opsWithin, type Value } from "../../dialect/ir.ts";
import { appended, NONE } from "../../dialect/lists.ts";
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
  ops: readonly Operation[];
  actions: readonly Action[];
  defines: readonly Value[];
}

export const isPanic = (step: Step): boolean => step.ops[0]?.name === "nadyaCore.panic";

const lendsOrTakes = (user: Operation): boolean => roleOf(user, 0) === "borrows" || roleOf(user, 0) === "consumes";

function continuesRun(step: Step, op: Operation): boolean {
  const last = op.previous;
  if (last?.name !== op.name || step.ops.at(-1) !== last) return false;
  if (op.name === "nadyaCore.scope_end") return Object.is(last.integer("depth"), op.integer("depth"));
  return op.name === "nadyaCore.push";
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
      const start = this.addStep(number);
      for (const arg of block.args) if (this.matters(arg)) this.define(start, arg);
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
    const step: Step = { number: this.steps.length, block, ops: NONE, actions: NONE, defines: NONE };
    this.steps.push(step);
    this.stepsOf[block].push(step);
    return step;
  }

  private define(step: Step, root: Value): void {
    if (!this.ids.has(root)) this.register(root);
    step.defines = appended(step.defines, root);
  }

  private addOps(block: Block, number: number): void {
    for (let op = block.first; op; op = op.next) {
      // A region's ops are taken to run once; its op then uses all that they did, since they run many times.
      if (op.region) for (const inner of op.blocks) this.addOps(inner, number);
      const own = actionsOf(op, this.facts);
      const all = op.region ? own.concat(this.usesInRegion(op)) : own;
      const actions = all.every(this.isOnRoot) ? all : all.filter(this.isOnRoot);
      const defines = op.results.length > 0 && this.matters(op.result);
      const isPoint =
        op.name === "nadyaCore.push" || op.name === "nadyaCore.panic" || op.definition.position === "terminator";
      if (!isPoint && actions.length === 0 && !defines) continue;
      const last = this.lastStep(number);
      const step = continuesRun(last, op) ? last : this.addStep(number);
      step.ops = appended(step.ops, op);
      if (step.actions.length === 0) step.actions = actions;
      else for (const action of actions) step.actions = appended(step.actions, action);
      if (defines) this.define(step, op.result);
    }
  }

  readonly isOnRoot = ({ place }: Action): boolean => this.ids.has(place.root);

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
    return isPlace && usersOfParts(value).some(lendsOrTakes);
  }
}
