// The integers and tensor extents that are the same on every run, whatever the path.
//
// It is optimistic: `x <- x + y` in a loop keeps the extents that `x` started with, if `y` has them too, and a
// branch counts only once its condition may lead there.
// A variable counts as one thing for the whole function, so it is known only if all that is stored in it agrees.

import type { Block, Operation, Value } from "../../dialect/ir.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import { listLength } from "../../dialect/ops/tensors.ts";
import { elementCount } from "../../dialect/panics.ts";
import { constantOf, scalarRuleOf } from "../../dialect/scalars.ts";
import { contentType, rankOf } from "../../dialect/types.ts";

/** An integer's value, or a tensor's extents; `undefined` where it varies. */
type Fact = readonly (bigint | undefined)[];

const FORWARDING = new Set<string>([
  "nadyaCore.copy",
  "nadyaCore.move",
  "nadyaCore.read",
  "nadyaCore.borrow",
  "nadyaCore.access",
]);
const KEEPING_SHAPE = new Set<string>(["nadyaCore.store_slice", "nadyaCore.store_lanes"]);

function isFollowed({ type }: Value): boolean {
  const content = contentType(type);
  const { kind } = content.kind === "ref" && !content.mutable ? content.target : content;
  return kind === "tensor" || ((kind === "int" || kind === "index") && content.kind !== "ref");
}

export class KnownValues {
  /** A followed value with no entry has not been reached yet. */
  private readonly facts = new Map<Value, Fact>();
  private readonly waiting = new Set<Operation>();
  private readonly reached = new Set<Block>();

  constructor(func: Operation) {
    for (const arg of func.blocks[0].args) this.learn(arg, []);
    this.reach(func.blocks[0]);
    for (const op of this.waiting) {
      this.waiting.delete(op);
      if (this.reached.has(op.block as Block)) this.visit(op);
    }
  }

  integer(value: Value): bigint | undefined {
    return value.type.kind === "int" || value.type.kind === "index" ? this.facts.get(value)?.[0] : undefined;
  }

  /** Of a tensor, or of a place that holds one. */
  extent(tensor: Value, axis: number): bigint | undefined {
    return contentType(tensor.type).kind === "tensor" ? this.facts.get(tensor)?.[axis] : undefined;
  }

  /** Carries what is known over to a value that replaces another. */
  inherit(replacement: Value, original: Value): void {
    const fact = this.facts.get(original);
    if (fact) this.facts.set(replacement, fact);
  }

  private learn(value: Value, fact: Fact | undefined): void {
    if (!fact || !isFollowed(value)) return;
    const old = this.facts.get(value);
    if (old?.every((known, at) => known === undefined || known === fact[at])) return;
    this.facts.set(value, old ? old.map((known, at) => (known === fact[at] ? known : undefined)) : fact);
    for (const user of value.users) this.waiting.add(user);
  }

  private reach(block: Block): void {
    if (this.reached.has(block)) return;
    this.reached.add(block);
    for (let op = block.first; op; op = op.next) this.waiting.add(op);
  }

  private visit(op: Operation): void {
    const condition = op.name === "cf.cond_br" ? this.facts.get(op.operands[0]) : [];
    op.successors.forEach((block, index) => {
      if (!condition || (condition[0] !== undefined && (condition[0] === 0n) !== (index === 1))) return;
      this.reach(block);
      op.successorOperands(index).forEach((operand, at) => {
        this.learn(block.args[at], this.facts.get(operand));
      });
    });
    for (const block of op.blocks) {
      this.reach(block);
      for (const arg of block.args) this.learn(arg, []);
    }
    op.operands.forEach((operand, index) => {
      if (!operand.definedBy("nadyaCore.push")) return;
      const role = roleOf(op, index);
      if (role === "writes") this.learn(operand, this.facts.get(op.operands[1]));
      else if ((role === "updates" && !KEEPING_SHAPE.has(op.name)) || (role === "borrows" && op.has("mut")))
        this.learn(operand, []);
    });
    if (op.results.length > 0 && isFollowed(op.result)) this.learn(op.result, this.evaluate(op));
  }

  private evaluate(op: Operation): Fact | undefined {
    if (op.name === "arith.constant") return [constantOf(op.result) as bigint];
    if (op.name === "nadyaCore.list") return [BigInt(listLength(op))];
    if (!op.operands.every(isFollowed)) return [];
    const inputs = op.operands.map((operand) => this.facts.get(operand));
    if (inputs.includes(undefined)) return undefined;
    const [first = [], second] = inputs as Fact[];
    const numbers = (inputs as Fact[]).map((fact) => fact[0]);
    if (op.name === "nadyaCore.push" || FORWARDING.has(op.name)) return first;
    if (op.name === "tensor.generate") return numbers;
    if (op.name === "nadyaCore.dim") return [first[op.integer("axis")]];
    if (op.name === "nadyaCore.reduce" && op.result.type.kind === "tensor") {
      return Array.from({ length: rankOf(op.operands[0].type) }, (_, axis) => first[axis]).toSpliced(
        op.integer("axis"),
        1,
      );
    }
    if (op.name === "nadyaCore.broadcast" && first[0] !== undefined) return first[0] === 1n ? second : first;
    if (numbers.includes(undefined)) return [];
    const [a, b, c] = numbers as bigint[];
    if (op.name === "nadyaCore.count") return [elementCount(numbers as bigint[])];
    return [scalarRuleOf(op)?.(a, b, c) as bigint | undefined];
  }
}
