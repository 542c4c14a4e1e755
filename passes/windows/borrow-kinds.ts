// What each borrow of a tensor may point to: a whole tensor or a window, and with which spacing.
//
// A borrow is followed through names and direct calls, and a function is looked at once for each kind of arguments.
// One that is kept in any other way, such as in a struct, a loop's state or a result, counts for all of its type.

import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { contentType, type Type } from "../../dialect/ir/types.ts";
import { axesOf, type Spacing } from "../../dialect/ops/windows.ts";
import { countUses } from "../ownership/call-graph.ts";

/** A set of these bits. */
export type Kinds = number;
export const WHOLE = 1;
const WINDOWS: Readonly<Record<Spacing, Kinds>> = { dense: 2, rows: 4, strided: 8 };
const ANY_KIND = 15;

export const mayBeWindow = (kinds: Kinds): boolean => kinds > WHOLE;
export const spacingIn = (kinds: Kinds): Spacing =>
  kinds & WINDOWS.strided ? "strided" : kinds & WINDOWS.rows ? "rows" : "dense";

/** A function with more kinds of arguments than this gets one more version, for all of the rest. */
const MAX_VERSIONS = 6;

export const isTensorBorrow = ({ type }: { type: Type }): boolean =>
  type.kind === "ref" && type.target.kind === "tensor";

/** A function, for one kind of each argument. */
export interface Version {
  readonly func: Operation;
  readonly params: readonly Kinds[];
  /** Of the borrows of tensors, and of the places behind them. */
  readonly kinds: Map<Value, Kinds>;
  readonly callees: Map<Operation, Version>;
}

function spacingAfter(window: Operation, source: Spacing): Spacing {
  const [cuts, axes] = [window.string("cuts"), axesOf(window)];
  if (source === "strided" || axes.at(-1) !== cuts.length - 1 || cuts.endsWith("s")) return "strided";
  const isRun =
    source === "dense" && /^i*r?:*$/.test(cuts) && axes.every((axis, at) => at === 0 || axis > axes[at - 1]);
  return isRun || axes.length === 1 ? "dense" : "rows";
}

/** Whether a variable keeps its first borrow, and only gives it out. */
const isName = (place: Value): boolean =>
  place.definedBy("nadyaCore.push") !== undefined &&
  place.users.every(({ name }) => /^nadyaCore\.(access|copy|move|drop|scope_end)$/.test(name));

export class BorrowKinds {
  /** By their type: what the borrows that are not followed may point to. */
  readonly kept = new Map<Type, Kinds>();
  /** A function that nothing reaches has none. */
  versions = new Map<Operation, Version[]>();
  private hasGrown = true;
  private waiting: Version[] = [];

  constructor(private readonly module: Module) {
    const uses = countUses(module);
    for (const op of opsWithin(module.op).filter(({ name }) => name === "func.call")) {
      const callee = module.lookup(op.string("callee")) as Operation;
      uses.set(callee, (uses.get(callee) ?? 0) - 1);
    }
    while (this.hasGrown) {
      this.hasGrown = false;
      this.versions = new Map();
      // What is used other than by a direct call keeps its name, and so comes first.
      for (const func of module.functions().filter((other) => uses.get(other)))
        this.versionOf(
          func,
          func.blocks[0].args.map(
            (arg) => (isTensorBorrow(arg) && WINDOWS[func.string(MARK.windows) as Spacing]) || this.keptKinds(arg),
          ),
        );
      for (let next = this.waiting.pop(); next; next = this.waiting.pop()) this.visit(next);
    }
  }

  private keptKinds(borrow: Value): Kinds {
    return isTensorBorrow(borrow) ? WHOLE | (this.kept.get(borrow.type) ?? 0) : 0;
  }

  private versionOf(func: Operation, given: readonly Kinds[]): Version {
    const known = this.versions.get(func) ?? [];
    const find = (params: readonly Kinds[]): Version | undefined =>
      known.find((other) => `${other.params}` === `${params}`);
    const isPlain = !given.some(mayBeWindow);
    const params =
      isPlain || find(given) || known.length < MAX_VERSIONS ? given : given.map((kinds) => kinds && ANY_KIND);
    const found = find(params);
    if (found) return found;
    const version = { func, params, kinds: new Map(), callees: new Map() };
    this.versions.set(func, [...known, version]);
    this.waiting.push(version);
    return version;
  }

  private visit(version: Version): void {
    const { func, params, kinds, callees } = version;
    func.blocks[0].args.forEach((arg, index) => {
      kinds.set(arg, params[index]);
    });
    const kindsOf = (value: Value): Kinds => {
      if (!kinds.has(value)) kinds.set(value, derive(value));
      return kinds.get(value) as Kinds;
    };
    const inside = (holder: Value): Kinds =>
      holder.type.kind !== "lvalue"
        ? kindsOf(holder)
        : isName(holder)
          ? kindsOf((holder.op as Operation).operands[0])
          : WHOLE | (this.kept.get(holder.type.target) ?? 0);
    const derive = (value: Value): Kinds => {
      const { op } = value;
      if (op?.name === "nadyaCore.access") return inside(op.operands[0]);
      if (value.type.kind === "lvalue") return WHOLE;
      if (op?.name === "nadyaCore.borrow") return kindsOf(op.operands[0]);
      if (op?.name === "nadyaCore.overlay") return WINDOWS.dense;
      if (op?.name === "nadyaCore.window") return WINDOWS[spacingAfter(op, spacingIn(kindsOf(op.operands[0])))];
      return op?.name === "nadyaCore.copy" || op?.name === "nadyaCore.move"
        ? inside(op.operands[0])
        : this.keptKinds(value);
    };

    for (const op of opsWithin(func)) {
      if (op.name === "nadyaCore.access" && contentType(op.result.type).kind === "tensor") kindsOf(op.result);
      const given = op.operands.map((operand) => (isTensorBorrow(operand) ? kindsOf(operand) : 0));
      const callee = op.name === "func.call" ? this.module.lookup(op.string("callee")) : undefined;
      if (callee?.blocks.length) callees.set(op, this.versionOf(callee, given));
      const isFollowed =
        callee || /^nadyaCore\.(access|print|format|drop)$/.test(op.name) || (op.results[0] && isName(op.result));
      if (!isFollowed)
        op.operands.forEach((operand, index) => void (mayBeWindow(given[index]) && this.keep(operand, given[index])));
    }
  }

  private keep(borrow: Value, kinds: Kinds): void {
    const old = this.kept.get(borrow.type) ?? 0;
    this.hasGrown ||= (old | kinds) !== old;
    this.kept.set(borrow.type, old | kinds);
  }
}
