// An innermost loop with the loops around it, as the cost model sees it.

import { bitWidth, INDEX } from "../../../dialect/ir/types.ts";
import { type Affine, distinct, type Variable } from "../../indices/affine.ts";
import type { PassOptions } from "../../pass.ts";
import {
  type Access,
  accessesIn,
  accessesOf,
  comesLater,
  type Dependence,
  findDependence,
} from "../nest/dependences.ts";
import { timingOf } from "../nest/operations.ts";
import {
  type Assignment,
  allSteps,
  assignmentsIn,
  type Cell,
  type Computation,
  type Formula,
  type Loop,
  partsOf,
  type Range,
  rangeFacts,
  type Step,
  type Storage,
} from "../nest/tree.ts";

export interface Machine {
  readonly vectorBits: number;
  readonly registers: number;
}

/** Only AVX-512 has vectors that wide, and it has twice the registers. */
export const machineOf = ({ vectorBits, vectorRegisters }: PassOptions): Machine => ({
  vectorBits,
  registers: vectorRegisters,
});

/** Of a loop whose length is not known. */
const USUAL_TRIPS = 400;

const lengthsOf = new WeakMap<Range, readonly number[]>();

export function knownTrips(loop: Range): number | undefined {
  const lengths =
    lengthsOf.get(loop) ?? loop.upper.flatMap((high) => loop.lower.flatMap((low) => high.minus(low).known ?? []));
  lengthsOf.set(loop, lengths);
  return lengths.length > 0 ? Math.max(1, Math.min(...lengths)) : undefined;
}

export const tripsOf = (loop: Range): number => knownTrips(loop) ?? USUAL_TRIPS;

export interface Use {
  readonly cell: Cell;
  readonly reads: boolean;
  readonly writes: boolean;
}

export class Kernel {
  readonly assignments: readonly Assignment[];
  /** The one that does the most. */
  readonly main: Assignment;
  readonly ops: readonly Computation[];
  /** Less the locals of one iteration. */
  readonly uses: readonly Use[];
  /** One cell of each set whose indices differ only by constants, and so fetch the same lines. */
  readonly streams: ReadonlySet<Cell>;
  readonly lanes: number;
  /** The cycles from reading what an earlier iteration wrote to writing again. */
  readonly chain: number;
  /** A block that has already been written out in it. */
  readonly jammed: Loop | undefined;
  private readonly counters = new Map<Formula | Storage, ReadonlySet<Variable>>();
  private readonly carried = new Map<Loop, Dependence | undefined>();

  constructor(
    /** Outermost first. */
    readonly path: readonly Step[],
    /** Those of the path that may be rewritten. */
    readonly loops: readonly Loop[],
    private readonly facts: readonly Affine[],
    machine: Machine,
  ) {
    const { body } = loops[loops.length - 1];
    this.jammed = allSteps(body).find((step): step is Loop => step.kind === "loop");
    const around: Variable[] = [];
    for (const step of [...path, ...allSteps(body)]) {
      if ("counter" in step && !around.includes(step.counter)) around.push(step.counter);
      if (step.kind === "scope") for (const local of step.locals) this.counters.set(local, new Set(around));
    }
    this.assignments = assignmentsIn(body);
    const weight = ({ value, target }: Assignment): number => partsOf([value]).size + (target.storage.place ? 100 : 0);
    this.main = this.assignments.reduce((best, next) => (weight(next) > weight(best) ? next : best));
    const parts = [...partsOf(this.assignments.map(({ value }) => value))];
    this.ops = parts.filter((part) => part.kind === "op");
    const accesses = accessesOf(body);
    const does = (cell: Cell, writes: boolean): boolean =>
      accesses.some((one) => one.cell.key === cell.key && one.writes === writes);
    this.uses = distinct(accesses.map(({ cell }) => cell)).map((cell) => ({
      cell,
      reads: does(cell, false),
      writes: does(cell, true),
    }));
    const streams = this.uses.map(({ cell }) => ({
      cell,
      key: `${cell.storage.id} ${cell.indices.map((index) => index.minus(index.constant).key)}`,
    }));
    this.streams = new Set(distinct(streams).flatMap(({ cell }) => (cell.indices.length > 0 ? cell : [])));
    const widths = [...parts, this.main.target].filter(
      ({ type, kind }) => kind === "cell" || (kind === "op" && type !== INDEX),
    );
    this.lanes = machine.vectorBits / Math.max(16, ...widths.map(({ type }) => bitWidth(type)));
    this.chain = this.longestChain();
  }

  get hasBranches(): boolean {
    return allSteps(this.loops[this.loops.length - 1].body).some(({ kind }) => kind === "guard");
  }

  /** Whether a loop walks down through memory more than up. */
  descendsIn({ counter }: Loop): boolean {
    const [down, up] = [-1, 1].map(
      (direction) => this.uses.filter(({ cell }) => cell.isContiguousIn(counter, direction)).length,
    );
    return down > up;
  }

  /** Whether a formula may differ from one iteration of a loop to the next. */
  follows(formula: Formula, { counter }: Loop): boolean {
    return this.countersOf(formula).has(counter);
  }

  /** A dependence between the iterations of a loop, were it the innermost. */
  recurrenceIn(loop: Loop): Dependence | undefined {
    if (!this.carried.has(loop)) {
      const { body } = this.loops[this.loops.length - 1];
      const isShared = ({ cell }: Access): boolean => !this.counters.get(cell.storage)?.has(loop.counter);
      const accesses = accessesIn(loop, body).filter(isShared);
      this.carried.set(
        loop,
        findDependence([...this.facts, ...rangeFacts(this.loops[this.loops.length - 1])], accesses, accesses, [
          comesLater(loop.counter),
        ]),
      );
    }
    return this.carried.get(loop);
  }

  private countersOf(formula: Formula): ReadonlySet<Variable> {
    if (!this.counters.has(formula)) {
      const forms = formula.kind === "cell" ? formula.indices : formula.kind === "index" ? [formula.index] : [];
      const inherited =
        formula.kind === "op"
          ? formula.operands.map((operand) => this.countersOf(operand))
          : formula.kind === "cell"
            ? [this.counters.get(formula.storage) ?? []]
            : [];
      this.counters.set(
        formula,
        new Set([...forms.flatMap(({ terms }) => [...terms.keys()]), ...inherited.flatMap((set) => [...set])]),
      );
    }
    return this.counters.get(formula) as ReadonlySet<Variable>;
  }

  private longestChain(): number {
    const ready = new Map<Formula | Storage, number>(
      this.uses.filter(({ writes }) => writes).map(({ cell }) => [cell.storage, 0]),
    );
    for (const { target, value } of this.assignments) {
      for (const part of partsOf([value])) {
        const inputs = part.kind === "op" ? part.operands : part.kind === "cell" ? [part.storage] : [];
        ready.set(
          part,
          Math.max(...inputs.map((input) => ready.get(input) ?? -Infinity)) +
            (part.kind === "op" ? timingOf(part).latency : 0),
        );
      }
      ready.set(target.storage, Math.max(ready.get(value) as number, ready.get(target.storage) ?? -Infinity));
    }
    return Math.max(0, ...this.uses.map(({ cell }) => ready.get(cell.storage) ?? 0));
  }
}
