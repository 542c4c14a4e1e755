// The record of a module's deep copies and its drops, each at a place in the program's own files. `--remarks`, the
// explorer and the editor's hints all read it. Taken before and after the optimiser, it tells what became of each.

import { type Block, blocksWithin, type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { formatLocation, type Location, ownPlace } from "../../dialect/ir/location.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { displayType, type Type } from "../../dialect/ir/types.ts";
import { isCounted } from "../indices/loops.ts";
import { isProjection, type Place, placeOf } from "./analysis/places.ts";
import { namedBy, usedItems } from "./call-graph.ts";
import { spellPlace } from "./names.ts";

export interface Entry {
  readonly kind: "copy" | "drop";
  readonly op: Operation;
  readonly place: Place;
  readonly loc: Location;
  /** As the program would write it; empty for a temporary, and inside the core library. */
  readonly name: string;
  readonly label: string;
  /** The op is in the core library, and `loc` is the call that leads there. */
  readonly isInCore: boolean;
  /** It runs a written copy or drop. */
  readonly isSeen: boolean;
  /** False if nothing calls its function. */
  readonly canRun: boolean;
}

export type Fate = "kept" | "removed" | "never runs";

/** A drop that opens a block belongs to the branch that leads there. */
function conditionOf(drop: Operation, branches: ReadonlyMap<Block, Operation>): string {
  let before = drop.previous;
  while (before?.name === "nadyaCore.drop" || (before && isProjection(before))) before = before.previous;
  const branch = before?.definition.flow ? before : (branches.get(drop.block as Block) ?? drop.parent);
  const ways = branch?.successors.length ? branch.successors : (branch?.blocks ?? []);
  const isLoop = branch !== undefined && (branch.has(MARK.loop) || isCounted(branch));
  const way =
    branch?.loc !== drop.loc
      ? ""
      : isLoop
        ? "after the loop"
        : branch === before || ways.length === 0 || branch.is.topLevel
          ? ""
          : `if ${ways[0] === drop.block}`;
  return [way, drop.has("conditional") ? "unless moved" : ""].filter((part) => part).join(", ");
}

function kindOf(op: Operation, { facts }: Module): Entry["kind"] | undefined {
  if (op.name === "nadyaCore.drop") return "drop";
  // Copies of a function value share its captures.
  if (op.name === "nadyaCore.copy")
    return facts.isTrivial(op.result.type) || op.result.type.kind === "fn" ? undefined : "copy";
  return op.name === "nadyaCore.assign" && !op.has("init") && facts.needsDrop(op.operands[1].type) ? "drop" : undefined;
}

export function recordOf(module: Module): Entry[] {
  const { facts } = module;
  const used = usedItems(module);
  const opsIn = new Map(module.functions().map((func) => [func, opsWithin(func)]));
  const closuresRunCode = [...opsIn.values()].some((ops) =>
    ops.some(
      (op) =>
        op.name === "nadyaCore.closure" &&
        facts.ownedTypes(op.operands[0].type).some((part) => facts.writtenDrop(part)),
    ),
  );
  const isSeen = (type: Type): boolean => (type.kind === "fn" ? closuresRunCode : facts.hasHooks(type));
  const inCore = (op: Operation): Operation[] =>
    namedBy(module, op).flatMap((func) =>
      func.has(MARK.library)
        ? (opsIn.get(func) ?? []).filter(
            (inner) => !ownPlace(inner.loc) && (kindOf(inner, module) || inner.has("callee")),
          )
        : [],
    );

  return [...opsIn].flatMap(([func, ops]) => {
    const branches = new Map(
      blocksWithin(func).flatMap(({ terminator, successors }) =>
        successors.length > 1 ? successors.map((next) => [next, terminator] as const) : [],
      ),
    );
    const entryFor = (op: Operation, loc: Location): Entry[] => {
      const kind = kindOf(op, module);
      if (!kind) return [];
      const [place, isInCore] = [placeOf(op.operands[0]), op.loc !== loc];
      const name = !isInCore && place.root.op?.has("name") ? spellPlace(module, place) : "";
      // Of the library's work and of temporaries, only that is told which a program can notice.
      if ((isInCore || (kind === "drop" && !name)) && !isSeen(place.type)) return [];
      const type = displayType(place.type);
      const words = isInCore
        ? [kind, type, "inside"]
        : kind === "copy"
          ? [kind]
          : op.name === "nadyaCore.assign"
            ? ["drop old", name || type]
            : [kind, name || `temporary ${type}`, conditionOf(op, branches)];
      return [
        {
          kind,
          op,
          place,
          loc,
          name,
          label: words.join(" ").trim(),
          isInCore,
          isSeen: isSeen(place.type),
          canRun: used.has(func),
        },
      ];
    };
    return ops.flatMap((op) => {
      const loc = ownPlace(op.loc);
      return loc ? reachable([op], inCore).flatMap((each) => entryFor(each, loc)) : [];
    });
  });
}

/** Tells the fate of an entry of an earlier record, from a later one. */
export function fatesAfter(
  { facts }: Module,
  earlier: readonly Entry[],
  later: readonly Entry[],
): { fateOf: (entry: Entry) => Fate; added: Entry[] } {
  const keyOf = ({ kind, loc }: Entry): string => `${kind} ${formatLocation(loc)}`;
  const byPlace = new Map<string, Entry[]>();
  for (const entry of earlier) if (!byPlace.get(keyOf(entry))?.push(entry)) byPlace.set(keyOf(entry), [entry]);
  const kept = new Set<Entry>();
  const added = later.filter((entry) => {
    // A struct may have been split into its fields, and a variable replaced by the one that it was a copy of.
    const rivals = (byPlace.get(keyOf(entry)) ?? []).filter(
      ({ place }) =>
        place.type === entry.place.type ||
        (!facts.writtenCopy(place.type) &&
          !facts.writtenDrop(place.type) &&
          facts.ownedTypes(place.type).includes(entry.place.type)),
    );
    const namesakes = rivals.filter(({ name }) => name === entry.name);
    for (const match of namesakes.length > 0 ? namesakes : rivals) kept.add(match);
    return rivals.length === 0 && entry.canRun;
  });
  return { fateOf: (entry) => (!entry.canRun ? "never runs" : kept.has(entry) ? "kept" : "removed"), added };
}
