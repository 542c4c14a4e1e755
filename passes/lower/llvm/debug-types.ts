// Types in DWARF. `runtime/gdb.py` knows these members, and shows them as values.

import { displayType, expectType, isHalf, PTR, type Type } from "../../../dialect/ir/types.ts";
import { scalarType } from "../../../dialect/meaning/scalar-types.ts";
import { quote } from "../../../dialect/text/strings.ts";
import type { LlvmModule } from "./llvm-module.ts";

/** Its name, its type, and its offset and size in bytes. */
type Member = readonly [string, string, number, number];

const basic = (name: string, bytes: number, encoding: string): string =>
  `#llvm.di_basic_type<tag = DW_TAG_base_type, name = ${quote(name)}, sizeInBits = ${8 * bytes}, encoding = DW_ATE_${encoding}>`;

const COUNT = basic("index", 8, "signed");

function composite(name: string, bytes: number, members: readonly Member[]): string {
  const elements = members.map(
    ([own, type, offset, size]) =>
      `#llvm.di_derived_type<tag = DW_TAG_member, name = ${quote(own)}, baseType = ${type}, sizeInBits = ${8 * size}, offsetInBits = ${8 * offset}>`,
  );
  return `#llvm.di_composite_type<tag = DW_TAG_structure_type, name = ${quote(name)}, sizeInBits = ${8 * bytes}${elements.length > 0 ? `, elements = ${elements.join(", ")}` : ""}>`;
}

export function describeType({ layout, source: { facts } }: LlvmModule, whole: Type): string {
  const pointerBytes = layout.measure(PTR).size;
  const pointer = (target?: string): string =>
    `#llvm.di_derived_type<tag = DW_TAG_pointer_type, ${target ? `baseType = ${target}, ` : ""}sizeInBits = ${8 * pointerBytes}>`;
  // Behind a pointer, a type is spelled out once, and then only named. That ends a recursive one.
  const spelled = new Set<string>();
  const pointerToNamed = (name: string, spell: () => string): string => {
    if (spelled.has(name))
      return pointer(`#llvm.di_composite_type<tag = DW_TAG_structure_type, name = ${quote(name)}, flags = FwdDecl>`);
    spelled.add(name);
    return pointer(spell());
  };
  const pointerTo = (target: Type): string =>
    target.kind === "struct" || target.kind === "union"
      ? pointerToNamed(displayType(target), () => describe(target))
      : pointer(describe(target));

  const describe = (type: Type): string => {
    const [name, bytes] = [displayType(type), layout.sizeOf(type)];
    const struct = (members: readonly (readonly [string, string])[]): string => {
      const stored = expectType(layout.stored(type), "llvmStruct");
      const { offsets } = layout.measure(stored);
      return composite(
        name,
        bytes,
        members.map(([own, member], at) => [own, member, offsets[at], layout.measure(stored.parts[at]).size]),
      );
    };
    const cases = (): Member[] => [
      ...(layout.payloadOffset(type) > 0 ? [["$case", basic("i32", 4, "signed"), 0, 4] as const] : []),
      ...facts
        .fields(type)
        .map(
          (payload, at): Member => [
            facts.fieldName(type, at),
            describe(payload),
            layout.payloadOffset(type),
            layout.sizeOf(payload),
          ],
        ),
    ];
    switch (type.kind) {
      case "int":
      case "index":
      case "float":
        return basic(isHalf(type) ? scalarType(type).inC : name, bytes, scalarType(type).encoding);
      case "complex":
        return basic(name, bytes, "complex_float");
      case "memref":
      case "opaque":
        return pointer();
      case "ref": {
        if (!layout.isWide(type)) return pointerTo(type.target);
        const { element, rank } = expectType(type.target, "tensor");
        const words = ["extent", "stride"].flatMap((word) =>
          Array.from({ length: rank }, (_, axis) => [word + axis, COUNT] as const),
        );
        return struct([
          layout.keepsAddress(type) ? ["$whole", pointerTo(type.target)] : ["$rank", COUNT],
          ["data", pointerTo(element)],
          ...words,
        ]);
      }
      case "string":
        return struct([
          ["data", pointer(basic("char", 1, "unsigned_char"))],
          ["length", COUNT],
        ]);
      case "tensor":
        return struct([
          ["data", pointerTo(type.element)],
          ["rank", COUNT],
          ["shape", pointer(COUNT)],
        ]);
      case "vec":
        return struct([
          ["data", pointerTo(type.element)],
          ["length", COUNT],
          ["capacity", COUNT],
        ]);
      case "fn":
        return struct([
          ["code", pointer()],
          ["environment", pointer()],
        ]);
      case "vector":
        return `#llvm.di_composite_type<tag = DW_TAG_array_type, baseType = ${describe(type.element)}, sizeInBits = ${8 * bytes}, elements = #llvm.di_subrange<count = ${type.lanes} : i64>>`;
      case "union": {
        if (!facts.isBoxed(type)) return composite(name, bytes, cases());
        const box = pointerToNamed(`${name}.box`, () => composite(`${name}.box`, layout.boxSize(type), cases()));
        return composite(name, bytes, [["$box", box, 0, pointerBytes]]);
      }
      default:
        return struct(
          facts
            .fields(type)
            .map((field, at) => [`${type.kind === "tuple" ? "_" : ""}${facts.fieldName(type, at)}`, describe(field)]),
        );
    }
  };
  return describe(whole);
}
