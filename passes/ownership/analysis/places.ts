// Places as a root and a path, what ops do to them, and the one test of whether two of them overlap.

import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { appended, NONE } from "../../../dialect/ir/lists.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { contentType, type Type } from "../../../dialect/ir/types.ts";
import { roleOf } from "../../../dialect/ops/definition.ts";
import type { OpName } from "../../../dialect/ops/table.ts";

export interface Projection {
  readonly kind: "field" | "payload" | "element" | "access";
  /** Of the field or the case. */
  readonly index: number;
  /** The type that it is applied to. */
  readonly whole: Type;
  readonly op: Operation;
}

/** The root is a variable, or an SSA value; with an empty path, that value itself. */
export interface Place {
  readonly root: Value;
  readonly path: readonly Projection[];
  readonly type: Type;
}

export const isProjection = (op: Operation): boolean => op.definition.operands[0]?.role === "projects";

const PROJECTIONS: Partial<Record<OpName, Projection["kind"]>> = {
  "nadyaCore.field": "field",
  "nadyaCore.payload": "payload",
  "nadyaCore.element": "element",
  "nadyaCore.access": "access",
};

export function placeOf(value: Value): Place {
  if (!value.op || !isProjection(value.op)) return { root: value, path: NONE, type: contentType(value.type) };
  let path: Projection[] = [];
  let root = value;
  for (let op = root.op; op && isProjection(op); op = root.op) {
    root = op.operands[0];
    const kind = PROJECTIONS[op.name] as Projection["kind"];
    const index = kind === "field" || kind === "payload" ? op.integer("index") : 0;
    path = appended(path, { kind, index, whole: contentType(root.type), op });
  }
  return { root, path: path.reverse(), type: contentType(value.type) };
}

export const isAccess = (step: Projection): boolean => step.kind === "access";
export const isSharedAccess = ({ whole }: Projection): boolean => whole.kind === "ref" && !whole.mutable;
export const isField = (step: Projection): boolean => step.kind === "field";
export const accessCount = (path: readonly Projection[]): number =>
  path.length === 0 ? 0 : path.filter(isAccess).length;

/** Whether `path` goes the way of `prefix`, to its end. Any two elements count as the same. */
export const startsWith = (path: readonly Projection[], prefix: readonly Projection[]): boolean =>
  prefix.length <= path.length &&
  prefix.every((step, at) => step.kind === path[at].kind && step.index === path[at].index);

/** Two places of one root overlap unless their paths part at different fields. */
export function overlaps(a: Place, b: Place): boolean {
  if (a.root !== b.root) return false;
  for (let at = 0; at < a.path.length && at < b.path.length; at++) {
    if (a.path[at].index !== b.path[at].index) return !isField(a.path[at]);
  }
  return true;
}

/** Whether a place is destroyed with the one `depth` steps along its path, or a written drop can reach it then. */
export function goesWith({ path }: Place, depth: number, facts: TypeFacts): boolean {
  const rest = path.slice(depth);
  const firstAccess = rest.findIndex(isAccess);
  return firstAccess < 0 || rest.slice(0, firstAccess).some(({ whole }) => facts.writtenDrop(whole));
}

/** Whether the two are one place for certain. */
export const isSamePlace = (a: Place, b: Place): boolean =>
  a.root === b.root &&
  a.path.length === b.path.length &&
  startsWith(a.path, b.path) &&
  a.path.every((step, at) => step.kind !== "element" || step.op === b.path[at].op);

export type ActionKind = "read" | "lend" | "lendMutably" | "write" | "update" | "move" | "end";

export interface Action {
  readonly kind: ActionKind;
  readonly place: Place;
  readonly operand: Value;
  readonly op: Operation;
}

/** Whether it may change the place, or let someone else change it. */
export const isChange = ({ kind }: Action): boolean => kind !== "read" && kind !== "lend" && kind !== "end";

/** Whether it changes only the elements of a tensor. */
export const isFill = ({ kind, op }: Action): boolean => kind === "update" && roleOf(op, 0) === "fills";

/** The place that a tensor value shows: the source of a `read`, or else the value itself. */
export const placeShownBy = (value: Value): Place => placeOf(value.definedBy("nadyaCore.read")?.operands[0] ?? value);

/** Whether a value must be consumed, unlike the result of a `read`. */
export const isOwned = (value: Value): boolean => !value.definedBy("nadyaCore.read");

function actionKind(op: Operation, index: number, facts: TypeFacts): ActionKind | undefined {
  switch (roleOf(op, index)) {
    case "reads":
      return "read";
    case "consumes": {
      const { type } = op.operands[index];
      return type.kind === "lvalue" || !facts.isTrivial(type) ? "move" : "read";
    }
    case "borrows":
      return op.has("mut") ? "lendMutably" : "lend";
    case "writes":
      return "write";
    case "updates":
    case "fills":
      return "update";
    case "ends":
      return "end";
    case "projects":
      // Naming a part counts where the part is used.
      return op.result.users.length === 0 ? "read" : undefined;
  }
}

const isNumberOrCode = ({ kind }: Type): boolean =>
  kind === "int" ||
  kind === "index" ||
  kind === "float" ||
  kind === "complex" ||
  kind === "vector" ||
  kind === "function";

/** What an op does to places and to values that are more than numbers; not what the ops of its region do. */
export function actionsOf(op: Operation, facts: TypeFacts): readonly Action[] {
  let actions: readonly Action[] = NONE;
  for (let index = 0; index < op.operands.length; index++) {
    const operand = op.operands[index];
    const kind = isNumberOrCode(operand.type) ? undefined : actionKind(op, index, facts);
    if (kind) actions = appended(actions, { kind, place: placeOf(operand), operand, op });
  }
  return actions;
}

/** The ops that use a place or any part of it, other than to name a part. */
export function usersOfParts(place: Value, into: Operation[] = []): Operation[] {
  for (const user of place.users) {
    if (isProjection(user) && user.operands[0] === place) usersOfParts(user.result, into);
    else into.push(user);
  }
  return into;
}
