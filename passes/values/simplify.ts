// simplify: the local clean-up that the other passes count on.
//
//   %n = nadyaCore.push %c4                  %t = tensor.generate %c4 …
//   %t = tensor.generate (copy %n) …   =>    use %c4
//   use (nadyaCore.dim %t)
//
// It forwards variables and borrows, folds constants and known extents, shares repeated computations and loads,
// and removes dead code. Always legal once drops are in: it moves no drop and removes no check that can fail.

import { denseAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { Dominance } from "../../dialect/ir/cfg.ts";
import { type Block, type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { contentType, I64, isScalar, rankOf } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { fold } from "../../dialect/ops/folds.ts";
import { printAttribute, printDictionary } from "../../dialect/text/print-attribute.ts";
import { KnownValues } from "../indices/known-values.ts";
import { type Place, placeOf } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { foldBranches, removeDeadOps } from "./clean-up.ts";
import { forwardBorrow, forwardVariable } from "./forward-variables.ts";
import { Interference } from "./interference.ts";

/** Loads of places are remembered only this far back. */
const LOAD_WINDOW = 24;

export const simplify: Pass = {
  name: "simplify",
  summary: "Forwards variables and borrows, folds constants and shapes, and removes dead code.",
  run: eachFunction((func, { module }) => {
    foldBranches(module, func);
    for (const op of opsWithin(func)) if (op.name === "nadyaCore.scope_end") op.erase();
    forwardAll(func, module.facts);
    applyKnownValues(module, func);
    foldAndShare(module, func.blocks);
    foldBranches(module, func);
    removeDeadOps(func, module.facts);
  }),
};

/** Each of the two rewrites opens the way for the other. */
function forwardAll(func: Operation, facts: TypeFacts): void {
  let candidates = opsWithin(func).filter((op) => op.name === "nadyaCore.push" || op.name === "nadyaCore.borrow");
  for (let round = 0, isMoving = true; isMoving && round < 8; round++) {
    isMoving = false;
    for (const op of candidates) {
      isMoving = (op.name === "nadyaCore.push" ? forwardVariable(op, facts) : forwardBorrow(op)) || isMoving;
      if (op.block && op.name === "nadyaCore.borrow" && op.result.users.length === 0) op.erase();
    }
    candidates = candidates.filter((op) => op.block);
  }
}

function applyKnownValues(module: Module, func: Operation): void {
  const ops = opsWithin(func);
  if (!ops.some((op) => op.name === "tensor.generate")) return;
  const known = new KnownValues(func);
  for (const op of ops) {
    if (op.definition.attributes?.extents) {
      const [place] = op.operands;
      const extents = Array.from({ length: rankOf(contentType(place.type)) }, (_, axis) =>
        Number(known.extent(place, axis) ?? -1),
      );
      if (extents.some((extent) => extent >= 0) && extents.every(Number.isSafeInteger))
        op.attributes.extents = denseAttr(I64, extents);
    }
    const extent = op.name === "nadyaCore.dim" ? known.integer(op.result) : undefined;
    if (extent !== undefined) op.replaceWith(Builder.before(module, op).constant(extent));
  }
}

/** The same for the body of one generate. */
export function simplifyBody(module: Module, generate: Operation): void {
  foldAndShare(module, generate.blocks);
  removeDeadOps(generate, module.facts);
}

function foldAndShare(module: Module, blocks: readonly Block[]): void {
  const dominance = new Dominance();
  const interference = new Interference(module.facts);
  const ids = new Map<Value, number>();
  const idOf = (value: Value): number | string => {
    if (value.op?.name === "arith.constant") return printAttribute(value.op.attributes.value);
    if (!ids.has(value)) ids.set(value, ids.size);
    return ids.get(value) as number;
  };
  const computed = new Map<string, Operation>();
  const isVisible = (earlier: Operation, op: Operation): boolean =>
    earlier.block === op.block ||
    (op.name !== "arith.constant" && dominance.dominates(earlier.block as Block, op.block as Block));

  const visit = (block: Block): void => {
    let loads: { op: Operation; key: string; place: Place }[] = [];
    for (let op = block.first, next = op?.next; op; op = next, next = op?.next) {
      const { previous } = op;
      const folded = fold(Builder.before(module, op), op);
      if (folded || (op.name === "nadyaCore.check" && constantOf(op.operands[0]) === 1n)) {
        if (folded) op.replaceWith(folded);
        else op.erase();
        // What folding has built is looked at too.
        next = previous ? previous.next : block.first;
        continue;
      }
      const kind = sharing(op, module.facts);
      const key = kind
        ? `${op.name} ${op.operands.map(idOf)} ${op.results[0]?.type.text} ${printDictionary(op.attributes)}`
        : "";
      const earlier = kind === "load" ? loads.find((load) => load.key === key)?.op : computed.get(key);
      const current = op;
      if (earlier && isVisible(earlier, op) && !op.next?.has(MARK.loop)) {
        if (op.results.length > 0) op.replaceWith(earlier.result);
        else op.erase();
      } else if (kind === "load") loads = [...loads.slice(-LOAD_WINDOW), { op, key, place: placeOf(op.operands[0]) }];
      else if (kind) computed.set(key, op);
      else if (loads.length > 0) loads = loads.filter(({ place }) => !interference.changes(current, place));
      op.blocks.forEach(visit);
    }
  };
  blocks.forEach(visit);
}

/** Whether a repeat of the op gives the same anywhere, or until its place changes. */
function sharing(op: Operation, facts: TypeFacts): "pure" | "load" | undefined {
  const [source] = op.operands;
  if (op.name === "nadyaCore.check" || op.name === "nadyaCore.count" || op.is.extracts) return "pure";
  if (op.results.length === 0 || op.name === "nadyaCore.borrow") return undefined;
  if (op.definition.effect === "none") return op.result.type.kind === "fn" ? undefined : "pure";
  if (op.name === "nadyaCore.dim" || op.name === "nadyaCore.access")
    return source.type.kind === "lvalue" ? "load" : "pure";
  const isLoad =
    op.name === "nadyaCore.read" ||
    (op.name === "nadyaCore.copy" && isScalar(op.result.type) && facts.isTrivial(op.result.type));
  return isLoad && !source.definedBy("nadyaCore.cell") ? "load" : undefined;
}
