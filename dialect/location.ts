/** A span of source text. Lines and columns count from 1, columns in code points; the end is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine?: number;
  readonly endColumn?: number;
  /** The metadata of MLIR's `fused<…>` location, as text. Debug info uses it for a function's scope. */
  readonly scope?: string;
}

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
  private readonly lineStarts: number[] = [0];
  private readonly hasSurrogates: boolean;
  private lastLine = 0;

  constructor(
    readonly name: string,
    text: string,
  ) {
    this.text = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.hasSurrogates = /[\uD800-\uDBFF]/.test(this.text);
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

  private columnOf(offset: number, line: number): number {
    const start = this.lineStarts[line];
    return 1 + (this.hasSurrogates ? [...this.text.slice(start, offset)].length : offset - start);
  }

  private lineOf(offset: number): number {
    const starts = this.lineStarts;
    if (starts[this.lastLine] <= offset && offset < starts[this.lastLine + 1]) return this.lastLine;
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    this.lastLine = low;
    return low;
  }
}
