// The source's rows: lanes for the variables' lives and for clashing borrows, and labels inside the code.
import type { Diagnostic } from "../../../dialect/ir/diagnostics.ts";
import type { PageEvent, PageLife, PageModel } from "../page-model.ts";
import { element } from "./dom.ts";

const GLYPHS: Record<PageEvent["kind"], string> = {
  assign: "=",
  borrow: "&",
  "mutable borrow": "◆",
  copy: "+",
  move: "→",
  push: "●",
  drop: "✕",
};
const HUES = [212, 28, 140, 285, 178, 325, 52, 250];

/** A vertical line beside the source. */
interface Track {
  readonly first: number;
  readonly last: number;
  readonly className: string;
  readonly hue: number;
  readonly title: string;
  readonly marks: readonly Mark[];
}

interface Mark {
  readonly line: number;
  readonly glyph: string;
  readonly title: string;
  /** A label inside the code, before this column. */
  readonly hint?: {
    readonly column: number;
    readonly order: number;
    readonly text: string;
    readonly className: string;
  };
}

function trackOf({ name, type, events, lastLine }: PageLife, index: number): Track {
  const marks = events.map(({ kind, name: part, loc, label, fate, order }): Mark => {
    const isAtEnd = kind === "drop" || kind === "copy";
    const text = kind === "push" ? "●" : fate ? `copy, ${fate}` : label;
    const isShown = isAtEnd || (kind === "push" && name !== "");
    const hint = isShown ? { column: loc.endColumn ?? Infinity, order, text, className: fate ?? kind } : undefined;
    return {
      line: isAtEnd ? (loc.endLine ?? loc.line) : loc.line,
      glyph: GLYPHS[kind],
      title: kind === "drop" ? label : `${kind} ${part}`,
      hint,
    };
  });
  const lines = [lastLine, ...marks.map(({ line }) => line)];
  return {
    first: Math.min(...lines),
    last: Math.max(...lines),
    className: "",
    hue: HUES[index % HUES.length],
    title: `${name || "temporary"} : ${type}`,
    marks,
  };
}

/** An error's line runs through all its places: for a conflict, from the borrow over the clash to the later use. */
function trackOfError({ loc, message, notes = [] }: Diagnostic): Track {
  const places = [{ loc, message }, ...notes].flatMap((note) =>
    note.loc?.file === loc.file ? [{ line: note.loc.line, message: note.message }] : [],
  );
  const marks = places.map(
    ({ line, message: text }, index): Mark => ({
      line,
      glyph: index === 0 ? "!" : "○",
      title: text,
      hint: { column: Infinity, order: index, text, className: index === 0 ? "clash kept" : "clash" },
    }),
  );
  const lines = places.map(({ line }) => line);
  return { first: Math.min(...lines), last: Math.max(...lines), className: "clash", hue: 0, title: message, marks };
}

function assignLanes(tracks: readonly Track[]): Track[][] {
  const lanes: Track[][] = [];
  for (const track of tracks.toSorted((a, b) => a.first - b.first)) {
    const free = lanes.find((lane) => lane[lane.length - 1].last < track.first);
    if (free) free.push(track);
    else lanes.push([track]);
  }
  return lanes;
}

function tinted(node: HTMLElement, { hue }: Track, title: string): HTMLElement {
  node.style.setProperty("--hue", String(hue));
  node.title = title;
  return node;
}

function laneCell(track: Track | undefined, line: number): HTMLElement {
  if (!track) return element("span", "lane");
  const order = Object.values(GLYPHS);
  const marks = track.marks
    .filter((mark) => mark.line === line)
    .toSorted((a, b) => order.indexOf(a.glyph) - order.indexOf(b.glyph));
  const className = `lane alive ${track.className}${line === track.first ? " first" : ""}${line === track.last ? " last" : ""}`;
  return tinted(
    element("span", className, marks.at(-1)?.glyph ?? ""),
    track,
    [track.title, ...marks.map(({ title }) => title)].join("\n"),
  );
}

function codeCell(text: string, line: number, tracks: readonly Track[]): HTMLElement {
  const characters = Array.from(text);
  const code = element("span", /^\s*\/\//.test(text) ? "code comment" : "code");
  const hints = tracks.flatMap((track) =>
    track.marks.flatMap(({ line: at, hint }) => (hint && at === line ? [{ track, ...hint }] : [])),
  );
  let shown = 0;
  for (const { track, column, text: label, className } of hints.toSorted(
    (a, b) => a.column - b.column || a.order - b.order,
  )) {
    const end = Math.max(shown, Math.min(column - 1, characters.length));
    code.append(
      characters.slice(shown, end).join(""),
      tinted(element("span", `hint ${className}`, label), track, track.title),
    );
    shown = end;
  }
  code.append(characters.slice(shown).join(""));
  return code;
}

export function sourceRows(
  model: PageModel,
  { name, lines }: PageModel["files"][number],
  showsNumbers: boolean,
): HTMLElement[] {
  const isShown = (life: PageLife): boolean =>
    life.events[0].loc.file === name &&
    (life.name === "" ? life.events.some(({ kind }) => kind === "drop") : showsNumbers || !life.isPlain);
  const errors = model.diagnostics.filter(({ severity, loc }) => severity === "error" && loc.file === name);
  const lanes = [...assignLanes(model.lives.filter(isShown).map(trackOf)), ...assignLanes(errors.map(trackOfError))];
  return lines.map((text, index) => {
    const line = index + 1;
    const tracks = lanes.map((lane) => lane.find(({ first, last }) => first <= line && line <= last));
    const cells = tracks.map((track) => laneCell(track, line));
    return element(
      "div",
      "row",
      element("span", "number", String(line)),
      ...cells,
      codeCell(
        text,
        line,
        tracks.filter((track) => track !== undefined),
      ),
    );
  });
}
