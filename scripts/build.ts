// Generates the parser from the grammar, and bundles the commands and the library into dist/.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { execaSync } from "execa";
import peggy from "peggy";
import { codeOf } from "../frontend/syntax/tokens.ts";

/** Turns each literal of the grammar, which names a token, into that token's character. */
const tokenLiterals: peggy.Plugin = {
  use(config) {
    // A choice of tokens is faster as comparisons than as the regular expression that this pass makes of it.
    config.passes.transform = config.passes.transform.filter(({ name }) => name !== "mergeCharacterClasses");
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
const common = { bundle: true, platform: "node", target: "node20", logLevel: "warning" } as const;
await build({
  ...common,
  entryPoints: ["tools/commands/entry.ts"],
  outfile: "dist/bundle.js",
  format: "cjs",
  minifyWhitespace: true,
  lineLimit: 200,
  // Only the language server and the explorer need these, and every other command would have to read them.
  external: ["vscode-languageserver/node", "vscode-languageserver-textdocument", "diff"],
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
});
for (const entry of ["ndc", "nadya-opt", "worker", "warm-up"]) {
  await build({
    ...common,
    entryPoints: ["tools/commands/launch.ts"],
    outfile: `dist/${entry}.js`,
    format: "cjs",
    define: { ENTRY: `"${entry}"` },
  });
}
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
execaSync(process.execPath, ["dist/warm-up.js"], { stdio: "inherit" });
rmSync("dist/warm-up.js");

await build({
  ...common,
  entryPoints: ["tools/library.ts"],
  outfile: "dist/library.mjs",
  format: "esm",
  // Some dependencies are CommonJS, and call `require` for Node's own modules.
  banner: {
    js: 'import * as nodeModule from "node:module"; const require = nodeModule.createRequire(import.meta.url);',
  },
  define: { __filename: "import.meta.url" },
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
if (!process.argv.includes("--no-types"))
  execaSync("tsc", ["-p", "tsconfig.types.json"], { preferLocal: true, stdio: "inherit" });
mkdirSync("dist/types", { recursive: true });
writeFileSync("dist/types/package.json", '{ "type": "module" }\n');
