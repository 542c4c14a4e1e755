// Parses a file without the bodies of its plain functions. Each is parsed when it is checked, if it ever is.

import { type Diagnostics, FatalError } from "../../dialect/ir/diagnostics.ts";
import { formatLocation, type SourceFile } from "../../dialect/ir/location.ts";
import { Actions } from "./actions.ts";
import * as ast from "./ast.ts";
import { splitIntoItems } from "./layout.ts";
import { tokenize } from "./lexer.ts";
import { parseAtOnce, parseTokenized, structNames } from "./parse.ts";
import type { Token } from "./tokens.ts";

/** Recovery from a syntax error needs the lines around it, so the work has to start again with this body in its place. */
export class BrokenBody extends Error {
  constructor(readonly text: string) {
    super("a deferred body has a syntax error");
  }
}

const BRACE_OR_TEXT = /[{}]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/\/[^\n]*|\/\*.*?\*\/|\n(?:fun|type|impl|template)\b/gs;

/** Where the `}` stands that closes the `{` before `start`, unless another item starts first. */
function closingBrace(text: string, start: number): number | undefined {
  BRACE_OR_TEXT.lastIndex = start;
  for (
    let depth = 1, found = BRACE_OR_TEXT.exec(text);
    found && found[0][0] !== "\n";
    found = BRACE_OR_TEXT.exec(text)
  ) {
    depth += Number(found[0] === "{") - Number(found[0] === "}");
    if (depth === 0) return found.index;
  }
  return undefined;
}

/** Whether the last token, a `{`, follows the head of a function that is no template. */
function opensBody(tokens: readonly Token[]): boolean {
  for (let at = tokens.length - 2, depth = 0; at >= 0; at--) {
    const { kind, indent } = tokens[at];
    if (kind === "fun") return depth === 0 && tokens[at - 1]?.kind !== "/>";
    depth += Number(kind === ")") - Number(kind === "(");
    if (kind === "{" || kind === "}" || kind === ";" || (indent >= 0 && depth === 0)) return false;
  }
  return false;
}

const functionsIn = (item: object): ast.Fun[] =>
  (item as ast.Item).kind === "fun"
    ? [item as ast.Fun]
    : ((item as ast.Impl).members ?? (item as ast.Trait).functions ?? []).flatMap(functionsIn);

/** A body whose text is among the `broken` is parsed at once. */
export function parseDeferring(source: SourceFile, diagnostics: Diagnostics, broken: ReadonlySet<string>): ast.File {
  const spans = new Map<string, readonly [number, number]>();
  const skip = (tokens: readonly Token[]): number | undefined => {
    const { start } = tokens[tokens.length - 1];
    const end = opensBody(tokens) ? closingBrace(source.text, start + 1) : undefined;
    if (end === undefined || broken.has(source.text.slice(start, end + 1))) return undefined;
    spans.set(formatLocation(source.locate(start, start)), [start, end + 1]);
    return end;
  };
  const tokens = tokenize(source.text, { skip });
  const file = parseTokenized(source, tokens, diagnostics);
  const actions = new Actions(source, structNames(tokens));
  for (const fun of file.items.flatMap(functionsIn)) {
    const span = fun.body && spans.get(formatLocation(fun.body.loc));
    if (!span) continue;
    const text = source.text.slice(...span);
    const parse = (): ast.Expr => {
      try {
        const items = parseAtOnce(
          splitIntoItems(source, tokenize(source.text.slice(0, span[1]), { start: span[0] })),
          actions,
        );
        if (items?.length === 1) return items[0] as ast.Expr;
      } catch (error) {
        if (!(error instanceof FatalError)) throw error;
      }
      throw new BrokenBody(text);
    };
    let body: ast.Expr | undefined;
    fun.deferred = { text, parse: () => (body ??= parse()) };
  }
  // A trait's default method is checked only for the types that have it, and there may be none.
  for (const { member } of ast.flatten(file.items)) if (member.kind === "trait") member.functions.forEach(ast.bodyOf);
  return file;
}
