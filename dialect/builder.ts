// Makes ops at an insertion point. Results come from the op's declaration, so a wrong count cannot be built.

import { type AttributeInputs, floatAttr, integerAttr, symbolAttr, toAttributes } from "./attributes.ts";
import { Block, Operation, type Region, type Value } from "./ir.ts";
import { NONE } from "./lists.ts";
import type { Location } from "./location.ts";
import { type Module, signatureOf } from "./module.ts";
import { typesOf } from "./ops/definition.ts";
import { inferResults, OPS, type OpName } from "./ops/table.ts";
import { integerToFloat, normalize } from "./scalars.ts";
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

  insert(op: Operation): Operation {
    this.block.insert(op, this.before);
    return op;
  }

  /** `resultType` is needed only where the declaration leaves it open, as for a cast. */
  create(name: OpName, operands: readonly Value[] = [], inputs?: AttributeInputs, resultType?: Type): Operation {
    const definition = OPS[name];
    const attributes = inputs ? toAttributes(inputs) : {};
    let results: readonly (Type | undefined)[] = NONE;
    if (definition.result && (resultType || name !== "llvm.call")) {
      results = inferResults(definition, { operandTypes: typesOf(operands), attributes, module: this.module });
      if (results.length > 0 && !results[0]) {
        if (!resultType) throw new TypeError(`${name} has no result type for (${typeList(typesOf(operands))})`);
        results = [resultType];
      }
    }
    return this.insert(new Operation(name, definition, operands.slice(), results as Type[], attributes, this.loc));
  }

  /** Like `create`, for an op with a result. */
  value(name: OpName, operands: readonly Value[] = [], inputs?: AttributeInputs, resultType?: Type): Value {
    return this.create(name, operands, inputs, resultType).result;
  }

  constant(value: number | bigint | boolean, type: Type = INDEX): Value {
    if (isUnsigned(type)) return this.value("nadyaCore.reinterpret", [this.constant(value, signless(type))], {}, type);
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
