// A template's bounds: what they tell of its other arguments, and whether a use meets them.

import type { Note } from "../../dialect/ir/diagnostics.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import type { TraitDecl } from "./items.ts";
import { elementOf } from "./operators.ts";
import type { TypeScope } from "./resolve-type.ts";
import { functionScope, resolveArgument, resolveType } from "./resolve-type.ts";
import {
  coreName,
  hasByItself,
  implementationOf,
  isArithmetic,
  isHook,
  isLost,
  mendingHelp,
  resolveTrait,
  showTrait,
  traitArguments,
} from "./traits.ts";
import type { FunctionRef } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { distance } from "./unify.ts";

/** `Copy` or `Drop`, which are checked once the type is laid out. */
export const hookIn = (bound: ast.TypeExpr): string | undefined =>
  bound.kind === "named" && isHook(bound.path) ? bound.path[0].text : undefined;

/** `mode : string` */
const asksForText = (bound: ast.TypeExpr): boolean =>
  bound.kind === "named" && bound.path.length === 1 && bound.path[0].text === "string";

/** A trait with the arguments that were written, or a signature. Nothing for a hook or `string`, or after an error. */
export function resolveBound(scope: TypeScope, bound: ast.TypeExpr): { trait?: TraitDecl; args: Ty[] } | undefined {
  const { program, unit } = scope;
  if (bound.kind === "function") return { args: [resolveType(scope, bound)] };
  if (bound.kind !== "named") program.diagnostics.error("syntax", bound.loc, "expected a trait or a function type");
  const trait =
    bound.kind === "named" && !hookIn(bound) && !asksForText(bound) && resolveTrait(program, unit, bound.path);
  if (!trait) return undefined;
  if (bound.args.length === 0 || bound.args.length === trait.params.length)
    return { trait, args: bound.args.map((arg) => resolveArgument({ ...scope, infers: true }, arg)) };
  program.diagnostics.error(
    "trait-mismatch",
    bound.loc,
    `\`${trait.name}\` takes ${trait.params.length} type argument(s), not ${bound.args.length}`,
  );
  return undefined;
}

export function requireBounds(cx: Context, { decl, typeArgs }: FunctionRef, loc: Location): void {
  decl.typeParams.forEach(({ name, bounds }, index) => {
    const type = typeArgs[index];
    const notes = [{ message: `\`${decl.name}\` asks for it here`, loc: name.loc }];
    const wantsText = bounds.some(asksForText);
    if (wantsText || t.isText(type))
      cx.finally(() => {
        if (t.isText(type) === wantsText || t.isUnsettled(type)) return;
        const message = wantsText
          ? `expected a string, found ${t.describe(type)}`
          : `\`${name.text}\` is not declared \`: string\``;
        cx.error("type-mismatch", loc, message, { notes });
      });
    for (const syntax of bounds) {
      const bound = resolveBound(functionScope(cx.program, decl, typeArgs), syntax);
      if (bound?.trait) requireTrait(cx, type, bound.trait, bound.args, loc, notes);
      else if (bound) requireFunction(cx, type, bound.args[0], loc);
    }
  });
}

/** Runs `action` once more is known of a type than that it may be any. */
function onceKnown(cx: Context, type: Ty, action: () => void): void {
  const open = (): t.Unknown | undefined => {
    const known = t.head(type);
    return known.kind === "unknown" && !known.allowed ? known : undefined;
  };
  cx.solver.when(open, action);
}

/** A plain function and a `mut` one both meet such a bound. */
function requireFunction(cx: Context, type: Ty, signature: Ty, loc: Location): void {
  const open = t.head(type);
  if (open.kind === "unknown") open.callable = signature;
  onceKnown(cx, type, () => {
    if (cx.solver.unify(type, t.fn(t.paramsOf(signature), t.resultOf(signature), t.kindOf(type) === "mutFn"))) return;
    cx.mismatch(loc, `expected a function ${t.describe(signature)}, found ${t.describe(type)}`);
    cx.abandon(signature);
  });
}

function requireShape(cx: Context, type: Ty, rank: Ty, loc: Location): void {
  const extents = t.kindOf(type) === "tuple" ? t.argsOf(type) : [type];
  if (
    extents.every((extent) => cx.solver.restrict(extent, t.INTEGER)) &&
    cx.solver.unify(rank, t.count(extents.length))
  )
    return;
  cx.mismatch(
    loc,
    `expected a shape${t.kindOf(rank) === "count" ? ` of rank ${t.show(rank)}` : ""}, found ${t.describe(type)}`,
  );
  cx.abandon(rank);
}

function requireTrait(cx: Context, type: Ty, trait: TraitDecl, written: Ty[], loc: Location, notes: Note[]): void {
  const { program } = cx;
  if (coreName(trait) === "Shape" || coreName(trait) === "Parts") {
    onceKnown(cx, type, () =>
      trait.name === "Shape" ? requireShape(cx, type, written[0], loc) : cx.solver.unify(written[0], t.partOf(type)),
    );
    return;
  }
  const args = written.length === 0 && isArithmetic(trait) && trait.params.length > 0 ? [type] : written;
  const fitting = (): Ty[][] =>
    (implementationOf(program, type)?.sections ?? [])
      .filter((section) => section.trait === trait)
      .map((section) => traitArguments(program, section, type))
      .filter((own) => args.every((arg, at) => distance(arg, own[at]) !== undefined));
  onceKnown(cx, type, () => {
    const found = fitting();
    if (found.length === 1 && !t.scalarClass(type)) args.every((arg, at) => cx.solver.unify(arg, found[0][at]));
  });
  cx.finally(() => {
    if (fitting().length > 0 || (coreName(trait) && hasByItself(program, type, trait.name, args))) return;
    if (t.hasError(type) || isLost(program, type, trait.name)) return void cx.invalid(loc);
    const shown = showTrait(trait.name, args.some(t.isUnsettled) ? [] : args, type);
    const needed = trait.syntax.functions.filter(({ body, attributes }) => !body && attributes.length === 0);
    cx.error("trait-mismatch", loc, `${t.describe(type)} does not implement \`${shown}\``, {
      notes,
      help: mendingHelp(
        type,
        shown,
        needed.map(({ name }) => name.text),
      ),
    });
  });
  // Otherwise its arguments would be reported first, as types that cannot be inferred.
  onceKnown(cx, type, () => {
    if (fitting().length === 0 && !t.scalarClass(elementOf(type))) for (const arg of written) cx.abandon(arg);
  });
}
