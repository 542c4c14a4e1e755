// The integers and tensor extents that are the same on every run, whatever the path.
//
// It is optimistic: `x <- x + y` in a loop keeps the extents that `x` started with, if `y` has them too, and a
// branch counts only once its condition may lead there.
// A variable counts as one thing for the whole function, so it is known only if all that is stored in it agrees.

import { exitsOf } from "../../dialect/ir/flow.ts";
import type { Block, Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { contentType, rankOf } from "../../dialect/ir/types.ts";
import { elementCount } from "../../dialect/meaning/panics.ts";
import { constantOf, scalarRuleOf } from "../../dialect/meaning/scalars.ts";
import { roleOf } from "../../dialect/ops/definition.ts";
import { listLength } from "../../dialect/ops/folds.ts";
import { axesOf, cutsOf } from "../../dialect/ops/windows.ts";

/** An integer's value, or a tensor's extents; `undefined` where it varies. */
type Fact = readonly (bigint | undefined)[];

/** The shape that two broadcast to, as far as it is known. */
export function broadcastShapes(left: Fact, right: Fact): Fact {
  const [long, short] = left.length >= right.length ? [left, right] : [right, left];
  return long.map((a, axis) => {
    const at = axis + short.length - long.length;
    return a === 1n && at >= 0 ? short[at] : a;
  });
}

function isFollowed({ type }: Value): boolean {
  const content = contentType(type);
  const { kind } = content.kind === "ref" ? content.target : content;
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

  /** Of a tensor, or of its place or its borrow. */
  extent(tensor: Value, axis: number): bigint | undefined {
    const type = tensor.type.kind === "ref" ? tensor.type.target : contentType(tensor.type);
    return type.kind === "tensor" ? this.facts.get(tensor)?.[axis] : undefined;
  }

  shape(tensor: Value): Fact {
    return Array.from({ length: rankOf(contentType(tensor.type)) }, (_, axis) => this.extent(tensor, axis));
  }

  /** The number of the one exit that an op takes, if that is known. */
  exitTaken(op: Operation): number | undefined {
    return op.definition.decide?.(
      op,
      op.operands.map((operand) => this.integer(operand)),
    );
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
    if (op.is.terminator || op.definition.flow) this.follow(op);
    op.operands.forEach((operand, index) => {
      if (!operand.definedBy("nadyaCore.push")) return;
      const role = roleOf(op, index);
      if (role === "writes") this.learn(operand, this.facts.get(op.operands[1]));
      else if (role === "updates" || (op.name === "nadyaCore.borrow" && op.has("mut"))) this.learn(operand, []);
    });
    if (op.definition.flow?.passesValues) return;
    for (const result of op.results)
      if (isFollowed(result)) this.learn(result, op.results.length > 1 ? [] : this.evaluate(op));
  }

  private follow(op: Operation): void {
    const deciding = op.definition.decide ? op.operands.slice(0, op.is.loop ? 2 : 1) : [];
    if (deciding.some((operand) => !this.facts.has(operand))) return;
    const taken = this.exitTaken(op);
    exitsOf(op).forEach(({ block, inputs, passed }, number) => {
      if (taken !== undefined && taken !== number) return;
      if (block) this.reach(block);
      for (const arg of block?.args ?? []) if (!passed || !inputs.includes(arg)) this.learn(arg, []);
      passed?.forEach((operand, at) => {
        this.learn(inputs[at], this.facts.get(operand));
      });
    });
  }

  private evaluate(op: Operation): Fact | undefined {
    const { type } = op.result;
    if (type.kind === "tensor" && type.shape.some((extent) => extent >= 0))
      return type.shape.map((extent) => (extent < 0 ? undefined : BigInt(extent)));
    if (op.has("value") && op.operands.length === 0)
      return op.elements("value")?.shape.map(BigInt) ?? [constantOf(op.result) as bigint];
    const tensors = op.operands.filter((operand) => operand.type.kind === "tensor");
    if (op.is.broadcasts)
      return tensors.every((tensor) => this.facts.has(tensor))
        ? tensors.map((tensor) => this.shape(tensor)).reduce(broadcastShapes)
        : undefined;
    const extents =
      op.name === "nadyaCore.fill"
        ? op.operands.slice(1)
        : op.name === "nadyaCore.shaped"
          ? op.operands.slice(0, rankOf(type))
          : undefined;
    if (extents)
      return extents.every((extent) => this.facts.has(extent))
        ? extents.map((extent) => this.integer(extent))
        : undefined;
    if (op.name === "nadyaCore.list") return [BigInt(listLength(op))];
    // What is lent whole and mutably may be resized.
    if (op.name === "nadyaCore.borrow" && op.has("mut")) return [];
    if (!op.operands.every(isFollowed)) return [];
    const inputs = op.operands.map((operand) => this.facts.get(operand));
    if (inputs.includes(undefined)) return undefined;
    const [first = [], second] = inputs as Fact[];
    const numbers = (inputs as Fact[]).map((fact) => fact[0]);
    if (op.is.forwards) return first;
    if (op.has(MARK.product)) return [first[0], second[op.has(MARK.transposed) ? 0 : 1]];
    if (op.name === "nadyaCore.window") {
      const counts = cutsOf(op).map(({ count }, axis) => (count ? this.integer(count) : first[axis]));
      return axesOf(op).map((axis) => counts[axis]);
    }
    if (/^(tensor\.generate|nadyaCore\.alloca(te)?)$/.test(op.name)) return numbers;
    if (op.name === "nadyaCore.reshape") return numbers.slice(1);
    if (op.name === "nadyaCore.dim") return [first[op.integer("axis")]];
    if (op.name === "nadyaCore.reduce" && op.result.type.kind === "tensor") {
      return Array.from({ length: rankOf(op.operands[0].type) }, (_, axis) => first[axis]).toSpliced(
        op.integer("axis"),
        1,
      );
    }
    if (op.name === "nadyaCore.broadcast" && first[0] !== undefined) return first[0] === 1n ? second : first;
    if (numbers.includes(undefined) || tensors.length > 0) return [];
    const [a, b, c] = numbers as bigint[];
    if (op.name === "nadyaCore.count") return [elementCount(numbers as bigint[])];
    return [scalarRuleOf(op)?.(a, b, c) as bigint | undefined];
  }
}
