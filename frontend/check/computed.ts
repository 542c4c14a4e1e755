// Has an expression computed while compiling, and says which types and functions that applies to.

import { attributeOf } from "../../dialect/ir/attributes.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import type { Constant } from "./constants.ts";
import { Context, through } from "./context.ts";
import { check, infer } from "./expressions.ts";
import type { ConstDecl, FunctionDecl, TypeDecl } from "./items.ts";
import type { Program } from "./program.ts";
import { memberTypes, resolveType, signatureOf } from "./resolve-type.ts";
import type { Computed } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { distance } from "./unify.ts";

export const INVALID: Constant = { value: undefined };
const MAX_TYPES_INSIDE = 1000;

export const isCode = (type: Ty): boolean => t.isCore(type, "code");

/** The first type in a value of this type, fields included, that passes the test. */
function partWhere(program: Program, whole: Ty, test: (part: Ty) => boolean): Ty | undefined {
  const seen = new Set<string>();
  for (const open = [whole]; open.length > 0 && seen.size < MAX_TYPES_INSIDE; ) {
    const found = t.findIn(open.pop() as Ty, (part) => {
      const key = t.declOf(part) && !t.isLargerThan(part, MAX_TYPES_INSIDE) && t.spell(part);
      if (key && !seen.has(key)) open.push(...memberTypes(program, part));
      if (key) seen.add(key);
      return test(part);
    });
    if (found) return found;
  }
  return undefined;
}

const holders = new WeakMap<TypeDecl | FunctionDecl, boolean>();

/** Whether a type's fields or a function's signature have `code` in them, so that it exists only while compiling. */
export function isStaged(program: Program, decl: TypeDecl | FunctionDecl): boolean {
  if (!holders.has(decl)) {
    const open = (decl.kind === "fun" ? decl.typeParams : decl.syntax.params).map(() => t.unknown());
    const found =
      decl.kind === "type"
        ? partWhere(program, t.declared(decl, open), isCode)
        : t.findIn(
            signatureOf(program, decl, open),
            (part) => part.kind === "declared" && isStaged(program, part.id as TypeDecl),
          );
    holders.set(decl, found !== undefined);
  }
  return holders.get(decl) as boolean;
}

/** Reports a type that read-only data cannot have. */
export function requirePlain(cx: Context, type: Ty, loc: Location, what: string): void {
  const part = partWhere(
    cx.program,
    type,
    (inner) => t.isRef(inner) || t.isFunction(inner) || isCode(inner) || t.declOf(inner)?.hooks.has("Drop") === true,
  );
  if (part)
    cx.mismatch(
      loc,
      `${what} cannot ${part === t.head(type) ? "be" : "hold"} ${t.describe(part)}`,
      "what is computed while compiling has no borrow, function value, `code` or written drop in it",
    );
}

export function asConstant(data: Computed, isUntyped = false): Constant {
  const [leaf] = data.leaves;
  if (t.kindOf(data.type) === "string" && typeof leaf === "string") return { value: leaf, type: "string", data };
  if (t.kindOf(data.type) !== "scalar") return { value: undefined, data };
  const value = (attributeOf(leaf, "integer") ?? attributeOf(leaf, "real"))?.value;
  return { value, type: isUntyped ? undefined : t.show(data.type), data };
}

export interface Computation {
  /** For the data. */
  readonly name: string;
  /** For messages. */
  readonly what: string;
  readonly loc: Location;
  /** The type that it has, or else the one that a number with no suffix gets. */
  readonly type?: Ty;
  readonly hint?: Ty;
}

/** Checks an expression in a context of its own, and runs it. A splice may give `code`. */
export function compute(
  cx: Context,
  syntax: ast.Expr,
  { name, what, loc, type: written, hint }: Computation,
): Constant {
  const { program, diagnostics } = cx;
  const errorsBefore = diagnostics.errorReports;
  const body = written ? check(cx, syntax, written) : through(infer(cx, syntax));
  const { type } = body;
  cx.solver.unify(cx.frame.result, type);
  cx.solver.propagate();
  const isUntyped = t.isOpenLiteral(type);
  if (hint && !t.isUnsettled(hint) && t.isUnsettled(type) && distance(type, hint) !== undefined)
    cx.solver.unify(type, hint);
  cx.mustInfer(type, loc, `the type of ${what}`);
  const hasErrors = (): boolean => cx.damage.length > 0 || diagnostics.errorReports > errorsBefore;
  cx.finish(hasErrors);
  if (!(cx.isStaged && isCode(type))) requirePlain(cx, type, loc, what);
  // In a template that nothing uses, only the names are looked up.
  if (hasErrors() || [...cx.types.params.values()].some(t.hasError)) return INVALID;
  const leaves = program.stage({ body, syntax, types: cx.types, what, loc });
  return leaves ? asConstant({ name, type, leaves, loc }, isUntyped && cx.isStaged) : INVALID;
}

export function computeConstant(program: Program, { unit, name, syntax, loc }: ConstDecl): Constant {
  const cx = new Context({ program, unit, params: new Map() }, t.unknown());
  const type = syntax.type && resolveType(cx.types, syntax.type);
  return compute(cx, syntax.value, { name, what: `the constant \`${name}\``, loc, type });
}
