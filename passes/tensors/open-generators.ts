// open-generators: `tensor(shape, f)` becomes index loops where `f` indexes tensors, but cannot be inlined in a body.
//
//   %t = tensor.generate %n { func.call @f(%i) }   =>   %t = nadyaCore.push (tensor.generate %n { 0 } {unset})
//                                                       loop %i:  nadyaCore.assign %t[%i], func.call @f(%i)
//
// `f` may then have branches and tensors of its own, and still be inlined and have its checks hoisted. Always legal.

import { denseAttr } from "../../dialect/ir/attributes.ts";
import { type Operation, opsWithin, statementsWithin, type Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { buildGenerate, Cloner, expandOps } from "../../dialect/ir/rewrite.ts";
import { I32, scalarIn } from "../../dialect/ir/types.ts";
import { bodyOf, extractsOf } from "../indices/generators.ts";
import { isIndexing } from "../indices/loops.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { fitsInBody } from "../values/inline.ts";
import { LoopBuilder } from "./lowering/loop-builder.ts";

export const openGenerators: Pass = {
  name: "open-generators",
  summary: "Turns generators that call a function with branches or tensors into index loops.",
  run: eachFunction((func, { module, options }) => {
    const chosen = new Set(statementsWithin(func).filter((op) => gainsFromLoops(module, op)));
    if (chosen.size === 0) return;
    const builder = new LoopBuilder(module, func, options);
    expandOps(builder, func, (op) => {
      if (chosen.has(op)) op.result.replaceAllUsesWith(fillByLoops(builder, op));
      return chosen.has(op);
    });
  }),
};

function gainsFromLoops(module: Module, op: Operation): boolean {
  if (op.name !== "tensor.generate" || extractsOf(op).length > 0) return false;
  return bodyOf(op)
    .ops()
    .filter(({ name }) => name === "func.call")
    .map((call) => module.lookup(call.string("callee")) as Operation)
    .some(
      (callee) =>
        !fitsInBody(module, callee) && opsWithin(callee).some((inner) => isIndexing(inner) || inner.is.perElement),
    );
}

function fillByLoops(builder: LoopBuilder, generate: Operation): Value {
  const { operands: extents, result } = generate;
  const element = scalarIn(result.type);
  const blank = buildGenerate(builder, extents, element, () => builder.constant(0, element));
  (blank.op as Operation).attributes[MARK.unset] = true;
  const tensor = builder.value("nadyaCore.push", [blank], { mut: true });
  const in_bounds = denseAttr(I32, [...extents.keys()]);
  builder.nest(extents, [], (indices) => {
    const [value] = new Cloner().inline(builder, bodyOf(generate), indices);
    builder.create("nadyaCore.assign", [
      builder.value("nadyaCore.element", [tensor, ...indices], { in_bounds }),
      value,
    ]);
  });
  return builder.value("nadyaCore.move", [tensor]);
}
