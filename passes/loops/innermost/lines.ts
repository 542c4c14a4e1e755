// Indices as `base + stride * counter`, built before a loop, with the conditions under which that is exact.

import type { Builder } from "../../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { compareIntegers } from "../../../dialect/ir/rewrite.ts";
import { BOOL, bitWidth, INDEX, isUnsigned, signless } from "../../../dialect/ir/types.ts";
import { INTEGER_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import type { Affine } from "../../indices/affine.ts";
import type { Reading } from "../../indices/forms.ts";
import { formOf, Symbols } from "../../indices/forms.ts";
import type { LoopEffects } from "./loop-effects.ts";

export interface Line {
  readonly base: Value;
  readonly stride: Value;
}

export class LinearIndices {
  private readonly symbols = new Symbols();
  private readonly known = new Map<Value, Line | undefined>();
  /** Each gives conditions on the counter's first and last value. */
  private readonly demands: ((ends: readonly Value[]) => Value[])[] = [];

  /** `builder` stands before the loop. */
  constructor(
    private readonly builder: Builder,
    private readonly effects: LoopEffects,
  ) {}

  /** Whether all that was required holds in each iteration from `start` up to `end`. */
  holdsBetween(start: Value, end: Value): Value {
    const { builder } = this;
    const ends = [start, builder.value("arith.subi", [end, builder.constant(1)])];
    // With this bound and the strides', an index that is in range at both ends cannot have wrapped around in between.
    const isShort = compareIntegers(
      builder,
      "ult",
      builder.value("arith.subi", [end, start]),
      builder.constant(2 ** 32),
    );
    return this.demands
      .flatMap((demand) => demand(ends))
      .reduce((a, b) => builder.value("arith.andi", [a, b]), isShort);
  }

  /** 1 if the value is linear in the counter, and 0 if it is fixed. */
  degree(value: Value): number | undefined {
    const form = this.formOf(value, () => true);
    return form && this.degreeOf(form);
  }

  /** For a value that has a degree. One of a narrow type is equal to this only in its own bits. */
  of(value: Value): Line {
    const demandFit = (form: Affine, { type }: Value): boolean => {
      this.requireBelow(this.build(form), this.builder.constant(2 ** (bitWidth(type) - 1)));
      return true;
    };
    const line = this.known.get(value) ?? this.build(this.formOf(value, demandFit) as Affine);
    this.known.set(value, line);
    return line;
  }

  /** Demands `0 <= index < limit` in every iteration. */
  requireBelow(index: Line, limit: Value): void {
    const { builder } = this;
    const shifted = builder.value("arith.addi", [index.stride, builder.constant(2 ** 29)]);
    const isGentle = compareIntegers(builder, "ult", shifted, builder.constant(2 ** 30));
    this.demands.push((ends) => [
      isGentle,
      ...ends.map((end) => compareIntegers(builder, "ult", valueAt(builder, index, end), limit)),
    ]);
  }

  /** The parts of a condition, if each is fixed or compares linear indices, as a slice's check does. */
  partsOf(condition: Value): Value[] | undefined {
    if (this.effects.isOutside(condition)) return [condition];
    const [left, right] = condition.definedBy("arith.andi")?.operands.map((side) => this.partsOf(side)) ?? [];
    if (left && right) return [...left, ...right];
    return this.isDecidable(condition) ? [condition] : undefined;
  }

  /** Whether `require` takes the condition. */
  isDecidable(condition: Value): boolean {
    const isLinear = (side: Value): boolean =>
      side.type !== BOOL && side.type.kind !== "vector" && this.degree(side) !== undefined;
    return this.effects.isOutside(condition) || condition.definedBy("arith.cmpi")?.operands.every(isLinear) === true;
  }

  /** Demands that a condition has one value in every iteration. */
  require(condition: Value, value = true): void {
    const { builder } = this;
    const equal = (a: Value, b: Value): Value => compareIntegers(builder, "eq", a, b);
    const wanted = builder.constant(value, BOOL);
    if (this.effects.isOutside(condition)) {
      this.demands.push(() => [equal(condition, wanted)]);
      return;
    }
    const { operands, attributes } = condition.op as Operation;
    const sides = operands.map((side) => this.of(side));
    for (const side of sides) this.requireBelow(side, builder.constant(2 ** (bitWidth(operands[0].type) - 2)));
    // Two lines that are in the same order at both ends do not cross in between.
    this.demands.push((ends) => {
      const [first, last] = ends.map((end) => sides.map((side) => valueAt(builder, side, end)));
      const isBelow = ([a, b]: readonly Value[]): Value => compareIntegers(builder, "slt", a, b);
      const isEquality = /eq|ne/.test(INTEGER_PREDICATES[(condition.op as Operation).integer("predicate")]);
      return [
        ...[first, last].map((pair) => equal(builder.value("arith.cmpi", pair, attributes), wanted)),
        ...(isEquality ? [equal(isBelow(first), isBelow(last))] : []),
      ];
    });
  }

  private formOf(root: Value, widens: Reading["widens"]): Affine | undefined {
    const { effects, symbols } = this;
    return formOf(root, {
      named: (value) => (value === effects.loop.counter || effects.isOutside(value) ? symbols.of(value) : undefined),
      widens,
      product: (a, b) => (this.degreeOf(a) + this.degreeOf(b) <= 1 ? symbols.product(a, b) : undefined),
    });
  }

  private degreeOf({ terms }: Affine): number {
    return Number([...terms.keys()].some((term) => this.symbols.factorsOf(term).includes(this.effects.loop.counter)));
  }

  private build({ ordered, constant }: Affine): Line {
    const { builder } = this;
    const { counter } = this.effects.loop;
    const line = { base: builder.constant(constant), stride: builder.constant(0) };
    for (const [variable, factor] of ordered) {
      const factors = this.symbols.factorsOf(variable);
      const term = factors
        .filter((value) => value !== counter)
        .reduce(
          (product, value) => builder.value("arith.muli", [product, this.asIndex(value)]),
          builder.constant(factor),
        );
      const part = factors.includes(counter) ? "stride" : "base";
      line[part] = builder.value("arith.addi", [line[part], term]);
    }
    return line;
  }

  private asIndex(value: Value): Value {
    const { builder } = this;
    const bits = isUnsigned(value.type)
      ? builder.value("nadyaCore.reinterpret", [value], undefined, signless(value.type))
      : value;
    return bits.type === INDEX ? bits : builder.value("arith.index_cast", [bits], undefined, INDEX);
  }
}

export const valueAt = (builder: Builder, { base, stride }: Line, counter: Value): Value =>
  builder.value("arith.addi", [base, builder.value("arith.muli", [stride, counter])]);
