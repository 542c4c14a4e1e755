// `ndc explain CODE`. The text is the manual's own page of errors, so the two cannot differ.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { suggestName } from "../../frontend/check/suggest.ts";
import { Failure } from "../driver/failure.ts";
import { writeTo } from "../driver/output.ts";
import { PACKAGE_ROOT } from "../root.ts";

/** The sections of the page, by code. */
export function explanations(): Map<string, string> {
  const [, ...sections] = readFileSync(join(PACKAGE_ROOT, "docs", "errors.md"), "utf8").split(/^## /m);
  return new Map(sections.map((section) => [section.slice(0, section.indexOf("\n")), section.trimEnd()]));
}

export function explain(written: string | undefined): void {
  const all = explanations();
  const code = written?.replace(/^\[|\]$/g, "");
  const text =
    code === undefined ? `The codes are:\n${[...all.keys()].map((name) => `  ${name}`).join("\n")}` : all.get(code);
  if (!text)
    throw new Failure(
      `there is no code \`${code}\`; ${suggestName(code as string, all.keys()) ?? "`ndc explain` lists them"}`,
    );
  writeTo(
    "stdout",
    `${text.replace(/```\w*\n(.*?)\n```/gs, (_, example: string) => example.replace(/^/gm, "    "))}\n`,
  );
}
