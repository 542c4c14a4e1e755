// Builds the loads and stores of a nest, of numbers and of vectors. None is checked.

import { type Attribute, type AttributeInputs, denseAttr } from "../../../dialect/ir/attributes.ts";
import type { Builder } from "../../../dialect/ir/builder.ts";
import type { Value } from "../../../dialect/ir/graph.ts";
import { BOOL, I32, I64, tensorType, vectorType } from "../../../dialect/ir/types.ts";
import { declareAliasGroups } from "../../tensors/alias-groups.ts";
import { AT_LEAST, type Numbers } from "./numbers.ts";
import { keyOf, type Slot } from "./registers.ts";
import type { Cell, Loop, Storage } from "./tree.ts";

const MAX_ALIAS_GROUPS = 16;
/** In elements. */
const MAX_IN_FRAME = 1024;

export class Cells {
  /** The variables that stand for some slots, by their keys. */
  readonly registers = new Map<string, Value>();
  private readonly locals = new Map<Storage, Value>();
  private readonly groups: ReadonlyMap<Storage, Attribute>;
  /** What has been loaded or stored since the last branch. */
  private recent = new Map<Storage, Map<string, Value>>();

  constructor(
    private readonly builder: Builder,
    private readonly numbers: Numbers,
    storages: readonly Storage[],
  ) {
    const isWorthIt = storages.length > 1 && storages.length <= MAX_ALIAS_GROUPS;
    const groups = isWorthIt ? declareAliasGroups(builder, storages.length) : [];
    this.groups = new Map(groups.map((group, at) => [storages[at], group]));
  }

  forget(): void {
    this.recent = new Map();
  }

  /** Runs `build` with variables for slots. */
  inRegisters(slots: readonly Slot[], initial: (slot: Slot) => Value, build: () => void): void {
    for (const slot of slots)
      this.registers.set(keyOf(slot), this.builder.value("nadyaCore.push", [initial(slot)], { mut: true }));
    build();
    for (const slot of slots) this.registers.delete(keyOf(slot));
  }

  /** Runs `build` with a tensor for a local. */
  inMemory(local: Storage, build: () => void): void {
    const { builder, numbers } = this;
    const zero = numbers.constant(0);
    const extents = local.extents.map((extent) =>
      extent.known === undefined
        ? numbers.pure("arith.maxsi", [numbers.index(extent), zero])
        : numbers.constant(Math.max(extent.known, 0)),
    );
    const isSmall = local.extents.reduce((count, { known = Infinity }) => count * known, 1) <= MAX_IN_FRAME;
    const type = tensorType(local.element, extents.length);
    const tensor = builder.value(isSmall ? "nadyaCore.alloca" : "nadyaCore.allocate", extents, {}, type);
    const place = builder.value("nadyaCore.push", [tensor], { mut: true });
    this.locals.set(local, place);
    build();
    builder.create("nadyaCore.drop", [builder.value("nadyaCore.move", [place])]);
  }

  load(slot: Slot): Value {
    const register = this.registers.get(keyOf(slot));
    if (register) return this.builder.value("nadyaCore.copy", [register]);
    const known = this.recent.get(slot.cell.storage) ?? new Map<string, Value>();
    const value = known.get(keyOf(slot)) ?? this.loadFromMemory(slot);
    this.recent.set(slot.cell.storage, known.set(keyOf(slot), value));
    return value;
  }

  store(slot: Slot, value: Value): void {
    const register = this.registers.get(keyOf(slot));
    if (register)
      this.builder.create("nadyaCore.assign", [
        register,
        slot.vector ? this.numbers.splat(value, slot.vector.lanes as number) : value,
      ]);
    else this.storeInMemory(slot, value);
  }

  private loadFromMemory({ cell, vector }: Slot): Value {
    const { builder } = this;
    if (!vector) return builder.value("nadyaCore.copy", [this.placeOf(cell)]);
    const { counter, lanes = 1 } = vector;
    if (cell.isContiguousIn(counter))
      return builder.value(
        "nadyaCore.load_lanes",
        ...this.address(cell.with(counter, 0)),
        vectorType(cell.type, lanes),
      );
    return this.numbers.fromLanes(
      Array.from({ length: lanes }, (_, lane) => this.load({ cell: cell.with(counter, lane), offset: 0 })),
    );
  }

  storeInMemory(slot: Slot, given: Value): void {
    const { builder, numbers } = this;
    const { cell, vector } = slot;
    const value = vector ? this.masked(slot, numbers.splat(given, vector.lanes as number)) : given;
    if (!vector) builder.create("nadyaCore.assign", [this.placeOf(cell), value]);
    else if (cell.isContiguousIn(vector.counter)) {
      const [[place, ...indices], attributes] = this.address(cell.with(vector.counter, 0));
      builder.create("nadyaCore.store_lanes", [place, value, ...indices], attributes);
    } else
      numbers.toLanes(value).forEach((lane, at) => {
        this.storeInMemory({ cell: cell.with(vector.counter, at), offset: 0 }, lane);
      });
    this.recent.set(cell.storage, new Map([[keyOf(slot), value]]));
  }

  /** The lanes below a vector loop's start keep what is there. A local of the block's own has nothing to keep. */
  private masked(slot: Slot, value: Value): Value {
    const { numbers } = this;
    const { lower, lanes = 1, counter, descends } = slot.vector as Loop;
    const isOwn =
      !slot.cell.storage.place && slot.cell.indices.some((index) => index.has(counter) && index.terms.size === 1);
    if (lower.length === 1 || isOwn) return value;
    const first = slot.offset + (descends ? lanes - 1 : 0);
    const [start] = numbers.range({ ...(slot.vector as Loop), lower: lower.map((bound) => bound.minus(first)) });
    const sides = [numbers.ramp(descends ? -1 : 1, lanes, I32), numbers.splat(numbers.cast(start, I32), lanes)];
    const isActive = numbers.pure("arith.cmpi", sides, vectorType(BOOL, lanes), AT_LEAST);
    this.recent.delete(slot.cell.storage);
    return numbers.pure("arith.select", [isActive, value, this.loadFromMemory(slot)], value.type);
  }

  private placeOf(cell: Cell): Value {
    const [operands, attributes] = this.address(cell);
    return operands.length === 1 ? operands[0] : this.builder.value("nadyaCore.element", operands, attributes);
  }

  private address({ storage, indices, loc }: Cell): [Value[], AttributeInputs] {
    const place = storage.place ? this.numbers.fixed(storage.place) : (this.locals.get(storage) as Value);
    this.builder.loc = loc;

    const attributes = {
      in_bounds: denseAttr(I32, [...indices.keys()]),
      extents:
        storage.extents.some(({ known }) => known !== undefined) &&
        denseAttr(
          I64,
          storage.extents.map(({ known = -1 }) => known),
        ),
      alias_group: this.groups.get(storage),
    };
    return [[place, ...indices.map((index) => this.numbers.index(index))], attributes];
  }
}
