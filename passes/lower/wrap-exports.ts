// wrap-exports: keeps the promises that an exported function makes to C.
//
//   func.func @f(%t: ref<tensor>) {extern = "f"}   =>   func.func @f.export(%t) {extern = "f"} { check %t; call @f }
//
// The program's own calls never go through C's name. The wrapper checks each descriptor. A `&mut` tensor may point at
// the caller's memory, which must never be freed, so a function that may replace it stores in place or works on a copy.
// Each struct or tuple that C is given to own gets an exported function that frees it.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module, signatureOf, symbolName } from "../../dialect/ir/module.ts";
import { compareIntegers } from "../../dialect/ir/rewrite.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { displayType, functionType, refType, type Type } from "../../dialect/ir/types.ts";
import { placeOf } from "../ownership/analysis/places.ts";
import { variableOf } from "../ownership/names.ts";
import type { Pass } from "../pass.ts";
import { inPlaceTwin, replacements, storeBack } from "./in-place-twins.ts";

export const wrapExports: Pass = {
  name: "wrap-exports",
  summary: "Protects C's tensors from being freed, and exports functions that free results.",
  run: ({ module, options, diagnostics }) => {
    const exported = module.functions().filter((func) => func.has(MARK.extern) && !func.has(MARK.windows));
    for (const func of exported) {
      const ways = func.blocks[0].args.map((arg) =>
        arg.type.kind === "ref" && arg.type.mutable && arg.type.target.kind === "tensor"
          ? replacements(module, arg)
          : "none",
      );
      if (!ways.includes("any") || !signatureOf(func).results.some((type) => module.facts.holdsBorrows(type)))
        buildWrapper(module, func, ways);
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

/** Checks the rank and the extents of each tensor that a place leads to. */
function checkDescriptors(
  builder: Builder,
  locate: () => Value,
  type: Type,
  blamed: string,
  above: readonly Type[] = [],
): void {
  const { facts } = builder.module;
  const inside = (part: Type): readonly Type[] => (part.kind === "ref" ? [part.target] : facts.fields(part));
  if (above.includes(type) || !reachable([type], inside).some(({ kind }) => kind === "tensor")) return;
  if (type.kind === "tensor") {
    const rank = builder.value("nadyaCore.rank", [locate()]);
    builder.create("nadyaCore.check", [compareIntegers(builder, "eq", rank, builder.constant(type.rank)), rank], {
      message: `${blamed} needs a tensor of rank ${type.rank}, not {}`,
    });
    builder.create(
      "nadyaCore.count",
      Array.from({ length: type.rank }, (_, axis) => builder.value("nadyaCore.dim", [locate()], { axis })),
    );
  }
  inside(type).forEach((part, index) => {
    const locatePart = (): Value =>
      type.kind === "ref"
        ? builder.value("nadyaCore.access", [locate()])
        : builder.value("nadyaCore.field", [locate()], { index });
    checkDescriptors(builder, locatePart, part, blamed, [...above, type]);
  });
}

function buildWrapper(module: Module, func: Operation, ways: readonly ReturnType<typeof replacements>[]): void {
  const name = func.string(MARK.extern);
  const marks = { [MARK.extern]: name, [MARK.cAbi]: func.has(MARK.cAbi) };
  for (const mark in marks) delete func.attributes[mark];
  const builder = Builder.forBody(
    module,
    module.addFunction(module.freshSymbol(`${name}.export`), signatureOf(func), func.loc, marks),
  );
  const params = builder.block.args.map((arg, index) => {
    const parameter = variableOf(placeOf(func.blocks[0].args[index])) || String(index + 1);
    const place = builder.value("nadyaCore.push", [arg], { name: parameter });
    checkDescriptors(builder, () => place, arg.type, `\`${parameter}\` of \`${name}\``);
    return builder.value("nadyaCore.move", [place]);
  });
  const target = (param: Value): Value => builder.value("nadyaCore.access", [param]);
  const copies = params.map(
    (param, index) =>
      ways[index] === "any" &&
      builder.value("nadyaCore.push", [builder.value("nadyaCore.copy", [target(param)])], { mut: true }),
  );
  const callee = ways.reduce(
    (sofar, way, index) => (way === "in place" ? inPlaceTwin(module, sofar, index, name) : sofar),
    func,
  );
  const call = builder.call(
    symbolName(callee),
    copies.map((copy, index) => (copy ? builder.value("nadyaCore.borrow", [copy], { mut: true }) : params[index])),
  );
  copies.forEach((copy, index) => {
    if (!copy) return;
    storeBack(builder, target(params[index]), builder.value("nadyaCore.read", [copy]), name);
    builder.create("nadyaCore.drop", [copy]);
  });
  builder.create("func.return", call.results);
}
