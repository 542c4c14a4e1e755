// A builder for one function in the llvm dialect: memory, calls of the runtime, and panics.

import {
  type Attribute,
  type AttributeInputs,
  denseAttr,
  floatAttr,
  integerAttr,
  symbolAttr,
} from "../../../dialect/ir/attributes.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { Block, type Operation, type Region, type Value } from "../../../dialect/ir/graph.ts";
import { formatLocation, UNKNOWN_LOCATION } from "../../../dialect/ir/location.ts";
import {
  BOOL,
  functionType,
  I8,
  I32,
  I64,
  isElement,
  laneType,
  llvmArrayType,
  PTR,
  shapedLike,
  type Type,
  type TypeOf,
} from "../../../dialect/ir/types.ts";
import { typesOf } from "../../../dialect/ops/definition.ts";
import { DYNAMIC_INDEX } from "../../../dialect/ops/llvm.ts";
import { declaredSignature } from "../../../dialect/ops/shared.ts";
import { INTEGER_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { printAttribute } from "../../../dialect/text/print-attribute.ts";
import type { Layout } from "./layout.ts";
import type { LlvmModule } from "./llvm-module.ts";

/** Lowers one op, whose operands are lowered already, and gives its result. */
export type Rule = (e: Emitter, op: Operation, operands: readonly Value[]) => Value | readonly Value[] | void;
export type Rules = Partial<Record<OpName, Rule>>;

const MAX_DETAILS = 32;

export class Emitter extends Builder {
  readonly layout: Layout;
  /** Builds in the entry block, where the frame's slots and the constants go. */
  private readonly entry: Builder;
  private readonly constants = new Map<string, Value>();
  private details: Value | undefined = undefined;

  constructor(
    readonly unit: LlvmModule,
    readonly func: Operation,
  ) {
    const entry = Builder.forBody(unit.module, func);
    super(unit.module, (func.region as Region).append(new Block()), func.loc);
    this.entry = Builder.before(unit.module, entry.branch(this.block, [], "llvm.br"));
    this.entry.loc = UNKNOWN_LOCATION;
    this.layout = unit.layout;
  }

  number(value: number | bigint, type: Type = I64): Value {
    return this.literal(type.kind === "float" ? floatAttr(Number(value), type) : integerAttr(value, type));
  }

  literal(attribute: Attribute): Value {
    const key = printAttribute(attribute);
    const constant = this.constants.get(key) ?? this.entry.value("llvm.mlir.constant", [], { value: attribute });
    this.constants.set(key, constant);
    return constant;
  }

  zero(type: Type): Value {
    return this.value("llvm.mlir.zero", [], undefined, type);
  }

  undefined(type: Type): Value {
    return this.value("llvm.mlir.undef", [], undefined, type);
  }

  addressOf(symbol: string): Value {
    return this.value("llvm.mlir.addressof", [], { global_name: symbolAttr(symbol) });
  }

  slot(type: Type, attributes: AttributeInputs = {}): Value {
    return this.entry.value("llvm.alloca", [this.number(1)], { elem_type: type, ...attributes });
  }

  /** A new slot of the frame with this value in it. */
  spill(value: Value, type: Type): Value {
    const slot = this.slot(this.layout.stored(type));
    this.store(value, slot, type);
    return slot;
  }

  part(whole: Value, index: number): Value {
    return this.value("llvm.extractvalue", [whole], { position: denseAttr(I64, [index]) });
  }

  withPart(whole: Value, index: number, part: Value): Value {
    return this.value("llvm.insertvalue", [whole, part], { position: denseAttr(I64, [index]) });
  }

  struct(type: Type, parts: readonly Value[]): Value {
    return parts.reduce((whole, part, index) => this.withPart(whole, index, part), this.undefined(type));
  }

  /** The address `index` elements of `type` further on. */
  offset(base: Value, type: Type, index: Value | number): Value {
    const [operands, indices] = typeof index === "number" ? [[base], [index]] : [[base, index], [DYNAMIC_INDEX]];
    return this.value("llvm.getelementptr", operands, {
      elem_type: type,
      rawConstantIndices: denseAttr(I32, indices),
      inbounds: true,
    });
  }

  member(base: Value, struct: Type, index: number): Value {
    const bytes = this.layout.measure(struct).offsets[index];
    return bytes === 0 ? base : this.offset(base, I8, bytes);
  }

  loadRaw(address: Value, type: Type, attributes?: AttributeInputs): Value {
    return this.value("llvm.load", [address], attributes, type);
  }

  /** A field of the descriptor of a tensor, a string or a `vec`, from the descriptor or from its address. */
  descriptorField(whole: Value, struct: TypeOf<"llvmStruct">, index: number): Value {
    return whole.type === PTR
      ? this.loadRaw(this.member(whole, struct, index), struct.parts[index], this.unit.typeTag("descriptor"))
      : this.part(whole, index);
  }

  /** Loads a value of a type of the program's. */
  load(address: Value, type: Type, attributes: AttributeInputs = {}): Value {
    const wide = this.inMemory(type);
    // The sanitizer cannot check an access of no bytes.
    if (this.layout.measure(wide).size === 0) return this.undefined(wide);
    const loaded = this.loadRaw(address, wide, { ...this.accessAttributes(type), ...attributes });
    return laneType(type) === BOOL ? this.cast("llvm.trunc", loaded, type) : this.fromStored(loaded, type);
  }

  /** The value as another type, which the lowering of its own dialect will make the same. */
  bridge(value: Value, type: Type): Value {
    const source = value.definedBy("builtin.unrealized_conversion_cast")?.operands[0];
    return value.type === type
      ? value
      : source?.type === type
        ? source
        : this.cast("builtin.unrealized_conversion_cast", value, type);
  }

  fromStored(value: Value, type: Type): Value {
    return this.layout.isKept(type) ? this.bridge(value, type) : value;
  }

  store(value: Value, address: Value, type: Type, attributes: AttributeInputs = {}): void {
    if (this.layout.sizeOf(type) === 0) return;
    const wide =
      laneType(type) === BOOL
        ? this.cast("llvm.zext", value, this.inMemory(type))
        : this.layout.isKept(type)
          ? this.toStored(value, type)
          : value;
    this.create("llvm.store", [wide, address], { ...this.accessAttributes(type), ...attributes });
  }

  /** The value as it is inside a struct. */
  toStored(value: Value, type: Type): Value {
    if (type === BOOL) return this.cast("llvm.zext", value, I8);
    if (this.layout.isKept(type)) return this.bridge(value, this.layout.stored(type));
    return type.kind === "vector" ? this.loadRaw(this.spill(value, type), this.layout.stored(type)) : value;
  }

  cast(name: OpName, value: Value, type: Type): Value {
    return this.value(name, [value], undefined, type);
  }

  compare(predicate: (typeof INTEGER_PREDICATES)[number], a: Value, b: Value): Value {
    return this.value("llvm.icmp", [a, b], { predicate: INTEGER_PREDICATES.indexOf(predicate) });
  }

  /** Calls a function by its name in C, through a pointer if the program has declared it with other types. */
  callC(
    name: string,
    args: readonly Value[],
    result?: Type,
    declaration: AttributeInputs = {},
    attributes: AttributeInputs = {},
  ): Value {
    const signature = functionType(typesOf(args), result ? [result] : []);
    const isSame = declaredSignature(this.unit.declare(name, signature, declaration)) === signature;
    return this.create(
      "llvm.call",
      isSame ? args : [this.addressOf(name), ...args],
      { callee: isSame && symbolAttr(name), ...attributes },
      result,
    ).result;
  }

  runtime(name: string, args: readonly Value[], result?: Type): Value {
    return this.callC(name, args, result, this.unit.runtimeAttributes(name));
  }

  /** The position in the program, as the runtime prints it. */
  site(): Value {
    return this.addressOf(this.unit.string(formatLocation(this.loc)));
  }

  /** The numbers in one array of the frame, which the next use overwrites. */
  numbers(values: readonly Value[]): Value {
    if (values.length > MAX_DETAILS) return this.array(values);
    this.details ??= this.slot(llvmArrayType(I64, MAX_DETAILS));
    return this.array(values, this.details);
  }

  array(values: readonly Value[], address = this.slot(llvmArrayType(I64, values.length))): Value {
    values.forEach((value, index) => {
      this.create("llvm.store", [value, this.offset(address, I64, index)]);
    });
    return address;
  }

  /** Panics unless the condition holds. */
  require(condition: Value, message: string, details: readonly Value[]): void {
    const [holds, fails] = [new Block(), new Block()];
    this.branchIf(condition, holds, fails, "llvm.cond_br");
    this.enter(fails);
    for (const detail of details) this.runtime("nadya_note", [detail]);
    this.runtime("nadya_fail", [this.site(), this.addressOf(this.unit.string(message)), this.zero(PTR)]);
    this.create("llvm.unreachable");
    this.enter(holds);
  }

  /** Runs `build` only if the condition holds. Its value, if it has one, is `otherwise` on the other path. */
  when(condition: Value, build: () => Value | void, otherwise?: Value): Value {
    const [taken, skipped, join] = [new Block(), new Block(), new Block(otherwise ? [otherwise.type] : [])];
    this.branchIf(condition, taken, skipped, "llvm.cond_br");
    this.enter(taken);
    const value = build();
    this.branch(join, otherwise ? [value as Value] : [], "llvm.br");
    this.enter(skipped);
    this.branch(join, otherwise ? [otherwise] : [], "llvm.br");
    this.enter(join);
    return join.args[0];
  }

  private inMemory(type: Type): Type {
    return type.kind === "vector" ? shapedLike(type, this.layout.stored(type.element)) : this.layout.stored(type);
  }

  private accessAttributes(type: Type): AttributeInputs {
    const lane = laneType(type);
    if (!isElement(lane)) return {};
    return {
      ...this.unit.typeTag(this.layout.stored(lane).text),
      alignment: type.kind === "vector" && this.layout.sizeOf(lane),
    };
  }
}
