// The kinds of token. The grammar parses a string with one character for each token, so it has no rules for
// white space, and the build maps its literals (`"let"`, `"name"`) to those characters through this table.

export const KEYWORDS = [
  ...["let", "mut", "rec", "fun", "type", "impl", "trait", "public", "private", "const", "module", "as", "with", "of"],
  ...["match", "if", "else", "while", "for", "break", "continue", "return", "lambda", "template", "attr"],
  ...["true", "false"],
];

/** Keywords only in the head of a `for`. */
export const LOOP_WORDS = ["from", "to", "step", "in"];

/** Longest first. `>` always stands alone, since it also closes type arguments; the grammar joins `>>` and `>=`. */
export const PUNCTUATION = [
  ...["<<=", "^=", "|=", "&="],
  ...["<-", "->", "<|", "<<", "<=", "</", "/>", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%="],
  ..."+-*/%&|^!@?<>=.,:;()[]{}",
];

/** What the lexer and the layout rules make. */
const OTHERS = [
  ...["name", "number", "string", "invalid"],
  /** The end of a statement's line. */
  "newline",
  /** The end of an indented body. */
  "dedent",
  /** The `{` of a tensor's element list. */
  "list",
  /** A `|` that starts a match arm or a union's case. */
  "arm",
  /** Stands for a statement that could not be parsed. */
  "broken",
  /** Right before the `{` of a splice. */
  "splice",
  /** The word, where it starts an item. */
  "alias",
  /** A format string is its pieces of text and its holes between these two. */
  ...["format", "formatEnd"],
  /** A hole is the tokens of its expression between these two. The last has the text after the colon. */
  ...["hole", "specification"],
];

const TOKEN_KINDS: readonly string[] = [...KEYWORDS, ...LOOP_WORDS, ...PUNCTUATION, ...OTHERS];

const FIRST_CODE = 0x21;
const CODES = new Map(TOKEN_KINDS.map((kind, index) => [kind, String.fromCharCode(FIRST_CODE + index)]));

export function codeOf(kind: string): string {
  const code = CODES.get(kind);
  if (code === undefined) throw new Error(`no token is called ${kind}`);
  return code;
}

export const kindOf = (code: string): string => TOKEN_KINDS[code.charCodeAt(0) - FIRST_CODE];

export interface Token {
  kind: string;
  /** The source text; for a string its value, and for an invalid token what is wrong with it. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** The width of its line's indentation if it is the line's first token, else -1. */
  readonly indent: number;
  /** The grammar sets this on an operator with two operands, which the formatter cannot tell by itself. */
  isInfix?: boolean;
  /** For a broken token: those that it stands for. */
  readonly replaced?: readonly Token[];
}
