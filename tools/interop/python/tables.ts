// The text of a module for Python: the tables in C that `runtime/python` reads, and the stub for type checkers.

import type { Module } from "../../../dialect/ir/module.ts";
import {
  BF16,
  BOOL,
  bitWidth,
  displayType,
  expectType,
  isElement,
  isFloat,
  isUnsigned,
  rankOf,
  scalarIn,
  type Type,
} from "../../../dialect/ir/types.ts";
import { Layout } from "../../../passes/lower/llvm/layout.ts";
import { scalarKind } from "../../../passes/lower/lower-text.ts";
import { nameInC } from "../../../passes/lower/wrap-exports.ts";
import { type Entry, type Form, formOf, type Interface, pythonName } from "./entries.ts";

export interface PythonTexts {
  readonly tables: string;
  readonly stub: string;
}

const LETTERS: Record<Exclude<Form, "number">, string> = {
  string: "s",
  tensor: "t",
  tuple: "T",
  option: "o",
  result: "r",
  borrow: "&",
  object: "x",
};

/** Every byte but the plainest is an octal escape, so that no name can end the string. */
const inC = (text: string): string =>
  `"${Array.from(Buffer.from(text), (byte) => (/[\w ,.:<>()=&-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`)).join("")}"`;

function classNames({ exports, classes }: Interface): Map<Type, string> {
  const taken = new Set(["Panic", "Error", "np", "npt", "Any", ...exports.map(({ name }) => name)]);
  return new Map(
    [...classes.keys()].map((type) => {
      let name = pythonName(type.kind === "fn" ? "Function" : nameInC(type));
      while (taken.has(name)) name += "_";
      taken.add(name);
      return [type, name];
    }),
  );
}

/** Once the layouts are settled, which is after specialize-windows. */
export const describeModule = (module: Module, face: Interface, name: string): PythonTexts => ({
  tables: printTables(module, face, name),
  stub: printStub(module, face),
});

function printTables(module: Module, face: Interface, moduleName: string): string {
  const [layout, names, { facts }] = [new Layout(module, 8), classNames(face), module];
  const lines: string[] = [];
  const symbols = new Map<Type | Entry, string>();
  const once = (key: Type | Entry, define: (symbol: string) => string): string => {
    if (!symbols.has(key)) {
      const symbol = `item${symbols.size}`;
      symbols.set(key, symbol);
      lines.push(define(symbol));
    }
    return symbols.get(key) as string;
  };
  const code = (entry: Entry | undefined): string => {
    const args = ["result", ...Array.from({ length: entry?.arity ?? 0 }, (_, at) => `arguments[${at}]`)];
    return entry
      ? once(
          entry,
          (own) =>
            `void ${entry.symbol}(${args.map(() => "void *")});\nstatic void ${own}(void *result, void *const *arguments) { ${entry.symbol}(${args}); }`,
        )
      : "NULL";
  };
  const list = (type: string, items: readonly (string | number)[]): string =>
    items.length > 0 ? `(const ${type}[]){${items}}` : "NULL";
  const describe = (type: Type): string =>
    `&${once(type, (own) => {
      const { form, parts } = formOf(module, type);
      const offsets =
        form === "tuple"
          ? layout.measure(layout.stored(type)).offsets
          : type.kind === "union"
            ? parts.map(() => layout.payloadOffset(type))
            : [];
      const fields = [
        `'${form === "number" ? scalarKind(type) : LETTERS[form]}'`,
        inC(
          names.get(type) ??
            (type.kind === "ref" && type.mutable
              ? `an array of ${displayType(scalarIn(type.target))}`
              : displayType(type)),
        ),
        layout.sizeOf(type),
        form === "tensor" ? rankOf(type) : parts.length,
        list("Type *const", parts.map(describe)),
        list("size_t", offsets),
        type.kind === "ref" && type.mutable,
      ];
      const hooks = face.classes.get(type);
      const isFragile = facts
        .ownedTypes(type)
        .some((part) => part !== type && (part.kind === "fn" || facts.writtenDrop(part)));
      return `static const Type ${own} = {${[...fields, ...(hooks ? [isFragile, code(hooks.drop), code(hooks.copy), "(void *[]){NULL}"] : [])].join(", ")}};`;
    })}`;
  const functions = face.exports.map(({ name, params, result, dense, strided }) => {
    const inNadya = `${name}(${params.map((param) => `${param.name} : ${displayType(param.type)}`).join(", ")}) -> ${displayType(result)}`;
    const documentation = `${name}(${withDefaults(
      params,
      params.map((param) => param.name),
      "=...",
    )})\n--\n\n${inNadya}`;
    const parameters = params.map((param) => `{${inC(param.name)}, ${describe(param.type)}, ${code(param.fallback)}}`);
    return `  {${[inC(name), inC(documentation), params.length, list("Parameter", parameters), describe(result), code(dense), code(strided)].join(", ")}},\n`;
  });
  const classes = [...[...face.classes.keys()].map(describe), "NULL"];
  return `#include "python/module.h"
${lines.join("\n")}
static const Function functions[] = {
${functions.join("")}  {0}};
static const Type *const classes[] = {${classes}};
void *PyInit_${moduleName}(void) { return nadya_python_module("${moduleName}", functions, classes); }
`;
}

/** Python can spell a default only where all that follow have one. */
const withDefaults = (params: Interface["exports"][0]["params"], texts: readonly string[], mark: string): string =>
  texts.map((text, at) => (params.slice(at).every(({ fallback }) => fallback) ? text + mark : text)).join(", ");

function dtypeOf(element: Type): string {
  if (element === BOOL || element === BF16) return element === BOOL ? "np.bool_" : "Any";
  return `np.${element.kind === "complex" ? "complex" : isFloat(element) ? "float" : isUnsigned(element) ? "uint" : "int"}${bitWidth(element)}`;
}

function printStub(module: Module, face: Interface): string {
  const names = classNames(face);
  const spell = (type: Type): string => {
    const { form, parts } = formOf(module, type);
    switch (form) {
      case "number":
        return type === BOOL ? "bool" : type.kind === "complex" || type.kind === "float" ? type.kind : "int";
      case "string":
        return "str";
      case "tensor":
        return `npt.NDArray[${dtypeOf(parts[0])}]`;
      case "tuple":
        return parts.length > 0 ? `tuple[${parts.map(spell).join(", ")}]` : "None";
      case "option":
        return `${spell(parts[0])} | None`;
      case "result":
        return spell(parts[0]);
      case "borrow":
        return expectType(type, "ref").mutable && isElement(parts[0])
          ? `npt.NDArray[${dtypeOf(parts[0])}]`
          : spell(parts[0]);
      case "object":
        return names.get(type) as string;
    }
  };
  const functions = face.exports.map(
    ({ name, params, result }) =>
      `def ${name}(${withDefaults(
        params,
        params.map((param) => `${param.name}: ${spell(param.type)}`),
        " = ...",
      )}) -> ${spell(result)}: ...`,
  );
  return [
    "# Made by ndc.\nfrom typing import Any\n\nimport numpy as np\nimport numpy.typing as npt\n",
    ...["Panic(RuntimeError)", "Error(RuntimeError)", ...names.values()].map((name) => `class ${name}: ...`),
    "",
    ...functions,
    "",
  ].join("\n");
}
