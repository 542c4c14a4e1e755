// Where each root dies, and in what order. This only plans; insert-drops changes the IR.
import type { Value } from "../../../dialect/ir/graph.ts";
import { reachable } from "../../../dialect/ir/type-facts.ts";
import { contentType } from "../../../dialect/ir/types.ts";
import { has, keysWithout } from "./int-map.ts";
import type { Lifetimes } from "./lifetimes.ts";
import type { Loan } from "./loans.ts";
import type { Step } from "./timeline.ts";

export interface DropPoint {
  /** The drops come right after this step. */
  readonly step: Step;
  /** If control goes several ways from the step: the successor on the way to which they come. */
  readonly successor?: number;
  readonly roots: readonly Value[];
  /** Loans that close a cycle of drops, for which there is no safe order. */
  readonly cycles: readonly Loan[];
}

export function planDrops(lifetimes: Lifetimes): DropPoint[] {
  const { steps, flow, stepsOf } = lifetimes.timeline;
  const alive = lifetimes.alive();
  const points: DropPoint[] = [];
  const plan = (ids: readonly number[], step: Step, successor?: number): void => {
    if (ids.length > 0) points.push({ step, successor, ...order(lifetimes, ids, step) });
  };
  for (const step of steps) {
    const after = alive.after[step.number];
    if (!step.exits) {
      const { uses, kills } = lifetimes.usages()[step.number];
      plan(
        [...uses, ...kills].filter((id) => !has(after, id)),
        step,
      );
    }
    if (flow.successors[step.block].length > 1 && step === stepsOf[step.block].at(-1)) {
      flow.successors[step.block].forEach((target, index) => {
        plan(keysWithout(after, alive.before[stepsOf[target][0].number]), step, index);
      });
    }
  }
  return points;
}

/** Variables before r-values, the last declared first, and a holder before the owners of what it holds. */
function order(lifetimes: Lifetimes, ids: readonly number[], step: Step): Pick<DropPoint, "roots" | "cycles"> {
  const { roots, facts } = lifetimes.timeline;
  const isVariable = (root: Value): number => Number(root.type.kind === "lvalue");
  const dying = [...new Set(ids)]
    .sort((a, b) => isVariable(roots[b]) - isVariable(roots[a]) || b - a)
    .map((id) => roots[id]);
  const loans = lifetimes.loans();
  const heldLoans = new Map<Value, { holder: Value; loan: Loan }[]>(dying.map((root) => [root, []]));
  for (const holder of dying.filter((root) => facts.dropRunsCode(contentType(root.type)))) {
    for (const loan of loans.heldBy(loans.states.after[step.number], holder)) {
      if (loan.pins) heldLoans.get(loan.place.root)?.push({ holder, loan });
    }
  }
  const holdersOf = (owner: Value): Value[] => (heldLoans.get(owner) ?? []).map(({ holder }) => holder);
  // A holder whose drop cannot see the borrow goes first only where that leads to no cycle.
  const mustPrecede = (holder: Value, owner: Value): boolean =>
    lifetimes.dropUsesBorrows(holder) || !reachable([holder], holdersOf).includes(owner);

  const ordered = new Set<Value>();
  const cycles: Loan[] = [];
  const way: Loan[] = [];
  const visit = (owner: Value): void => {
    if (ordered.has(owner)) return;
    for (const { holder, loan } of heldLoans.get(owner) ?? []) {
      if (!mustPrecede(holder, owner)) continue;
      way.push(loan);
      const start = way.findIndex(({ place }) => place.root === holder);
      if (start < 0) visit(holder);
      else cycles.push(way.slice(start).reduce((a, b) => (loans.all.indexOf(a) > loans.all.indexOf(b) ? a : b)));
      way.pop();
    }
    ordered.add(owner);
  };
  dying.forEach(visit);
  return { roots: [...ordered], cycles };
}
