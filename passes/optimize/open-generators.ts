// open-generators: `tensor(shape, f)` becomes index loops where `f` indexes tensors, but cannot be inlined in a body.
//
//   %t = tensor.generate %n { func.call @f(%i) }   =>   %t = nadyaCore.push (tensor.generate %n { 0 } {unset})
//                                                       loop %i:  nadyaCore.assign %t[%i], func.call @f(%i)
//
// `f` may then have branches and tensors of its own, and still be inlined and have its checks hoisted. Always legal.

import { denseAttr } from "../../dialect/attributes.ts";
import { tidyBlocks } from "../../dialect/cfg.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir.ts";
import { MARK, type Module } from "../../dialect/module.ts";
import { buildGenerate, Cloner, expandOps } from "../../dialect/rewrite.ts";
import { elementType, I32, type Type } from "../../dialect/types.ts";
import { bodyOf, extractsOf } from "../analysis/indexing.ts";
import { isIndexing } from "../analysis/loops.ts";
import { LoopBuilder } from "../lower/tensors/loop-builder.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { fitsInBody } from "./inline.ts";

export const openGenerators: Pass = {
  name: "open-generators",
  summary: "Turns generators that call a function with branches or tensors into index loops.",
  run: eachFunction((func, { module, options }) => {
    const chosen = new Set(func.blocks.flatMap((block) => block.ops()).filter((op) => gainsFromLoops(module, op)));
    if (chosen.size === 0) return;
    const builder = new LoopBuilder(module, func, options);
    expandOps(builder, func, (op) => {
      if (chosen.has(op)) op.result.replaceAllUsesWith(fillByLoops(builder, op));
      return chosen.has(op);
    });
    tidyBlocks(func);
  }),
};

function gainsFromLoops(module: Module, op: Operation): boolean {
  if (op.name !== "tensor.generate" || extractsOf(op).length > 0) return false;
  return bodyOf(op)
    .ops()
    .filter(({ name }) => name === "func.call")
    .map((call) => module.lookup(call.string("callee")) as Operation)
    .some(
      (callee) => !fitsInBody(module, callee) && opsWithin(callee).some((inner) => isIndexing(inner) || inner.region),
    );
}

function fillByLoops(builder: LoopBuilder, generate: Operation): Value {
  const { operands: extents, result } = generate;
  const blank = buildGenerate(builder, extents, result.type, (inner) =>
    inner.constant(0, elementType(result.type) as Type),
  );
  blank.attributes[MARK.unset] = true;
  const tensor = builder.value("nadyaCore.push", [blank.result], { mut: true });
  const in_bounds = denseAttr(I32, [...extents.keys()]);
  builder.nest(extents, [], (indices) => {
    const element = new Cloner().bodyAt(builder, generate, indices);
    builder.create("nadyaCore.assign", [
      builder.value("nadyaCore.element", [tensor, ...indices], { in_bounds }),
      element,
    ]);
  });
  return builder.value("nadyaCore.move", [tensor]);
}
