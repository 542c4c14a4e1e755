// Reads MLIR: each op in its short form or the generic one, as we print it or as `mlir-opt` prints it back.

import type { Attributes } from "../ir/attributes.ts";
import { attributeOf } from "../ir/attributes.ts";
import { FatalError } from "../ir/diagnostics.ts";
import { Block, Operation, Value } from "../ir/graph.ts";
import type { Location, SourceFile } from "../ir/location.ts";
import { UNKNOWN_LOCATION } from "../ir/location.ts";
import { MARK, Module } from "../ir/module.ts";
import { type Type, UNIT } from "../ir/types.ts";
import { expectTypes, type OpDefinition, typesOf } from "../ops/definition.ts";
import { syntaxOf } from "../ops/syntaxes.ts";
import { definitionOf, isOurs, OPS, type OpName, unknownOp } from "../ops/table.ts";
import type { Parsing } from "./directives.ts";
import { compileFormat } from "./format.ts";
import { AttributeScanner } from "./parse-attribute.ts";
import { parseFunctionType, parseType } from "./parse-type.ts";
import { printAttribute } from "./print-attribute.ts";
import { modernize } from "./released.ts";
import { BLOCK_NAME, VALUE_NAME, WORD } from "./scanner.ts";

export interface ParsedModule {
  readonly module: Module;
  /** Where each op stands in the text. Its own `loc` is in the program that it came from. */
  readonly positionOf: (op: Operation) => Location | undefined;
}

/** Throws a `FatalError` at the first fault. The result still has to be verified. */
export function parseModule(source: SourceFile, allowsUnknown = false): ParsedModule {
  return new Parser(new AttributeScanner(source), allowsUnknown).file();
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
  /** Whether the region being read may leave out its terminator. An unknown op at its end is then none. */
  private isEndImplied = false;
  private readonly replaced = new Map<Value, Value>();
  private readonly offsets = new Map<Operation, number>();
  /** Checks of written types, which wait until every value has its own. */
  private readonly checks: (() => void)[] = [];

  /** How many regions are open whose blocks end in a terminator. */
  private depth = 0;

  constructor(
    private readonly scanner: AttributeScanner,
    private readonly allowsUnknown: boolean,
  ) {}

  file(): ParsedModule {
    const { scanner } = this;
    const top = new Block();
    let metadata = "";
    this.inScope(() => {
      while (!scanner.atEnd) {
        if (scanner.sees("{-#")) metadata = scanner.take(/\{-#.*?#-\}/sy, "the end of the metadata");
        else if (!scanner.aliasDefinition()) top.insert(this.op());
      }
    });
    this.finishValues();
    const isWrapped = top.first?.name === "builtin.module" && top.first === top.last;

    const root = isWrapped ? top.first : new Module().op;
    if (!isWrapped) root?.blocks[0].absorb(top);
    else if (root?.regions.length !== 1 || root.blocks.length > 1) scanner.fail("a module has one block", 0);
    else root?.detach();
    const positionOf = (op: Operation): Location | undefined =>
      this.offsets.has(op) ? scanner.locate(this.offsets.get(op)) : undefined;
    return { module: Object.assign(new Module(root), { metadata }), positionOf };
  }

  private op(): Operation {
    const { scanner } = this;
    const start = scanner.offset;
    const names = this.resultNames();
    const isGeneric = scanner.sees('"');
    const written = this.opName(isGeneric);
    const parsing = this.startParsing(written, definitionOf(written) as OpDefinition);
    const properties: string[] = [];
    const isInBody = this.depth > 0;
    if (written !== "builtin.module") this.depth++;
    const results = isGeneric ? this.genericForm(parsing, properties) : this.shortForm(parsing, start);
    if (written !== "builtin.module") this.depth--;
    const name = modernize(written, parsing.attributes) as typeof written;
    const known = definitionOf(name);
    if (names.length > 0 && names.length !== results.length)
      scanner.fail(`${name} has ${results.length} result(s), not ${names.length}`, start);

    const loc = scanner.optionalLocation() ?? scanner.locate(start);
    const definition =
      known ??
      unknownOp(parsing.types, attributeOf(parsing.attributes[MARK.reads], "dense")?.values ?? [], properties, {
        isTerminator: isInBody && !this.isEndImplied && (scanner.sees("}") || scanner.sees("^")),
        hasRegions: parsing.regions.length > 0,
      });
    const op = new Operation(
      name,
      definition,
      parsing.operands,
      results,
      known ? withoutDefaults(parsing) : parsing.attributes,
      loc,
    );
    op.successors = parsing.successors;
    for (const blocks of parsing.regions) {
      const region = op.addRegion();
      for (const block of blocks) region.append(block);
    }
    this.offsets.set(op, start);
    names.forEach((result, index) => {
      this.define(result, op.results[index], start);
    });
    if (!isGeneric) this.checks.push(() => this.checkShownTypes(op, parsing.types, start));
    if (definition.is.topLevel && !isInBody) this.finishValues();
    return op;
  }

  /** `%a, %b:2 =`, as one name for each result. */
  private resultNames(): string[] {
    const { scanner } = this;
    if (!scanner.sees("%")) return [];
    return scanner
      .list("=", () => {
        const name = scanner.take(VALUE_NAME, "a result's name");
        const count = scanner.accept(":") ? Number(scanner.take(/[1-9]\d{0,4}/y, "a count of results")) : 1;
        return Array.from({ length: count }, (_, index) => (index > 0 ? `${name}#${index}` : name));
      })
      .flat();
  }

  private opName(isGeneric: boolean): OpName {
    const { scanner } = this;
    const start = scanner.offset;
    const written = isGeneric ? scanner.string() : scanner.take(WORD, "an op");
    const name = [written, `builtin.${written}`, `func.${written}`].find(definitionOf) ?? written;
    if (definitionOf(name)) return name as OpName;
    if (isOurs(name) || !name.includes(".")) scanner.fail(`unknown op \`${written}\``, start);
    if (isGeneric && this.allowsUnknown) return name as OpName;
    const help = `${isGeneric ? "" : "write it in the generic form, as `mlir-opt --mlir-print-op-generic` does, and "}pass --allow-unregistered-dialect to have it checked like a call`;
    throw new FatalError("syntax", scanner.locate(start), `unknown op \`${written}\``, { help });
  }

  private startParsing(name: OpName, definition: OpDefinition): Parsing {
    const regions: Block[][] = [];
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
      results: undefined,
      regions,
      argument: (name, type, offset) => void parameters.push({ name, type, offset }),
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
      region: (impliedEnd) =>
        this.inScope(() => {
          const entry = new Block();
          for (const { name, type, offset } of parameters.splice(0)) this.define(name, entry.addArgument(type), offset);
          regions.push(this.region(entry, impliedEnd));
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
    const syntax = syntaxOf(parsing.definition);
    for (const directive of compileFormat(syntax.format).directives) directive.parse(parsing);
    const results = parsing.results ?? syntax.results(parsing.types, parsing.attributes);
    return results.includes(undefined)
      ? this.scanner.fail(`these types do not fit ${parsing.name}, or are not supported`, start)
      : (results as Type[]);
  }

  private checkShownTypes(op: Operation, written: readonly Type[], start: number): void {
    const needed = op.definition.operands.filter((operand) => !operand.variadic).length;
    if (op.operands.length < needed) this.scanner.fail(`${op.name} needs ${needed} operand(s)`, start);
    const complaint = expectTypes("the types written", written, syntaxOf(op.definition).shown(op));
    if (complaint) this.scanner.fail(`for these operands, ${complaint}`, start);
  }

  private genericForm(parsing: Parsing, properties: string[]): readonly Type[] {
    const { scanner } = this;
    scanner.expect("(");
    for (const operand of scanner.list(")", () => this.use())) parsing.operands.push(operand);
    if (scanner.accept("[")) parsing.successors.push(...scanner.list("]", () => this.blockNamed()));
    if (scanner.accept("<")) {
      Object.assign(parsing.attributes, scanner.dictionary());
      properties.push(...Object.keys(parsing.attributes));
      scanner.expect(">");
    }
    if (scanner.accept("(")) scanner.list(")", () => parsing.region());
    Object.assign(parsing.attributes, scanner.dictionary());
    scanner.expect(":");
    const { params, results } = parseFunctionType(scanner);
    parsing.expectTypes([...parsing.operands], params);
    parsing.types.push(...params);
    return results;
  }

  private region(entry: Block, impliedEnd?: OpName): Block[] {
    const { scanner } = this;
    const blocks: Block[] = [];
    scanner.expect("{");
    const { isEndImplied } = this;
    this.isEndImplied = impliedEnd !== undefined;
    scanner.nested(() => {
      if (entry.args.length > 0 || !(scanner.sees("^") || scanner.sees("}"))) blocks.push(entry);
      while (!scanner.sees("}")) {
        if (scanner.sees("^")) blocks.push(this.blockHeader());
        else blocks[blocks.length - 1].insert(this.op());
      }
    });
    this.isEndImplied = isEndImplied;
    if (impliedEnd && blocks.length === 0) blocks.push(entry);
    if (impliedEnd && !blocks[0].last?.is.terminator) {
      const end = new Operation(impliedEnd, OPS[impliedEnd], [], [], {}, UNKNOWN_LOCATION);
      blocks[0].insert(end);
      this.offsets.set(end, scanner.offset);
    }
    scanner.expect("}");
    return blocks;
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
      block = Object.assign(new Block(), { name: name.slice(1) });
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
    const name = this.scanner.take(VALUE_NAME, "a value").replace(/#0$/, "");
    const known = this.find(name) ?? this.standIns.get(name)?.value;
    if (known) return known;
    const value = new Value(UNIT, undefined);
    this.standIns.set(name, { value, offset });
    return value;
  }

  private define(name: string, value: Value, offset: number): void {
    if (this.find(name)) this.scanner.fail(`\`${name}\` is defined twice`, offset);
    this.scope.values.set(name, value);
    if (!name.includes("#")) value.name = name.slice(1);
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
    // The sizes of the groups of operands follow from the op's shape.
    if (
      !["operandSegmentSizes", "operand_segment_sizes", "case_operand_segments"].includes(name) &&
      (!fallback || printAttribute(value) !== fallback)
    )
      kept[name] = value;
  }
  return kept;
}
