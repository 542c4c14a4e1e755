// Indices as `base + stride * counter`, built before a loop, with the conditions under which that is exact.
import type { Builder } from "../../dialect/builder.ts";
import type { Operation, Value } from "../../dialect/ir.ts";
import { compareIntegers } from "../../dialect/rewrite.ts";
import { bitWidth, INDEX, isUnsigned, signless } from "../../dialect/types.ts";
import type { LoopEffects } from "../analysis/loop-effects.ts";

export interface Affine {
  readonly base: Value;
  readonly stride: Value;
}

const CASTS = /^arith\.(index_cast|index_castui|ext[su]i|trunci)$|^nadyaCore\.reinterpret$/;

export class AffineIndices {
  /** All must hold for the loop to run without its checks. */
  readonly conditions: Value[] = [];
  private readonly known = new Map<Value, Affine | undefined>();
  private readonly ends: readonly Value[];

  /** `builder` stands before the loop. */
  constructor(
    private readonly builder: Builder,
    private readonly effects: LoopEffects,
  ) {
    const { entry, end } = effects.loop;
    const [start] = entry.operands;
    this.ends = [start, builder.value("arith.subi", [end, builder.constant(1)])];
    // With these two bounds, an index that is in range at both ends cannot have wrapped around in between.
    this.conditions.push(
      compareIntegers(builder, "ult", builder.value("arith.subi", [end, start]), builder.constant(2 ** 32)),
    );
  }

  /** Whether the value is made of sums and products that are linear in the counter. */
  degree(value: Value, depth = 0): 0 | 1 | undefined {
    if (value === this.effects.loop.counter) return 1;
    if (this.effects.isOutside(value)) return 0;
    const { op } = value;
    if (!op || depth > 12 || !(CASTS.test(op.name) || /^arith\.(add|sub|mul)i$/.test(op.name))) return undefined;
    const degrees = op.operands.map((operand) => this.degree(operand, depth + 1));
    if (degrees.includes(undefined) || (op.name === "arith.muli" && !degrees.includes(0))) return undefined;
    return degrees.includes(1) ? 1 : 0;
  }

  /** For a value that has a degree. One of a narrow type is equal to this only in its own bits. */
  of(value: Value): Affine {
    const affine = this.known.get(value) ?? this.build(value);
    this.known.set(value, affine);
    return affine;
  }

  /** Demands `0 <= index < limit` in every iteration. */
  requireBelow({ base, stride }: Affine, limit: Value): void {
    const { builder } = this;
    this.conditions.push(
      compareIntegers(
        builder,
        "ult",
        builder.value("arith.addi", [stride, builder.constant(2 ** 29)]),
        builder.constant(2 ** 30),
      ),
    );
    for (const end of this.ends)
      this.conditions.push(compareIntegers(builder, "ult", valueAt(builder, { base, stride }, end), limit));
  }

  private build(value: Value): Affine {
    const { builder } = this;
    if (value === this.effects.loop.counter) return { base: builder.constant(0), stride: builder.constant(1) };
    if (this.effects.isOutside(value)) {
      const bits = isUnsigned(value.type)
        ? builder.value("nadyaCore.reinterpret", [value], undefined, signless(value.type))
        : value;
      return {
        base: bits.type === INDEX ? bits : builder.value("arith.index_cast", [bits], undefined, INDEX),
        stride: builder.constant(0),
      };
    }
    const { name, operands } = value.op as Operation;
    const [a, b] = operands.map((operand) => this.of(operand));
    const width = bitWidth(operands[0].type);
    if (!b && width < bitWidth(value.type)) this.requireBelow(a, builder.constant(2 ** (width - 1)));
    if (!b) return a;
    const both = (x: Value, y: Value): Value => builder.value(name, [x, y]);
    if (name !== "arith.muli") return { base: both(a.base, b.base), stride: both(a.stride, b.stride) };
    return {
      base: both(a.base, b.base),
      stride: this.degree(operands[0]) === 0 ? both(a.base, b.stride) : both(a.stride, b.base),
    };
  }
}

export const valueAt = (builder: Builder, { base, stride }: Affine, counter: Value): Value =>
  builder.value("arith.addi", [base, builder.value("arith.muli", [stride, counter])]);
