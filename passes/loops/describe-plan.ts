// What --remarks says of a nest.

import type { Note } from "../../dialect/ir/diagnostics.ts";
import { formatLocation } from "../../dialect/ir/location.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { distinct } from "../indices/affine.ts";
import { placeOf } from "../ownership/analysis/places.ts";
import { describePlace } from "../ownership/names.ts";
import type { Change, Planner } from "./choose/plan.ts";
import type { Access } from "./nest/dependences.ts";

const WORDS: Record<Change, (size?: number) => string> = {
  split: () => "its range is split",
  distributed: () => "it is distributed over its body",
  interchanged: () => "it is moved inward",
  jammed: (size) => `it is unrolled ${size} times and jammed`,
  vectorised: (size) => `it runs as vectors, ${size} iterations at a time`,
  packed: () => "what each of its blocks reads is packed",
  fused: () => "it is fused with the loop before it",
};

export function describePlan(module: Module, { decisions, obstacles }: Planner): [string, { notes: Note[] }] {
  const nameOf = ({ cell: { storage } }: Access): string =>
    storage.place ? describePlace(module, placeOf(storage.place)) : "a variable";
  const verb = ({ writes }: Access): string => (writes ? "written" : "read");
  const notes = [
    ...decisions.map(({ change, size, loc }) => ({ message: WORDS[change](size), loc })),
    ...obstacles.flatMap(([first, second]) => [
      { message: `${nameOf(first)} is ${verb(first)} here`, loc: first.cell.loc },
      {
        message: `and the same element may then be ${verb(second)} here, which fixes their order`,
        loc: second.cell.loc,
      },
    ]),
  ];
  const changes = [...new Set(decisions.map(({ change }) => change))];
  const outcome =
    changes.length > 0
      ? `is ${new Intl.ListFormat("en-GB").format(changes)}`
      : obstacles.length > 0
        ? "keeps its order, for a dependence"
        : "is in its best order";
  const once = distinct(notes.map((note) => ({ note, key: `${formatLocation(note.loc)}${note.message}` })));
  return [`this nest has one bounds test, and ${outcome}`, { notes: once.map(({ note }) => note) }];
}
