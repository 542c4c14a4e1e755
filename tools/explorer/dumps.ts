// The IR after each pass, as a difference from the one before.

import { diffArrays } from "diff";
import { unquote } from "../../dialect/text/strings.ts";
import type { IrLine, PagePass } from "./page-model.ts";

/** Past this many changed lines, a function counts as rewritten. */
const MAX_EDITS = 1500;
const LOCATION = / loc\((?:"((?:[^"\\]|\\.)*)":(\d+):\d+|unknown)\)$/;

export class Dumps {
  readonly lines: IrLine[] = [];
  readonly passes: PagePass[] = [];
  private readonly numbers = new Map<string, number>();

  private previous = new Map<string, number[]>();

  /** A pass that changed nothing is left out. */
  add(name: string, summary: string, text: string): void {
    const items = this.splitIntoItems(text);
    const rows: number[] = [];
    let marks = "";
    const show = (lines: readonly number[], mark: string): void => {
      for (const line of lines) rows.push(line);
      marks += mark.repeat(lines.length);
    };
    for (const [key, lines] of items) {
      const old = this.passes.length === 0 ? lines : (this.previous.get(key) ?? []);
      const changes = diffArrays(old, lines, {
        maxEditLength: MAX_EDITS,
      });
      for (const { value, added, removed } of changes ?? [
        { value: old, removed: true, added: false },
        { value: lines, added: true, removed: false },
      ])
        show(value, added ? "+" : removed ? "-" : " ");
    }
    for (const [key, lines] of this.previous) if (!items.has(key)) show(lines, "-");
    if (this.passes.length === 0 || marks.trim() !== "") this.passes.push({ name, summary, rows, marks });
    this.previous = items;
  }

  /** The lines of each function or declaration, by its name. */
  private splitIntoItems(text: string): Map<string, number[]> {
    const items = new Map<string, number[]>();
    let item: number[] = [];
    for (const line of text
      .split("\n")
      .filter((other) => /^[ !]/.test(other))
      .map((other) => other.replace(/^!/, "  !"))) {
      if (/^ {2}[\w!"]/.test(line)) {
        item = [];
        items.set(/^ {2}\w+\.func[^(]*/.exec(line)?.[0] ?? line, item);
      }
      item.push(this.numberOf(line));
    }
    return items;
  }

  private numberOf(line: string): number {
    let number = this.numbers.get(line);
    if (number === undefined) {
      const [, file = "", sourceLine = "0"] = LOCATION.exec(line) ?? [];
      const text = line.slice(2).replace(LOCATION, "");
      number = this.lines.push([text, unquote(file) ?? "", Number(sourceLine)]) - 1;

      this.numbers.set(line, number);
    }
    return number;
  }
}
