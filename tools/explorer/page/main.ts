// The page's script: it ties the source to the IR, and steps through the passes.
import type { IrLine, PageModel } from "../page-model.ts";
import { byId, element, Listing } from "./dom.ts";
import { sourceRows } from "./source.ts";

/** Unchanged lines that stay around a change. */
const CONTEXT = 2;

const model: PageModel = JSON.parse(byId("model").textContent);
const [fileChoice, passChoice] = ["file", "pass"].map(byId<HTMLSelectElement>);
const [numbers, changes, types] = ["numbers", "changes", "types"].map(byId<HTMLInputElement>);
let shownLines: (IrLine | undefined)[] = [];
let place: { file: string; line: number } | undefined;

/** The line that was last chosen in each file. */
const chosen = new Map<string, number>();

const source = new Listing(byId("source"), (index) => {
  chosen.set(fileChoice.value, index + 1);
  place = { file: fileChoice.value, line: index + 1 };
  showAlive(index);
  ir.select(-1);
  ir.reveal(markOps());
});
const ir = new Listing(byId("ir"), (index) => {
  const [, ...places] = shownLines[index] ?? [""];
  const [file, line] = places.find(([name]) => isOwn(name)) ?? ["", 0];
  goTo(file, line);
});

const isOwn = (file: string): boolean => model.files.some(({ name }) => name === file);

/** Gives the first row that is marked. */
function markOps(): number {
  const isRelated = (line: IrLine | undefined): boolean =>
    line?.some((from) => Array.isArray(from) && from[0] === place?.file && from[1] === place?.line) === true;
  for (const [index, row] of ir.rows.entries()) row.classList.toggle("related", isRelated(shownLines[index]));
  return shownLines.findIndex(isRelated);
}

function goTo(file: string, line: number): void {
  const isKnown = isOwn(file);
  if (isKnown && file !== fileChoice.value) {
    fileChoice.value = file;
    showSource();
  }
  place = isKnown ? { file, line } : undefined;
  source.select(isKnown ? line - 1 : -1);
  if (isKnown) chosen.set(file, line);
  showAlive(isKnown ? line - 1 : -1);
  markOps();
}

/** In a long function, the start of a line is out of sight, so the lines that cross a row are named below. */
function showAlive(index: number): void {
  const names = [...(source.rows[index]?.querySelectorAll<HTMLElement>(".lane.alive:not(.clash)") ?? [])].map(
    (lane) => {
      const label = element("span", "hint", lane.title.split("\n")[0]);
      label.style.cssText = lane.style.cssText;
      return label;
    },
  );
  if (index < 0) byId("alive").textContent = "Choose a line to see what is alive there.";
  else
    byId("alive").replaceChildren(
      `Alive at line ${index + 1}:`,
      ...(names.length > 0 ? names : [" nothing that owns or borrows"]),
    );
}

function showSource(): void {
  const file = model.files[fileChoice.selectedIndex];
  source.show(file ? sourceRows(model, file, numbers.checked) : []);
}

function changeSource(): void {
  showSource();
  const line = chosen.get(fileChoice.value);
  goTo(line ? fileChoice.value : "", line ?? 0);
}

function showPass(): void {
  const index = passChoice.selectedIndex;
  const { summary = "The errors leave no IR to show.", rows = [], marks = "" } = model.passes[index] ?? {};
  const count = (mark: string): number => marks.split(mark).length - 1;
  byId("summary").textContent = index > 0 ? `${summary} ${count("+")} lines added, ${count("-")} removed.` : summary;
  byId<HTMLButtonElement>("previous").disabled = index <= 0;
  byId<HTMLButtonElement>("next").disabled = index >= model.passes.length - 1;
  const isShown = (at: number): boolean =>
    !changes.checked ||
    index === 0 ||
    /^\w+\.func/.test(model.lines[rows[at]][0]) ||
    marks.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).trim() !== "";
  const kept = [...rows.keys()].filter((at) => isShown(at) || at === 0 || isShown(at - 1));
  shownLines = kept.map((at) => (isShown(at) ? model.lines[rows[at]] : undefined));
  ir.show(
    kept.map((at, row) => {
      const [text] = shownLines[row] ?? [];
      if (text === undefined) return element("div", "row gap", element("span", "number", "⋯"));
      const brief = types.checked ? text : text.replace(/ ?: ?\([^{}]*\) -> [^{}]*$/, "");
      return element(
        "div",
        `row ${{ "+": "added", "-": "removed" }[marks[at]] ?? ""}`,
        element("span", "number", marks[at]),
        brief,
      );
    }),
  );
  const related = markOps();
  ir.reveal(
    related >= 0
      ? related
      : Math.max(
          0,
          kept.findIndex((at) => marks[at] !== " "),
        ),
  );
}

function stepPass(by: number): void {
  if (!model.passes[passChoice.selectedIndex + by]) return;
  passChoice.selectedIndex += by;
  showPass();
}

function showProblems(): void {
  for (const { severity, message, code, loc, notes = [], help } of model.diagnostics) {
    const lines = [
      { message: `${severity}: ${message} [${code}]`, loc },
      ...notes,
      ...(help ? [{ message: `help: ${help}`, loc: undefined }] : []),
    ];
    lines.forEach((line, index) => {
      const button = element(
        "button",
        index > 0 ? "note" : "",
        `${line.loc ? `${line.loc.file}:${line.loc.line}: ` : ""}${line.message}`,
      );
      button.addEventListener("click", () => goTo((line.loc ?? loc).file, (line.loc ?? loc).line));
      byId("problems").append(button);
    });
  }
}

function statusText(): string {
  const errors = model.diagnostics.filter(({ severity }) => severity === "error").length;
  if (errors > 0)
    return `${errors} ${errors === 1 ? "error" : "errors"}, drawn in red. Drops are decided only once there are none.`;
  const fates = model.labels.flatMap(({ kind, fate }) => (kind === "copy" && fate !== "never runs" ? fate : []));
  return `Lives and drops as at -O0. At -O${model.level}, copies removed: ${fates.filter((fate) => fate === "removed").length} of ${fates.length}.`;
}

document.title = byId("title").textContent = model.files[0]?.name ?? "ndc report";
byId("status").textContent = statusText();
fileChoice.append(...model.files.map(({ name }) => new Option(name, name)));
fileChoice.hidden = model.files.length < 2;
passChoice.append(...model.passes.map(({ name }, index) => new Option(`${index + 1}. ${name}`)));
passChoice.selectedIndex = Math.min(1, model.passes.length - 1);
for (const control of [fileChoice, numbers]) control.addEventListener("change", changeSource);
for (const control of [passChoice, changes, types]) control.addEventListener("change", showPass);
byId("previous").addEventListener("click", () => stepPass(-1));
byId("next").addEventListener("click", () => stepPass(1));
byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const box = event.target as HTMLElement;
  if (by && event.shiftKey && box.classList.contains("listing")) box.scrollLeft += 80 * by;
  if (!by || event.target instanceof HTMLSelectElement || event.altKey || event.shiftKey || event.metaKey) return;
  event.preventDefault();
  stepPass(by);
});
showProblems();
showSource();
showPass();
const firstError = model.diagnostics.find(({ severity }) => severity === "error");
if (firstError) goTo(firstError.loc.file, firstError.loc.line);
