// wrap-exports: keeps the promises that an exported function makes to C (language section 8).
//
//   func.func @f(%t: ref<tensor, "mut">) {extern = "f"}   =>   func.func @f.export(%t) {extern = "f"} {
//                                                                 copy %t, call @f on the copy, store it back }
//
// A `&mut` tensor may point at the caller's memory, which must never be freed, so a function that may replace it
// works on a copy. Each struct or tuple that C is given to own gets an exported function that frees it.

import { Builder } from "../../dialect/builder.ts";
import type { Operation, Value } from "../../dialect/ir.ts";
import { MARK, type Module, signatureOf, symbolName } from "../../dialect/module.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import { compareIntegers } from "../../dialect/rewrite.ts";
import { contentType, displayType, functionType, rankOf, refType, type Type } from "../../dialect/types.ts";
import type { Pass } from "../pass.ts";

export const wrapExports: Pass = {
  name: "wrap-exports",
  summary: "Protects C's tensors from being freed, and exports functions that free results.",
  run: ({ module, options, diagnostics }) => {
    const exported = module.functions().filter((func) => func.has(MARK.extern));
    for (const func of exported) {
      const atRisk = func.blocks[0].args.map(
        (arg) =>
          arg.type.kind === "ref" &&
          arg.type.mutable &&
          arg.type.target.kind === "tensor" &&
          mayReplace(module, arg, new Set()),
      );
      if (!atRisk.includes(true)) continue;
      if (!signatureOf(func).results.some((type) => module.facts.holdsBorrows(type)))
        buildWrapper(module, func, atRisk);
      else
        diagnostics.error(
          "type-mismatch",
          func.loc,
          "an exported function that may replace a `&mut` tensor works on a copy, so it cannot return a borrow",
        );
    }
    for (const type of ownedByCaller(module, exported)) {
      const name = `${options.libraryName}_free_${nameInC(type)}`;
      const func = module.addFunction(
        module.freshSymbol(name),
        functionType([refType(type, true)], []),
        exported[0].loc,
        { [MARK.extern]: name },
      );
      const builder = Builder.forBody(module, func);
      builder.create("nadyaCore.drop", [builder.value("nadyaCore.access", builder.block.args)]);
      builder.create("func.return");
    }
  },
};

/** The structs and tuples that exported functions return, and that need a drop. */
export function ownedByCaller(module: Module, exported: readonly Operation[]): Type[] {
  const results = new Set(exported.flatMap((func) => signatureOf(func).results));
  return [...results].filter((type) => module.facts.needsDrop(type) && !module.facts.ownsStorage(type));
}

/** A type's name as a C identifier. Other characters are written as their code, so two names never meet. */
export function nameInC(type: Type): string {
  const spelled = type.kind === "tuple" ? `tuple${displayType(type)}` : displayType(type);
  const plain = spelled
    .replace(/, |[<(]/g, "_")
    .replace(/[>)]+$/, "")
    .replace(/[>)]/g, "_");
  return plain.replace(/\W/gu, (character) => `_x${character.codePointAt(0)?.toString(16)}`);
}

/** Whether anything but its elements may be written through this borrow, or through this place. */
function mayReplace(module: Module, value: Value, seen: Set<Value>): boolean {
  if (seen.has(value)) return false;
  seen.add(value);
  return value.users.some((user) =>
    user.operands.some((operand, index) => {
      if (operand !== value || user.name === "nadyaCore.element" || user.name.startsWith("nadyaCore.store_"))
        return false;
      if (
        user.name === "nadyaCore.push" ||
        user.name === "nadyaCore.access" ||
        (user.name === "nadyaCore.borrow" && user.has("mut"))
      )
        return mayReplace(module, user.result, seen);
      const params = user.name === "func.call" ? module.lookup(user.string("callee"))?.blocks[0]?.args : undefined;
      return params
        ? mayReplace(module, params[index], seen)
        : !["reads", "borrows", "ends"].includes(roleOf(user, index));
    }),
  );
}

function buildWrapper(module: Module, func: Operation, atRisk: readonly boolean[]): void {
  const name = func.string(MARK.extern);
  delete func.attributes[MARK.extern];
  const builder = Builder.forBody(
    module,
    module.addFunction(module.freshSymbol(`${name}.export`), signatureOf(func), func.loc, { [MARK.extern]: name }),
  );
  const params = [...builder.block.args];
  const target = (param: Value): Value => builder.value("nadyaCore.access", [param]);
  const copies = params.map(
    (param, index) =>
      atRisk[index] &&
      builder.value("nadyaCore.push", [builder.value("nadyaCore.copy", [target(param)])], { mut: true }),
  );
  const call = builder.call(
    symbolName(func),
    copies.map((copy, index) => (copy ? builder.value("nadyaCore.borrow", [copy], { mut: true }) : params[index])),
  );
  copies.forEach((copy, index) => {
    if (!copy) return;
    const axes = Array.from({ length: rankOf(contentType(copy.type)) }, (_, axis) => axis);
    for (const axis of axes) {
      const [old, made] = [target(params[index]), copy].map((place) =>
        builder.value("nadyaCore.dim", [place], { axis }),
      );
      builder.create("nadyaCore.check", [compareIntegers(builder, "eq", old, made), old, made], {
        message: `\`${name}\` changed the extent of axis ${axis} of a tensor from C, from {} to {}`,
      });
    }
    const whole = [0, 1].flatMap((number) => axes.map(() => builder.constant(number)));
    builder.create("nadyaCore.store_slice", [target(params[index]), builder.value("nadyaCore.read", [copy]), ...whole]);
    builder.create("nadyaCore.drop", [copy]);
  });
  builder.create("func.return", call.results);
}
