// The life of each variable, as a list of events at places in the source.

import { opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { compareLocations, formatLocation, type Location } from "../../dialect/ir/location.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { displayType } from "../../dialect/ir/types.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import { actionsOf, isAccess, usersOfParts } from "../../passes/ownership/analysis/places.ts";
import { spellPlace } from "../../passes/ownership/names.ts";

export interface LifeEvent {
  readonly kind: "push" | "borrow" | "mutable borrow" | "move" | "copy" | "assign" | "drop";
  /** The variable or the part of it, as the program would write it. */
  readonly name: string;
  readonly loc: Location;
}

export interface Life {
  /** Empty for a temporary. */
  readonly name: string;
  /** One for each instance of a template. */
  readonly types: string[];
  /** A number or the like that is never borrowed, whose life changes nothing. */
  isPlain: boolean;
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

/** By the root of its places. The instances of a template share their lives. */
export function livesOf(module: Module): Map<Value, Life> {
  const { facts } = module;
  const [lives, byPlace] = [new Map<Value, Life>(), new Map<string, Life>()];
  const note = ({ events }: Life, event: LifeEvent): void => {
    if (
      !events.some(
        ({ kind, name, loc }) => kind === event.kind && name === event.name && compareLocations(loc, event.loc) === 0,
      )
    )
      events.push(event);
  };
  for (const op of module.functions().flatMap((func) => (func.has(MARK.library) ? [] : opsWithin(func)))) {
    if (op.name === "nadyaCore.push" && op.string("origin") !== "captures") {
      const [name, { type }] = [op.string("name"), op.operands[0]];
      const key = `${name} ${formatLocation(op.loc)}`;
      const life = byPlace.get(key) ?? { name, types: [], isPlain: true, events: [], lastLine: op.loc.line };
      if (!life.types.includes(displayType(type))) life.types.push(displayType(type));
      life.isPlain &&=
        facts.isTrivial(type) &&
        !facts.holdsBorrows(type) &&
        !usersOfParts(op.result).some((user) => user.name === "nadyaCore.borrow");
      note(life, { kind: "push", name, loc: op.loc });
      byPlace.set(key, life);
      lives.set(op.result, life);
    }
    for (const { kind, place } of actionsOf(op, facts)) {
      const life = lives.get(place.root);
      if (!life || kind === "end") continue;
      life.lastLine = Math.max(
        life.lastLine,
        op.name === "nadyaCore.drop" ? (op.loc.endLine ?? op.loc.line) : op.loc.line,
      );
      // Reborrows and copies of numbers are everywhere, and tell nothing.
      const isDirect = op.name === "nadyaCore.borrow" && !place.path.some(isAccess);
      const event = isDirect ? (kind === "lend" ? "borrow" : "mutable borrow") : KINDS[op.name];
      if (event && !(event === "copy" && facts.isTrivial(place.type)))
        note(life, { kind: event, name: spellPlace(module, place) || "a temporary", loc: op.loc });
    }
  }
  return lives;
}
