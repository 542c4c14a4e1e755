// Half floats. They are computed with as `f32`s, and converted by integer arithmetic unless the processor does it. So
// LLVM only ever moves their bits, calls no helper that a C library may lack, and makes vector code of all of it.

import { applyScalar, convert } from "../../../dialect/expansions/scalars.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../../dialect/ir/graph.ts";
import type { Module } from "../../../dialect/ir/module.ts";
import {
  BF16,
  BOOL,
  bitWidth,
  F32,
  F64,
  intType,
  isFloat,
  isHalf,
  laneType,
  shapedLike,
  type Type,
  widened,
} from "../../../dialect/ir/types.ts";

const U32 = intType(32, true);

export function expandHalves(module: Module, func: Operation, hasConversions: boolean): void {
  for (const op of opsWithin(func)) {
    const computes = op.definition.compute || op.name === "nadyaCore.sum_lanes";
    if (
      !computes ||
      /^arith\.(bitcast|select)$/.test(op.name) ||
      ![...op.operands, op.result].some(({ type }) => isHalf(type))
    )
      continue;
    const builder = Builder.before(module, op);
    const halves = new Halves(builder, op.result.type, hasConversions);
    const operands = op.operands.map((operand) => (isHalf(operand.type) ? halves.widen(operand) : operand));
    const { type } = op.result;
    if (op.name === "arith.extf") op.replaceWith(convert(builder, operands[0], type));
    else if (op.name === "arith.truncf") op.replaceWith(halves.narrow(operands[0], type));
    else {
      const isFromInteger = !isFloat(operands[0].type);
      const wide = isFromInteger
        ? builder.value(
            op.name,
            [halves.sticky(operands[0], op.name === "arith.sitofp")],
            undefined,
            shapedLike(type, F64),
          )
        : builder.value(op.name, operands, op.attributes, widened(type));
      op.replaceWith(isHalf(type) ? halves.narrow(wide, type) : wide);
    }
  }
}

type Operand = Value | number;

class Halves {
  constructor(
    private readonly builder: Builder,
    private like: Type,
    private readonly hasConversions: boolean,
  ) {}

  widen(half: Value): Value {
    this.like = half.type;
    const isBrain = laneType(half.type) === BF16;
    if (!isBrain && this.hasConversions) return convert(this.builder, half, widened(half.type));
    const bits = this.as("cast", this.as("bitcast", half, intType(16, true)), U32);
    if (isBrain) return this.as("bitcast", this.on("<<", bits, 16), F32);
    const magnitude = this.on("<<", this.on("&", bits, 0x7fff), 13);
    // The product moves the exponent, also that of a subnormal number.
    const finite = this.as("bitcast", this.on("*", this.as("bitcast", magnitude, F32), 2 ** 112), U32);
    const unsigned = this.choose(">=", magnitude, 0x7c00 << 13, this.on("|", magnitude, 0x7f800000), finite);
    return this.as("bitcast", this.on("|", unsigned, this.on("<<", this.on("&", bits, 0x8000), 16)), F32);
  }

  narrow(wide: Value, type: Type): Value {
    this.like = type;
    const single = laneType(wide.type) === F64 ? this.roundToOdd(wide) : wide;
    const isBrain = laneType(type) === BF16;
    if (!isBrain && this.hasConversions) return convert(this.builder, single, type);
    const bits = this.as("bitcast", single, U32);
    const magnitude = this.on("&", bits, 0x7fffffff);
    const rounded = (value: Value, lost: number): Value =>
      this.on(
        ">>",
        this.on("+", this.on("+", value, 2 ** (lost - 1) - 1), this.on("&", this.on(">>", value, lost), 1)),
        lost,
      );
    const fromBits = (result: Value): Value => this.as("bitcast", this.as("cast", result, intType(16)), laneType(type));
    if (isBrain)
      return fromBits(
        this.choose(">", magnitude, 0x7f800000, this.on("|", this.on(">>", bits, 16), 0x40), rounded(bits, 16)),
      );
    const normal = this.on("min", rounded(this.on("-", magnitude, 112 << 23), 13), 0x7c00);
    // Beside a half, an `f32` counts in the smallest steps of an `f16`.
    const subnormal = this.on(
      "-",
      this.as("bitcast", this.on("+", this.as("bitcast", magnitude, F32), 0.5), U32),
      126 << 23,
    );
    const nan = this.on("|", this.on("&", this.on(">>", magnitude, 13), 0x3ff), 0x7e00);
    const unsigned = this.choose(
      ">",
      magnitude,
      0x7f800000,
      nan,
      this.choose("<", magnitude, 113 << 23, subnormal, normal),
    );
    return fromBits(this.on("|", unsigned, this.on("&", this.on(">>", bits, 16), 0x8000)));
  }

  /** An integer that an `f64` holds, and that rounds to the same half: the bits that it would lose are kept as one. */
  sticky(integer: Value, isSigned: boolean): Value {
    if (bitWidth(integer.type) < 64) return integer;
    const kept = this.on("&", this.on("|", integer, this.on("+", this.on("&", integer, 0x7ff), 0x7ff)), ~0x7ff);
    const top = this.on(">>", isSigned ? this.on("abs", integer) : integer, 53);
    return this.choose("==", top, 0, integer, kept);
  }

  /** Toward zero, with the last bit set if any was lost. Rounding that again is as good as rounding once. */
  private roundToOdd(double: Value): Value {
    const single = this.as("cast", double, F32);
    const [exact, nearest] = [double, this.as("cast", single, F64)].map((value) => this.on("abs", value));
    const bits = this.as("bitcast", single, U32);
    const cut = this.choose(">", nearest, exact, this.on("-", bits, 1), bits);
    return this.as("bitcast", this.choose("==", nearest, exact, bits, this.on("|", cut, 1)), F32);
  }

  private as(conversion: "cast" | "bitcast", value: Value, lane: Type): Value {
    return applyScalar(this.builder, conversion, [value], shapedLike(this.like, lane));
  }

  private on(operator: string, first: Value, ...rest: Operand[]): Value {
    return applyScalar(this.builder, operator, [first, ...rest.map((other) => this.operand(other, first))], first.type);
  }

  private choose(comparison: string, left: Value, right: Operand, whenTrue: Value, otherwise: Value): Value {
    const holds = applyScalar(this.builder, comparison, [left, this.operand(right, left)], shapedLike(this.like, BOOL));
    return applyScalar(this.builder, "select", [holds, whenTrue, otherwise], whenTrue.type);
  }

  private operand(operand: Operand, beside: Value): Value {
    return typeof operand === "number" ? this.builder.uniform(operand, beside.type) : operand;
  }
}
