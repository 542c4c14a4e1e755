// Text to syntax tree. After an error inside a block, the statement is set aside and parsing goes on.

import { type Diagnostics, FatalError } from "../../dialect/ir/diagnostics.ts";
import type { SourceFile } from "../../dialect/ir/location.ts";
import { Actions } from "./actions.ts";
import type * as ast from "./ast.ts";
import { CLOSERS, splitIntoItems } from "./layout.ts";
import { tokenize } from "./lexer.ts";
import { type ParseFailure, parse } from "./parser.generated.js";
import { explainSyntaxError } from "./syntax-errors.ts";
import { codeOf, type Token } from "./tokens.ts";

const STARTS_STATEMENT = new Set(["let", "if", "while", "for", "match"]);
const CLOSING = new Set(Object.values(CLOSERS));
const AFTER_NAME = new Set(["(", "[", ".", "=", "<-", "+="]);
const STARTS_ITEM = new Set(["fun", "type", "impl", "trait", "const", "module"]);

export function parseFile(source: SourceFile, diagnostics: Diagnostics): ast.File {
  const items: ast.File["items"] = [];
  let isIncomplete = false;
  try {
    const tokens = tokenize(source.text);
    const actions = new Actions(source, structNames(tokens));
    const pieces = splitIntoItems(source, tokens);
    const whole = parseAtOnce(pieces, actions);
    if (whole) return { items: whole, isIncomplete };
    let failed: Token[] | undefined;
    for (const itemTokens of pieces) {
      if (failed && belongsTo(failed, itemTokens)) continue;
      const parsed = parseWithRecovery(itemTokens, actions, source, diagnostics);
      for (const item of parsed ?? []) items.push(item);
      failed = parsed ? undefined : itemTokens;
      if (failed && isWholeStatement(failed))
        items.push({ kind: "broken", loc: source.locate(failed[0].start, (failed.at(-1) as Token).end) });
      else if (failed) isIncomplete = true;
      if (diagnostics.isFull) return { items, isIncomplete: true };
    }
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    diagnostics.add(error.diagnostic);
    isIncomplete = true;
  }
  return { items, isIncomplete };
}

/** Starting the parser is slow, and so is noting what it expects. Only a file with an error is taken item by item. */
function parseAtOnce(pieces: readonly Token[][], actions: Actions): ast.File["items"] | undefined {
  const tokens: Token[] = [];
  for (const piece of pieces) for (const token of piece) tokens.push(token);
  try {
    actions.start(tokens);
    return parse(codesOf(tokens), { actions, peg$silentFails: 1 });
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof FatalError) return undefined;
    throw error;
  }
}

const codesOf = (tokens: readonly Token[]): string => tokens.map((token) => codeOf(token.kind)).join("");

/** After an error, the lines indented below are its body, and a line of the same form repeats a misplaced field. */
function belongsTo(failed: readonly Token[], next: readonly Token[]): boolean {
  return next[0].indent > failed[0].indent || (failed[1]?.kind === ":" && next[1]?.kind === ":");
}

/** Whether the tokens can hide no item, so that the file's functions can still be checked. */
function isWholeStatement(tokens: readonly Token[]): boolean {
  const isStatement =
    STARTS_STATEMENT.has(tokens[0].kind) || (tokens[0].kind === "name" && AFTER_NAME.has(tokens[1].kind));
  return isStatement && tokens.every(({ kind }) => kind !== "invalid" && !STARTS_ITEM.has(kind));
}

function structNames(tokens: readonly Token[]): Set<string> {
  return new Set(tokens.filter((_, index) => index > 0 && tokens[index - 1].kind === "type").map(({ text }) => text));
}

function parseWithRecovery(
  original: readonly Token[],
  actions: Actions,
  source: SourceFile,
  diagnostics: Diagnostics,
): ast.File["items"] | undefined {
  let tokens: readonly Token[] | undefined = original;
  while (tokens && !diagnostics.isFull) {
    try {
      return parseTokens(tokens, actions);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const failure = error as SyntaxError & ParseFailure;
      const at = Math.min(failure.location.start.offset, tokens.length - 1);
      if (tokens[at].kind === "broken") return undefined;
      diagnostics.add(explainSyntaxError(source, tokens, at, failure));
      tokens = withoutStatement(tokens, at);
    }
  }
  return undefined;
}

function parseTokens(tokens: readonly Token[], actions: Actions): ast.File["items"] {
  actions.start(tokens);
  return parse(codesOf(tokens), { actions });
}

/** The tokens with the statement around `at` replaced; nothing if it is in no block, or brackets do not pair up. */
function withoutStatement(tokens: readonly Token[], at: number): Token[] | undefined {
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
    if (Object.hasOwn(CLOSERS, kind))
      open.push({ closer: CLOSERS[kind], statementStart: kind === "{" ? index + 1 : -1 });
    else if (CLOSING.has(kind) && open.pop()?.closer !== kind) return undefined;
  }
  if (!range || range[0] === range[1] || open.length > 0) return undefined;
  return tokens.toSpliced(range[0], range[1] - range[0], { ...tokens[range[0]], kind: "broken" });
}
