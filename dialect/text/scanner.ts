// The tokens of MLIR's syntax, read on demand.

import { type ErrorCode, FatalError } from "../ir/diagnostics.ts";
import { LIMITS } from "../ir/limits.ts";
import type { Location, SourceFile } from "../ir/location.ts";
import type { Type } from "../ir/types.ts";
import { unquote } from "./strings.ts";

const SPACE = /\s*(?:\/\/[^\n]*\s*)*/y;
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const INTEGER = /-?\d+/y;
export const WORD = /[A-Za-z_][\w$.]*/y;
export const VALUE_NAME = /%[\w$.-]+(?:#\d+)?/y;
export const BLOCK_NAME = /\^[\w$.-]+/y;

export class Scanner {
  readonly text: string;
  /** Always at the start of a token. */
  offset = 0;
  readonly typeAliases = new Map<string, Type>();
  private depth = 0;

  constructor(readonly source: SourceFile) {
    this.text = source.text;
    this.seek(0);
  }

  get atEnd(): boolean {
    return this.offset >= this.text.length;
  }

  seek(offset: number): void {
    SPACE.lastIndex = offset;
    SPACE.test(this.text);
    this.offset = SPACE.lastIndex;
  }

  locate(offset = this.offset): Location {
    return this.source.locate(offset, offset);
  }

  fail(message: string, offset = this.offset, code: ErrorCode = "syntax"): never {
    throw new FatalError(code, this.locate(offset), message);
  }

  expected(what: string): never {
    const token = /[%^@#!]?[\w$.]+|./suy;
    token.lastIndex = this.offset;
    const found = token.exec(this.text)?.[0].slice(0, 40);
    this.fail(`expected ${what}, found ${found === undefined ? "the end of the file" : `\`${found}\``}`);
  }

  /** Whether the next token is this punctuation or keyword. */
  sees(token: string): boolean {
    if (!this.text.startsWith(token, this.offset)) return false;
    return !(/\w$/.test(token) && /[\w$.]/.test(this.text[this.offset + token.length] ?? ""));
  }

  accept(token: string): boolean {
    if (!this.sees(token)) return false;
    this.seek(this.offset + token.length);
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.expected(`\`${token}\``);
  }

  /** Takes what a sticky pattern matches here, if it does. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.text)?.[0];
    if (found !== undefined) this.seek(this.offset + found.length);
    return found;
  }

  take(pattern: RegExp, what: string): string {
    return this.match(pattern) ?? this.expected(what);
  }

  integer(): number {
    const start = this.offset;
    const value = Number(this.take(INTEGER, "an integer"));
    return Number.isSafeInteger(value) ? value : this.fail("this integer is too large", start);
  }

  string(): string {
    const start = this.offset;
    return (
      unquote(this.take(STRING, "a string").slice(1, -1)) ?? this.fail("this string is malformed or not UTF-8", start)
    );
  }

  symbol(): string {
    this.expect("@");
    return this.sees('"') ? this.string() : this.take(WORD, "a symbol's name");
  }

  /** Items with commas between them, up to `close`, which it takes too. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.accept(close)) return items;
    do items.push(item());
    while (this.accept(","));
    this.expect(close);
    return items;
  }

  /** The text from an opening bracket to the one that closes it. */
  balanced(): string {
    const token = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|->|>=(?= ?[\w-])|[<>()[\]{}]/g;
    const start = this.offset;
    if (!/[<([{]/.test(this.text[start] ?? "")) this.expected("an opening bracket");
    token.lastIndex = start;
    for (let depth = 0, found = token.exec(this.text); found; found = token.exec(this.text)) {
      if (found[0].length === 1) depth += "<([{".includes(found[0]) ? 1 : -1;
      if (depth === 0) {
        this.seek(token.lastIndex);
        return this.text.slice(start, token.lastIndex);
      }
    }
    return this.fail("this bracket is never closed", start);
  }

  /** Text that is kept as it was written, but with nothing in it that needs the rest of the file. */
  withoutAliases(text: string): string {
    return text.replace(
      /"[^"\\]*(?:\\.[^"\\]*)*"|![A-Za-z_][\w$-]*(?![\w$.<])/g,
      (found) => this.typeAliases.get(found)?.text ?? found,
    );
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > 2 * LIMITS.nesting) {
      this.fail(`nested more than ${2 * LIMITS.nesting} deep`, this.offset, "limit-exceeded");
    }
    const result = parse();
    this.depth--;
    return result;
  }
}
