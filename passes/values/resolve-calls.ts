// resolve-calls: a call of a function value whose maker is in sight becomes a direct call.
//
//   %f = nadyaCore.push (nadyaCore.closure %captures {callee = @g})        %f = nadyaCore.push %captures
//   func.call_indirect (nadyaCore.code &%f)(&%f, %x)                  =>   func.call @g(&%f, %x)
//
// The captures then live in the frame, and the call can be inlined. Legal when the variable is only called and
// dropped; for a plain function, when it is never assigned.

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { expectType } from "../../dialect/ir/types.ts";
import { actionsOf } from "../ownership/analysis/places.ts";
import type { Pass } from "../pass.ts";

export const resolveCalls: Pass = {
  name: "resolve-calls",
  summary: "Calls known function values directly, and keeps their captures in the frame.",
  run: ({ module }) => {
    const ops = module.functions().flatMap((func) => opsWithin(func));
    const reentered = new Set(ops.filter((op) => op.name === "nadyaCore.reenter").map((op) => op.string("callee")));
    return ops.filter((op) => op.name === "nadyaCore.push" && resolve(module, op, reentered)).length > 0;
  },
};

const isOnlyCalled = ({ name, result }: Operation): boolean =>
  name === "nadyaCore.borrow" &&
  result.users.every(
    (user) =>
      user.name === "nadyaCore.code" || (user.name === "func.call_indirect" && user.operands.lastIndexOf(result) === 1),
  );

function resolve(module: Module, push: Operation, reentered: ReadonlySet<string>): boolean {
  const cast = push.operands[0].type.kind === "fn" ? push.operands[0].definedBy("nadyaCore.reinterpret") : undefined;
  const maker = (cast ?? push).operands[0].op;
  const { users } = push.result;
  const borrows = users.filter(isOnlyCalled);
  const others = users.filter((user) => !borrows.includes(user));
  if (!maker || borrows.length === 0 || maker.has("direct")) return false;
  const callee = maker.string("callee");
  const isAlone =
    maker.result.users.length === 1 &&
    push.operands[0].users.length === 1 &&
    others.every((user) => user.name === "nadyaCore.drop" && !user.has("conditional"));
  if (maker.name === "nadyaCore.function") {
    if (
      others.some((user) =>
        actionsOf(user, module.facts).some(
          ({ kind }) => kind === "write" || kind === "update" || kind === "lendMutably",
        ),
      )
    )
      return false;
  } else if (maker.name !== "nadyaCore.closure" || !isAlone || reentered.has(callee)) return false;

  const captures =
    maker.operands[0] &&
    Builder.before(module, push).value("nadyaCore.push", maker.operands, { ...push.attributes, mut: true });
  for (const borrow of borrows) {
    for (const call of borrow.result.users.filter((user) => user.name === "func.call_indirect")) {
      const builder = Builder.before(module, call);
      const own = captures
        ? [builder.value("nadyaCore.borrow", [captures], { mut: expectType(maker.result.type, "fn").mutable })]
        : [];
      const direct = builder.call(callee, [...own, ...call.operands.slice(2)]);
      call.replaceWith(...direct.results);
    }
    for (const code of [...borrow.result.users]) code.erase();
    borrow.erase();
  }
  if (!isAlone) return true;
  for (const drop of others) {
    if (captures && module.facts.needsDrop(maker.operands[0].type)) drop.setOperand(0, captures);
    else drop.erase();
  }
  for (const op of [push, cast, maker]) op?.erase();
  return true;
}
