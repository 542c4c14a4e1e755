// privatize-sums: gives each piece of a parallel loop a sum of its own, and adds those up in order afterwards.
//
//   parallel loop %i:  %x += e   =>   parallel loop %piece:  %own = -0;  loop %i in the piece:  %own += e
//                                                            %parts[%piece] <- %own
//                                     loop %piece:  %x += %parts[%piece]
//
// From here on no two iterations write one place, so no later pass needs to know about sums, and the interpreter adds
// in the order of native code. It is legal because check-races has accepted the loop.

import { denseAttr } from "../../dialect/attributes.ts";
import { Builder } from "../../dialect/builder.ts";
import { ControlFlow, tidyBlocks } from "../../dialect/cfg.ts";
import { Block, type Operation, type Value } from "../../dialect/ir.ts";
import { MARK, type Module } from "../../dialect/module.ts";
import { boundsOfPiece, countPieces, MAX_PIECES } from "../../dialect/pieces.ts";
import { buildLoop, Cloner } from "../../dialect/rewrite.ts";
import { contentType, I32, isFloat, isScalar, signless, vectorType } from "../../dialect/types.ts";
import { type CountedLoop, opsOfBlocks, outerBlock, parallelLoops } from "../analysis/loops.ts";
import { isProjection, isSamePlace, type Place, placeOf } from "../analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";

export const privatizeSums: Pass = {
  name: "privatize-sums",
  summary: "Gives each piece of a parallel loop its own part of the sums.",
  run: eachFunction((func, { module }) => privatizeSumsIn(module, func)),
};

export function privatizeSumsIn(module: Module, func: Operation): void {
  if (!func.blocks.some(({ terminator }) => terminator.has(MARK.parallel))) return;
  for (let isChanged = true; isChanged; ) {
    isChanged = parallelLoops(new ControlFlow(func)).some(({ loop, blocks }) => privatize(module, loop, blocks));
    tidyBlocks(func);
  }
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

function privatize(module: Module, loop: CountedLoop, blocks: readonly Block[]): boolean {
  const isOuter = (value: Value): boolean => !blocks.includes(outerBlock(value));
  const ops = opsOfBlocks(blocks);
  const sums = findSums(ops, isOuter);
  if (sums.length === 0) return false;

  const { header, entry, test, end } = loop;
  const [[start], exit] = [entry.operands, test.successors[1]];
  const b = new Builder(module, entry.block as Block, test.loc);
  entry.erase();
  const variable = (value: Value): Value => b.value("nadyaCore.push", [value], { mut: true });
  const types = sums.map(([place]) => contentType(place.type));
  const parts = types.map((type) => variable(b.uniform(0, vectorType(type, MAX_PIECES))));
  const partOf = (sum: number, piece: Value): Value =>
    b.value("nadyaCore.element", [parts[sum], piece], { in_bounds: denseAttr(I32, [0]) });
  const pieces = countPieces(b, start, end);

  const before = b.block;
  buildLoop(b, b.constant(0), pieces, [], (piece) => {
    const totals = types.map((type) => variable(b.constant(-0, type)));
    sums.forEach((places, sum) => {
      for (const op of ops) if (!isProjection(op) && places.includes(op.operands[0])) op.setOperand(0, totals[sum]);
    });
    const [from, to] = boundsOfPiece(b, piece, start, end);
    header.first?.setOperand(1, to);
    b.branch(header, [from]);
    b.enter(new Block());
    test.successors = test.successors.with(1, b.block);
    totals.forEach((total, sum) => {
      b.create("nadyaCore.assign", [partOf(sum, piece), b.value("nadyaCore.copy", [total])]);
    });
  });
  before.successors[0].terminator.attributes[MARK.parallel] = test.attributes[MARK.parallel];
  delete test.attributes[MARK.parallel];

  sums.forEach(([named], sum) => {
    buildLoop(b, b.constant(0), pieces, [], (piece) => {
      const place = locateOutside(b, named, isOuter);
      const terms = [place, partOf(sum, piece)].map((term) =>
        b.retype(b.value("nadyaCore.copy", [term]), signless(types[sum])),
      );
      b.create("nadyaCore.assign", [
        place,
        b.retype(b.value(isFloat(types[sum]) ? "arith.addf" : "arith.addi", terms), types[sum]),
      ]);
    });
  });
  b.branch(exit);
  for (const op of ops.toReversed())
    if (
      isProjection(op) &&
      op.name !== "nadyaCore.element" &&
      op.result.users.length === 0 &&
      isOuter(placeOf(op.result).root)
    )
      op.erase();
  return true;
}

/** Names again, after the loop, a place that the loop names inside itself. */
function locateOutside(b: Builder, place: Value, isOuter: (value: Value) => boolean): Value {
  if (isOuter(place)) return place;
  const op = place.op as Operation;
  return b.insert(new Cloner().bind([op.operands[0]], [locateOutside(b, op.operands[0], isOuter)]).op(op)).result;
}
