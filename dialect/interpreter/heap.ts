// Allocation, copying and dropping in the interpreter.

import { LIMITS } from "../ir/limits.ts";
import { type Location, UNKNOWN_LOCATION } from "../ir/location.ts";
import type { TypeFacts } from "../ir/type-facts.ts";
import type { Type } from "../ir/types.ts";
import type { Scalar } from "../meaning/scalars.ts";
import {
  type Allocation,
  alive,
  type Bytes,
  type Closure,
  type Datum,
  Empty,
  Exhausted,
  elementsOf,
  Fault,
  HeapPart,
  InlinePart,
  type Place,
  type Slot,
  sizeOfShape,
  type Tensor,
  type Text,
  type Union,
  type Vec,
  windowIn,
} from "./values.ts";

const ELEMENT_BYTES = 16;

export class Heap {
  readonly live = new Set<Allocation>();
  /** Where the running op comes from. */
  loc: Location = UNKNOWN_LOCATION;
  /** What is left of the limits on work and on bytes. */
  steps = Infinity;
  room = Infinity;

  constructor(
    private readonly facts: TypeFacts,
    private readonly call: (callee: string, args: Datum[]) => Datum | undefined,
  ) {}

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new Exhausted(`runs for more than ${LIMITS.steps} steps`);
  }

  /** Asked before a tensor is made, since making it could take long. */
  requireRoom(elements: number): void {
    if (ELEMENT_BYTES * elements > this.room) throw new Exhausted(`needs more than ${LIMITS.stageBytes >> 20} MiB`);
  }

  allocate(elements = 0): Allocation {
    const allocation = { loc: this.loc, isFreed: false, size: ELEMENT_BYTES * (elements + 12) };
    this.room -= allocation.size;
    this.requireRoom(0);
    this.spend(8);
    this.live.add(allocation);
    return allocation;
  }

  free(allocation: Allocation): void {
    if (allocation.isFreed) throw new Fault("double drop: the storage has been freed already");
    allocation.isFreed = true;
    this.room += allocation.size ?? 0;
    this.live.delete(allocation);
  }

  text(bytes: Bytes, newBytes = bytes.length): Text {
    this.spend(newBytes / ELEMENT_BYTES);
    return { allocation: this.allocate(Math.ceil(bytes.length / ELEMENT_BYTES)), bytes };
  }

  tensor(shape: readonly number[], elements: Scalar[]): Tensor {
    this.spend(sizeOfShape(shape) / 4);
    return { allocation: this.allocate(sizeOfShape(shape)), shape, elements, start: 0 };
  }

  /** Leaves the place empty. */
  take(place: Place, type: Type): Datum {
    const { value } = place;
    if (windowIn(place)) throw new Fault("a window is moved out of its place");
    this.requireWhole(value, type);
    place.slot = new Empty("move");
    return value;
  }

  copy(place: Place, type: Type): Datum {
    const { value } = place;
    this.spend(2);
    const hook = this.facts.writtenCopy(type);
    if (hook) return this.call(hook, [place]) as Datum;
    const copyAll = (slots: Slot[], typeAt: (index: number) => Type): Slot[] =>
      slots.map((_, index) => this.copy(new HeapPart({ loc: this.loc, isFreed: false }, slots, index), typeAt(index)));
    switch (type.kind) {
      case "string":
        return this.text(alive(value as Text).bytes);
      case "tensor":
        return this.tensor((value as Tensor).shape, elementsOf(value as Tensor));
      case "vector":
        return [...(value as Scalar[])];
      case "vec": {
        const { elements } = alive(value as Vec);
        return { allocation: this.allocate(elements.length), elements: copyAll(elements, () => type.element) };
      }
      case "tuple":
      case "struct":
        return copyAll(value as Slot[], (index) => this.facts.fields(type)[index]);
      case "union": {
        const { allocation, index, payload } = alive(value as Union);
        return {
          allocation: allocation && this.allocate(),
          index,
          payload: copyAll(payload, () => this.facts.fields(type)[index]) as [Slot],
        };
      }
      case "fn": {
        const { environment } = value as Closure;
        if (environment) alive(environment).copies++;
        return value;
      }
      default:
        return value;
    }
  }

  /** It keeps a stack of its own, since a list may be longer than JavaScript's. */
  drop(place: Place, type: Type): void {
    const open = [this.dropping(place, type)];
    while (open.length > 0) {
      const { done, value } = open[open.length - 1].next();
      if (done) open.pop();
      else if (this.facts.needsDrop(value[1])) open.push(this.dropping(...value));
    }
  }

  /** Yields each part that must be dropped before it goes on. */
  private *dropping(place: Place, type: Type): Generator<[Place, Type]> {
    const { slot } = place;
    if (slot instanceof Empty) throw new Fault(slot.cause === "drop" ? "double drop" : "drop after move");
    if (this.facts.needsDrop(type)) yield* this.destroy(place, type);
    place.slot = new Empty("drop");
  }

  private *destroy(place: Place, type: Type): Generator<[Place, Type]> {
    const hook = this.facts.writtenDrop(type);
    // The drop of a `Scoped` variable comes right after its block's end, and may still look at it.
    if (hook)
      this.call(hook, [
        type.kind === "opaque" ? place.value : new HeapPart({ loc: this.loc, isFreed: false }, [place.value], 0),
      ]);
    const { value } = place;

    if (type.kind === "fn") {
      const { environment } = value as Closure;
      if (!environment || --environment.copies > 0) return;
      if (!environment.allocation.isFreed) yield [environment, environment.type];
      this.free(environment.allocation);
      return;
    }
    if (type.kind === "union") {
      const { allocation, index, payload } = value as Union;
      // A place in a box does not lead back through all the links before it.
      yield [
        allocation ? new HeapPart(allocation, payload, 0) : new InlinePart(place, index, true),
        this.facts.fields(type)[index],
      ];
    } else if (type.kind === "vec") {
      const { allocation, elements } = value as Vec;
      if (this.facts.needsDrop(type.element))
        for (const index of elements.keys()) yield [new HeapPart(allocation, elements, index), type.element];
    } else for (const [index, field] of this.facts.fields(type).entries()) yield [new InlinePart(place, index), field];
    const { allocation } = value as Union;
    if (allocation) this.free(allocation);
  }

  requireWhole(value: Slot, type: Type): void {
    if (value instanceof Empty) throw new Fault(`use after ${value.cause} of a part`);
    if (type.kind !== "struct" && type.kind !== "tuple") return;
    for (const [index, field] of this.facts.fields(type).entries()) this.requireWhole((value as Slot[])[index], field);
  }
}
