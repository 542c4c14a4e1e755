// Starts `ndc lsp`, which must be on PATH.
const { LanguageClient } = require("vscode-languageclient/node");

const client = new LanguageClient(
  "nadya",
  "Nadya",
  { command: "ndc", args: ["lsp"] },
  { documentSelector: [{ language: "nadya" }] },
);

exports.activate = () => client.start();
exports.deactivate = () => client.stop();
