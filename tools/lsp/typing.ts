// Help with a line that is half written: completion, and the signature of the call around the cursor.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as lsp from "vscode-languageserver/node";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { CORE, SourceFile } from "../../dialect/ir/location.ts";
import { CURSOR } from "../../frontend/check/suggest.ts";
import { CLOSERS } from "../../frontend/syntax/layout.ts";
import { tokenize } from "../../frontend/syntax/lexer.ts";
import type { Token } from "../../frontend/syntax/tokens.ts";
import { KEYWORDS } from "../../frontend/syntax/tokens.ts";
import { pathIs } from "../driver/project.ts";
import { pathOfSource } from "../driver/sources.ts";
import type { Details } from "./analysis.ts";
import { type Editor, pathOf } from "./editor.ts";

const WORD_BEFORE = /[\p{L}\p{N}\p{M}_]*$/u;
const WORD_AFTER = /^[\p{L}\p{N}\p{M}_]*/u;

/** The brackets that are still open, the innermost last, each with the commas that it holds so far. */
function openBrackets(tokens: readonly Token[]): { at: number; commas: number }[] {
  const open: { at: number; commas: number }[] = [];
  tokens.forEach(({ kind }, at) => {
    if (/^[([{]$/.test(kind)) open.push({ at, commas: 0 });
    else if (/^[)\]}]$/.test(kind)) open.pop();
    else if (kind === "," && open.length > 0) open[open.length - 1].commas++;
  });
  return open;
}

/** The first useful answer from the document, with `CURSOR` in place of the word at the cursor, and the line closed. */
async function askMended<T>(
  editor: Editor,
  { textDocument: { uri }, position }: lsp.TextDocumentPositionParams,
  firstLine: number,
  read: (details: Details) => T | undefined,
): Promise<T | undefined> {
  const lines =
    editor.documents
      .get(uri)
      ?.getText()
      .split(/\r\n?|\n/) ?? [];
  const own = lines[position.line] ?? "";
  const head = own.slice(0, position.character).replace(WORD_BEFORE, "") + CURSOR;
  const tokens = tokenize(head);
  const closed =
    head +
    openBrackets(tokens)
      .reverse()
      .map(({ at }) => CLOSERS[tokens[at].kind])
      .join("");
  const whole = head + own.slice(position.character).replace(WORD_AFTER, "");
  for (const line of new Set([whole, closed, `${closed} {}`, `${closed} {`, `${closed} = 0`, `${closed} -> 0`])) {
    const answer = read(
      await editor.details(uri, [firstLine, position.line], lines.toSpliced(position.line, 1, line).join("\n")),
    );
    if (answer !== undefined) return answer;
  }
  return undefined;
}

function modulesUnder(editor: Editor, file: string, path: readonly string[]): string[] {
  const roots = path[0] === "core" ? [pathOfSource(CORE)] : editor.sources.searchPath(file, [], new Diagnostics());
  const folders = roots
    .map((root) => join(root, ...path.slice(Number(path[0] === "core"))))
    .filter((folder) => pathIs(folder, "isDirectory"));
  const names = folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => (entry.isDirectory() || entry.name.endsWith(".ndy")) && join(folder, entry.name) !== file)
      .map(({ name }) => name.replace(/\.ndy$/, "")),
  );
  return path.length === 0 ? ["core", ...names] : names;
}

export async function complete(editor: Editor, params: lsp.TextDocumentPositionParams): Promise<lsp.CompletionItem[]> {
  const {
    textDocument: { uri },
    position,
  } = params;
  const before =
    editor.documents.get(uri)?.getText({ start: { line: position.line, character: 0 }, end: position }) ?? "";
  const items = (names: readonly string[], kind?: lsp.CompletionItemKind): lsp.CompletionItem[] =>
    [...new Set(names)]
      .filter((name) => /^[\p{L}\p{N}\p{M}_]+$/u.test(name) && name !== CURSOR)
      .map((label) => ({ label, kind }));
  const path = /^\s*module\s+(\S*)$/.exec(before)?.[1].split(".");
  if (path) return items(modulesUnder(editor, pathOf(uri), path.slice(0, -1)), lsp.CompletionItemKind.Module);
  const isInCode =
    tokenize(before.replace(WORD_BEFORE, "") + CURSOR).at(-1)?.text === CURSOR || /\$".*\{[^}]*$/.test(before);
  if (!isInCode) return [];
  const names = await askMended(editor, params, position.line, ({ diagnostics }) =>
    diagnostics.find(({ help }) => help?.startsWith(CURSOR))?.help?.split(" "),
  );
  const isMember = before.replace(WORD_BEFORE, "").endsWith(".");
  return isMember
    ? items(names ?? [], lsp.CompletionItemKind.Field)
    : [...items(names ?? []), ...items(KEYWORDS, lsp.CompletionItemKind.Keyword)];
}

/** The spans of the parameters in a function's head. */
function parametersIn(head: string): [number, number][] {
  const tokens = tokenize(head);
  const spans: [number, number][] = [];
  const opening = tokens.findIndex(({ kind }) => kind === "(");
  for (let at = opening + 1, first = at, depth = 0; opening >= 0 && at < tokens.length && depth >= 0; at++) {
    const { kind } = tokens[at];
    depth += Number(/^[([<]$/.test(kind)) - Number(/^[)\]>]$/.test(kind));
    if (depth > 0 || (depth === 0 && kind !== ",")) continue;
    if (at > first) spans.push([tokens[first].start, tokens[at - 1].end]);
    first = at + 1;
  }
  return spans;
}

export async function signatureAt(
  editor: Editor,
  params: lsp.TextDocumentPositionParams,
): Promise<lsp.SignatureHelp | null> {
  const document = editor.documents.get(params.textDocument.uri);
  const source = new SourceFile(
    "",
    document?.getText({ start: { line: 0, character: 0 }, end: params.position }) ?? "",
  );
  const tokens = tokenize(source.text);
  const call = openBrackets(tokens).findLast(({ at }) => tokens[at].kind === "(" && tokens[at - 1]?.kind === "name");
  if (!call) return null;
  const place = source.locate(tokens[call.at - 1].start, tokens[call.at - 1].end);
  const callee = await askMended(editor, params, place.line - 1, ({ mentions }) =>
    mentions.find(({ loc, target }) => loc.line === place.line && loc.column === place.column && target !== loc),
  );
  if (!callee) return null;
  const label = callee.description;
  const spans = parametersIn(label);
  const hasReceiver =
    tokens[call.at - 2]?.kind === "." && /^[^:]*\bself\b/.test(spans[0] ? label.slice(...spans[0]) : "");
  const parameters = spans.slice(Number(hasReceiver));
  const given = /([\p{L}\p{N}_]+)\s*=[^=,][^,]*$/u.exec(source.text.slice(tokens[call.at].end))?.[1];
  const nameIn = (parameter: string): string | undefined =>
    tokenize(parameter).find(({ kind }) => kind === "name")?.text;
  const named = parameters.findIndex((span) => nameIn(label.slice(...span)) === given);
  return {
    signatures: [{ label, parameters: parameters.map((span) => ({ label: label.slice(...span) })) }],
    activeSignature: 0,
    activeParameter: named >= 0 ? named : call.commas,
  };
}
