// The module in the llvm dialect while it is being made: its declarations, constant data and metadata.

import {
  type Attribute,
  type AttributeInputs,
  allElements,
  denseAttr,
  dictionaryAttr,
  type ElementsAttribute,
  opaqueAttr,
  symbolAttr,
} from "../../../dialect/ir/attributes.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { Block, type Operation, type Region } from "../../../dialect/ir/graph.ts";
import { UNKNOWN_LOCATION } from "../../../dialect/ir/location.ts";
import type { Module } from "../../../dialect/ir/module.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { type FunctionType, I8, I64, llvmArrayType, llvmFunctionType, PTR } from "../../../dialect/ir/types.ts";
import { floatFormat } from "../../../dialect/meaning/scalar-types.ts";
import { normalize } from "../../../dialect/meaning/scalars.ts";
import { utf8Length } from "../../../dialect/text/strings.ts";
import type { PassOptions } from "../../pass.ts";
import { Layout } from "./layout.ts";

export const INTERNAL = opaqueAttr("#llvm.linkage<internal>");
const PRIVATE = opaqueAttr("#llvm.linkage<private>");
const NO_ALIAS = [dictionaryAttr({ "llvm.noalias": true })];

export class LlvmModule {
  readonly layout: Layout;
  /** Functions that only the vectoriser will call, and that must not be discarded before it does. */
  readonly kept = new Set<string>();
  readonly exports: ReadonlySet<string>;
  private readonly strings = new Map<string, string>();
  private readonly identities = new Map<string, number>();

  /** `source` is the module that is being lowered, and `module` the one that is being made. */
  constructor(
    readonly source: Module,
    readonly module: Module,
    readonly options: PassOptions,
    keepsForeign: boolean,
  ) {
    this.layout = new Layout(source, options.pointerBytes, keepsForeign);
    this.exports = new Set(source.functions().map((func) => func.string(MARK.extern)));
  }

  declare(name: string, signature: FunctionType, attributes: AttributeInputs = {}): Operation {
    return (
      this.module.lookup(name) ??
      this.module.add(
        "llvm.func",
        { sym_name: name, function_type: llvmFunctionType(signature), ...attributes },
        UNKNOWN_LOCATION,
      )
    );
  }

  /** What LLVM may assume of a function of our runtime. */
  runtimeAttributes(name: string): AttributeInputs {
    if (name === "nadya_fail" || name === "nadya_panic") return { passthrough: ["noreturn", "cold", "nounwind"] };
    return { passthrough: ["nounwind"], res_attrs: name.endsWith("_allocate") && NO_ALIAS };
  }

  /** A global with these bytes and a zero after them. */
  string(text: string): string {
    let symbol = this.strings.get(text);
    if (!symbol) {
      symbol = `ndc.text.${this.strings.size}`;
      this.strings.set(text, symbol);
      const attributes = {
        sym_name: symbol,
        global_type: llvmArrayType(I8, utf8Length(text) + 1),
        value: `${text}\0`,
        constant: true as const,
        unnamed_addr: 2,
        linkage: PRIVATE,
      };
      this.module.add("llvm.mlir.global", attributes, UNKNOWN_LOCATION);
    }
    return symbol;
  }

  /** A global with these numbers, as they lie in memory. */
  table(elements: ElementsAttribute): string {
    const [{ element }, values] = [elements, allElements(elements)];
    const stored = this.layout.stored(element);
    const sym_name = this.module.freshSymbol("ndc.table");
    const value = {
      ...elements,
      element: stored,
      nans: stored === element ? elements.nans : undefined,
      values:
        stored === element
          ? elements.values
          : elements.values.map((number) =>
              normalize(typeof number === "number" ? floatFormat(element).toBits(number) : number, stored),
            ),
    };
    const attributes = {
      sym_name,
      global_type: llvmArrayType(stored, values.length),
      value,
      constant: true as const,
      unnamed_addr: 2,
      linkage: PRIVATE,
    };
    this.module.add("llvm.mlir.global", attributes, UNKNOWN_LOCATION);
    return sym_name;
  }

  /** MLIR's way to say that two pieces of metadata are the same one. */
  distinct(key: string): string {
    if (!this.identities.has(key)) this.identities.set(key, this.identities.size);
    return `distinct[${this.identities.get(key)}]<>`;
  }

  aliasScope(loop: number, group: number): Attribute {
    return opaqueAttr(
      `#llvm.alias_scope<id = ${this.distinct(`scope ${loop} ${group}`)}, domain = <id = ${this.distinct(`domain ${loop}`)}>>`,
    );
  }

  /** Numbers of different types, and the fields of descriptors, never lie at the same address. */
  typeTag(name: string): AttributeInputs {
    if (this.options.level === 0) return {};
    const type = `<id = "${name}", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>`;
    return { tbaa: [opaqueAttr(`#llvm.tbaa_tag<base_type = ${type}, access_type = ${type}, offset = 0>`)] };
  }

  finish(): void {
    if (this.kept.size === 0) return;
    const type = llvmArrayType(PTR, this.kept.size);
    const attributes = {
      sym_name: "llvm.compiler.used",
      global_type: type,
      section: "llvm.metadata",
      linkage: opaqueAttr("#llvm.linkage<appending>"),
    };
    const global = this.module.add("llvm.mlir.global", attributes, UNKNOWN_LOCATION);
    const builder = new Builder(this.module, (global.region as Region).append(new Block()), UNKNOWN_LOCATION);
    const list = [...this.kept].reduce(
      (whole, name, index) =>
        builder.value(
          "llvm.insertvalue",
          [whole, builder.value("llvm.mlir.addressof", [], { global_name: symbolAttr(name) })],
          { position: denseAttr(I64, [index]) },
        ),
      builder.value("llvm.mlir.undef", [], undefined, type),
    );
    builder.create("llvm.return", [list]);
  }
}
