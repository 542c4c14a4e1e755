// Text to syntax tree. After an error, a broken node stands for the statement, or the item is left out, and parsing goes on.

import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import { type Diagnostics, FatalError } from "../../dialect/ir/diagnostics.ts";
import type { SourceFile } from "../../dialect/ir/location.ts";
import { compareLocations } from "../../dialect/ir/location.ts";
import { Actions } from "./actions.ts";
import type * as ast from "./ast.ts";
import { splitIntoItems } from "./layout.ts";
import { tokenize } from "./lexer.ts";
import { type ParseFailure, parse } from "./parser.generated.js";
import { brokenStatement, declaredNames, STARTS_STATEMENT, withoutOpenLine, withoutStatement } from "./recovery.ts";
import { explainSyntaxError } from "./syntax-errors.ts";
import { codeOf, type Token } from "./tokens.ts";

const AFTER_NAME = new Set(["(", "[", ".", "=", "<-", "+="]);
const STARTS_ITEM = new Set(["fun", "type", "impl", "trait", "const", "module", "alias"]);

export const parseFile = (source: SourceFile, diagnostics: Diagnostics): ast.File =>
  parseTokenized(source, tokenize(source.text), diagnostics);

export function parseTokenized(source: SourceFile, tokens: readonly Token[], diagnostics: Diagnostics): ast.File {
  const file = { items: [] as ast.File["items"], lostNames: [] as string[], isIncomplete: false };
  try {
    const actions = new Actions(source, structNames(tokens));
    const pieces = splitIntoItems(source, tokens);
    const whole = parseAtOnce(pieces, actions);
    if (whole) return { ...file, items: whole };
    let failed: Token[] | undefined;
    for (let at = 0; at < pieces.length && !diagnostics.isFull; at++) {
      const piece = pieces[at];
      const outcome = failed && belongsTo(failed, piece) ? {} : parseWithRecovery(piece, actions, source, diagnostics);
      if (outcome.pieces) pieces.splice(at + 1, 0, ...outcome.pieces);
      for (const name of declaredNames(outcome.lost ?? [])) file.lostNames.push(name);
      for (const item of outcome.items ?? []) file.items.push(item);
      if (outcome.items || outcome.pieces) failed = undefined;
      else {
        if (!failed || !belongsTo(failed, piece)) failed = piece;
        if (isWholeStatement(piece)) file.items.push(brokenStatement(source, piece));
        else for (const name of declaredNames(piece)) file.lostNames.push(name);
        file.isIncomplete ||= piece.some(hidesAnyName);
      }
    }
    file.isIncomplete ||= diagnostics.isFull;
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    diagnostics.add(error.diagnostic);
    file.isIncomplete = true;
  }
  return file;
}

/** An import, or a comment that swallows the rest of the file. */
const hidesAnyName = ({ kind, text }: Token): boolean =>
  kind === "module" || (kind === "invalid" && text.startsWith("this comment"));

/** Only a file with an error is taken item by item. */
export function parseAtOnce(pieces: readonly Token[][], actions: Actions): ast.File["items"] | undefined {
  const tokens: Token[] = [];
  for (const piece of pieces) for (const token of piece) tokens.push(token);
  try {
    actions.start(tokens);
    if (!actions.parseQuietly) parse("", { actions });
    return actions.parseQuietly?.(codesOf(tokens));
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

function isWholeStatement(tokens: readonly Token[]): boolean {
  const isStatement = tokens[0].kind === "name" ? AFTER_NAME.has(tokens[1].kind) : STARTS_STATEMENT.has(tokens[0].kind);
  return isStatement && tokens.every(({ kind }) => !STARTS_ITEM.has(kind));
}

export function structNames(tokens: readonly Token[]): Set<string> {
  return new Set(tokens.filter((_, index) => index > 0 && tokens[index - 1].kind === "type").map(({ text }) => text));
}

/** Gives the items, or other pieces to parse instead, or neither. */
function parseWithRecovery(
  original: readonly Token[],
  actions: Actions,
  source: SourceFile,
  diagnostics: Diagnostics,
): { items?: ast.File["items"]; pieces?: Token[][]; lost?: Token[] } {
  let tokens: readonly Token[] | undefined = original;
  while (tokens && !diagnostics.isFull) {
    try {
      return { items: parseTokens(tokens, actions) };
    } catch (error) {
      const [at, diagnostic] = explain(source, tokens, error);
      if (tokens[at].kind === "broken") break;
      diagnostics.add(diagnostic);
      const mended = withoutOpenLine(tokens, at);
      if (mended) return { pieces: splitIntoItems(source, mended.rest), lost: mended.lost };
      tokens = withoutStatement(tokens, at);
    }
  }
  return {};
}

/** The token at which the grammar or one of its actions has failed, and why. */
function explain(source: SourceFile, tokens: readonly Token[], error: unknown): [number, Diagnostic] {
  if (error instanceof FatalError && error.diagnostic.code === "syntax") {
    const { diagnostic } = error;
    const isThere = ({ start, end }: Token): boolean =>
      compareLocations(source.locate(start, end), diagnostic.loc) >= 0;
    return [Math.max(tokens.findIndex(isThere), 0), diagnostic];
  }
  if (!(error instanceof SyntaxError)) throw error;
  const failure = error as SyntaxError & ParseFailure;
  const at = Math.min(failure.location.start.offset, tokens.length - 1);
  return [at, explainSyntaxError(source, tokens, at, failure)];
}

function parseTokens(tokens: readonly Token[], actions: Actions): ast.File["items"] {
  actions.start(tokens);
  return parse(codesOf(tokens), { actions });
}
