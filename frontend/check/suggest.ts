// Finds the name that a misspelt one was probably meant to be.

/** Insertions, deletions, substitutions and swaps of neighbours, ignoring case. */
function editDistance(left: string, right: string): number {
  const [a, b] = [left.toLowerCase(), right.toLowerCase()];
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      rows[i][j] = Math.min(
        rows[i - 1][j] + 1,
        rows[i][j - 1] + 1,
        replaced,
        isSwap ? rows[i - 2][j - 2] + 1 : replaced,
      );
    }
  }
  return rows[a.length][b.length];
}

/** A `help:` line with the nearest candidate, if one is near enough. */
export function suggestName(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = name.length > 64 ? -1 : name.length < 3 ? 0 : Math.max(1, Math.floor(name.length / 3));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > limit) continue;
    const distance = editDistance(name, candidate);
    if (distance <= limit) [best, limit] = [candidate, distance - 1];
  }
  return best && `did you mean \`${best}\`?`;
}
