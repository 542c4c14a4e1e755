// check-places: what may be done to a place, whatever came before (language rules 4.1 and 4.3).
//
//   %x = nadyaCore.push %0 {name = "x"}
//   nadyaCore.assign %x, %1              // immutable: `x` is not declared `mut`
//
// It reports `immutable`, `not-copyable`, `move-out-of-borrow` and `move-out-of-drop`, and changes nothing.

import type { Details } from "../../dialect/ir/diagnostics.ts";
import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { displayType } from "../../dialect/ir/types.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import {
  type Action,
  actionsOf,
  isAccess,
  isChange,
  isField,
  isOwned,
  isSharedAccess,
  usersOfParts,
} from "./analysis/places.ts";
import {
  captureOf,
  constantNameOf,
  describePlace,
  isWritableCapture,
  originOf,
  spellPlace,
  variableOf,
} from "./names.ts";

export const checkPlaces: Pass = {
  name: "check-places",
  summary: "Refuses writes to immutable places, copies of move-only values, and moves out of borrows.",
  isCheck: true,
  run: eachFunction((func, context) => {
    for (const op of opsWithin(func)) {
      if (op.name === "nadyaCore.push" && !func.has(MARK.partial)) checkGuard(op, context);
      for (const action of actionsOf(op, context.module.facts)) {
        if (action.kind === "move") checkMove(action, context);
        else if (isChange(action)) checkWrite(action, context);
        else if (op.name === "nadyaCore.copy") checkCopy(action, context);
      }
    }
  }),
};

function checkWrite(action: Action, { module, diagnostics }: PassContext): void {
  const { kind, place, op } = action;
  const obstacle = writeObstacle(action, module);
  if (!obstacle) return;
  const name = describePlace(module, place);
  const isCall = op.results[0]?.users.some((user) => user.name === "nadyaCore.code");
  const attempt =
    kind === "write"
      ? `assign to ${name}`
      : isCall
        ? `call the \`mut\` function ${name}`
        : kind === "update"
          ? `change ${name}`
          : `borrow ${name} mutably`;
  diagnostics.error("immutable", op.loc, `cannot ${attempt}: ${obstacle.reason}`, obstacle);
}

function writeObstacle({ kind, place }: Action, module: Module): (Details & { reason: string }) | undefined {
  const { root, path } = place;
  if (root.op?.has("mut") && !path.some(isAccess)) return undefined;
  const [name, origin] = [variableOf(place), originOf(place)];
  if (constantNameOf(place))
    return { reason: `\`${name}\` is a constant`, help: `make a copy with \`let mut x = ${name}\`` };
  const notes =
    name && origin !== "captures" && root.op ? [{ message: `\`${name}\` is declared here`, loc: root.op.loc }] : [];
  const isCapture = captureOf(place) !== undefined;
  const isShared = path.some(isSharedAccess);
  if (isCapture && (isShared || !(isWritableCapture(place) || path.slice(2).some(isAccess)))) {
    const help = `capture it as \`lambda[&mut ${name}]\` to change the original, or \`lambda[mut ${name}]\` to change a copy; a \`let f x =\` has no such list, but can take a \`&mut\` parameter`;
    return { reason: `\`${name}\` is a read-only capture`, help };
  }
  if (origin === "view")
    return { reason: `\`${name}\` is a view`, notes, help: "bind it through a `&mut`, or make a copy with `let mut`" };
  if (isShared)
    return { reason: "it is behind a shared borrow", notes, help: "only a `&mut` lets its target be changed" };
  if (path.some(isAccess) || root.op?.has("mut")) return undefined;
  if (origin === "counter")
    return { reason: `\`${name}\` is a loop's counter`, notes, help: "use a `while` loop with a `let mut` variable" };
  const declaration =
    origin === "parameter" ? `declare the parameter as \`mut ${name}\`` : `declare it with \`let mut ${name}\``;
  const isLentAgain = kind === "lendMutably" && place.type.kind === "ref" && place.type.mutable;
  const help = isLentAgain
    ? `it is a \`&mut\` already, so write just \`${spellPlace(module, place)}\`; only to point it elsewhere, ${declaration}`
    : declaration;
  return name ? { reason: `\`${name}\` is not declared \`mut\``, notes, help } : { reason: "it is not mutable" };
}

function checkCopy({ place, op }: Action, { module, diagnostics }: PassContext): void {
  const { facts } = module;
  if (facts.isCopyable(place.type)) return;
  const obstacle = facts.copyObstacle(place.type) ?? place.type;
  const text = spellPlace(module, place) || "…";
  const canMove = place.path.every((step) => isField(step) && !facts.writtenDrop(step.whole));
  const couldCopy = obstacle.kind === "struct" && facts.fields(obstacle).every((field) => facts.isCopyable(field));
  const otherTraits = facts.writtenDrop(obstacle) ? " | Drop" : "";
  const written = (form: string): string => `\`${isCapturing(op) ? `lambda[${form}]` : form}\``;
  const fixes = [
    `borrow it with ${written(`&${text}`)}`,
    canMove ? `give it away with ${written(`move(${text})`)}` : "take it out with `swap` or `replace`",
    ...(couldCopy ? [`declare \`type ${obstacle.name.replace(/<.*/, "")} with Copy${otherTraits}\``] : []),
  ];
  const why =
    obstacle.kind === "struct"
      ? "is not declared `with Copy`"
      : obstacle.kind === "opaque"
        ? "is declared with no `copy`"
        : "can write, so only one may exist";
  diagnostics.error(
    "not-copyable",
    op.loc,
    `${describePlace(module, place)} would be copied here, but \`${displayType(place.type)}\` is move-only`,
    {
      notes: [{ message: `\`${displayType(obstacle)}\` ${why}` }],
      help: fixes.join(", or "),
    },
  );
}

/** Whether an op's result goes into the captures of a closure. */
function isCapturing(op: Operation): boolean {
  let [user] = op.result.users;
  while (user?.name === "nadyaCore.insert" || user?.name === "nadyaCore.make") [user] = user.result.users;
  return user?.name === "nadyaCore.closure";
}

function checkMove({ place, op }: Action, { module, diagnostics }: PassContext): void {
  const { facts } = module;
  if (!isOwned(place.root))
    diagnostics.error("invalid-ownership", op.loc, `${op.name} consumes the result of a read, which owns nothing`);
  const outer = place.path.find((step) => !isField(step)) ?? place.path.find(({ whole }) => facts.writtenDrop(whole));
  if (!outer) return;
  const name = describePlace(module, place);
  const other = place.path.some(isSharedAccess)
    ? "borrow it"
    : "put another value in its place with `replace` or `swap`";
  const help = `${facts.isCopyable(place.type) ? "leave out `move` to copy it, or " : ""}${other}`;
  if (isField(outer)) {
    diagnostics.error(
      "move-out-of-drop",
      op.loc,
      `cannot move ${name} out of a \`${displayType(outer.whole)}\`, whose written drop needs every field`,
      { help },
    );
    return;
  }
  const origins: Record<string, string> = {
    view: "it is a view",
    captures: "it is captured, and the lambda may be called again",
  };
  const reason =
    origins[originOf(place)] ??
    (isAccess(outer) ? "it is behind a borrow" : `it is ${outer.kind === "element" ? "an element" : "a payload"}`);
  diagnostics.error("move-out-of-borrow", op.loc, `cannot move out of ${name}: ${reason}`, { help });
}

/** A lock or a timer that nothing uses is dropped right after its `let`, which is seldom what was meant. */
function checkGuard(push: Operation, { module, diagnostics }: PassContext): void {
  const name = push.string("name");
  if (!module.facts.writtenDrop(push.operands[0].type) || !name || name.startsWith("_")) return;
  if (push.has("scoped") || push.has("origin") || usersOfParts(push.result).length > 0) return;
  diagnostics.warning("unused-guard", push.loc, `\`${name}\` is never used, so its drop runs at once`, {
    help: `put \`attr[Scoped]\` before its \`let\` or its \`type\` to keep it until the block ends, or name it \`_${name}\` if this is meant`,
  });
}
