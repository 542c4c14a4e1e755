// What one value may hold: loans, each at a depth and in one of three ways.
//
// A `&mut (&x, 1)` holds the loan of the tuple at depth 0 and the loan of `x` at depth 1. Depths are what lets
// a borrow that is copied out from behind another outlive that other one.
import { NONE } from "../../../dialect/ir/lists.ts";
import { isSharedHandle, MAX_BORROW_DEPTH, type TypeFacts } from "../../../dialect/ir/type-facts.ts";
import type { Type } from "../../../dialect/ir/types.ts";
import { add, type IntSet, keys } from "./int-map.ts";

export type Holdings = IntSet;

export interface Entry {
  readonly loan: number;
  /** The deepest stands for all that are deeper too. */
  readonly depth: number;
  readonly way: Way;
}

/**
 * A writable loan sits in a `&mut`, and a sealed one in a `mut` function; neither is behind a `&`. Nothing can be taken
 * out of a function or stored through it, so a sealed loan can be kept anywhere, as a shared one can.
 */
export const WAYS = ["shared", "writable", "sealed"] as const;
export type Way = (typeof WAYS)[number];

export const DEEPEST = MAX_BORROW_DEPTH - 1;

const entryOf = (key: number): Entry => ({ loan: key >> 4, depth: (key >> 2) & 3, way: WAYS[key & 3] });

export const entriesOf = (holdings: Holdings): readonly Entry[] => (holdings ? keys(holdings).map(entryOf) : NONE);

export function holdingsOf(entries: readonly Entry[], base?: Holdings): Holdings {
  let holdings = base;
  for (const { loan, depth, way } of entries) {
    holdings = add(holdings, (loan << 4) | (Math.min(depth, DEEPEST) << 2) | WAYS.indexOf(way));
  }
  return holdings;
}

export const deeper = (entries: readonly Entry[], by: number): Entry[] =>
  entries.map(({ loan, depth, way }) => ({ loan, depth: depth + by, way }));

export const readOnly = (entries: readonly Entry[]): Entry[] =>
  entries.map(({ loan, depth }) => ({ loan, depth, way: "shared" }));

/** The entries as a function value holds them, once it has captured them. */
export const sealed = (entries: readonly Entry[]): Entry[] =>
  entries.map((entry) => (entry.way === "shared" ? entry : { loan: entry.loan, depth: 0, way: "sealed" }));

/** Each entry at every depth from `from` on. */
export function atAnyDepth(entries: readonly Entry[], from = 0): Entry[] {
  const spread: Entry[] = [];
  for (const entry of entries) {
    for (let depth = Math.min(from, DEEPEST); depth <= DEEPEST; depth++)
      spread.push({ loan: entry.loan, depth, way: entry.way });
  }
  return spread;
}

/** What lies behind `count` accesses. */
export function behind(entries: readonly Entry[], count: number): readonly Entry[] {
  if (count === 0) return entries;
  const shallow = entries.filter(({ depth }) => depth >= count && depth < DEEPEST);
  const deepest = entries.filter(({ depth }) => depth === DEEPEST);
  return [...deeper(shallow, -count), ...atAnyDepth(deepest, Math.max(DEEPEST - count, 0))];
}

export function hasRoom(type: Type, depth: number, way: Way, facts: TypeFacts): boolean {
  if (way === "shared") return facts.holdsBorrowsAt(type, depth);
  return way === "writable" ? facts.mutableTargets(type, depth).length > 0 : facts.holdsMutableFunctionAt(type, depth);
}

/** The entries for which a value of this type has room. */
export const fitting = (entries: readonly Entry[], type: Type, facts: TypeFacts): Entry[] =>
  entries.filter(({ depth, way }) => hasRoom(type, depth, way, facts));

/** What a value holds, with its type. */
export interface Given {
  readonly type: Type;
  readonly entries: readonly Entry[];
}

/**
 * Where in a call's result the entries of one argument may be. Whatever the result points to is the caller's memory,
 * in which the callee cannot store what it was lent mutably. So such a loan lies no deeper than it did, and still in a
 * `&mut`, unless the result's own borrows or functions are made from it.
 */
export function inResult(entries: readonly Entry[], result: Type, facts: TypeFacts): Entry[] {
  const free = atAnyDepth(entries.filter(({ way }) => way !== "writable"));
  const lent = entries
    .filter(({ way }) => way === "writable")
    .flatMap((entry) => atAnyDepth([entry]).slice(0, entry.depth + 1));
  const found = [
    ...free,
    ...(facts.holdsShared(result) ? readOnly(free) : []),
    ...lent,
    ...sealed(lent),
    ...(facts.ownedTypes(result).some(isSharedHandle) ? readOnly(lent) : []),
  ];
  return fitting(found, result, facts);
}

/** Whether code that a drop runs can see a borrow. A written drop of one field sees none in the fields beside it. */
export const dropUsesBorrows = (type: Type, facts: TypeFacts): boolean =>
  facts.dropRunsCode(type) &&
  facts.holdsBorrows(type) &&
  facts.ownedTypes(type).some((part) => part.kind === "fn" || (facts.writtenDrop(part) && facts.holdsBorrows(part)));
