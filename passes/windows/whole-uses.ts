// Part of specialize-windows: rewrites each op that takes a tensor as a whole, where that may be a window.

import { denseCopy, equal, extract, productOf, sameShape, shapeOf, storeAt } from "../../dialect/expansions/tensors.ts";
import { denseAttr } from "../../dialect/ir/attributes.ts";
import type { Builder } from "../../dialect/ir/builder.ts";
import { FatalError } from "../../dialect/ir/diagnostics.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { buildIf, buildLoop, Cloner } from "../../dialect/ir/rewrite.ts";
import { BOOL, I32 } from "../../dialect/ir/types.ts";
import { PANICS } from "../../dialect/meaning/panics.ts";
import { spacingOf } from "../../dialect/ops/windows.ts";
import { isTensorBorrow, type Kinds, mayBeWindow, spacingIn, WHOLE } from "./borrow-kinds.ts";

type KindsOf = (value: Value) => Kinds;

/** Builds what takes the op's place, and says whether it has. */
export function workOnElements(b: Builder, op: Operation, kindsOf: KindsOf): boolean {
  const [first, second] = op.operands;
  const replace = (results: readonly Value[]): true => {
    op.results.forEach((result, index) => {
      result.replaceAllUsesWith(results[index]);
    });
    return true;
  };
  /** `onElements` where one of the operands is a window, and else the op as it is. */
  const ifWindow = (onElements: () => readonly Value[]): boolean => {
    const doubtful = op.operands.filter((operand) => mayBeWindow(kindsOf(operand)));
    if (doubtful.length === 0) return false;
    if (doubtful.some((operand) => !(kindsOf(operand) & WHOLE))) return replace(onElements());
    const test = doubtful.map((operand) => isWindow(b, operand)).reduce((x, y) => b.value("arith.ori", [x, y]));
    return replace(buildIf(b, test, onElements, () => b.insert(new Cloner().op(op)).results));
  };

  switch (op.name) {
    case "nadyaCore.copy":
      return op.result.type.kind === "tensor" && spacingOf(first) !== "dense" && replace([copyOf(b, first)]);
    case "nadyaCore.extract_flat":
      return spacingOf(first) !== "dense" && replace([extract(b, first, indicesAt(b, second, shapeOf(b, first)))]);
    case "nadyaCore.assign":
      return second.type.kind === "tensor" && ifWindow(() => moveInto(b, first, second));
    case "nadyaCore.replace":
      return second.type.kind === "tensor" && ifWindow(() => [copyOf(b, first), ...moveInto(b, first, second)]);
    case "nadyaCore.swap":
      return ifWindow(() => swapElements(b, first, second));
    case "func.call":
      return b.module.lookup(op.string("callee"))?.blocks.length === 0 && ifWindow(() => callC(b, op, kindsOf));
    case "func.return":
      if (op.parent?.has(MARK.extern) && first && mayBeWindow(kindsOf(first)))
        b.check(b.value("arith.xori", [isWindow(b, first), b.constant(1, BOOL)]), "a window cannot be returned to C");
      return false;
    default:
      return false;
  }
}

const placeOf = (b: Builder, value: Value): Value =>
  isTensorBorrow(value) ? b.value("nadyaCore.access", [value], { spacing: "strided" }) : value;
const isWindow = (b: Builder, value: Value): Value => b.value("nadyaCore.is_window", [placeOf(b, value)]);
const copyOf = (b: Builder, place: Value): Value => denseCopy(b, b.value("nadyaCore.read", [place]));

function indicesAt(b: Builder, position: Value, shape: readonly Value[]): Value[] {
  const [outer, extent] = [shape.slice(0, -1), shape[shape.length - 1]];
  if (outer.length === 0) return [position];
  return [
    ...indicesAt(b, b.value("arith.divui", [position, extent]), outer),
    b.value("arith.remui", [position, extent]),
  ];
}

function requireShape(b: Builder, window: readonly Value[], other: readonly Value[]): void {
  b.check(sameShape(b, window, other), PANICS.windowShape(window.length), [...window, ...other]);
}

function moveInto(b: Builder, place: Value, tensor: Value): [] {
  // With the check before it, a generate can run in the store's own loop.
  const maker = tensor.definedBy("tensor.generate");
  requireShape(b, shapeOf(b, place), maker?.operands ?? shapeOf(b, tensor));
  storeAt(b, place, tensor);
  b.create("nadyaCore.drop", [tensor]);
  return [];
}

function swapElements(b: Builder, left: Value, right: Value): [] {
  const [own, other] = [shapeOf(b, left), shapeOf(b, right)];
  const isLeft = isWindow(b, left);
  const ordered = (x: readonly Value[], y: readonly Value[]): Value[] =>
    x.map((extent, axis) => b.value("arith.select", [isLeft, extent, y[axis]]));
  requireShape(b, ordered(own, other), ordered(other, own));
  const isEmpty = equal(b, productOf(b, own), b.constant(0));
  const extents = own.with(0, b.value("arith.select", [isEmpty, b.constant(0), own[0]]));
  const in_bounds = denseAttr(I32, [...own.keys()]);
  const swapFrom = (indices: readonly Value[]): void => {
    if (indices.length < own.length)
      buildLoop(b, b.constant(0), extents[indices.length], [], (index) => swapFrom([...indices, index]));
    else
      b.create(
        "nadyaCore.swap",
        [left, right].map((place) => b.value("nadyaCore.element", [place, ...indices], { in_bounds })),
      );
  };
  swapFrom([]);
  return [];
}

/** C is given a dense window as a plain tensor, and any other as a copy, which is written back if it may have changed. */
function callC(b: Builder, call: Operation, kindsOf: KindsOf): readonly Value[] {
  const afterwards: (() => void)[] = [];
  const args = call.operands.map((arg) => {
    if (arg.type.kind !== "ref" || !mayBeWindow(kindsOf(arg))) return arg;
    const [place, mut] = [placeOf(b, arg), arg.type.mutable];
    if (spacingIn(kindsOf(arg)) === "dense")
      return b.value("nadyaCore.view", [place, b.constant(0), ...shapeOf(b, place)], { mut });
    const copy = b.value("nadyaCore.push", [copyOf(b, place)], { mut });
    afterwards.push(() => {
      const tensor = b.value("nadyaCore.move", [copy]);
      if (mut) moveInto(b, place, tensor);
      else b.create("nadyaCore.drop", [tensor]);
    });
    return b.value("nadyaCore.borrow", [copy], { mut });
  });
  const { results } = b.call(call.string("callee"), args);
  if (afterwards.length > 0 && results.some(({ type }) => b.module.facts.holdsBorrows(type)))
    throw new FatalError(
      "borrow-outlives-owner",
      call.loc,
      "C is given a copy of a strided window here, so its result cannot hold a borrow",
    );
  for (const finish of afterwards) finish();
  return results;
}
