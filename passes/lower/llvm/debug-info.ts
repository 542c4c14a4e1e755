// DWARF, as attributes of the llvm dialect: functions, lines, variables and their types.

import { opaqueAttr } from "../../../dialect/ir/attributes.ts";
import { ControlFlow } from "../../../dialect/ir/cfg.ts";
import { type Operation, opsWithin, type Value } from "../../../dialect/ir/graph.ts";
import { type Location, UNKNOWN_LOCATION } from "../../../dialect/ir/location.ts";
import { ENTRY_POINT, signatureOf, symbolName } from "../../../dialect/ir/module.ts";
import { quote } from "../../../dialect/text/strings.ts";
import { describeType } from "./debug-types.ts";
import type { Emitter } from "./emitter.ts";
import type { LlvmModule } from "./llvm-module.ts";

/** A name that a function declares twice gets a scope of its own each time, up to this depth. */
const MAX_SCOPE_DEPTH = 16;

interface Scope {
  readonly text: string;
  readonly depth: number;
}

export class DebugInfo {
  private scope: Scope;
  private readonly flow: ControlFlow;
  private readonly scopesAtEnd: Scope[] = [];
  private readonly repeated = new Set<string>();
  private readonly file: string;
  private readonly compileUnit: string;
  private parameters = 0;

  /** Describes `func`, which becomes `lowered`. */
  constructor(
    private readonly unit: LlvmModule,
    private readonly func: Operation,
    lowered: Operation,
  ) {
    const { options, source } = unit;
    this.file = this.fileOf(func.loc);
    const main = source.lookup(ENTRY_POINT) ?? source.functions()[0];
    this.compileUnit = `<id = ${unit.distinct("unit")}, sourceLanguage = DW_LANG_C, file = ${this.fileOf(main.loc)}, producer = "ndc", isOptimized = ${options.level > 0}, emissionKind = Full>`;

    const result = signatureOf(func).results.map((type) => describeType(unit, type))[0] ?? "#llvm.di_null_type";
    const text = this.subprogram(symbolName(func), symbolName(func), func.loc, result);
    this.scope = { text, depth: 0 };
    lowered.loc = { ...func.loc, scope: text };
    this.flow = new ControlFlow(func);
    const seen = new Set<string>();
    for (const op of opsWithin(func))
      if (op.name === "nadyaCore.push") (seen.has(op.string("name")) ? this.repeated : seen).add(op.string("name"));
  }

  private fileOf({ file }: Location): string {
    return `#llvm.di_file<${quote(file || "<unknown>")} in ${quote(this.unit.options.directory)}>`;
  }

  private subprogram(key: string, name: string, loc: Location, result = "#llvm.di_null_type"): string {
    const file = this.fileOf(loc);
    return `#llvm.di_subprogram<id = ${this.unit.distinct(`function ${key}`)}, compileUnit = ${this.compileUnit}, scope = ${file}, name = ${quote(name)}, file = ${file}, line = ${loc.line}, scopeLine = ${loc.line}, subprogramFlags = Definition, type = <types = ${result}>>`;
  }

  /** Blocks come in reverse postorder. What is in scope at the start of one is what its dominator left there. */
  enter(number: number): void {
    if (number === 0) return;
    this.scopesAtEnd[number - 1] = this.scope;
    this.scope = this.scopesAtEnd[this.flow.immediateDominator(number)];
  }

  /**
   * Code that was inlined from another file keeps the line of the function that it is in. Generated code is shown as
   * a function called `quote`, which was inlined at the splice.
   */
  locate({ loc }: { readonly loc: Location }): Location {
    if (loc.landing) {
      const scope = this.subprogram(`quote ${loc.file}`, "quote", { ...loc, line: 1 });
      return { ...loc, scope, landing: this.locate({ loc: loc.landing }) };
    }
    const own = loc.file === this.func.loc.file ? loc : this.func.loc;
    return this.scope.depth > 0 ? { ...own, scope: this.scope.text } : own;
  }

  /** A debugger stops at a function's first line, so storing the parameters has none. */
  locateCode(op: Operation): Location {
    const isPrologue = op.name === "nadyaCore.push" && /^(parameter|captures)$/.test(op.string("origin"));
    return isPrologue && op.block === this.func.blocks[0] && this.unit.options.level === 0
      ? UNKNOWN_LOCATION
      : this.locate(op);
  }

  declare(e: Emitter, push: Operation, address: Value): void {
    const name = push.string("name");
    if (name === "" || name.endsWith(".live") || (push.loc.file !== this.func.loc.file && !push.loc.landing)) return;
    const isParameter = push.string("origin") === "parameter" && this.unit.options.level === 0 && !push.loc.landing;
    const { line, column } = push.loc;
    if (this.repeated.has(name) && !isParameter && !push.loc.landing && this.scope.depth < MAX_SCOPE_DEPTH) {
      this.scope = {
        text: `#llvm.di_lexical_block<scope = ${this.scope.text}, file = ${this.file}, line = ${line}, column = ${column}>`,
        depth: this.scope.depth + 1,
      };
    }
    e.loc = this.locate(push);
    const position = isParameter ? `, arg = ${++this.parameters}` : "";
    const type = describeType(this.unit, push.operands[0].type);
    const varInfo = opaqueAttr(
      `#llvm.di_local_variable<scope = ${e.loc.scope ?? this.scope.text}, name = ${quote(name)}, file = ${this.fileOf(push.loc)}, line = ${line}${position}, type = ${type}>`,
    );
    e.create("llvm.intr.dbg.declare", [address], { varInfo });
  }
}
