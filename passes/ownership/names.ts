// Places in the program's own words, for messages.
import type { Operation } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import type { Place } from "./analysis/places.ts";

function functionOf(op: Operation): Operation {
  let func = op;
  while (func.name !== "func.func" && func.parent) func = func.parent;
  return func;
}

/** What the root of a place stands for: `parameter`, `view`, `counter`, `captures`, or nothing special. */
export const originOf = ({ root }: Place): string => root.op?.string("origin") ?? "";

/** The number of the capture that a place lies in, if it lies in one. */
export const captureOf = (place: Place): number | undefined =>
  originOf(place) === "captures" ? place.path[1]?.index : undefined;

export const isWritableCapture = (place: Place): boolean =>
  functionOf(place.root.op as Operation)
    .dense(MARK.writable)
    .includes(captureOf(place) ?? -1);

/** The name of the constant that a place lies in, if it lies in one. */
export const constantNameOf = ({ root }: Place): string | undefined =>
  root.op?.name === "nadyaCore.borrow_global"
    ? /(\p{L}[\p{L}\p{N}_]*)[.\d]*$/u.exec(root.op.string("global"))?.[1]
    : undefined;

/** The variable, constant or capture that a place starts at; empty for a temporary. */
export function variableOf(place: Place): string {
  const capture = captureOf(place);
  const push = place.root.op ?? place.root.users.find((user) => user.name === "nadyaCore.push");
  if (capture === undefined) return constantNameOf(place) ?? push?.string("name") ?? "";
  return String(functionOf(place.root.op as Operation).list(MARK.captures)[capture] ?? "");
}

/** Such as `left.data`, or nothing for a temporary. */
export function spellPlace({ facts }: Module, place: Place): string {
  let text = variableOf(place);
  if (text === "") return "";
  const hidden =
    captureOf(place) !== undefined
      ? 2 + Number(place.path[2]?.kind === "access")
      : Number(originOf(place) === "view" || constantNameOf(place) !== undefined);
  const path = place.path.slice(hidden);
  path.forEach(({ kind, index, whole }, at) => {
    if (kind === "element") text += "[…]";
    else if (kind !== "access") text += `.${facts.fieldName(whole, index)}`;
    else if (path.slice(at).every((step) => step.kind === "access")) text = `@${text}`;
  });
  return text;
}

export function describePlace(module: Module, place: Place): string {
  const text = spellPlace(module, place);
  return text
    ? `\`${text}\``
    : place.path.some(({ kind }) => kind === "access")
      ? "the target of this borrow"
      : "a temporary value";
}
