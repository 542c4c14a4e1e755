// Puts a parse failure into a person's words, with a hint where it looks like a habit from another language.

import type { Diagnostic, Note } from "../../dialect/diagnostics.ts";
import type { SourceFile } from "../../dialect/location.ts";
import { CLOSERS } from "./layout.ts";
import type { ParseFailure } from "./parser.generated.js";
import { KEYWORDS, kindOf, type Token } from "./tokens.ts";

const SPOKEN: Record<string, string> = {
  name: "a name",
  number: "a number",
  string: "a string",
  newline: "the end of the line",
  dedent: "the end of the indented lines",
  arm: "`|`",
  list: "`{`",
};

/** What may come almost anywhere; naming these would bury what is really missing. */
const UNREMARKABLE = new Set(["an operator", "`;`", "`attr`", "`mut`", "`rec`", "`<`", "`*`", "`.`", "`template`"]);

const FOREIGN_KEYWORDS: Record<string, string> = {
  ...Object.fromEntries(["fn", "def", "func", "function"].map((word) => [word, "a function starts with `fun`"])),
  ...Object.fromEntries(
    ["var", "val", "auto", "int"].map((word) => [word, "a variable starts with `let` or `let mut`"]),
  ),
  ...Object.fromEntries(
    ["struct", "class", "enum"].map((word) => [word, "a type starts with `type`, and has no braces"]),
  ),
  ...Object.fromEntries(
    ["import", "use", "include"].map((word) => [word, "another file is brought in with `module a.b`"]),
  ),
  elif: "write `else if(…)`",
  loop: "write `while(true) { … }`",
};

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
  const expected = expectations(failure);
  const isLast = at === tokens.length - 1 && token.kind === "newline";
  const open = unclosedBracket(tokens, at);
  const isUnclosed =
    open && (isLast || token.kind === "invalid" || token.indent >= 0) && expected.includes(speak(CLOSERS[open.kind]));
  const written = source.text.slice(token.start, token.end);
  const found =
    isLast && open
      ? "the end of the file"
      : written === "" || token.kind === "string"
        ? speak(token.kind)
        : `\`${written}\``;
  const notes: Note[] = isUnclosed
    ? [{ message: "this bracket is still open", loc: source.locate(open.start, open.end) }]
    : [];
  const wanted = expected.length > 1 ? `${expected.slice(0, -1).join(", ")} or ${expected.at(-1)}` : expected[0];
  const message = wanted ? `expected ${wanted}, found ${found}` : `${found} cannot stand here`;
  return { severity: "error", code: "syntax", loc, message, notes, help: hint(tokens, at, expected) };
}

function expectations({ expected }: ParseFailure): string[] {
  const all = new Set(
    expected.flatMap((item) =>
      item.type === "literal" ? speak(kindOf(item.text)) : item.type === "other" ? item.description : [],
    ),
  );
  if (all.size > 1) all.delete(SPOKEN.newline);
  if (all.has("an expression")) for (const covered of ["`let`", "`fun`", "`type`"]) all.delete(covered);
  const remarkable = [...all].filter((item) => !UNREMARKABLE.has(item));
  return (remarkable.length > 0 ? remarkable : [...all]).sort().slice(0, 6);
}

function unclosedBracket(tokens: readonly Token[], at: number): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens.slice(0, at)) {
    if (Object.hasOwn(CLOSERS, token.kind)) open.push(token);
    else if (token.kind === CLOSERS[open.at(-1)?.kind ?? ""]) open.pop();
  }
  return open.at(-1);
}

function hint(tokens: readonly Token[], at: number, expected: readonly string[]): string | undefined {
  const { kind } = tokens[at];
  const previous = tokens[at - 1]?.kind;
  const lineStart = tokens.findLastIndex((token, index) => index <= at && token.indent >= 0);
  const line = tokens.slice(lineStart, at);
  const has = (wanted: string): boolean => line.some((token) => token.kind === wanted);
  const foreign = line.find(
    (token, index) => token.kind === "name" && [undefined, "{", "}", ";"].includes(line[index - 1]?.kind),
  );
  if (foreign && Object.hasOwn(FOREIGN_KEYWORDS, foreign.text)) return FOREIGN_KEYWORDS[foreign.text];
  if (previous === "for" || (has("for") && !has("{")))
    return "a loop is written `for(i from 0 to n) { … }` or `for(x in v) { … }`";
  if (previous === "if" || previous === "while") return `the condition goes in brackets: \`${previous}(…) { … }\``;
  if (kind === "=" && tokens[at + 1]?.kind === ">") return "an arm is written `| pattern -> result`";
  if (kind === "=" && previous === ":") return "write `let x = …` for a new variable, and `x <- …` to assign";
  if (kind === "=" && (has("if") || has("while")) && !has("{")) return "to compare, write `==`";
  if (kind === "=" && expected.includes("the end of the statement"))
    return "to assign, write `<-`; `=` only follows `let`";
  if (kind === "<-" && has("let")) return "a `let` takes `=`; `<-` assigns later";
  if (kind === "newline" && has("let") && !has("=")) return "every `let` needs a value: `let x = …`";
  if (kind === "{" && has("match")) return "write `match x with`, and each arm on a line that starts with `|`";
  if (kind === "{" && (has("type") || has("impl") || has("trait")))
    return "its body is the indented lines below, with no braces";
  if (kind === ":" && previous === ":") return "names inside a module or a type follow a dot: `a.b`";
  if (kind === ":" && previous === ")" && has("fun")) return "the result type follows `->`";
  if (kind === "*" && previous === "*") return "for a power, write `pow(x, y)`";
  if (kind === "*" && expected.includes("an expression")) return "to reach the place behind a borrow, write `@r`";
  if (kind === "+" && previous === "+") return "write `x += 1`";
  if (kind === "as") return "to convert a number, write `cast<T>(x)`";
  if (kind === "fun" && tokens[at].indent !== 0)
    return "a function inside a block is written `let f x = …` or `lambda(x) { … }`";
  const wantsName = expected.includes("a name") || expected.includes("a pattern") || expected.includes("a parameter");
  return KEYWORDS.includes(kind) && wantsName ? `\`${kind}\` is a keyword, and cannot be a name` : undefined;
}
