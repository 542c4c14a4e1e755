// Diagnostics as text for people, and as JSON for programs.

import { isatty } from "node:tty";
import { eastAsianWidth } from "get-east-asian-width";
import picocolors from "picocolors";
import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { formatLocation, type Location } from "../../dialect/ir/location.ts";
import { EXIT, Failure } from "./failure.ts";
import { writeTo } from "./output.ts";
import type { Sources } from "./sources.ts";

const TAB_WIDTH = 4;
/** Of a longer line, only this many characters around the place are shown. */
const WINDOW = 160;

const wantsColour = ({ NO_COLOR, FORCE_COLOR, TERM } = process.env): boolean =>
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : isatty(2) && TERM !== "dumb");

/** A program's text must not steer the terminal. */
const printable = (text: string): string => text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");

/** Each character as it is shown, with the columns that it takes. */
function cellsOf(characters: readonly string[]): { text: string; width: number }[] {
  let column = 0;
  return characters.map((character) => {
    const text = character === "\t" ? " ".repeat(TAB_WIDTH - (column % TAB_WIDTH)) : printable(character);
    const width =
      character === "\t"
        ? text.length
        : /[\p{Mn}\p{Me}\p{Cf}]/u.test(text)
          ? 0
          : eastAsianWidth(text.codePointAt(0) as number);
    column += width;
    return { text, width };
  });
}

export function renderDiagnostic(diagnostic: Diagnostic, sources: Sources, colour = false): string {
  const { bold, red, yellow, cyan, blue, green } = picocolors.createColors(colour);
  const { severity, code, message, loc, notes = [], help } = diagnostic;
  const tint = severity === "error" ? red : severity === "warning" ? yellow : green;
  const gutter =
    Math.max(...[loc, ...notes.map((note) => note.loc)].map((place) => String(place?.line ?? 0).length)) + 1;
  const excerpt = (place: Location, mark: string, paint: typeof red): string[] => {
    const characters = Array.from(sources.lineOf(place) ?? []);
    if (characters.length === 0) return [];
    const first = characters.length > WINDOW ? Math.max(0, place.column - 1 - WINDOW / 2) : 0;
    const cells = cellsOf(characters.slice(first, first + WINDOW));
    const widthUpTo = (column: number): number =>
      cells.slice(0, Math.max(0, column - 1 - first)).reduce((sum, { width }) => sum + width, 0);
    const end = (place.endLine ?? place.line) > place.line ? Infinity : (place.endColumn ?? place.column + 1);
    const marks = mark.repeat(Math.max(1, widthUpTo(end) - widthUpTo(place.column)));
    const text = cells.map((cell) => cell.text).join("");
    return [
      `${blue(`${String(place.line).padStart(gutter)} |`)} ${text}`,
      `${blue(`${" ".repeat(gutter)} |`)} ${" ".repeat(widthUpTo(place.column))}${bold(paint(marks))}`,
    ];
  };
  const heading = (place: Location | undefined, label: string): string =>
    `${place ? `${bold(printable(formatLocation(place)))}: ` : ""}${bold(label)}`;
  return [
    `${heading(loc, tint(`${severity}:`))} ${bold(printable(message))} [${code}]`,
    ...excerpt(loc, "^", tint),
    ...notes.flatMap((note) => [
      `${heading(note.loc, cyan("note:"))} ${printable(note.message)}`,
      ...(note.loc ? excerpt(note.loc, "-", cyan) : []),
    ]),
    ...(help ? [`${bold(green("help:"))} ${printable(help)}`] : []),
    "",
  ].join("\n");
}

function diagnosticAsJson({ severity, code, message, loc, notes = [], help }: Diagnostic): string {
  const span = ({ file, line, column, endLine = line, endColumn = column + 1 }: Location): object => ({
    file,
    line,
    column,
    endLine,
    endColumn,
  });
  return `${JSON.stringify({ severity, code, message, ...span(loc), notes: notes.map((note) => ({ message: note.message, ...(note.loc && span(note.loc)) })), help })}\n`;
}

export interface Reporting {
  readonly errorFormat?: "text" | "json";
  /** 0 is none. */
  readonly errorLimit?: number;
}

/** Prints the diagnostics, and throws if one is an error. */
export function reportDiagnostics(
  diagnostics: readonly Diagnostic[],
  sources: Sources,
  { errorFormat: format, errorLimit = LIMITS.errors }: Reporting = {},
): void {
  let errors = 0;
  for (const diagnostic of diagnostics) {
    if (diagnostic.severity === "error" && ++errors > (errorLimit || Infinity))
      throw new Failure(
        `stopping after ${errorLimit} error${errorLimit === 1 ? "" : "s"}; -ferror-limit=0 shows all`,
        EXIT.programErrors,
      );
    if (format === "json") writeTo("stdout", diagnosticAsJson(diagnostic));
    else writeTo("stderr", renderDiagnostic(diagnostic, sources, wantsColour()));
  }
  if (errors > 0) throw new Failure("", EXIT.programErrors);
}
