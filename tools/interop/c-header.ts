// The C header of a library: its types, its exported functions, and who owns what.

import { createHash } from "node:crypto";
import { MARK, type Module, signatureOf } from "../../dialect/ir/module.ts";
import { displayType, isElement, type Type } from "../../dialect/ir/types.ts";
import { elementInC } from "../../dialect/meaning/scalar-types.ts";
import { nameInC, ownedByCaller } from "../../passes/lower/wrap-exports.ts";
import { placeOf } from "../../passes/ownership/analysis/places.ts";
import { variableOf } from "../../passes/ownership/names.ts";
import type { PassOptions } from "../../passes/pass.ts";

const C_KEYWORDS = new Set(
  (
    "auto bool break case catch char class const continue default delete do double else enum explicit export extern false float for friend goto if " +
    "inline int long namespace new operator private protected public register restrict return short signed sizeof static struct switch template " +
    "this throw true try typedef typename union unsigned using virtual void volatile while result size_t and or not xor unix linux " +
    "asm alignas alignof and_eq bitand bitor char8_t char16_t char32_t co_await co_return co_yield compl concept const_cast consteval constexpr " +
    "constinit decltype dynamic_cast mutable noexcept not_eq nullptr or_eq reinterpret_cast requires static_assert static_cast thread_local " +
    "typeid typeof typeof_unqual or_eq wchar_t xor_eq errno complex imaginary noreturn stdin stdout stderr offsetof I NULL EOF NAN INFINITY " +
    "ptrdiff_t nadya_tensor nadya_string"
  ).split(" "),
);

function identifier(name: string): string {
  const plain = name.replace(/\W/gu, (character) => `_x${character.codePointAt(0)?.toString(16)}`);
  return /^\d/.test(plain) ? `_${plain}` : C_KEYWORDS.has(plain) || RESERVED.test(plain) ? `${plain}_` : plain;
}

/** The names of stdint.h, and those that compilers keep for themselves. */
const RESERVED = /^(u?int\w*_t|U?INT\w*_(MAX|MIN)|SIZE_MAX|_[A-Z_]\w*)$/;

/** Identifiers that differ from each other and from those that are `taken`. */
function identifiers(names: readonly string[], taken: Iterable<string>): string[] {
  const used = new Set(taken);
  return names.map((name) => {
    let free = identifier(name);
    while (used.has(free) || (free !== name && names.includes(free))) free += "_";
    used.add(free);
    return free;
  });
}

/** Text that counts once however often it is included. Its guard comes from the text, so other text has another. */
function guarded(label: string, text: string): string {
  const guard = `${label}_${createHash("sha256").update(text).digest("hex").slice(0, 12)}`.toUpperCase();
  return `#ifndef ${guard}\n#define ${guard}\n${text}\n#endif`;
}

const COMMON = `#ifndef NADYA_TYPES
#define NADYA_TYPES
/* Dense and row-major. To lend your own array, fill one in by hand, and do not pass it to nadya_tensor_free. */
typedef struct {
  void *data;
  size_t rank;
  size_t *shape;
} nadya_tensor;

/* UTF-8, with no zero at its end. */
typedef struct {
  char *data;
  size_t length;
} nadya_string;

/* Each of these makes a value that you own, or frees one. A new tensor holds zeros. */
void nadya_tensor_new(nadya_tensor *result, size_t rank, const size_t *shape, size_t element_size);
void nadya_tensor_free(nadya_tensor *tensor);
void nadya_string_new(nadya_string *result, const char *bytes, size_t length);
void nadya_string_free(nadya_string *text);
#endif`;

const OWNERSHIP = `/* Who owns what:
 * - A pointer parameter is lent for the call, and stays yours. One that is not const overlaps no other.
 * - What a function writes through \`result\` is yours. Free it with the function that its comment names.
 * - A tensor that is lent by itself may point at your memory, which is never freed or resized. A string or a struct
 *   that is lent for writing must hold only what the functions of this header have made.
 * - A panic prints its cause and ends the process with exit code 101.
 * Link a static library with -lm -lpthread, with -lgomp or -lomp if it has parallel loops, and with -lz if it opens archives. */`;

export function printHeader(module: Module, { libraryName, pointerBytes }: PassOptions): string {
  const { facts } = module;
  const structs = new Map<Type, string>();
  const definitions: string[] = [];
  const nameOf = (type: Type): string =>
    identifier(type.kind === "struct" ? nameInC(type) : `${libraryName}_${nameInC(type)}`);
  const spell = (type: Type, isBehindPointer = false): string => {
    if (type.kind === "ref")
      return `${spell(type.target, true)}${type.mutable ? "" : " const"} *`.replace(/^(\w+) const/, "const $1");
    if (type.kind === "tensor" || type.kind === "string") return `nadya_${type.kind}`;
    if (isElement(type)) return elementInC(type);
    structs.set(type, nameOf(type));
    if (!isBehindPointer) define(type);
    return nameOf(type);
  };
  const declare = (type: Type, name: string): string => `${spell(type)} ${name}`.replace("* ", "*");
  const defined = new Set<Type>();
  const define = (type: Type): void => {
    if (defined.has(type)) return;
    defined.add(type);
    // A field with no bytes would have one in C++.
    const isEmpty = (part: Type): boolean =>
      (part.kind === "struct" || part.kind === "tuple") && facts.fields(part).every(isEmpty);
    const kept = [...facts.fields(type).entries()].filter(([, field]) => !isEmpty(field));
    for (const [, field] of kept) spell(field);
    const names = identifiers(
      kept.map(([index]) => facts.fieldName(type, index)),
      [],
    );
    const tagged = (field: Type, name: string): string =>
      declare(field, name).replace(/\w+(?= )/g, (word) =>
        (names.includes(word) && word !== name) || word === name ? `struct ${word}` : word,
      );
    const fields = kept.map(([, field], at) => `  ${tagged(field, names[at])}; /* ${displayType(field)} */\n`);
    definitions.push(guarded("nadya_struct", `struct ${nameOf(type)} {\n${fields.join("")}};`));
  };

  const exported = module.functions().filter((func) => func.has(MARK.extern));
  const freeOf = (type: Type): string =>
    facts.ownsStorage(type) ? `nadya_${type.kind}_free` : `${libraryName}_free_${nameInC(type)}`;
  const prototypes = exported.map((func) => {
    const [result] = signatureOf(func).results;
    const isIndirect = result !== undefined && !isElement(result) && result.kind !== "ref" && !func.has(MARK.cAbi);
    const { args } = func.blocks[0];
    for (const { type } of args) spell(type);
    const names = identifiers(
      args.map((arg, index) => variableOf(placeOf(arg)).replace(/^_$/, "") || `argument${index}`),
      structs.values(),
    );
    const params = args.map(({ type }, index) => ({ type, name: names[index] }));
    const list =
      [
        ...(isIndirect ? [`${spell(result)} *result`] : []),
        ...params.map(({ type, name }) => declare(type, name)),
      ].join(", ") || "void";
    const inNadya = `(${params.map(({ type, name }) => `${name} : ${displayType(type)}`).join(", ")})${result ? ` -> ${displayType(result)}` : ""}`;
    const advice = result && facts.needsDrop(result) ? `. Free the result with ${freeOf(result)}.` : "";
    const name = func.string(MARK.extern);
    const call =
      C_KEYWORDS.has(name) && name !== "result" ? `${name}_(${list}) __asm__("${name}")` : `${name}(${list})`;
    return `/* ${inNadya}${advice} */\n${result && !isIndirect ? declare(result, call) : `void ${call}`};`;
  });
  const frees = ownedByCaller(module, exported).map((type) => `void ${freeOf(type)}(${spell(type)} *value);`);
  for (const type of structs.keys()) define(type);
  const sections = [
    "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>",
    OWNERSHIP,
    '#ifdef __cplusplus\nextern "C" {\n#endif',
    // Sizes are as wide as an `index`.
    pointerBytes === 8 ? COMMON : COMMON.replaceAll("size_t", "uint64_t"),
    [...structs.values()].map((name) => `typedef struct ${name} ${name};`).join("\n"),
    ...definitions,
    ...prototypes,
    frees.join("\n"),
    "#ifdef __cplusplus\n}\n#endif",
  ];
  return `/* Made by ndc. */\n${guarded(`${libraryName}_ndy_h`, sections.filter((section) => section !== "").join("\n\n"))}\n`;
}
