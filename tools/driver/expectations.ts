// --verify-diagnostics: holds what was reported against comments such as `// expected-error @+1 {{is used after}}`.

import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import { formatLocation, type Location, type SourceFile } from "../../dialect/ir/location.ts";
import { EXIT, Failure } from "./failure.ts";

const EXPECTATION = /expected-(error|warning|remark|note)(-re)?\s*(?:@([+-]\d+|above|below))?\s*\{\{(.*)\}\}\s*$/;

interface Expectation {
  readonly severity: string;
  readonly line: number;
  readonly text: string;
  readonly matches: (message: string) => boolean;
  readonly loc: Location;
}

function expectationsIn({ name, text: whole }: SourceFile): Expectation[] {
  const lines = whole.split("\n");
  return lines.flatMap((written, at) => {
    const found = EXPECTATION.exec(written);
    if (!found) return [];
    const [, severity, isPattern, where = "0", text] = found;
    const loc = { file: name, line: at + 1, column: found.index + 1 };
    const direction = where === "above" ? -1 : where === "below" ? 1 : 0;
    let line = at + (direction || Number(where));
    while (direction !== 0 && EXPECTATION.test(lines[line] ?? "")) line += direction;
    // In a pattern, only what stands in braces of its own is a regular expression.
    const parts = isPattern ? text.split(/\{\{(.*?)\}\}/) : [text];
    const source = parts.map((part, index) => (index % 2 ? `(?:${part})` : part.replace(/[^\w\s]/g, "\\$&"))).join("");
    try {
      const pattern = new RegExp(source);
      return [{ severity, line: line + 1, text, loc, matches: (message: string) => pattern.test(message) }];
    } catch {
      throw new Failure(`${formatLocation(loc)}: this is no regular expression`, EXIT.programErrors);
    }
  });
}

/** An error for each diagnostic that no comment expects, and for each comment that nothing meets. Notes may go unmentioned. */
export function unexpectedDiagnostics(source: SourceFile, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const expectations = expectationsIn(source);
  const met = new Set<Expectation>();
  const meets = (severity: string, message: string, loc: Location | undefined): boolean => {
    const fitting = expectations.filter(
      (one) => one.severity === severity && loc?.file === source.name && one.line === loc.line && one.matches(message),
    );
    for (const one of fitting) met.add(one);
    return fitting.length > 0;
  };
  const surprises = diagnostics.filter(({ severity, message, code, loc, notes = [] }) => {
    for (const note of notes) meets("note", note.message, note.loc ?? loc);
    return !meets(severity, `${message} [${code}]`, loc);
  });
  return [
    ...surprises.map(
      (one): Diagnostic => ({ ...one, severity: "error", message: `unexpected ${one.severity}: ${one.message}` }),
    ),
    ...expectations
      .filter((one) => !met.has(one))
      .map(
        ({ severity, text, loc }): Diagnostic => ({
          severity: "error",
          code: "invalid-ir",
          loc,
          message: `expected ${severity} "${text}" was not produced`,
        }),
      ),
  ];
}
