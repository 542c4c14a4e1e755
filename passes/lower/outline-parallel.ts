// outline-parallel: moves the body of each parallel loop into a function that the runtime calls on all cores.
//
//   loop %i from %a to %b {parallel}: …   =>   nadyaCore.parallel &(what the body uses), %pieces {callee = @f.parallel}
//
// It is legal because no two iterations write one place, and it runs after lower-ownership, so values are only bytes.

import { symbolAttr } from "../../dialect/attributes.ts";
import { Builder } from "../../dialect/builder.ts";
import { ControlFlow, tidyBlocks } from "../../dialect/cfg.ts";
import { Block, type Operation, type Region, type Value } from "../../dialect/ir.ts";
import { MARK, type Module, symbolName } from "../../dialect/module.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { boundsOfPiece, countPieces } from "../../dialect/pieces.ts";
import { Cloner } from "../../dialect/rewrite.ts";
import { functionType, INDEX, tupleType } from "../../dialect/types.ts";
import { type CountedLoop, countedLoop, loopWithExits, opsOfBlocks } from "../analysis/loops.ts";
import type { Pass } from "../pass.ts";
import { inPlace } from "./lower-ownership.ts";
import { fieldOf } from "./parts.ts";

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

  const used = [...new Set(ops.flatMap((op) => op.operands.filter(isOuter)))];
  const passed = used.filter((value) => !value.definedBy("arith.constant"));

  const caller = Builder.before(module, loop.entry);
  caller.loc = loop.test.loc;
  const [start, exit] = [loop.entry.operands[0], loop.test.successors[1]];
  loop.entry.erase();
  caller.enter(caller.block);
  const pieces = countPieces(caller, start, loop.end);
  const parts = [
    start,
    loop.end,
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

  caller.branch(exit);

  const builder = Builder.forBody(module, worker);
  const [reference, piece] = builder.block.args;
  const loaded = parts.map((_, index) =>
    builder.value("nadyaCore.read", [fieldOf(builder, builder.value("nadyaCore.access", [reference]), index)]),
  );
  const received = loaded.slice(2);
  const cloner = new Cloner().bind(
    passed,
    passed.map(({ type }, index) =>
      type.kind === "lvalue" ? builder.value("nadyaCore.access", [received[index]]) : received[index],
    ),
  );
  for (const value of used) if (!passed.includes(value)) builder.insert(cloner.op(value.op as Operation));
  const [from, to] = boundsOfPiece(builder, piece, loaded[0], loaded[1]);
  const finish = new Block();
  cloner.blocks.set(exit, finish);
  const [header] = cloner.blocksInto(worker.region as Region, blocks);
  header.first?.setOperand(1, to);
  builder.branch(header, [from]);
  builder.enter(finish);
  builder.create("func.return");
  tidyBlocks(worker);
  tidyBlocks(func);
  return worker;
}
