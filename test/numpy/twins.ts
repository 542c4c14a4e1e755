// A piece of program in both languages, `{ ndy, py }`, and the random choices that build one.
import fc from "fast-check";

/** `part` is a twin, a list of them, or text that both languages share. */
const side = (part, language) =>
  Array.isArray(part) ? part.map((item) => side(item, language)).join(", ") : (part[language] ?? String(part));

/** Fills `$0`, `$1`, … of both patterns with the parts. */
export function twin(ndy, py, ...parts) {
  const fill = (pattern, language) => pattern.replace(/\$(\d)/g, (_, at) => side(parts[at], language));
  return { ndy: fill(ndy, "ndy"), py: fill(py, "py") };
}

export const same = (pattern, ...parts) => twin(pattern, pattern, ...parts);

export const lines = (parts, indent = "") => {
  const join = (language) => parts.flatMap((part) => part[language].split("\n")).map((line) => indent + line);
  return { ndy: join("ndy").join("\n"), py: join("py").join("\n") };
};

/** A head, and the statements under it. */
export const block = (head, statements) =>
  twin("$0 {\n$1\n}", "$0:\n$1", head, lines(statements.length > 0 ? statements : [twin("", "pass")], "  "));

export class Dice {
  constructor(seed) {
    [this.stream] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: 1 });
  }

  below = (limit) => this.stream.next().value % limit;
  chance = (share) => this.below(1000) < share * 1000;
  pick = (items) => items[this.below(items.length)];
  several = (least, most, make) => Array.from({ length: least + this.below(most - least + 1) }, (_, at) => make(at));

  /** Tries `[weight, make]` pairs at random until one gives something. */
  weighted(options) {
    const spread = options.flatMap(([weight, make]) => Array(Number(weight)).fill(make));
    for (;;) {
      const made = this.pick(spread)();
      if (made) return made;
    }
  }
}
