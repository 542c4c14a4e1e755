// Part of elide-copies: a tensor that is only read after it is copied, until it dies, is read from the copy instead.
//
//   %v = nadyaCore.push (nadyaCore.copy %u)          %v = nadyaCore.push (nadyaCore.move %u)
//   %0 = tensor.generate … %u …                =>    %0 = tensor.generate … %v …
//   nadyaCore.drop %u;  store_slice %v, %0           store_slice %v, %0
//
// That is how a stencil keeps its border. Legal when the copy does not change before the source's last read.

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { actionsOf, isChange, placeOf, placeShownBy } from "../ownership/analysis/places.ts";
import type { Interference } from "./interference.ts";

const MAX_DISTANCE = 1000;

export function handOver(module: Module, interference: Interference, copy: Operation): boolean {
  const [[source], push] = [copy.operands, copy.next as Operation];
  const isVariable = source.definedBy("nadyaCore.push") && !interference.isExposed(placeOf(source));
  if (!isVariable || push.name !== "nadyaCore.push" || push.operands[0] !== copy.result) return false;

  const readers: Operation[] = [];
  /** The source, and what has been read or projected from it since the copy. */
  const names = new Set<Value>([source]);
  const isOfSource = (value: Value): boolean => placeShownBy(value).root === source;
  let hasChanged = false;
  for (let op = push.next, left = MAX_DISTANCE; op && left > 0; op = op.next, left--) {
    const isEnd = (op.name === "nadyaCore.drop" || op.name === "nadyaCore.assign") && op.operands[0] === source;
    if (isEnd && !op.has("conditional") && !op.has("init")) {
      for (const reader of readers) reader.setOperand(0, push.result);
      if (op.name === "nadyaCore.drop") op.erase();
      else op.attributes.init = true;
      copy.replaceWith(Builder.before(module, copy).value("nadyaCore.move", [source]));
      return true;
    }
    hasChanged ||= interference.changes(op, placeOf(push.result));
    for (const user of [op, ...opsWithin(op)].filter(({ operands }) => operands.some(isOfSource))) {
      const isNew = user.operands.filter(isOfSource).every((operand) => names.has(operand));
      const changes = actionsOf(user, module.facts).some((action) => isChange(action) && isOfSource(action.operand));
      if (hasChanged || !isNew || changes || user.operands.lastIndexOf(source) > 0) return false;
      if (user.operands[0] === source) readers.push(user);
      for (const result of user.results) names.add(result);
    }
  }
  return false;
}
