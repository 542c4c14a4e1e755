// Puts the borrow checker's findings into words, with the borrow, the clash and the later use each marked.
import type { Diagnostics, Note } from "../../dialect/ir/diagnostics.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { compareLocations, type Location } from "../../dialect/ir/location.ts";
import type { Lifetimes } from "./analysis/lifetimes.ts";
import type { Escape, Loan } from "./analysis/loans.ts";
import { type Action, type ActionKind, type Place, placeOf } from "./analysis/places.ts";
import type { Step } from "./analysis/timeline.ts";
import { describePlace, variableOf } from "./names.ts";

const ATTEMPTS: Readonly<Record<ActionKind, (name: string) => string>> = {
  read: (name) => `use ${name}`,
  lend: (name) => `borrow ${name}`,
  lendMutably: (name) => `borrow ${name} mutably`,
  write: (name) => `assign to ${name}`,
  update: (name) => `change ${name}`,
  move: (name) => `move ${name}`,
  end: (name) => `end ${name}`,
};

const UNSTORABLE = {
  mutable: "a borrow of a place that was lent mutably cannot be stored where the caller sees it",
  captures: "a lambda cannot store a borrow of its own captures where that outlives the call",
  parameter: "a lambda cannot store a borrow from its parameters in or through its captures",
};

/** Stands for a line in `isNews`: one store is one mistake, however many of the caller's borrows it may move. */
const STORING = -1;

const locationOf = (loan: Loan): Location => (loan.op as Operation).loc;

export class BorrowReporter {
  hasReported = false;
  /** One borrow that outlives its owner is one error, and so are its clashes within one line. */
  private readonly reported = new Map<Loan | Operation, Set<number>>();

  constructor(
    private readonly lifetimes: Lifetimes,
    private readonly diagnostics: Diagnostics,
  ) {}

  conflict(loan: Loan, action: Action, holder: Value, step: Step): void {
    const { op, place, kind } = action;
    if (!this.isNews(loan, op.loc.line)) return;
    const [name, lent] = [this.name(place), this.name(loan.place)];
    const how = loan.mutable ? "mutably borrowed" : "borrowed";
    const { flow } = this.lifetimes.timeline;
    const lentIn = this.stepOf(loan.op as Operation).block;
    const isLater =
      lentIn > step.block || (lentIn === step.block && this.stepOf(loan.op as Operation).number >= step.number);
    const when = isLater
      ? ", in an earlier iteration of the loop"
      : lentIn >= 0 && !flow.dominates(lentIn, step.block)
        ? ", in one branch only"
        : "";
    const areElements = [place, loan.place].every(({ path }) => path.some((part) => part.kind === "element"));
    const canCopy = !loan.mutable && this.lifetimes.timeline.facts.isCopyable(loan.place.type);
    this.diagnostics.error(
      "borrow-conflict",
      op.loc,
      `cannot ${ATTEMPTS[kind](name)} while ${name === lent ? "it" : lent} is ${how}`,
      {
        notes: [
          { message: `${lent} is ${how} here${when}`, loc: locationOf(loan) },
          this.laterUse(holder, step),
          ...(areElements ? [{ message: "two elements of one value count as overlapping, except in `swap`" }] : []),
        ],
        help: `do this after the borrow's last use${canCopy ? `, or keep a copy of ${lent} instead of a borrow` : ""}`,
      },
    );
  }

  outlivesBlock(loan: Loan, end: Operation, holder: Value, step: Step): void {
    const owner = this.owner(loan);
    const ending =
      end.name === "nadyaCore.push" ? `${owner} is made anew here` : `the block that declares ${owner} ends here`;
    this.outlives(
      loan,
      [{ message: ending, loc: end.loc }, this.laterUse(holder, step)],
      `declare ${owner} in an outer block, or keep the value instead of a borrow`,
    );
  }

  outlivesBranch(loan: Loan): void {
    this.outlives(loan, [{ message: `it is used where ${this.owner(loan)} may never have been made` }]);
  }

  returned(loan: Loan, exit: Operation): void {
    const notes = [
      { message: `the result may hold it, and ${this.owner(loan)} ends with the function`, loc: exit.loc },
    ];
    this.outlives(loan, notes, "return the value itself, or borrow from a parameter that is a borrow");
  }

  returnedOwn(own: "captures" | "self", loan: Loan, exit: Operation): void {
    const what =
      own === "self"
        ? "a written copy cannot return a borrow of `self`"
        : `a lambda cannot return a borrow ${loan.depth === 0 ? "of its own captures" : "made through a `&mut` capture"}`;
    const origin = this.originOf(loan, exit);
    if (!this.isNews(origin, 0)) return;
    this.diagnostics.error("borrow-outlives-owner", origin.loc, what, {
      notes: [{ message: "the result may hold it", loc: exit.loc }],
      help: "return a copy of the value",
    });
  }

  /** The result may hold a parameter's loan that `from` leaves out, or, as an item might, the loan of a detached one. */
  brokenPromise(loan: Loan, exit: Operation, isItem: boolean): void {
    const name = `\`${variableOf(loan.place)}\``;
    const origin = this.originOf(loan, exit);
    if (!this.isNews(origin, 0)) return;
    const message = isItem
      ? `the result may hold the borrow ${name} itself, and not only what its target holds`
      : `the result may hold a borrow from ${name}, which \`from\` does not list`;
    this.diagnostics.error("borrow-outlives-owner", origin.loc, message, {
      notes: [{ message: "the result may hold it", loc: exit.loc }],
      help: isItem
        ? "an iterator's item cannot borrow the iterator: give a copy or a `&` that it holds, and mark a helper `from @self`"
        : `add ${name} to \`from\``,
    });
  }

  stored({ op, loan, target }: Escape, kind: "local" | keyof typeof UNSTORABLE): void {
    const behind =
      variableOf(target.place) === "captures" ? "the lambda's captures" : `\`${variableOf(target.place)}\``;
    const notes = [{ message: `it may be stored through ${behind} here, and so outlive the call`, loc: op.loc }];
    const isFirst = this.isNews(op, STORING);
    if (kind === "local") {
      this.outlives(loan, notes, "store the value itself, or a borrow that the caller lent");
      return;
    }
    const origin = this.originOf(loan, op);
    if (!isFirst || !this.isNews(origin, 0)) return;
    this.diagnostics.error("borrow-outlives-owner", origin.loc, UNSTORABLE[kind], {
      notes,
      help: "return the borrow instead, or store a copy of the value",
    });
  }

  cycle(loan: Loan): void {
    const notes = [
      { message: `the drop of ${this.owner(loan)} and the drop of what holds this borrow each have to come first` },
    ];
    this.outlives(loan, notes, "let one of them hold a copy or an index instead of a borrow");
  }

  nestedSwap(left: Action, right: Action): void {
    this.hasReported = true;
    this.diagnostics.error(
      "borrow-conflict",
      left.op.loc,
      `cannot swap ${this.name(left.place)} and ${this.name(right.place)}: one may be a part of the other`,
      { help: "take the inner one out with `replace` first" },
    );
  }

  stalePlace({ place, op }: Action, change: Operation | undefined): void {
    this.hasReported = true;
    const cause = change ? "what it lies in has changed" : "its block has ended";
    this.diagnostics.error("borrow-conflict", op.loc, `${this.name(place)} was located earlier, and ${cause} since`, {
      notes: change ? [{ message: "it changes here", loc: change.loc }] : [],
      help: "name an element, a payload or a borrow's target right before its use, or borrow it",
    });
  }

  private outlives(loan: Loan, notes: readonly Note[], help?: string): void {
    if (!this.isNews(loan, 0)) return;
    this.diagnostics.error(
      "borrow-outlives-owner",
      locationOf(loan),
      `this borrow of ${this.name(loan.place)} outlives its owner`,
      { notes, help },
    );
  }

  private isNews(subject: Loan | Operation, line: number): boolean {
    this.hasReported = true;
    const lines = this.reported.get(subject) ?? new Set();
    return !lines.has(line) && this.reported.set(subject, lines.add(line)).has(subject);
  }

  private name(place: Place): string {
    return describePlace(this.lifetimes.timeline.module, place);
  }

  private owner({ place }: Loan): string {
    return this.name(placeOf(place.root));
  }

  private stepOf(op: Operation): Step {
    return this.lifetimes.timeline.steps.find(({ ops }) => ops.includes(op)) as Step;
  }

  /** The last borrow or copy before `sink` that took a caller's loan out of its parameter. */
  private originOf(loan: Loan, sink: Operation): Operation {
    const loans = this.lifetimes.loans();
    const takes = ({ number, ops: [op], defines: [value], actions }: Step): boolean =>
      (op?.name === "nadyaCore.borrow" || op?.name === "nadyaCore.copy") &&
      value !== undefined &&
      actions[0].place.root.op?.operands[0] === loan.place.root &&
      loans.heldBy(loans.states.after[number], value).includes(loan);
    const candidates = this.lifetimes.timeline.steps.slice(0, this.stepOf(sink).number).filter(takes);
    return candidates.at(-1)?.ops[0] ?? sink;
  }

  /** The nearest use that keeps a holder's borrows live. */
  private laterUse(holder: Value, from: Step, seen = new Set<Value>()): Note {
    const { timeline } = this.lifetimes;
    const next = (step: Step): Step[] =>
      step === timeline.lastStep(step.block)
        ? timeline.flow.successors[step.block].map((block) => timeline.stepsOf[block][0])
        : [timeline.steps[step.number + 1]];
    const reached = new Set(
      from.actions.some(({ operand }) => operand === holder && operand.type.kind !== "lvalue") ? [from] : next(from),
    );
    for (const step of reached) {
      const use = step.actions.find((action) => action.place.root === holder && this.lifetimes.usesBorrows(action));
      if (!use) {
        for (const later of next(step)) if (this.lifetimes.isLive(holder, later, "before")) reached.add(later);
        continue;
      }
      const passedTo = step.exits
        ?.map(({ inputs, passed }) => inputs[passed?.indexOf(holder) ?? -1])
        .find((input) => input && !seen.has(input));
      if (passedTo) return this.laterUse(passedTo, step, seen.add(passedTo));
      const name = this.name(placeOf(holder));
      const isDrop = use.kind === "end" || (use.kind === "write" && use.place.path.length === 0);
      const isAgain =
        step !== from &&
        holder.type.kind === "lvalue" &&
        step.number <= from.number &&
        compareLocations(use.op.loc, (from.ops[0] ?? use.op).loc) <= 0;
      const by = isDrop
        ? `, by the drop of ${name}`
        : variableOf(placeOf(holder)) && holder.type.kind === "lvalue"
          ? `, through ${name}`
          : "";
      return {
        message: `the borrow is used later here${by}${isAgain ? ", in the next iteration of the loop" : ""}`,
        loc: use.op.loc,
      };
    }
    return { message: `the borrow is used later, by the drop of ${this.name(placeOf(holder))}`, loc: holder.op?.loc };
  }
}
