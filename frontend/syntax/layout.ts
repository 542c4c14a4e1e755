// Applies the rules that depend on lines and indentation, so that the grammar needs none: which line ends end a
// statement, where an indented body stops, and which words are keywords in the head of a `for`.
// The result is one list of tokens for each top-level item or statement; each is parsed by itself.

import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type { SourceFile } from "../../dialect/ir/location.ts";
import { LOOP_WORDS, PUNCTUATION, type Token } from "./tokens.ts";

interface Bracket {
  readonly opener: string;
  /** The text of the token before it: `for`, `attr`, `tensor` and `template` matter. */
  readonly owner: string;
  /** Where its token stands in the item. */
  readonly position: number;
  hasMatch: boolean;
  hasColon: boolean;
}

export const CLOSERS: Readonly<Record<string, string>> = {
  "(": ")",
  "[": "]",
  "{": "}",
  list: "}",
  "</": "/>",
  format: "formatEnd",
  hole: "specification",
};

const ENDS_OPERAND = new Set(["name", "number", "string", "true", "false", ")", "]", "}", "?", "formatEnd"]);
// A `>` may close type arguments, so the grammar decides whether a line goes on after it.
const CONTINUES_AFTER = new Set(PUNCTUATION.filter((kind) => ![")", "]", "}", "/>", ">", ";", "?"].includes(kind)));
const CONTINUES_BEFORE = new Set([".", "<|", "else"]);
export const OPENS_BODY = new Set(["type", "impl", "trait", "public", "private"]);
const STARTS_ITEM = new Set(["fun", "type", "impl", "template"]);

export function splitIntoItems(source: SourceFile, tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  const top: Bracket = { opener: "{", owner: "", position: 0, hasMatch: false, hasColon: false };
  const brackets = [top];
  /** The indentation of each line whose keyword opened a body that is still open. */
  const bodies: number[] = [];
  let lineIndent = 0;
  let isAfterPrefix = false;

  const emit = (token: Token): void => void items[items.length - 1].push(token);
  const mark = (kind: string, at: number): void => emit({ kind, text: "", start: at, end: at, indent: -1 });

  const endLine = (previous: Token, next?: Token): void => {
    const indent = next?.indent ?? -1;
    mark("newline", previous.end);
    if (brackets.length > 1) return;
    for (; bodies.length > 0 && bodies[bodies.length - 1] >= indent; bodies.pop()) mark("dedent", previous.end);
    // Only the grammar can tell whether a line goes on after `>` or before `{`, so those lines stay together.
    if (bodies.length === 0 && next && previous.kind !== ">" && next.kind !== "{") items.push([]);
  };

  tokens.forEach((token, index) => {
    const previous = tokens[index - 1];
    let bracket = brackets[brackets.length - 1];
    if (token.indent >= 0 && previous) {
      if (token.indent === 0 && STARTS_ITEM.has(token.kind) && bracket !== top) {
        // A bracket was left open. The parser stumbles on this token, and the next item starts afresh.
        emit({ ...token, kind: "invalid", text: "" });
        [brackets.length, bodies.length, bracket] = [1, 0, top];
        items.push([]);
      } else if (token.text === "|" && token.kind !== "string" && (bracket.opener === "{" || bracket.hasMatch))
        token.kind = "arm";
      else if (bracket.opener === "{" && !isAfterPrefix && endsStatement(previous, token)) {
        endLine(previous, token);
      }
    }
    if (token.indent >= 0) lineIndent = token.indent;
    isAfterPrefix = false;

    if (token.kind === "name" && bracket.owner === "for" && LOOP_WORDS.includes(token.text)) {
      if (ENDS_OPERAND.has(previous.kind)) token.kind = token.text;
    } else if (token.kind === "{" && bracket.owner === "tensor" && bracket.opener === "(" && previous.kind === ",") {
      if (tokens[index + 1]?.kind !== "let") token.kind = "list";
    } else if (token.text === "alias" && token.kind === "name" && bracket === top && declaresAlias(tokens, index))
      token.kind = "alias";
    else if (token.kind === "match") bracket.hasMatch = true;
    else if (token.kind === ":") bracket.hasColon = true;
    else if (OPENS_BODY.has(token.kind) && bracket === top) bodies.push(lineIndent);

    if (Object.hasOwn(CLOSERS, token.kind)) {
      const owner = previous?.kind === "string" ? "" : previous?.text;
      const position = items[items.length - 1].length;
      brackets.push({ opener: token.kind, owner, position, hasMatch: false, hasColon: false });
    } else if (bracket !== top && token.kind === CLOSERS[bracket.opener]) {
      brackets.pop();
      isAfterPrefix = bracket.owner === "attr" || bracket.owner === "template";
      // `t[(i, a:b)]` is `t[i, a:b]`. No tuple holds a range, and the grammar would have to read it twice to tell.
      if (bracket.hasColon && bracket.owner === "[" && token.kind === ")" && tokens[index + 1]?.kind === "]") {
        items[items.length - 1].splice(bracket.position, 1);
        return;
      }
    }
    if (brackets.length + bodies.length > LIMITS.nesting) {
      const loc = source.locate(token.start, token.end);
      throw new FatalError("limit-exceeded", loc, `this is nested more than ${LIMITS.nesting} deep`);
    }
    emit(token);
  });
  if (tokens.length === 0) return [];
  endLine(tokens[tokens.length - 1]);
  return items;
}

/** `alias Name =` or `alias Name<a, b> =`, which no statement can start with. */
function declaresAlias(tokens: readonly Token[], start: number): boolean {
  let at = start + 2;
  while (["<", "name", ",", ">"].includes(tokens[at]?.kind) && tokens[at].indent < 0) at++;
  const startsLine = tokens[start].indent >= 0 || tokens[start - 1].kind === ";";
  return startsLine && tokens[start + 1]?.kind === "name" && tokens[at]?.kind === "=";
}

function endsStatement(previous: Token, next: Token): boolean {
  return !CONTINUES_AFTER.has(previous.kind) && !CONTINUES_BEFORE.has(next.kind) && previous.kind !== "else";
}
