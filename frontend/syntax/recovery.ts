// What is made of tokens that cannot be parsed, so that the rest of the file can still be parsed and checked.

import type { SourceFile } from "../../dialect/ir/location.ts";
import type * as ast from "./ast.ts";
import { CLOSERS } from "./layout.ts";
import type { Token } from "./tokens.ts";

const CLOSING = new Set(Object.values(CLOSERS));
const JUMPS = new Set(["return", "break", "continue", "panic"]);

const isOpening = (kind: string): boolean => Object.hasOwn(CLOSERS, kind);

export function brokenStatement(source: SourceFile, tokens: readonly Token[]): ast.Expr {
  const namesIn = (some: readonly Token[]): ast.Name[] =>
    some
      .filter(({ kind }) => kind === "name")
      .map(({ text, start, end }) => ({ text, loc: source.locate(start, end) }));
  const head = tokens.findIndex(({ kind }) => kind === "=" || kind === "<-");
  const isBinding = tokens[0].kind === "let" || tokens[head]?.kind === "=";
  return {
    kind: "broken",
    names: namesIn(tokens),
    bound: isBinding ? namesIn(head < 0 ? tokens : tokens.slice(0, head)) : [],
    mayJump: tokens.some(({ kind, text }) => kind !== "string" && JUMPS.has(text)),
    loc: source.locate(tokens[0].start, (tokens.at(-1) as Token).end),
  };
}

/** The names that an item may declare: those outside its brackets, and its functions'. */
export function declaredNames(tokens: readonly Token[]): string[] {
  let depth = 0;
  return tokens.flatMap(({ kind, text }, at) => {
    depth += Number(isOpening(kind)) - Number(CLOSING.has(kind));
    return kind === "name" && (depth <= 0 || ["fun", "trait"].includes(tokens[at - 1].kind)) ? [text] : [];
  });
}

function withBroken(tokens: readonly Token[], start: number, end: number): Token[] {
  const replaced = tokens.slice(start, end).flatMap((token) => token.replaced ?? token);
  return tokens.toSpliced(start, end - start, { ...tokens[start], end: tokens[end - 1].end, kind: "broken", replaced });
}

/** The tokens with the statement around `at` replaced; nothing if it is in no block, or brackets do not pair up. */
export function withoutStatement(tokens: readonly Token[], at: number): Token[] | undefined {
  const open: { closer: string; statementStart: number }[] = [];
  let block: (typeof open)[number] | undefined;
  let range: [number, number] | undefined;
  for (const [index, { kind }] of tokens.entries()) {
    if (index === at) block = open.findLast((bracket) => bracket.statementStart >= 0);
    const innermost = open.at(-1);
    const endsStatement = kind === "newline" || kind === ";" || kind === "}";
    if (endsStatement && innermost && innermost.statementStart >= 0) {
      if (innermost === block) range ??= [innermost.statementStart, index];
      innermost.statementStart = index + 1;
    }
    if (isOpening(kind)) open.push({ closer: CLOSERS[kind], statementStart: kind === "{" ? index + 1 : -1 });
    else if (CLOSING.has(kind) && open.pop()?.closer !== kind) return undefined;
  }
  return range && range[0] < range[1] && open.length === 0 ? withBroken(tokens, ...range) : undefined;
}

/**
 * If the error at `at` is in a line that leaves a `(` or a `[` open, or comes after one: the lexer's tokens, with that
 * line and those indented under it replaced. The lines that the bracket has swallowed then need a new layout.
 */
export function withoutOpenLine(laidOut: readonly Token[], at: number): { rest: Token[]; lost: Token[] } | undefined {
  const open: Token[] = [];
  for (const token of laidOut.slice(0, at)) {
    if (isOpening(token.kind)) open.push(token);
    else if (token.kind === CLOSERS[open.at(-1)?.kind ?? ""]) open.pop();
  }
  const tokens = laidOut.filter(({ kind, text }) => text !== "" || !["newline", "dedent", "invalid"].includes(kind));
  const bracket = open.at(-1)?.kind === "{" ? -1 : tokens.indexOf(open.at(-1) as Token);
  const start = tokens.findLastIndex(({ indent }, index) => index <= bracket && indent >= 0);
  if (start < 0) return undefined;
  const next = tokens.findIndex(({ indent }, index) => index > start && indent >= 0 && indent <= tokens[start].indent);
  const end = next < 0 ? tokens.length : next;
  const surplus = (opener: string): number =>
    tokens
      .slice(start, end)
      .reduce((sum, { kind }) => sum + Number(CLOSERS[kind] === CLOSERS[opener]) - Number(kind === CLOSERS[opener]), 0);
  const isLeftOpen = surplus(tokens[bracket].kind) > 0 && tokens[end]?.kind !== CLOSERS[tokens[bracket].kind];
  if (!isLeftOpen) return undefined;
  if (STARTS_STATEMENT.has(tokens[start].kind))
    return surplus("{") === 0 ? { rest: withBroken(tokens, start, end), lost: [] } : undefined;
  // In an item's head, all of the item is lost, up to the next line that is no more indented than its first.
  const after = tokens.findIndex(
    ({ indent, kind }, index) => index > start && indent >= 0 && indent <= tokens[0].indent && kind !== "}",
  );
  return after < 0 ? undefined : { rest: tokens.slice(after), lost: tokens.slice(0, after) };
}

export const STARTS_STATEMENT: ReadonlySet<string> = new Set(["let", "if", "while", "for", "match", "return", "name"]);
