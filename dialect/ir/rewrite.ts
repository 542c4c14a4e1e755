// Structural edits that several passes need: cloning, splitting, and building branches and loops.

import { typesOf } from "../ops/definition.ts";
import { FLOAT_PREDICATES, INTEGER_PREDICATES } from "../ops/syntaxes.ts";
import type { OpName } from "../ops/table.ts";
import type { Builder } from "./builder.ts";
import { Block, Operation, type Region, statementsWithin, type Value } from "./graph.ts";
import { NONE } from "./lists.ts";
import { MARK } from "./module.ts";
import { INDEX, type Type, tensorType } from "./types.ts";

/** Maps originals to their clones. What it does not map stands for itself. */
export class Cloner {
  readonly values = new Map<Value, Value>();
  readonly blocks = new Map<Block, Block>();

  value(original: Value): Value {
    return this.values.get(original) ?? original;
  }

  bind(originals: readonly Value[], replacements: readonly Value[]): this {
    originals.forEach((original, index) => {
      this.values.set(original, replacements[index]);
    });
    return this;
  }

  /** A clone that is in no block yet. */
  op(original: Operation): Operation {
    const { name, definition, attributes, loc } = original;
    const operands = original.operands.map((operand) => this.value(operand));
    const clone = new Operation(name, definition, operands, typesOf(original.results), { ...attributes }, loc);
    if (original.successors.length > 0) {
      clone.successors = original.successors.map((block) => this.blocks.get(block) ?? block);
    }
    this.bind(original.results, clone.results);
    original.results.forEach(({ name }, index) => {
      clone.results[index].name = name;
    });
    for (const { blocks } of original.regions) this.blocksInto(clone.addRegion(), blocks);
    return clone;
  }

  /** Clones blocks, which must come in an order where definitions precede their uses. */
  blocksInto(region: Region, originals: readonly Block[]): Block[] {
    const clones = originals.map((original) => {
      const clone = region.append(new Block(typesOf(original.args)));
      this.blocks.set(original, clone);
      this.bind(original.args, clone.args);
      return clone;
    });
    originals.forEach((original, index) => {
      for (let op = original.first; op; op = op.next) clones[index].insert(this.op(op));
    });
    return clones;
  }

  /** Clones a block's ops for these arguments, and gives what its terminator would pass on. */
  inline(builder: Builder, block: Block, args: readonly Value[]): Value[] {
    this.bind(block.args, args);
    for (let op = block.first as Operation; op.next; op = op.next) builder.insert(this.op(op));
    return block.terminator.operands.map((operand) => this.value(operand));
  }
}

/**
 * Offers each statement of a function to `expand`, with the builder right before it. That returns false to keep the
 * op; otherwise it must have replaced the op's results.
 */
export function expandOps(builder: Builder, func: Operation, expand: (op: Operation) => boolean): void {
  for (const op of statementsWithin(func)) {
    if (!op.block) continue;
    builder.moveBefore(op);
    if (expand(op)) op.erase();
  }
}

export function compareIntegers(b: Builder, predicate: (typeof INTEGER_PREDICATES)[number], x: Value, y: Value): Value {
  return b.value("arith.cmpi", [x, y], { predicate: INTEGER_PREDICATES.indexOf(predicate) });
}

export function compareFloats(b: Builder, predicate: (typeof FLOAT_PREDICATES)[number], x: Value, y: Value): Value {
  return b.value("arith.cmpf", [x, y], { predicate: FLOAT_PREDICATES.indexOf(predicate) });
}

/** Gives an op one more region, of one block that ends in `terminator` with the values that `build` gives. */
export function buildRegion(
  builder: Builder,
  op: Operation,
  argTypes: readonly Type[],
  build: (args: readonly Value[]) => readonly Value[] | void,
  terminator: OpName = "scf.yield",
): Block {
  const block = op.addRegion().append(new Block(argTypes));
  builder.within(block, () => builder.create(terminator, build(block.args) ?? []));
  return block;
}

/** Builds `if condition { whenTrue } else { whenFalse }`, and gives the values of the taken arm. */
export function buildIf(
  builder: Builder,
  condition: Value,
  whenTrue: () => readonly Value[] | void,
  whenFalse: () => readonly Value[] | void = () => {},
): readonly Value[] {
  // The types of the results are known only once an arm is built.
  const draft = builder.create("scf.if", [condition]);
  const [taken, skipped] = [whenTrue, whenFalse].map((build) => buildRegion(builder, draft, [], build));
  const op = builder.create("scf.if", [condition], undefined, typesOf(taken.terminator.operands));
  op.loc = draft.loc;
  op.addRegion().append(taken);
  const otherwise = op.addRegion();
  if (skipped.first !== skipped.last || op.results.length > 0) otherwise.append(skipped);
  draft.regions = NONE;
  draft.erase();
  return op.results;
}

/** Builds a `tensor.generate` of these elements, and gives the tensor. */
export function buildGenerate(
  builder: Builder,
  extents: readonly Value[],
  element: Type,
  valueAt: (indices: readonly Value[]) => Value,
): Value {
  const generate = builder.create("tensor.generate", extents, undefined, tensorType(element, extents.length));
  buildRegion(builder, generate, typesOf(extents), (indices) => [valueAt(indices)], "tensor.yield");
  return generate.result;
}

/** Builds one iteration, and gives the values for the next. */
export type LoopBody = (counter: Value, carried: readonly Value[]) => readonly Value[] | void;

/** Builds a loop from `start` up to `end` that carries values, and gives their last state. */
export function buildLoop(
  builder: Builder,
  start: Value,
  end: Value,
  initial: readonly Value[],
  body: LoopBody,
  step = builder.constant(1),
): readonly Value[] {
  const loop = builder.create("scf.for", [start, end, step, ...initial]);
  buildRegion(builder, loop, [start.type, ...typesOf(initial)], ([counter, ...carried]) => body(counter, carried));
  return loop.results;
}

/** Builds a loop whose iterations may run at once. They are `even` if they all cost the same. */
export function buildParallel(
  builder: Builder,
  start: Value,
  end: Value,
  body: (counter: Value) => void,
  even = false,
): void {
  const loop = builder.create("scf.parallel", [start, end, builder.constant(1)], { [MARK.even]: even });
  buildRegion(builder, loop, [INDEX], ([counter]) => void body(counter), "scf.reduce");
}

/** Builds a loop that goes on while `test` holds of the carried values, and gives their last state. */
export function buildWhile(
  builder: Builder,
  initial: readonly Value[],
  test: (carried: readonly Value[]) => Value,
  body: (carried: readonly Value[]) => readonly Value[],
): readonly Value[] {
  const types = typesOf(initial);
  const loop = builder.create("scf.while", initial, undefined, types);
  buildRegion(builder, loop, types, (carried) => [test(carried), ...carried], "scf.condition");
  buildRegion(builder, loop, types, body);
  return loop.results;
}

/** Puts a new block on the edge to successor `index`, and gives it. */
export function splitEdge(builder: Builder, branch: Operation, index: number): Block {
  const target = branch.successors[index];
  const [start, end] = [branch.successorOffset(index), branch.successorOffset(index + 1)];
  const args = branch.operands.slice(start, end);
  const middle = (target.region as Region).append(new Block());
  branch.setOperands([...branch.operands.slice(0, start), ...branch.operands.slice(end)]);
  branch.successors = branch.successors.with(index, middle);
  builder.enter(middle);
  builder.loc = branch.loc;
  builder.branch(target, args);
  return middle;
}
