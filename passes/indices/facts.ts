// Reasons about facts, each of which says that a form is at least 0, by Fourier–Motzkin elimination.
// Where integers or a limit make it inexact, it errs toward "this may hold".

import { Affine, opposite, type Variable } from "./affine.ts";

/** A factor for each variable, and then the constant. */
type Row = number[];

const MAX_ROWS = 120;
const MAX_FACTOR = 2 ** 12;

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/** Divides out common factors and keeps the strongest of parallel rows. Gives nothing if a row is false. */
function tighten(rows: readonly Row[]): Row[] | undefined {
  const kept = new Map<string, Row>();
  for (const given of rows) {
    const last = given.length - 1;
    let [divisor, largest, key] = [0, 0, ""];
    for (let at = 0; at < last; at++) if (given[at] !== 0 && divisor !== 1) divisor = gcd(given[at], divisor);
    if (divisor === 0 && given[last] < 0) return undefined;
    if (divisor === 0) continue;
    const row = divisor === 1 ? given : given.map((entry) => Math.floor(entry / divisor));
    for (let at = 0; at < last; at++) {
      if (row[at] === 0) continue;
      key += `${at}:${row[at]},`;
      largest = Math.max(largest, Math.abs(row[at]));
    }
    if (largest <= MAX_FACTOR && Math.abs(row[last]) < 2 ** 39 && !((kept.get(key)?.[last] ?? Infinity) <= row[last]))
      kept.set(key, row);
  }
  return [...kept.values()].slice(0, MAX_ROWS);
}

function eliminate(rows: readonly Row[], column: number): Row[] | undefined {
  const left = rows.filter((row) => row[column] === 0);
  for (const low of rows.filter((row) => row[column] > 0))
    for (const high of rows)
      if (high[column] < 0) left.push(low.map((entry, at) => high[at] * low[column] - entry * high[column]));
  return tighten(left);
}

/** What facts say of the variables that `isKept` accepts. Nothing if they contradict each other. */
export function project(facts: readonly Affine[], isKept: (variable: Variable) => boolean): Affine[] | undefined {
  const variables = [...new Set(facts.flatMap(({ terms }) => [...terms.keys()]))];
  let rows = tighten(facts.map((fact) => [...variables.map((variable) => fact.factorOf(variable)), fact.constant]));
  const columns = new Set([...variables.keys()].filter((column) => !isKept(variables[column])));
  while (rows && columns.size > 0) {
    let [best, least] = [0, Infinity];
    for (const column of columns) {
      let [lows, highs] = [0, 0];
      for (const row of rows) {
        lows += Math.max(row[column], 0);
        highs -= Math.min(row[column], 0);
      }
      if (lows * highs < least) [best, least] = [column, lows * highs];
    }
    columns.delete(best);
    rows = least === 0 ? rows.filter((row) => row[best] === 0) : eliminate(rows, best);
  }
  return rows?.map((row) =>
    Affine.sum(
      variables.map((variable, at) => [variable, row[at]]),
      row[variables.length],
    ),
  );
}

export const mayHold = (facts: readonly Affine[]): boolean => project(facts, () => false) !== undefined;

export const implies = (facts: readonly Affine[], fact: Affine): boolean =>
  (fact.known ?? -1) >= 0 || !mayHold([...facts, opposite(fact)]);

/** Leaves out each of `facts` that follows from the others and from `known`. */
export function withoutImplied(known: readonly Affine[], facts: readonly Affine[]): Affine[] {
  const kept = [...facts];
  for (let at = kept.length - 1; at >= 0; at--)
    if (implies([...known, ...kept.toSpliced(at, 1)], kept[at])) kept.splice(at, 1);
  return kept;
}

/** Like `mayHold`, with forms that are 0 as well. Those that name a variable replace it first, which often settles it. */
export function maySolve(zeros: readonly Affine[], first: readonly Affine[], rest: () => readonly Affine[]): boolean {
  const solved: [Variable, Affine][] = [];
  const reduce = (form: Affine): Affine => solved.reduce((sum, [variable, value]) => sum.with(variable, value), form);
  const facts = [...first];
  for (const given of zeros) {
    const zero = reduce(given);
    const [variable, factor] = [...zero.terms].find(([, factor]) => Math.abs(factor) === 1) ?? [];
    if (variable && factor) solved.push([variable, zero.with(variable, 0).times(-factor)]);
    else facts.push(zero, zero.times(-1));
  }
  const reduced = facts.map(reduce);
  return !reduced.some(({ known = 0 }) => known < 0) && mayHold([...reduced, ...rest().map(reduce)]);
}
