// Declares each function and type in the module when it is first used, once for each choice of type arguments.

import { Helpers } from "../../dialect/expansions/parts.ts";
import type { Service } from "../../dialect/interpreter/evaluate.ts";
import type { AttributeInputs } from "../../dialect/ir/attributes.ts";
import { denseAttr } from "../../dialect/ir/attributes.ts";
import { type Diagnostics, FatalError, type Origin } from "../../dialect/ir/diagnostics.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { formatLocation, type Location } from "../../dialect/ir/location.ts";
import { ENTRY_POINT, MARK, Module } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import * as ir from "../../dialect/ir/types.ts";
import { hasAttribute } from "../check/attributes.ts";
import { hookIn } from "../check/bounds.ts";
import { isStaged } from "../check/computed.ts";
import { checkFunction } from "../check/functions.ts";
import {
  declares,
  externName,
  type FunctionDecl,
  fixedParameters,
  isExtern,
  promisedBy,
  type TypeDecl,
} from "../check/items.ts";
import type { Program } from "../check/program.ts";
import { BUILTIN_TYPE_NAMES, containerFault, memberTypes, signatureOf } from "../check/resolve-type.ts";
import { coreName, coreSections, mendingHelp } from "../check/traits.ts";
import type { Body, Computed, FunctionRef } from "../check/tree.ts";
import type { Ty } from "../check/types.ts";
import * as t from "../check/types.ts";

export interface Instance {
  readonly ref: FunctionRef;
  readonly func: Operation;
  /** How many templates were instantiated on the way to it. */
  readonly depth: number;
  readonly origin?: Origin;
  /** Its first use. */
  readonly usedAt: Location;
}

/** What a function's result may hold, as marks for the borrow checker. */
function promisesOf(decl: FunctionDecl): AttributeInputs {
  const { name, section, syntax } = decl;
  // A method keeps its trait's promise, or a narrower one of its own.
  const clauses = [syntax, promisedBy(decl)].flatMap((fun) =>
    fun?.from
      ? [
          fun.from.map(({ text, isBehind }) => ({
            at: fun.params.findIndex((param) => param.name.text === text),
            isBehind,
          })),
        ]
      : [],
  );
  if (clauses.flat().some(({ at }) => at < 0)) return {};
  const isItem = name.startsWith("next") && section?.methods.has(name) && coreName(section.trait) === "Iterator";
  const listed = [...syntax.params.keys()].filter((index) =>
    clauses.every((clause) => clause.some(({ at }) => at === index)),
  );
  const isDetached = (index: number): boolean =>
    syntax.params[index].type?.kind === "borrow" &&
    (isItem || clauses.flat().some(({ at, isBehind }) => at === index && isBehind));
  const detached = [...syntax.params.keys()].filter(isDetached);
  return {
    [MARK.from]: clauses.length > 0 && denseAttr(ir.I32, listed),
    [MARK.detached]: detached.length > 0 && denseAttr(ir.I32, detached),
  };
}

export class Instances {
  readonly module = new Module();
  /** The functions that show and compare values with a written trait inside. */
  readonly helpers = new Helpers(this.module);
  /** Every function declared so far. It grows while its bodies are emitted. */
  readonly all: Instance[] = [];
  /** A type could not be laid out, so the module is not worth analysing. */
  hasBrokenType = false;
  /** The function whose body is being emitted. */
  current: Instance | undefined = undefined;
  /** By the symbol of the function with no body that stands for each. */
  readonly services = new Map<string, Service>();
  private readonly globals = new Map<Computed, string>();
  private readonly functions = new Map<FunctionDecl, Map<string, Operation>>();
  private readonly types = new Map<string, ir.Type>();
  private readonly lowered = new Map<Ty, ir.Type>();
  private readonly typeNames = new Map<string, TypeDecl>();
  private readonly sources = new Map<ir.Type, Ty>();
  private readonly sizes = new Map<ir.Type, number>();
  /** The structs that are known not to contain themselves. */
  private readonly finite = new Set<ir.Type>();
  private readonly diagnostics: Diagnostics;
  private typeDepth = 0;
  private instanceCount = 0;

  constructor(
    readonly program: Program,
    private readonly entry: FunctionDecl | undefined,
    /** The module is one that runs while compiling. */
    private readonly isForStage = false,
  ) {
    this.diagnostics = program.diagnostics;
  }

  lower(source: Ty): ir.Type {
    const type = t.head(source);
    let lowered = this.lowered.get(type);
    if (!lowered) {
      lowered = this.convert(type);
      this.lowered.set(type, lowered);
    }
    return lowered;
  }

  isUsed(decl: FunctionDecl): boolean {
    return this.functions.has(decl);
  }

  globalSymbol(data: Computed): string {
    if (!this.globals.has(data)) {
      const [type, sym_name] = [this.lower(data.type), this.module.freshSymbol(data.name)];
      this.module.add("nadyaCore.global", { sym_name, type, value: data.leaves }, data.loc);
      this.globals.set(data, sym_name);
    }
    return this.globals.get(data) as string;
  }

  serviceSymbol(service: Service, type: ir.FunctionType, loc: Location): string {
    const symbol = this.module.freshSymbol("ndc.quote");
    this.module.addFunction(symbol, type, loc);
    this.services.set(symbol, service);
    return symbol;
  }

  /** The method that a core trait gives a struct or a union. */
  writtenMethod(type: ir.Type, trait: string): FunctionRef | undefined {
    const source = this.sources.get(type);
    const [decl] = (source && coreSections(this.program, source, trait)[0]?.methods.values()) ?? [];
    return source && decl && { decl, typeArgs: t.argsOf(source) };
  }

  /** A function that gives `()` has no result. */
  lowerSignature(type: Ty): ir.FunctionType {
    const result = this.lower(t.resultOf(type));
    return ir.functionType(
      t.paramsOf(type).map((param) => this.lower(param)),
      result === ir.UNIT ? [] : [result],
    );
  }

  /** The symbol of a function, which is declared now if this is its first use. */
  symbolOf(ref: FunctionRef, usedAt: Location): string {
    const { decl, typeArgs, site } = ref;
    if (typeArgs.some((arg) => t.isLargerThan(arg, LIMITS.typeSize)))
      this.exceed(usedAt, `a type here has more than ${LIMITS.typeSize} parts`);
    if (!this.isForStage && isStaged(this.program, decl))
      this.diagnostics.error(
        "compile-time",
        usedAt,
        `\`${decl.name}\` has \`code\` in its signature, so it runs only while compiling`,
        {
          help: "call it inside a splice",
        },
      );
    const spelled = typeArgs.length > 0 ? `<${typeArgs.map((arg) => this.spell(arg)).join(", ")}>` : "";
    const key = site ? `${spelled} ${formatLocation(site)}` : spelled;
    const instances = this.functions.get(decl) ?? new Map<string, Operation>();
    this.functions.set(decl, instances);
    if (!instances.has(key)) {
      // Lowering the signature may declare a type whose hook is this very function.
      const type = this.lowerSignature(signatureOf(this.program, decl, typeArgs));
      if (!instances.has(key)) instances.set(key, this.declare(ref, spelled, type, usedAt));
    }
    return (instances.get(key) as Operation).string("sym_name");
  }

  private declare(ref: FunctionRef, key: string, type: ir.FunctionType, usedAt: Location): Operation {
    const { decl } = ref;
    const owner = decl.self?.type.kind === "named" ? decl.self.type.path.at(-1)?.text : undefined;
    const name = [decl.unit.path, owner, decl.name + key, ref.site?.line].filter((part) => part).join(".");
    const isEntry = decl === this.entry && type === ir.functionType([], [ir.I32]);
    const symbol = isEntry ? ENTRY_POINT : this.module.freshSymbol(name === ENTRY_POINT ? `${name}.body` : name);
    const func = this.module.addFunction(symbol, type, decl.loc, {
      [MARK.extern]: isExtern(decl) && decl !== this.entry && externName(decl),
      [MARK.cAbi]: hasAttribute(decl.syntax.attributes, "CAbi") && decl !== this.entry,
      [MARK.fixedParameters]: fixedParameters(decl) || undefined,
      [MARK.library]: decl.unit.isLibrary,
      [MARK.exact]: hasAttribute(decl.syntax.attributes, "Exact"),
      ...promisesOf(decl),
    });
    const depth = key ? (this.current?.depth ?? 0) + 1 : 0;
    if (depth > LIMITS.templateDepth)
      this.exceed(usedAt, `templates instantiate one another more than ${LIMITS.templateDepth} deep`);
    if (key && !ref.site) this.countInstance(usedAt);
    const origin = key || (decl.unit.isLibrary && decl.section) ? this.originOf(ref, usedAt) : undefined;
    if (origin) this.diagnostics.origins.set(symbol, origin);
    this.all.push({ ref, func, depth, origin, usedAt });
    return func;
  }

  /** The body of a function that is expanded where it is called. Its errors are reported at that use. */
  bodyToExpand(ref: FunctionRef, usedAt: Location): Body | undefined {
    const symbol = `${ref.decl.name} expanded`;
    this.diagnostics.origins.set(symbol, this.originOf(ref, usedAt));
    return this.diagnostics.within(symbol, () => checkFunction(this.program, ref));
  }

  private originOf({ decl, typeArgs }: FunctionRef, usedAt: Location): Origin {
    const bindings = decl.typeParams
      .map(({ name }, index) => `${name.text} = ${t.describe(typeArgs[index])}`)
      .join(", ");
    const outer = this.current?.origin;
    const earlier = (outer?.uses ?? []).filter(({ loc }) => loc !== usedAt);
    const uses = [
      { message: `\`${decl.name}\` is used here${bindings && ` with ${bindings}`}`, loc: usedAt },
      ...earlier,
    ];
    // The innermost uses and the outermost one tell the story; the rest of a long chain does not.
    return {
      uses: uses.length > 4 ? uses.toSpliced(3, 1) : uses,
      blame: decl.unit.isLibrary ? (outer?.blame ?? usedAt) : undefined,
    };
  }

  /** Reports a `Copy` or `Drop` bound that an instance's arguments do not meet. Both follow from a type's layout. */
  meetsBuiltinBounds({ ref: { decl, typeArgs }, usedAt }: Instance): boolean {
    const { facts } = this.module;
    return decl.typeParams.every(({ name, bounds }, index) =>
      bounds
        .flatMap((bound) => hookIn(bound) ?? [])
        .every((text) => {
          const type = t.kindOf(typeArgs[index]) === "count" ? ir.UNIT : this.lower(typeArgs[index]);
          if (this.hasBrokenType || (text === "Copy" ? facts.isCopyable(type) : facts.writtenDrop(type))) return true;
          this.diagnostics.error(
            "trait-mismatch",
            usedAt,
            `${t.describe(typeArgs[index])} does not implement \`${text}\``,
            {
              notes: [{ message: `\`${decl.name}\` asks for it here`, loc: name.loc }],
              help:
                text === "Copy"
                  ? "a struct is copied if it is declared `with Copy`, and its fields can be"
                  : mendingHelp(typeArgs[index], text, ["drop"]),
            },
          );
          return false;
        }),
    );
  }

  private countInstance(loc: Location): void {
    if (++this.instanceCount > LIMITS.instances)
      this.exceed(loc, `the program has more than ${LIMITS.instances} template instances`);
  }

  private exceed(loc: Location, message: string): never {
    throw new FatalError("limit-exceeded", loc, message);
  }

  /** The type's name in the IR. Two types of one name, from two files, are told apart by their module. */
  private spell(type: Ty): string {
    return t.show(type, (decl) => {
      if (!this.typeNames.has(decl.name)) this.typeNames.set(decl.name, decl);
      const isFree = this.typeNames.get(decl.name) === decl && !BUILTIN_TYPE_NAMES.includes(decl.name);
      return isFree ? decl.name : `${decl.unit.path || "main"}.${decl.name}`;
    });
  }

  private convert(type: Ty): ir.Type {
    const lowerArg = (index: number): ir.Type => this.lower(t.argsOf(type)[index]);
    if (
      type.kind === "unknown" ||
      type.kind === "error" ||
      type.kind === "count" ||
      containerFault(type) ||
      t.hasError(type)
    ) {
      this.hasBrokenType = true;
      if (this.diagnostics.errorCount === 0 && this.current) {
        const message = containerFault(type) ?? `a type in \`${this.current.ref.decl.name}\` cannot be inferred`;
        this.diagnostics.error("type-mismatch", this.current.ref.decl.loc, message);
      }
      return ir.UNIT;
    }
    switch (type.kind) {
      case "scalar":
        return t.SCALAR_TYPES.get(type.id as string) as ir.Type;
      case "complex":
        return ir.complexType(lowerArg(0));
      case "string":
        return ir.STRING;
      case "tuple":
        return ir.tupleType(type.args.map((part) => this.lower(part)));
      case "tensor":
        return ir.tensorType(lowerArg(0), t.sizeOf(type));
      case "simd":
        return ir.vectorType(lowerArg(0), t.sizeOf(type));
      case "vec":
        return ir.vecType(lowerArg(0));
      case "ref":
      case "mutRef":
        return ir.refType(lowerArg(0), type.kind === "mutRef");
      case "fn":
      case "mutFn":
        return ir.fnType(this.lowerSignature(type), type.kind === "mutFn");
      case "declared":
        return this.declareType(type, type.id as TypeDecl);
    }
  }

  private declareType(source: Ty, decl: TypeDecl): ir.Type {
    const blamed = decl.unit.isLibrary ? (this.current?.ref.decl ?? decl).loc : decl.loc;
    if (t.isLargerThan(source, LIMITS.typeSize))
      this.exceed(blamed, `an instance of \`${decl.name}\` has more than ${LIMITS.typeSize} parts`);
    const name = this.spell(source);
    const known = this.types.get(name);
    if (known) return known;
    const type = decl.syntax.isUnion ? ir.unionType(name) : ir.structType(name);
    this.types.set(name, type);
    this.sources.set(type, source);
    const isGeneric = decl.syntax.params.length > 0;
    if (isGeneric) this.countInstance(blamed);
    if (isGeneric && ++this.typeDepth > LIMITS.templateDepth) {
      this.exceed(blamed, `\`${decl.name}\` holds instances of generic types more than ${LIMITS.templateDepth} deep`);
    }
    const fields = memberTypes(this.program, source).map((member) =>
      t.hasError(member) ? ir.UNIT : this.lower(member),
    );
    if (isGeneric) this.typeDepth--;
    const hook = (trait: string): string | undefined => {
      const written = decl.hooks.get(trait);
      return written && this.symbolOf({ decl: written, typeArgs: t.argsOf(source) }, decl.loc);
    };
    const fieldNames = decl.members.map(({ member }) => member.name.text);
    const copyable = declares(decl, "Copy");
    this.module.addType(
      { name, union: decl.syntax.isUnion, fields, fieldNames, copyable, copy: hook("Copy"), drop: hook("Drop") },
      decl.loc,
    );
    this.checkSize(type, decl);
    return type;
  }

  private checkSize(type: ir.Type, decl: TypeDecl): void {
    const { facts } = this.module;
    const inline = (part: ir.Type): readonly ir.Type[] => (part.kind === "union" ? [] : facts.fields(part));
    const ends = (part: ir.Type): boolean =>
      part.kind === "struct" ? this.finite.has(part) : inline(part).every(ends);
    if (inline(type).every(ends)) this.finite.add(type);
    else if (reachable(inline(type), inline).includes(type)) {
      this.hasBrokenType = true;
      this.diagnostics.error("cycle", decl.loc, `\`${decl.name}\` contains itself, so it would have no end`, {
        help: `put the inner one in an \`Option<${decl.name}>\` or a \`vec<${decl.name}>\``,
      });
    }
    const sizeOf = (part: ir.Type): number => (part.kind === "tuple" ? sum(part.parts) : (this.sizes.get(part) ?? 1));
    const sum = (parts: readonly ir.Type[]): number => parts.reduce((total, part) => total + sizeOf(part), 1);
    const size =
      type.kind === "union"
        ? facts.fields(type).reduce((most, part) => Math.max(most, sizeOf(part)), 1)
        : sum(facts.fields(type));
    if (size > LIMITS.typeSize) this.exceed(decl.loc, `\`${decl.name}\` has more than ${LIMITS.typeSize} parts`);
    this.sizes.set(type, size);
  }
}
