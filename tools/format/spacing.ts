// Whether a space stands between two words on one line.

import type { Word } from "./words.ts";

const ENDS_OPERAND = /^(name|number|string|format|true|false|[)\]}?>]|\/>)$/;
const NOTHING_BEFORE = /^([,;)\].?]|\/>)$/;
const NOTHING_AFTER = /^([([.!@]|<\/|splice)$/;
const TAKES_BRACKET = /^(if|while|for|lambda|attr)$/;

const endsOperand = (word: Word | undefined): boolean =>
  word !== undefined && !word.isInfix && ENDS_OPERAND.test(word.kind);

/** `earlier` are the two words before `left`. `inIndex` says that a `:` makes a range. */
export function isSpaced(earlier: readonly (Word | undefined)[], left: Word, right: Word, inIndex: boolean): boolean {
  const [a, b] = [left.kind, right.kind];
  // `>=` and `>>` are several tokens.
  if (left.isInfix && right.isInfix) return false;
  if (left.isInfix || right.isInfix) return true;
  if (a === ",") return b !== ")" && b !== "]" && b !== ">" && b !== "/>";
  // Without the space, these would become one token.
  if ((a === "number" && b === "." && earlier[1]?.kind !== ".") || (a === "&" && b[0] === "&")) return !right.touches;
  if (NOTHING_BEFORE.test(b) || NOTHING_AFTER.test(a) || a === "<" || b === "<" || b === ">") return false;
  if (a === ":" || b === ":") return !inIndex;
  if (b === "</") return a === "template";
  if (a === "mut" && b === "&") return false;
  if (a === "&" && earlier[1]?.kind === "mut") return !isTypeAfter(earlier[0]);
  if (a === "&" || a === "&&" || a === "-") return false;
  if (b !== "(" && b !== "[") return true;
  if (TAKES_BRACKET.test(a) || earlier[1]?.kind === "fun") return false;
  // `f(x)` calls, and `f (x)` applies.
  return !endsOperand(left) || !right.touches;
}

/** `mut& x` is a parameter, and `mut&T` a type. */
const isTypeAfter = (word: Word | undefined): boolean => word !== undefined && /^(:|->|<|\*|of)$/.test(word.kind);
