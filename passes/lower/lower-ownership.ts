// lower-ownership: spells out what each copy and drop does, and gives each conditional drop a flag.
//
//   %1 = nadyaCore.copy %x           =>   %t = nadyaCore.push (nadyaCore.read %x);  call @own.T(&mut %t);  %1 = move %t
//   nadyaCore.drop %x {conditional}  =>   if (%x.live) call @drop.T(&mut %x)
//
// Afterwards `copy`, `move` and `read` are plain loads, `assign` is a plain store, and no op owns anything.
// It needs drops to be in.

import { Helpers } from "../../dialect/expansions/parts.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { buildIf, expandOps } from "../../dialect/ir/rewrite.ts";
import { BOOL, contentType } from "../../dialect/ir/types.ts";
import type { Lifespan } from "../ownership/analysis/lifespans.ts";
import { localLifespan } from "../ownership/analysis/lifespans.ts";
import { actionsOf, isSamePlace, type Place, placeOf, startsWith, usersOfParts } from "../ownership/analysis/places.ts";
import type { Pass } from "../pass.ts";
import { Glue } from "./glue.ts";

export const lowerOwnership: Pass = {
  name: "lower-ownership",
  summary: "Turns copies and drops into calls of glue, with flags where paths disagree.",
  run: ({ module }) => {
    const helpers = new Helpers(module);
    const glue = new Glue(module, helpers);
    for (const func of module.functions()) {
      for (const op of opsWithin(func)) if (op.name === "nadyaCore.alloca") forgetDrops(module, op.result);
      const flags = addFlags(module, func);
      const builder = new Builder(module, func.blocks[0], func.loc);
      expandOps(builder, func, (op) => lowerOp(builder, glue, op, flags.get(op)));
    }
    helpers.finish();
  },
};

/** A tensor in the frame has nothing to free. */
function forgetDrops({ facts }: Module, tensor: Value): void {
  for (const drop of (localLifespan(tensor, facts) as Lifespan).drops) drop.erase();
}

/** The operand as a place: itself, or a new variable with its bytes. */
export const inPlace = (builder: Builder, operand: Value): Value =>
  operand.type.kind === "lvalue" ? operand : builder.value("nadyaCore.push", [operand], { mut: true });

function lowerOp(builder: Builder, glue: Glue, op: Operation, flag: Value | undefined): boolean {
  const { facts } = builder.module;
  const [operand] = op.operands;
  switch (op.name) {
    case "nadyaCore.copy": {
      if (facts.isTrivial(op.result.type)) return false;
      const twin = inPlace(builder, builder.value("nadyaCore.read", [operand]));
      glue.apply(builder, "own", twin);
      op.result.replaceAllUsesWith(builder.value("nadyaCore.move", [twin]));
      return true;
    }
    case "nadyaCore.drop": {
      if (!facts.needsDrop(contentType(operand.type))) return true;
      const hook = operand.type.kind === "opaque" && facts.writtenDrop(operand.type);
      const drop = (): void =>
        void (hook ? builder.call(hook, [operand]) : glue.apply(builder, "drop", inPlace(builder, operand)));
      if (flag) buildIf(builder, builder.value("nadyaCore.copy", [flag]), drop);
      else drop();
      return true;
    }
    case "nadyaCore.assign":
      if (!op.has("init")) glue.apply(builder, "drop", operand);
      op.attributes.init = true;
      return false;
    default:
      return op.name === "nadyaCore.scope_end";
  }
}

/** Gives each conditionally dropped place a variable that says whether it is full. The result is by drop. */
function addFlags(module: Module, func: Operation): Map<Operation, Value> {
  const flags = new Map<Operation, Value>();
  const byRoot = new Map<Value, { place: Place; flag: Value }[]>();
  for (const drop of opsWithin(func).filter((op) => op.has("conditional"))) {
    const place = placeOf(drop.operands[0]);
    const known = byRoot.get(place.root) ?? [];
    byRoot.set(place.root, known);
    if (!known.some((other) => isSamePlace(other.place, place))) known.push({ place, flag: addFlag(module, place) });
    flags.set(drop, known.find((other) => isSamePlace(other.place, place))?.flag as Value);
  }
  return flags;
}

function addFlag(module: Module, place: Place): Value {
  const push = place.root.op as Operation;
  const users = new Set(usersOfParts(place.root));
  const start = Builder.after(module, push);
  const flag = start.value("nadyaCore.push", [start.constant(1, BOOL)], {
    mut: true,
    name: `${push.string("name")}.live`,
  });
  for (const user of users) {
    for (const action of actionsOf(user, module.facts)) {
      const isAbout = action.place.root === place.root && startsWith(place.path, action.place.path);
      if (!isAbout || (action.kind !== "move" && action.kind !== "write")) continue;
      const builder = Builder.after(module, user);
      builder.create("nadyaCore.assign", [flag, builder.constant(action.kind === "write", BOOL)]);
    }
  }
  return flag;
}
