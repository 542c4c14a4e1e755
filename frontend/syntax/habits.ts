// Recognises habits from other languages around a syntax error, and says how it is written here.

import { KEYWORDS, type Token } from "./tokens.ts";

const each = (words: string, advice: string): [string, string][] => words.split(" ").map((word) => [word, advice]);

const FUNCTION = "a function starts with `fun`, as in `fun f(x : i32) -> i32 { x }`";
const LAMBDA = "a function value is written `lambda(x) { x + 1 }`";
const LOOP = "a loop is written `for(i from 0 to n) { … }` or `for(x in v) { … }`";

/** Words that start a statement elsewhere. */
const FOREIGN_KEYWORDS = new Map([
  ...each("fn def func function void", FUNCTION),
  ...each("var val auto int float double", "a variable starts with `let` or `let mut`"),
  ...each("struct class", "a struct is `type Name`, with its fields on the indented lines below"),
  ...each("enum", "a union is `type Name =`, with a line `| Case` for each case"),
  ...each("import use include using open from", "another file is brought in with `module a.b`"),
  ...each("pub export static", "items are public unless they stand under `private`; leave this word out"),
  ...each("elif elseif", "write `else if(…)`"),
  ...each("loop do", "write `while(true) { … }`"),
  ...each("switch", "write `match x with`, and each arm on a line that starts with `|`"),
]);

/**
 * Each is tried on the kinds of the tokens in the error's line, joined by spaces, with `»` before the token that
 * cannot be read. A name is `name`, and a `|` that starts a line is `arm`. The first that matches wins.
 */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^impl .*»for/, "write `impl Name`, and under it a `trait` section with the trait's functions"],
  [/\bfor [^{]*»/, LOOP],
  [/^arm [^>]*(if »|»(>|<|==))/, "a guard follows the pattern: `| x if(x > 0) -> …`"],
  [/\bif »/, "the condition goes in brackets: `if(…) { … }`"],
  [/\bwhile »/, "the condition goes in brackets: `while(…) { … }`"],
  [/\blambda [^{]*»(:|name|->|=)|»\| name.* \||»\|\| |(=|\(|,) »fun |[=(,] (name|\( .*\)) »(= >|->)/, LAMBDA],
  [/^arm .*»= >/, "an arm is written `| pattern -> result`"],
  [/»\?/, "a choice is `if(c) { a } else { b }`; the `?` that opens an `Option` has no space before it"],
  [/^arm [^>]*»,|\bmatch [^(]*»,/, "a tuple goes in brackets: `(a, b)`"],
  [/\bmatch .*»(\{|->)/, "write `match x with`, and each arm on a line that starts with `|`"],
  [/\barm .*-> »let /, "an arm with several statements goes in `{ }`"],
  [/^let name name.* = »let /, "a function with several statements has them in `{ }`"],
  [/»: =/, "write `let x = …` for a new variable, and `x <- …` to assign"],
  [/== »=|!= »=/, "to compare, write `==` or `!=`"],
  [/< »>/, "for not equal, write `!=`"],

  [/\b(if|while) [^{]*»=/, "to compare, write `==`"],
  [/(\(|,) name »: /, "an argument is named as in `f(size = 3)`"],
  [/^let .*»<-/, "a `let` takes `=`; `<-` assigns later"],
  [/^let [^=]*»(newline|;)/, "every `let` needs a value: `let x = …`"],
  [/^(?!let |const |type |fun )[^{]*»=|\{ [^{]*(name|\]) »=/, "to assign, write `<-`; `=` only follows `let`"],
  [/^(type|impl|trait) .*»[{:]/, "its body is the indented lines below, with no braces"],
  [/^fun name »<|^template »</, "a template is written `template </T/>`, on the line above its `fun`"],
  [/^fun .*\) »:/, "the result type follows `->`, and the body goes in `{ }`"],
  [/^fun .*»=/, "a function's body goes in `{ }`"],
  [/\b(if|while) \( .*\) »(?!\))|\belse »/, "the body goes in `{ }`"],
  [/»: :/, "names inside a module or a type follow a dot: `a.b`"],
  [/^name »: (name|\(|&)/, "a field is indented under its `type`, and a variable starts with `let`"],
  [/^(?!fun ).*name »\{/, "a struct is made as `Name(a, b)`, or `Name(x = a, y = b)`"],
  [/name »! [([]/, "there are no macros; write `print(x)`, `assert(c)` or `[1, 2]`"],
  [/\* »\*/, "for a power, write `pow(x, y)`"],
  [/\+ »\+|- - »/, "write `x += 1` or `x -= 1`"],
  [/\| »>/, "a function is applied as `f(x)`, `f x` or `f <| x`"],
  [/\. »\./, "a range is `a:b` in an index, and `from a to b` in a `for`"],
  [/number \. »|»\. number/, "a float has digits on both sides of its point: `1.0`, `0.5`"],
  [/^»(\+|\/|%|&&|\|\||==|!=|<|>|->)/, "a line goes on after an operator, so put it at the end of the line above"],
  [/»\*/, "to reach the place behind a borrow, write `@r`"],
  [/»as /, "to convert a number, write `cast<T>(x)`"],
  [/^»fun |[{;] »fun /, "a function inside a block is written `let f x = …` or `lambda(x) { … }`"],
  [/^»const /, "a `const` stands outside any function; inside one, write `let`"],
];

/** More of a very long line tells nothing, and would slow the patterns down. */
const REACH = 40;

export function habitHint(tokens: readonly Token[], at: number, expected: readonly string[]): string | undefined {
  const { kind } = tokens[at];
  const startsLine = (token: Token, index: number): boolean => index <= at && token.indent >= 0;
  // What follows `=`, `->` or `.` on the next line still belongs to the line above.
  const last = ["=", "->", "."].includes(tokens[at - 1]?.kind) ? at - 1 : at;
  const start = Math.max(0, at - REACH, tokens.slice(0, last + 1).findLastIndex(startsLine));
  const line = tokens.slice(start, at + 4);
  const word = line
    .slice(0, at - start + 1)
    .findIndex(
      (token, index) =>
        token.kind === "name" &&
        FOREIGN_KEYWORDS.has(token.text) &&
        [undefined, "{", "}", ";"].includes(line[index - 1]?.kind),
    );
  if (word >= 0) {
    const isCFunction = ["int", "float", "double"].includes(line[word].text) && line[word + 2]?.kind === "(";
    return isCFunction ? FUNCTION : FOREIGN_KEYWORDS.get(line[word].text);
  }
  const wantsName = ["a name", "a pattern", "an expression"].some((what) => expected.includes(what));
  if (KEYWORDS.includes(kind) && wantsName && ["=", ":", ",", ")", "."].includes(tokens[at + 1]?.kind))
    return `\`${kind}\` is a keyword, and cannot be a name`;
  const shape = `${line.map((token, index) => (start + index === at ? "»" : "") + token.kind).join(" ")} `;
  return HABITS.find(([pattern]) => pattern.test(shape))?.[1];
}
