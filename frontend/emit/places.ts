// Emits places, and what is done to them: copying, borrowing and assigning.

import type { Value } from "../../dialect/ir/graph.ts";
import { contentType, refType, STRING, type Type } from "../../dialect/ir/types.ts";
import { access, borrow } from "../check/context.ts";
import { isSelection } from "../check/selections.ts";
import type { FunctionRef } from "../check/tree.ts";
import { type Expr, type ExprOf, isPlace, isWindow, settled } from "../check/tree.ts";
import type { Ty } from "../check/types.ts";
import { declOf, describe } from "../check/types.ts";
import type { Binding, Emitter, Locator } from "./emitter.ts";
import { emitOperand, emitValue, holding } from "./expressions.ts";
import { emitPositions, indexInto } from "./indices.ts";
import { applyElementwise } from "./operators.ts";
import { prepareWindow, storeSlice } from "./slices.ts";

/**
 * Evaluates what a place depends on, its indices above all, and leaves locating it for later.
 * An r-value is put in a variable with no name. `toChange` chooses between the two methods of `Index`.
 */
export function prepare(e: Emitter, source: Expr, toChange = false): Locator {
  const expr = settled(source);
  const located =
    (locate: Locator): Locator =>
    () =>
      e.at(expr.loc, locate);
  if (expr.kind === "variable") return located((e.bindings.get(expr.variable) as Binding).locate);
  if (expr.kind === "indexed") return located(prepareIndexed(e, expr, toChange));
  if (expr.kind === "error" && expr.isPlace) return located(() => anyPlace(e, expr.type));
  if (expr.kind === "access") {
    const reference = isPlace(expr.base) ? prepare(e, expr.base, toChange) : always(emitValue(e, expr.base));
    return located(() => e.value("nadyaCore.access", [reference()]));
  }
  if (expr.kind === "field" && isPlace(expr)) {
    const base = prepare(e, expr.base, toChange);
    return located(() => e.field(base(), expr.index));
  }
  if (expr.kind === "element") {
    const base = prepare(e, expr.base, toChange);
    const indices = expr.indices.flatMap((index) => emitPositions(e, index));
    return located(() => e.value("nadyaCore.element", indexInto(e, base(), indices)));
  }
  const value = emitValue(e, expr);
  return always(e.at(expr.loc, () => e.push(value, { mut: true, scoped: declOf(expr.type)?.isScoped })));
}

/** What stands for a place after an error. */
const anyPlace = (e: Emitter, type: Ty): Value =>
  e.value("nadyaCore.access", [e.value("nadyaCore.blank", [], undefined, refType(e.lower(type), true))]);

/** The method is called where the place is first located, which is as late as a built-in element's is. */
function prepareIndexed(
  e: Emitter,
  { base, index, at, atMut, type, loc }: ExprOf<"indexed">,
  toChange: boolean,
): Locator {
  const method = toChange ? atMut : at;
  if (!method) {
    e.diagnostics.error("immutable", loc, `the elements of ${describe(base.type)} cannot be changed`, {
      notes: [{ message: "its `Index` has only `at`", loc: at.decl.loc }],
      help: "add `fun atMut(mut& self, …) -> &mut …` to that section",
    });
    return () => anyPlace(e, type);
  }
  const whole = prepare(e, base, toChange);
  const held = e.push(emitValue(e, index));
  let reference: Value | undefined;
  return () => {
    reference ??= e.call(e.instances.symbolOf(method, loc), [
      e.borrow(whole(), toChange),
      e.value("nadyaCore.move", [held]),
    ]).result;
    return e.value("nadyaCore.access", [reference]);
  };
}

const always =
  (value: Value): Locator =>
  () =>
    value;

/** A place used as a value: a copy, or a reborrow if it holds a `&mut`. */
export function usePlace(e: Emitter, place: Value): Value {
  const type = contentType(place.type);
  if (type.kind === "ref" && type.mutable) return e.borrow(e.value("nadyaCore.access", [place]), true);
  return e.value("nadyaCore.copy", [place]);
}

export function emitVariable(e: Emitter, expr: ExprOf<"variable">, movableDepth: number): Value {
  const { locate, ownerDepth = -1, values } = e.bindings.get(expr.variable) as Binding;
  const type = e.lower(expr.type);
  if (values && type.kind === "ref") return e.borrow(e.value("nadyaCore.access", values), type.mutable);
  if (values) return type.kind === "tuple" ? e.aggregate(type, values) : values[0];
  // Copying a trivial value is the same as moving it, and clashes with fewer borrows.
  const isMoved = ownerDepth >= movableDepth && type.kind !== "ref" && !e.facts.isTrivial(type);
  return isMoved ? e.value("nadyaCore.move", [locate()]) : usePlace(e, locate());
}

/** Whether no borrow or view lies on the way to a place. */
function isDirect(e: Emitter, source: Expr): boolean {
  const expr = settled(source);
  if (expr.kind === "field" || expr.kind === "element") return isDirect(e, expr.base);
  return expr.kind === "variable" && !e.bindings.get(expr.variable)?.isView;
}

export function emitField(e: Emitter, expr: ExprOf<"field">): Value {
  const whole: Type = e.lower(expr.base.type);
  const copiesWhole = e.facts.writtenCopy(whole) && !e.facts.isTrivial(e.lower(expr.type)) && isDirect(e, expr.base);
  const base = settled(expr.base);
  const direct = base.kind === "variable" ? e.bindings.get(base.variable)?.values : undefined;
  if (direct) return direct[expr.index];
  if (isPlace(expr) && !copiesWhole) return usePlace(e, prepare(e, expr)());
  const value = emitValue(e, expr.base);
  const isPart =
    e.facts.writtenDrop(whole) &&
    !e.facts.holdsBorrows(whole) &&
    e.facts.isCopyable(e.lower(expr.type)) &&
    value.op &&
    value.block === e.block;
  if (isPart) return e.value("nadyaCore.part", [value], { index: expr.index });
  const field = e.field(e.push(value), expr.index);
  return e.facts.writtenDrop(whole) ? usePlace(e, field) : e.value("nadyaCore.move", [field]);
}

/** Evaluates what a borrow depends on, and leaves taking it for later. */
export function prepareBorrow(e: Emitter, expr: ExprOf<"borrow">): Locator {
  if (expr.isWritten && isWindow(expr.target)) return prepareWindow(e, expr.target, expr.mutable, expr.loc);
  const target = expr.isWritten ? throughWindow(expr.target, expr.mutable) : expr.target;
  // What a callee wrote to a `&mut` of a new tensor would be lost with it.
  const isNewTensor = settled(target).kind === "slice" || isSelection(target);
  if (!isPlace(target) && (!expr.allowsValue || (expr.isWritten && expr.mutable && isNewTensor))) {
    const cause = isSelection(target) ? "the elements that a tensor chooses are a new tensor" : "this value is in none";
    e.diagnostics.error("borrow-rvalue", expr.loc, `only a place can be borrowed, and ${cause}`, {
      help: "give it a name with `let`, and borrow that",
    });
    // It stands for a borrow of nothing, which can outlive nothing.
    e.push(emitValue(e, expr.target));
    return () => e.value("nadyaCore.blank", [], undefined, e.lower(expr.type));
  }
  const locate = prepare(e, target, expr.mutable);
  return () => e.at(expr.loc, () => e.borrow(locate(), expr.mutable));
}

/** The same for any expression that gives a borrow. A `&mut t` of it is taken last, so what follows may still read `t`. */
export function prepareLoan(e: Emitter, source: Expr): Locator {
  const expr = settled(source);
  if (expr.kind !== "borrow") return always(emitValue(e, expr));
  const target = settled(expr.target);
  const inner = target.kind === "access" ? settled(target.base) : undefined;
  if (inner?.kind !== "borrow") return prepareBorrow(e, expr);
  const lend = prepareBorrow(e, inner);
  return () => e.at(expr.loc, () => e.borrow(e.value("nadyaCore.access", [lend()]), expr.mutable));
}

/** An element or a slice of what would be a window, as in `m[1:][0] <- x`, is one of that window. */
function throughWindow(source: Expr, mutable: boolean): Expr {
  const expr = settled(source);
  if ((expr.kind !== "element" && expr.kind !== "slice") || !isWindow(expr.base)) return expr;
  return { ...expr, base: access({ ...borrow(expr.base, mutable, expr.base.loc), isWritten: true } as Expr, true) };
}

export function emitAssignment(
  e: Emitter,
  { target: written, value: source, operation, method }: ExprOf<"assign">,
): void {
  const target = throughWindow(written, true);
  const isText = e.lower(target.type) === STRING;
  const value = method
    ? emitRightSide(e, source, e.lower(target.type))
    : isText || (!operation && target.kind !== "slice")
      ? emitValue(e, source)
      : emitOperand(e, source);
  if (!isPlace(target.kind === "slice" && !isText ? target.base : target)) {
    const what =
      target.kind === "constant" || target.kind === "string"
        ? "a constant"
        : target.kind === "slice" && isText
          ? "a string's slice"
          : "a value that is in no place";
    e.diagnostics.error("immutable", e.loc, `cannot assign to ${what}`);
    return;
  }
  if (target.kind === "slice") {
    storeSlice(e, target, value, operation);
    return;
  }
  const place = holding(e, value, () => prepare(e, target, true))();
  const stored = method
    ? applyMethod(e, method, place, value)
    : operation
      ? combine(e, place, operation, value)
      : value;
  e.create("nadyaCore.assign", [place, stored]);
}

/** Of `x += y` with a trait. Plain bytes are lent as a copy, so that `m[i] += m[j]` is no clash, as it is none for numbers. */
function emitRightSide(e: Emitter, source: Expr, result: Type): Value {
  const isCopied =
    source.kind === "borrow" && e.facts.isTrivial(e.lower(source.target.type)) && !e.facts.holdsBorrows(result);
  return isCopied ? e.borrow(e.push(emitValue(e, source.target)), false) : emitValue(e, source);
}

function applyMethod(e: Emitter, method: FunctionRef, place: Value, value: Value): Value {
  const isLent = method.decl.syntax.params[0].type?.kind === "borrow";
  return e.materialize(
    e.call(e.instances.symbolOf(method, e.loc), [isLent ? e.borrow(place, false) : usePlace(e, place), value])
      .results[0],
  );
}

/** The `p + e` of `p += e`, made without a copy of `p`. */
function combine(e: Emitter, place: Value, operation: string, value: Value): Value {
  const type = contentType(place.type);
  if (type !== STRING) {
    const old = e.value(type.kind === "tensor" ? "nadyaCore.read" : "nadyaCore.copy", [place]);
    return applyElementwise(e, operation, [old, value], type);
  }
  const old = e.value("nadyaCore.replace", [place, e.value("nadyaCore.text", [], { value: "" })]);
  return e.value("nadyaCore.concat", [old, value]);
}
