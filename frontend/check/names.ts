// Resolves what a name or a dotted path refers to: a variable, an item, a type's function or a built-in.

import type * as ast from "../syntax/ast.ts";
import { type Builtin, builtinNames, findBuiltin } from "./builtins.ts";
import { BUILTIN_CONSTANTS, constantValue } from "./constants.ts";
import type { Context } from "./context.ts";
import { constant } from "./expressions.ts";
import { foreignNameHelp } from "./foreign-names.ts";
import { type Decl, type FileScope, type FunctionDecl, hasSelf, type TypeDecl } from "./items.ts";
import { PRELUDE_NAMES } from "./program.ts";
import { expandAlias, resolveArgument } from "./resolve-type.ts";
import { suggestName } from "./suggest.ts";
import { implementationOf, isLost, methodNames, methodsNamed } from "./traits.ts";
import type { Expr } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** `typeArgs` holds those that were written; the rest are inferred. */
export type Reference =
  | { kind: "value"; value: Expr }
  | { kind: "function"; decl: FunctionDecl; overloads?: readonly FunctionDecl[]; typeArgs: readonly Ty[]; name: string }
  | { kind: "struct"; decl: TypeDecl; typeArgs: readonly Ty[]; name: string }
  | { kind: "case"; decl: TypeDecl; index: number; typeArgs: readonly Ty[]; name: string }
  | { kind: "builtin"; builtin: Builtin; typeArgs: readonly Ty[]; name: string };

/** What stands left of a dot, if it is no value. */
type Qualifier = { unit: FileScope } | { type: Ty } | { generic: TypeDecl };

/** Nothing if the expression is a field of a value, or anything else that is no name. */
export function resolveReference(cx: Context, expr: ast.Expr, hint?: Ty): Reference | undefined {
  if (expr.kind === "name") return resolveName(cx, expr.name, hint);
  if (expr.kind === "instance") return instantiate(cx, resolveReference(cx, expr.template), expr);
  const qualifier = expr.kind === "field" && resolveQualifier(cx, expr.base);
  return qualifier ? resolveMember(cx, qualifier, expr.name) : undefined;
}

/** Whether a bare name stands for nothing. */
export const isUnknownName = (cx: Context, name: string): boolean =>
  !cx.hasVariable(name) && !cx.types.params.has(name) && !cx.program.lookup(cx.types.unit, name, "values");

export const typeArguments = (cx: Context, args: readonly ast.TypeExpr[]): Ty[] =>
  args.map((arg) => resolveArgument({ ...cx.types, infers: true }, arg));

function instantiate(cx: Context, reference: Reference | undefined, expr: ast.ExprOf<"instance">): Reference {
  if (reference && reference.kind !== "value") {
    return { ...reference, typeArgs: [...reference.typeArgs, ...typeArguments(cx, expr.args)] };
  }
  if (reference?.value.kind === "error") return reference;
  return { kind: "value", value: cx.mismatch(expr.loc, "only a template takes type arguments") };
}

function resolveName(cx: Context, name: ast.Name, hint: Ty | undefined): Reference {
  const { program } = cx;
  const { unit, params } = cx.types;
  const { text, loc } = name;
  const variable = cx.useVariable(name);
  if (variable) return { kind: "value", value: variable };
  const param = params.get(text);
  if (param && t.kindOf(param) === "count") {
    const value = t.idOf(param) as number | string;
    return { kind: "value", value: constant(cx, { value: typeof value === "string" ? value : BigInt(value) }, loc) };
  }
  if (param && t.hasError(param)) return { kind: "value", value: cx.invalid(loc) };
  const type =
    param ??
    (program.lookup(unit, text, "values") ? undefined : aliasedType(cx, program.lookup(unit, text, "types"), name));
  const named = type && t.declOf(type);
  if (named && !named.syntax.isUnion) return { kind: "struct", decl: named, typeArgs: t.argsOf(type), name: text };
  if (program.lookup(unit, text, "values"))
    return fromDecl(cx, program.resolvePath(unit, [name], "values", "name"), name);
  if (program.lostNames.has(text) && !unit.isLibrary) return { kind: "value", value: cx.invalid(loc) };
  const builtin = findBuiltin(text, unit);
  if (builtin) return { kind: "builtin", builtin, typeArgs: [], name: text };
  const builtinConstant = BUILTIN_CONSTANTS.get(text);
  if (builtinConstant) return { kind: "value", value: constant(cx, builtinConstant, loc) };
  const expectedCase = hint && caseOf(t.declOf(hint), text);
  if (expectedCase) return expectedCase;
  reportUnknown(cx, name);
  return { kind: "value", value: cx.invalid(loc) };
}

/** What an alias stands for, with its arguments left to be inferred. */
function aliasedType(cx: Context, decl: Decl | undefined, { text, loc }: ast.Name): Ty | undefined {
  if (decl?.kind !== "alias") return undefined;
  cx.program.checkVisible(decl, cx.types.unit, { text, loc });
  return expandAlias(
    cx.program,
    decl,
    decl.syntax.params.map(() => t.unknown()),
  );
}

function reportUnknown(cx: Context, name: ast.Name): void {
  const { text, loc } = name;
  const { unit } = cx.types;
  if (cx.diagnostics.isFull) return;
  const outer = unit.statements.find(
    (item) => item.kind === "let" && item.pattern.kind === "name" && item.pattern.name.text === text,
  );
  const isInScript = unit.statements.some((item) => item.loc.line <= loc.line && loc.line <= (item.loc.endLine ?? 0));
  const help = scopeHelp(cx, text);
  if (outer && !isInScript) {
    cx.error("unknown-name", loc, `unknown name \`${text}\``, {
      notes: [
        { message: "functions do not see the variables of top-level statements, such as this one", loc: outer.loc },
      ],
      help: "pass it as an argument, or make it a `const`",
    });
  } else if (help) cx.error("unknown-name", loc, `unknown name \`${text}\``, { help });
  else if (unit.types.has(text) || t.SCALAR_TYPES.has(text)) {
    const help = t.SCALAR_TYPES.has(text) ? `to convert a number, write \`cast<${text}>(x)\`` : undefined;
    cx.error("unknown-name", loc, `\`${text}\` is a type or a trait, not a value`, { help });
  } else {
    cx.program.member(unit, unit, name, "values", "name", [
      ...cx.variableNames(),
      ...builtinNames(),
      ...PRELUDE_NAMES,
      ...unit.imports.keys(),
    ]);
  }
}

/** Why a name that the program does have is not in scope. */
function scopeHelp(cx: Context, name: string): string | undefined {
  if (cx.landed?.builderNames.includes(name))
    return `a quote takes in a variable of the code that builds it as \`\${ ${name} }\``;
  const self = cx.types.params.get("Self");
  const owner = self && t.declOf(self);
  const method = owner?.methods.get(name);
  if (method) return `write \`${hasSelf(method) ? "self" : "Self"}.${name}(…)\``;
  if (owner?.members.some(({ member }) => member.name.text === name)) return `write \`self.${name}\``;
  if (cx.defining.includes(name)) return `a function that calls itself is written \`let rec ${name} …\``;
  return cx.hasVariable("mutable") ? "a variable that can change is declared with `let mut`" : undefined;
}

/** For a field or a method that does not exist, but that other languages have. */
export const memberHelp = (cx: Context, name: string): string | undefined =>
  foreignNameHelp(name, "members") ?? (findBuiltin(name, cx.types.unit) && `it is a function: \`${name}(x)\``);

function fromDecl(cx: Context, decl: Decl | undefined, { text: name, loc }: ast.Name): Reference {
  switch (decl?.kind) {
    case "fun":
      return { kind: "function", decl, typeArgs: [], name };
    case "type":
      return { kind: "struct", decl, typeArgs: [], name };
    case "case":
      return { kind: "case", decl: decl.union, index: decl.index, typeArgs: [], name };
    case "const":
      return { kind: "value", value: constant(cx, constantValue(cx.program, decl), loc) };
    default:
      return { kind: "value", value: cx.invalid(loc) };
  }
}

function caseOf(decl: TypeDecl | undefined, name: string, typeArgs: readonly Ty[] = []): Reference | undefined {
  const index = decl?.syntax.isUnion ? decl.members.findIndex(({ member }) => member.name.text === name) : -1;
  return decl && index >= 0 ? { kind: "case", decl, index, typeArgs, name } : undefined;
}

function dottedPath(expr: ast.Expr): string[] | undefined {
  const path: string[] = [];
  let part = expr;
  for (; part.kind === "field" && path.length < 16; part = part.base) path.unshift(part.name.text);
  return part.kind === "name" ? [part.name.text, ...path] : undefined;
}

function resolveQualifier(cx: Context, expr: ast.Expr): Qualifier | undefined {
  const { unit, params } = cx.types;
  if (expr.kind === "instance") {
    const qualifier = resolveQualifier(cx, expr.template);
    const alias = expr.template.kind === "name" && cx.program.lookup(unit, expr.template.name.text, "types");
    if (qualifier && alias && alias.kind === "alias" && alias.syntax.params.length === expr.args.length)
      return { type: expandAlias(cx.program, alias, typeArguments(cx, expr.args)) };
    const generic =
      qualifier && ("unit" in qualifier ? namesake(qualifier.unit) : "generic" in qualifier && qualifier.generic);
    return generic && generic.syntax.params.length === expr.args.length
      ? { type: t.declared(generic, typeArguments(cx, expr.args)) }
      : undefined;
  }
  const path = dottedPath(expr);
  if (!path || cx.hasVariable(path[0])) return undefined;
  const param = params.get(path.join("."));
  if (param) return { type: param };
  const imported = unit.imports.get(path.join("."));
  if (imported) return { unit: imported };
  const last = path[path.length - 1];
  const decl =
    path.length === 1
      ? cx.program.lookup(unit, last, "types")
      : unit.imports.get(path.slice(0, -1).join("."))?.types.get(last);
  const type = aliasedType(cx, decl, { text: last, loc: expr.loc });
  if (type) return { type };
  if (decl?.kind !== "type") return undefined;
  cx.program.checkVisible(decl, unit, { text: last, loc: expr.loc });
  return { generic: decl };
}

/** The type that a module is named after, as `Map` in `core.Map`. */
function namesake(unit: FileScope): TypeDecl | undefined {
  const decl = unit.types.get(unit.path.split(".").at(-1) as string);
  return decl?.kind === "type" ? decl : undefined;
}

function resolveMember(cx: Context, qualifier: Qualifier, name: ast.Name): Reference {
  const { program } = cx;
  if ("unit" in qualifier) {
    const builtin =
      qualifier.unit.path === "core.Math.Utils" &&
      /^(max|min)$/.test(name.text) &&
      findBuiltin(name.text, cx.types.unit);
    if (builtin) return { kind: "builtin", builtin, typeArgs: [], name: name.text };
    const generic = qualifier.unit.values.has(name.text) ? undefined : namesake(qualifier.unit);
    if (generic) return resolveMember(cx, { generic }, name);
    return fromDecl(cx, program.member(qualifier.unit, cx.types.unit, name, "values", "name"), name);
  }
  const decl = "generic" in qualifier ? qualifier.generic : t.declOf(qualifier.type);
  const typeArgs = "type" in qualifier ? t.argsOf(qualifier.type) : [];
  const implementation = "type" in qualifier ? implementationOf(program, qualifier.type) : decl;
  const overloads = methodsNamed(implementation, name.text);
  const [method] = overloads;
  if (method) {
    program.checkVisible(method, cx.types.unit, name);
    program.observe?.(name.loc, { name: method.name, loc: method.loc, decl: method });
    return { kind: "function", decl: method, overloads, typeArgs, name: name.text };
  }
  const isUnknowable =
    "type" in qualifier
      ? t.hasError(qualifier.type) || isLost(program, qualifier.type, name.text)
      : isLost(program, t.declared(qualifier.generic, []), name.text);
  const owner = "type" in qualifier ? t.show(qualifier.type) : qualifier.generic.name;
  const help = suggestName(name.text, [
    ...methodNames(implementation),
    ...(decl?.members.map(({ member }) => member.name.text) ?? []),
  ]);
  return (
    caseOf(decl, name.text, typeArgs) ?? {
      kind: "value",
      value: isUnknowable
        ? cx.invalid(name.loc)
        : cx.error("unknown-name", name.loc, `\`${owner}\` has no function \`${name.text}\``, { help }),
    }
  );
}
