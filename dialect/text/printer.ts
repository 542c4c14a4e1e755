// Prints a module as MLIR, in each op's short form or in the generic one.

import type { Attributes } from "../ir/attributes.ts";
import { denseAttr } from "../ir/attributes.ts";
import { Block, type Operation, type Region, type Value } from "../ir/graph.ts";
import type { Location } from "../ir/location.ts";
import type { Module } from "../ir/module.ts";
import { I32, mapType, memoized, opaqueType, type Type } from "../ir/types.ts";
import { MIXED_GROUPS, typeRuns } from "../ops/definition.ts";
import { functionalType, syntaxOf } from "../ops/syntaxes.ts";
import { isOurs } from "../ops/table.ts";
import type { Printing } from "./directives.ts";
import { compileFormat } from "./format.ts";
import { assignNames } from "./names.ts";
import { printDictionary, printLocation } from "./print-attribute.ts";
import { quote } from "./strings.ts";

export interface PrintOptions {
  /** MLIR's generic op form, which `mlir-opt --irdl-file` reads. */
  readonly generic?: boolean;
  /** Whether each op ends with its source location: by an alias, as it does by default, written out, or as a function spells it. */
  readonly locations?: boolean | "inline" | ((loc: Location) => string);
}

export function printModule(module: Module, options: PrintOptions = {}): string {
  const printer = new Printer(module, options);
  const body = printer.op(module.op, "");
  const definitions = (aliases: ReadonlyMap<string, string>): string[] =>
    Array.from(aliases, ([text, name]) => `${name} = ${text}`);
  return `${[...definitions(printer.typeAliases), body, ...definitions(printer.locationAliases), ...(module.metadata ? [module.metadata] : [])].join("\n")}\n`;
}

/** A type that is longer than this gets an alias, as every struct and union does. */
const MAX_TYPE_LENGTH = 40;

class Printer {
  /** By what they stand for. */
  readonly typeAliases = new Map<string, string>();
  readonly locationAliases = new Map<string, string>();
  private readonly aliasCounts = new Map<string, number>();

  constructor(
    private readonly module: Module,
    private readonly options: PrintOptions,
  ) {}

  op(op: Operation, indent: string): string {
    if (op.parent === this.module.op) assignNames(op, this.module.facts);
    const results = op.results.length > 0 ? `${this.values(op.results)} = ` : "";
    const text =
      this.options.generic || op.is.unknown || (op.regions.length > 0 && !op.definition.syntax)
        ? this.generic(op, indent)
        : this.short(op, indent);
    const isLocated = op.loc.scope !== undefined || (this.options.locations !== false && op.name !== "builtin.module");
    return `${indent}${results}${text}${isLocated ? ` ${this.location(op.loc)}` : ""}`;
  }

  private location(loc: Location): string {
    if (typeof this.options.locations === "function") return this.options.locations(loc);
    const text = printLocation(loc);
    if (this.options.locations === "inline" || loc.scope !== undefined) return text;
    if (!this.locationAliases.has(text)) this.locationAliases.set(text, `#loc${this.locationAliases.size || ""}`);
    return `loc(${this.locationAliases.get(text)})`;
  }

  // Without our plugin, `mlir-opt` would keep an alias inside one of our types as text, and forget its definition.
  private readonly spell = memoized((type) => (this.options.generic ? type : mapType(type, this.aliased)).text);

  private readonly aliased = (type: Type): Type => {
    const isDeclared = type.kind === "struct" || type.kind === "union";
    if (!isDeclared && !(type.text.length > MAX_TYPE_LENGTH && ["tuple", "fn", "vec"].includes(type.kind))) return type;
    if (!this.typeAliases.has(type.text)) {
      const stem = (isDeclared ? type.name : type.kind)
        .replace(/\W+$/, "")
        .replace(/\W+|^(?=\d|$)/g, "_")
        .slice(0, MAX_TYPE_LENGTH);
      const count = this.aliasCounts.get(stem) ?? 0;
      this.aliasCounts.set(stem, count + 1);
      this.typeAliases.set(type.text, `!${stem}${count > 0 ? `$${count}` : ""}`);
    }
    return opaqueType(this.typeAliases.get(type.text) as string);
  };

  private readonly name = (item: Value | Block): string => `${item instanceof Block ? "^" : "%"}${item.name ?? "bb0"}`;

  private values(values: readonly Value[]): string {
    return values.map(this.name).join(", ");
  }

  private short(op: Operation, indent: string): string {
    const syntax = syntaxOf(op.definition);
    const format = compileFormat(syntax.format);
    const printing: Printing = {
      op,
      operands: [...op.operands],
      successors: [...op.successors],
      types: [...syntax.shown(op)],
      otherAttributes: Object.keys(op.attributes).filter((name) => !format.spelled.has(name)),
      name: this.name,
      spell: this.spell,
      region: (index, withEntry, impliesEnd) => this.region(op.regions[index], indent, withEntry, impliesEnd),
    };
    let text: string = op.name === "builtin.module" ? "module" : op.name;
    for (const directive of format.directives) {
      const piece = directive.print(printing);
      const isTight = /^[,)\] ]/.test(piece) || /[([]$/.test(text) || (/^[([]/.test(piece) && !/[:,]$/.test(text));
      if (piece !== "") text += isTight ? piece : ` ${piece}`;
    }
    return text;
  }

  private generic(op: Operation, indent: string): string {
    const attributes: Attributes = { ...op.attributes, ...op.definition.derived?.(op) };
    if (op.definition.operands[0]?.mixed) {
      const runs = typeRuns(op.operands);
      const sizes = Array.from({ length: MIXED_GROUPS }, (_, group) => runs[group] ?? 0);
      attributes.operand_segment_sizes = denseAttr(I32, sizes);
    }
    // Upstream ops keep their own attributes as properties. An op loaded from IRDL has none.
    const isProperty = (name: string): boolean =>
      op.is.unknown
        ? Object.hasOwn(op.definition.attributes ?? {}, name)
        : !isOurs(op.name) &&
          !name.includes(".") &&
          (!op.has(name) || op.name.startsWith("llvm.") || Object.hasOwn(op.definition.attributes ?? {}, name));
    const names = Object.keys(attributes);
    const properties = printDictionary(attributes, names.filter(isProperty), this.spell);
    const successors = op.successors.length > 0 ? `[${op.successors.map(this.name).join(", ")}]` : "";
    const pieces = [
      `${quote(op.name)}(${this.values(op.operands)})${successors}`,
      properties && `<${properties}>`,
      op.regions.length > 0 ? `(${op.regions.map((region) => this.region(region, indent, true)).join(", ")})` : "",
      printDictionary(
        attributes,
        names.filter((name) => !isProperty(name)),
        this.spell,
      ),
      `: ${this.spell(functionalType(op))}`,
    ];
    return pieces.filter((piece) => piece !== "").join(" ");
  }

  private region({ blocks }: Region, indent: string, withEntry: boolean, impliesEnd = false): string {
    const lines = ["{"];
    const inner = `${indent}  `;
    blocks.forEach((block, index) => {
      const needsLabel = block.args.length > 0 || (this.options.generic && !block.first);
      if (index > 0 || (withEntry && needsLabel)) {
        const args = block.args.map((arg) => `${this.name(arg)}: ${this.spell(arg.type)}`).join(", ");
        lines.push(`${indent}${this.name(block)}${args && `(${args})`}:`);
      }
      for (let op = block.first; op; op = op.next)
        if (op.next || !impliesEnd || op.operands.length > 0) lines.push(this.op(op, inner));
    });
    lines.push(`${indent}}`);
    return lines.join("\n");
  }
}
