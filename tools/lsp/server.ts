// `ndc lsp`: the protocol's life cycle, and which function answers each request.

import * as lsp from "vscode-languageserver/node";
import { packageVersion } from "../commands/command-line.ts";
import { runTask } from "../driver/tasks.ts";
import { Editor, pathOf } from "./editor.ts";
import { fixesFor } from "./fixes.ts";
import { flatOutline, outline } from "./outline.ts";
import { Publisher } from "./publisher.ts";
import { references, rename } from "./references.ts";
import { complete, signatureAt } from "./typing.ts";

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  inlayHintProvider: true,
  completionProvider: { triggerCharacters: ["."] },
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  referencesProvider: true,
  renameProvider: true,
  documentSymbolProvider: true,
  codeActionProvider: true,
  documentFormattingProvider: true,
};

/** Before `initialize` and after `shutdown`, a request is an error, and every notification but `exit` is dropped. */
function lifeCycle(writer: lsp.MessageWriter): lsp.MessageStrategy {
  let state: "new" | "running" | "ended" = "new";
  return {
    handleMessage(message, next) {
      const { id, method } = message as lsp.RequestMessage;
      const isAllowed =
        method === "initialize" ? state === "new" : state === "running" || method === "exit" || method === undefined;
      if (isAllowed) {
        state = method === "initialize" ? "running" : method === "shutdown" ? "ended" : state;
        return next(message);
      }
      const error =
        state === "new"
          ? { code: lsp.ErrorCodes.ServerNotInitialized, message: "`initialize` has to come first" }
          : {
              code: lsp.ErrorCodes.InvalidRequest,
              message: `the server has been ${state === "ended" ? "shut down" : "initialized"}`,
            };
      return id === undefined ? undefined : writer.write({ jsonrpc: "2.0", id, error } as lsp.ResponseMessage);
    },
  };
}

export function serve(): void {
  const writer = new lsp.StreamMessageWriter(process.stdout);
  const connection = lsp.createConnection(process.stdin as never, writer, { messageStrategy: lifeCycle(writer) });
  const editor = new Editor();
  const { documents } = editor;
  const publisher = new Publisher(connection, editor);
  let client: lsp.TextDocumentClientCapabilities | undefined;

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities.textDocument;
    editor.folders = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map((uri) =>
      pathOf(uri).replace(/\/$/, ""),
    );
    return { capabilities: CAPABILITIES, serverInfo: { name: "ndc", version: packageVersion() } };
  });
  documents.onDidChangeContent(({ document }) => publisher.invalidate(document.uri));
  documents.onDidClose(({ document }) => publisher.invalidate(document.uri));
  documents.onDidSave(() => publisher.invalidate());
  connection.onDidChangeWatchedFiles(() => publisher.invalidate());

  connection.onHover(async (params) => {
    const mention = await editor.mentionAt(params);
    if (!mention) return null;
    const contents =
      client?.hover?.contentFormat?.includes("markdown") === false
        ? { kind: lsp.MarkupKind.PlainText, value: mention.description }
        : { kind: lsp.MarkupKind.Markdown, value: `\`\`\`\`nadya\n${mention.description}\n\`\`\`\`` };
    return { contents, range: editor.rangeOf(mention.loc) };
  });
  connection.onDefinition(async (params) => {
    const mention = await editor.mentionAt(params);
    return mention ? editor.locate(mention.target) : null;
  });
  connection.languages.inlayHint.on(async ({ textDocument: { uri }, range: { start, end } }) =>
    (await editor.details(uri, [start.line, end.line])).hints
      .map(({ loc, label }) => ({ position: editor.rangeOf(loc).end, label, paddingLeft: true }))
      .filter(({ position }) => start.line <= position.line && position.line <= end.line),
  );
  connection.onCompletion((params) => complete(editor, params));
  connection.onSignatureHelp((params) => signatureAt(editor, params));
  connection.onReferences((params) => references(editor, params));
  connection.onRenameRequest((params) => rename(editor, params));
  connection.onDocumentSymbol(({ textDocument: { uri } }) => {
    const symbols = outline(editor, pathOf(uri));
    return client?.documentSymbol?.hierarchicalDocumentSymbolSupport ? symbols : flatOutline(uri, symbols);
  });
  connection.onCodeAction(async ({ textDocument: { uri }, range: { start, end }, context: { only } }) =>
    (only?.includes(lsp.CodeActionKind.QuickFix) === false ? [] : await publisher.current())
      .filter(
        ({ loc }) => loc.file === pathOf(uri) && loc.line <= end.line + 1 && (loc.endLine ?? loc.line) > start.line,
      )
      .flatMap((diagnostic) =>
        fixesFor(editor, diagnostic).map(({ title, loc, text }) => ({
          title,
          kind: lsp.CodeActionKind.QuickFix,
          diagnostics: [publisher.convert(diagnostic)],
          edit: { changes: { [editor.locate(loc).uri]: [{ range: editor.rangeOf(loc), newText: text }] } },
        })),
      ),
  );
  connection.onDocumentFormatting(async ({ textDocument: { uri } }) => {
    const document = documents.get(uri);
    if (!document) return null;
    const old = document.getText();
    const { text, diagnostics } = await runTask("format", { name: pathOf(uri), text: old });
    const range = { start: document.positionAt(0), end: document.positionAt(old.length) };
    return diagnostics.length > 0 || text === old ? [] : [{ range, newText: text }];
  });
  documents.listen(connection);
  connection.listen();
}
