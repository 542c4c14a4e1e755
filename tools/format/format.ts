// The formatter: from a file's text to the same program in the one style.

import { printer } from "prettier/doc";
import { type Diagnostic, Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { SourceFile } from "../../dialect/ir/location.ts";
import { splitIntoItems } from "../../frontend/syntax/layout.ts";
import { tokenize } from "../../frontend/syntax/lexer.ts";
import { parseFile, parseTokenized } from "../../frontend/syntax/parse.ts";
import { layOut } from "./layout.ts";
import { wordsOf } from "./words.ts";

const STYLE = { printWidth: 120, tabWidth: 2, useTabs: false };

function formatOnce(source: SourceFile): { text: string; meaning: string } {
  const tokens = tokenize(source.text);
  const { items } = parseTokenized(source, tokens, new Diagnostics());
  const words = wordsOf(source.text, splitIntoItems(source, tokens).flat());
  const comments = words.flatMap(({ leading, trailing }) => [...leading, ...trailing].map(({ text }) => text));
  return {
    text: printer.printDocToString(layOut(words), STYLE).formatted,
    meaning: JSON.stringify([items, comments], (key, value) => (key === "loc" ? undefined : value)),
  };
}

/** With a syntax error, the text stays as it is. */
export function format(source: SourceFile): { text: string; diagnostics: readonly Diagnostic[] } {
  const faults = new Diagnostics();
  parseFile(source, faults);
  if (faults.errorCount > 0) return { text: source.text, diagnostics: faults.all() };
  let { text, meaning } = formatOnce(source);
  // A line end that was added counts as the author's in the next round. None is ever removed, so this ends.
  for (let last = source.text; text !== last; ) {
    const again = formatOnce(new SourceFile(source.name, text));
    if (again.meaning !== meaning) throw new Error(`formatting would change the meaning of ${source.name}`);
    [last, text] = [text, again.text];
  }
  return { text, diagnostics: [] };
}
