// The words of an op's `format`. Each one prints and parses its own piece, so the two cannot drift apart.

import {
  type Attribute,
  type Attributes,
  attributeOf,
  denseAttr,
  integerAttr,
  opaqueAttr,
  symbolAttr,
} from "../ir/attributes.ts";
import type { Block, Operation, Value } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import { functionType, I8, I32, I64, llvmArrayType, llvmFunctionType, type Type } from "../ir/types.ts";
import type { OpDefinition } from "../ops/definition.ts";
import { typesOf } from "../ops/definition.ts";
import { DYNAMIC_INDEX } from "../ops/llvm.ts";
import { declaredSignature } from "../ops/shared.ts";
import { inferResults, isResultImplied, type OpName } from "../ops/table.ts";
import type { AttributeScanner } from "./parse-attribute.ts";
import { parseType } from "./parse-type.ts";
import { printAttribute, printDictionary } from "./print-attribute.ts";
import { WORD } from "./scanner.ts";
import { bareOrQuoted, quote, utf8Length } from "./strings.ts";

/** An op being printed. Directives take from the front of the lists. */
export interface Printing {
  readonly op: Operation;
  readonly operands: Value[];
  readonly successors: Block[];
  readonly types: Type[];
  /** The names of the attributes that no directive of the format spells. */
  readonly otherAttributes: string[];
  name(item: Value | Block): string;
  spell(type: Type): string;
  /** `impliesEnd` leaves out a terminator that says nothing. */
  region(index: number, withEntryLabel: boolean, impliesEnd?: boolean): string;
}

/** An op being parsed. Directives add to it. */
export interface Parsing {
  readonly scanner: AttributeScanner;
  readonly name: string;
  readonly definition: OpDefinition;
  readonly operands: Value[];
  readonly successors: Block[];
  readonly types: Type[];
  readonly attributes: Attributes;
  /** The types of the results, if a directive has found them. */
  results: readonly (Type | undefined)[] | undefined;
  /** The blocks of each region so far. */
  readonly regions: Block[][];
  value(): Value;
  block(): Block;
  /** Reads `%name:` if it is there, and the type, as an argument of the entry block to come. */
  parameter(): Type;
  /** Declares an argument of the entry block to come. */
  argument(name: string, type: Type, offset: number): void;
  /** `impliedEnd` is the terminator that may be left out. */
  region(impliedEnd?: OpName): void;
  /** Demands these types of these values, once all values are defined. */
  expectTypes(values: readonly Value[], types: readonly Type[]): void;
}

export interface Directive {
  /** The attributes that it spells. */
  readonly spells?: readonly string[];
  print(p: Printing): string;
  parse(p: Parsing): void;
}

export const spellAll = (p: Printing, types: readonly Type[]): string => types.map(p.spell).join(", ");

export const takeOperands = (p: Printing, count = p.operands.length): string =>
  p.operands.splice(0, count).map(p.name).join(", ");

function parseValues(p: Parsing): Value[] {
  const values: Value[] = [];
  if (!p.scanner.sees("%")) return values;
  do values.push(p.value());
  while (p.scanner.accept(","));
  for (const value of values) p.operands.push(value);
  return values;
}

export function parseTypes({ scanner }: Parsing): Type[] {
  const types = [parseType(scanner)];
  while (scanner.accept(",")) types.push(parseType(scanner));
  return types;
}

const attribute = (name: string): Directive => ({
  spells: [name],
  print: ({ op }) => printAttribute(op.attributes[name]),
  parse: (p) => {
    p.attributes[name] = p.scanner.attribute();
  },
});

const integers = (name: string, type: Type): Directive => ({
  spells: [name],
  print: ({ op }) => op.dense(name).join(", "),
  parse: ({ scanner, attributes }) => {
    const values = [scanner.integer()];
    while (scanner.accept(",")) values.push(scanner.integer());
    attributes[name] = denseAttr(type, values);
  },
});

const opaqueBody = (op: Operation, name: string): string | undefined =>
  attributeOf(op.attributes[name], "foreign")?.text.replace(/^[^<]*<|>$/g, "");

/** `keyword<a, b>`, which stands for `#dialect.keyword<a, b>`. */
const flags = (name: string, keyword: string): Directive => ({
  spells: [name],
  print: ({ op }) => (op.has(name) ? `${keyword}<${opaqueBody(op, name)}>` : ""),
  parse: (p) => {
    const dialect = p.name.startsWith("llvm.") ? "llvm" : "arith";
    if (p.scanner.accept(keyword)) p.attributes[name] = opaqueAttr(`#${dialect}.${keyword}${p.scanner.balanced()}`);
  },
});

/** One of some keywords or none, which stands for `#llvm.kind<keyword>`. */
const llvmKeyword = (name: string, kind: string, keywords: readonly string[]): Directive => ({
  spells: [name],
  print: ({ op }) => opaqueBody(op, name) ?? "",
  parse: ({ scanner, attributes }) => {
    const keyword = keywords.find((word) => scanner.accept(word));
    if (keyword) attributes[name] = opaqueAttr(`#llvm.${kind}<${keyword}>`);
  },
});

const predicate = (quoted: boolean): Directive => ({
  spells: ["predicate"],
  print: ({ op }) => {
    const keyword = op.definition.syntax?.predicates?.[op.integer("predicate")] ?? "";
    return quoted ? quote(keyword) : keyword;
  },
  parse: ({ scanner, definition, attributes }) => {
    const start = scanner.offset;
    const index = definition.syntax?.predicates?.indexOf(quoted ? scanner.string() : scanner.take(WORD, "a predicate"));
    if (index === undefined || index < 0) scanner.fail("unknown predicate", start);
    else attributes.predicate = integerAttr(index);
  },
});

const OTHER_ATTRIBUTES: Directive = {
  print: (p) => printDictionary(p.op.attributes, p.otherAttributes, p.spell),
  parse: (p) => void Object.assign(p.attributes, p.scanner.dictionary()),
};

/** The types of the operands, and of the result unless it is implied. The older `(A, B) -> R` is read too. */
const OWN_TYPES: Directive = {
  print: (p) => {
    const { operands, results, definition } = p.op;
    const shown = isResultImplied(definition) ? "" : spellAll(p, typesOf(results));
    if (definition.operands.length === 0) return shown && `: ${shown}`;
    return [operands.length > 0 && `: ${spellAll(p, typesOf(operands))}`, shown && `-> ${shown}`]
      .filter((part) => part)
      .join(" ");
  },
  parse: (p) => {
    const { scanner, definition, attributes, operands } = p;
    const written = scanner.accept(":") ? parseTypes(p) : [];
    const old = written[0]?.kind === "function" ? written[0] : undefined;
    const operandTypes = old?.params ?? (definition.operands.length > 0 ? written : []);
    const needed = definition.operands.filter(({ variadic }) => !variadic).length;
    if (operands.length < needed || operandTypes.length !== operands.length)
      scanner.fail(`${p.name} needs ${Math.max(needed, operands.length)} operand(s), each with its type`);
    p.expectTypes([...operands], operandTypes);
    const shown =
      old?.results ??
      (scanner.accept("->") ? parseTypes(p) : operandTypes === written || written.length === 0 ? undefined : written);
    p.results =
      shown ??
      (isResultImplied(definition)
        ? inferResults(definition, { operandTypes, attributes, module: NO_MODULE })
        : definition.is.anyResults
          ? []
          : [undefined]);
  },
};

/** An implied result needs no declarations. */
const NO_MODULE = undefined as unknown as Module;

export const SUCCESSOR: Directive = {
  print: (p) => {
    const block = p.successors.shift() as Block;
    const types = spellAll(p, typesOf(p.operands.slice(0, block.args.length)));
    return p.name(block) + (types && `(${takeOperands(p, block.args.length)} : ${types})`);
  },
  parse: (p) => {
    p.successors.push(p.block());
    if (!p.scanner.accept("(")) return;
    const values = parseValues(p);
    p.scanner.expect(":");
    p.expectTypes(values, parseTypes(p));
    p.scanner.expect(")");
  },
};

const SIGNATURE: Directive = {
  spells: ["sym_name", "function_type", "arg_attrs", "res_attrs"],
  print: ({ op, name, spell }) => {
    const { params, results } = declaredSignature(op) ?? functionType([], []);
    const withAttributes =
      (list: string) =>
      (type: Type, index: number): string => {
        const attributes = printDictionary(attributeOf(op.list(list)[index], "dictionary")?.entries ?? {});
        return `${spell(type)}${attributes && ` ${attributes}`}`;
      };
    const parameter = (type: Type, index: number): string =>
      `${op.blocks[0] ? `${name(op.blocks[0].args[index])}: ` : ""}${withAttributes("arg_attrs")(type, index)}`;
    const list = results.map(withAttributes("res_attrs")).join(", ");
    const isBare = results.length === 1 && results[0].kind !== "function" && !op.has("res_attrs");
    const result = list && ` -> ${isBare ? list : `(${list})`}`;
    return `@${bareOrQuoted(op.string("sym_name"))}(${params.map(parameter).join(", ")})${result}`;
  },
  parse: (p) => {
    const { scanner, attributes } = p;
    attributes.sym_name = scanner.symbol();
    const dictionaries: Attributes[] = [];
    scanner.expect("(");
    const params = scanner.list(")", () => {
      const type = p.parameter();
      dictionaries.push(scanner.dictionary());
      scanner.optionalLocation();
      return type;
    });
    const ofResults: Attributes[] = [];
    const result = (): Type => {
      const type = parseType(scanner);
      ofResults.push(scanner.dictionary());
      return type;
    };
    const signature = functionType(
      params,
      !scanner.accept("->") ? [] : scanner.accept("(") ? scanner.list(")", result) : [parseType(scanner)],
    );
    attributes.function_type = p.name === "llvm.func" ? llvmFunctionType(signature) : signature;
    for (const [name, list] of Object.entries({ arg_attrs: dictionaries, res_attrs: ofResults }))
      if (list.some((entries) => Object.keys(entries).length > 0))
        attributes[name] = list.map((entries): Attribute => ({ kind: "dictionary", entries }));
  },
};

const GLOBAL: Directive = {
  spells: ["sym_name", "constant", "value", "unnamed_addr", "thread_local_"],
  print: ({ op }) => {
    const value = op.has("value") ? printAttribute(op.attributes.value) : "";
    const keywords = `${op.has("thread_local_") ? "thread_local " : ""}${op.has("unnamed_addr") ? "unnamed_addr " : ""}${op.has("constant") ? "constant " : ""}`;
    return `${keywords}@${bareOrQuoted(op.string("sym_name"))}(${value})`;
  },
  parse: ({ scanner, attributes }) => {
    if (scanner.accept("thread_local")) attributes.thread_local_ = true;
    if (scanner.accept("unnamed_addr")) attributes.unnamed_addr = integerAttr(2);
    if (scanner.accept("constant")) attributes.constant = true;
    attributes.sym_name = scanner.symbol();
    scanner.expect("(");
    if (!scanner.sees(")")) attributes.value = scanner.attribute();
    scanner.expect(")");
  },
};

const MIXED_INDICES: Directive = {
  spells: ["rawConstantIndices"],
  print: (p) =>
    p.op
      .dense("rawConstantIndices")
      .map((index) => (index === DYNAMIC_INDEX ? takeOperands(p, 1) : index))
      .join(", "),
  parse: (p) => {
    const indices: number[] = [];
    do {
      const isDynamic = p.scanner.sees("%");
      if (isDynamic) p.operands.push(p.value());
      indices.push(isDynamic ? DYNAMIC_INDEX : p.scanner.integer());
    } while (p.scanner.accept(","));
    p.attributes.rawConstantIndices = denseAttr(I32, indices);
  },
};

const optionalRegion = (withEntryLabel: boolean): Directive => ({
  print: (p) => (p.op.blocks.length > 0 ? p.region(0, withEntryLabel) : ""),
  parse: (p) => void (p.scanner.sees("{") ? p.region() : p.regions.push([])),
});

export const DIRECTIVES: Record<string, Directive> = {
  ownTypes: OWN_TYPES,
  message: attribute("msg"),
  optionalName: {
    spells: ["sym_name"],
    print: ({ op }) => (op.has("sym_name") ? `@${bareOrQuoted(op.string("sym_name"))}` : ""),
    parse: ({ scanner, attributes }) =>
      void (scanner.sees("@") && Object.assign(attributes, { sym_name: scanner.symbol() })),
  },
  operand: { print: (p) => takeOperands(p, 1), parse: (p) => void p.operands.push(p.value()) },
  operands: { print: (p) => takeOperands(p), parse: parseValues },
  partAndWhole: {
    print: (p) => p.operands.splice(0, 2).reverse().map(p.name).join(", "),
    parse: (p) => {
      parseValues(p);
      p.operands.reverse();
    },
  },
  type: { print: (p) => p.spell(p.types.shift() as Type), parse: (p) => void p.types.push(parseType(p.scanner)) },
  types: { print: (p) => spellAll(p, p.types), parse: (p) => void p.types.push(...parseTypes(p)) },
  optionalTypes: {
    print: (p) => (p.types.length > 0 ? `: ${spellAll(p, p.types)}` : ""),
    parse: (p) => void (p.scanner.accept(":") && p.types.push(...parseTypes(p))),
  },
  attributes: OTHER_ATTRIBUTES,
  keywordAttributes: {
    print: (p) => (p.otherAttributes.length > 0 ? `attributes ${OTHER_ATTRIBUTES.print(p)}` : ""),
    parse: (p) => void (p.scanner.accept("attributes") && OTHER_ATTRIBUTES.parse(p)),
  },
  successor: SUCCESSOR,
  region: { print: (p) => p.region(p.op.regions.length - 1, true), parse: (p) => p.region() },
  body: optionalRegion(false),
  optionalRegion: optionalRegion(true),
  signature: SIGNATURE,
  visibility: {
    spells: ["sym_visibility"],
    print: ({ op }) => op.string("sym_visibility"),
    parse: ({ scanner, attributes }) => {
      const keyword = ["private", "public", "nested"].find((word) => scanner.accept(word));
      if (keyword) attributes.sym_visibility = keyword;
    },
  },
  callee: attribute("callee"),
  calleeOrPointer: {
    spells: ["callee"],
    print: (p) => (p.op.has("callee") ? printAttribute(p.op.attributes.callee) : takeOperands(p, 1)),
    parse: (p) => {
      if (p.scanner.sees("%")) p.operands.push(p.value());
      else p.attributes.callee = symbolAttr(p.scanner.symbol());
    },
  },
  value: attribute("value"),
  globalName: attribute("global_name"),
  elementType: attribute("elem_type"),
  scope: attribute("scope"),
  varInfo: attribute("varInfo"),
  position: integers("position", I64),
  mask: integers("mask", I32),
  mixedIndices: MIXED_INDICES,
  predicate: predicate(false),
  quotedPredicate: predicate(true),
  fastmath: flags("fastmath", "fastmath"),
  overflow: flags("overflowFlags", "overflow"),
  linkage: llvmKeyword("linkage", "linkage", ["private", "internal", "external", "appending", "weak"]),
  tail: llvmKeyword("TailCallKind", "tailcallkind", ["tail", "musttail", "notail"]),
  inbounds: {
    spells: ["inbounds"],
    print: ({ op }) => (op.has("inbounds") ? "inbounds" : ""),
    parse: ({ scanner, attributes }) =>
      void (scanner.accept("inbounds") && Object.assign(attributes, { inbounds: true })),
  },
  weights: {
    spells: ["branch_weights"],
    print: ({ op }) => (op.has("branch_weights") ? `weights([${op.dense("branch_weights").join(", ")}])` : ""),
    parse: ({ scanner, attributes }) => {
      if (!scanner.accept("weights")) return;
      scanner.expect("(");
      scanner.expect("[");
      attributes.branch_weights = denseAttr(
        I32,
        scanner.list("]", () => scanner.integer()),
      );
      scanner.expect(")");
    },
  },
  global: GLOBAL,
  globalType: {
    spells: ["global_type"],
    print: ({ op }) =>
      typeof op.attributes.value === "string" ? "" : `: ${printAttribute(op.attributes.global_type)}`,
    parse: ({ scanner, attributes }) => {
      if (scanner.accept(":")) attributes.global_type = parseType(scanner);
      else if (typeof attributes.value === "string")
        attributes.global_type = llvmArrayType(I8, utf8Length(attributes.value));
    },
  },
};
