// The conditions on the way from a loop's header to one of its blocks.

import type { ControlFlow } from "../../../dialect/ir/cfg.ts";
import type { Block, Value } from "../../../dialect/ir/graph.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";

/** Each condition, with the value that leads towards `block`. It sees through the joins that `&&` and `||` make. */
export function guardsOf(
  flow: ControlFlow,
  header: Block,
  block: Block,
  guards = new Map<Value, boolean>(),
): Map<Value, boolean> {
  const entriesOf = (target: Block): Block[] =>
    flow.predecessors[flow.numberOf(target)].map((from) => flow.blocks[from]);
  const followEdge = (from: Block, to: Block): void => {
    const { name, operands, successors } = from.terminator;
    if (name === "cf.cond_br" && from !== header) learn(operands[0], successors[0] === to);
  };
  const learn = (condition: Value, value: boolean): void => {
    if (guards.has(condition)) return;
    guards.set(condition, value);
    const join = condition.block;
    if (condition.op || join === header || !flow.dominates(flow.numberOf(header), flow.numberOf(join))) return;
    const inputs = entriesOf(join).map((from) => {
      const passed = from.terminator.successorOperands(from.successors.indexOf(join));
      return { from, input: passed[join.args.indexOf(condition)] };
    });
    const [only, other] = inputs.filter(({ input }) => constantOf(input) !== BigInt(!value));
    if (!only || other) return;
    learn(only.input, value);
    followEdge(only.from, join);
    guardsOf(flow, header, only.from, guards);
  };
  for (let at = block; at !== header; at = flow.blocks[flow.immediateDominator(flow.numberOf(at))]) {
    const [from, other] = entriesOf(at);
    if (!other) followEdge(from, at);
  }
  return guards;
}
