// A function as the ownership analyses see it: numbered roots, and the steps that act on them.
import { type Exit, exitsOf, FlatFlow, firstOf } from "../../../dialect/ir/flow.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { appended, NONE } from "../../../dialect/ir/lists.ts";
import type { Module } from "../../../dialect/ir/module.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { contentType } from "../../../dialect/ir/types.ts";
import { roleOf } from "../../../dialect/ops/definition.ts";
import { type Action, actionsOf, usersOfParts } from "./places.ts";

/** One point in time. Each stretch starts with a step that has no op, and defines the values that arrive there. */
export interface Step {
  readonly number: number;
  readonly block: number;
  /** One op, or a run of pushes or scope ends. */
  ops: readonly Operation[];
  actions: readonly Action[];
  defines: readonly Value[];
  /** Where control goes from here, if its op ends a block or enters a region. */
  exits: readonly Exit[] | undefined;
}

export const leavesFunction = ({ exits, ops }: Step): boolean => exits?.length === 0 && !ops[0].is.diverges;

export const isPanic = (step: Step): boolean => step.ops[0]?.name === "nadyaCore.panic";

const lendsOrTakes = (user: Operation): boolean =>
  user.is.unknown || roleOf(user, 0) === "borrows" || roleOf(user, 0) === "consumes";

function continuesRun(step: Step, op: Operation): boolean {
  const last = op.previous;
  if (!last || last.name !== op.name || step.ops.at(-1) !== last) return false;
  if (op.name === "nadyaCore.scope_end") return Object.is(last.integer("depth"), op.integer("depth"));
  return op.name === "nadyaCore.push";
}

export class Timeline {
  readonly facts: TypeFacts;
  readonly flow: FlatFlow;
  readonly steps: Step[] = [];
  readonly stepsOf: Step[][] = [];
  /** The variables and values that ownership can be about, in the order of their definitions. */
  readonly roots: Value[] = [];
  /** By a root's id: the stretch that defines it. */
  readonly homes: number[] = [];
  private readonly ids = new Map<Value, number>();

  constructor(
    readonly module: Module,
    readonly func: Operation,
  ) {
    this.facts = module.facts;
    this.flow = new FlatFlow(func);
    this.flow.blocks.forEach((stretch, number) => {
      const { block, after, chooser, last } = stretch;
      this.stepsOf.push([]);
      const start = this.addStep(number);
      // An unknown op has its operands for as long as its regions run, so it acts on them at its end.
      if (after?.is.unknown) this.addOp(after, number);
      else if (!chooser) for (const value of after?.results ?? block.args) this.define(start, value);
      for (let op = firstOf(stretch); op && op !== last; op = op.next) this.addOp(op as Operation, number);
      if (!last) return;
      const actions = last.is.unknown && !last.is.terminator ? NONE : this.actionsOn(last);
      Object.assign(this.addStep(number), { ops: [last], actions, exits: exitsOf(last) });
    });
  }

  /** -1 for a value that is no root. */
  idOf(value: Value): number {
    return this.ids.get(value) ?? -1;
  }

  lastStep(block: number): Step {
    return this.stepsOf[block][this.stepsOf[block].length - 1];
  }

  private addStep(block: number): Step {
    const step: Step = { number: this.steps.length, block, ops: NONE, actions: NONE, defines: NONE, exits: undefined };
    this.steps.push(step);
    this.stepsOf[block].push(step);
    return step;
  }

  private define(step: Step, root: Value): void {
    if (!this.matters(root)) return;
    this.ids.set(root, this.roots.push(root) - 1);
    this.homes.push(step.block);
    step.defines = appended(step.defines, root);
  }

  private actionsOn(op: Operation): readonly Action[] {
    const all = actionsOf(op, this.facts);
    return all.every(this.isOnRoot) ? all : all.filter(this.isOnRoot);
  }

  private addOp(op: Operation, number: number): void {
    const actions = this.actionsOn(op);
    const isPoint = op.name === "nadyaCore.push" || op.name === "nadyaCore.panic";
    if (!isPoint && actions.length === 0 && !op.results.some(this.matters)) return;
    const last = this.lastStep(number);
    const step = continuesRun(last, op) ? last : this.addStep(number);
    step.ops = appended(step.ops, op);
    if (step.actions.length === 0) step.actions = actions;
    else for (const action of actions) step.actions = appended(step.actions, action);
    for (const result of op.results) this.define(step, result);
  }

  readonly isOnRoot = ({ place }: Action): boolean => this.ids.has(place.root);

  /** A number that is only ever read and assigned is left out, which is most of a numerical program. */
  private readonly matters = (value: Value): boolean => {
    const isPlace = value.type.kind === "lvalue";
    if (isPlace && !value.definedBy("nadyaCore.push")) return false;
    const type = contentType(value.type);
    if (!this.facts.isTrivial(type) || this.facts.holdsBorrows(type)) return true;
    return isPlace && usersOfParts(value).some(lendsOrTakes);
  };
}
