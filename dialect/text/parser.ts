// Reads MLIR: each op in its short form or the generic one, as we print it or as `mlir-opt` prints it back.

import type { Attributes } from "../attributes.ts";
import { Block, Operation, Value } from "../ir.ts";
import type { Location, SourceFile } from "../location.ts";
import { Module } from "../module.ts";
import { expectTypes, type OpDefinition, typesOf } from "../ops/definition.ts";
import { FUNCTIONAL } from "../ops/syntaxes.ts";
import { isOpName, OPS, type OpName } from "../ops/table.ts";
import { type Type, UNIT } from "../types.ts";
import { compileFormat, type Parsing } from "./directives.ts";
import { AttributeScanner } from "./parse-attribute.ts";
import { parseFunctionType, parseType } from "./parse-type.ts";
import { printAttribute } from "./print-attribute.ts";
import { BLOCK_NAME, VALUE_NAME, WORD } from "./scanner.ts";

export interface ParsedModule {
  readonly module: Module;
  /** Where each op stands in the text. Its own `loc` is in the program that it came from. */
  readonly positionOf: (op: Operation) => Location | undefined;
}

/** Throws a `FatalError` at the first fault. The result still has to be verified. */
export function parseModule(source: SourceFile): ParsedModule {
  return new Parser(new AttributeScanner(source)).file();
}

/** The names of one region. A name may be used before its definition, which then replaces a stand-in. */
interface Scope {
  readonly values: Map<string, Value>;
  readonly blocks: Map<string, Block>;
  readonly undefinedBlocks: Map<Block, number>;
}

class Parser {
  private readonly scopes: Scope[] = [];
  private readonly standIns = new Map<string, { value: Value; offset: number }>();
  private readonly replaced = new Map<Value, Value>();
  private readonly offsets = new Map<Operation, number>();
  /** Checks of written types, which wait until every value has its own. */
  private readonly checks: (() => void)[] = [];

  constructor(private readonly scanner: AttributeScanner) {}

  file(): ParsedModule {
    const { scanner } = this;
    const top = new Block();
    this.inScope(() => {
      while (!scanner.atEnd) if (!scanner.skipAliasDefinition()) top.insert(this.op());
    });
    this.finishValues();
    const isWrapped = top.first?.name === "builtin.module" && top.first === top.last;
    if (!top.first) scanner.expected("a module");
    const root = isWrapped ? top.first : new Module().op;
    if (!isWrapped) root?.addRegion().append(top);
    else if ((root?.blocks.length ?? 0) > 1) scanner.fail("a module has one block", 0);
    else root?.detach();
    const positionOf = (op: Operation): Location | undefined =>
      this.offsets.has(op) ? scanner.locate(this.offsets.get(op)) : undefined;
    return { module: new Module(root), positionOf };
  }

  private op(): Operation {
    const { scanner } = this;
    const start = scanner.offset;
    const resultName = scanner.match(VALUE_NAME);
    if (resultName) scanner.expect("=");
    const isGeneric = scanner.sees('"');
    const name = this.opName(isGeneric);
    const definition = OPS[name];
    const blocks: Block[] = [];
    const parsing = this.startParsing(name, definition, blocks);
    const results = isGeneric ? this.genericForm(parsing) : this.shortForm(parsing, start);
    if (results.length > 1 || (resultName && results.length === 0)) {
      scanner.fail(`this op has ${results.length} results`, start);
    }
    const loc = scanner.optionalLocation() ?? scanner.locate(start);
    const op = new Operation(name, definition, parsing.operands, results, withoutDefaults(parsing), loc);
    op.successors = parsing.successors;
    if (definition.region || blocks.length > 0) {
      const region = op.addRegion();
      for (const block of blocks) region.append(block);
    }
    this.offsets.set(op, start);
    if (resultName) this.define(resultName, op.result, start);
    if (!isGeneric) this.checks.push(() => this.checkShownTypes(op, parsing.types, start));
    if (definition.position === "module") this.finishValues();
    return op;
  }

  private opName(isGeneric: boolean): OpName {
    const start = this.scanner.offset;
    const written = isGeneric ? this.scanner.string() : this.scanner.take(WORD, "an op");
    const name = written === "module" ? "builtin.module" : written.includes(".") ? written : `func.${written}`;
    return isOpName(name) ? name : this.scanner.fail(`unknown op \`${written}\``, start);
  }

  private startParsing(name: OpName, definition: OpDefinition, blocks: Block[]): Parsing {
    const { scanner } = this;
    const parameters: { name: string; type: Type; offset: number }[] = [];
    return {
      scanner,
      name,
      definition,
      operands: [],
      successors: [],
      types: [],
      attributes: {},
      value: () => this.use(),
      block: () => this.blockNamed(),
      parameter: () => {
        const offset = scanner.offset;
        const parameter = scanner.match(VALUE_NAME);
        if (parameter) scanner.expect(":");
        const type = parseType(scanner);
        if (parameter) parameters.push({ name: parameter, type, offset });
        return type;
      },
      region: () =>
        this.inScope(() => {
          const entry = new Block();
          for (const { name, type, offset } of parameters) this.define(name, entry.addArgument(type), offset);
          this.region(entry, blocks);
        }),
      expectTypes: (values, types) => {
        const { offset } = scanner;
        this.checks.push(() => {
          const found = typesOf(values.map((value) => this.replaced.get(value) ?? value));
          const complaint = expectTypes("the operands", found, types);
          if (complaint) scanner.fail(`by the types written here, ${complaint}`, offset);
        });
      },
    };
  }

  private shortForm(parsing: Parsing, start: number): readonly Type[] {
    const syntax = parsing.definition.syntax ?? FUNCTIONAL;
    for (const directive of compileFormat(syntax.format).directives) directive.parse(parsing);
    const results = syntax.results(parsing.types, parsing.attributes);
    return results.includes(undefined)
      ? this.scanner.fail("these types do not fit this op", start)
      : (results as Type[]);
  }

  private checkShownTypes(op: Operation, written: readonly Type[], start: number): void {
    const needed = op.definition.operands.filter((operand) => !operand.variadic).length;
    if (op.operands.length < needed) this.scanner.fail(`${op.name} needs ${needed} operand(s)`, start);
    const complaint = expectTypes("the types written", written, (op.definition.syntax ?? FUNCTIONAL).shown(op));
    if (complaint) this.scanner.fail(`for these operands, ${complaint}`, start);
  }

  private genericForm(parsing: Parsing): readonly Type[] {
    const { scanner } = this;
    scanner.expect("(");
    for (const operand of scanner.list(")", () => this.use())) parsing.operands.push(operand);
    if (scanner.accept("[")) parsing.successors.push(...scanner.list("]", () => this.blockNamed()));
    if (scanner.accept("<")) {
      Object.assign(parsing.attributes, scanner.dictionary());
      scanner.expect(">");
    }
    if (scanner.accept("(")) {
      parsing.region();
      scanner.expect(")");
    }
    Object.assign(parsing.attributes, scanner.dictionary());
    scanner.expect(":");
    const { params, results } = parseFunctionType(scanner);
    parsing.expectTypes([...parsing.operands], params);
    return results;
  }

  private region(entry: Block, blocks: Block[]): void {
    const { scanner } = this;
    scanner.expect("{");
    scanner.nested(() => {
      if (entry.args.length > 0 || !(scanner.sees("^") || scanner.sees("}"))) blocks.push(entry);
      while (!scanner.accept("}")) {
        if (scanner.sees("^")) blocks.push(this.blockHeader());
        else blocks[blocks.length - 1].insert(this.op());
      }
    });
  }

  private blockHeader(): Block {
    const { scanner } = this;
    const start = scanner.offset;
    const block = this.blockNamed();
    if (!this.scope.undefinedBlocks.delete(block)) scanner.fail("this block is defined twice", start);
    if (scanner.accept("(")) {
      scanner.list(")", () => {
        const offset = scanner.offset;
        const name = scanner.take(VALUE_NAME, "an argument's name");
        scanner.expect(":");
        this.define(name, block.addArgument(parseType(scanner)), offset);
        scanner.optionalLocation();
      });
    }
    scanner.expect(":");
    return block;
  }

  private get scope(): Scope {
    return this.scopes[this.scopes.length - 1];
  }

  private inScope(parse: () => void): void {
    this.scopes.push({ values: new Map(), blocks: new Map(), undefinedBlocks: new Map() });
    parse();
    for (const offset of this.scope.undefinedBlocks.values()) this.scanner.fail("this block is not defined", offset);
    this.scopes.pop();
  }

  private blockNamed(): Block {
    const { offset } = this.scanner;
    const name = this.scanner.take(BLOCK_NAME, "a block's name");
    let block = this.scope.blocks.get(name);
    if (!block) {
      block = new Block();
      this.scope.blocks.set(name, block);
      this.scope.undefinedBlocks.set(block, offset);
    }
    return block;
  }

  private find(name: string): Value | undefined {
    return this.scopes.findLast((scope) => scope.values.has(name))?.values.get(name);
  }

  private use(): Value {
    const { offset } = this.scanner;
    const name = this.scanner.take(VALUE_NAME, "a value");
    const known = this.find(name) ?? this.standIns.get(name)?.value;
    if (known) return known;
    const value = new Value(UNIT, undefined);
    this.standIns.set(name, { value, offset });
    return value;
  }

  private define(name: string, value: Value, offset: number): void {
    if (this.find(name)) this.scanner.fail(`\`${name}\` is defined twice`, offset);
    this.scope.values.set(name, value);
    const standIn = this.standIns.get(name)?.value;
    if (!standIn) return;
    this.standIns.delete(name);
    this.replaced.set(standIn, value);
  }

  private finishValues(): void {
    for (const [name, { offset }] of this.standIns) this.scanner.fail(`\`${name}\` is not defined`, offset);
    for (const [standIn, value] of this.replaced) standIn.replaceAllUsesWith(value);
    for (const check of this.checks.splice(0)) check();
    this.replaced.clear();
  }
}

function withoutDefaults({ attributes, definition }: Parsing): Attributes {
  const kept: Attributes = {};
  for (const [name, value] of Object.entries(attributes)) {
    const fallback = definition.attributes?.[name]?.default;
    // The segment sizes of a branch follow from its targets.
    if (name !== "operandSegmentSizes" && (!fallback || printAttribute(value) !== fallback)) kept[name] = value;
  }
  return kept;
}
