// One self-contained page from a model. The program's text goes in only as JSON, which the script shows as text.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../root.ts";
import type { PageModel } from "./page-model.ts";

const asset = (name: string): string => readFileSync(join(PACKAGE_ROOT, "dist", "explorer", name), "utf8");

export function renderPage(model: PageModel): string {
  const parts: Record<string, string> = {
    style: asset("style.css"),
    script: asset("main.js"),
    model: JSON.stringify(model).replaceAll("<", "\\u003c"),
  };
  return asset("page.html").replace(
    /\/\* (style|script) \*\/|"(model)"(?=\s*<\/script>)/g,
    (_, name, other) => parts[name ?? other],
  );
}
