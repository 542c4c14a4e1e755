// inline: puts the body of a small function in the place of its call, where ownership or fusion gains by it.
//
//   %r = func.call @scale(%t)   =>   %r = tensor.generate … %t …
//
// Functions of plain numbers are left to LLVM. Always legal: the callee's drops come along, in their order.

import { Builder } from "../../dialect/ir/builder.ts";
import { reversePostorder } from "../../dialect/ir/cfg.ts";
import { Block, type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { MARK, type Module, symbolName } from "../../dialect/ir/module.ts";
import { Cloner } from "../../dialect/ir/rewrite.ts";
import { flatten } from "../../dialect/ir/structure.ts";
import { contentType, type Type } from "../../dialect/ir/types.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { enclosing, isParallel } from "../indices/loops.ts";
import { isProjection } from "../ownership/analysis/places.ts";
import { calleesFirst, countUses, referencesIn, removeUnusedFunctions } from "../ownership/call-graph.ts";
import type { Pass } from "../pass.ts";

/** In ops. */
const LIMIT = { library: 80, shared: 300, soleCall: 1500, growth: 6000 };

export const inline: Pass = {
  name: "inline",
  summary: "Inlines small functions that pass tensors, closures or other owned values.",
  run: ({ module, options }) => {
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
        hosts = [...new Set(calls.map(({ parent }) => parent as Operation))].filter(({ is }) => is.perElement);
        const callees = calls.map((call) => module.lookup(call.string("callee")) as Operation);
        for (const call of calls) inlineCall(module, call, options.remarks);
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
  const reaches = (type: Type, test: (type: Type) => boolean): boolean =>
    type.kind === "ref" ? reaches(type.target, test) : test(type);
  // A function value can be called directly only where its maker is in sight.
  const takesFunction = call.operands.some(({ type }) =>
    reaches(type, (whole) => facts.ownedTypes(whole).some(({ kind }) => kind === "fn")),
  );
  const isSparing = callee.has(MARK.library) && !takesFunction;
  if (size > (isSparing ? LIMIT.library : isSoleCall ? LIMIT.soleCall : LIMIT.shared)) return false;
  if (call.has(MARK.product) || (callee.has(MARK.library) && opsWithin(callee).some(isParallel))) return false;
  if (enclosing(call, ({ is }) => is.perElement)) return fitsInBody(module, callee);
  const matters = (type: Type): boolean => reaches(type, (whole) => facts.needsDrop(whole));
  return callee.has(MARK.lambda) || [...call.operands, ...call.results].some(({ type }) => matters(type));
}

/** Whether a function can be part of a generate's body, which is one block and owns nothing. */
export function fitsInBody({ facts }: Module, callee: Operation): boolean {
  const fits = (op: Operation): boolean =>
    (!op.definition.flow || op.is.perElement) &&
    op.results.every(
      ({ type }) => !facts.needsDrop(contentType(type)) || isProjection(op) || op.name === "nadyaCore.read",
    );
  return callee.blocks.length === 1 && callee.blocks[0].last?.name === "func.return" && opsWithin(callee).every(fits);
}

/** A longer chain of calls loses its inner links. */
const MAX_CALLS_NOTED = 8;

function withCall(loc: Location, call: Location, room = MAX_CALLS_NOTED): Location {
  return { ...loc, calledAt: loc.calledAt && room > 0 ? withCall(loc.calledAt, call, room - 1) : call };
}

function inlineCall(module: Module, call: Operation, notesCall: boolean): void {
  const callee = module.lookup(call.string("callee")) as Operation;
  const types = typesOf(call.results);
  const wrapper = Builder.before(module, call).create("scf.execute_region", [], undefined, types);
  const region = wrapper.addRegion();
  const blocks = new Cloner().blocksInto(region, reversePostorder(callee.blocks[0]));
  blocks[0].args.splice(0).forEach((arg, index) => {
    arg.replaceAllUsesWith(call.operands[index]);
  });
  for (const op of notesCall ? opsWithin(wrapper) : []) op.loc = withCall(op.loc, call.loc);
  const exit = region.append(new Block(types));
  new Builder(module, exit, call.loc).create("scf.yield", exit.args);
  for (const { terminator } of blocks.filter((block) => block.terminator.is.returns)) {
    Builder.before(module, terminator).branch(exit, terminator.operands);
    terminator.erase();
  }
  call.replaceWith(...wrapper.results);
  flatten(module, wrapper);
}
