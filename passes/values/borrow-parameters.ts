// borrow-parameters: a parameter that a function only reads is passed by borrow, if some caller has to copy for it.
//
//   func.func @norm(%t: tensor)               func.func @norm(%t: ref<tensor>) { copy (access %t) … }
//   func.call @norm(nadyaCore.copy %x)   =>   %0 = push (copy %x);  func.call @norm(&%0);  drop %0
//
// elide-copies then removes both copies. Legal when every use of the function is a call. The caller's drop comes
// later than the callee's did, so a type whose drop can be observed needs a copy that will go at every call.

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { type Module, signatureOf, symbolName } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { functionType, refType } from "../../dialect/ir/types.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { readOnlyLifespan } from "../ownership/analysis/lifespans.ts";
import { type Action, placeOf } from "../ownership/analysis/places.ts";
import { countUses } from "../ownership/call-graph.ts";
import type { Pass, PassOptions } from "../pass.ts";
import { contiguousRead } from "./contiguous-reads.ts";
import { Interference } from "./interference.ts";

interface Parameter {
  readonly func: Operation;
  readonly index: number;
  readonly calls: readonly Operation[];
  /** The parameters that it is passed on to. */
  readonly passedTo: Value[];
}

export const borrowParameters: Pass = {
  name: "borrow-parameters",
  summary: "Passes read-only parameters by borrow.",
  run: ({ module, options }) => {
    const parameters = findReadOnly(module, options);
    const isCopiedFor = ({ calls, index }: Parameter): boolean =>
      calls.some(
        ({ operands }) =>
          operands[index].op?.name === "nadyaCore.copy" ||
          (operands[index].op?.name === "tensor.generate" && contiguousRead(operands[index].op as Operation)),
      );
    const wanted = [...parameters].flatMap(([arg, parameter]) => (isCopiedFor(parameter) ? [arg] : []));
    for (const arg of reachable(wanted, (other) => parameters.get(other)?.passedTo ?? []))
      lend(module, arg, parameters.get(arg) as Parameter);
  },
};

function findReadOnly(module: Module, options: PassOptions): Map<Value, Parameter> {
  const { facts } = module;
  const uses = countUses(module);
  const calls = new Map<string, Operation[]>();
  for (const op of module
    .functions()
    .flatMap((func) => opsWithin(func))
    .filter(({ name }) => name === "func.call")) {
    if (!calls.get(op.string("callee"))?.push(op)) calls.set(op.string("callee"), [op]);
  }
  const interference = new Interference(facts);
  const isElidable = (call: Operation, index: number): boolean => {
    const copy = call.operands[index].definedBy("nadyaCore.copy");
    const source = copy !== undefined && copy.block === call.block && placeOf(copy.operands[0]);
    return (
      !options.keepCopies &&
      !!source &&
      interference.dropsInTheWay(copy, new Set([call.next as Operation]), [source], () => false) !== undefined
    );
  };

  const parameters = new Map<Value, Parameter>();
  for (const func of module.functions()) {
    const own = calls.get(symbolName(func)) ?? [];
    if (own.length !== uses.get(func)) continue;
    func.blocks[0].args.forEach((arg, index) => {
      if (!facts.needsDrop(arg.type) || !facts.isCopyable(arg.type)) return;
      if (facts.hasHooks(arg.type) && !own.every((call) => isElidable(call, index))) return;
      const passedTo: Value[] = [];
      const isPassedOn = ({ op, operand }: Action): boolean => {
        const next =
          op.name === "func.call" &&
          !facts.hasHooks(arg.type) &&
          module.lookup(op.string("callee"))?.blocks[0]?.args[op.operands.indexOf(operand)];
        return !!next && passedTo.push(next) > 0;
      };
      if (readOnlyLifespan(arg, facts, isPassedOn)) parameters.set(arg, { func, index, calls: own, passedTo });
    });
  }
  for (let size = Infinity; parameters.size < size; ) {
    size = parameters.size;
    for (const [arg, { passedTo }] of parameters)
      if (!passedTo.every((next) => parameters.has(next))) parameters.delete(arg);
  }
  return parameters;
}

function lend(module: Module, arg: Value, { func, index, calls }: Parameter): void {
  const entry = Builder.before(module, func.blocks[0].first as Operation);
  const users = [...arg.users];
  arg.type = refType(arg.type);
  const copy = entry.value("nadyaCore.copy", [entry.value("nadyaCore.access", [arg])]);
  for (const user of users) user.setOperand(user.operands.indexOf(arg), copy);
  func.attributes.function_type = functionType(typesOf(func.blocks[0].args), signatureOf(func).results);
  for (const call of calls) {
    const builder = Builder.before(module, call);
    const place = builder.value("nadyaCore.push", [call.operands[index]]);
    call.setOperand(index, builder.value("nadyaCore.borrow", [place]));
    Builder.after(module, call).create("nadyaCore.drop", [place]);
  }
}
