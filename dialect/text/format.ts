// An op's `format`, as a list of directives.

import { CONTROL_DIRECTIVES } from "./control-directives.ts";
import { DIRECTIVES, type Directive } from "./directives.ts";

export interface Format {
  readonly directives: readonly Directive[];
  readonly spelled: ReadonlySet<string>;
}

const WORDS = { ...DIRECTIVES, ...CONTROL_DIRECTIVES };
const compiled = new Map<string, Format>();

/** A word that starts with `$` names a directive; any other stands for itself. */
export function compileFormat(text: string): Format {
  let format = compiled.get(text);
  if (!format) {
    const literal = (word: string): Directive => ({ print: () => word, parse: (p) => p.scanner.expect(word) });
    const directives = text.split(" ").map((word) => (word.startsWith("$") ? WORDS[word.slice(1)] : literal(word)));
    format = { directives, spelled: new Set(directives.flatMap((directive) => directive.spells ?? [])) };
    compiled.set(text, format);
  }
  return format;
}
