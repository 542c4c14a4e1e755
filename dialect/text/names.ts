// The names of values and blocks in dumps. A value is named after what it holds, and keeps that name from then on, so
// that the difference between two dumps shows only what a pass did.
import { Block, type Operation, opsWithin, type Value } from "../ir/graph.ts";
import type { TypeFacts } from "../ir/type-facts.ts";
import { contentType, INDEX } from "../ir/types.ts";
import { constantOf } from "../meaning/scalars.ts";
import type { OpName } from "../ops/table.ts";

/** What an op's result is called, where that is not the op's own name. */
const WORDS: Partial<Record<OpName, string>> = {
  "nadyaCore.add": "sum",
  "arith.addi": "sum",
  "arith.addf": "sum",
  "nadyaCore.sub": "difference",
  "arith.subi": "difference",
  "arith.subf": "difference",
  "nadyaCore.mul": "product",
  "arith.muli": "product",
  "arith.mulf": "product",
  "nadyaCore.div": "quotient",
  "arith.divf": "quotient",
  "nadyaCore.format": "text",
  "nadyaCore.append": "joined",
  "nadyaCore.concat": "joined",
  "tensor.generate": "tensor",
};

/** What follows the name of the place that a result comes from. */
const SUFFIXES: Partial<Record<OpName, string>> = {
  "nadyaCore.copy": "copied",
  "nadyaCore.move": "moved",
  "nadyaCore.borrow": "ref",
  "nadyaCore.read": "shown",
  "nadyaCore.access": "target",
  "nadyaCore.element": "element",
  "nadyaCore.payload": "payload",
  "nadyaCore.dim": "extent",
};

const MAX_STEM = 24;

/** The variable that a value comes from, with the fields on the way. */
function stemOf(value: Value, facts: TypeFacts, depth = 0): string {
  const { op } = value;
  if (!op || op.name === "nadyaCore.push" || depth > 6)
    return op?.string("name") || (value.name ?? "").replace(/\.\d+$/, "");
  if (op.name === "nadyaCore.field" || op.name === "nadyaCore.part") {
    const whole = stemOf(op.operands[0], facts, depth + 1);
    return `${whole.length < MAX_STEM ? `${whole}_` : ""}${facts.fieldName(contentType(op.operands[0].type), op.integer("index"))}`;
  }
  return SUFFIXES[op.name] ? stemOf(op.operands[0], facts, depth + 1) : (value.name ?? "").replace(/\.\d+$/, "");
}

function suggest(value: Value, facts: TypeFacts): string {
  const { op, users } = value;
  const variable = users.length === 1 && users[0].name === "nadyaCore.push" ? users[0].string("name") : "";
  if (!op) {
    const owner = value.block.region?.op;
    return variable ? `${variable}_value` : owner?.is.loop && value.type === INDEX ? "i" : "arg";
  }
  if (op.name === "nadyaCore.push" || op.has("ndc.name"))
    return op.string("name") || op.string("ndc.name") || "temporary";
  if (SUFFIXES[op.name]) return `${stemOf(op.operands[0], facts)}_${SUFFIXES[op.name]}`;
  if (op.name === "nadyaCore.field" || op.name === "nadyaCore.part") return stemOf(value, facts);
  if (op.name === "arith.constant")
    return typeof constantOf(value) === "bigint" ? `c${constantOf(value)}`.replace("-", "_") : "cst";
  if (op.name.startsWith("llvm.")) return "";
  const callee = op.is.call
    ? op
        .string("callee")
        .replace(/<.*/s, "")
        .replace(/.*\.(?!\d)/, "")
    : "";
  return (
    WORDS[op.name] ??
    (variable
      ? `${variable}_value`
      : callee || op.string("kind") || op.string("function") || op.name.replace(/.*\./, ""))
  );
}

/** For each function, how many names have been made from each stem. None is made twice, even after its value is gone. */
const counts = new WeakMap<Operation, Map<string, number>>();

/** Gives each value and block of a top-level op a name that no other there has. */
export function assignNames(item: Operation, facts: TypeFacts): void {
  const made = counts.get(item) ?? new Map<string, number>();
  counts.set(item, made);
  const all: (Value | Block)[] = [...item.results];
  for (const op of [item, ...opsWithin(item)]) {
    if (op !== item) all.push(...op.results);
    for (const block of op.blocks) all.push(block, ...block.args);
  }
  const keyOf = (named: Value | Block, name: string): string => (named instanceof Block ? `^${name}` : name);
  const taken = new Set<string>();
  const unnamed = all.filter(
    (named) => named.name === undefined || taken.size === taken.add(keyOf(named, named.name)).size,
  );
  for (const named of unnamed) {
    // The number follows a dot, which a stem cannot hold.
    const wish = named instanceof Block ? "bb" : (named.name?.replace(/(^|\.)\d+$/, "") ?? suggest(named, facts));
    const stem = wish.replace(/\W|^(?=\d)/gu, "_");
    do {
      const count = made.get(keyOf(named, stem)) ?? 0;
      made.set(keyOf(named, stem), count + 1);
      named.name = stem === "" || named instanceof Block ? `${stem}${count}` : count === 0 ? stem : `${stem}.${count}`;
    } while (taken.has(keyOf(named, named.name)));
    taken.add(keyOf(named, named.name));
  }
}
