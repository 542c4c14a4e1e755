/** A span of source text. Lines and columns count from 1, columns in code points; the end is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine?: number;
  readonly endColumn?: number;
  /** The metadata of MLIR's `fused<…>` location, as text. Debug info uses it for a function's scope. */
  readonly scope?: string;
  /** For generated code, which stands in a quote: the splice where it landed. MLIR calls that its call site. */
  readonly landing?: Location;
  /** For inlined code, if remarks are asked for: the call that it stands in for. */
  readonly calledAt?: Location;
}

/** The core library's files are known by this name in messages and dumps, wherever the package is installed. */
export const CORE = "<core>/";

/** The nearest place in the program's own files, if there is one. */
export const ownPlace = (loc: Location | undefined): Location | undefined =>
  loc?.file.startsWith(CORE) ? ownPlace(loc.calledAt) : loc;

export const UNKNOWN_LOCATION: Location = { file: "", line: 0, column: 0 };

export function formatLocation(loc: Location): string {
  return loc.line === 0 ? loc.file || "<unknown>" : `${loc.file}:${loc.line}:${loc.column}`;
}

export function compareLocations(a: Location, b: Location): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}

/** A named text that turns offsets into lines and columns. */
export class SourceFile {
  readonly text: string;
  /** It had no byte order mark and no carriage return. */
  readonly isPlain: boolean;
  private readonly lineStarts: number[] = [0];
  /** Where each character starts that takes two UTF-16 units. */
  private readonly pairs: number[];
  private lastLine = 0;

  constructor(
    readonly name: string,
    text: string,
  ) {
    this.text = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.isPlain = this.text === text;
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.pairs = Array.from(this.text.matchAll(/[\uD800-\uDBFF]/g), ({ index }) => index);
  }

  lineText(line: number): string | undefined {
    const start = this.lineStarts[line - 1];
    if (start === undefined) return undefined;
    return this.text.slice(start, (this.lineStarts[line] ?? this.text.length + 1) - 1);
  }

  locate(start: number, end: number): Location {
    const line = this.lineOf(start);
    const endLine = this.lineOf(end);
    return {
      file: this.name,
      line: line + 1,
      column: this.columnOf(start, line),
      endLine: endLine + 1,
      endColumn: this.columnOf(end, endLine),
    };
  }

  /** The offsets of a span's start and end. */
  spanOf({ line, column, endLine = line, endColumn = column }: Location): [number, number] {
    const offsetOf = (at: number, points: number): number =>
      this.lineStarts[at - 1] +
      (this.pairs.length === 0
        ? points
        : Array.from(this.lineText(at) ?? "")
            .slice(0, points)
            .join("").length);
    return [offsetOf(line, column - 1), offsetOf(endLine, endColumn - 1)];
  }

  /** The text before, between and after some places that do not overlap. Those of other files are passed over. */
  around(places: readonly Location[]): string[] {
    const spans = places
      .filter(({ file }) => file === this.name)
      .map((loc) => this.spanOf(loc))
      .sort(([a], [b]) => a - b);
    return [0, ...spans.map(([, end]) => end)].map((start, at) => this.text.slice(start, spans[at]?.[0]));
  }

  private columnOf(offset: number, line: number): number {
    const start = this.lineStarts[line];
    const pairs = this.pairs.length === 0 ? 0 : countBelow(this.pairs, offset) - countBelow(this.pairs, start);
    return 1 + offset - start - pairs;
  }

  private lineOf(offset: number): number {
    const starts = this.lineStarts;
    if (starts[this.lastLine] <= offset && offset < starts[this.lastLine + 1]) return this.lastLine;
    this.lastLine = countBelow(starts, offset + 1) - 1;
    return this.lastLine;
  }
}

function countBelow(ascending: readonly number[], limit: number): number {
  let low = 0;
  for (let high = ascending.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
