// Turns a written type into a checked one, and gives declarations their types for given template arguments.

import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type * as ast from "../syntax/ast.ts";
import { constantValue } from "./constants.ts";
import type { AliasDecl, FileScope, FunctionDecl, TypeDecl } from "./items.ts";
import type { Program } from "./program.ts";
import { traitArguments } from "./traits.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** Where a type is written. */
export interface TypeScope {
  readonly program: Program;
  readonly unit: FileScope;
  /** Template parameters and `Self`. */
  readonly params: ReadonlyMap<string, Ty>;
  /** Inside a body, `_` and a generic type's missing arguments are inferred. */
  readonly infers?: boolean;
}

const BUILTIN_ARITY: Readonly<Record<string, number>> = { tensor: 2, simd: 2, vec: 1, complex: 1, string: 0 };
const MAX_LANES = 1024;
export const BUILTIN_TYPE_NAMES: readonly string[] = [...t.SCALAR_TYPES.keys(), ...Object.keys(BUILTIN_ARITY)];

export function resolveType(scope: TypeScope, syntax: ast.TypeExpr): Ty {
  const type = resolveArgument(scope, syntax);
  return t.kindOf(type) === "count"
    ? mismatch(scope, syntax, `expected a type, found a ${t.isText(type) ? "string" : "number"}`)
    : type;
}

/** A template's argument: a type, or a constant integer or string. */
export function resolveArgument(scope: TypeScope, syntax: ast.TypeExpr): Ty {
  const all = (types: readonly ast.TypeExpr[]): Ty[] => types.map((type) => resolveType(scope, type));
  switch (syntax.kind) {
    case "count": {
      const value = Number(syntax.text.replaceAll("_", "").replace(/i$/, ""));
      return Number.isSafeInteger(value) ? t.count(value) : mismatch(scope, syntax, "expected an integer");
    }
    case "text":
      return t.count(syntax.value);
    case "tuple":
      return t.tuple(all(syntax.parts));
    case "borrow":
      return t.ref(resolveType(scope, syntax.target), syntax.mutable);
    case "function":
      return t.fn(all(syntax.params), resolveType(scope, syntax.result), syntax.mutable);
    case "named":
      return resolveNamed(scope, syntax);
  }
}

function mismatch(scope: TypeScope, where: ast.Node, message: string): Ty {
  scope.program.diagnostics.error("type-mismatch", where.loc, message);
  return t.ERROR;
}

function resolveNamed(scope: TypeScope, syntax: Extract<ast.TypeExpr, { kind: "named" }>): Ty {
  const { program, unit } = scope;
  const bare = syntax.path.length === 1 ? syntax.path[0].text : "";
  const given = syntax.args.map((arg) => resolveArgument(scope, arg));
  const withArguments = (arity: number, make: (args: Ty[]) => Ty): Ty => {
    if (given.length === arity) return make(given);
    if (given.length === 0 && scope.infers) return make(Array.from({ length: arity }, () => t.unknown()));
    return mismatch(
      scope,
      syntax,
      `\`${syntax.path.at(-1)?.text}\` takes ${arity} type argument(s), not ${given.length}`,
    );
  };

  const param = scope.params.get(bare);
  if (param) return withArguments(0, () => param);
  if (bare === "_") return scope.infers ? t.unknown() : mismatch(scope, syntax, "a signature's types are written out");
  if (!program.lookup(unit, bare, "types")) {
    // A name that starts with a space means the built-in even where the program shadows it.
    if (t.SCALAR_TYPES.has(bare.trimStart())) return withArguments(0, () => t.scalar(bare.trimStart()));
    if (Object.hasOwn(BUILTIN_ARITY, bare)) {
      return withArguments(BUILTIN_ARITY[bare], (args) => {
        const type: Ty = { kind: bare as "tensor" | "simd" | "vec" | "complex" | "string", args };
        const fault = containerFault(type);
        return fault ? mismatch(scope, syntax, fault) : type;
      });
    }
    const lanes = bare === "lanes" && given.length === 1 && program.lanesOf(given[0]);
    if (lanes) return t.count(lanes);
    const home = unit.imports.get(
      syntax.path
        .slice(0, -1)
        .map(({ text }) => text)
        .join("."),
    );
    const last = syntax.path[syntax.path.length - 1];
    const constant = home ? home.values.get(last.text) : program.lookup(unit, bare, "values");
    if (constant?.kind === "const") {
      program.checkVisible(constant, unit, last);
      const { value, data } = constantValue(program, constant);
      if (value === undefined && !data) return t.ERROR;
      if (typeof value === "string") return t.count(value);
      return typeof value === "bigint"
        ? t.count(Number(value))
        : mismatch(scope, syntax, "expected an integer constant");
    }
  }
  // `module core.Map as M` lets `M<k, v>` name the type that the module is named after.
  const module = program.lookup(unit, bare, "types") ? undefined : unit.imports.get(bare);
  const namesake = module?.types.get(module.path.split(".").at(-1) as string);
  const decl =
    namesake ??
    program.resolvePath(unit, syntax.path, "types", "type", [...BUILTIN_TYPE_NAMES, ...scope.params.keys()]);
  if (!decl) return t.ERROR;
  if (decl.kind === "alias")
    return withArguments(decl.syntax.params.length, (args) => {
      const type = expandAlias(program, decl, args);
      const fault = instanceFault(type);
      return fault ? mismatch(scope, syntax, fault) : type;
    });
  if (decl.kind !== "type") return mismatch(scope, syntax, `\`${decl.name}\` is a trait, not a type`);
  return withArguments(decl.syntax.params.length, (args) =>
    // The core library's types take no numbers, and an error inside them would have no place in the program.
    decl.unit.isLibrary && args.some((arg) => t.kindOf(arg) === "count")
      ? mismatch(scope, syntax, "expected a type, found a number")
      : t.declared(decl, args),
  );
}

const aliasTypes = new WeakMap<AliasDecl, { params: Ty[]; type: Ty }>();

/** Its type is resolved once, with unknowns for its parameters, so that a wrong argument is blamed on the use. */
export function expandAlias(program: Program, decl: AliasDecl, args: readonly Ty[]): Ty {
  const { openAliases: open, diagnostics } = program;
  if (open.includes(decl)) {
    const chain = [...open.slice(open.indexOf(decl)), decl].map(({ name }) => name).join(" -> ");
    diagnostics.error("cycle", decl.loc, `the alias \`${decl.name}\` stands for itself: ${chain}`, {
      help: "a type that holds itself is a `type`",
    });
    return t.ERROR;
  }
  if (!aliasTypes.has(decl)) {
    if (open.push(decl) > LIMITS.nesting)
      throw new FatalError("limit-exceeded", decl.loc, `aliases name one another more than ${LIMITS.nesting} deep`);
    const params = decl.syntax.params.map(() => t.unknown());
    const type = resolveType(
      { program, unit: decl.unit, params: bindParameters(decl.syntax.params, params) },
      decl.syntax.type,
    );
    const excess = t.excessOf(type);
    if (excess) throw new FatalError("limit-exceeded", decl.loc, `\`${decl.name}\` ${excess}`);
    aliasTypes.set(open.pop() as AliasDecl, { params, type });
  }
  const { params, type } = aliasTypes.get(decl) as { params: Ty[]; type: Ty };
  const substitute = (part: Ty): Ty =>
    part.kind === "unknown"
      ? args[params.indexOf(part)]
      : part.args.length > 0
        ? { ...part, args: part.args.map(substitute) }
        : part;
  return params.length > 0 ? substitute(type) : type;
}

/** What is wrong with the arguments of a tensor, a vector or a `vec`, as far as they are known. */
export function containerFault(type: Ty): string | undefined {
  const kind = t.kindOf(type);
  const [element, size] = t.argsOf(type);
  const isOpen = (arg: Ty): boolean => t.kindOf(arg) === "unknown" || t.kindOf(arg) === "error";
  if (kind === "vec") return t.kindOf(element) === "count" ? "expected a type, found a number" : undefined;
  if (kind === "complex" && !isOpen(element) && !/^f(32|64)$/.test(t.show(element)))
    return `the parts of a complex number are \`f32\` or \`f64\`, not ${t.describe(element)}`;
  if (kind !== "tensor" && kind !== "simd") return undefined;
  if (!isOpen(element) && !(t.scalarClass(element) & (kind === "tensor" ? t.ELEMENT : t.SCALAR)))
    return `a ${kind} holds numbers or \`bool\`, not ${t.describe(element)}`;
  const limit = kind === "tensor" ? t.MAX_RANK : MAX_LANES;
  if (isOpen(size) || (t.kindOf(size) === "count" && !t.isText(size) && t.sizeOf(type) >= 1 && t.sizeOf(type) <= limit))
    return undefined;
  return `${kind === "tensor" ? "a tensor's rank" : "the number of lanes"} is from 1 to ${limit}, not ${t.show(size)}`;
}

/** What is wrong with a signature once a template's arguments are in it. */
export function instanceFault(signature: Ty): string | undefined {
  const faultOf = (part: Ty): string | undefined => {
    const takesNumbers = ["tensor", "simd", "declared"].includes(part.kind);
    const isMisplaced = !takesNumbers && t.argsOf(part).some((arg) => t.kindOf(arg) === "count");
    return isMisplaced ? "expected a type, found a number" : containerFault(part);
  };
  const malformed = t.findIn(signature, (part) => faultOf(part) !== undefined);
  return malformed && faultOf(malformed);
}

export function bindParameters(names: readonly ast.Name[], args: readonly Ty[]): Map<string, Ty> {
  return new Map(names.map((name, index) => [name.text, args[index]]));
}

/** The types of a struct's fields, or the payload tuples of a union's cases. */
export function memberTypes(program: Program, type: Ty): Ty[] {
  const decl = t.declOf(type) as TypeDecl;
  return decl.members.map((_, index) => memberType(program, type, index));
}

const plainMembers = new WeakMap<ast.Node, Ty>();

export function memberType(program: Program, type: Ty, index: number): Ty {
  const decl = t.declOf(type) as TypeDecl;
  const { member } = decl.members[index];
  const resolved = plainMembers.get(member) ?? resolveMember(program, type, decl, member.type);
  if (decl.syntax.params.length === 0 && !t.hasError(resolved)) plainMembers.set(member, resolved);
  return resolved;
}

function resolveMember(program: Program, type: Ty, decl: TypeDecl, written: ast.TypeExpr | undefined): Ty {
  const params = bindParameters(decl.syntax.params, t.argsOf(type));
  const scope: TypeScope = { program, unit: decl.unit, params: params.set("Self", type) };
  if (!written) return t.UNIT;
  const member = resolveType(scope, written);
  return decl.syntax.isUnion && (written.kind !== "tuple" || written.parts.length < 2) ? t.tuple([member]) : member;
}

/** The scope of a function's signature and body. */
export function functionScope(program: Program, decl: FunctionDecl, typeArgs: readonly Ty[]): TypeScope {
  const params = bindParameters(
    decl.typeParams.map((param) => param.name),
    typeArgs,
  );
  if (!decl.self) return { program, unit: decl.unit, params };
  // A default method's own parameters, and its trait's, may have the names of the `impl`'s.
  const { template } = decl.syntax;
  const outer = decl.typeParams.slice(0, decl.typeParams.length - template.length).map(({ name }) => name);
  const self = resolveType({ program, unit: decl.self.unit, params: bindParameters(outer, typeArgs) }, decl.self.type);
  const inherited = decl.section?.trait.syntax.functions.includes(decl.syntax) ? decl.section : undefined;
  const ofTrait = inherited ? bindParameters(inherited.trait.params, traitArguments(program, inherited, self)) : [];
  const own = bindParameters(
    template.map(({ name }) => name),
    typeArgs.slice(outer.length),
  );
  return { program, unit: decl.unit, params: new Map([...params, ...ofTrait, ...own, ["Self", self]]) };
}

export function signatureIn(scope: TypeScope, syntax: ast.Fun): Ty {
  const params = syntax.params.map((param) =>
    param.type
      ? resolveType(scope, param.type)
      : mismatch(scope, param, `the parameter \`${param.name.text}\` needs a type`),
  );
  return t.fn(params, syntax.result ? resolveType(scope, syntax.result) : t.UNIT);
}

const plainSignatures = new WeakMap<FunctionDecl, Ty>();

export function signatureOf(program: Program, decl: FunctionDecl, typeArgs: readonly Ty[]): Ty {
  const signature = plainSignatures.get(decl) ?? signatureIn(functionScope(program, decl, typeArgs), decl.syntax);
  if (typeArgs.length === 0) plainSignatures.set(decl, signature);
  return signature;
}
