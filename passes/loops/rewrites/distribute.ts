// Distribution, with scalar expansion.
//
//   for i { let t = f(i);  g(t) }   =>   for i { t[i] <- f(i) };  for i { g(t[i]) }
//
// Steps that depend on each other in a cycle stay in one loop, and the loops are put in the order of their dependences.

import { reachable } from "../../../dialect/ir/type-facts.ts";
import { Affine, atLeast } from "../../indices/affine.ts";
import { type Access, accessesIn, comesLater, type Dependence, findDependence, refuseIf } from "../nest/dependences.ts";
import { allSteps, Cell, type Loop, mapLeaves, type Step, Storage, scoped } from "../nest/tree.ts";

/** A body with its scopes opened. */
export function opened(body: readonly Step[]): { locals: Storage[]; steps: Step[] } {
  const locals: Storage[] = [];
  const open = (step: Step): Step[] => {
    if (step.kind !== "scope") return [step];
    locals.push(...step.locals.filter((local) => !locals.includes(local)));
    return step.body.flatMap(open);
  };
  const steps = body.flatMap(open);
  return { locals, steps };
}

export interface Distribution {
  /** What must be declared around the loops. */
  readonly locals: readonly Storage[];
  readonly loops: readonly Loop[];
  /** One of the dependences that go backward, if there is a cycle. */
  readonly obstacle?: Dependence;
}

export function distribute(loop: Loop, facts: readonly Affine[]): Distribution {
  const { locals, steps } = opened(loop.body);
  const { counter } = loop;
  // Copies of one loop declare the same locals, which must not be mixed up.
  refuseIf(
    allSteps(steps).some((step) => step.kind === "scope" && step.locals.some((local) => locals.includes(local))),
  );
  const accesses = steps.map((step) => accessesIn(loop, [step]));
  const isLocal = ({ cell }: Access): boolean => locals.includes(cell.storage);
  const [shared, own] = [
    accesses.map((all) => all.filter((one) => !isLocal(one))),
    accesses.map((all) => all.filter(isLocal)),
  ];
  const sharesLocal = (a: number, b: number): boolean =>
    own[a].some((one) =>
      own[b].some((other) => one.cell.storage === other.cell.storage && (one.writes || other.writes)),
    );
  let obstacle: Dependence | undefined;
  const precedes = (a: number, b: number): boolean => {
    if (a < b)
      return sharesLocal(a, b) || !!findDependence(facts, shared[a], shared[b], [atLeast(counter.twin, counter)]);
    const backward = a > b ? findDependence(facts, shared[a], shared[b], [comesLater(counter)]) : undefined;
    obstacle ??= backward;
    return !!backward;
  };
  const numbers = [...steps.keys()];
  const edges = numbers.map((a) => numbers.filter((b) => precedes(a, b)));
  const later = numbers.map((a) => new Set(reachable([a], (from) => edges[from])));

  const groups: number[][] = [];
  for (let left = numbers; left.length > 0; ) {
    const head = left.find((a) => left.every((b) => !later[b].has(a) || later[a].has(b))) as number;
    const group = left.filter((b) => later[b].has(head));
    groups.push(group);
    left = left.filter((b) => !group.includes(b));
  }

  const usersOf = (local: Storage): number[][] =>
    groups.filter((group) => group.some((at) => own[at].some(({ cell }) => cell.storage === local)));
  const isPrivate = (local: Storage): boolean => usersOf(local).length === 1 && usersOf(local)[0].length > 1;
  const wider = new Map(locals.filter((local) => !isPrivate(local)).map((local) => [local, expand(local, loop)]));

  const widen = (cell: Cell): Cell => {
    const storage = wider.get(cell.storage);
    return storage ? new Cell(storage, [...cell.indices, offsetOf(loop)], cell.loc) : cell;
  };
  const loops = groups.map((group) => ({
    ...loop,
    body: scoped(
      locals.filter((local) => isPrivate(local) && usersOf(local)[0] === group),
      mapLeaves(
        group.map((at) => steps[at]),
        widen,
      ),
    ),
  }));
  return { locals: [...wider.values()], loops, obstacle };
}

/** A loop through a block has 0 as its first lower bound. */
const offsetOf = ({ counter, lower }: Loop): Affine => Affine.of(counter).minus(lower[0]);

function expand(local: Storage, loop: Loop): Storage {
  const extent = loop.upper[0].minus(loop.lower[0]);
  // A range that indexes a tensor in every iteration is no longer than the tensor, so the copies fit in memory.
  const isBounded =
    (extent.known ?? Infinity) <= 2 ** 16 ||
    (loop.lower.length + loop.upper.length === 2 &&
      accessesIn(loop).some(({ cell, path }) => cell.storage.place && cell.has(loop.counter) && path.length === 1));
  refuseIf(!isBounded || local.extents.some((other) => other.known === undefined));
  return new Storage(local.element, [...local.extents, extent]);
}
