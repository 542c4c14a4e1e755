// Prints a module as MLIR, in each op's short form or in the generic one.

import { type Attributes, denseAttr } from "../attributes.ts";
import type { Block, Operation, Value } from "../ir.ts";
import type { Module } from "../module.ts";
import { FUNCTIONAL, functionalType } from "../ops/syntaxes.ts";
import { isOurs } from "../ops/table.ts";
import { I32 } from "../types.ts";
import { compileFormat, type Printing } from "./directives.ts";
import { printDictionary, printLocation } from "./print-attribute.ts";

export interface PrintOptions {
  /** MLIR's generic op form, which `mlir-opt --irdl-file` reads. */
  readonly generic?: boolean;
  /** Whether each op ends with its source location. On by default. */
  readonly locations?: boolean;
}

export function printModule(module: Module, options: PrintOptions = {}): string {
  return `${new Printer(options).op(module.op, "")}\n`;
}

/** The names of one function's values and blocks. A place is named after its variable. */
class Names {
  private readonly names = new Map<Value | Block, string>();
  private readonly suffixes = new Map<string, number>();
  private valueCount = 0;
  private blockCount = 0;

  constructor(func: Operation) {
    for (const arg of func.blocks[0]?.args ?? []) this.names.set(arg, `%arg${this.names.size}`);
    for (const name of this.names.values()) this.suffixes.set(name.slice(1), 0);
    this.visit(func);
  }

  of(item: Value | Block): string {
    return this.names.get(item) ?? "%<<undefined>>";
  }

  private visit(parent: Operation): void {
    for (const block of parent.blocks) {
      this.names.set(block, `^bb${this.blockCount++}`);
      for (const arg of block.args) if (!this.names.has(arg)) this.names.set(arg, `%${this.valueCount++}`);
      for (let op = block.first; op; op = op.next) {
        for (const result of op.results) this.names.set(result, `%${this.choose(op)}`);
        this.visit(op);
      }
    }
  }

  private choose(op: Operation): string {
    const variable = op.name === "nadyaCore.push" ? op.string("name") : op.string("ndc.name");
    if (variable === "") return String(this.valueCount++);
    // The suffix follows a dot, which the base cannot hold, so no two names meet.
    const base = variable.replace(/\W|^(?=\d)/gu, "_");
    const count = (this.suffixes.get(base) ?? -1) + 1;
    this.suffixes.set(base, count);
    return count === 0 ? base : `${base}.${count}`;
  }
}

class Printer {
  private names: Names | undefined = undefined;

  constructor(private readonly options: PrintOptions) {}

  op(op: Operation, indent: string): string {
    if (op.definition.position === "module") this.names = new Names(op);
    const results = op.results.length > 0 ? `${this.values(op.results)} = ` : "";
    const text = this.options.generic ? this.generic(op, indent) : this.short(op, indent);
    const isLocated = op.loc.scope !== undefined || (this.options.locations !== false && op.name !== "builtin.module");
    return `${indent}${results}${text}${isLocated ? ` ${printLocation(op.loc)}` : ""}`;
  }

  private name = (item: Value | Block): string => (this.names as Names).of(item);

  private values(values: readonly Value[]): string {
    return values.map(this.name).join(", ");
  }

  private short(op: Operation, indent: string): string {
    const syntax = op.definition.syntax ?? FUNCTIONAL;
    const format = compileFormat(syntax.format);
    const printing: Printing = {
      op,
      operands: [...op.operands],
      successors: [...op.successors],
      types: [...syntax.shown(op)],
      otherAttributes: Object.keys(op.attributes).filter((name) => !format.spelled.has(name)),
      name: this.name,
      region: (withEntry) => this.region(op, indent, withEntry),
    };
    let text: string = op.name === "builtin.module" ? "module" : op.name;
    for (const directive of format.directives) {
      const piece = directive.print(printing);
      if (piece !== "") text += /^[,()[\]]/.test(piece) || /[([]$/.test(text) ? piece : ` ${piece}`;
    }
    return text;
  }

  private generic(op: Operation, indent: string): string {
    const attributes: Attributes = { ...op.attributes };
    if (op.name === "llvm.mlir.global") attributes.linkage ??= { kind: "opaque", text: "#llvm.linkage<external>" };
    if (op.successors.length > 1) {
      attributes.operandSegmentSizes = denseAttr(I32, [1, ...op.successors.map((block) => block.args.length)]);
    }
    // Upstream ops keep their own attributes as properties. An op loaded from IRDL has none.
    const isProperty = (name: string): boolean => !isOurs(op.name) && !name.includes(".");
    const names = Object.keys(attributes);
    const properties = printDictionary(attributes, names.filter(isProperty));
    const successors = op.successors.length > 0 ? `[${op.successors.map(this.name).join(", ")}]` : "";
    const pieces = [
      `"${op.name}"(${this.values(op.operands)})${successors}`,
      properties && `<${properties}>`,
      op.region ? `(${this.region(op, indent, true)})` : "",
      printDictionary(
        attributes,
        names.filter((name) => !isProperty(name)),
      ),
      `: ${functionalType(op).text}`,
    ];
    return pieces.filter((piece) => piece !== "").join(" ");
  }

  private region(parent: Operation, indent: string, withEntry: boolean): string {
    const lines = ["{"];
    const inner = `${indent}  `;
    parent.blocks.forEach((block, index) => {
      const needsLabel = block.args.length > 0 || (this.options.generic && !block.first);
      if (index > 0 || (withEntry && needsLabel)) {
        const args = block.args.map((arg) => `${this.name(arg)}: ${arg.type.text}`).join(", ");
        lines.push(`${indent}${this.names ? this.name(block) : "^bb0"}${args && `(${args})`}:`);
      }
      for (let op = block.first; op; op = op.next) lines.push(this.op(op, inner));
    });
    lines.push(`${indent}}`);
    return lines.join("\n");
  }
}
