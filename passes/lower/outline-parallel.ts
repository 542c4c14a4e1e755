// outline-parallel: moves the body of each parallel loop into a function that the runtime calls on all cores.
//
//   loop %i from %a to %b {parallel}: …   =>   nadyaCore.parallel &(what the body uses), %pieces {callee = @f.parallel}
//
// The range is cut into pieces whose number does not depend on the threads. Each piece adds into a sum of its
// own, and those are added up in order, so a program prints the same with any number of threads.
// It is legal because check-races has accepted the loop, and it runs after lower-ownership, so values are only bytes.

import { symbolAttr } from "../../dialect/attributes.ts";
import { Builder } from "../../dialect/builder.ts";
import { ControlFlow, tidyBlocks } from "../../dialect/cfg.ts";
import { Block, type Operation, type Region, type Value } from "../../dialect/ir.ts";
import { MARK, type Module, symbolName } from "../../dialect/module.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { buildLoop, Cloner, compareIntegers } from "../../dialect/rewrite.ts";
import {
  contentType,
  functionType,
  INDEX,
  isFloat,
  isScalar,
  signless,
  type Type,
  tensorType,
  tupleType,
} from "../../dialect/types.ts";
import { type CountedLoop, countedLoop, loopWithExits, opsOfBlocks } from "../analysis/loops.ts";
import { isProjection, isSamePlace, type Place, placeOf } from "../analysis/places.ts";
import type { Pass } from "../pass.ts";
import { inPlace } from "./lower-ownership.ts";
import { fieldOf } from "./parts.ts";

const MAX_PIECES = 256;

export const outlineParallel: Pass = {
  name: "outline-parallel",
  summary: "Moves the bodies of parallel loops into functions for the thread runtime.",
  run: ({ module, options }) => {
    const functions = module.functions();
    for (const func of functions) {
      // The core library's loops use all cores only where the program's own tensor loops do.
      const staysSerial = func.has(MARK.library) && options.threads !== "all";
      for (let header = findParallel(func); header; header = findParallel(func)) {
        const isEven = header.terminator.string(MARK.parallel) === "even";
        delete header.terminator.attributes[MARK.parallel];
        const flow = new ControlFlow(func);
        const loop = staysSerial ? undefined : countedLoop(flow, flow.numberOf(header));
        if (loop) functions.push(outline(module, func, loop, loopWithExits(flow, loop), isEven));
      }
    }
  },
};

const findParallel = (func: Operation): Block | undefined =>
  func.blocks.find(({ terminator }) => terminator.has(MARK.parallel));

/** The outer numbers that the loop adds to, each with every op result that names it in the loop. */
function findSums(ops: readonly Operation[], isOuter: (value: Value) => boolean): Value[][] {
  const isOuterNumber = ({ root, path, type }: Place): boolean =>
    isScalar(type) && isOuter(root) && path.every(({ kind }) => kind !== "element");
  const sums: Place[] = [];
  for (const op of ops.filter(({ name }) => name === "nadyaCore.assign")) {
    const place = placeOf(op.operands[0]);
    if (isOuterNumber(place) && !sums.some((other) => isSamePlace(other, place))) sums.push(place);
  }
  const places = [...new Set(ops.flatMap((op) => op.operands.filter(({ type }) => type.kind === "lvalue")))];
  return sums.map((sum) => places.filter((place) => isSamePlace(placeOf(place), sum)));
}

function outline(
  module: Module,
  func: Operation,
  loop: CountedLoop,
  blocks: readonly Block[],
  even: boolean,
): Operation {
  const inside = new Set(blocks);
  const isOuter = (value: Value): boolean => !inside.has(value.block);
  const ops = opsOfBlocks(blocks);
  const sums = findSums(ops, isOuter);
  const used = [...new Set(ops.flatMap((op) => op.operands.filter(isOuter)))];
  const passed = used.filter((value) => !value.definedBy("arith.constant"));

  const caller = Builder.before(module, loop.entry);
  caller.loc = loop.test.loc;
  const [start, exit] = [loop.entry.operands[0], loop.test.successors[1]];
  loop.entry.erase();
  caller.enter(caller.block);
  const trips = caller.value("arith.select", [
    compareIntegers(caller, "slt", start, loop.end),
    caller.value("arith.subi", [loop.end, start]),
    caller.constant(0),
  ]);
  const pieces = caller.value("arith.minui", [trips, caller.constant(MAX_PIECES)]);
  const partials = sums.map(([place]) =>
    caller.value(
      "nadyaCore.allocate",
      [caller.constant(MAX_PIECES)],
      { stack: true },
      tensorType(contentType(place.type), 1),
    ),
  );
  const parts = [
    start,
    trips,
    pieces,
    ...partials,
    ...passed.map((value) =>
      value.type.kind === "lvalue" ? caller.value("nadyaCore.borrow", [value], { mut: true }) : value,
    ),
  ];
  const context = caller.value("nadyaCore.borrow", [
    inPlace(caller, caller.aggregate(tupleType(typesOf(parts)), parts)),
  ]);
  const symbol = module.freshSymbol(`${symbolName(func)}.parallel`);
  const worker = module.addFunction(symbol, functionType([context.type, INDEX], []), caller.loc, {
    [MARK.library]: func.has(MARK.library),
  });
  caller.create("nadyaCore.parallel", [context, pieces], { callee: symbolAttr(symbol), even });
  sums.forEach(([place], index) => {
    addPartials(caller, locateOutside(caller, place, isOuter), partials[index], pieces);
  });
  caller.branch(exit);

  const builder = Builder.forBody(module, worker);
  const [reference, piece] = builder.block.args;
  const loaded = parts.map((_, index) =>
    builder.value("nadyaCore.read", [fieldOf(builder, builder.value("nadyaCore.access", [reference]), index)]),
  );
  const received = loaded.slice(3 + sums.length);
  const cloner = new Cloner().bind(
    passed,
    passed.map(({ type }, index) =>
      type.kind === "lvalue" ? builder.value("nadyaCore.access", [received[index]]) : received[index],
    ),
  );
  for (const value of used) if (!passed.includes(value)) builder.insert(cloner.op(value.op as Operation));
  const totals = sums.map(([place]) => inPlace(builder, builder.constant(-0, contentType(place.type))));
  sums.forEach((places, index) => {
    for (const op of ops) if (!isProjection(op) && places.includes(op.operands[0])) op.setOperand(0, totals[index]);
  });
  const [from, to] = [piece, builder.value("arith.addi", [piece, builder.constant(1)])].map((number) =>
    startOfPiece(builder, number, loaded),
  );
  const finish = new Block();
  cloner.blocks.set(exit, finish);
  const [header] = cloner.blocksInto(worker.region as Region, blocks);
  header.first?.setOperand(1, to);
  builder.branch(header, [from]);
  builder.enter(finish);
  totals.forEach((total, index) => {
    builder.create(
      "nadyaCore.assign",
      [
        builder.value("nadyaCore.cell", [loaded[3 + index], piece], undefined, total.type),
        builder.value("nadyaCore.copy", [total]),
      ],
      { init: true },
    );
  });
  builder.create("func.return");
  tidyBlocks(worker);
  tidyBlocks(func);
  return worker;
}

/** The first pieces are one longer than the others. */
function startOfPiece(builder: Builder, piece: Value, [start, trips, pieces]: readonly Value[]): Value {
  const whole = builder.value("arith.muli", [piece, builder.value("arith.divui", [trips, pieces])]);
  const extra = builder.value("arith.minui", [piece, builder.value("arith.remui", [trips, pieces])]);
  return builder.value("arith.addi", [start, builder.value("arith.addi", [whole, extra])]);
}

/** Names again, before the loop, a place that the loop names inside itself. */
function locateOutside(builder: Builder, place: Value, isOuter: (value: Value) => boolean): Value {
  if (isOuter(place)) return place;
  const op = place.op as Operation;
  return builder.insert(new Cloner().bind(op.operands, [locateOutside(builder, op.operands[0], isOuter)]).op(op))
    .result;
}

function addPartials(builder: Builder, place: Value, partials: Value, pieces: Value): void {
  const type = contentType(place.type);
  const retype = (value: Value, to: Type): Value =>
    value.type === to ? value : builder.value("nadyaCore.reinterpret", [value], undefined, to);
  buildLoop(builder, builder.constant(0), pieces, [], (piece) => {
    const terms = [place, builder.value("nadyaCore.cell", [partials, piece], undefined, place.type)].map((term) =>
      retype(builder.value("nadyaCore.copy", [term]), signless(type)),
    );
    builder.create(
      "nadyaCore.assign",
      [place, retype(builder.value(isFloat(type) ? "arith.addf" : "arith.addi", terms), type)],
      { init: true },
    );
  });
}
