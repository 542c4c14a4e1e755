// `ndc lsp`: errors as you type, types on hover, go to definition, and inlay hints for copies and drops.

import { fileURLToPath, pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { formatLocation, type Location } from "../../dialect/ir/location.ts";
import { packageVersion } from "../commands/command-line.ts";
import { pathOfSource, Sources } from "../driver/sources.ts";
import { runTask } from "../driver/tasks.ts";
import { labelOf } from "../explorer/lives.ts";
import type { Analysis, Mention } from "./analysis.ts";

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  remark: lsp.DiagnosticSeverity.Hint,
} as const;

/** A document that is no file is known by its URI. */
const pathOf = (uri: string): string => (uri.startsWith("file:") ? fileURLToPath(uri) : uri);

class Server {
  private readonly documents = new lsp.TextDocuments(TextDocument);
  /** By open document: what its last check found, in it and in what it imports. */
  private readonly checked = new Map<string, Analysis>();
  private readonly details = new Map<string, Promise<Analysis>>();
  private readonly stale = new Set<string>();
  private published = new Set<string>();
  private sources = new Sources();

  constructor(private readonly connection: lsp.Connection) {
    connection.onInitialize(() => ({
      capabilities: {
        textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        definitionProvider: true,
        inlayHintProvider: true,
      },
      serverInfo: { name: "ndc", version: packageVersion() },
    }));
    this.documents.onDidChangeContent(({ document }) => this.invalidate(document.uri));
    this.documents.onDidClose(({ document }) => this.invalidate(document.uri));
    this.documents.onDidSave(() => this.invalidate());
    connection.onDidChangeWatchedFiles(() => this.invalidate());
    connection.onHover(async (params) => {
      const mention = await this.mentionAt(params);
      return (
        mention && {
          contents: { kind: lsp.MarkupKind.Markdown, value: `\`\`\`\`nadya\n${mention.description}\n\`\`\`\`` },
          range: this.rangeOf(mention.loc),
        }
      );
    });
    connection.onDefinition(async (params) => {
      const mention = await this.mentionAt(params);
      return mention && this.locate(mention.target);
    });
    connection.languages.inlayHint.on(async ({ textDocument, range }) => {
      const hints = (await this.detailsOf(textDocument.uri)).hints.map((hint) => ({
        position: this.rangeOf(hint.loc).end,
        label: labelOf(hint),
        paddingLeft: true,
      }));
      return hints.filter(({ position }) => range.start.line <= position.line && position.line <= range.end.line);
    });
    this.documents.listen(connection);
  }

  private texts(): Record<string, string> {
    return Object.fromEntries(this.documents.all().map((document) => [pathOf(document.uri), document.getText()]));
  }

  /** A crash of the compiler must not end the server. */
  private async analyse(uri: string, isThorough: boolean): Promise<Analysis> {
    try {
      return await runTask("analyse", { file: pathOf(uri), texts: this.texts(), isThorough });
    } catch (error) {
      this.connection.console.error(`internal error: ${(error as Error).stack}`);
      return { diagnostics: [], files: [], mentions: [], hints: [] };
    }
  }

  /** Checks a document again, and those that import it; with no document, all. Edits that arrive together count once. */
  private invalidate(changed?: string): void {
    const isIdle = this.stale.size === 0;
    this.sources = new Sources(this.texts());
    this.details.clear();
    if (changed) this.stale.add(changed);
    for (const [uri, { files, diagnostics }] of this.checked)
      if (!changed || files.includes(pathOf(changed)) || diagnostics.length > 0) this.stale.add(uri);
    if (isIdle) setTimeout(() => this.refresh());
  }

  private async refresh(): Promise<void> {
    for (const uri of this.stale) {
      this.stale.delete(uri);
      if (this.documents.get(uri)) this.checked.set(uri, await this.analyse(uri, false));
      else this.checked.delete(uri);
    }
    const byUri = new Map(
      [...this.checked.keys(), ...this.published].map((uri) => [uri, new Map<string, lsp.Diagnostic>()]),
    );
    for (const { severity, code, message, loc, notes = [], help } of [...this.checked.values()].flatMap(
      ({ diagnostics }) => diagnostics,
    )) {
      const { uri, range } = this.locate(loc);
      const relatedInformation = notes.flatMap((note) =>
        note.loc ? [{ location: this.locate(note.loc), message: note.message }] : [],
      );
      const text = [
        message,
        ...notes.filter((note) => !note.loc).map((note) => `note: ${note.message}`),
        ...(help ? [`help: ${help}`] : []),
      ].join("\n");
      const own = byUri.get(uri) ?? new Map();
      byUri.set(
        uri,
        own.set(`${formatLocation(loc)} ${message}`, {
          range,
          severity: SEVERITIES[severity],
          code,
          source: "ndc",
          message: text,
          relatedInformation,
        }),
      );
    }
    this.published = new Set([...byUri].flatMap(([uri, own]) => (own.size > 0 ? [uri] : [])));
    for (const [uri, own] of byUri)
      this.connection.sendDiagnostics({
        uri,
        version: this.documents.get(uri)?.version,
        diagnostics: [...own.values()],
      });
  }

  private detailsOf(uri: string): Promise<Analysis> {
    if (!this.details.has(uri)) this.details.set(uri, this.analyse(uri, true));
    return this.details.get(uri) as Promise<Analysis>;
  }

  private async mentionAt({ textDocument, position }: lsp.TextDocumentPositionParams): Promise<Mention | undefined> {
    const onLine = (await this.detailsOf(textDocument.uri)).mentions.filter(
      ({ loc }) => loc.line === position.line + 1,
    );
    return onLine.find(
      ({ loc }) =>
        this.rangeOf(loc).start.character <= position.character &&
        position.character <= this.rangeOf(loc).end.character,
    );
  }

  /** Our columns count code points, and the protocol's count UTF-16 units. */
  private rangeOf(loc: Location): lsp.Range {
    const at = (line: number, column: number): lsp.Position => {
      const before = Array.from(this.sources.lineOf({ ...loc, line }) ?? "").slice(0, column - 1);
      return { line: Math.max(0, line - 1), character: before.join("").length };
    };
    return { start: at(loc.line, loc.column), end: at(loc.endLine ?? loc.line, loc.endColumn ?? loc.column + 1) };
  }

  private locate(loc: Location): lsp.Location {
    const open = this.documents.all().find(({ uri }) => pathOf(uri) === loc.file);
    return { uri: open?.uri ?? pathToFileURL(pathOfSource(loc.file)).href, range: this.rangeOf(loc) };
  }
}

export function serve(): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  new Server(connection);
  connection.listen();
}
