// Checks the open documents as they change, and publishes what is found.

import * as lsp from "vscode-languageserver/node";
import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import { formatLocation } from "../../dialect/ir/location.ts";
import { runTask } from "../driver/tasks.ts";
import type { Errors } from "./analysis.ts";
import { type Editor, pathOf } from "./editor.ts";

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  remark: lsp.DiagnosticSeverity.Hint,
} as const;

export class Publisher {
  /** By open document: what its last check found, in it and in what it imports. */
  private readonly checked = new Map<string, Errors>();
  private readonly stale = new Set<string>();
  private published = new Set<string>();
  private work = Promise.resolve();

  constructor(
    private readonly connection: lsp.Connection,
    private readonly editor: Editor,
  ) {}

  /** Checks a document again, and those that import it; with no document, all. Edits that arrive together count once. */
  invalidate(changed?: string): void {
    const isIdle = this.stale.size === 0;
    this.editor.forgetFiles();
    if (changed) this.stale.add(changed);
    for (const [uri, { files, diagnostics }] of this.checked)
      if (!changed || files.includes(pathOf(changed)) || diagnostics.length > 0) this.stale.add(uri);
    if (isIdle)
      this.work = this.work.then(() => new Promise((resume) => setTimeout(resume))).then(() => this.refresh());
  }

  /** Those of the documents as they are now. */
  async current(): Promise<Diagnostic[]> {
    await this.work;
    return this.latest();
  }

  convert({ severity, code, message, loc, notes = [], help }: Diagnostic): lsp.Diagnostic {
    const rest = [
      ...notes.filter((note) => !note.loc).map((note) => `note: ${note.message}`),
      ...(help ? [`help: ${help}`] : []),
    ];
    return {
      range: this.editor.rangeOf(loc),
      severity: SEVERITIES[severity],
      code,
      source: "ndc",
      message: [message, ...rest].join("\n"),
      relatedInformation: notes.flatMap((note) =>
        note.loc ? { location: this.editor.locate(note.loc), message: note.message } : [],
      ),
    };
  }

  private latest(): Diagnostic[] {
    const all = [...this.checked.values()].flatMap(({ diagnostics }) => diagnostics);
    return [...new Map(all.map((each) => [`${formatLocation(each.loc)} ${each.message}`, each])).values()];
  }

  private async refresh(): Promise<void> {
    const { documents } = this.editor;
    for (const uri of this.stale) {
      this.stale.delete(uri);
      const memory = this.checked.get(uri)?.memory ?? new Map();
      this.checked.delete(uri);
      try {
        if (documents.get(uri))
          this.checked.set(uri, await runTask("findErrors", { file: pathOf(uri), texts: this.editor.texts(), memory }));
      } catch (error) {
        // A crash of the compiler must not end the server.
        this.connection.console.error(`internal error: ${(error as Error).stack}`);
      }
    }
    const byUri = new Map(
      [...this.checked.keys(), ...this.published].map((uri): [string, lsp.Diagnostic[]] => [uri, []]),
    );
    for (const diagnostic of this.latest()) {
      const { uri } = this.editor.locate(diagnostic.loc);
      byUri.set(uri, [...(byUri.get(uri) ?? []), this.convert(diagnostic)]);
    }
    this.published = new Set([...byUri].flatMap(([uri, own]) => (own.length > 0 ? [uri] : [])));
    for (const [uri, diagnostics] of byUri)
      this.connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
  }
}
