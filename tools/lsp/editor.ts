// The editor's open documents, and the translation between its positions and ours.

import { existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Location } from "../../dialect/ir/location.ts";
import { pathOfSource, Sources } from "../driver/sources.ts";
import { runTask } from "../driver/tasks.ts";
import type { Details, Mention } from "./analysis.ts";

/** A document that is no file is known by its URI. Node cannot name a file whose name is not UTF-8, so such bytes stay escaped. */
export function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri);
  } catch {
    return uri.startsWith("file:///")
      ? uri.slice("file://".length).replace(/%[0-7][\da-f]/gi, decodeURIComponent)
      : uri;
  }
}

export class Editor {
  readonly documents = new lsp.TextDocuments(TextDocument);
  /** The folders of the editor's workspace. */
  folders: readonly string[] = [];
  sources = new Sources();

  texts(): Record<string, string> {
    return Object.fromEntries(this.documents.all().map((document) => [pathOf(document.uri), document.getText()]));
  }

  forgetFiles(): void {
    this.sources = new Sources(this.texts());
  }

  /** `lines` count from 0, as the protocol's do. `text` stands in for the document's. */
  details(uri: string, [first, last]: readonly [number, number], text?: string): Promise<Details> {
    const file = pathOf(uri);
    if (!this.documents.get(uri) && !existsSync(file))
      return Promise.resolve({ diagnostics: [], mentions: [], hints: [] });
    return runTask("findDetails", {
      file,
      texts: { ...this.texts(), ...(text !== undefined && { [file]: text }) },
      lines: [first + 1, last + 1],
    });
  }

  async mentionAt({ textDocument, position }: lsp.TextDocumentPositionParams): Promise<Mention | undefined> {
    const { mentions } = await this.details(textDocument.uri, [position.line, position.line]);
    return mentions.find(({ loc, name }) => {
      const { start, end } = this.rangeOf(loc);
      return (
        this.textAt(loc) === name &&
        start.line === position.line &&
        start.character <= position.character &&
        position.character <= end.character
      );
    });
  }

  textAt(loc: Location): string {
    const source = this.sources.read(loc.file);
    return source.text.slice(...source.spanOf(loc)).normalize();
  }

  /** Our columns count code points after any byte order mark, and the protocol's count UTF-16 units. */
  rangeOf(loc: Location): lsp.Range {
    const hasMark = this.documentOf(loc.file)?.getText().startsWith("\uFEFF") === true;
    const at = (line: number, column: number): lsp.Position => {
      const before = Array.from(this.sources.lineOf({ ...loc, line }) ?? "").slice(0, column - 1);
      return { line: Math.max(0, line - 1), character: before.join("").length + Number(hasMark && line === 1) };
    };
    return { start: at(loc.line, loc.column), end: at(loc.endLine ?? loc.line, loc.endColumn ?? loc.column + 1) };
  }

  locate(loc: Location): lsp.Location {
    return {
      uri: this.documentOf(loc.file)?.uri ?? pathToFileURL(pathOfSource(loc.file)).href,
      range: this.rangeOf(loc),
    };
  }

  private documentOf(file: string): TextDocument | undefined {
    return this.documents.all().find(({ uri }) => pathOf(uri) === file);
  }
}
