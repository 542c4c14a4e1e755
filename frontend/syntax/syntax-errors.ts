// Puts a parse failure into a person's words.

import type { Diagnostic, Note } from "../../dialect/ir/diagnostics.ts";
import type { SourceFile } from "../../dialect/ir/location.ts";
import { habitHint } from "./habits.ts";
import { CLOSERS } from "./layout.ts";
import type { ParseFailure } from "./parser.generated.js";
import { kindOf, type Token } from "./tokens.ts";

const SPOKEN: Record<string, string> = {
  name: "a name",
  number: "a number",
  string: "a string",
  newline: "the end of the line",
  dedent: "the end of the indented lines",
  arm: "`|`",
  list: "`{`",
  specification: "`}`",
  formatEnd: '`"`',
};

/** Many tokens that one phrase stands for. It applies if the first of them is expected. */
const GROUPS: readonly (readonly [string, string])[] = [
  [
    "an expression",
    "lambda format splice alias name number string true false ( [ { list if while for match return break continue broken - ! & && @ let fun type impl trait const module public private",
  ],
  ["a type", "&& name number string ( &"],
  ["a pattern", "string name number true false ( -"],
  ["a name", "& name"],
];

/** What may come almost anywhere; naming these would bury what is really missing. */
const UNREMARKABLE = new Set([
  ...[
    "an operator",
    "`;`",
    "`attr`",
    "`mut`",
    "`rec`",
    "`<`",
    "`*`",
    "`.`",
    "`template`",
    "`</`",
    "`else`",
    "`public`",
    "`private`",
    "`?`",
  ],
]);

const speak = (kind: string): string => SPOKEN[kind] ?? `\`${kind}\``;

export function explainSyntaxError(
  source: SourceFile,
  tokens: readonly Token[],
  at: number,
  failure: ParseFailure,
): Diagnostic {
  const token = tokens[at];
  const loc = source.locate(token.start, token.end);
  if (token.kind === "invalid" && token.text !== "")
    return { severity: "error", code: "syntax", loc, message: token.text };
  const open = openBrackets(tokens, at);
  const written = source.text.slice(token.start, token.end);
  const stillOpen = (bracket: Token): Note[] => [
    { message: "this bracket is still open", loc: source.locate(bracket.start, bracket.end) },
  ];
  const isLast = tokens.slice(at).every(({ kind }) => kind === "newline" || kind === "dedent");
  if (open.innermost && (isLast || token.kind === "invalid")) {
    const message = `expected ${speak(CLOSERS[open.innermost.kind])}, found ${isLast ? "the end of the file" : `\`${written}\``}`;
    return { severity: "error", code: "syntax", loc, message, notes: stillOpen(open.suspect ?? open.innermost) };
  }
  if (!open.innermost && [")", "]", "}"].includes(token.kind))
    return { severity: "error", code: "syntax", loc, message: `this \`${written}\` closes no bracket` };
  const expected = expectations(failure);
  const found = written === "" || token.kind === "string" ? speak(token.kind) : `\`${written}\``;
  const { innermost } = open;
  const isUnclosed =
    innermost && token.indent >= 0 && innermost.kind !== "{" && expected.includes(speak(CLOSERS[innermost.kind]));
  const notes = isUnclosed ? stillOpen(innermost) : [];
  const wanted = expected.length > 1 ? `${expected.slice(0, -1).join(", ")} or ${expected.at(-1)}` : expected[0];
  const message = wanted ? `expected ${wanted}, found ${found}` : `${found} cannot stand here`;
  return { severity: "error", code: "syntax", loc, message, notes, help: habitHint(tokens, at, expected) };
}

function expectations({ expected }: ParseFailure): string[] {
  const all = new Set(
    expected.flatMap((item) =>
      item.type === "literal" ? speak(kindOf(item.text)) : item.type === "other" ? item.description : [],
    ),
  );
  for (const [phrase, kinds] of GROUPS) {
    const members = kinds.split(" ").map(speak);
    if (!all.has(members[0])) continue;
    for (const member of members) all.delete(member);
    all.add(phrase);
  }
  if (all.size > 1) all.delete(SPOKEN.newline);
  // A name in a pattern may take arguments, but what was meant is the token that ends it.
  if (all.has("`=`") || all.has("`->`")) all.delete("a pattern");
  if (all.has("the end of the statement") || all.has("an expression")) all.delete("`,`");
  if (all.has("`=`") || all.has("`)`")) all.delete("`->`");
  // Alternatives, a guard and a default could follow, too.
  if (all.has("`->`") || all.has("`)`")) for (const rare of ["`|`", "`if`", "`=`"]) all.delete(rare);
  const remarkable = [...all].filter((item) => !UNREMARKABLE.has(item));
  return (remarkable.length > 0 ? remarkable : [...all]).sort().slice(0, 6);
}

/** `suspect` is the first `{` that was closed further left than its line starts, so probably by another's `}`. */
function openBrackets(tokens: readonly Token[], at: number): { innermost?: Token; suspect?: Token } {
  const open: { token: Token; indent: number }[] = [];
  let suspect: Token | undefined;
  let indent = 0;
  for (const token of tokens.slice(0, at)) {
    if (token.indent >= 0) indent = token.indent;
    const top = open.at(-1);
    if (Object.hasOwn(CLOSERS, token.kind)) open.push({ token, indent });
    else if (top && token.kind === CLOSERS[top.token.kind]) {
      if (token.kind === "}" && token.indent >= 0 && indent < top.indent) suspect ??= top.token;
      open.pop();
    }
  }
  return { innermost: open.at(-1)?.token, suspect };
}
