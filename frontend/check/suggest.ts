// Finds the name that a misspelt one was probably meant to be.

import damerauLevenshtein from "damerau-levenshtein";

/** An editor puts this name at its cursor, to learn all the names that could stand there. */
export const CURSOR = "nameAtTheCursor__";

/** A `help:` line with the nearest candidate, if one is near enough. */
export function suggestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name === CURSOR) return [CURSOR, ...candidates].join(" ");
  let best: string | undefined;
  let limit = name.length > 64 ? -1 : name.length < 3 ? 0 : Math.max(1, Math.floor(name.length / 3));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > limit) continue;
    const distance = damerauLevenshtein(name.toLowerCase(), candidate.toLowerCase()).steps;
    if (distance <= limit) [best, limit] = [candidate, distance - 1];
  }
  return best && `did you mean \`${best}\`?`;
}
