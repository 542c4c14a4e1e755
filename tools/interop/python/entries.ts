// The functions through which a module for Python reaches a program's exports. Each takes its arguments by address,
// in our own layouts, and writes its result to the first.

import { Builder } from "../../../dialect/ir/builder.ts";
import type { Diagnostics } from "../../../dialect/ir/diagnostics.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { MARK, type Module, signatureOf, symbolName } from "../../../dialect/ir/module.ts";
import { reachable } from "../../../dialect/ir/type-facts.ts";
import {
  displayType,
  functionType,
  isElement,
  refType,
  type Type,
  tupleType,
  UNIT,
} from "../../../dialect/ir/types.ts";
import type { Spacing } from "../../../dialect/ops/windows.ts";
import { placeOf } from "../../../passes/ownership/analysis/places.ts";
import { variableOf } from "../../../passes/ownership/names.ts";
import { isTensorBorrow } from "../../../passes/windows/borrow-kinds.ts";

/** The C name of an entry, and how many arguments it takes. */
export interface Entry {
  readonly symbol: string;
  readonly arity: number;
}

export interface Export {
  readonly name: string;
  readonly params: readonly { readonly name: string; readonly type: Type; readonly fallback?: Entry }[];
  readonly result: Type;
  readonly dense: Entry;
  readonly strided: Entry;
}

export interface Interface {
  readonly exports: readonly Export[];
  /** The types that Python sees as objects of a class of their own. */
  readonly classes: ReadonlyMap<Type, { readonly drop: Entry; readonly copy?: Entry }>;
}

export type Form = "number" | "string" | "tensor" | "tuple" | "option" | "result" | "borrow" | "object";

/** What a type is to Python, and the types inside it that are converted with it. */
export function formOf({ facts }: Module, type: Type): { form: Form; parts: readonly Type[] } {
  if (isElement(type) || type.kind === "string")
    return { form: type.kind === "string" ? "string" : "number", parts: [] };
  if (type.kind === "tensor") return { form: "tensor", parts: [type.element] };
  if (type.kind === "ref") return { form: "borrow", parts: [type.target] };
  if (type.kind === "tuple") return { form: "tuple", parts: type.parts };
  const cases = facts
    .fields(type)
    .map((_, index) => facts.fieldName(type, index))
    .join();
  const isCore = type.kind === "union" && /^(Option|Result)</.test(type.name) && !facts.isBoxed(type);
  return isCore && /^(Some,None|Ok,Error)$/.test(cases)
    ? {
        form: cases === "Ok,Error" ? "result" : "option",
        parts: facts.fields(type).flatMap((payload) => facts.fields(payload)),
      }
    : { form: "object", parts: [] };
}

const KEYWORDS = new Set(
  "False None True and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield".split(
    " ",
  ),
);

export const pythonName = (name: string): string => (KEYWORDS.has(name) ? `${name}_` : name);

/** Why Python cannot call a function, if it cannot. */
function obstacleIn(module: Module, params: readonly Type[], result: Type): string | undefined {
  const { facts } = module;
  const within = (types: readonly Type[]): Type[] => reachable(types, (type) => formOf(module, type).parts);
  const isChangeable = (target: Type): boolean => ["number", "object"].includes(formOf(module, target).form);
  const nested = within(params.flatMap((type) => formOf(module, type).parts));
  const fixed = [...params.filter((type) => !isTensorBorrow({ type })), ...nested].find(
    (type) => type.kind === "ref" && type.mutable && !isChangeable(type.target),
  );
  if (fixed)
    return `Python has nothing that this \`${displayType(fixed)}\` could change; return the new value, or put it in a struct`;
  if (within([result]).some(({ kind }) => kind === "ref"))
    return `Python cannot be given the borrow in \`${displayType(result)}\`; return a copy`;
  const borrows = within(params).filter((type) => type.kind === "ref");
  const keeper = [result, ...borrows.flatMap(({ mutable, target }) => (mutable ? target : []))].find(
    (type) => facts.holdsBorrows(type) && borrows.length > Number(type !== result),
  );
  return keeper && `\`${displayType(keeper)}\` may keep a borrow of an argument, which Python could then free`;
}

/** Before the checks, on a module with no drops. The exports lose their names in C. */
export function addEntries(module: Module, diagnostics: Diagnostics): Interface {
  const { facts } = module;
  let count = 0;
  const entry = (
    { loc }: Operation,
    params: readonly Type[],
    result: Type,
    build: (builder: Builder, args: Value[]) => Value | undefined,
    spacing: Spacing = "dense",
  ): Entry => {
    const symbol = `nadya_python_${count++}`;
    // A tuple crosses by its address.
    const signature = functionType(
      params.map((type) => (type.kind === "ref" ? type : tupleType([type]))),
      [tupleType([result])],
    );
    const func = module.addFunction(symbol, signature, loc, { [MARK.extern]: symbol, [MARK.windows]: spacing });
    const builder = Builder.forBody(module, func);
    const args = builder.block.args.map((arg) =>
      arg.type.kind === "ref"
        ? arg
        : builder.value("nadyaCore.move", [
            builder.value("nadyaCore.field", [builder.value("nadyaCore.push", [arg])], { index: 0 }),
          ]),
    );
    builder.create("func.return", [
      builder.aggregate(signature.results[0], [build(builder, args) ?? builder.aggregate(UNIT, [])]),
    ]);
    return { symbol, arity: params.length };
  };
  const copyOf = (builder: Builder, borrow: Value): Value =>
    builder.value("nadyaCore.copy", [builder.value("nadyaCore.access", [borrow])]);

  const functions = module.functions().filter((func) => func.has(MARK.extern));
  const exports = functions.flatMap((func): Export[] => {
    const {
      params,
      results: [given = UNIT],
    } = signatureOf(func);
    const result = given.kind === "ref" && facts.isCopyable(given.target) ? given.target : given;
    const name = pythonName(func.string(MARK.extern));
    const obstacle = ["Panic", "Error"].includes(name)
      ? `every module for Python has a class \`${name}\``
      : obstacleIn(module, params, result);
    if (obstacle) diagnostics.error("type-mismatch", func.loc, obstacle);
    if (obstacle) return [];
    const call = (builder: Builder, args: Value[]): Value | undefined => {
      const [value] = builder.call(symbolName(func), args).results;
      return result === given ? value : copyOf(builder, value);
    };
    const dense = entry(func, params, result, call);
    const described = func.blocks[0].args.map((arg, index) => {
      const fallback = func.list(MARK.defaults)[index] as string | undefined;
      return {
        name: pythonName(variableOf(placeOf(arg)).replace(/^_$/, "") || `argument${index}`),
        type: arg.type,
        fallback: fallback ? entry(func, [], arg.type, (builder) => builder.call(fallback, []).results[0]) : undefined,
      };
    });
    for (const mark of [MARK.extern, MARK.cAbi, MARK.defaults]) delete func.attributes[mark];
    const strided = params.some((type) => isTensorBorrow({ type }))
      ? entry(func, params, result, call, "strided")
      : dense;
    return [{ name, params: described, result, dense, strided }];
  });

  const types = exports.flatMap(({ params, result }) => [...params.map(({ type }) => type), result]);
  const objects = reachable(types, (type) => formOf(module, type).parts).filter(
    (type) => formOf(module, type).form === "object",
  );
  const classes = objects.map((type) => {
    const drop = entry(functions[0], [type], UNIT, (builder, [value]) => void builder.value("nadyaCore.push", [value]));
    const copy = facts.isCopyable(type)
      ? entry(functions[0], [refType(type)], type, (builder, [borrow]) => copyOf(builder, borrow))
      : undefined;
    return [type, { drop, copy }] as const;
  });
  return { exports, classes: new Map(classes) };
}
