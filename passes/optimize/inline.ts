// inline: puts the body of a small function in the place of its call, where ownership or fusion gains by it.
//
//   %r = func.call @scale(%t)   =>   %r = tensor.generate … %t …
//
// Functions of plain numbers are left to LLVM. Always legal: the callee's drops come along, in their order.

import { Builder } from "../../dialect/builder.ts";
import { reversePostorder, tidyBlocks } from "../../dialect/cfg.ts";
import { Block, type Operation, opsWithin, type Region } from "../../dialect/ir.ts";
import { MARK, type Module, symbolName } from "../../dialect/module.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { Cloner, expandOps } from "../../dialect/rewrite.ts";
import { contentType, type Type } from "../../dialect/types.ts";
import { calleesFirst, countUses, referencesIn, removeUnusedFunctions } from "../analysis/call-graph.ts";
import { isProjection } from "../analysis/places.ts";
import type { Pass } from "../pass.ts";

/** In ops. */
const LIMIT = { library: 80, shared: 300, soleCall: 1500, growth: 6000 };

export const inline: Pass = {
  name: "inline",
  summary: "Inlines small functions that pass tensors, closures or other owned values.",
  run: ({ module }) => {
    const uses = countUses(module);
    const sizes = new Map<Operation, number>();
    // A function goes as soon as its last call does: in a long chain, each would hold a copy of all those before it.
    const recount = (inlined: Operation): void => {
      const left = (uses.get(inlined) ?? 0) - 1;
      uses.set(inlined, left);
      if (left === 0) module.remove(inlined);
      else for (const named of referencesIn(module, inlined)) uses.set(named, (uses.get(named) ?? 0) + 1);
    };
    for (const func of calleesFirst(module)) {
      // A callee with no size yet is part of a cycle with this function.
      let room = LIMIT.growth;
      const isChosen = (op: Operation): boolean => {
        const callee = op.name === "func.call" ? (module.lookup(op.string("callee")) as Operation) : undefined;
        const size = callee && sizes.get(callee);
        if (!size || size > room || !isWorthInlining(module, op, callee, size, uses.get(callee) === 1)) return false;
        room -= size;
        return true;
      };
      // Calls that come along into a generate's body are now in the way of fusion, so they go too.
      for (let hosts = [func]; hosts.length > 0; ) {
        const calls = hosts.flatMap((host) => opsWithin(host)).filter(isChosen);
        hosts = [...new Set(calls.map(({ parent }) => parent as Operation))].filter((host) => host !== func);
        const callees = calls.map((call) => module.lookup(call.string("callee")) as Operation);
        inlineCalls(module, func, new Set(calls));
        for (const callee of callees) recount(callee);
      }
      const ops = opsWithin(func);
      if (!ops.some((op) => op.name === "func.call" && op.string("callee") === symbolName(func)))
        sizes.set(func, ops.length);
    }
    removeUnusedFunctions(module);
  },
};

function isWorthInlining(
  module: Module,
  call: Operation,
  callee: Operation,
  size: number,
  isSoleCall: boolean,
): boolean {
  const { facts } = module;
  if (size > (callee.has(MARK.library) ? LIMIT.library : isSoleCall ? LIMIT.soleCall : LIMIT.shared)) return false;
  if (callee.has(MARK.library) && callee.blocks.some(({ terminator }) => terminator.has(MARK.parallel))) return false;
  if (call.parent?.name === "tensor.generate") return fitsInBody(module, callee);
  const matters = (type: Type): boolean => (type.kind === "ref" ? matters(type.target) : facts.needsDrop(type));
  return callee.has(MARK.lambda) || [...call.operands, ...call.results].some(({ type }) => matters(type));
}

/** Whether a function can be part of a generate's body, which is one block and owns nothing. */
export function fitsInBody({ facts }: Module, callee: Operation): boolean {
  const fits = (op: Operation): boolean =>
    op.results.every(
      ({ type }) => !facts.needsDrop(contentType(type)) || isProjection(op) || op.name === "nadyaCore.read",
    );
  return callee.blocks.length === 1 && callee.blocks[0].last?.name === "func.return" && opsWithin(callee).every(fits);
}

function inlineCalls(module: Module, func: Operation, calls: Set<Operation>): void {
  const calleeOf = (call: Operation): Operation => module.lookup(call.string("callee")) as Operation;
  for (const call of [...calls]) {
    const [{ args, terminator }, ...others] = calleeOf(call).blocks;
    if (others.length > 0 || terminator.name !== "func.return") continue;
    const [builder, cloner] = [Builder.before(module, call), new Cloner().bind(args, call.operands)];
    for (const op of calleeOf(call).blocks[0].ops().slice(0, -1)) builder.insert(cloner.op(op));
    if (call.results.length > 0) call.result.replaceAllUsesWith(cloner.value(terminator.operands[0]));
    call.erase();
    calls.delete(call);
  }
  if (calls.size === 0) return;
  const builder = new Builder(module, func.blocks[0], func.loc);
  expandOps(builder, func, (call) => {
    if (!calls.has(call)) return false;
    const blocks = new Cloner().blocksInto(func.region as Region, reversePostorder(calleeOf(call).blocks[0]));
    const rest = new Block(typesOf(call.results));
    builder.branch(blocks[0], call.operands);
    for (const { terminator } of blocks.filter((block) => block.last?.name === "func.return")) {
      Builder.before(module, terminator).branch(rest, terminator.operands);
      terminator.erase();
    }
    builder.enter(rest);
    call.results[0]?.replaceAllUsesWith(rest.args[0]);
    return true;
  });
  tidyBlocks(func);
}
