// outline-parallel: moves the body of each parallel loop into a function that the runtime calls on all cores.
//
//   scf.parallel (%i) = (%a) to (%b) { … }   =>   nadyaCore.parallel &(what the body uses), %pieces {callee = @f.parallel}
//
// It is legal because no two iterations write one place, and it runs after lower-ownership, so values are only bytes.

import { fieldOf } from "../../dialect/expansions/parts.ts";
import { symbolAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { tidyBlocks } from "../../dialect/ir/cfg.ts";
import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module, symbolName } from "../../dialect/ir/module.ts";
import { buildLoop } from "../../dialect/ir/rewrite.ts";
import { raiseLoops } from "../../dialect/ir/structure.ts";
import { functionType, INDEX, tupleType } from "../../dialect/ir/types.ts";
import { boundsOfPiece, countPieces } from "../../dialect/meaning/pieces.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { isParallel } from "../indices/loops.ts";
import { privatizeSumsIn } from "../ownership/privatize-sums.ts";
import type { Pass } from "../pass.ts";
import { inPlace } from "./lower-ownership.ts";
import { Inputs } from "./outlining.ts";

export const outlineParallel: Pass = {
  name: "outline-parallel",
  summary: "Moves the bodies of parallel loops into functions for the thread runtime.",
  run: ({ module, options }) => {
    const functions = module.functions();
    for (const func of functions) {
      // The passes on innermost loops have made branches of them.
      if (func.blocks.some(({ terminator }) => terminator.has(MARK.parallel))) {
        tidyBlocks(func);
        raiseLoops(module, func, MARK.parallel);
        // The first release left shared sums until here.
        privatizeSumsIn(module, func);
      }
      // The core library's loops use all cores only where the program's own tensor loops do.
      const staysSerial = func.has(MARK.library) && options.threads !== "all";
      for (const loop of opsWithin(func).filter(isParallel)) {
        if (!staysSerial && loop.block) functions.push(outline(module, func, loop));
      }
    }
  },
};

function outline(module: Module, func: Operation, loop: Operation): Operation {
  const inputs = new Inputs(loop, opsWithin(loop));
  const caller = Builder.before(module, loop);
  const [start, end] = loop.operands;
  const pieces = countPieces(caller, start, end);
  const parts = [start, end, ...inputs.send(caller)];
  const context = caller.value("nadyaCore.borrow", [
    inPlace(caller, caller.aggregate(tupleType(typesOf(parts)), parts)),
  ]);
  const symbol = module.freshSymbol(`${symbolName(func)}.parallel`);
  const worker = module.addFunction(symbol, functionType([context.type, INDEX], []), caller.loc, {
    [MARK.library]: func.has(MARK.library),
  });
  caller.create("nadyaCore.parallel", [context, pieces], { callee: symbolAttr(symbol), even: loop.has(MARK.even) });

  const builder = Builder.forBody(module, worker);
  const [reference, piece] = builder.block.args;
  const loaded = parts.map((_, index) =>
    builder.value("nadyaCore.read", [fieldOf(builder, builder.value("nadyaCore.access", [reference]), index)]),
  );
  const cloner = inputs.receive(builder, loaded.slice(2));
  const [from, to] = boundsOfPiece(builder, piece, loaded[0], loaded[1]);
  buildLoop(builder, from, to, [], (counter) => cloner.inline(builder, loop.blocks[0], [counter]));
  builder.create("func.return");
  loop.erase();
  return worker;
}
