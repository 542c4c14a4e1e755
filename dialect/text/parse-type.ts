// Reads the text of a type.

import type { FunctionType, Type } from "../ir/types.ts";
import * as types from "../ir/types.ts";
import { SCALARS } from "../meaning/scalar-types.ts";
import { isOurs } from "../ops/table.ts";
import { type Scanner, WORD } from "./scanner.ts";

const NAMED = new Map<string, Type>(
  [...SCALARS.map(({ type }) => type), types.STRING, types.PTR].map((type) => [type.text, type]),
);

const TYPE_NAME = /![A-Za-z_][\w$.-]*|[A-Za-z_][\w$.]*/y;
/** MLIR's own types that we only carry. */
const CARRIED = /^([su]?i\d+|[bt]?f\d+\w*|none|complex|tensor|memref|vector)$/;

export function parseType(scanner: Scanner): Type {
  return scanner.nested(() => {
    if (scanner.sees("(")) return parseFunctionType(scanner);
    const start = scanner.offset;
    const word = scanner.take(TYPE_NAME, "a type");
    // Inside an llvm type, `mlir-opt` leaves out the prefix.
    const name = ["ptr", "struct", "array"].includes(word) ? `!llvm.${word}` : word;
    const hasParameters = scanner.text[start + word.length] === "<";
    const named = hasParameters ? undefined : (NAMED.get(name) ?? scanner.typeAliases.get(name));
    if (named) return named;

    const opening = scanner.offset;
    const type = PARAMETRIC.has(name) && scanner.accept("<") ? PARAMETRIC.get(name)?.(scanner) : undefined;
    if (type && (isOurs(name.slice(1)) || scanner.sees(">"))) {
      scanner.expect(">");
      return type;
    }
    const isForeign =
      name[0] === "!" ? (name.includes(".") || hasParameters) && !isOurs(name.slice(1)) : CARRIED.test(name);
    if (!isForeign) scanner.fail(`unknown type \`${word}\``, start);
    scanner.seek(opening);
    return types.opaqueType(name + (hasParameters ? scanner.withoutAliases(scanner.balanced()) : ""));
  });
}

const parseTypes = (scanner: Scanner): Type[] => {
  scanner.expect("(");
  return scanner.list(")", () => parseType(scanner));
};

export const parseResults = (scanner: Scanner): Type[] =>
  scanner.sees("(") ? parseTypes(scanner) : [parseType(scanner)];

export function parseFunctionType(scanner: Scanner): FunctionType {
  const params = parseTypes(scanner);
  scanner.expect("->");
  return types.functionType(params, parseResults(scanner));
}

/** The `, "mut"` or `, "shared"` that ends a reference or a function value's type. */
function parseMode(scanner: Scanner): boolean {
  if (!scanner.accept(",")) return false;
  if (scanner.accept('"mut"')) return true;
  return scanner.accept('"shared"') ? false : scanner.expected('"mut" or "shared"');
}

/** Nothing for one that has no rank, or that holds other things than our scalars. */
function parseShaped(scanner: Scanner, kind: "tensor" | "memref" | "vector"): Type | undefined {
  const extents = scanner
    .take(/(?:(?:\?|\d{1,15}) *x *)*/y, "a shape")
    .split("x")
    .slice(0, -1);
  const shape = extents.map((extent) => (extent.includes("?") ? -1 : Number(extent)));
  const word = scanner.match(TYPE_NAME) ?? "";
  const isComplex = word === "complex" && kind === "tensor" && scanner.accept("<");
  const element = isComplex ? parseComplex(scanner) : (NAMED.get(word) ?? scanner.typeAliases.get(word));
  if (!element || (isComplex && !scanner.accept(">")) || shape.length > MAX_RANK) return undefined;
  if (!(kind === "tensor" ? types.isElement : types.isScalar)(element)) return undefined;
  if (kind !== "vector") return types.shapedType(kind, element, shape);
  return shape.length === 1 && shape[0] > 0 ? types.vectorType(element, shape[0]) : undefined;
}

function parseComplex(scanner: Scanner): Type | undefined {
  const part = NAMED.get(scanner.match(TYPE_NAME) ?? "");
  return part === types.F32 || part === types.F64 ? types.complexType(part) : undefined;
}

const MAX_RANK = 8;

const PARAMETRIC = new Map<string, (scanner: Scanner) => Type | undefined>([
  ["tensor", (scanner) => parseShaped(scanner, "tensor")],
  ["complex", parseComplex],
  ["memref", (scanner) => parseShaped(scanner, "memref")],
  ["vector", (scanner) => parseShaped(scanner, "vector")],
  [
    "tuple",
    (scanner) => {
      const parts: Type[] = [];
      while (!scanner.sees(">") && (parts.length === 0 || scanner.accept(","))) parts.push(parseType(scanner));
      return types.tupleType(parts);
    },
  ],
  ["!nadyaCore.struct", (scanner) => types.structType(scanner.string())],
  ["!nadyaCore.union", (scanner) => types.unionType(scanner.string())],
  ["!nadyaCore.vec", (scanner) => types.vecType(parseType(scanner))],
  ["!nadyaCore.lvalue", (scanner) => types.lvalueType(parseType(scanner))],
  ["!nadyaCore.ref", (scanner) => types.refType(parseType(scanner), parseMode(scanner))],
  ["!nadyaCore.fn", (scanner) => types.fnType(parseFunctionType(scanner), parseMode(scanner))],
  ["!llvm.struct", (scanner) => (scanner.sees("(") ? types.llvmStructType(parseTypes(scanner)) : undefined)],
  [
    "!llvm.array",
    (scanner) => {
      const length = scanner.integer();
      if (scanner.match(WORD) !== "x") scanner.expected("`x`");
      return types.llvmArrayType(parseType(scanner), length);
    },
  ],
  [
    "!llvm.func",
    (scanner) => {
      if (/^[^>]*\.\.\./.test(scanner.text.slice(scanner.offset, scanner.offset + 500))) return undefined;
      const results = scanner.accept("void") ? [] : [parseType(scanner)];
      return types.llvmFunctionType(types.functionType(parseTypes(scanner), results));
    },
  ],
]);
