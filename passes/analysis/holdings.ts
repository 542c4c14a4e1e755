// What one value may hold: loans, each at a depth and as a borrow that can or cannot write.
//
// A `&mut (&x, 1)` holds the loan of the tuple at depth 0 and the loan of `x` at depth 1. Depths are what lets
// a borrow that is copied out from behind another outlive that other one.
import { NONE } from "../../dialect/lists.ts";
import { isSharedHandle, MAX_BORROW_DEPTH, type TypeFacts } from "../../dialect/type-facts.ts";
import type { Type } from "../../dialect/types.ts";
import { add, type IntSet, keys } from "./int-map.ts";

export type Holdings = IntSet;

export interface Entry {
  readonly loan: number;
  /** The deepest stands for all that are deeper too. */
  readonly depth: number;
  /** It sits in a `&mut`, and behind no `&`. */
  readonly writable: boolean;
}

export const DEEPEST = MAX_BORROW_DEPTH - 1;

const entryOf = (key: number): Entry => ({ loan: key >> 3, depth: (key >> 1) & 3, writable: (key & 1) === 1 });

export const entriesOf = (holdings: Holdings): readonly Entry[] => (holdings ? keys(holdings).map(entryOf) : NONE);

export function holdingsOf(entries: readonly Entry[], base?: Holdings): Holdings {
  let holdings = base;
  for (const { loan, depth, writable } of entries) {
    holdings = add(holdings, (loan << 3) | (Math.min(depth, DEEPEST) << 1) | Number(writable));
  }
  return holdings;
}

export const deeper = (entries: readonly Entry[], by: number): Entry[] =>
  entries.map(({ loan, depth, writable }) => ({ loan, depth: depth + by, writable }));

export const readOnly = (entries: readonly Entry[]): Entry[] =>
  entries.map(({ loan, depth }) => ({ loan, depth, writable: false }));

/** Each entry at every depth from `from` on. */
export function atAnyDepth(entries: readonly Entry[], from = 0): Entry[] {
  const spread: Entry[] = [];
  for (const entry of entries) {
    for (let depth = Math.min(from, DEEPEST); depth <= DEEPEST; depth++)
      spread.push({ loan: entry.loan, depth, writable: entry.writable });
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

/** The entries for which a value of this type has room. */
export const fitting = (entries: readonly Entry[], type: Type, facts: TypeFacts): Entry[] =>
  entries.filter(({ depth, writable }) => facts.holdsBorrowsAt(type, depth) && (!writable || facts.holdsMutable(type)));

/**
 * Whether a value's writable entries at a depth all lie inside function values. Nothing can be taken out of those or
 * stored through them, so they can be kept anywhere, as shared ones can.
 */
export const isSealed = (type: Type, depth: number, facts: TypeFacts): boolean =>
  facts.mutableTargets(type, depth).length === 0;

/** What a value holds, with its type. */
export interface Given {
  readonly type: Type;
  readonly entries: readonly Entry[];
}

/**
 * Where in a call's result the entries of one argument may be. Whatever the result points to is the caller's memory,
 * in which the callee cannot store what it was lent mutably. So such a loan lies no deeper than it did, and still in a
 * `&mut`, unless the result's own borrows are made from it.
 */
export function inResult({ type, entries }: Given, result: Type, facts: TypeFacts): Entry[] {
  const isLent = ({ depth, writable }: Entry): boolean => writable && !isSealed(type, depth, facts);
  const free = atAnyDepth(entries.filter((entry) => !isLent(entry)));
  const lent = entries.filter(isLent).flatMap((entry) => atAnyDepth([entry]).slice(0, entry.depth + 1));
  const found = [
    ...free,
    ...(facts.holdsShared(result) ? readOnly(free) : []),
    ...lent.filter(({ depth }) => depth === 0 || !isSealed(result, depth, facts)),
    ...(facts.ownedTypes(result).some(isSharedHandle) ? readOnly(lent) : []),
  ];
  return fitting(found, result, facts);
}

/** Whether code that a drop runs can see a borrow. A written drop of one field sees none in the fields beside it. */
export const dropUsesBorrows = (type: Type, facts: TypeFacts): boolean =>
  facts.dropRunsCode(type) &&
  facts.holdsBorrows(type) &&
  facts.ownedTypes(type).some((part) => part.kind === "fn" || (facts.writtenDrop(part) && facts.holdsBorrows(part)));
