// The cost model: the cycles that one iteration of a kernel takes under a schedule. It knows nothing of legality.

import { bitWidth } from "../../../dialect/ir/types.ts";
import { asReduction, timingOf } from "../nest/operations.ts";
import type { Cell, Formula, Loop } from "../nest/tree.ts";
import { type Kernel, knownTrips, type Machine, tripsOf } from "./kernel.ts";

export interface Schedule {
  /** Outermost first. */
  readonly order: readonly Loop[];
  /** The loop that becomes vectors, and how many of them a block has. */
  readonly vector?: Loop;
  readonly vectors: number;
  /** The loop that is unrolled and jammed, and how many times. */
  readonly jam?: Loop;
  readonly copies: number;
}

const LINE_BYTES = 64;
/** What stays in the second cache, and the bytes a cycle that come from beyond it. */
const CACHE_BYTES = 256 * 1024;
const BYTES_A_CYCLE = 12;
/** A walk of no more lines than this stays in the first cache, whatever its stride. */
const SHORT_WALK = 64;
/** In ops, for one iteration of a tile. */
const MAX_CODE = 500;

const isUnitStride = (cell: Cell, { counter }: Loop): boolean =>
  cell.indices.every((index, axis) => Math.abs(index.factorOf(counter)) <= (axis === cell.indices.length - 1 ? 1 : 0));

/** Whether LLVM makes vectors of an innermost loop by itself. */
function vectorisesItself(kernel: Kernel, inner: Loop): boolean {
  const isAccumulator = (cell: Cell): boolean => !kernel.follows(cell, inner);
  const recurs = kernel.recurrenceIn(inner);
  const sums = kernel.assignments.filter(({ target }) => isAccumulator(target));
  return (
    kernel.uses.every(({ cell }) => isUnitStride(cell, inner)) &&
    (!recurs || (recurs.every(({ cell }) => isAccumulator(cell)) && sums.every(asReduction)))
  );
}

export function isPacked(kernel: Kernel, { order, vector }: Schedule, cell: Cell): boolean {
  const within = vector ? order.slice(order.indexOf(vector) + 1) : [];
  const [along, ...more] = within.filter(({ counter }) => cell.has(counter));
  return (
    along !== undefined &&
    more.length === 0 &&
    cell.has((vector as Loop).counter) &&
    !kernel.descendsIn(vector as Loop) &&
    !cell.indices.some((index) => index.has(along.counter) && index.has((vector as Loop).counter)) &&
    within.some((loop) => loop !== along && order.indexOf(loop) < order.indexOf(along) && tripsOf(loop) >= 16) &&
    !kernel.uses.some((use) => use.writes && use.cell.storage === cell.storage)
  );
}

export function costOf(kernel: Kernel, schedule: Schedule, machine: Machine): number {
  const { order, jam, copies, vectors } = schedule;
  const inner = order[order.length - 1];
  const isImplicit = !schedule.vector && tripsOf(inner) >= kernel.lanes && vectorisesItself(kernel, inner);
  const vector = isImplicit ? inner : schedule.vector;
  const lanes = vector ? kernel.lanes : 1;
  const [width, direction] = [lanes * vectors, vector && kernel.descendsIn(vector) ? -1 : 1];
  if ((vector && tripsOf(vector) < width) || (jam && tripsOf(jam) < copies)) return Infinity;
  const follows = (part: Formula, loop: Loop | undefined): boolean => loop !== undefined && kernel.follows(part, loop);
  const count = (part: Formula): number => (follows(part, jam) ? copies : 1) * (follows(part, vector) ? vectors : 1);
  const blockOf = (loop: Loop): number => (loop === jam ? copies : loop === vector ? width : 1);

  let [arithmetic, memory, outside, registers, traffic] = [0, 0, 8, vector && vector !== inner ? vectors + 2 : 2, 0];
  for (const op of kernel.ops) if (follows(op, inner)) arithmetic += timingOf(op).interval * count(op);

  for (const { cell, reads, writes } of kernel.uses) {
    const packed = isPacked(kernel, schedule, cell);
    const isGathered =
      vector && cell.has(vector.counter) && !packed && !(isImplicit || cell.isContiguousIn(vector.counter, direction));
    const moves = count(cell) * (isGathered ? 1.5 * lanes : 1) * ((reads ? 0.5 : 0) + (writes ? 1 : 0));
    // A panel that must be gathered takes much code.
    if (packed && !cell.isContiguousIn((vector as Loop).counter)) memory += 0.5 * vectors;
    if (follows(cell, inner)) memory += moves;
    else {
      outside += 2 * moves;
      registers += count(cell);
    }
    if (kernel.streams.has(cell))
      traffic += trafficOf(cell, jam && !order.includes(jam) ? [jam, ...order] : order, blockOf, packed);
  }
  if (copies * vectors > 1 && (registers > machine.registers || kernel.ops.length * copies * vectors > MAX_CODE))
    return Infinity;

  const { target } = kernel.main;
  const latency =
    schedule.vector !== inner && kernel.recurrenceIn(inner)
      ? (kernel.chain * (jam && !follows(target, jam) ? copies : 1)) / (isImplicit ? 2 : 1)
      : 0;
  // LLVM tests at run time whether two rows of one tensor overlap, and gives up on a store under a condition.
  const isDoubtful =
    isImplicit &&
    (kernel.hasBranches ||
      kernel.uses.some(
        ({ cell, writes }) =>
          writes && kernel.uses.some((other) => other.cell !== cell && other.cell.storage === cell.storage),
      ));
  const busy = (Math.max(arithmetic, memory, latency) + (arithmetic + memory) / 4 + 0.5) * (isDoubtful ? 2 : 1);
  const held = order.slice(order.findLastIndex((loop) => follows(target, loop)) + 1);
  const run =
    held.length > 0
      ? held.reduce((trips, loop) => (trips * tripsOf(loop)) / blockOf(loop), 1)
      : tripsOf(inner) / blockOf(inner);
  const remainder = vector === inner ? (busy * (lanes - 1)) / 2 : 0;
  const computing = (busy + (outside + remainder) / run) / (copies * width);
  // Most of the waiting for memory overlaps with the arithmetic.
  const tiled = (Math.max(computing, traffic) + Math.min(computing, traffic) / 3) * wasteOf(schedule, width);
  return tiled + cornersOf(schedule, blockOf) * Math.max(kernel.chain, kernel.ops.length / 2);
}

/** For the cycles that a cell waits for memory. */
function trafficOf(cell: Cell, order: readonly Loop[], blockOf: (loop: Loop) => number, isPacked: boolean): number {
  const bytes = bitWidth(cell.type) / 8;
  const inner = order[order.length - 1];
  // In `x[i + k]` the shorter loop only slides a window, over what the longer one has fetched.
  const isLonger = (a: Loop, b: Loop): boolean => (tripsOf(a) - tripsOf(b) || order.indexOf(b) - order.indexOf(a)) > 0;
  const leads = (loop: Loop): boolean =>
    cell.indices.some(
      (index) =>
        index.has(loop.counter) &&
        (index.terms.size === 1 || !order.some((other) => index.has(other.counter) && isLonger(other, loop))),
    );
  const leading = order.filter(leads);
  const has = (loop: Loop): boolean => leading.includes(loop);
  const product = (loops: readonly Loop[]): number => loops.reduce((size, loop) => size * blockOf(loop), 1);
  let [footprint, reuse] = [bytes * product(order.filter(has)), product(order.filter((loop) => !has(loop)))];
  let isCached = false;
  for (const loop of order.toReversed()) {
    const repeats = tripsOf(loop) / blockOf(loop);
    if (has(loop)) footprint *= repeats;
    else if (footprint <= CACHE_BYTES) [reuse, isCached] = [reuse * repeats, true];
  }
  const streaming = bytes / BYTES_A_CYCLE / reuse;
  if (isPacked || isUnitStride(cell, inner) || tripsOf(inner) <= SHORT_WALK) return streaming;
  // Each step is in a new line, and often a new page, where nothing has fetched ahead.
  const run = bytes * product(order.filter((loop) => has(loop) && isUnitStride(cell, loop)));
  const rows = product(order.filter((loop) => !isUnitStride(cell, loop)));
  return streaming + (rows * (1 + run / LINE_BYTES) * (isCached ? 1.5 : 3)) / product(order);
}

/** The part of a triangle that lies in the corners of its blocks, and runs one iteration at a time. */
function cornersOf({ order }: Schedule, blockOf: (loop: Loop) => number): number {
  const bounds = (a: Loop, b: Loop): boolean => [...a.lower, ...a.upper].some((bound) => bound.has(b.counter));
  return order.reduce((part, outer, at) => {
    const inner =
      blockOf(outer) > 1 ? order.slice(at + 1).find((loop) => bounds(loop, outer) || bounds(outer, loop)) : undefined;
    return part + (inner ? (blockOf(outer) - 1) / 2 / tripsOf(inner) : 0);
  }, 0);
}

/** The last block of vectors is moved back, and what is left of a jam runs at a fraction of the speed. */
function wasteOf({ order, vector, jam, copies }: Schedule, width: number): number {
  const leftOf = (loop: Loop, size: number): number => ((knownTrips(loop) ?? (size - 1) / 2) % size) / tripsOf(loop);
  const redone =
    vector && vector !== order.at(-1) && leftOf(vector, width) > 0
      ? width / tripsOf(vector) - leftOf(vector, width)
      : 0;
  return 1 + redone + (jam ? 2 * leftOf(jam, copies) : 0);
}
