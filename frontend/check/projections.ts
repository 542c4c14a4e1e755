// Checks fields, elements and slices.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { abandonCall } from "./arguments.ts";
import { type Context, through, throughBorrows } from "./context.ts";
import { checkInteger, infer } from "./expressions.ts";
import { memberHelp } from "./names.ts";
import { checkIndexed, indexHint } from "./overloads.ts";
import { memberType } from "./resolve-type.ts";
import { checkSelection } from "./selections.ts";
import { CURSOR, suggestName } from "./suggest.ts";
import { implementationOf, methodNames } from "./traits.ts";
import { type Expr, type Range, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { shapeBlocker } from "./unify.ts";
import { VEC_METHODS } from "./vec-methods.ts";

/** The position of a field in a struct or a tuple, or -1. */
export function fieldIndex(type: Ty, name: string): number {
  if (t.kindOf(type) === "tuple") return /^\d+$/.test(name) && Number(name) < t.argsOf(type).length ? Number(name) : -1;
  const decl = t.declOf(type);
  return decl && !decl.syntax.isUnion ? decl.members.findIndex(({ member }) => member.name.text === name) : -1;
}

function fieldNames(cx: Context, type: Ty): string[] {
  const decl = t.declOf(type);
  if (t.kindOf(type) === "tuple") return t.argsOf(type).map((_, at) => String(at));
  return (decl?.syntax.isUnion === false ? decl.members : [])
    .filter(({ isPrivate }) => !isPrivate || decl?.unit === cx.types.unit)
    .map(({ member }) => member.name.text);
}

export const knownMethods = (cx: Context, type: Ty): readonly string[] => [
  ...(t.kindOf(type) === "vec" ? VEC_METHODS : []),
  ...methodNames(implementationOf(cx.program, type)),
];

export function checkField(cx: Context, operand: Expr, name: ast.Name, loc: Location): Expr {
  return cx.whenKnown([operand], loc, () => {
    const base = through(operand);
    const decl = t.declOf(base.type);
    const index = fieldIndex(base.type, name.text);
    if (index < 0) {
      const help = decl?.methods.has(name.text)
        ? `it is a method: \`.${name.text}(…)\``
        : (suggestName(name.text, [
            ...fieldNames(cx, base.type),
            ...(name.text === CURSOR ? knownMethods(cx, base.type) : []),
          ]) ?? memberHelp(cx, name.text));
      return cx.error("unknown-name", name.loc, `${t.describe(base.type)} has no field \`${name.text}\``, { help });
    }
    if (!decl) return { kind: "field", base, index, type: t.argsOf(base.type)[index], loc };
    const { member, isPrivate } = decl.members[index];
    const type = memberType(cx.program, base.type, index);
    cx.program.checkVisible({ unit: decl.unit, isPrivate, loc: member.loc }, cx.types.unit, name);
    cx.program.observe?.(name.loc, { name: name.text, loc: member.name.loc, type });
    return t.hasError(type) ? cx.invalid(loc) : { kind: "field", base, index, type, loc };
  });
}

/** The indices as written: `t[(i, j)]` is `t[i, j]`. */
function spreadTuple<T extends ast.Expr | ast.Range>(indices: readonly T[]): readonly (T | ast.Expr)[] {
  const [first] = indices;
  return indices.length === 1 && first.kind === "tuple" ? first.parts : indices;
}

export function checkIndex(cx: Context, { base: baseSyntax, indices: written, loc }: ast.ExprOf<"index">): Expr {
  const operand = infer(cx, baseSyntax);
  if (shapeBlocker(operand.type)) cx.solver.propagate();
  if (t.declOf(throughBorrows(operand.type)) || t.kindOf(operand.type) === "error")
    return checkOwnIndex(cx, through(operand), written, loc);
  const bound = (expr: ast.Expr | undefined): Expr | undefined => expr && checkInteger(cx, expr);
  const indices = spreadTuple(written).map((index): Expr | Range =>
    index.kind === "range"
      ? { kind: "range", start: bound(index.start), end: bound(index.end), step: bound(index.step) }
      : checkIndexValue(cx, index, true),
  );
  return cx.whenKnown([operand], loc, () => {
    const base = through(operand);
    const kind = t.kindOf(base.type);
    const chooser = indices.find((index) => index.kind !== "range" && t.kindOf(index.type) === "tensor");
    if (chooser) return checkSelection(cx, base, chooser as Expr, indices.length, loc);
    if (kind === "declared" && indices.every((index) => index.kind !== "range")) {
      const whole: Expr = { kind: "aggregate", parts: indices, type: t.tuple(indices.map(({ type }) => type)), loc };
      return checkIndexed(cx, base, indices.length === 1 ? indices[0] : whole, loc);
    }
    if (kind !== "tensor" && kind !== "vec" && kind !== "simd" && kind !== "string") {
      return cx.mismatch(
        baseSyntax.loc,
        `${t.describe(base.type)} cannot be indexed`,
        kind === "tuple" ? "a tuple's parts are `p.0`, `p.1`" : undefined,
      );
    }
    const rank = kind === "tensor" ? t.sizeOf(base.type) : 1;
    const given = countIndices(indices);
    if (given > rank || given === 0)
      return cx.mismatch(
        loc,
        `${t.describe(base.type)} takes ${rank} ${rank === 1 ? "index" : "indices"}, not ${given}`,
      );
    const element = kind === "string" ? t.scalar("u8") : t.argsOf(base.type)[0];
    const ranges = indices.filter((index) => index.kind === "range");
    // `m[i][j]` is `m[i, j]`, and makes no row.
    const outer = settled(base);
    const isRow = outer.kind === "slice" && outer.indices.every((index) => index.kind !== "range");
    const parts = isRow ? { base: outer.base, indices: [...outer.indices, ...indices] } : { base, indices };
    const kept = ranges.length + rank - given;
    if (kept === 0) return { kind: "element", ...parts, indices: parts.indices as Expr[], type: element, loc };
    if (kind === "tensor") return { kind: "slice", ...parts, type: t.tensor(element, kept), loc };
    if (kind === "string" && !ranges[0].step) return { kind: "slice", base, indices, type: t.STRING, loc };
    return cx.mismatch(
      loc,
      kind === "string" ? "a string's range has no step" : "only tensors and strings have slices",
    );
  });
}

/** `x[i, j]` passes a tuple to the trait `Index`. */
function checkOwnIndex(cx: Context, base: Expr, written: readonly (ast.Expr | ast.Range)[], loc: Location): Expr {
  const parts = written.filter((index) => index.kind !== "range");
  if (parts.length < written.length && base.kind !== "error" && !t.hasError(base.type))
    cx.mismatch(loc, "only tensors and strings have slices");
  if (parts.length < written.length || t.hasError(base.type)) return abandonCall(cx, parts, loc);
  const index = infer(cx, parts.length === 1 ? parts[0] : { kind: "tuple", parts, loc }, indexHint(cx, base.type));
  return checkIndexed(cx, base, index, loc);
}

/** How many axes the indices cover: a tuple covers one for each part. */
export function countIndices(indices: readonly (Expr | Range)[]): number {
  return indices.reduce(
    (sum, index) =>
      sum + (index.kind !== "range" && t.kindOf(index.type) === "tuple" ? t.argsOf(index.type).length : 1),
    0,
  );
}

/** An integer, or a tuple of integers such as a shape; or a tensor, where that `mayChoose` elements. */
export function checkIndexValue(cx: Context, expr: ast.Expr, mayChoose = false): Expr {
  if (expr.kind === "tuple") {
    const parts = expr.parts.map((part) => checkInteger(cx, part));
    return { kind: "aggregate", parts, type: t.tuple(parts.map((part) => part.type)), loc: expr.loc };
  }
  const value = through(infer(cx, expr));
  const parts = t.kindOf(value.type) === "tuple" ? t.argsOf(value.type) : [value.type];
  if (value.kind === "constant") cx.solver.unify(value.type, t.INDEX);
  if (mayChoose && t.kindOf(value.type) === "tensor") return value;
  if (parts.every((part) => cx.solver.restrict(part, t.INTEGER))) return value;
  return cx.mismatch(expr.loc, `expected an integer, found ${t.describe(value.type)}`);
}
