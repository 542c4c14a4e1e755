// The JavaScript module of a WebAssembly library, and its types. `runtime/wasm/library.mjs` does the work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { MARK, type Module, signatureOf } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { BOOL, bitWidth, isElement, isFloat, isHalf, isUnsigned, type Type } from "../../dialect/ir/types.ts";
import { Layout } from "../../passes/lower/llvm/layout.ts";
import { scalarKind } from "../../passes/lower/lower-text.ts";
import { nameInC } from "../../passes/lower/wrap-exports.ts";
import { placeOf } from "../../passes/ownership/analysis/places.ts";
import { variableOf } from "../../passes/ownership/names.ts";
import { PACKAGE_ROOT } from "../root.ts";

export interface JavaScriptTexts {
  /** `WASM` stands for the name of the library's file. */
  readonly code: string;
  readonly types: string;
}

function arrayOf(element: Type): string {
  if (element.kind === "complex") return arrayOf(element.element);
  const bits = Math.max(8, bitWidth(element));
  if (isFloat(element) && !isHalf(element)) return `Float${bits}Array`;
  return `${bits === 64 ? "Big" : ""}${isUnsigned(element) || isHalf(element) || element === BOOL ? "Uint" : "Int"}${bits}Array`;
}

export function describeForJavaScript(module: Module, libraryName: string, diagnostics: Diagnostics): JavaScriptTexts {
  const [{ facts }, layout] = [module, new Layout(module, 4)];
  const namesOf = (type: Type): string[] | undefined =>
    type.kind === "struct" ? facts.fields(type).map((_, index) => facts.fieldName(type, index)) : undefined;
  const codeOf = (element: Type): string => scalarKind(element) + layout.sizeOf(element);
  const describe = (type: Type): object => {
    const size = layout.sizeOf(type);
    if (type.kind === "ref") return { size, target: describe(type.target), isMutable: type.mutable };
    if (type.kind === "tensor") return { size, code: codeOf(type.element), rank: type.rank };
    if (type.kind === "string" || isElement(type))
      return type.kind === "string" ? { size, isString: true } : { size, code: codeOf(type) };
    return {
      size,
      parts: facts.fields(type).map(describe),
      offsets: layout.measure(layout.stored(type)).offsets,
      names: namesOf(type),
    };
  };
  const spell = (type: Type, isGiven: boolean): string => {
    if (type.kind === "ref") return spell(type.target, isGiven);
    if (type.kind === "tensor") return type.rank === 1 ? arrayOf(type.element) : `Tensor<${arrayOf(type.element)}>`;
    if (type.kind === "string" || type === BOOL) return type === BOOL ? "boolean" : "string";
    if (isElement(type))
      return isFloat(type) || bitWidth(type) < 64 ? "number" : isGiven ? "number | bigint" : "bigint";
    const [parts, names] = [facts.fields(type).map((field) => spell(field, isGiven)), namesOf(type)];
    return names ? `{ ${parts.map((part, at) => `${names[at]}: ${part}`).join("; ")} }` : `[${parts.join(", ")}]`;
  };
  const inside = (type: Type): readonly Type[] => (type.kind === "ref" ? [type.target] : facts.fields(type));
  const isForeign = (type: Type): boolean =>
    isHalf(type) ||
    type.kind === "complex" ||
    (type.kind === "ref" && type.mutable && type.target.kind !== "tensor") ||
    reachable(inside(type), inside).includes(type);

  const functions = module.functions().filter((func) => {
    if (!func.has(MARK.extern)) return false;
    const { params, results } = signatureOf(func);
    if (!func.has(MARK.cAbi) && !reachable([...params, ...results], inside).some(isForeign)) return true;
    const help = "it takes no `CAbi`, no lone half or complex number, and no `&mut` but a tensor's";
    diagnostics.warning("type-mismatch", func.loc, "the JavaScript module leaves this function out", { help });
    return false;
  });
  const described = functions.map((func) => {
    const [result] = signatureOf(func).results;
    const params = func.blocks[0].args.map((arg, index) => ({
      name: variableOf(placeOf(arg)) || `${index}`,
      type: arg.type,
    }));
    const free =
      result &&
      facts.needsDrop(result) &&
      (facts.ownsStorage(result) ? `nadya_${result.kind}_free` : `${libraryName}_free_${nameInC(result)}`);
    return { symbol: func.string(MARK.extern), params, result, free };
  });
  const table = described.map(({ params, result, ...rest }) => ({
    ...rest,
    params: params.map(({ name, type }) => ({ name, type: describe(type) })),
    result: result && describe(result),
  }));
  const methods = described.map(
    ({ symbol, params, result }) =>
      `  "${symbol}"(${params.map(({ name, type }, at) => `${name}_${at}: ${spell(type, true)}`).join(", ")}): ${result ? spell(result, false) : "void"};\n`,
  );
  return {
    code: `// Made by ndc.
${readFileSync(join(PACKAGE_ROOT, "runtime", "wasm", "library.mjs"), "utf8")}
const SIGNATURES = ${JSON.stringify(table)};

export const load = (source = new URL(WASM, import.meta.url)) => instantiate(source, SIGNATURES);
`,
    types: `// Made by ndc.
export class Panic extends Error {}

/** In row-major order. */
export interface Tensor<Data> {
  data: Data;
  shape: number[];
}

export interface Library {
${methods.join("")}}

/** By default, it loads the .wasm file beside this module. */
export function load(source?: URL | string | BufferSource): Promise<Library>;
`,
  };
}
