// What stands between the quotes of a string: escapes, and the holes of a format string.

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", 0: "\0", '"': '"', "'": "'", "\\": "\\" };

/** The text that is meant, or what is wrong with it. */
export function readEscapes(written: string): { value: string; fault?: string } {
  let fault: string | undefined;
  const value = written.replace(/\\(?:u\{([0-9A-Fa-f]{1,6})\}|(.))/gu, (sequence, hex, letter) => {
    const point = Number.parseInt(hex, 16);
    if (point <= 0x10ffff && (point < 0xd800 || point > 0xdfff)) return String.fromCodePoint(point);
    if (!(letter in ESCAPES)) fault ??= `\`${sequence}\` is no escape; they are \\n \\t \\r \\0 \\" \\\\ and \\u{e9}`;
    return ESCAPES[letter] ?? "";
  });
  return { value, fault };
}

/** A stretch of the file. A hole's expression ends at `colon`, which is its `}` if it has no specification. */
export type Piece = { readonly start: number; readonly end: number } & (
  | { kind: "string" | "invalid"; text: string }
  | { kind: "hole"; colon: number }
);

const PIECE = /((?:\\u\{\w*\}|\\.|\{\{|\}\}|[^{}\\])+)|\{([^{}]*)\}|[{}]/gy;

/** The pieces of a format string whose contents start at `offset`. */
export function formatPieces(contents: string, offset: number): Piece[] {
  return [...contents.matchAll(PIECE)].map(({ 0: whole, 1: plain, 2: hole, index }): Piece => {
    const [start, end] = [offset + index, offset + index + whole.length];
    if (plain !== undefined) {
      const { value, fault } = readEscapes(plain.replace(/(\\u\{\w*\}|\\.)|([{}])\2/g, "$1$2"));
      return { kind: fault ? "invalid" : "string", text: fault ?? value, start, end };
    }
    const colon = hole === undefined ? 0 : colonIn(hole);
    if (hole?.slice(0, colon).trim()) return { kind: "hole", colon: start + 1 + colon, start, end };
    const text =
      hole !== undefined
        ? "a hole needs an expression, as in `{x}`; a plain brace is written twice"
        : whole === "}"
          ? "this `}` closes no hole; a plain one is written `}}`"
          : 'this hole is never closed; it cannot hold a `"` or a brace, and a plain `{` is written `{{`';
    return { kind: "invalid", text, start, end };
  });
}

/** The first colon outside brackets, or else the end. */
function colonIn(hole: string): number {
  let depth = 0;
  for (let at = 0; at < hole.length; at++) {
    if (hole[at] === ":" && depth === 0) return at;
    depth += Number("([".includes(hole[at])) - Number(")]".includes(hole[at]));
  }
  return hole.length;
}
