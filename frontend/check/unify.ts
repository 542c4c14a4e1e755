// Unification, and the checks that must wait until it has told enough.

import { appended, NONE } from "../../dialect/ir/lists.ts";
import {
  argsOf,
  ERROR,
  findIn,
  head,
  INTEGER,
  isFunction,
  NUMBER,
  scalarClass,
  type Ty,
  type Unknown,
} from "./types.ts";

interface Waiting {
  done: boolean;
  /** Makes a guess that may unblock it, once nothing else moves. */
  readonly guess?: () => void;
}

export class Solver {
  private readonly ready: (() => void)[] = [];
  private readonly waiting: Waiting[] = [];

  /** Makes the two types equal, and says whether that was possible. */
  unify(left: Ty, right: Ty): boolean {
    const a = head(left);
    const b = head(right);
    if (a === b) return true;
    if (a.kind === "unknown") return this.solve(a, b);
    if (b.kind === "unknown") return this.solve(b, a);
    if (a.kind === "error" || b.kind === "error") {
      for (const arg of [...a.args, ...b.args]) this.unify(arg, ERROR);
      return true;
    }
    if (a.kind !== b.kind || a.id !== b.id || a.args.length !== b.args.length) return false;
    return a.args.every((arg, index) => this.unify(arg, b.args[index]));
  }

  /** Demands a scalar of one of these classes. */
  restrict(type: Ty, allowed: number): boolean {
    const known = head(type);
    if (known.kind !== "unknown") return known.kind === "error" || (scalarClass(known) & allowed) !== 0;
    const narrowed = known.allowed ? known.allowed & allowed : allowed;
    if (narrowed === 0) return false;
    if (known.allowed === 0) this.wake(known);
    known.allowed = narrowed;
    return true;
  }

  /** Once a variable has its type, an integer literal in it can no longer stand for a float. */
  harden(type: Ty): void {
    if (head(type).kind !== "unknown" && argsOf(type).length === 0) return;
    const functions = new Set<Ty>();
    const visit = (part: Ty): boolean => {
      if (isFunction(part)) functions.add(part);
      if (part.kind === "unknown" && part.fallback === "literal" && part.allowed === NUMBER) part.allowed = INTEGER;
      return false;
    };
    findIn(type, visit, functions);
  }

  /** Runs `action` as soon as `blocker` finds no unknown left to wait for. */
  when(blocker: () => Unknown | undefined, action: () => void, guess?: () => void): void {
    const entry: Waiting = { done: false, guess };
    const attempt = (): void => {
      if (entry.done) return;
      const open = blocker();
      if (open) open.waiters = appended(open.waiters, attempt);
      else {
        entry.done = true;
        action();
      }
    };
    this.waiting.push(entry);
    attempt();
  }

  /** Runs the checks whose unknowns have been solved. */
  propagate(): void {
    for (let next = this.ready.shift(); next; next = this.ready.shift()) next();
  }

  /** Lets each check that is still stuck make its guess. */
  guess(): void {
    this.propagate();
    for (const entry of this.waiting) {
      if (!entry.done) entry.guess?.();
      this.propagate();
    }
  }

  private solve(open: Unknown, solution: Ty): boolean {
    if (solution.kind === "unknown") {
      if (open.allowed && !this.restrict(solution, open.allowed)) return false;
      if (solution.fallback !== "literal") solution.fallback = open.fallback ?? solution.fallback;
    } else if (open.allowed && !this.restrict(solution, open.allowed)) return false;
    else if (argsOf(solution).length > 0 && findIn(solution, (part) => part === open)) return false;
    open.solution = solution;
    this.wake(open);
    return true;
  }

  private wake(open: Unknown): void {
    for (const waiter of open.waiters) this.ready.push(waiter);
    open.waiters = NONE;
  }
}

/** The unknown that hides what sort of thing a type is, looking through borrows and into a tensor's rank. */
export function shapeBlocker(type: Ty): Unknown | undefined {
  const known = head(type);
  if (known.kind === "unknown") return known.allowed ? undefined : known;
  if (known.kind === "ref" || known.kind === "mutRef") return shapeBlocker(known.args[0]);
  return known.kind === "tensor" || known.kind === "simd" ? shapeBlocker(known.args[1]) : undefined;
}

/**
 * Nothing if the types cannot be made equal. Otherwise how far that would take literals from their defaults: most for
 * an integer that becomes a float. It changes neither type.
 */
export function distance(left: Ty, right: Ty): number | undefined {
  const [a, b] = [head(left), head(right)];
  if (a.kind === "error" || b.kind === "error") return 0;
  if (a.kind === "unknown" || b.kind === "unknown") {
    const [open, other] = (a.kind === "unknown" ? [a, b] : [b, a]) as [Unknown, Ty];
    if (!open.allowed || (other.kind === "unknown" && !other.allowed)) return 0;
    if (!(open.allowed & scalarClass(other))) return undefined;
    if (other.kind === "unknown" || other.id === (open.allowed & INTEGER ? "i32" : "f64")) return 0;
    return open.allowed & INTEGER && !(scalarClass(other) & INTEGER) ? 2 : 1;
  }
  if (a.kind !== b.kind || a.id !== b.id || a.args.length !== b.args.length) return undefined;
  const parts = a.args.map((arg, index) => distance(arg, b.args[index]));
  return parts.includes(undefined) ? undefined : (parts as number[]).reduce((sum, part) => sum + part, 0);
}
