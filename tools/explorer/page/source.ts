// The source's rows: lanes for the variables' lives and for clashing borrows, and labels inside the code.
import type { Diagnostic } from "../../../dialect/ir/diagnostics.ts";
import type { Life, LifeEvent } from "../lives.ts";
import type { PageLabel, PageModel } from "../page-model.ts";
import { element } from "./dom.ts";

const GLYPHS: Record<LifeEvent["kind"], string> = {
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
}

/** A label inside the code, before its column. */
interface Hint {
  readonly line: number;
  readonly column: number;
  readonly text: string;
  readonly className: string;
  readonly hue: number;
  readonly title: string;
}

const hueOf = (life: number): number => HUES[Math.max(0, life) % HUES.length];
const titleOf = ({ name, types }: Life): string => `${name || "temporary"} : ${types.join(" or ")}`;

function hintsOfLabel({ kind, text, loc, life, fate, reasons }: PageLabel): Hint[] {
  const place = { line: loc.endLine ?? loc.line, hue: hueOf(life), title: reasons.join("\n") };
  const isPlain = !fate || (kind === "drop" && fate === "kept");
  const own = {
    ...place,
    column: loc.endColumn ?? Infinity,
    text: isPlain ? text : `${text}, ${fate}`,
    className: `hint ${kind} ${isPlain ? "" : fate === "kept" ? "kept" : "removed"}`,
  };
  return reasons.length === 0
    ? [own]
    : [own, { ...place, column: Infinity, text: reasons.join("; "), className: "why" }];
}

const hintsOfTrack = ({ marks, hue, className }: Track): Hint[] =>
  marks.map(({ line, title }, at) => ({
    line,
    column: Infinity,
    text: title,
    className: `hint ${className}${at === 0 && className === "clash" ? " kept" : ""}`,
    hue,
    title,
  }));

function trackOf(life: Life, index: number): Track {
  const { events, lastLine } = life;
  const marks = events.map(({ kind, name, loc }) => ({
    line: kind === "drop" || kind === "copy" ? (loc.endLine ?? loc.line) : loc.line,
    glyph: GLYPHS[kind],
    title: `${kind} ${name}`,
  }));
  const lines = [lastLine, ...marks.map(({ line }) => line)];
  return {
    first: Math.min(...lines),
    last: Math.max(...lines),
    className: "",
    hue: hueOf(index),
    title: titleOf(life),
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

function tinted(node: HTMLElement, { hue }: Pick<Track, "hue">, title: string): HTMLElement {
  node.style.setProperty("--hue", String(hue));
  node.title = title;
  return node;
}

function laneCell(track: Track | undefined, line: number): HTMLElement {
  if (!track) return element("span", "lane");
  const marks = track.marks.filter((mark) => mark.line === line);
  const signs = [...new Set(marks.map(({ glyph }) => glyph))].join("");
  const className = `lane alive ${track.className}${line === track.first ? " first" : ""}${line === track.last ? " last" : ""}`;
  return tinted(element("span", className, signs), track, [track.title, ...marks.map(({ title }) => title)].join("\n"));
}

function codeCell(text: string, hints: readonly Hint[]): HTMLElement {
  const characters = Array.from(text);
  const code = element("span", /^\s*\/\//.test(text) ? "code comment" : "code");
  let shown = 0;
  for (const hint of hints.toSorted((a, b) => a.column - b.column || 0)) {
    const { column } = hint;
    const end = Math.max(shown, Math.min(column - 1, characters.length));
    code.append(
      characters.slice(shown, end).join(""),
      tinted(element("span", hint.className, hint.text), hint, hint.title),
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
  const isShown = ({ name: own, events, isPlain }: Life): boolean =>
    events[0].loc.file === name && (own === "" ? events.some(({ kind }) => kind === "drop") : showsNumbers || !isPlain);
  const shown = model.lives.flatMap((life, at) => (isShown(life) ? [{ life, track: trackOf(life, at) }] : []));
  const here = model.diagnostics.filter(({ loc }) => loc.file === name);
  const errors = here.filter(({ severity }) => severity === "error").map(trackOfError);
  const lanes = [...assignLanes(shown.map(({ track }) => track)), ...assignLanes(errors)];
  const hints = Map.groupBy(
    [
      ...shown.flatMap(
        ({
          life: {
            name: own,
            events: [{ loc }],
          },
          track: { hue, title },
        }) =>
          own
            ? { line: loc.line, column: loc.endColumn ?? Infinity, text: "●", className: "hint push", hue, title }
            : [],
      ),
      ...model.labels.filter(({ loc }) => loc.file === name).flatMap(hintsOfLabel),
      ...errors.flatMap(hintsOfTrack),
      ...here.flatMap(({ code, loc, message }) =>
        code === "loop" ? { line: loc.line, column: Infinity, text: message, className: "why", hue: 0, title: "" } : [],
      ),
    ],
    ({ line }) => line,
  );
  const columns = lanes.map((lane) => {
    const cells = lines.map((_, at) =>
      laneCell(
        lane.find(({ first, last }) => first <= at + 1 && at < last),
        at + 1,
      ),
    );
    const signs = cells.reduce((most, cell) => Math.max(most, cell.textContent.length), 1);
    for (const cell of cells) cell.style.setProperty("--signs", String(signs));
    return cells;
  });
  return lines.map((text, at) =>
    element(
      "div",
      "row",
      element("span", "number", String(at + 1)),
      ...columns.map((cells) => cells[at]),
      codeCell(text, hints.get(at + 1) ?? []),
    ),
  );
}
