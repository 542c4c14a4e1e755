// loop-tail-calls: turns a function's call to itself in tail position into a branch to its own start.
//
//   func.func @f(%n) {                        func.func @f(%n) {
//     %r = func.call @f(%m)             =>      cf.br ^start(%n)
//     func.return %r                          ^start(%0):  …  cf.br ^start(%m)
//
// Legal when no drop waits for the call, and no argument holds a borrow of the function's own variables.
import { Builder } from "../../dialect/ir/builder.ts";
import { tidyBlocks } from "../../dialect/ir/cfg.ts";
import { Block, type Operation, type Region } from "../../dialect/ir/graph.ts";
import { symbolName } from "../../dialect/ir/module.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { Lifetimes } from "./analysis/lifetimes.ts";

export const loopTailCalls: Pass = {
  name: "loop-tail-calls",
  summary: "Turns self tail calls into branches.",
  run: eachFunction((func, { module }) => {
    const isSelfCall = (op: Operation): boolean => op.name === "func.call" && op.string("callee") === symbolName(func);
    const inTailPosition = new Set(
      func.blocks.flatMap((block) => block.ops().filter((op) => isSelfCall(op) && onlyReturns(op))),
    );
    if (inTailPosition.size === 0) return;
    const lifetimes = new Lifetimes(module, func);
    for (const step of lifetimes.timeline.steps) {
      if (inTailPosition.has(step.ops[0]) && lifetimes.loansUsedBy(step).some(({ pins }) => pins))
        inTailPosition.delete(step.ops[0]);
    }
    if (inTailPosition.size === 0) return;

    const region = func.region as Region;
    const [start] = region.blocks;
    const entry = region.append(new Block(typesOf(start.args)));
    region.blocks = [entry, ...region.blocks.slice(0, -1)];
    new Builder(module, entry, func.loc).branch(start, entry.args);
    for (const call of inTailPosition) {
      const builder = Builder.before(module, call);
      const branch = builder.branch(start, call.operands);
      while (builder.block.last !== branch) builder.block.last?.erase();
    }
    tidyBlocks(func);
  }),
};

/** Whether all that follows a call is to return its result. */
function onlyReturns(call: Operation): boolean {
  let { results } = call;
  const seen = new Set<Operation>();
  for (let op = call.next; op && !seen.has(op); op = op.name === "cf.br" ? op.successors[0].first : op.next) {
    seen.add(op);
    if (op.name === "func.return") return op.operands.every((operand, index) => operand === results[index]);
    const { successors, operands } = op;
    if (op.name === "cf.br") results = results.map((result) => successors[0].args[operands.indexOf(result)] ?? result);
    else if (op.name !== "nadyaCore.scope_end") return false;
  }
  return false;
}
