// Emits `matmul` as a call of `core.Matmul`.

import { broadcast, equal, inShape, shapeOf, spellShape } from "../../dialect/expansions/tensors.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import type { Type } from "../../dialect/ir/types.ts";
import { displayType, F32, isHalf, rankOf, scalarIn, shapedLike } from "../../dialect/ir/types.ts";
import { borrow, through } from "../check/context.ts";
import type { FunctionDecl } from "../check/items.ts";
import type { Expr, ExprOf } from "../check/tree.ts";
import { childrenOf, isPlace, settled, viewedBy } from "../check/tree.ts";
import * as t from "../check/types.ts";
import { stretch } from "./arrays.ts";
import type { Emitter } from "./emitter.ts";
import { emitAll, emitOperand } from "./expressions.ts";
import type { Intrinsic } from "./intrinsics.ts";
import { applyElementwise } from "./operators.ts";

/** Whether evaluating it changes no place. */
function onlyReads(source: Expr): boolean {
  const expr = settled(source);
  const isPlain = /^(variable|constant|field|element|slice|access|elementwise)$/.test(expr.kind);
  return (isPlain || viewedBy(expr) !== undefined) && childrenOf(expr).every(onlyReads);
}

/** A slice is read where it lies. With gaps inside its rows, a copy is quicker to multiply. */
function inPlace(source: Expr): Expr {
  const expr = settled(source);
  if (expr.kind !== "slice" || !isPlace(expr.base)) return expr;
  const last = expr.indices[t.sizeOf(expr.base.type) - 1];
  if (last && (last.kind !== "range" || last.step)) return expr;
  return through({ ...(borrow(expr, false, expr.loc) as ExprOf<"borrow">), isWritten: true });
}

/** The right of two matrices is packed anyway, and can be transposed and widened on the way. */
function unwrap(e: Emitter, source: Expr, isTransposed = false): { matrix: Expr; isTransposed: boolean } {
  const expr = settled(source);
  if (expr.kind === "intrinsic" && expr.name === "transpose") return unwrap(e, expr.args[0], !isTransposed);
  const elementIn = ({ type }: Expr): Type => scalarIn(e.lower(type));
  if (
    expr.kind === "elementwise" &&
    expr.operation === "cast" &&
    elementIn(expr) === F32 &&
    isHalf(elementIn(expr.args[0]))
  )
    return unwrap(e, expr.args[0], isTransposed);
  return { matrix: inPlace(expr), isTransposed };
}

/** The helper takes matrices and vectors, or two stacks of as many matrices; other operands are reshaped to those. */
export const matmul: Intrinsic = (e, [left, right], type, { helper, loc }) => {
  const areMatrices = [left, right].every((factor) => t.sizeOf(factor.type) === 2) && scalarIn(type).kind !== "complex";
  const { matrix, isTransposed } = areMatrices ? unwrap(e, right) : { matrix: right, isTransposed: false };
  const operands = emitAll(e, [areMatrices && onlyReads(right) ? inPlace(left) : left, matrix], emitOperand);
  const [a, stored] = operands.map((operand) => shapeOf(e, operand));
  const b = isTransposed ? stored.toReversed() : stored;
  const message = `matmul cannot multiply shapes ${spellShape(a)} and ${spellShape(b)}`;
  const inner = a[a.length - 1];
  e.check(equal(e, inner, b[Math.max(0, b.length - 2)]), message, [...a, ...b]);
  const element = scalarIn(operands[0].type);
  const each = (name: string, to: Type, ...tensors: Value[]): Value =>
    applyElementwise(e, name, tensors, shapedLike(tensors[0].type, to));
  /** The helper has the real type in which the products are added. */
  const multiply = (...factors: Value[]): Value => {
    if (isHalf(element)) return each("cast", element, multiplyReal(each("cast", F32, factors[0]), factors[1]));
    if (element.kind !== "complex") return multiplyReal(...factors);
    const product = (...parts: string[]): Value =>
      multiplyReal(...parts.map((part, at) => each(part, element.element, factors[at])));
    return each(
      "complex",
      element,
      each("-", element.element, product("real", "real"), product("imag", "imag")),
      each("+", element.element, product("real", "imag"), product("imag", "real")),
    );
  };
  const multiplyReal = (...factors: Value[]): Value => {
    const lent = factors.map((factor) => {
      const place = factor.definedBy("nadyaCore.read")?.operands[0];
      return place?.op?.block === e.block
        ? place
        : e.push(place ? applyElementwise(e, "cast", [factor], factor.type) : factor);
    });
    const isProduct = factors.every((factor) => rankOf(factor.type) === 2);
    const typeArgs = factors.map((factor) => t.scalar(displayType(scalarIn(factor.type))));
    if (isProduct) typeArgs.push(t.count(Number(isTransposed)));
    const symbol = e.instances.symbolOf({ decl: helper as FunctionDecl, typeArgs }, loc);
    const call = e.call(
      symbol,
      lent.map((place) => e.borrow(place, false)),
    );
    if (isProduct) call.attributes[MARK.product] = true;
    if (isTransposed) call.attributes[MARK.transposed] = true;
    return call.result;
  };
  if (a.length <= 2 && b.length <= 2) return multiply(...operands);
  if (b.length <= 2) {
    const rows = inShape(e, operands[0], [e.value("nadyaCore.count", a.slice(0, -1)), inner]);
    return inShape(e, multiply(rows, operands[1]), [...a.slice(0, -1), ...b.slice(1)]);
  }
  const stacks = a.length > 2 ? broadcast(e, a.slice(0, -2), b.slice(0, -2), message, [...a, ...b]) : b.slice(0, -2);
  const count = e.value("nadyaCore.count", stacks);
  const matrices = [a.length > 1 ? a.slice(-2) : [e.constant(1), inner], b.slice(-2)];
  const factors = operands.map((operand, at) =>
    inShape(e, stretch(e, operand, [...stacks, ...matrices[at]]), [count, ...matrices[at]]),
  );
  return inShape(e, multiply(...factors), [...stacks, ...a.slice(-2, -1), b[b.length - 1]]);
};
