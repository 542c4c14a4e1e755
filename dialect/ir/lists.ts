// Most lists in a compiler have no item or one, and the first `push` on an array reserves room for seventeen.

/** The one empty list. */
export const NONE: readonly never[] = [];

/** The list with one more item. A list that has items is changed in place, so only its maker may call this. */
export function appended<T>(list: readonly T[], item: T): T[] {
  if (list.length === 0) return [item];
  (list as T[]).push(item);
  return list as T[];
}
