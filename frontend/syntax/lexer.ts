// Turns text into tokens. What cannot be a token becomes an `invalid` one, which the parser then reports.

import { formatPieces, readEscapes } from "./strings.ts";
import { KEYWORDS, PUNCTUATION, type Token } from "./tokens.ts";

const NAME = /[\p{L}\p{Nl}_][\p{L}\p{Nl}\p{M}\p{Nd}_]*/uy;
/** Most names, found without the Unicode tables. */
const ASCII_NAME = /[A-Za-z_]\w*(?![\w\x80-\uffff])/y;
const NUMBER = /0[xbo]\w*|\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][-+]?\d+)?\w*/y;
const FIELD_NUMBER = /\d+/y;
const STRING = /\$?"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const REST_OF_LINE = /[^\n]*/y;
const TAB_WIDTH = 8;

/** Each kind by its text. Tokens share these strings, which then compare at once. */
const KINDS = new Map([...KEYWORDS, ...PUNCTUATION].map((kind) => [kind, kind]));

/** Characters that come with text pasted from a page or a document. */
const LOOKALIKES: readonly [RegExp, string][] = [
  [/[\u201C-\u201F\u2018\u2019«»]/, 'is a curly quote; write a straight `"`'],
  [/[\u00A0\u202F\u2007]/, "is a no-break space; write a plain space"],
  [/[\p{Zs}\p{Cf}]/u, "is an unusual or invisible space; write a plain space, or delete it"],
  [/[\u2010-\u2015\u2212]/, "is a typographic dash; write `-`"],
  [/'/, 'cannot start a string; write `"text"`'],
  [/`/, 'cannot start a string; write `"text"`'],
  [/\$/, 'has no meaning here; a format string is written `$"x is {x}"`'],
  [/~/, "is no operator; `!` flips the bits of an integer"],
  [/\\/, "does not join lines; a line goes on inside brackets, or after an operator"],
  [/#/, "cannot start a comment; write `//`"],
];

function describeCharacter(character: string): string {
  const code = `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;
  const shown = /[\p{C}\p{Z}`]/u.test(character) ? code : `\`${character}\``;
  const advice = LOOKALIKES.find(([pattern]) => pattern.test(character))?.[1];
  return `the character ${shown} ${advice ?? "has no meaning here"}`;
}

/** Told of each `{`. It may give a later place to go on from. */
export type Skipper = (earlier: readonly Token[]) => number | undefined;

/** It reads from `start` to the text's end. `offset` is given for the expression in a hole, and is where that starts in its file. */
export function tokenize(
  text: string,
  { offset = 0, start = 0, skip }: { offset?: number; start?: number; skip?: Skipper } = {},
): Token[] {
  const tokens: Token[] = [];
  let at = start;
  let lineStart = 0;
  let isFirstOnLine = offset + start === 0;

  const look = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
  };
  const add = (kind: string, value: string, length: number): void => {
    tokens.push({
      kind,
      text: value,
      start: offset + at,
      end: offset + at + length,
      indent: isFirstOnLine ? indentAt(text, lineStart) : -1,
      isInfix: false,
    });
    isFirstOnLine = false;
    at += length;
  };

  const blockComment = (): void => {
    const end = text.indexOf("*/", at + 2);
    if (end < 0) {
      add("invalid", "this comment is never closed with `*/`", 2);
      at = text.length;
      return;
    }
    const lastBreak = text.slice(at, end).lastIndexOf("\n");
    if (lastBreak >= 0) [lineStart, isFirstOnLine] = [at + lastBreak + 1, true];
    at = end + 2;
  };

  const format = (literal: string): void => {
    const first = tokens.length;
    add("format", '$"', 2);
    for (const piece of formatPieces(literal.slice(2, -1), at)) {
      const { start, end } = piece;
      if (piece.kind === "invalid") {
        // One token, so that the brackets around it still pair up.
        tokens.splice(first, Infinity, { ...piece, indent: tokens[first].indent });
        return;
      }
      if (piece.kind !== "hole") add("string", piece.text, end - start);
      else {
        add("hole", "{", 1);
        for (const token of tokenize(text.slice(at, piece.colon), { offset: at })) tokens.push(token);
        at = Math.min(piece.colon + 1, end - 1);
        add("specification", text.slice(at, end - 1), end - at);
      }
    }
    add("formatEnd", '"', 1);
  };

  const string = (): void => {
    const literal = look(STRING);
    if (!literal) {
      const rest = look(REST_OF_LINE) as string;
      const cause = /[\u201C\u201D]/.test(rest) ? "; a curly quote does not close it" : " on its line";
      add("invalid", `this string is never closed${cause}`, rest.length);
      return;
    }
    if (literal[0] === "$") {
      const end = at + literal.length;
      format(literal);
      at = end;
      return;
    }
    const { value, fault } = readEscapes(literal.slice(1, -1));
    add(fault ? "invalid" : "string", fault ?? value, literal.length);
  };

  const symbol = (written: string): void => add(KINDS.get(written) as string, written, written.length);

  const wordOrSymbol = (character: string): void => {
    const word = character >= "A" ? look(ASCII_NAME) : undefined;
    const pair = word ? "" : text.slice(at, at + 2);
    if (word) add(KINDS.get(word) ?? "name", word, word.length);
    else if (text.startsWith("<<=", at)) symbol("<<=");
    // In `a </* … */ b`, the slash belongs to the comment.
    else if (KINDS.has(pair) && !(pair === "</" && "*/".includes(text[at + 2]))) symbol(pair);
    else if (KINDS.has(character)) symbol(character);
    else {
      const name = look(NAME);
      const other = String.fromCodePoint(text.codePointAt(at) as number);
      // Only the first of a run is ever reported.
      const follows = tokens.at(-1)?.kind === "invalid" && !isFirstOnLine;
      if (!name) add("invalid", follows ? (tokens.at(-1) as Token).text : describeCharacter(other), other.length);
      else add(KINDS.get(name) ?? "name", name.normalize("NFC"), name.length);
    }
  };

  if (isFirstOnLine && text.startsWith("#!")) at = (look(REST_OF_LINE) as string).length;
  while (at < text.length) {
    const character = text[at];
    if (character === " " || character === "\t" || character === "\f") at++;
    else if (character === "\n") {
      lineStart = ++at;
      isFirstOnLine = true;
    } else if (character === "/" && text[at + 1] === "/") at += (look(REST_OF_LINE) as string).length;
    else if (character === "/" && text[at + 1] === "*") blockComment();
    else if (character === '"' || (character === "$" && text[at + 1] === '"')) string();
    else if (character === "$" && text[at + 1] === "{") add("splice", "$", 1);
    else if (character === "{" && skip) {
      symbol("{");
      at = skip(tokens) ?? at;
    } else if (character >= "0" && character <= "9") {
      const number = look(tokens.at(-1)?.kind === "." ? FIELD_NUMBER : NUMBER) as string;
      add("number", number, number.length);
    } else wordOrSymbol(character);
  }
  return tokens;
}

function indentAt(text: string, lineStart: number): number {
  let width = 0;
  for (let at = lineStart; text[at] === " " || text[at] === "\t"; at++) {
    width += text[at] === "\t" ? TAB_WIDTH - (width % TAB_WIDTH) : 1;
  }
  return width;
}
