// Finds a value that no arm of a `match` covers, and arms that no value reaches. Both are one question, asked of
// a matrix of patterns: is there a value that this row matches and none of the rows above it does?

import type { Location } from "../../dialect/ir/location.ts";
import type { Context } from "./context.ts";
import type { TypeDecl } from "./items.ts";
import type { Arm } from "./tree.ts";
import { type Pattern, patternsIn, settled } from "./tree.ts";
import * as t from "./types.ts";

/** A pattern reduced to what it tests. `undefined` matches everything. */
type Shape = { readonly tag: string; readonly family: Family; readonly parts: readonly Shape[] } | undefined;

/** The values that a column's tags come from. */
interface Family {
  /** Every tag, if they can be listed. */
  readonly tags?: readonly string[];
  /** A value as a program would write it. */
  spell(tag: string, parts: readonly string[]): string;
  /** A tag that is not among these, where they cannot be listed. */
  other?(seen: ReadonlySet<string>): string | undefined;
}

const STEP_LIMIT = 2_000_000;
const MAX_CHOICES = 4096;
const TUPLE: Family = { tags: [""], spell: (_, parts) => `(${parts.join(", ")})` };
const BOOLS: Family = { tags: ["0", "1"], spell: (tag) => (tag === "1" ? "true" : "false") };

function unionFamily(decl: TypeDecl): Family {
  const hasPayload = (tag: string): boolean =>
    decl.members.some(({ member }) => member.name.text === tag && member.type);
  return {
    tags: decl.members.map(({ member }) => member.name.text),
    spell: (tag, [payload = "_"]) =>
      hasPayload(tag) ? `${tag}${payload.startsWith("(") ? payload : `(${payload})`}` : tag,
  };
}

function literalFamily(type: t.Ty): Family {
  if (t.scalarClass(type) === t.BOOLEAN) return BOOLS;
  const name = t.show(type);
  const first = name === "i8" ? -128 : 0;
  if (name === "i8" || name === "u8")
    return { tags: Array.from({ length: 256 }, (_, index) => String(first + index)), spell: (tag) => tag };
  const other = (seen: ReadonlySet<string>): string => {
    const candidate = (index: number): string =>
      name === "string" ? JSON.stringify("?".repeat(index)) : String(index);
    let index = 0;
    while (seen.has(candidate(index))) index++;
    return candidate(index);
  };
  return { spell: (tag) => tag, other };
}

/** One shape for each choice among its alternatives, as far as the limit. */
function shapesOf(pattern: Pattern): Shape[] {
  switch (pattern.kind) {
    case "wildcard":
    case "binding":
      return [undefined];
    case "through":
      return shapesOf(pattern.target);
    case "either":
      return pattern.options.flatMap(shapesOf);
    case "tuple":
      return pattern.parts
        .map(shapesOf)
        .reduce(
          (rows: Row[], options) =>
            rows.flatMap((row) => options.map((shape) => [...row, shape])).slice(0, MAX_CHOICES + 1),
          [[]],
        )
        .map((parts) => ({ tag: "", family: TUPLE, parts }));
    case "case": {
      const decl = t.declOf(pattern.type) as TypeDecl;
      const [tag, family] = [decl.members[pattern.index].member.name.text, unionFamily(decl)];
      return shapesOf(pattern.payload).map((payload) => ({ tag, family, parts: [payload] }));
    }
    case "literal": {
      const value = settled(pattern.value);
      const tag =
        value.kind === "constant" ? String(value.value) : value.kind === "string" ? JSON.stringify(value.value) : "";
      return [{ tag, family: literalFamily(pattern.type), parts: [] }];
    }
  }
}

type Row = readonly Shape[];

class Search {
  steps = 0;

  /** The columns of a value that `row` matches and none of `rows` does. */
  witness(rows: readonly Row[], row: Row): string[] | undefined {
    this.steps += rows.length + 1;
    if (rows.length === 0) return row.map(() => "_");
    if (this.steps > STEP_LIMIT || rows.some((other) => other.every((shape) => !shape))) return undefined;
    if (row[0]) return this.within(rows, row, row[0]);
    const seen = new Map(rows.flatMap(([first]) => (first ? [[first.tag, first]] : [])));
    const family = [...seen.values()][0]?.family;
    const missing = family?.tags ? family.tags.find((tag) => !seen.has(tag)) : family?.other?.(new Set(seen.keys()));
    if (family && missing === undefined) {
      for (const shape of seen.values()) {
        const found = this.within(rows, row, shape);
        if (found) return found;
      }
      return undefined;
    }
    const rest = this.witness(
      rows.filter(([first]) => !first).map((other) => other.slice(1)),
      row.slice(1),
    );
    return rest && [family ? family.spell(missing as string, []) : "_", ...rest];
  }

  /** The same question, among the values whose first column has the tag of `shape`. */
  private within(rows: readonly Row[], row: Row, { tag, family, parts }: NonNullable<Shape>): string[] | undefined {
    const open = ([first, ...rest]: Row): Row => [...(first?.parts ?? parts.map(() => undefined)), ...rest];
    const found = this.witness(rows.filter(([first]) => !first || first.tag === tag).map(open), open(row));
    return found && [family.spell(tag, found.slice(0, parts.length)), ...found.slice(parts.length)];
  }
}

/** `what` is the construct that holds the patterns, for the message. An arm with a guard covers nothing. */
export function checkCoverage(
  cx: Context,
  arms: readonly Omit<Arm, "body">[],
  loc: Location,
  what: string,
  advice?: string,
): void {
  if (arms.some(({ pattern }) => patternsIn(pattern).some(({ type }) => t.hasError(type)))) return;
  const search = new Search();
  const choices = arms.map(({ pattern }) => shapesOf(pattern).map((shape) => [shape]));
  if (choices.some(({ length }) => length > MAX_CHOICES)) search.steps = Infinity;
  const covering = (count: number): Row[] =>
    choices.slice(0, count).flatMap((rows, index) => (arms[index].guard ? [] : rows));
  const [missing] = search.witness(covering(arms.length), [undefined]) ?? [];
  if (search.steps > STEP_LIMIT)
    cx.error("limit-exceeded", loc, "these patterns are too intricate to check; split the `match`");
  else if (missing) {
    const guards = arms.some(({ guard }) => guard) ? "; an arm with a guard does not count" : "";
    const help = what === "match" ? `add an arm for it, or \`| _ -> …\`${guards}` : "use a `match`";
    cx.error("non-exhaustive", loc, `this \`${what}\` does not cover \`${missing}\``, { help: advice ?? help });
  }
  choices.forEach((rows, index) => {
    if (
      search.steps > STEP_LIMIT ||
      rows.some((row) => search.witness(covering(index), row)) ||
      search.steps > STEP_LIMIT
    )
      return;
    cx.diagnostics.warning(
      "unreachable-arm",
      arms[index].pattern.loc,
      "this arm is unreachable: the arms above cover all that it matches",
    );
  });
}
