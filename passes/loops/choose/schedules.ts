// The schedules that are worth trying for a kernel, cheapest first.

import { hasVectorForm } from "../nest/operations.ts";
import type { Loop } from "../nest/tree.ts";
import { costOf, type Schedule } from "./cost.ts";
import type { Kernel, Machine } from "./kernel.ts";

const MAX_PERMUTED = 4;
/** A schedule must cost no more than this part of what the kernel costs as it is. */
const WORTH = 0.8;

function permutations<T>(items: readonly T[]): T[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

function ordersOf(kernel: Kernel): Loop[][] {
  const { loops, main } = kernel;
  const isReduced = (loop: Loop): boolean => !kernel.follows(main.target, loop);
  const orders = permutations(loops.slice(-MAX_PERMUTED)).map((order) => [...loops.slice(0, -MAX_PERMUTED), ...order]);
  const sunk = [...loops.filter((loop) => !isReduced(loop)), ...loops.filter(isReduced)];
  // The order of the loops that add into one element is the order of its sum.
  const keepsSums = (order: readonly Loop[]): boolean =>
    order.filter(isReduced).every((loop, at) => loop === loops.filter(isReduced)[at]);
  return (loops.length > MAX_PERMUTED ? [...orders, sunk] : orders).filter(keepsSums);
}

export function schedulesFor(kernel: Kernel, machine: Machine): Schedule[] {
  const { loops, jammed, main } = kernel;
  const given = { jam: jammed, copies: jammed?.upper[0].constant ?? 1 };
  const limit = WORTH * costOf(kernel, { order: loops, vectors: 1, ...given }, machine);
  const mayVectorise = kernel.ops.every(hasVectorForm);
  const found: { schedule: Schedule; cost: number }[] = [];
  for (const order of ordersOf(kernel)) {
    const inner = order[order.length - 1];
    const moved = order.filter((loop, at) => loop !== loops[at]).length;
    const candidates = order.filter((loop) => mayVectorise && kernel.follows(main.target, loop));
    for (const vector of [undefined, ...candidates]) {
      for (const jam of jammed ? [jammed] : [undefined, ...order.filter((loop) => loop !== vector && loop !== inner)]) {
        let best = { schedule: undefined as Schedule | undefined, cost: limit };
        for (const copies of jammed ? [given.copies] : jam ? [2, 3, 4, 6, 8] : [1]) {
          for (const vectors of !vector ? [1] : vector === inner ? [1, 2] : [1, 2, 3, 4]) {
            const schedule = { order, vector, vectors, jam, copies };
            // Less code and fewer moves win a tie.
            const cost =
              costOf(kernel, schedule, machine) * (1 + 0.005 * (moved + copies * vectors)) * (jam && !jammed ? 1.1 : 1);
            if (cost < best.cost) best = { schedule, cost };
          }
        }
        if (best.schedule) found.push({ schedule: best.schedule, cost: best.cost });
      }
    }
  }
  return found.sort((a, b) => a.cost - b.cost).map(({ schedule }) => schedule);
}
