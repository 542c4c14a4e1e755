// Which cells can stay in registers: all through a scope, or while a loop runs.
import { Affine } from "../../indices/affine.ts";
import { allOf, type Condition } from "../../indices/conditions.ts";
import { type Access, accessesOf, findDependence } from "./dependences.ts";
import {
  type Blocks,
  type Cell,
  holdsLoops,
  isRealLoop,
  type Loop,
  rangeFacts,
  roomFacts,
  type Storage,
} from "./tree.ts";

/** A cell in one of the copies that a block is written out as. */
export interface Slot {
  /** Of the first lane. */
  readonly cell: Cell;
  /** The vector loop that its lanes follow, if it has any. Its counter stands for the lane. */
  readonly vector?: Loop;
  /** The number of the first lane in the block. */
  readonly offset: number;
}

export const keyOf = ({ cell, vector }: Slot): string => `${cell.key}${vector?.lanes ?? ""}`;

export const offsetsOf = ({ upper, lanes = 1 }: Loop): number[] =>
  Array.from({ length: upper[0].constant / lanes }, (_, at) => at * lanes);

const blockLoopsOf = ({ path, cell }: Access): Loop[] =>
  path.filter((step) => step.kind === "loop").filter(({ lanes, counter }) => lanes && cell.has(counter));

/** The number in its block of the iteration that a lane does. The loop's counter stands for the lane. */
export const iterationOf = ({ counter, lanes = 1, descends }: Loop, offset: number): Affine =>
  lanes === 1
    ? Affine.of(offset)
    : descends
      ? Affine.of(offset + lanes - 1).minus(counter)
      : Affine.of(counter).plus(offset);

/** The copy of a slot at an offset in a block. */
export function shifted(slot: Slot, loop: Loop, offset: number): Slot {
  const { counter, lanes } = loop;
  if (!slot.cell.has(counter)) return slot;
  return lanes === 1
    ? { ...slot, cell: slot.cell.with(counter, offset) }
    : { cell: slot.cell.with(counter, iterationOf(loop, offset)), vector: loop, offset };
}

const slotsOf = (access: Access): Slot[] =>
  blockLoopsOf(access).reduce<Slot[]>(
    (slots, loop) => slots.flatMap((slot) => offsetsOf(loop).map((offset) => shifted(slot, loop, offset))),
    [{ cell: access.cell, offset: 0 }],
  );

/** The slots of a local, unless something indexes it with a real loop's counter. */
export function slotsOfLocal(local: Storage, accesses: readonly Access[]): Slot[] | undefined {
  const own = accesses.filter(({ cell }) => cell.storage === local);
  const isWrittenOut = (access: Access): boolean => {
    const loops = blockLoopsOf(access);
    return access.cell.indices.every(({ terms }) =>
      [...terms.keys()].every((variable) => loops.some(({ counter }) => counter === variable)),
    );
  };
  if (!own.every(isWrittenOut)) return undefined;
  const shapes = new Map(
    own.map((access) => [`${access.cell.key}${blockLoopsOf(access).map(({ lanes }) => lanes)}`, access]),
  );
  return shapes.size > 1 ? undefined : [...shapes.values()].flatMap(slotsOf);
}

export interface Promotion {
  /** That the loops run at all. Only then are the slots known to be in bounds. */
  readonly runs: Condition;
  readonly read: readonly Slot[];
  readonly written: readonly Slot[];
}

/** The cells that a loop, and those that it holds alone, keep coming back to, and that nothing else in them touches. */
export function promotionIn(outer: Loop | Blocks, facts: readonly Affine[]): Promotion | undefined {
  const chain: (Loop | Blocks)[] = [outer];
  for (let { body } = outer; holdsLoops(body); body = chain[chain.length - 1].body) {
    const [inner] = body;
    if (body.length > 1 || inner.kind !== "loop" || !isRealLoop(inner) || outer.kind === "blocks") return undefined;
    if (rangeFacts(inner).some((fact) => chain.some(({ counter }) => fact.has(counter)))) return undefined;
    chain.push(inner);
  }
  if (chain.some(({ isParallel }) => isParallel)) return undefined;
  const accesses = accessesOf([outer.kind === "blocks" ? { ...outer, rest: [] } : outer]);
  const changed = new Set(accesses.filter(({ writes }) => writes).map(({ cell }) => cell.storage));
  const [read, written, seen] = [[] as Slot[], [] as Slot[], new Set<string>()];
  for (const access of accesses) {
    const { cell, path } = access;
    if (!changed.has(cell.storage) || chain.some(({ counter }) => cell.has(counter))) continue;
    if (path.some(({ kind }) => kind === "guard") || seen.size === seen.add(cell.key).size) continue;
    const writes = accesses.some((other) => other.writes && other.cell.key === cell.key);
    const copies = blockLoopsOf(access);
    const overlapsItself = cell.indices.some((index) => copies.filter(({ counter }) => index.has(counter)).length > 1);
    const others = accesses.filter((other) => other.cell.key !== cell.key);
    if ((writes && overlapsItself) || findDependence(facts, [{ ...access, writes }], others, [])) continue;
    (writes ? written : read).push(...slotsOf(access));
  }
  const runs = allOf(chain.flatMap((loop) => roomFacts(loop, loop.kind === "blocks" ? loop.size : 1)));
  return { runs, read, written };
}
