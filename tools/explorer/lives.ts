// The life of each variable as a list of events at places in the source. The explorer and the editor server show it.

import { type Block, blocksWithin, type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { formatLocation, type Location } from "../../dialect/ir/location.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { displayType } from "../../dialect/ir/types.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import { isCounted } from "../../passes/indices/loops.ts";
import { actionsOf, isAccess, isProjection, usersOfParts } from "../../passes/ownership/analysis/places.ts";
import { spellPlace } from "../../passes/ownership/names.ts";

export interface LifeEvent {
  readonly kind: "push" | "borrow" | "mutable borrow" | "move" | "copy" | "assign" | "drop";
  /** The variable or the part of it, as the program would write it. */
  readonly name: string;
  readonly loc: Location;
  /** Its op's position in its function, which orders the events at one place. */
  readonly order: number;
  /** Such as "if false", for a drop that comes on one way out of a branch. */
  readonly when?: string;
}

export interface Life {
  /** Empty for a temporary. */
  readonly name: string;
  readonly type: string;
  /** A number or the like that is never borrowed, whose life changes nothing. */
  readonly isPlain: boolean;
  readonly events: LifeEvent[];
  /** The last line that uses it. */
  lastLine: number;
}

const KINDS: Partial<Record<OpName, LifeEvent["kind"]>> = {
  "nadyaCore.move": "move",
  "nadyaCore.copy": "copy",
  "nadyaCore.drop": "drop",
  "nadyaCore.assign": "assign",
};

/** A drop that opens a block belongs to the branch that leads there. */
function conditionOf(drop: Operation, branches: ReadonlyMap<Block, Operation>): string | undefined {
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
  return [way, drop.has("conditional") ? "unless moved" : ""].filter((part) => part).join(", ") || undefined;
}

export function livesOf(module: Module): Life[] {
  const { facts } = module;
  const lives = new Map<Value, Life>();
  for (const func of module.functions().filter((op) => !op.has(MARK.library))) {
    const branches = new Map(
      blocksWithin(func).flatMap(({ terminator, successors }) =>
        successors.length > 1 ? successors.map((next) => [next, terminator] as const) : [],
      ),
    );
    for (const [order, op] of opsWithin(func).entries()) {
      if (op.name === "nadyaCore.push" && op.string("origin") !== "captures") {
        const [name, { type }] = [op.string("name"), op.operands[0]];
        const isPlain =
          facts.isTrivial(type) &&
          !facts.holdsBorrows(type) &&
          !usersOfParts(op.result).some((user) => user.name === "nadyaCore.borrow");
        lives.set(op.result, {
          name,
          type: displayType(type),
          isPlain,
          events: [{ kind: "push", name, loc: op.loc, order }],
          lastLine: op.loc.line,
        });
      }
      for (const { kind, place } of actionsOf(op, facts)) {
        const isTemporaryDrop =
          op.name === "nadyaCore.drop" && facts.dropRunsCode(place.type) && place.type.kind !== "fn";
        const life =
          lives.get(place.root) ??
          (isTemporaryDrop
            ? { name: "", type: displayType(place.type), isPlain: false, events: [], lastLine: 0 }
            : undefined);
        if (!life || kind === "end") continue;
        lives.set(place.root, life);
        life.lastLine = Math.max(
          life.lastLine,
          op.name === "nadyaCore.drop" ? (op.loc.endLine ?? op.loc.line) : op.loc.line,
        );
        // Reborrows and copies of numbers are everywhere, and tell nothing.
        const isDirect = op.name === "nadyaCore.borrow" && !place.path.some(isAccess);
        const event = isDirect ? (kind === "lend" ? "borrow" : "mutable borrow") : KINDS[op.name];
        if (!event || (event === "copy" && facts.isTrivial(place.type))) continue;
        const name =
          (place.root.op?.has("name") && spellPlace(module, place)) || `temporary ${displayType(place.type)}`;
        life.events.push({
          kind: event,
          name,
          loc: op.loc,
          order,
          when: event === "drop" ? conditionOf(op, branches) : undefined,
        });
      }
    }
  }
  // A template's instances all have the same lives.
  return [
    ...new Map(
      [...lives.values()]
        .filter(({ events }) => events.length > 0)
        .map((life) => [`${life.name} ${life.events[0].kind} ${formatLocation(life.events[0].loc)}`, life]),
    ).values(),
  ];
}

export const labelOf = ({ kind, name, when }: LifeEvent): string =>
  kind === "drop" ? `drop ${name}${when ? ` ${when}` : ""}` : kind;
