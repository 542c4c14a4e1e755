// The op graph, after MLIR's model: operations in blocks in regions, joined by SSA values with use lists.

import type { OpDefinition, Traits } from "../ops/definition.ts";
import type { OpName } from "../ops/table.ts";
import { type Attribute, type Attributes, attributeOf, type ElementsAttribute, isList } from "./attributes.ts";
import { appended, NONE } from "./lists.ts";
import type { Location } from "./location.ts";
import type { Type } from "./types.ts";

export class Value {
  /** One entry for each operand that refers to this value, in no particular order. */
  users: Operation[] = [];
  /** Its name in dumps, without the `%`. The printer gives it one, which then stays. */
  name: string | undefined = undefined;

  constructor(
    public type: Type,
    /** The op that yields it, or nothing for a block argument. */
    readonly op: Operation | undefined,
    private readonly owner?: Block,
  ) {}

  /** The block that defines it. */
  get block(): Block {
    return (this.op ? this.op.block : this.owner) as Block;
  }

  /** The op that yields it, if it has that name. */
  definedBy(name: OpName): Operation | undefined {
    return this.op?.name === name ? this.op : undefined;
  }

  replaceAllUsesWith(replacement: Value): void {
    if (replacement === this) return;
    for (const user of this.users.splice(0)) {
      user.operands[user.operands.indexOf(this)] = replacement;
      replacement.users.push(user);
    }
  }
}

function addUser(value: Value, op: Operation): void {
  value.users = appended(value.users, op);
}

function removeUser(value: Value, op: Operation): void {
  const { users } = value;
  const at = users.lastIndexOf(op);
  users[at] = users[users.length - 1];
  users.pop();
}

const valuesOf = (types: readonly Type[], op: Operation): Value[] => types.map((type) => new Value(type, op));

export class Operation {
  readonly results: readonly Value[];
  /** A terminator's targets. The values for their arguments are the last operands, in the same order. */
  successors: readonly Block[] = NONE;
  regions: readonly Region[] = NONE;
  block: Block | undefined = undefined;
  previous: Operation | undefined = undefined;
  next: Operation | undefined = undefined;

  constructor(
    readonly name: OpName,
    readonly definition: OpDefinition,
    public operands: Value[],
    resultTypes: readonly Type[],
    public attributes: Attributes,
    public loc: Location,
  ) {
    for (let at = 0; at < operands.length; at++) addUser(operands[at], this);
    this.results =
      resultTypes.length > 1
        ? valuesOf(resultTypes, this)
        : resultTypes.length === 1
          ? [new Value(resultTypes[0], this)]
          : NONE;
  }

  get result(): Value {
    return this.results[0];
  }

  /** The op whose region holds this one. */
  get parent(): Operation | undefined {
    return this.block?.region?.op;
  }

  /** Its first region. */
  get region(): Region | undefined {
    return this.regions[0];
  }

  /** The blocks of all its regions. */
  get blocks(): readonly Block[] {
    const { regions } = this;
    return regions.length === 1
      ? regions[0].blocks
      : regions.length === 0
        ? NONE
        : regions.flatMap(({ blocks }) => blocks);
  }

  /** Its traits. */
  get is(): Traits {
    return this.definition.is;
  }

  has(name: string): boolean {
    return this.attributes[name] !== undefined;
  }

  integer(name: string): number {
    return Number(attributeOf(this.attributes[name], "integer")?.value ?? Number.NaN);
  }

  /** A string attribute, or the name in a symbol attribute; empty if there is none. */
  string(name: string): string {
    const attribute = this.attributes[name];
    return typeof attribute === "string" ? attribute : (attributeOf(attribute, "symbol")?.name ?? "");
  }

  list(name: string): readonly Attribute[] {
    const attribute = this.attributes[name];
    return isList(attribute) ? attribute : [];
  }

  dense(name: string): readonly number[] {
    return attributeOf(this.attributes[name], "dense")?.values ?? [];
  }

  elements(name: string): ElementsAttribute | undefined {
    return attributeOf(this.attributes[name], "elements");
  }

  setOperand(index: number, value: Value): void {
    removeUser(this.operands[index], this);
    this.operands[index] = value;
    value.users.push(this);
  }

  setOperands(operands: readonly Value[]): void {
    for (const old of this.operands) removeUser(old, this);
    this.operands = [...operands];
    for (const operand of operands) addUser(operand, this);
  }

  /** Where the values for successor `index` start among the operands. */
  successorOffset(index: number): number {
    let offset = this.operands.length;
    for (let at = this.successors.length - 1; at >= index; at--) offset -= this.successors[at].args.length;
    return offset;
  }

  successorOperands(index: number): Value[] {
    return this.operands.slice(this.successorOffset(index), this.successorOffset(index + 1));
  }

  addRegion(): Region {
    const region = new Region(this);
    this.regions = [...this.regions, region];
    return region;
  }

  /** Takes it out of its block, with its operands and results intact. */
  detach(): void {
    const { block, previous, next } = this;
    if (!block) return;
    if (previous) previous.next = next;
    else block.first = next;
    if (next) next.previous = previous;
    else block.last = previous;
    this.block = this.previous = this.next = undefined;
  }

  moveBefore(other: Operation): void {
    this.detach();
    (other.block as Block).insert(this, other);
  }

  moveAfter(other: Operation): void {
    this.detach();
    (other.block as Block).insert(this, other.next);
  }

  erase(): void {
    for (const block of this.blocks) block.clear();
    this.setOperands([]);
    this.detach();
  }

  /** One value for each result. */
  replaceWith(...values: Value[]): void {
    this.results.forEach((result, index) => {
      result.replaceAllUsesWith(values[index]);
    });
    this.erase();
  }
}

export class Block {
  readonly args: Value[] = [];
  /** Its label in dumps. */
  name: string | undefined = undefined;
  region: Region | undefined = undefined;
  first: Operation | undefined = undefined;
  last: Operation | undefined = undefined;

  constructor(argTypes: readonly Type[] = []) {
    for (const type of argTypes) this.addArgument(type);
  }

  get terminator(): Operation {
    return this.last as Operation;
  }

  get successors(): readonly Block[] {
    return this.last?.successors ?? NONE;
  }

  addArgument(type: Type): Value {
    const arg = new Value(type, undefined, this);
    this.args.push(arg);
    return arg;
  }

  /** A snapshot, so that the block may be changed during the loop. */
  ops(): Operation[] {
    const ops: Operation[] = [];
    for (let op = this.first; op; op = op.next) ops.push(op);
    return ops;
  }

  /** Inserts `op` before `before`, or at the end. */
  insert(op: Operation, before?: Operation): void {
    op.block = this;
    op.next = before;
    op.previous = before ? before.previous : this.last;
    if (op.previous) op.previous.next = op;
    else this.first = op;
    if (before) before.previous = op;
    else this.last = op;
  }

  /** Moves in the ops of another block, before `before` or at the end. `values` stand for its arguments. */
  absorb(other: Block, values: readonly Value[] = [], before?: Operation): void {
    values.forEach((value, index) => {
      other.args[index].replaceAllUsesWith(value);
    });
    for (const op of other.ops()) {
      op.detach();
      this.insert(op, before);
    }
  }

  clear(): void {
    while (this.last) this.last.erase();
  }
}

export class Region {
  /** The first is the entry. */
  blocks: Block[] = [];

  constructor(readonly op: Operation) {}

  append(block: Block): Block {
    block.region = this;
    this.blocks.push(block);
    return block;
  }
}

/** Whether `op` is `outer`, or lies inside it. */
export function isWithin(op: Operation | undefined, outer: Operation): boolean {
  let at = op;
  while (at && at !== outer) at = at.parent;
  return at === outer;
}

export const isDefinedIn = (value: Value, outer: Operation): boolean => isWithin(value.block.region?.op, outer);

/** The op of a block that is `op` or holds it. */
export function ancestorIn(block: Block, op: Operation | undefined): Operation | undefined {
  let at = op;
  while (at && at.block !== block) at = at.parent;
  return at;
}

/** The blocks inside `root`, however deep, less the bodies that compute a tensor's elements. */
export function blocksWithin(root: Operation, into: Block[] = []): Block[] {
  for (const block of root.blocks) {
    into.push(block);
    for (let op = block.first; op; op = op.next) if (op.regions.length > 0 && !op.is.perElement) blocksWithin(op, into);
  }
  return into;
}

/** The ops of those blocks. */
export const statementsWithin = (root: Operation): Operation[] => blocksWithin(root).flatMap((block) => block.ops());

/** The statement that is `op` or holds it. */
export const statementOf = (op: Operation): Operation => (op.parent?.is.perElement ? statementOf(op.parent) : op);

/** Every op inside `root`, each before the ops of its own regions. A snapshot. */
export function opsWithin(root: Operation, into: Operation[] = []): Operation[] {
  for (const block of root.blocks) {
    for (let op = block.first; op; op = op.next) {
      into.push(op);
      if (op.regions.length > 0) opsWithin(op, into);
    }
  }
  return into;
}
