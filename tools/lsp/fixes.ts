// Quick fixes: the `help` lines that say exactly what to write, as edits.

import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type { Editor } from "./editor.ts";

export interface Fix {
  readonly title: string;
  readonly loc: Location;
  readonly text: string;
}

const before = (loc: Location): Location => ({ ...loc, endLine: loc.line, endColumn: loc.column });
const indentOf = (editor: Editor, loc: Location): string => /^\s*/.exec(editor.sources.lineOf(loc) ?? "")?.[0] ?? "";

type Rule = (found: RegExpExecArray, diagnostic: Diagnostic, editor: Editor) => Fix[];

const RULES: readonly (readonly [RegExp, Rule])[] = [
  [
    /^(?:did you mean|write) `([\p{L}\p{N}_.]+)`(?: or `([\p{L}\p{N}_.]+)`)?\??$/u,
    ([, ...names], { loc, code }) =>
      code.endsWith("-name")
        ? names.filter((name) => name).map((text) => ({ title: `Write \`${text}\``, loc, text }))
        : [],
  ],
  [
    /^declare (?:it with|the parameter as) `(?:let )?mut (.+)`$/,
    ([, name], { notes = [] }, editor) =>
      notes.flatMap(({ loc }) => {
        const head =
          loc &&
          Array.from(editor.sources.lineOf(loc) ?? "")
            .slice(0, loc.column - 1)
            .join("");
        // In `let a, b = …`, one `mut` stands for all.
        const list = /\blet\s+(?=[^(=]*$)/.exec(head ?? "");
        const column = list ? Array.from(list.input.slice(0, list.index + list[0].length)).length + 1 : loc?.column;
        return loc && column
          ? { title: `Declare \`${name}\` as \`mut\``, loc: before({ ...loc, column }), text: "mut " }
          : [];
      }),
  ],
  [
    /`(module [\w.]+)`/,
    ([, line], { loc }, editor) => {
      const top = { file: loc.file, line: 1, column: 1 };
      return [
        {
          title: `Add \`${line}\``,
          loc: before({ ...top, line: editor.sources.lineOf(top)?.startsWith("#!") ? 2 : 1 }),
          text: `${line}\n`,
        },
      ];
    },
  ],
  [
    /\bmove\b/,
    (_, { code, notes = [] }, editor) =>
      notes.flatMap(({ loc }) => {
        const moved = code === "use-after-move" && loc && /^move\((.*)\)$/s.exec(editor.textAt(loc))?.[1];
        return moved ? { title: `Copy \`${moved}\` instead of moving it`, loc, text: moved } : [];
      }),
  ],
  [
    /^put `attr\[Scoped\]`/,
    (_, { loc }, editor) =>
      /^\s*let\b/.test(editor.sources.lineOf(loc) ?? "")
        ? [
            {
              title: "Keep it until the block ends",
              loc: before({ ...loc, column: 1 }),
              text: `${indentOf(editor, loc)}attr[Scoped]\n`,
            },
          ]
        : [],
  ],
  [/`let _ = …`/, (_, { loc }) => [{ title: "Discard it with `let _ =`", loc: before(loc), text: "let _ = " }]],
];

export const fixesFor = (editor: Editor, diagnostic: Diagnostic): Fix[] =>
  RULES.flatMap(([pattern, rule]) => {
    const found = pattern.exec(diagnostic.help ?? "");
    return found ? rule(found, diagnostic, editor) : [];
  });
