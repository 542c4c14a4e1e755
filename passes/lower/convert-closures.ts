// convert-closures: gives every function value one form, code and an environment, so that a call needs no test.
//
//   %f = nadyaCore.closure %captures {callee = @g}   =>   %f = nadyaCore.bind %captures {code = @g.code, drop = @g.drop}
//
// `@g.code` takes the borrowed function value, finds the captures in it and tail-calls `@g`. For a plain function
// it ignores that first argument. From -O1, an environment that no copy can outlive stays in the frame.

import { type Attribute, symbolAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module, signatureOf, symbolName } from "../../dialect/ir/module.ts";
import {
  contentType,
  expectType,
  functionType,
  lvalueType,
  refType,
  type Type,
  type TypeOf,
} from "../../dialect/ir/types.ts";
import { callerBorrow } from "../../dialect/ops/data.ts";
import { isOurs } from "../../dialect/ops/table.ts";
import type { Pass } from "../pass.ts";

export const convertClosures: Pass = {
  name: "convert-closures",
  summary: "Turns function values into code and an environment.",
  run: ({ module, options }) => {
    const adapters = new Map<string, Attribute>();
    const once = (key: string, build: () => string): Attribute => {
      if (!adapters.has(key)) adapters.set(key, symbolAttr(build()));
      return adapters.get(key) as Attribute;
    };
    const makers = module
      .functions()
      .flatMap((func) =>
        opsWithin(func).filter(
          (op) => op.has("callee") && op.results[0]?.type.kind === "fn" && isOurs(op.name) && !op.has("direct"),
        ),
      );
    const reentered = new Set(makers.filter((op) => op.name === "nadyaCore.reenter").map((op) => op.string("callee")));
    const isLocal = (op: Operation): boolean =>
      options.level > 0 &&
      op.name === "nadyaCore.closure" &&
      !reentered.has(op.string("callee")) &&
      isOnlyCalled(module, op.result, new Set());
    const local = new Set(makers.filter(isLocal));
    for (const op of makers) {
      const callee = module.lookup(op.string("callee")) as Operation;
      const type = expectType(op.result.type, "fn");
      const hasCaptures = op.operands.length > 0;
      const code = once(`${symbolName(callee)} ${type.text}`, () => buildAdapter(module, callee, type, hasCaptures));
      const builder = Builder.before(module, op);
      if (!hasCaptures) op.replaceWith(builder.value("nadyaCore.function", [], { callee: code, direct: true }, type));
      else if (op.name === "nadyaCore.reenter")
        op.replaceWith(builder.value("nadyaCore.share", op.operands, { code }, type));
      else {
        const captures = op.operands[0].type;
        const drop =
          module.facts.needsDrop(captures) && once(captures.text, () => buildDropper(module, callee, captures));
        op.replaceWith(builder.value("nadyaCore.bind", op.operands, { code, drop, stack: local.has(op) }, type));
      }
    }
  },
};

function buildAdapter(module: Module, callee: Operation, type: TypeOf<"fn">, hasCaptures: boolean): string {
  const symbol = module.freshSymbol(`${symbolName(callee)}.code`);
  const signature = functionType([callerBorrow(type), ...type.signature.params], type.signature.results);
  const builder = Builder.forBody(module, module.addFunction(symbol, signature, callee.loc));
  const [self, ...args] = builder.block.args;
  if (hasCaptures) {
    const { target, mutable } = expectType(signatureOf(callee).params[0], "ref");
    args.unshift(
      builder.value("nadyaCore.borrow", [builder.value("nadyaCore.captures", [self], undefined, lvalueType(target))], {
        mut: mutable,
      }),
    );
  }
  const call = builder.call(symbolName(callee), args);
  call.attributes[MARK.tail] = true;
  builder.create("func.return", call.results);
  return symbol;
}

function buildDropper(module: Module, callee: Operation, captures: Type): string {
  const symbol = module.freshSymbol(`${symbolName(callee)}.drop`);
  const builder = Builder.forBody(
    module,
    module.addFunction(symbol, functionType([refType(captures, true)], []), callee.loc),
  );
  builder.create("nadyaCore.drop", [builder.value("nadyaCore.access", builder.block.args)]);
  builder.create("func.return");
  return symbol;
}

/** Whether a function value, or a place or a borrow of one, is only called and dropped, here or in the functions that it is given to. */
function isOnlyCalled(module: Module, value: Value, seen: Set<Value>): boolean {
  if (seen.has(value)) return true;
  seen.add(value);

  return value.users.every((user) => {
    switch (user.name) {
      case "nadyaCore.push":
      case "nadyaCore.copy":
      case "nadyaCore.move":
      case "nadyaCore.access":
        return isOnlyCalled(module, user.result, seen);
      case "nadyaCore.borrow":
        return contentType(value.type).kind === "fn" && isOnlyCalled(module, user.result, seen);
      case "nadyaCore.drop":
      case "nadyaCore.scope_end":
      case "nadyaCore.code":
        return true;
      case "func.call_indirect":
        return user.operands.lastIndexOf(value) === 1;
      case "func.call": {
        const params = module.lookup(user.string("callee"))?.blocks[0]?.args;
        return user.operands.every(
          (operand, index) => operand !== value || (params !== undefined && isOnlyCalled(module, params[index], seen)),
        );
      }
      default:
        return false;
    }
  });
}
