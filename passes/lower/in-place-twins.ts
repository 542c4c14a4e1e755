// Part of wrap-exports: lets an exported function work on the caller's own tensor, which it must never free.
//
// `x *= k` and `x <- x + y` replace `x`. But the new shape is `x`'s, or a broadcast of it, which no such assignment can
// undo and which C's tensor cannot take. So a twin of the function stores the elements, and panics if the shape differs.

import { storeAt } from "../../dialect/expansions/tensors.ts";
import { symbolAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation, Region, Value } from "../../dialect/ir/graph.ts";
import { type Module, signatureOf, symbolName } from "../../dialect/ir/module.ts";
import { Cloner, compareIntegers } from "../../dialect/ir/rewrite.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { rankOf } from "../../dialect/ir/types.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import { isSamePlace, placeOf, placeShownBy } from "../ownership/analysis/places.ts";

/** The ops that may change more than the elements behind a borrow, and the calls that it is passed on to. */
function usesOfWhole(value: Value): { op: Operation; index: number }[] {
  return [...new Set(value.users)].flatMap((op) =>
    op.operands.flatMap((operand, index) => {
      if (operand !== value || op.name === "nadyaCore.element" || roleOf(op, index) === "fills") return [];
      const passesOn =
        op.name === "nadyaCore.push" ||
        op.name === "nadyaCore.access" ||
        (op.name === "nadyaCore.borrow" && op.has("mut"));
      return passesOn
        ? usesOfWhole(op.result)
        : ["reads", "borrows", "ends"].includes(roleOf(op, index))
          ? []
          : [{ op, index }];
    }),
  );
}

function keepsOrBroadcastsShape({ name, operands: [target, value] }: Operation): boolean {
  if (name !== "nadyaCore.assign" || !value.definedBy("tensor.generate")) return false;
  const madeFrom = ({ op }: Value): readonly Value[] => {
    if (op?.name === "nadyaCore.broadcast") return op.operands;
    const generate = op?.name === "nadyaCore.dim" ? op.operands[0].definedBy("tensor.generate") : undefined;
    return generate ? [generate.operands[op?.integer("axis") ?? 0]] : [];
  };
  return (value.op as Operation).operands.every((extent, axis) =>
    reachable([extent], madeFrom).some(
      ({ op }) =>
        op?.name === "nadyaCore.dim" &&
        op.integer("axis") === axis &&
        isSamePlace(placeShownBy(op.operands[0]), placeOf(target)),
    ),
  );
}

const parameterOf = (module: Module, { op, index }: { op: Operation; index: number }): Value | undefined =>
  op.name === "func.call" ? module.lookup(op.string("callee"))?.blocks[0]?.args[index] : undefined;

/** What may replace the tensor behind a parameter, here and in the functions that it is passed on to. */
export function replacements(module: Module, parameter: Value): "none" | "in place" | "any" {
  const parameters = reachable([parameter], (value) =>
    usesOfWhole(value).flatMap((use) => parameterOf(module, use) ?? []),
  );
  const others = parameters.flatMap(usesOfWhole).filter((use) => !parameterOf(module, use));
  return others.length === 0
    ? "none"
    : others.every(({ op, index }) => index === 0 && keepsOrBroadcastsShape(op))
      ? "in place"
      : "any";
}

/** For a parameter whose replacements are "in place". `name` is the export's, for the panic. */
export function inPlaceTwin(
  module: Module,
  func: Operation,
  index: number,
  name: string,
  twins = new Map<Value, Operation>(),
): Operation {
  const parameter = func.blocks[0].args[index];
  const known = twins.get(parameter);
  if (known) return known;
  const twin = module.addFunction(module.freshSymbol(`${symbolName(func)}.in_place`), signatureOf(func), func.loc);
  twins.set(parameter, twin);
  const [entry] = new Cloner().blocksInto(twin.region as Region, func.blocks);
  for (const use of usesOfWhole(entry.args[index])) {
    const { op } = use;
    if (op.name === "func.call") {
      op.attributes.callee = symbolAttr(
        symbolName(inPlaceTwin(module, module.lookup(op.string("callee")) as Operation, use.index, name, twins)),
      );
      continue;
    }
    const builder = Builder.before(module, op);
    storeBack(builder, op.operands[0], op.operands[1], name);
    builder.create("nadyaCore.drop", [op.operands[1]]);
    op.erase();
  }
  return twin;
}

/** Stores the elements of a tensor in one that belongs to C. */
export function storeBack(builder: Builder, target: Value, tensor: Value, name: string): void {
  const axes = Array.from({ length: rankOf(tensor.type) }, (_, axis) => axis);
  for (const axis of axes) {
    const [old, made] = [target, tensor].map((whole) => builder.value("nadyaCore.dim", [whole], { axis }));
    builder.create("nadyaCore.check", [compareIntegers(builder, "eq", old, made), old, made], {
      message: `\`${name}\` changed the extent of axis ${axis} of a tensor from C, from {} to {}`,
    });
  }
  storeAt(builder, target, tensor);
}
