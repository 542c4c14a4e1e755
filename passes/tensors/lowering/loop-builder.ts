// A builder for loops over tensors: index arithmetic that folds what is known, loop nests, and element access.

import type { Attribute } from "../../../dialect/ir/attributes.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import type { Operation, Region, Value } from "../../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../../dialect/ir/module.ts";
import {
  buildIf,
  buildLoop,
  buildParallel,
  buildWhile,
  compareIntegers,
  type LoopBody,
} from "../../../dialect/ir/rewrite.ts";
import { BOOL, elementType, lvalueType, rankOf, type Type } from "../../../dialect/ir/types.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { spacingOf } from "../../../dialect/ops/windows.ts";
import type { KnownValues } from "../../indices/known-values.ts";
import type { PassOptions } from "../../pass.ts";
import type { Stream } from "../plan/streams.ts";

/** Below this many elements, waking other threads costs more than it saves. */
const PARALLEL_ELEMENTS = 1 << 16;
/** Left to itself, LLVM writes out a row of this length, and then gathers its vectors from many rows. */
export const SHORT_ROW = { from: 8n, to: 128n };

/** A tensor with no more elements than this needs no loop. */
export const TINY = 32n;

const isPlain = ({ name, definition }: Operation): boolean =>
  definition.effect === "none" || /^nadyaCore\.(cell|copy|assign)$/.test(name);

export class LoopBuilder extends Builder {
  /** How many of this builder's loops are open. */
  private depth = 0;

  constructor(
    module: Module,
    func: Operation,
    readonly options: PassOptions,
  ) {
    super(module, func.blocks[0], func.loc);
  }

  /** Whether short loops of known length are written out. */
  writesOut = false;

  /** What is known of the function's shapes; nothing at -O0. */
  known: KnownValues | undefined = undefined;

  /** The plan's choices, taken before the first op is lowered. */
  streams: ReadonlyMap<Value, Stream | undefined> = new Map();
  isInFrame: (tensor: Value) => boolean = () => false;

  integer(value: Value): bigint | undefined {
    return (constantOf(value) as bigint | undefined) ?? this.known?.integer(value);
  }

  extentsOf(tensor: Value): Value[] {
    const made = (tensor.definedBy("nadyaCore.allocate") ?? tensor.definedBy("nadyaCore.alloca"))?.operands;
    return (
      made ??
      Array.from({ length: rankOf(tensor.type) }, (_, axis) => {
        const extent = this.known?.extent(tensor, axis);
        return extent === undefined ? this.value("nadyaCore.dim", [tensor], { axis }) : this.constant(extent);
      })
    );
  }

  add(a: Value, b: Value): Value {
    return this.integer(a) === 0n ? b : this.integer(b) === 0n ? a : this.value("arith.addi", [a, b]);
  }

  subtract(a: Value, b: Value): Value {
    return this.integer(b) === 0n ? a : this.value("arith.subi", [a, b]);
  }

  divideUp(a: Value, b: Value): Value {
    return this.value("arith.divui", [this.add(this.add(a, b), this.constant(-1)), b]);
  }

  multiply(a: Value, b: Value): Value {
    const [x, y] = [this.integer(a), this.integer(b)];
    if (x !== undefined && y !== undefined) return this.constant(x * y);
    return x === 1n ? b : y === 1n ? a : this.value("arith.muli", [a, b]);
  }

  product(extents: readonly Value[]): Value {
    return extents.reduce((a, b) => this.multiply(a, b), this.constant(1));
  }

  /** The position of an element in row-major order. */
  position(indices: readonly Value[], extents: readonly Value[]): Value {
    return indices.reduce((outer, index, axis) => this.add(this.multiply(outer, extents[axis]), index));
  }

  /** Gives where a tensor has the element at an index. It loads the strides of a window, so it is made before the loop. */
  locator(tensor: Value, extents: readonly Value[]): (indices: readonly Value[]) => Value {
    const spacing = spacingOf(tensor);
    if (spacing === "dense") return (indices) => this.position(indices, extents);
    const strides = extents.map((_, axis) =>
      spacing === "rows" && axis === extents.length - 1
        ? this.constant(1)
        : this.value("nadyaCore.stride", [tensor], { axis }),
    );
    return (indices) =>
      indices.map((index, axis) => this.multiply(index, strides[axis])).reduce((a, b) => this.add(a, b));
  }

  /** The conditions under which two shapes are the same, less those that are known to hold. */
  sameShape(a: readonly Value[], b: readonly Value[]): Value[] {
    const isKnown = (x: Value, y: Value): boolean =>
      x === y || (this.integer(x) !== undefined && this.integer(x) === this.integer(y));
    return a.flatMap((extent, axis) =>
      isKnown(extent, b[axis]) ? [] : [compareIntegers(this, "eq", extent, b[axis])],
    );
  }

  all(conditions: readonly Value[]): Value {
    return conditions.length === 0
      ? this.constant(1, BOOL)
      : conditions.reduce((a, b) => this.value("arith.andi", [a, b]));
  }

  select(condition: Value, a: Value, b: Value): Value {
    const known = constantOf(condition);
    return known === undefined ? this.value("arith.select", [condition, a, b]) : known ? a : b;
  }

  /** `usual` where all the conditions hold. With no conditions, `other` is not built. */
  choose(conditions: readonly Value[], usual: () => readonly Value[], other: () => readonly Value[]): readonly Value[] {
    return conditions.length === 0 ? usual() : buildIf(this, this.all(conditions), usual, other);
  }

  /** `large` where `count` is at least `least`, and else `small`. Only one is built if that is known. */
  byLeast(count: Value, least: number, large: () => readonly Value[], small: () => readonly Value[]): readonly Value[] {
    const known = this.integer(count);
    if (known !== undefined) return known >= least ? large() : small();
    return this.choose([compareIntegers(this, "sge", count, this.constant(least))], large, small);
  }

  allocate(extents: readonly Value[], type: Type, inFrame = false): Value {
    return this.value(inFrame ? "nadyaCore.alloca" : "nadyaCore.allocate", extents, {}, type);
  }

  load(tensor: Value, position: Value, group?: Attribute): Value {
    return this.value("nadyaCore.copy", [this.cell(tensor, position, group)]);
  }

  store(tensor: Value, position: Value, value: Value, group?: Attribute): void {
    this.create("nadyaCore.assign", [this.cell(tensor, position, group), value]);
  }

  /** The extents, with 0 for the first if another is 0: a tensor with no elements may have a huge one. */
  skippingEmpty([first, ...rest]: readonly Value[]): Value[] {
    const doubtful = rest
      .filter((extent) => !this.integer(extent))
      .map((extent) => compareIntegers(this, "ne", extent, this.constant(0)));
    return [doubtful.length > 0 ? this.select(this.all(doubtful), first, this.constant(0)) : first, ...rest];
  }

  /** `buildLoop`, or the iterations written out, or a loop with a mark that it is over a short row. */
  loop(start: Value, end: Value, initial: readonly Value[], body: LoopBody): readonly Value[] {
    const trips = this.integer(start) === 0n ? (this.integer(end) ?? 0n) : 0n;
    if (trips > 0n && trips <= (this.writesOut ? TINY : 1n)) {
      const counters = Array.from({ length: Number(trips) }, (_, trip) => this.constant(trip));
      return counters.reduce((carried, counter) => body(counter, carried) ?? [], initial);
    }
    const isShortRow = this.options.level >= 2 && this.depth > 0 && trips >= SHORT_ROW.from && trips <= SHORT_ROW.to;
    this.depth++;
    const carried = buildLoop(this, start, end, initial, (counter, state) => {
      const next = body(counter, state);
      if (isShortRow && this.block.ops().every(isPlain))
        (this.block.region as Region).op.attributes[MARK.hint] = "vectorize";
      return next;
    });
    this.depth--;
    return carried;
  }

  /** Goes through `count` elements in runs of at most `length`. */
  inRuns(
    initial: readonly Value[],
    count: Value,
    length: number,
    body: (carried: readonly Value[], start: Value, end: Value) => readonly Value[],
  ): readonly Value[] {
    if (length === Infinity || (this.integer(count) ?? Infinity) <= length)
      return body(initial, this.constant(0), count);
    const size = this.constant(length);
    return this.loop(this.constant(0), this.divideUp(count, size), initial, (run, carried) => {
      const start = this.multiply(run, size);
      return body(carried, start, this.value("arith.minsi", [this.add(start, size), count]));
    });
  }

  /** Runs `body` at every index of a shape, in row-major order, carrying values. */
  nest(
    extents: readonly Value[],
    initial: readonly Value[],
    body: (indices: Value[], carried: readonly Value[]) => readonly Value[] | void,
    outer: Value[] = [],
  ): readonly Value[] {
    if (extents.length === 0) return body(outer, initial) ?? [];
    const [end] = outer.length === 0 ? this.skippingEmpty(extents) : extents;
    return this.loop(this.constant(0), end, initial, (index, carried) =>
      this.nest(extents.slice(1), carried, body, [...outer, index]),
    );
  }

  /** Like `nest`, with the last axis in pieces that end at the seams. `body` is also given where its piece starts. */
  nestBetween(
    extents: readonly Value[],
    seams: readonly Value[],
    body: (indices: Value[], from?: Value) => void,
  ): void {
    if (seams.length === 0) return void this.nest(extents, [], (indices) => body(indices));
    const last = extents[extents.length - 1];
    this.nest(this.skippingEmpty(extents).slice(0, -1), [], (outer) => {
      const isLeft = ([from]: readonly Value[]): Value => compareIntegers(this, "slt", from, last);
      buildWhile(this, [this.constant(0)], isLeft, ([from]) => {
        const nearer = (end: Value, seam: Value): Value =>
          this.value("arith.minsi", [end, this.select(compareIntegers(this, "slt", from, seam), seam, last)]);
        const to = seams.reduce(nearer, last);
        this.loop(from, to, [], (index) => body([...outer, index], from));
        return [to];
      });
    });
  }

  /** Whether a loop over this many elements may be worth all cores. */
  maySpread(elements: Value): boolean {
    return this.options.threads === "all" && (this.integer(elements) ?? BigInt(PARALLEL_ELEMENTS)) >= PARALLEL_ELEMENTS;
  }

  /** `large` where a loop over this many elements is worth all cores, and else `small`. */
  bySize(elements: Value, large: () => readonly Value[], small: () => readonly Value[]): readonly Value[] {
    return this.maySpread(elements) ? this.byLeast(elements, PARALLEL_ELEMENTS, large, small) : small();
  }

  /** Like `nest`, for iterations that do not depend on each other. */
  nestOnAllCores(extents: readonly Value[], body: (indices: Value[]) => void): readonly Value[] {
    this.depth++;
    buildParallel(
      this,
      this.constant(0),
      this.skippingEmpty(extents)[0],
      (index) => void this.nest(extents.slice(1), [], body, [index]),
      true,
    );
    this.depth--;
    return [];
  }

  /** The same, if `work`, the number of elements that they touch, is worth it. */
  spread(extents: readonly Value[], work: Value, body: (indices: Value[]) => void): void {
    this.bySize(
      work,
      () => this.nestOnAllCores(extents, body),
      () => this.nest(extents, [], body),
    );
  }

  private cell(tensor: Value, position: Value, group: Attribute | undefined): Value {
    return this.value(
      "nadyaCore.cell",
      [tensor, position],
      { alias_group: group },
      lvalueType(elementType(tensor.type) as Type),
    );
  }
}
