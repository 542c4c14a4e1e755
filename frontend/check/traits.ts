// Which traits a type has, and with which arguments.

import type * as ast from "../syntax/ast.ts";
import { throughBorrows } from "./context.ts";
import type { FileScope, FunctionDecl, Implementation, TraitDecl, TraitSection } from "./items.ts";
import { elementOf } from "./operators.ts";
import type { Program } from "./program.ts";
import { bindParameters, memberTypes, resolveArgument } from "./resolve-type.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { distance } from "./unify.ts";

/** The method of each arithmetic operator. Its trait has the same name, with a capital. */
export const OPERATOR_METHODS: Readonly<Record<string, string>> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "rem",
  negate: "neg",
};

export const traitOfMethod = (method: string): string => method[0].toUpperCase() + method.slice(1);

const ARITHMETIC = Object.values(OPERATOR_METHODS).map(traitOfMethod);
const CORE_TRAITS = [...ARITHMETIC, "Eq", "Ord", "Index", "Show", "Iterator"];

/** The name of a trait that the language itself uses; nothing for a program's own, whatever it is called. */
export const coreName = ({ name, unit }: TraitDecl): string | undefined => (unit.isLibrary ? name : undefined);

export const isArithmetic = (trait: TraitDecl): boolean => ARITHMETIC.includes(coreName(trait) ?? "");

/** `Copy` and `Drop`, which follow from a type's declaration. */
export const isHook = (path: readonly ast.Name[]): boolean =>
  path.length === 1 && ["Copy", "Drop"].includes(path[0].text);

/** Reports it if there is none. */
export function resolveTrait(program: Program, unit: FileScope, path: readonly ast.Name[]): TraitDecl | undefined {
  const [{ text, loc }] = path;
  if (path.length === 1 && CORE_TRAITS.includes(text) && !program.lookup(unit, text, "types"))
    return program.core(text === "Iterator" ? "Iter" : "Traits", text, "types") as TraitDecl;
  const decl = program.resolvePath(unit, path, "types", "trait", ["Copy", "Drop", ...CORE_TRAITS]);
  if (decl?.kind === "trait") return decl;
  if (decl) program.diagnostics.error("trait-mismatch", loc, `\`${decl.name}\` is a type, not a trait`);
  return undefined;
}

/** The methods and traits of a type, if it can have any. */
export function implementationOf(program: Program, type: Ty): Implementation | undefined {
  const kind = t.kindOf(type);
  return (
    t.declOf(type) ??
    (kind === "scalar" || kind === "string" ? program.builtinImplementations.get(t.show(type)) : undefined)
  );
}

/** Whether an error may have cost a type this method or trait, so that its lack is no news. */
export const isLost = (program: Program, type: Ty, name: string): boolean =>
  program.lostNames.has(name) ||
  program.lostMembers.has(name) ||
  [name, ANY_TRAIT].some((lost) => implementationOf(program, type)?.lost.has(lost));

/** Lost with a section whose trait is unknown. */
export const ANY_TRAIT = "*";

export const coreSections = (program: Program, type: Ty, trait: string): TraitSection[] =>
  implementationOf(program, type)?.sections.filter((section) => coreName(section.trait) === trait) ?? [];

/** There are several if the type has the method's trait for several arguments. Its own method hides a core trait's default. */
export function methodsNamed(implementation: Implementation | undefined, name: string): FunctionDecl[] {
  const own = implementation?.methods.get(name);
  if (own && !own.section) return [own];
  return (implementation?.sections ?? [])
    .filter(({ trait }) => !own || trait === own.section?.trait)
    .flatMap(({ methods }) => methods.get(name) ?? []);
}

export const methodNames = (implementation: Implementation | undefined): string[] =>
  [implementation, ...(implementation?.sections ?? [])].flatMap((owner) => [...(owner?.methods.keys() ?? [])]);

/** The trait's arguments, for one instance of the type. */
export function traitArguments(program: Program, { trait, syntax, unit, params }: TraitSection, self: Ty): Ty[] {
  const scope = { program, unit, params: bindParameters(params, t.argsOf(self)).set("Self", self) };
  return trait.params.map((_, index) =>
    syntax.args[index] ? resolveArgument(scope, syntax.args[index]) : isArithmetic(trait) ? self : t.ERROR,
  );
}

/** Whether the language's own operators and `toStr` give a built-in type a core trait. */
export function hasByItself(program: Program, type: Ty, trait: string, [operand]: readonly Ty[]): boolean {
  const kind = t.kindOf(type);
  if (ARITHMETIC.includes(trait)) {
    const fits = (own: Ty): boolean => !operand || distance(own, throughBorrows(operand)) !== undefined;
    if (kind === "string") return trait === "Add" && fits(type);
    return (t.scalarClass(elementOf(type)) & t.NUMBER) !== 0 && (fits(type) || fits(elementOf(type)));
  }
  if (trait === "Index" || trait === "Iterator" || t.declOf(type)?.unit.isLibrary === false) return false;
  if (kind === "tensor" || kind === "simd" || t.isFunction(type)) return trait === "Show";
  return t
    .argsOf(type)
    .every((part) => coreSections(program, part, trait).length > 0 || hasByItself(program, part, trait, []));
}

/** The first type that a value may hold or borrow and that passes `test`. The parts of one that `isWhole` are left out. */
export function findPart(
  program: Program,
  type: Ty,
  test: (part: Ty) => boolean,
  isWhole?: (part: Ty) => boolean,
): Ty | undefined {
  const parts = new Set([t.head(type)]);
  const seen = new Set<string>();
  for (const part of parts) {
    if (test(part)) return part;
    const isDeclared = t.kindOf(part) === "declared";
    if (isWhole?.(part) || t.isFunction(part) || (isDeclared && (seen.size > 1000 || seen.has(t.show(part))))) continue;
    if (isDeclared) seen.add(t.show(part));
    for (const inner of isDeclared ? memberTypes(program, part) : t.argsOf(part)) parts.add(t.head(inner));
  }
  return undefined;
}

export function showTrait(name: string, args: readonly Ty[], self: Ty): string {
  const isImplied = args.length === 0 || (ARITHMETIC.includes(name) && t.show(args[0]) === t.show(self));
  return isImplied ? name : `${name}<${args.map((arg) => t.show(arg)).join(", ")}>`;
}

/** The `impl` that would give a type a trait. */
export function mendingHelp(type: Ty, trait: string, methods: readonly string[]): string {
  const decl = t.declOf(type);
  if (!decl && !t.scalarClass(type) && t.kindOf(type) !== "string")
    return `${t.describe(type)} cannot be given a trait; wrap it in a struct with a \`trait ${trait}\` section`;
  const params = decl?.syntax.params.map(({ text }) => text).join(", ");
  const owner = decl ? decl.name + (params ? `<${params}>` : "") : t.show(type);
  const needs = methods.length > 0 ? `, with ${methods.map((name) => `\`fun ${name}\``).join(" and ")}` : "";
  return `add a \`trait ${trait}\` section to \`impl ${owner}\`${needs}`;
}
