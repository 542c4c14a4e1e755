// A module: the root op, with its functions and type declarations found by name.

import { OPS, type OpName } from "../ops/table.ts";
import { type Attribute, type AttributeInputs, attributeOf, symbolAttr, toAttributes } from "./attributes.ts";
import { Block, Operation, opsWithin } from "./graph.ts";
import { type Location, UNKNOWN_LOCATION } from "./location.ts";
import { TypeFacts } from "./type-facts.ts";
import { type FunctionType, structType, type Type, unionType } from "./types.ts";

/** A struct or a union, as a `nadyaCore.type` op declares it. */
export interface TypeDeclaration {
  readonly name: string;
  /** A union has one field for each case: the tuple of its payload. */
  readonly union?: boolean;
  readonly fields: readonly Type[];
  readonly fieldNames: readonly string[];
  /** Declared `with Copy`. */
  readonly copyable?: boolean;
  /** The written copy, `(ref<T>) -> T`. */
  readonly copy?: string;
  /** The written drop, `(ref<T, "mut">) -> ()`. */
  readonly drop?: string;
}

/** The function where a program starts: `() -> i32`. */
export const ENTRY_POINT = "nadya_main";

export class Module {
  readonly op: Operation;
  facts = new TypeFacts(this);
  /** The `{-# … #-}` that its text ended with. */
  metadata = "";
  private readonly foreign = new Map<Type, Operation>();
  private readonly symbols = new Map<string, Operation>();
  private readonly suffixes = new Map<string, number>();
  private readonly declarations = new Map<string, TypeDeclaration>();

  /** An empty module, or one around a parsed `builtin.module`. */
  constructor(op?: Operation) {
    this.op = op ?? new Operation("builtin.module", OPS["builtin.module"], [], [], {}, UNKNOWN_LOCATION);
    if (this.op.blocks.length === 0) (this.op.region ?? this.op.addRegion()).append(new Block());
    for (const item of this.body.ops()) this.register(item);
  }

  get body(): Block {
    return this.op.blocks[0];
  }

  /** The last pass that ran, so that a rebuild goes on from there. */
  get stage(): string {
    return this.op.string("nadyaCore.stage") || (this.isLowered() ? "lower-to-llvm" : "emit");
  }

  set stage(name: string) {
    // Nothing of ours stays in the llvm dialect, not even this mark.
    if (this.isLowered() || name.startsWith("lower-to-")) delete this.op.attributes["nadyaCore.stage"];
    else this.op.attributes["nadyaCore.stage"] = name;
  }

  /** Whether it holds only the llvm dialect. */
  isLowered(): boolean {
    return (
      this.body.first?.name.startsWith("llvm.") === true &&
      opsWithin(this.op).every((op) => op.name.startsWith("llvm."))
    );
  }

  lookup(name: string): Operation | undefined {
    return this.symbols.get(name);
  }

  declarationOf(type: Type): TypeDeclaration | undefined {
    if (type.kind !== "struct" && type.kind !== "union") return undefined;
    const declaration = this.declarations.get(type.name);
    return declaration?.union === (type.kind === "union") ? declaration : undefined;
  }

  /** How a type of another dialect is copied and dropped, if a `nadyaCore.foreign` op says so. */
  foreignDeclarationOf(type: Type): Operation | undefined {
    return type.kind === "opaque" ? this.foreign.get(type) : undefined;
  }

  /** Reads the declarations again, after their ops have been changed. */
  refresh(): void {
    for (const item of this.body.ops()) this.register(item);
    this.facts = new TypeFacts(this);
  }

  /** The `func.func` ops that have a body. */
  functions(): Operation[] {
    return this.body.ops().filter((op) => op.name === "func.func" && op.blocks.length > 0);
  }

  /** Adds a module-level op. */
  add(name: OpName, attributes: AttributeInputs, loc: Location): Operation {
    const op = new Operation(name, OPS[name], [], [], toAttributes(attributes), loc);
    if (op.definition.regions) op.addRegion();
    this.body.insert(op);
    this.register(op);
    return op;
  }

  remove(op: Operation): void {
    if (this.lookup(op.string("sym_name")) === op) this.symbols.delete(op.string("sym_name"));
    op.erase();
  }

  /** Drops all that it holds, and takes over what another module holds. */
  replaceContents(other: Module): void {
    for (const op of this.body.ops()) op.detach();
    this.symbols.clear();
    this.declarations.clear();
    this.op.attributes = {};
    for (const op of other.body.ops()) {
      op.detach();
      this.body.insert(op);
      this.register(op);
    }
  }

  /** Declares a function. It has no body until a builder gives it one. */
  addFunction(name: string, type: FunctionType, loc: Location, attributes: AttributeInputs = {}): Operation {
    const visibility = name === ENTRY_POINT ? undefined : "private";
    return this.add(
      "func.func",
      { sym_name: name, function_type: type, sym_visibility: visibility, ...attributes },
      loc,
    );
  }

  addType(declaration: TypeDeclaration, loc: Location): Type {
    const { name, union, fields, fieldNames, copyable, copy, drop } = declaration;
    const hook = (symbol: string | undefined): Attribute | undefined => (symbol ? symbolAttr(symbol) : undefined);
    const attributes = { name, union, fields, field_names: fieldNames, copyable, copy: hook(copy), drop: hook(drop) };
    this.add("nadyaCore.type", attributes, loc);
    return union ? unionType(name) : structType(name);
  }

  /** `name`, or `name.1` and so on if that is taken. */
  freshSymbol(name: string): string {
    let candidate = name;
    while (this.symbols.has(candidate)) {
      const suffix = (this.suffixes.get(name) ?? 0) + 1;
      this.suffixes.set(name, suffix);
      candidate = `${name}.${suffix}`;
    }
    return candidate;
  }

  private register(op: Operation): void {
    if (op.name === "nadyaCore.type") this.declarations.set(op.string("name"), readDeclaration(op));
    else if (op.name === "nadyaCore.foreign") this.foreign.set(op.attributes.type as Type, op);
    else if (op.has("sym_name")) this.symbols.set(op.string("sym_name"), op);
  }
}

function readDeclaration(op: Operation): TypeDeclaration {
  return {
    name: op.string("name"),
    union: op.has("union"),
    fields: op.list("fields") as readonly Type[],
    fieldNames: op.list("field_names") as readonly string[],
    copyable: op.has("copyable"),
    copy: op.string("copy") || undefined,
    drop: op.string("drop") || undefined,
  };
}

export const symbolName = (op: Operation): string => op.string("sym_name");

/** The signature of a `func.func` or an `llvm.func`. */
export function signatureOf(func: Operation): FunctionType {
  const type = func.attributes.function_type;
  return attributeOf(type, "llvmFunction")?.signature ?? (type as FunctionType);
}

/** Markers that our passes keep on `func.func` and other upstream ops. */
export const MARK = {
  /** On a function: its name in C, whose calling convention it has. */
  extern: "nadyaCore.extern",
  /** With `extern`: structs pass by value and come back as C returns them. */
  cAbi: "nadyaCore.c_abi",
  /** With `c_abi`: the C function is variadic, after this many parameters. */
  fixedParameters: "nadyaCore.fixed_parameters",
  /** With `extern`: its caller knows our layouts, and passes each borrowed tensor as a window with this spacing. */
  windows: "nadyaCore.windows",
  /** On an export to Python: for each parameter, the name of the function that gives its default, or "". */
  defaults: "nadyaCore.defaults",
  /** On a function: fast math leaves it alone. */
  exact: "nadyaCore.exact",
  /** On an `llvm.func`: C source that joins it to a function with C's own convention. */
  adapter: "ndc.adapter",
  /** On a function: it is a lambda's body, and its first parameter borrows the captures. */
  lambda: "nadyaCore.lambda",
  /** On a lambda's body: the names of its captures. */
  captures: "nadyaCore.captures",
  /** On a lambda's body: the captures that may be assigned. */
  writable: "nadyaCore.writable",
  /** On a function: it belongs to the core library. */
  library: "nadyaCore.library",
  /** On a function: the only parameters whose borrows its result may hold. */
  from: "nadyaCore.from",
  /** On a function: the borrowed parameters whose own borrow its result does not hold, but only what their targets do. */
  detached: "nadyaCore.detached",
  /** On a function: blanks stand for its expressions with errors, so it is only good for finding more errors. */
  partial: "nadyaCore.partial",
  /** On a function: LLVM must not inline it. */
  apart: "nadyaCore.apart",
  /** On an `scf.parallel`: all its iterations cost the same. */
  even: "nadyaCore.even",
  /** On an unknown op: the operands that it only reads. */
  reads: "nadyaCore.reads",
  /** On the branch that ends the header of a counted loop that is made of branches. */
  loop: "nadyaCore.loop",
  /** On the same branch, if the iterations may run at once; "even" if they all cost the same. */
  parallel: "nadyaCore.parallel",
  /** On a loop, or the branch back to its header: what LLVM is to do with it. */
  hint: "nadyaCore.hint",

  /** On a `tensor.generate`: each element is assigned before it is read, so the body need not run. */
  unset: "nadyaCore.unset",

  /** On a call: it gives the product of two borrowed matrices, whose shapes fit. */
  product: "nadyaCore.product",
  /** On such a call: the second matrix counts as its transpose. */
  transposed: "nadyaCore.transposed",
  /** On a call that ends an adapter: the callee may take over the frame. */
  tail: "nadyaCore.tail",
  /** On the module: how many loops have been given alias groups. */
  aliasLoops: "nadyaCore.alias_loops",
  /** On the module: the types of borrows that have room for a window, since one may outlast the frame that made it. */
  wideBorrows: "nadyaCore.wide_borrows",
  /** On an `arith.select` of indices: its condition says that nothing is broadcast, which is worth a loop of its own. */
  likely: "nadyaCore.likely",
  /** On a call of glue: it continues on a fresh stack. */
  newStack: "nadyaCore.new_stack",
} as const;
