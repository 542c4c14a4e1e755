// Small helpers for the page. Text only ever enters the document as text nodes.

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export const byId = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

/** A list of rows of which one can be chosen, by a click or by the arrow keys. */
export class Listing {
  rows: HTMLElement[] = [];
  private chosen = -1;

  constructor(
    private readonly box: HTMLElement,
    onChoice: (index: number) => void,
  ) {
    const choose = (index: number): void => {
      if (!this.rows[index]) return;
      this.select(index);
      onChoice(index);
    };
    box.addEventListener("click", ({ target }) =>
      choose(this.rows.indexOf((target as HTMLElement).closest(".row") as HTMLElement)),
    );
    box.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20, Home: -Infinity, End: Infinity }[event.key];
      if (!step) return;
      event.preventDefault();
      choose(Math.max(0, Math.min(this.rows.length - 1, this.chosen + step)));
    });
  }

  show(rows: HTMLElement[]): void {
    const all = document.createDocumentFragment();
    rows.forEach((row, index) => {
      row.id = `${this.box.id}-${index}`;
      row.role = "option";
      all.append(row);
    });
    [this.rows, this.chosen] = [rows, -1];
    this.box.replaceChildren(all);
  }

  select(index: number): void {
    this.rows[this.chosen]?.removeAttribute("aria-selected");
    this.chosen = index;
    this.rows[index]?.setAttribute("aria-selected", "true");
    this.box.setAttribute("aria-activedescendant", this.rows[index]?.id ?? "");
    this.reveal(index, "nearest");
  }

  reveal(index: number, block: ScrollLogicalPosition = "center"): void {
    const { scrollLeft } = this.box;
    this.rows[index]?.scrollIntoView({ block });
    this.box.scrollLeft = scrollLeft;
  }
}
