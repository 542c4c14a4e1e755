// The IR after each pass, as a difference from the one before.

import { diffArrays } from "diff";
import type { Location } from "../../dialect/ir/location.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { printModule } from "../../dialect/text/printer.ts";
import type { IrLine, PagePass } from "./page-model.ts";

/** Past this many changed lines, a function counts as rewritten. */
const MAX_EDITS = 1500;
const PLACES = / loc\((\[.*\])\)$/;

const placesOf = (loc: Location | undefined): (readonly [string, number])[] =>
  loc ? [[loc.file, loc.line], ...placesOf(loc.landing), ...placesOf(loc.calledAt)] : [];

export class Dumps {
  readonly lines: IrLine[] = [];
  readonly passes: PagePass[] = [];
  private readonly numbers = new Map<string, number>();

  private previous = new Map<string, number[]>();

  /** A pass that changed nothing is left out. */
  add(name: string, summary: string, module: Module): void {
    const items = this.splitIntoItems(
      printModule(module, { locations: (loc) => `loc(${JSON.stringify(placesOf(loc))})` }),
    );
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
      // The last `loc(` is ours; an earlier one may stand in a string.
      const cut = line.lastIndexOf(' loc([["');
      const places = cut < 0 ? undefined : PLACES.exec(line.slice(cut))?.[1];
      number =
        this.lines.push([line.slice(2, places ? cut : undefined), ...JSON.parse(places ?? "[]")] as unknown as IrLine) -
        1;

      this.numbers.set(line, number);
    }
    return number;
  }
}
