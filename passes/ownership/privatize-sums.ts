// privatize-sums: gives each piece of a parallel loop a sum of its own, and adds those up in order afterwards.
//
//   parallel loop %i:  %x += e   =>   parallel loop %piece:  %own = -0;  loop %i in the piece:  %own += e
//                                                            %parts[%piece] <- %own
//                                     loop %piece:  %x += %parts[%piece]
//
// A maximum and a minimum go the same way. From here on no two iterations write one place, so no later pass needs to know about sums, and the interpreter adds
// in the order of native code. It is legal because check-races has accepted the loop.

import { denseAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { isDefinedIn, type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { buildLoop, buildParallel, Cloner } from "../../dialect/ir/rewrite.ts";
import { contentType, I32, isFloat, isScalar, signless, type Type, vectorType } from "../../dialect/ir/types.ts";
import { boundsOfPiece, countPieces, MAX_PIECES } from "../../dialect/meaning/pieces.ts";
import { integerRange } from "../../dialect/meaning/scalars.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import { isIndexing, isParallel } from "../indices/loops.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { accumulationOf } from "./analysis/accumulations.ts";
import { isProjection, isSamePlace, type Place, placeOf } from "./analysis/places.ts";

export const privatizeSums: Pass = {
  name: "privatize-sums",
  summary: "Gives each piece of a parallel loop its own part of the sums.",
  run: eachFunction((func, { module }) => privatizeSumsIn(module, func)),
};

export function privatizeSumsIn(module: Module, func: Operation): void {
  for (const loop of opsWithin(func).filter(isParallel)) privatize(module, loop);
}

/** The outer numbers that the loop adds to, each with every value that names it in the loop. */
function findSums(ops: readonly Operation[], isOuter: (value: Value) => boolean): Value[][] {
  const isOuterNumber = ({ root, path, type }: Place): boolean =>
    isScalar(type) && isOuter(root) && path.every(({ kind, op }) => kind !== "element" || isOuter(op.result));
  const sums: Place[] = [];
  for (const op of ops.filter(({ name }) => name === "nadyaCore.assign")) {
    const place = placeOf(op.operands[0]);
    if (isOuterNumber(place) && !sums.some((other) => isSamePlace(other, place))) sums.push(place);
  }
  const places = [...new Set(ops.flatMap((op) => op.operands.filter(({ type }) => type.kind === "lvalue")))];
  return sums.map((sum) => places.filter((place) => isSamePlace(placeOf(place), sum)));
}

function privatize(module: Module, loop: Operation): void {
  const isOuter = (value: Value): boolean => !isDefinedIn(value, loop);
  const ops = opsWithin(loop);
  const sums = findSums(ops, isOuter);
  if (sums.length === 0) return;

  const [start, end] = loop.operands;
  const b = Builder.before(module, loop);
  const variable = (value: Value): Value => b.value("nadyaCore.push", [value], { mut: true });
  const types = sums.map(([place]) => contentType(place.type));
  const parts = types.map((type) => variable(b.uniform(0, vectorType(type, MAX_PIECES))));
  const partOf = (sum: number, piece: Value): Value =>
    b.value("nadyaCore.element", [parts[sum], piece], { in_bounds: denseAttr(I32, [0]) });
  const pieces = countPieces(b, start, end);
  const combiners = sums.map((places, sum): OpName => {
    const op = ops.find(
      ({ name, operands }) => name === "nadyaCore.assign" && places.includes(operands[0]),
    ) as Operation;
    return (
      accumulationOf({ op, place: placeOf(op.operands[0]) })?.name ??
      (isFloat(types[sum]) ? "arith.addf" : "arith.addi")
    );
  });

  buildParallel(b, b.constant(0), pieces, (piece) => {
    const totals = types.map((type, sum) => variable(b.constant(neutralFor(combiners[sum], type), type)));
    sums.forEach((places, sum) => {
      for (const op of ops) if (!isProjection(op) && places.includes(op.operands[0])) op.setOperand(0, totals[sum]);
    });
    const [from, to] = boundsOfPiece(b, piece, start, end);
    buildLoop(b, from, to, [], (counter) => {
      loop.blocks[0].terminator.erase();
      b.block.absorb(loop.blocks[0], [counter]);
    });
    totals.forEach((total, sum) => {
      b.create("nadyaCore.assign", [partOf(sum, piece), b.value("nadyaCore.copy", [total])]);
    });
  });

  sums.forEach(([named], sum) => {
    buildLoop(b, b.constant(0), pieces, [], (piece) => {
      const place = locateOutside(b, named, (value) => !ops.includes(value.op as Operation));
      const terms = [place, partOf(sum, piece)].map((term) =>
        b.retype(b.value("nadyaCore.copy", [term]), signless(types[sum])),
      );
      b.create("nadyaCore.assign", [place, b.retype(b.value(combiners[sum], terms), types[sum])]);
    });
  });
  loop.erase();
  for (const op of ops.toReversed())
    if (isProjection(op) && !isIndexing(op) && op.result.users.length === 0) op.erase();
}

function neutralFor(combiner: OpName, type: Type): number | bigint {
  const [low, high] = isFloat(type) ? [-Infinity, Infinity] : integerRange(type);
  return combiner.startsWith("arith.max") ? low : combiner.startsWith("arith.min") ? high : -0;
}

/** Names again, after the loop, a place that the loop names inside itself. */
function locateOutside(b: Builder, place: Value, isOuter: (value: Value) => boolean): Value {
  if (isOuter(place)) return place;
  const op = place.op as Operation;
  return b.insert(new Cloner().bind([op.operands[0]], [locateOutside(b, op.operands[0], isOuter)]).op(op)).result;
}
