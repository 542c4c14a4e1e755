// Generates the parser from the grammar, and bundles the commands and the library into dist/.

import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { execaSync } from "execa";
import peggy from "peggy";
import { codeOf } from "../frontend/syntax/tokens.ts";

/** Turns each literal of the grammar, which names a token, into that token's character. */
const tokenLiterals: peggy.Plugin = {
  use(config) {
    config.passes.transform.unshift((grammar) => {
      peggy.compiler.visitor.build({
        literal(node: peggy.ast.Literal) {
          if (node.value !== "") node.value = codeOf(node.value);
        },
      })(grammar);
    });
  },
};

const grammar = readFileSync("frontend/syntax/grammar.peggy", "utf8");
const parser = peggy.generate(grammar, { output: "source", format: "es", plugins: [tokenLiterals] });
writeFileSync("frontend/syntax/parser.generated.js", parser);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["tools/ndc.ts", "tools/nadya-opt.ts", "tools/library.ts", "tools/worker.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
  // Some dependencies are CommonJS, and call `require` for Node's own modules.
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
});
const page = ["main.ts", "style.css", "page.html"].map((name) => `tools/explorer/page/${name}`);
await build({
  entryPoints: page,
  outdir: "dist/explorer",
  bundle: true,
  format: "esm",
  loader: { ".html": "copy" },
  logLevel: "warning",
});
for (const command of ["dist/ndc.js", "dist/nadya-opt.js"]) chmodSync(command, 0o755);
if (!process.argv.includes("--no-types"))
  execaSync("tsc", ["-p", "tsconfig.types.json"], { preferLocal: true, stdio: "inherit" });
