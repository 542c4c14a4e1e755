// Structural edits that several passes need: cloning, splitting, and building branches and loops.

import { Builder } from "./builder.ts";
import { Block, Operation, type Region, type Value } from "./ir.ts";
import { MARK } from "./module.ts";
import { typesOf } from "./ops/definition.ts";
import { FLOAT_PREDICATES, INTEGER_PREDICATES } from "./ops/syntaxes.ts";
import { INDEX, type Type } from "./types.ts";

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
    if (original.region) this.blocksInto(clone.addRegion(), original.blocks);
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

  /** Clones the body of a `tensor.generate` for these indices, and gives the value that it yields. */
  bodyAt(builder: Builder, generate: Operation, indices: readonly Value[]): Value {
    const [body] = generate.blocks;
    this.bind(body.args, indices);
    for (let op = body.first as Operation; op.next; op = op.next) builder.insert(this.op(op));
    return this.value(body.terminator.operands[0]);
  }
}

/**
 * Rebuilds a function's blocks op by op, so that an op can become code with branches at no cost for splitting.
 * `expand` gets a builder at the end of the code so far. It returns false to keep the op as it is; otherwise it
 * must have replaced the op's result.
 */
export function expandOps(builder: Builder, func: Operation, expand: (op: Operation) => boolean): void {
  for (const block of [...func.blocks]) {
    const ops = block.ops();
    for (const op of ops) op.detach();
    builder.enter(block);
    for (const op of ops) {
      builder.loc = op.loc;
      if (expand(op)) op.erase();
      else builder.insert(op);
    }
  }
}

export function compareIntegers(b: Builder, predicate: (typeof INTEGER_PREDICATES)[number], x: Value, y: Value): Value {
  return b.value("arith.cmpi", [x, y], { predicate: INTEGER_PREDICATES.indexOf(predicate) });
}

export function compareFloats(b: Builder, predicate: (typeof FLOAT_PREDICATES)[number], x: Value, y: Value): Value {
  return b.value("arith.cmpf", [x, y], { predicate: FLOAT_PREDICATES.indexOf(predicate) });
}

/** Builds `if condition { whenTrue } else { whenFalse }` at the end of a block, and gives the values of the taken arm. */
export function buildIf(
  builder: Builder,
  condition: Value,
  whenTrue: () => readonly Value[] | void,
  whenFalse: () => readonly Value[] | void = () => {},
): readonly Value[] {
  const arms = [new Block(), new Block()];
  const join = new Block();
  builder.branchIf(condition, arms[0], arms[1]);
  [whenTrue, whenFalse].forEach((build, index) => {
    builder.enter(arms[index]);
    const values = build() ?? [];
    if (index === 0) for (const value of values) join.addArgument(value.type);
    builder.branch(join, values);
  });
  builder.enter(join);
  return join.args;
}

/** Builds a `tensor.generate`. `element` gets a builder in its body. */
export function buildGenerate(
  builder: Builder,
  extents: readonly Value[],
  type: Type,
  element: (inner: Builder, indices: readonly Value[]) => Value,
): Operation {
  const generate = builder.create("tensor.generate", extents, undefined, type);
  const body = generate.addRegion().append(new Block(typesOf(extents)));
  const inner = new Builder(builder.module, body, builder.loc);
  inner.create("tensor.yield", [element(inner, body.args)]);
  return generate;
}

/** Builds one iteration, and gives the values for the next. */
export type LoopBody = (counter: Value, carried: readonly Value[]) => readonly Value[] | void;

/** Builds a loop from `start` up to `end` that carries values, at the end of a block, and gives their last state. */
export function buildLoop(
  builder: Builder,
  start: Value,
  end: Value,
  initial: readonly Value[],
  body: LoopBody,
): readonly Value[] {
  const types: Type[] = [INDEX, ...typesOf(initial)];
  const [header, inside, exit] = [new Block(types), new Block(), new Block()];
  const [counter, ...carried] = header.args;
  builder.branch(header, [start, ...initial]);
  builder.enter(header);
  builder.branchIf(compareIntegers(builder, "slt", counter, end), inside, exit).attributes[MARK.loop] = true;
  builder.enter(inside);
  const next = body(counter, carried) ?? [];
  builder.branch(header, [builder.value("arith.addi", [counter, builder.constant(1)]), ...next]);
  builder.enter(exit);
  return carried;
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
