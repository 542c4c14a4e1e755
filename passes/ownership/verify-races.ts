// The race verifier: what check-races has proved of the program still holds after each pass. In a parallel loop,
// the only outer places that change are elements, and each iteration keeps to elements of its own.

import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { exitsOf } from "../../dialect/ir/flow.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { isDefinedIn, opsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { rankOf } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { cutsOf } from "../../dialect/ops/windows.ts";
import { Symbols } from "../indices/forms.ts";
import { isCounted, isIndexing, isParallel } from "../indices/loops.ts";
import {
  type Action,
  actionsOf,
  isChange,
  isFill,
  overlaps,
  type Place,
  placeOf,
  placeShownBy,
} from "./analysis/places.ts";
import { describePlace } from "./names.ts";

export function verifyRaces(module: Module, diagnostics: Diagnostics): void {
  for (const loop of opsWithin(module.op).filter(isParallel)) {
    const culprit = findRace(module, loop);
    if (culprit)
      diagnostics.error(
        "data-race",
        culprit.op.loc,
        `${culprit.op.name} may race on ${describePlace(module, culprit.place)}`,
        { notes: [{ message: "the iterations of this loop run at the same time", loc: loop.loc }] },
      );
  }
}

/** What an op does to one outer place. */
interface Access {
  readonly op: Operation;
  readonly place: Place;
  readonly writes: boolean;
  /** One for each axis; none if it touches all of the place. */
  readonly indices: readonly Value[];
  /** The one index is a position in row-major order, or the indices start a tile. */
  readonly isFlat?: boolean;
}

function findRace({ facts }: Module, loop: Operation): Access | undefined {
  const isOuter = (value: Value): boolean => !isDefinedIn(value, loop);
  const ops = opsWithin(loop);
  const accesses = ops
    .flatMap((op) => actionsOf(op, facts).flatMap((action) => accessesOf(action, isOuter)))
    .filter(({ place }) => isOuter(place.root));
  const varying = new Set(reachable(loop.blocks[0].args, valuesMadeFrom));
  const symbols = new Symbols();
  const spell = (index: Value): string => symbols.formOf(index, renamedFrom).key;

  for (const write of accesses.filter(({ writes }) => writes)) {
    let axes = [...write.indices.keys()].filter((axis) => varying.has(write.indices[axis]));
    for (const other of [write, ...accesses.filter(({ place }) => overlaps(place, write.place))]) {
      // Once tensor ops are loops, or a nest is in tiles, a position only has to follow from the counter.
      if (!write.isFlat && !other.isFlat && !isTiled(write) && !isTiled(other))
        axes = axes.filter((axis) => other.indices[axis] && spell(other.indices[axis]) === spell(write.indices[axis]));
      if (axes.length === 0 || !other.indices.some((index) => varying.has(index))) return other;
    }
  }
  return undefined;
}

function renamedFrom({ op }: Value): Value | undefined {
  const isRenamed = op?.name === "nadyaCore.copy" || (op?.name === "nadyaCore.push" && !op.has("mut"));
  return isRenamed || (op?.definition.effect === "none" && op.operands.length === 1) ? op.operands[0] : undefined;
}

/** Whether a slice store covers several indices from one that differs between iterations. */
const isWide = ({ operands: [, value, ...starts] }: Operation): boolean =>
  !value
    .definedBy("tensor.generate")
    ?.operands.some((extent, axis) => constantOf(extent) === 1n && constantOf(starts[axis]) === undefined);

const isTiled = ({ op }: Access): boolean => op.has("in_bounds") || op.operands[0].op?.has("in_bounds") === true;

const valuesMadeFrom = (value: Value): Value[] =>
  value.users.flatMap((user) => [
    ...user.results,
    ...exitsOf(user).flatMap(({ inputs, passed }) => inputs.filter((_, at) => passed?.[at] === value)),
    ...(isCounted(user) ? user.blocks[0].args : []),
  ]);

function accessesOf(action: Action, isOuter: (value: Value) => boolean): Access[] {
  const { op, place, kind } = action;
  const writes = isChange(action);
  const cell = place.root.definedBy("nadyaCore.cell");
  if (cell)
    return [{ op, place: placeShownBy(cell.operands[0]), writes, indices: cell.operands.slice(1), isFlat: true }];
  if (kind === "end" || (!writes && place.root.type.kind !== "lvalue" && place.path.length === 0)) return [];

  const element = place.path.find((step) => step.kind === "element" && !isOuter(step.op.result))?.op;
  if (element) return [{ op, place: placeOf(element.operands[0]), writes, indices: element.operands.slice(1) }];

  const rank = rankOf(place.type);
  const at = (indices: readonly Value[], isFlat?: boolean): Access[] => [{ op, place, writes, indices, isFlat }];
  switch (op.name) {
    case "nadyaCore.dim":
    case "nadyaCore.prefetch":
      return [];
    case "nadyaCore.is_window":
    case "nadyaCore.stride":
      return [];
    case "nadyaCore.window":
      return at(
        cutsOf(op).map(({ start }) => start ?? op.operands[0]),
        true,
      );
    case "nadyaCore.view":
      return at([op.operands[1]], true);
    case "nadyaCore.read":
      return op.result.users
        .filter(({ name }) => !/^nadyaCore\.(dim|stride|cell)$/.test(name))
        .flatMap((user) => at(user.is.extracts ? user.operands.slice(1) : [], user.name === "nadyaCore.extract_flat"));
    default:
      // Indices come last. A slice has its starts, and then its steps.
      if (isIndexing(op)) return at(op.operands.slice(-rank));
      return at(isFill(action) ? op.operands.slice(-2 * rank, -rank) : [], isFill(action) && isWide(op));
  }
}
