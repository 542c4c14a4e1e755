// The manual's examples compile and run as shown, and its dumps are real. UPDATE=1 rewrites the dumps.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { printModule } from "../dialect/text/printer.ts";
import { explanations } from "../tools/commands/explain.ts";
import { parseCase } from "./support/cases.ts";
import { compile, compileOrThrow, interpreted, native, ROOT } from "./support/programs.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const BLOCK = /(?:<!-- @(\S+) after (\S+) -->\n)?```(nadya|mlir)\n(.*?)```/gs;

/** One function after a pass, without types and locations. */
function dump(program, func, pass) {
  const until = { emit: [], "insert-drops": "dropsIn", "elide-copies": ["insert-drops", "simplify", "elide-copies"] }[
    pass
  ];
  const text = printModule(compileOrThrow(program, { until }), { locations: false });
  const [lines] = new RegExp(`^  func.func private @${func}\\(.*?^  }\n`, "ms").exec(text);
  return lines
    .replace(/^ {2}| : [!a-z(].*$/gm, "")
    .replace(/\(.*\).* \{\n/, (head) => `(${head.match(/%\w+/g).join(", ")}) {\n`);
}

describe.each(PAGES)("%s", (page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  const examples = [...text.matchAll(BLOCK)].filter(([, func]) => !func);

  test.each(
    examples.map(({ 3: language, 4: code, index }) => [text.slice(0, index).split("\n").length, language, code]),
  )("line %i", async (_, language, code) => {
    const [file, expected] = [language === "mlir" ? "example.mlir" : "example.ndy", parseCase(code)];
    const isAboutRemarks = /^## (copy|temporary|loop)\n(?!.*\n## )/ms.test(text.slice(0, text.indexOf(code)));
    const { diagnostics } = compile(code, { file, until: "interpretable", level: 2, remarks: isAboutRemarks });
    expect(diagnostics.map(({ loc, severity, code }) => `${loc.line}: ${severity} ${code}`)).toEqual(
      expected.diagnostics,
    );
    if (expected.stdout === "") return;
    const outcome = { stdout: expected.stdout, stderr: "", exitCode: 0 };
    expect([interpreted(code, { file }), await native(code, { file, level: 2, keepCopies: true })]).toEqual([
      outcome,
      outcome,
    ]);
  });

  test("its dumps are real, and its links lead somewhere", () => {
    let program;
    const fresh = text.replace(BLOCK, (block, func, pass, _, code) => {
      if (!func) program = code;
      return func ? `<!-- @${func} after ${pass} -->\n\`\`\`mlir\n${dump(program, func, pass)}\`\`\`` : block;
    });
    if (process.env.UPDATE) writeFileSync(join(ROOT, page), fresh);
    else expect(text).toBe(fresh);
    for (const [, link] of text.replace(/```.*?```|`[^`]*`/gs, "").matchAll(/\]\(([^)#:]+)[)#]/g))
      expect(() => statSync(join(ROOT, page, "..", link))).not.toThrow();
  });
});

test("every code is explained, with a wrong example and a right one", () => {
  const [declarations] = readFileSync(join(ROOT, "dialect/ir/diagnostics.ts"), "utf8").split(
    "export type DiagnosticCode",
  );
  const codes = new Set([...declarations.matchAll(/"([a-z-]+)"/g)].map(([, code]) => code));
  expect([...explanations().keys()].sort()).toEqual([...codes].sort());
  for (const [code, text] of explanations())
    expect([...text.matchAll(BLOCK)].map((block) => new RegExp(`//~ .*${code}`).test(block[4]))).toEqual([true, false]);
});
