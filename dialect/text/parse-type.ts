// Reads the text of a type.

import type { FunctionType, Type } from "../types.ts";
import * as types from "../types.ts";
import { type Scanner, WORD } from "./scanner.ts";

const NAMED = new Map<string, Type>(
  [
    ...[1, 8, 16, 32, 64].map((bits) => types.intType(bits)),
    ...[8, 16, 32, 64].map((bits) => types.intType(bits, true)),
    ...[types.INDEX, types.F32, types.F64, types.STRING, types.PTR],
  ].map((type) => [type.text, type]),
);

const TYPE_NAME = /!?[A-Za-z_][\w$.]*/y;

export function parseType(scanner: Scanner): Type {
  return scanner.nested(() => {
    if (scanner.sees("(")) return parseFunctionType(scanner);
    const start = scanner.offset;
    const word = scanner.take(TYPE_NAME, "a type");
    // Inside an llvm type, `mlir-opt` leaves out the prefix.
    const name = ["ptr", "struct", "array"].includes(word) ? `!llvm.${word}` : word;
    const named = NAMED.get(name);
    if (named) return named;
    const parseParameters = PARAMETRIC.get(name) ?? scanner.fail(`unknown type \`${word}\``, start);
    scanner.expect("<");
    const type = parseParameters(scanner);
    scanner.expect(">");
    return type;
  });
}

const parseTypes = (scanner: Scanner): Type[] => {
  scanner.expect("(");
  return scanner.list(")", () => parseType(scanner));
};

const parseResults = (scanner: Scanner): Type[] => (scanner.sees("(") ? parseTypes(scanner) : [parseType(scanner)]);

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

function parseCount(scanner: Scanner): number {
  const count = Number.parseInt(scanner.take(/[1-9]\d{0,8} *x/y, "a count, such as `4x`"), 10);
  return count;
}

const PARAMETRIC = new Map<string, (scanner: Scanner) => Type>([
  [
    "tensor",
    (scanner) => {
      const rank = scanner.take(/(?:\?x){1,8}/y, "`?x` for each of 1 to 8 axes").length / 2;
      return types.tensorType(parseType(scanner), rank);
    },
  ],
  [
    "vector",
    (scanner) => {
      const lanes = parseCount(scanner);
      return types.vectorType(parseType(scanner), lanes);
    },
  ],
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
  ["!llvm.struct", (scanner) => types.llvmStructType(parseTypes(scanner))],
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
      const results = scanner.accept("void") ? [] : [parseType(scanner)];
      return types.llvmFunctionType(types.functionType(parseTypes(scanner), results));
    },
  ],
]);
