// The parser that scripts/build.ts generates from grammar.peggy.

import type { Actions } from "./actions.ts";
import type { File } from "./ast.ts";

export interface ParseFailure {
  readonly expected: readonly (
    | { type: "literal"; text: string }
    | { type: "other"; description: string }
    | { type: "end" }
  )[];
  readonly location: { readonly start: { readonly offset: number } };
}

export function parse(codes: string, options: { actions: Actions }): File["items"];
