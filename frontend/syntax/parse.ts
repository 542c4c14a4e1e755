// Text to syntax tree. After an error inside a block, the statement is set aside and parsing goes on.

import { type Diagnostics, FatalError } from "../../dialect/diagnostics.ts";
import { LIMITS } from "../../dialect/limits.ts";
import type { SourceFile } from "../../dialect/location.ts";
import { Actions } from "./actions.ts";
import type * as ast from "./ast.ts";
import { CLOSERS, splitIntoItems } from "./layout.ts";
import { tokenize } from "./lexer.ts";
import { type ParseFailure, parse } from "./parser.generated.js";
import { explainSyntaxError } from "./syntax-errors.ts";
import { codeOf, type Token } from "./tokens.ts";

export function parseFile(source: SourceFile, diagnostics: Diagnostics): ast.File {
  const items: ast.File["items"] = [];
  let isIncomplete = false;
  try {
    const tokens = tokenize(source.text);
    const actions = new Actions(source, structNames(tokens));
    for (const itemTokens of splitIntoItems(source, tokens)) {
      const parsed = parseWithRecovery(itemTokens, actions, source, diagnostics);
      for (const item of parsed ?? []) items.push(item);
      isIncomplete ||= !parsed;
      if (diagnostics.errorCount > LIMITS.errors) return { items, isIncomplete: true };
    }
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    diagnostics.add(error.diagnostic);
    isIncomplete = true;
  }
  return { items, isIncomplete };
}

function structNames(tokens: readonly Token[]): Set<string> {
  return new Set(tokens.filter((_, index) => tokens[index - 1]?.kind === "type").map((token) => token.text));
}

function parseWithRecovery(
  original: readonly Token[],
  actions: Actions,
  source: SourceFile,
  diagnostics: Diagnostics,
): ast.File["items"] | undefined {
  let tokens: readonly Token[] | undefined = original;
  while (tokens && diagnostics.errorCount <= LIMITS.errors) {
    actions.tokens = tokens;
    try {
      return parse(tokens.map((token) => codeOf(token.kind)).join(""), { actions });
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
    else if (Object.values(CLOSERS).includes(kind) && open.pop()?.closer !== kind) return undefined;
  }
  if (!range || range[0] === range[1] || open.length > 0) return undefined;
  return tokens.toSpliced(range[0], range[1] - range[0], { ...tokens[range[0]], kind: "broken" });
}
