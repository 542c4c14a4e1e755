// localize-tensors: within a block, keeps a tensor that is assigned or dropped there in an SSA value.
//
//   %0 = nadyaCore.read %y                   %0 = nadyaCore.move %y
//   %1 = tensor.generate … %0 …        =>    %1 = tensor.generate … %0 …
//   nadyaCore.assign %y, %1                  nadyaCore.drop %0
//                                            nadyaCore.assign %y, %1 {init}
//
// Fusion and updates in place can then work on values alone. The value goes back to its place before anything
// else may look there. Legal when no `read` of what may be the same tensor is live under another name.

import { Builder } from "../../dialect/ir/builder.ts";
import {
  type Block,
  blocksWithin,
  type Operation,
  opsWithin,
  statementOf,
  type Value,
} from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import { isIndexing } from "../indices/loops.ts";
import { isSamePlace, type Place, placeOf } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { Interference } from "../values/interference.ts";

/** More places than this in one block are taken in turns. */
const MAX_HELD = 24;

export const localizeTensors: Pass = {
  name: "localize-tensors",
  summary: "Takes tensors that a block updates out of their places for the length of the block.",
  run: eachFunction((func, { module }) => {
    const interference = new Interference(module.facts);
    const reads = opsWithin(func).filter((op) => op.name === "nadyaCore.read");
    const isLocal = (read: Operation): boolean =>
      statementOf(read) === read && read.result.users.every((user) => statementOf(user).block === read.block);
    const escaping = reads.filter((read) => !isLocal(read)).map((read) => placeOf(read.operands[0]));
    for (const block of blocksWithin(func)) {
      if (block.ops().some((op) => op.name === "tensor.generate"))
        new Localizer(module, interference, block, escaping).run();
    }
  }),
};

interface Slot {
  readonly place: Place;
  /** A value that names the place, from the op that was met last. */
  name: Value;
  /** The tensor, while it is out of its place. */
  held?: Value;
  /** The ops still to come that change the whole tensor or a slice of it, last first. */
  readonly updates: Operation[];
}

class Localizer {
  private readonly slots = new Map<Value, Slot[]>();
  private readonly holding = new Set<Slot>();
  /** Reads are deleted, and made again where they are used. */
  private readonly reads = new Map<Value, Slot>();

  constructor(
    private readonly module: Module,
    private readonly interference: Interference,
    private readonly block: Block,
    escaping: readonly Place[],
  ) {
    const ops = block.ops();
    const read = ops.filter((op) => op.name === "nadyaCore.read").map((op) => placeOf(op.operands[0]));
    const indirect = read.filter(({ path }) => path.length > 0);
    for (const op of ops) {
      const [name] = op.operands;
      const isUpdate = op.name === "nadyaCore.assign" || (op.name === "nadyaCore.drop" && !op.has("conditional"));
      if (!isUpdate || name.type.kind !== "lvalue" || name.type.target.kind !== "tensor" || this.slotOf(name)) continue;
      const place = placeOf(name);
      const hasRival = (places: readonly Place[], isSameFine: boolean): boolean =>
        places.some((other) => !(isSameFine && isSamePlace(other, place)) && interference.mayAlias(other, place));
      const isPlain =
        place.path.every(({ kind }) => kind === "field" || kind === "access") &&
        place.path.every(({ kind, op }) => kind === "field" || op.operands[0].type.kind !== "lvalue");
      if (!isPlain || hasRival(escaping, false) || hasRival(place.path.length > 0 ? read : indirect, true)) continue;
      this.slots.set(place.root, [...(this.slots.get(place.root) ?? []), { place, name, updates: [] }]);
    }
    for (const op of ops.toReversed())
      if (
        op.operands.length > 0 &&
        ["writes", "consumes", "fills"].includes(roleOf(op, 0)) &&
        op.operands[0].type.kind === "lvalue" &&
        !isIndexing(op)
      )
        this.slotOf(op.operands[0])?.updates.push(op);
  }

  run(): void {
    if (this.slots.size === 0) return;
    for (const op of this.block.ops()) {
      const slot = op.operands[0]?.type.kind === "lvalue" ? this.slotOf(op.operands[0]) : undefined;
      if (slot) slot.name = op.operands[0];
      if (slot && op.name === "nadyaCore.read") {
        this.reads.set(op.result, slot);
        continue;
      }
      const all = [op, ...opsWithin(op)];
      const isOwn = slot !== undefined && /^nadyaCore\.(assign|move|dim|drop)$/.test(op.name) && !op.has("conditional");
      const isTouched = (other: Slot): boolean =>
        !op.next ||
        this.feedsStore(all, other) ||
        all.some((inner) => !(isOwn && other === slot) && this.touches(inner, other));
      for (const other of this.holding) if (isTouched(other) || this.holding.size > MAX_HELD) this.putBack(other, op);
      for (const inner of all) {
        inner.operands.forEach((operand, index) => {
          const source = this.reads.get(operand);
          if (source)
            inner.setOperand(
              index,
              isTouched(source)
                ? Builder.before(this.module, op).value("nadyaCore.read", [source.name])
                : this.take(source, op),
            );
        });
      }
      if (slot?.updates.at(-1) === op) slot.updates.pop();
      if (isOwn) this.rewrite(op, slot);
    }
    for (const read of this.reads.keys()) read.op?.erase();
  }

  /** What is read ahead of a slice store is read from the place, where that store can work in place. */
  private feedsStore(ops: readonly Operation[], slot: Slot): boolean {
    const isRead = (operand: Value): boolean => this.reads.get(operand) === slot;
    const next = slot.updates.at(-1);
    return next !== undefined && roleOf(next, 0) === "fills" && ops.some(({ operands }) => operands.some(isRead));
  }

  private touches(op: Operation, { place }: Slot): boolean {
    // Naming an element checks the index against the tensor's extents.
    const looksInside = op.name === "nadyaCore.element" && this.interference.mayAlias(placeOf(op.operands[0]), place);
    return looksInside || this.interference.touches(op, place);
  }

  private slotOf(name: Value): Slot | undefined {
    const place = placeOf(name);
    return this.slots.get(place.root)?.find((slot) => isSamePlace(slot.place, place));
  }

  private rewrite(op: Operation, slot: Slot): void {
    if (op.name === "nadyaCore.dim") {
      if (slot.held) op.setOperand(0, slot.held);
      return;
    }
    const old = op.has("init") ? undefined : this.take(slot, op);
    if (op.name === "nadyaCore.move") op.result.replaceAllUsesWith(old as Value);
    else if (old) Builder.before(this.module, op).create("nadyaCore.drop", [old]);
    this.hold(slot, op.operands[1]);
    op.erase();
  }

  private take(slot: Slot, before: Operation): Value {
    if (!slot.held) this.hold(slot, Builder.before(this.module, before).value("nadyaCore.move", [slot.name]));
    return slot.held as Value;
  }

  private putBack(slot: Slot, before: Operation): void {
    Builder.before(this.module, before).create("nadyaCore.assign", [slot.name, slot.held as Value], { init: true });
    this.hold(slot, undefined);
  }

  private hold(slot: Slot, value: Value | undefined): void {
    slot.held = value;
    if (value) this.holding.add(slot);
    else this.holding.delete(slot);
  }
}
