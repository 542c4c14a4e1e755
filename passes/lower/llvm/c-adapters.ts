// Functions with C's own convention. How a struct or a variadic argument is passed differs from target to target, and
// clang knows them all. So our side passes structs by pointer, and a few lines of C pass them on.

import { createHash } from "node:crypto";
import type { Operation } from "../../../dialect/ir/graph.ts";
import { MARK, signatureOf } from "../../../dialect/ir/module.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { childTypes, isElement, isHalf, refType, type Type } from "../../../dialect/ir/types.ts";
import { elementInC } from "../../../dialect/meaning/scalar-types.ts";
import type { Layout } from "./layout.ts";
import type { LlvmModule } from "./llvm-module.ts";

/** The name on our side. */
export const adapterName = (func: Operation): string =>
  `nadya_adapter_${createHash("sha256")
    .update(
      `${func.string(MARK.extern)} ${func.blocks.length > 0} ${signatureOf(func).text} ${func.integer(MARK.fixedParameters)}`,
    )
    .digest("hex")
    .slice(0, 16)}`;

const isNewToC = (type: Type): boolean => isHalf(type) || type.kind === "complex";

/** Whether our side passes it by pointer. */
export const isByValue = (type: Type): boolean => type.kind === "struct" || type.kind === "tuple" || isNewToC(type);

export const needsAdapter = (func: Operation): boolean =>
  func.has(MARK.cAbi) || (func.has(MARK.extern) && childTypes(signatureOf(func)).some(isNewToC));

function spell(type: Type, layout: Layout, facts: TypeFacts): string {
  if (isElement(type)) return elementInC(type);
  const stored = layout.stored(type);
  if (stored.kind !== "llvmStruct" || type.kind === "ref") return "void *";
  const parts = isByValue(type) ? facts.fields(type) : stored.parts;
  return `struct { ${parts.map((part, index) => `${spell(part, layout, facts)} f${index}; `).join("")}}`;
}

export function adapterSource({ layout, source }: LlvmModule, func: Operation): string {
  const {
    params: given,
    results: [made],
  } = signatureOf(func);
  const hasPointer = made && !func.has(MARK.cAbi) && !isElement(made) && made.kind !== "ref";
  const [params, results] = hasPointer ? [[refType(made, true), ...given], []] : [given, signatureOf(func).results];
  const [ours, theirs] = [adapterName(func), `${adapterName(func)}_c`];
  const types = [...params, ...results].map(
    (type, index) => `typedef ${spell(type, layout, source.facts)} ${ours}_${index};\n`,
  );
  const result = results.length > 0 ? `${ours}_${params.length}` : "void";
  const isIndirect = results.some((type) => layout.isIndirect(type, true));
  const list = (prefix: string, isDeclaration = false): string[] =>
    params.map((type, index) => `${isDeclaration ? `${ours}_${index} ` : ""}${isByValue(type) ? prefix : ""}a${index}`);
  const join = (items: readonly string[]): string => items.join(", ") || "void";

  const fixed = func.has(MARK.fixedParameters)
    ? [...list("", true).slice(0, func.integer(MARK.fixedParameters)), "..."]
    : list("", true);
  const cHead = `${result} ${theirs}(${join(fixed)})`;
  const ourHead = isIndirect
    ? `void ${ours}(${join([`${result} *out`, ...list("*", true)])})`
    : `${result} ${ours}(${join(list("*", true))})`;
  const definition =
    func.blocks.length === 0
      ? `__attribute__((visibility("hidden"), weak)) ${ourHead} { ${isIndirect ? "*out =" : "return"} ${theirs}(${list("*").join(", ")}); }`
      : `${ourHead};\n${cHead} { ${isIndirect ? `${result} out; ${ours}(${["&out", ...list("&")].join(", ")}); return out` : `return ${ours}(${list("&").join(", ")})`}; }`;
  return `${types.join("")}${cHead} __asm__("${func.string(MARK.extern)}");\n${definition}\n`;
}
