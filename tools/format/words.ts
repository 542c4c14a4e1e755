// A file's tokens as the formatter needs them: each with its own text, the line ends before it, and its comments.

import { OPENS_BODY } from "../../frontend/syntax/layout.ts";
import type { Token } from "../../frontend/syntax/tokens.ts";

export interface Comment {
  readonly text: string;
  /** The line ends before it. */
  readonly breaks: number;
  readonly column: number;
}

export interface Word {
  readonly kind: string;
  readonly text: string;
  readonly isInfix: boolean;
  /** No space came before it. */
  readonly touches: boolean;
  /** The line ends between it and the word or comment before. */
  readonly breaks: number;
  readonly startsStatement: boolean;
  /** How many bodies of `type`, `impl` and the like are open. */
  readonly depth: number;
  readonly indent: number;
  /** Those that have a line end between them and the word before. */
  readonly leading: readonly Comment[];
  readonly trailing: Comment[];
  /** Its line has a comment at the end, which would lose its code if the line were broken. */
  isPinned: boolean;
}

const COMMENT = /(\s*)(\/\/[^\n]*|^#![^\n]*|\/\*.*?\*\/)|\s+/gs;
const countBreaks = (text: string): number => text.split("\n").length - 1;

/** The last word has the kind `end`, and holds the comments that end the file. */
export function wordsOf(text: string, tokens: readonly Token[]): Word[] {
  const words: Word[] = [];
  let [end, depth, brackets, lineStart, startsStatement] = [0, 0, 0, 0, true];
  const last: Token = { kind: "end", text: "", start: text.length, end: text.length, indent: 0 };
  for (let at = 0; at <= tokens.length; at++) {
    const token = tokens[at] ?? last;
    if (token.kind === "dedent") depth--;
    else if (token.kind === "newline") startsStatement = !tokens[at - 1].isInfix;
    if (token.kind === "dedent" || token.kind === "newline") continue;

    const leading: Comment[] = [];
    let breaks = 0;
    for (const { 0: whole, 1: space = whole, 2: comment, index } of text.slice(end, token.start).matchAll(COMMENT)) {
      breaks += countBreaks(space);
      if (!comment) continue;
      const start = end + index + space.length;
      const found = {
        text: comment.replace(/[ \t]+$/gm, ""),
        breaks,
        column: start - text.lastIndexOf("\n", start) - 1,
      };
      const isTrailing = words.length > 0 && breaks === 0 && leading.length === 0;
      (isTrailing ? words[words.length - 1].trailing : leading).push(found);
      if (isTrailing && comment.startsWith("//")) for (const word of words.slice(lineStart)) word.isPinned = true;
      // What follows a comment of several lines starts a line.
      breaks = Number(comment.includes("\n"));
      if (breaks > 0 && !/^[ \t]*[^ \t\n]/.test(text.slice(start + comment.length, token.end))) breaks = 0;
    }
    if (token.indent >= 0) lineStart = words.length;
    // A format string is one word.
    while (token.kind === "format" && tokens[at].kind !== "formatEnd") at++;
    const { kind, start, indent, isInfix = false } = token;
    const own = text.slice(start, (tokens[at] ?? last).end);
    words.push({
      kind,
      text: own,
      isInfix,
      touches: start === end,
      breaks,
      startsStatement,
      depth,
      indent,
      leading,
      trailing: [],
      isPinned: false,
    });
    [end, startsStatement] = [start + own.length, false];
    brackets += Number(/^([([{]|list|<\/)$/.test(kind)) - Number(/^([)\]}]|\/>)$/.test(kind));
    if (brackets === 0 && OPENS_BODY.has(kind)) depth++;
  }
  return words;
}

export const startsLine = ({ breaks, leading }: Word): boolean => breaks > 0 || leading.length > 0;
