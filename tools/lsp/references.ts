// References and renaming, across the files of a project.

import { dirname, isAbsolute } from "node:path";
import * as lsp from "vscode-languageserver/node";
import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { CORE, compareLocations, formatLocation } from "../../dialect/ir/location.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { tokenize } from "../../frontend/syntax/lexer.ts";
import { findRoot, pathIs, sourcesUnder } from "../driver/project.ts";
import { runTask } from "../driver/tasks.ts";
import type { Details, Mention } from "./analysis.ts";
import type { Editor } from "./editor.ts";

/** The files that may name something of `file`: the open ones, and those of its project, or else of the workspace or its folder. */
function relatives(editor: Editor, file: string, name: string): string[] {
  const folder = findRoot(dirname(file)) ?? editor.folders.find((each) => file.startsWith(`${each}/`)) ?? dirname(file);
  const onDisk = isAbsolute(file) && pathIs(folder, "isDirectory") ? sourcesUnder(folder) : [];
  return [...new Set([...Object.keys(editor.texts()), ...onDisk])].filter((each) =>
    each.endsWith(".ndy") || each === file
      ? editor.sources.lineOf({ file: each, line: 1, column: 1 }) !== undefined &&
        editor.sources.read(each).text.normalize().includes(name)
      : false,
  );
}

async function analyseAll(files: readonly string[], texts: Record<string, string>): Promise<Details[]> {
  const found: Details[] = [];
  for (const file of files) found.push(await runTask("findDetails", { file, texts }));
  return found;
}

/** The places that are tied to one, by any chain of mentions. A capture is both a use and a declaration, and so is a trait's method. */
function tiedTo(start: Location, name: string, found: readonly Details[]): Location[] {
  const [links, places] = [new Map<string, string[]>(), new Map([[formatLocation(start), start]])];
  for (const { loc, target } of found.flatMap(({ mentions }) => mentions.filter((mention) => mention.name === name))) {
    for (const [from, to] of [
      [loc, target],
      [target, loc],
    ]) {
      places.set(formatLocation(from), from);
      if (!links.get(formatLocation(from))?.push(formatLocation(to)))
        links.set(formatLocation(from), [formatLocation(to)]);
    }
  }
  return reachable([formatLocation(start)], (key) => links.get(key) ?? [])
    .map((key) => places.get(key) as Location)
    .sort(compareLocations);
}

async function search(
  editor: Editor,
  { name, loc }: Mention,
): Promise<{ files: string[]; found: Details[]; places: Location[] }> {
  const files = relatives(editor, loc.file, name);
  const found = await analyseAll(files, editor.texts());
  return { files, found, places: tiedTo(loc, name, found).filter((place) => editor.textAt(place) === name) };
}

export async function references(editor: Editor, params: lsp.ReferenceParams): Promise<lsp.Location[]> {
  const mention = await editor.mentionAt(params);
  const places = mention ? (await search(editor, mention)).places : [];
  return places
    .filter((place) => params.context.includeDeclaration || compareLocations(place, mention?.target ?? place) !== 0)
    .map((place) => editor.locate(place));
}

function refuse(reason: string): never {
  throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, reason);
}

/** The renamed program is checked before it is offered: it must have no new error, and each name must mean what it meant. */
export async function rename(editor: Editor, params: lsp.RenameParams): Promise<lsp.WorkspaceEdit> {
  const { newName } = params;
  const [token, more] = tokenize(newName);
  if (token?.kind !== "name" || more || token.text !== newName || newName === "_")
    refuse(`\`${newName}\` cannot be a name`);
  const mention = (await editor.mentionAt(params)) ?? refuse("there is nothing here that can be renamed");
  const { files, found, places } = await search(editor, mention);
  if (places.some(({ file }) => file.startsWith(CORE))) refuse(`\`${mention.name}\` belongs to the core library`);

  const texts = editor.texts();
  for (const file of new Set(places.map((place) => place.file)))
    texts[file] = editor.sources.read(file).around(places).join(newName);
  const after = await analyseAll(files, texts);
  const errorsIn = (all: readonly Details[]): Diagnostic[] =>
    all.flatMap(({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error"));
  const keyOf = ({ code, loc }: Diagnostic): string => `${code} ${loc.file}:${loc.line}`;
  const known = new Set(errorsIn(found).map(keyOf));
  const fault = errorsIn(after).find((error) => !known.has(keyOf(error)));
  if (fault) refuse(`that would give an error at ${formatLocation(fault.loc)}: ${fault.message}`);
  if (tiedTo(places[0], newName, after).length !== tiedTo(places[0], mention.name, found).length)
    refuse(`\`${newName}\` would hide another name, or be hidden by one`);

  const changes: Record<string, lsp.TextEdit[]> = {};
  for (const { uri, range } of places.map((place) => editor.locate(place)))
    changes[uri] = [...(changes[uri] ?? []), { range, newText: newName }];
  return { changes };
}
