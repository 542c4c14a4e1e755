// A client of `ndc lsp`, in a folder of files.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { vi } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { inFolder, ROOT } from "../support/programs.ts";

export const applied = (text, edits) => TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

export const withServer = (files, action, { isStarted = true } = {}) =>
  inFolder(async (folder) => {
    const args = [join(ROOT, "dist/ndc.js"), "lsp", "--stdio", `--clientProcessId=${process.pid}`];
    const server = execa(process.execPath, args, { buffer: false, reject: false });
    const client = createMessageConnection(
      new StreamMessageReader(server.stdout),
      new StreamMessageWriter(server.stdin),
    );
    const published = new Map();
    client.onNotification(
      "textDocument/publishDiagnostics",
      ({ uri, diagnostics }) => void published.set(uri, diagnostics),
    );
    client.listen();
    const uriOf = (name) => `${pathToFileURL(folder).href}/${name}`;
    const start = () => client.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
    const open = async (name, text) => {
      published.delete(uriOf(name));
      await client.sendNotification("textDocument/didOpen", {
        textDocument: { uri: uriOf(name), languageId: "nadya", version: 0, text },
      });
      return vi.waitUntil(() => published.get(uriOf(name)), { timeout: 60_000, interval: 5 });
    };
    /** Opens the text without its `»`, and asks at that place. */
    const ask = async (method, marked, more = {}, name = "main.ndy") => {
      await open(name, marked.replace("»", ""));
      const position = TextDocument.create("", "", 0, marked).positionAt(marked.indexOf("»"));
      const range = { start: position, end: position };
      return client.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uriOf(name) },
        position,
        range,
        ...more,
      });
    };
    if (isStarted) await start();
    try {
      await action({ client, server, published, uriOf, start, open, ask });
    } finally {
      client.dispose();
      server.kill();
    }
  }, files);
