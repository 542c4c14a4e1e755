// check-races: the iterations of a parallel loop do not touch what another one writes.
//
//   scf.parallel (%i) = … {
//     %0 = nadyaCore.element %t, %c0
//     nadyaCore.assign %0, %1            // data-race: every iteration writes t[0]
//
// Outer places may be read, tensors and vecs changed at the loop's own counter, and numbers accumulated. It changes nothing.

import { ControlFlow } from "../../dialect/ir/cfg.ts";
import type { Diagnostics, Note } from "../../dialect/ir/diagnostics.ts";
import type { Block, Operation } from "../../dialect/ir/graph.ts";
import { isDefinedIn, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { countedLoop, loopWithExits } from "../../dialect/ir/structure.ts";
import { isScalar } from "../../dialect/ir/types.ts";
import { isParallel } from "../indices/loops.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { accumulationOf } from "./analysis/accumulations.ts";
import { type Action, actionsOf, isChange, isSamePlace, overlaps, type Place } from "./analysis/places.ts";
import { partsTouched, Tilings } from "./analysis/spans.ts";
import { describePlace } from "./names.ts";

export const checkRaces: Pass = {
  name: "check-races",
  summary: "Refuses parallel loops whose iterations could race.",
  isCheck: true,
  run: eachFunction((func, context) => {
    for (const op of opsWithin(func)) {
      if (isParallel(op)) checkLoop(op, context);
      else if (op.has(MARK.parallel)) refuseExits(op, context.diagnostics);
    }
  }),
};

const noteOn = ({ loc }: Operation): Note => ({ message: "the iterations of this loop run at the same time", loc });

/** A parallel loop is still made of branches only if something leaves it early. */
function refuseExits(test: Operation, diagnostics: Diagnostics): void {
  const flow = new ControlFlow(test.parent as Operation);
  const loop = countedLoop(flow, flow.numberOf(test.block as Block));
  const blocks = loop ? loopWithExits(flow, loop) : [];
  const exits = blocks
    .slice(1)
    .map(({ terminator }) => terminator)
    .filter(({ is, successors }) => is.returns || !successors.every((next) => blocks.includes(next)));
  // A body that always leaves has no branch back, and so is no loop any more.
  const loops = flow.predecessors[flow.numberOf(test.block as Block)].length > 1;
  if (!loops) diagnostics.error("data-race", test.loc, "every iteration of this parallel loop leaves it");
  else if (exits.length === 0)
    diagnostics.error("invalid-ir", test.loc, "a parallel loop must count up by one, and carry nothing else");
  for (const { loc, is } of exits)
    diagnostics.error("data-race", loc, `cannot ${is.returns ? "return" : "break"} out of a parallel loop`, {
      notes: [noteOn(test)],
      help: "use `continue`, and count or record what was found",
    });
}

function checkLoop(loop: Operation, { module, diagnostics }: PassContext): void {
  const inLoop = noteOn(loop);
  const actions = opsWithin(loop)
    .flatMap((op) => actionsOf(op, module.facts))
    .filter(({ kind, place }) => kind !== "end" && !isDefinedIn(place.root, loop));
  const settled: Place[] = [];
  const tilings = new Tilings(loop);
  for (const change of actions.filter(isChange)) {
    const container = partsTouched(change)?.container;
    const shared = container ?? change.place;
    if (settled.some((place) => overlaps(place, shared))) continue;
    settled.push(shared);
    const others = actions.filter(({ place }) => overlaps(place, shared));
    const combiner = accumulationOf(change)?.name;
    const culprit = container
      ? strayAccess(container, [change, ...others], tilings)
      : combiner
        ? others.find((other) => accumulationOf(other)?.name !== combiner)
        : change;
    if (!culprit) continue;
    const name = describePlace(module, shared);
    const verb = { move: "moves", lendMutably: "mutably borrows" }[change.kind as string] ?? "writes";
    const other = culprit === change ? others.find((action) => action.op.loc.line !== change.op.loc.line) : change;
    const clash = other
      ? { message: `another iteration ${isChange(other) ? "writes" : "reads"} ${name} here`, loc: other.op.loc }
      : { message: "another iteration may do the same, at the same place" };
    diagnostics.error(
      "data-race",
      culprit.op.loc,
      culprit === change
        ? `every iteration of a parallel loop ${verb} ${name}`
        : `${name} is used here while other iterations write it`,
      {
        notes: [clash, inLoop],
        help: container
          ? "index it by the loop's own counter, on one axis throughout, or take a tile `i:i + s` no wider than a constant step; read other elements from a second tensor"
          : wayOut(shared),
      },
    );
  }
}

function wayOut({ path, type }: Place): string {
  const step = path.find(({ kind }) => kind === "element" || kind === "payload");
  if (step?.kind === "payload")
    return "write to a tensor that is reached by fields and borrows only; one in a union can be borrowed `&mut` before the loop";
  if (type.kind === "tensor" && !step)
    return "lend only a window at the loop's counter, such as `&mut t[i, :]`, or declare it inside the loop";
  return isScalar(type) && !step
    ? "touch it only as `x += e`, or only as `x <- max(x, e)` or `x <- min(x, e)`, or declare it inside the loop"
    : "declare it inside the loop, or write each iteration's result to a tensor at the loop's counter";
}

/** The first access that does not keep to its iteration's tile, on an axis where all before it do. */
function strayAccess(container: Place, actions: readonly Action[], tilings: Tilings): Action | undefined {
  let shared: unknown[] | undefined;
  for (const action of actions) {
    const parts = partsTouched(action);
    for (const spans of parts && isSamePlace(parts.container, container) ? parts.accesses : [[]]) {
      const own = spans.map((span) => span && tilings.of(span));
      shared = own.map((tiling, axis) => (!shared || shared[axis] === tiling ? tiling : undefined));
      if (!shared.some(Boolean)) return action;
    }
  }
  return undefined;
}
