// Makes ops at an insertion point. Results come from the op's declaration, so a wrong count cannot be built.

import { integerToFloat, normalize } from "../meaning/scalars.ts";
import { type OpDefinition, typesOf } from "../ops/definition.ts";
import { definitionOf, type ExternalOpName, inferResults, type OpName } from "../ops/table.ts";
import { type AttributeInputs, floatAttr, integerAttr, symbolAttr, toAttributes } from "./attributes.ts";
import { Block, Operation, type Region, type Value } from "./graph.ts";
import { NONE } from "./lists.ts";
import type { Location } from "./location.ts";
import { type Module, signatureOf } from "./module.ts";
import { INDEX, isUnsigned, laneType, signless, type Type, typeList } from "./types.ts";

export class Builder {
  /** New ops go before this one, or at the end of `block`. */
  private before: Operation | undefined = undefined;

  constructor(
    readonly module: Module,
    public block: Block,
    /** Where new ops say they come from. */
    public loc: Location,
  ) {}

  /** Gives a declared function its entry block, and builds there. */
  static forBody(module: Module, func: Operation): Builder {
    return new Builder(module, (func.region as Region).append(new Block(signatureOf(func).params)), func.loc);
  }

  static before(module: Module, op: Operation): Builder {
    const builder = new Builder(module, op.block as Block, op.loc);
    builder.before = op;
    return builder;
  }

  static after(module: Module, op: Operation): Builder {
    const builder = new Builder(module, op.block as Block, op.loc);
    builder.before = op.next;
    return builder;
  }

  /** Goes on at the end of `block`, which joins the current region if it has none. */
  enter(block: Block): void {
    if (!block.region) (this.block.region as Region).append(block);
    this.block = block;
    this.before = undefined;
  }

  /** Goes on right before an op, at its location. */
  moveBefore(op: Operation): void {
    this.block = op.block as Block;
    this.before = op;
    this.loc = op.loc;
  }

  /** Builds at the end of another block, and then goes on where it was. */
  within<T>(block: Block, build: () => T): T {
    const { block: outer, before, loc } = this;
    this.enter(block);
    const result = build();
    this.block = outer;
    this.before = before;
    this.loc = loc;
    return result;
  }

  insert(op: Operation): Operation {
    this.block.insert(op, this.before);
    return op;
  }

  /** `resultTypes` are needed only where the declaration leaves them open, as for a cast. */
  create(
    name: OpName | ExternalOpName,
    operands: readonly Value[] = [],
    inputs?: AttributeInputs,
    resultTypes?: Type | readonly Type[],
  ): Operation {
    const definition = definitionOf(name) as OpDefinition;
    const attributes = inputs ? toAttributes(inputs) : {};
    let results = definition.result
      ? inferResults(definition, { operandTypes: typesOf(operands), attributes, module: this.module })
      : NONE;
    if (definition.is.anyResults || results.includes(undefined)) {
      if (!resultTypes && !definition.is.anyResults)
        throw new TypeError(`${name} has no result type for (${typeList(typesOf(operands))})`);
      results = [resultTypes ?? []].flat();
    }
    return this.insert(
      new Operation(name as OpName, definition, operands.slice(), results as Type[], attributes, this.loc),
    );
  }

  /** Like `create`, for an op with a result. */
  value(
    name: OpName | ExternalOpName,
    operands: readonly Value[] = [],
    inputs?: AttributeInputs,
    resultType?: Type,
  ): Value {
    return this.create(name, operands, inputs, resultType).result;
  }

  constant(value: number | bigint | boolean, type: Type = INDEX): Value {
    if (isUnsigned(type)) return this.value("nadyaCore.reinterpret", [this.constant(value, signless(type))], {}, type);
    if (type.kind === "complex")
      return this.value(
        "complex.create",
        [value, 0].map((part) => this.constant(part, type.element)),
      );
    const attribute =
      type.kind === "float"
        ? floatAttr(typeof value === "bigint" ? integerToFloat(value, type) : normalize(Number(value), type), type)
        : integerAttr(normalize(BigInt(value), type), type);
    return this.value("arith.constant", [], { value: attribute });
  }

  /** A number in every lane of `type`, or just the number. */
  uniform(value: number | bigint, type: Type): Value {
    const lane = this.constant(value, laneType(type));
    return type.kind === "vector" ? this.value("nadyaCore.splat", [lane], undefined, type) : lane;
  }

  /** The same bits with or without a sign: `arith` refuses unsigned types. */
  retype(value: Value, type: Type): Value {
    if (value.type === type) return value;
    const source = value.definedBy("nadyaCore.reinterpret")?.operands[0];
    return source?.type === type ? source : this.value("nadyaCore.reinterpret", [value], undefined, type);
  }

  call(callee: string, args: readonly Value[]): Operation {
    return this.create("func.call", args, { callee: symbolAttr(callee) });
  }

  /** Panics unless the condition holds. Each `{}` in the message takes a detail. */
  check(condition: Value, message: string, details: readonly Value[] = []): void {
    this.create("nadyaCore.check", [condition, ...details], { message });
  }

  /** A struct or a tuple, from its fields. */
  aggregate(type: Type, parts: readonly Value[]): Value {
    const blank = this.value("nadyaCore.blank", [], undefined, type);
    return parts.reduce((whole, part, index) => this.value("nadyaCore.insert", [whole, part], { index }), blank);
  }

  branch(target: Block, args: readonly Value[] = [], name: OpName = "cf.br"): Operation {
    const op = this.create(name, args);
    op.successors = [target];
    return op;
  }

  branchIf(condition: Value, whenTrue: Block, whenFalse: Block, name: OpName = "cf.cond_br"): Operation {
    const op = this.create(name, [condition]);
    op.successors = [whenTrue, whenFalse];
    return op;
  }
}
