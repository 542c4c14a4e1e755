// The interpreter's values and places. Every allocation is tracked, and every place knows whether it is still there.

import type { Location } from "../ir/location.ts";
import type { Type } from "../ir/types.ts";
import { isFloat, isScalar } from "../ir/types.ts";
import type { Scalar } from "../meaning/scalars.ts";

/** The IR broke an ownership rule while it ran. The checks exist to make this impossible. */
export class Fault extends Error {}

/** The program panicked. The message is bytes. */
export class Panic extends Error {}

/** Bytes, one in each character. */
export type Bytes = string;

export const toBytes = (text: string): Bytes => Buffer.from(text, "utf8").toString("latin1");

export interface Allocation {
  readonly loc: Location;
  isFreed: boolean;
  /** About how many bytes the interpreter needs for it. */
  readonly size?: number;
}

/** Code that runs while compiling has passed a limit. */
export class Exhausted extends Error {}

export interface Text {
  readonly allocation: Allocation;
  readonly bytes: Bytes;
}

export interface Tensor {
  readonly allocation: Allocation;
  readonly shape: readonly number[];
  readonly elements: Scalar[];
  /** Above 0 in a view or a window. */
  readonly start: number;
  /** Only a window has these. */
  readonly strides?: readonly number[];
}

export interface Vec {
  /** A new one each time that the length changes, since the elements may move. */
  allocation: Allocation;
  readonly elements: Slot[];
}

export interface Union {
  /** Only a boxed union has one. */
  readonly allocation?: Allocation;
  readonly index: number;
  readonly payload: [Slot];
}

export interface Closure {
  readonly callee: string;
  readonly environment?: Environment;
  /** After convert-closures, its code is given the function value, and not the captures. */
  readonly takesItself?: boolean;
}

/** What a place of a type holds before it is assigned. */
export const blankOf = (type: Type, float = 0): Datum =>
  type.kind === "complex" ? [float, float] : isFloat(type) ? float : isScalar(type) ? 0n : [];

/** A struct, a tuple, a SIMD vector and a complex number are arrays. A borrow is the place itself. */
export type Datum = Scalar | Slot[] | Text | Tensor | Vec | Union | Closure | Place;

/** What emptied a place. */
export class Empty {
  constructor(readonly cause: "move" | "drop") {}
}

export type Slot = Datum | Empty;

export function alive<T extends { allocation?: Allocation }>(value: T): T {
  if (value.allocation?.isFreed) throw new Fault("dangling borrow: the storage has been freed");
  return value;
}

export abstract class Place {
  /** The array that holds the place now, and its position there. */
  protected abstract holder(): Slot[];
  protected position = 0;

  get slot(): Slot {
    return this.holder()[this.position];
  }

  set slot(value: Slot) {
    this.holder()[this.position] = value;
  }

  /** Whether its block has ended. */
  get isGone(): boolean {
    return false;
  }

  /** Whether it, or a whole that it is a part of, holds no value. */
  get isEmpty(): boolean {
    return this.slot instanceof Empty;
  }

  get value(): Datum {
    const { slot } = this;
    if (slot instanceof Empty) throw new Fault(`use after ${slot.cause}`);
    return slot;
  }
}

export class Variable extends Place {
  hasEnded = false;
  private readonly cell: Slot[];

  constructor(
    value: Datum,
    private readonly frame?: { hasReturned: boolean },
  ) {
    super();
    this.cell = [value];
  }

  override get isGone(): boolean {
    return this.hasEnded || this.frame?.hasReturned === true;
  }

  protected holder(): Slot[] {
    return this.cell;
  }
}

/** A part that lies inside its whole, so that it is the same place after the whole is assigned. */
export class InlinePart extends Place {
  constructor(
    private readonly whole: Place,
    index: number,
    private readonly isPayload = false,
  ) {
    super();
    this.position = isPayload ? 0 : index;
    this.index = index;
  }

  private readonly index: number;

  override get isGone(): boolean {
    return this.whole.isGone;
  }

  override get isEmpty(): boolean {
    return this.whole.isEmpty || super.isEmpty;
  }

  protected holder(): Slot[] {
    if (!this.isPayload) return this.whole.value as Slot[];
    const union = this.whole.value as Union;
    if (union.index !== this.index) throw new Fault("dangling borrow: the union is in another case");
    return union.payload;
  }
}

export class HeapPart extends Place {
  constructor(
    readonly allocation: Allocation,
    private readonly slots: Slot[],
    position: number,
  ) {
    super();
    this.position = position;
  }

  protected holder(): Slot[] {
    return alive(this).slots;
  }
}

/** A closure's captures, which its copies share. */
export class Environment extends HeapPart {
  copies = 1;

  constructor(
    allocation: Allocation,
    captures: Datum,
    readonly type: Type,
  ) {
    super(allocation, [captures], 0);
  }
}

/** The place behind a borrow. */
export function follow(reference: Datum): Place {
  if ((reference as Place).isGone) throw new Fault("dangling borrow: the block of its owner has ended");
  return reference as Place;
}

export const sizeOfShape = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

export const stridesOf = ({ shape, strides }: Tensor): readonly number[] =>
  strides ?? shape.map((_, axis) => sizeOfShape(shape.slice(axis + 1)));

/** Where the element with a position in row-major order lies. */
export function slotOf({ shape, start, strides }: Tensor, position: number): number {
  let [slot, left] = [start, position];
  if (!strides) return slot + position;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    slot += (left % shape[axis]) * strides[axis];
    left = Math.floor(left / shape[axis]);
  }
  return slot;
}

/** A copy of the elements, in row-major order. */
export const elementsOf = (tensor: Tensor): Scalar[] =>
  alive(tensor).strides
    ? Array.from({ length: sizeOfShape(tensor.shape) }, (_, position) => tensor.elements[slotOf(tensor, position)])
    : tensor.elements.slice(tensor.start, tensor.start + sizeOfShape(tensor.shape));

/** The tensor in a place, if it is a window. */
export const windowIn = ({ slot }: Place): Tensor | undefined =>
  (slot as Tensor | undefined)?.strides ? (slot as Tensor) : undefined;
