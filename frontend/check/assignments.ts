// Checks assignments: to a place, to a tuple of places, and with an operator.

import type { Location } from "../../dialect/ir/location.ts";
import * as ast from "../syntax/ast.ts";
import type { Argument } from "./arguments.ts";
import { abandonCall, checkArgument, inferArgument } from "./arguments.ts";
import { access, binding, type Context, moved, through, throughBorrows, use } from "./context.ts";
import { check, infer } from "./expressions.ts";
import { binary, elementOf, elementwise, shapedLike } from "./operators.ts";
import { assignSelection, isSelection } from "./selections.ts";
import { coreSections } from "./traits.ts";
import type { Expr, Pattern, Variable } from "./tree.ts";
import { settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

export function checkAssignment(cx: Context, { operator, target, value, loc }: ast.ExprOf<"assign">): Expr {
  const written = ast.ungroup(target);
  if (written.kind !== "tuple" || written.parts.length === 0)
    return assignTo(cx, infer(cx, target), operator, value, loc);
  if (operator) {
    cx.mismatch(loc, "a tuple of places takes only `<-`");
    return abandonCall(cx, [target, value], loc);
  }
  return assignParts(cx, written, value, loc);
}

/** `(a, b) <- e` is `let (x, y) = e; a <- move(x); b <- move(y)`. */
function assignParts(cx: Context, whole: ast.Expr, source: ast.Expr, loc: Location): Expr {
  const stores: [Expr, Variable][] = [];
  const patternFor = (syntax: ast.Expr): Pattern => {
    const part = ast.ungroup(syntax);
    if (part.kind === "name" && part.name.text === "_") return { kind: "wildcard", type: t.unknown(), loc };
    if (part.kind === "tuple") {
      const parts = part.parts.map(patternFor);
      return { kind: "tuple", parts, type: t.tuple(parts.map(({ type }) => type)), loc };
    }
    const place = infer(cx, part);
    const type = takesOwnType(place) ? place.type : t.unknown();
    const variable = { name: "the assigned value", type, mutable: false, loc: part.loc };
    stores.push([place, variable]);
    return binding(variable);
  };
  const pattern = patternFor(whole);
  const value = check(cx, source, pattern.type);
  const assignments = stores.map(([place, variable]) =>
    assignTo(cx, place, "", moved(use(variable)), { ...variable.loc }),
  );
  return { kind: "block", statements: [{ kind: "let", pattern, value, loc }, ...assignments], type: t.UNIT, loc };
}

/** A borrow also takes a value of its target's type, and a slice a scalar. */
const takesOwnType = (place: Expr): boolean =>
  !t.isRef(place.type) && place.kind !== "slice" && !isSelection(place) && t.kindOf(place.type) !== "unknown";

function assignTo(cx: Context, place: Expr, operator: string, source: Argument, loc: Location): Expr {
  let root = place;
  while (root.kind === "field") root = root.base;
  if (!operator && root.kind === "variable") cx.assignments.push({ variable: root.variable, loc });
  const assign = (target: Expr, value: Expr): Expr => ({
    kind: "assign",
    target,
    value,
    operation: operator || undefined,
    type: t.UNIT,
    loc,
  });
  if (!operator && takesOwnType(place)) return assign(place, checkArgument(cx, source, place.type));
  const value = inferArgument(cx, source, operator || t.isRef(place.type) ? undefined : place.type);
  if (!operator && place.kind !== "deferred" && place.kind !== "slice" && !isSelection(place) && !t.isRef(place.type))
    return assign(place, cx.coerce(value, place.type));
  if (operator === "+" && t.kindOf(place.type) === "string" && !coreSections(cx.program, t.STRING, "Add").length)
    return assign(place, cx.coerce(through(value), t.STRING));
  const build = (): Expr => {
    if (isSelection(place)) return assignSelection(cx, place, operator, value, loc);
    const target = operator ? through(place) : storedPlace(place, value);
    if (settled(target).kind === "slice" && t.kindOf(target.type) === "tensor")
      return assign(target, sliceValue(cx, target, value, operator, loc));
    if (!operator) return assign(target, cx.coerce(value, target.type));
    const combined = binary(cx, operator, target, value, loc);
    if (combined.kind === "error" || cx.coerce(combined, target.type).kind === "error") return cx.invalid(loc);
    const call = settled(combined);
    if (call.kind !== "call") return assign(target, through(value));
    return { kind: "assign", target, value: call.args[1], operation: operator, method: call.callee, type: t.UNIT, loc };
  };
  const result = cx.whenKnown([place, value], loc, build, () =>
    cx.solver.unify(throughBorrows(place.type), value.type),
  );
  cx.solver.unify(result.type, t.UNIT);
  return result;
}

/** A value of a borrow's own type re-points it; one of the target's type is stored in the target. */
function storedPlace(place: Expr, value: Expr): Expr {
  const depth = (type: Ty): number => (t.isRef(type) ? 1 + depth(t.argsOf(type)[0]) : 0);
  return depth(place.type) > depth(value.type) ? storedPlace(access(place, true), value) : place;
}

/** A slice takes a scalar, or a tensor of any rank. */
function sliceValue(cx: Context, slice: Expr, operand: Expr, operator: string, loc: Location): Expr {
  const value = through(operand);
  if (operator && elementwise(cx, operator, [slice, value], loc).kind === "error") return cx.invalid(loc);
  const wanted =
    t.kindOf(value.type) === "tensor" ? shapedLike(value.type, elementOf(slice.type)) : elementOf(slice.type);
  return cx.coerce(value, wanted);
}
