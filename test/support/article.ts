// The Nadya article, whose programs are not ours to keep. Without it, their tests are skipped.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./programs.ts";

const ARTICLE = join(ROOT, "../shared/background/nadya-ownership-in-mlir.txt");
const text = existsSync(ARTICLE) ? readFileSync(ARTICLE, "utf8") : "";
if (!text) console.warn(`The article's programs are skipped: there is no ${ARTICLE}`);

export const inArticle = (pattern) => Array.from(text.matchAll(pattern), ([found]) => found);

// A listing goes from the comment with its file's name to the next line of prose, which starts with a capital.
export const ARTICLE_EXAMPLE = inArticle(/^\/\/ filename.*\n(?:(?![A-Z]).*\n)+/gm).join("");
