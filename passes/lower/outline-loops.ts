// outline-loops: cuts a very long function into pieces, each of them a run of ops with loops among them.
//
//   %n = …;  scf.for … { … };  %t = …   =>   %t = func.call @f.piece(what the run uses)
//
// LLVM's time grows faster than a function's length. Legal for ops that leave nothing behind in the frame.

import { Builder } from "../../dialect/ir/builder.ts";
import { Block, isWithin, type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module, symbolName } from "../../dialect/ir/module.ts";
import { functionType } from "../../dialect/ir/types.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { MAX_WHOLE_FUNCTION } from "../indices/loops.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { Inputs } from "./outlining.ts";

/** In ops. */
const PIECE = { least: 24, most: 1000 };

export const outlineLoops: Pass = {
  name: "outline-loops",
  summary: "Moves the loops of very long functions, and the ops around them, into functions of their own.",
  run: eachFunction((func, { module }) => {
    const visit = (block: Block): void => {
      let [run, size] = [[] as Operation[], 0];
      for (const op of block.ops()) {
        if (op.name === "arith.constant") continue;
        const ops = opsWithin(op, [op]);
        const stays =
          ops.length > PIECE.most ||
          op.is.terminator ||
          op.results.some(({ type }) => type.kind === "lvalue") ||
          ops.some(needsFrame);
        if (stays || size + ops.length > PIECE.most) {
          if (size >= PIECE.least && run.some((one) => opsWithin(one, [one]).some(({ is }) => is.loop)))
            outline(module, func, run);
          [run, size] = [[], 0];
        }
        if (stays) op.blocks.forEach(visit);
        else [run, size] = [[...run, op], size + ops.length];
      }
    };
    if (opsWithin(func).length > MAX_WHOLE_FUNCTION) func.blocks.forEach(visit);
  }),
};

const needsFrame = (op: Operation): boolean =>
  op.has("stack") ||
  op.has(MARK.tail) ||
  op.is.unknown ||
  (op.name === "nadyaCore.read" &&
    op.result.type.kind === "tensor" &&
    op.operands[0].op?.name === "nadyaCore.access") ||
  /^(nadyaCore\.(view|window|borrow|alloca)|memref\.alloca)$/.test(op.name);

function outline(module: Module, func: Operation, run: readonly Operation[]): void {
  const caller = Builder.after(module, run[run.length - 1]);
  const wrapper = caller.create("scf.execute_region");
  const body = wrapper.addRegion().append(new Block());
  for (const op of run) {
    op.detach();
    body.insert(op);
  }
  const results = run.flatMap((op) => op.results).filter(({ users }) => users.some((user) => !isWithin(user, wrapper)));
  new Builder(module, body, wrapper.loc).create("scf.yield", results);

  const inputs = new Inputs(wrapper, opsWithin(wrapper));
  const args = inputs.send(caller);
  const symbol = module.freshSymbol(`${symbolName(func)}.piece`);
  const piece = module.addFunction(symbol, functionType(typesOf(args), typesOf(results)), wrapper.loc, {
    [MARK.library]: func.has(MARK.library),
    [MARK.apart]: true,
  });
  const builder = Builder.forBody(module, piece);
  builder.create("func.return", inputs.receive(builder, builder.block.args).inline(builder, body, []));
  caller.call(symbol, args).results.forEach((result, at) => {
    results[at].replaceAllUsesWith(result);
  });
  wrapper.erase();
}
