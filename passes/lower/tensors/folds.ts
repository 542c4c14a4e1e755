// The arithmetic of each reduction, in a form that LLVM can turn into vector code without fast math.
import { opaqueAttr } from "../../../dialect/attributes.ts";
import type { Value } from "../../../dialect/ir.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { type Reduction, SUM_RUN } from "../../../dialect/ops/tensors.ts";
import { buildLoop, compareFloats, compareIntegers } from "../../../dialect/rewrite.ts";
import { integerRange } from "../../../dialect/scalars.ts";
import { BOOL, bitWidth, F64, intType, isFloat, isUnsigned, signless, type Type } from "../../../dialect/types.ts";
import type { LoopBuilder } from "./loop-builder.ts";

export interface Fold {
  readonly initial: readonly Value[];
  /** The state after one more element. */
  step(state: readonly Value[], element: Value): readonly Value[];
  /** The state after a run of elements, where that is more than so many steps. */
  run?(state: readonly Value[], count: Value, elementAt: (index: Value) => Value): readonly Value[];
  finish(state: readonly Value[]): Value;
}

const ANY_ORDER = { fastmath: opaqueAttr("#arith.fastmath<reassoc>") };

const retype = (b: LoopBuilder, value: Value, type: Type): Value =>
  value.type === type ? value : b.value("nadyaCore.reinterpret", [value], undefined, type);

/** A fold by one op on the elements' own bits. */
export function plainFold(b: LoopBuilder, kind: Reduction, type: Type): Fold {
  const sign = isUnsigned(type) || type === BOOL ? "ui" : "si";
  const [low, high] = isFloat(type) ? [-Infinity, Infinity] : integerRange(type);
  const rules: Partial<Record<Reduction, [OpName, number | bigint]>> = {
    sum: [isFloat(type) ? "arith.addf" : "arith.addi", 0],
    max: [isFloat(type) ? "arith.maximumf" : `arith.max${sign}`, low],
    min: [isFloat(type) ? "arith.minimumf" : `arith.min${sign}`, high],
    all: ["arith.andi", 1],
    any: ["arith.ori", 0],
  };
  const [name, start] = rules[kind] as [OpName, number | bigint];
  const bits = (value: Value): Value => retype(b, value, signless(type));
  return {
    initial: [b.constant(start, type)],
    step: ([state], element) => [retype(b, b.value(name, [bits(state), bits(element)]), type)],
    finish: ([state]) => state,
  };
}

/** Short runs are summed in the elements' own type and any order; the runs in `f64`, with the rounding errors kept. */
function floatSum(b: LoopBuilder, type: Type): Fold {
  const { level, vectorBits } = b.options;
  const length = b.constant(level < 2 ? SUM_RUN : vectorBits * (type === F64 ? 8 : 2));
  const [plus, minus] = (["arith.addf", "arith.subf"] as const).map(
    (name) => (x: Value, y: Value) => b.value(name, [x, y]),
  );
  const step = ([total, error]: readonly Value[], part: Value): Value[] => {
    if (type !== F64) return [plus(total, b.value("arith.extf", [part], undefined, F64))];
    const sum = plus(total, part);
    const taken = minus(sum, total);
    return [sum, plus(error, plus(minus(total, minus(sum, taken)), minus(part, taken)))];
  };
  return {
    initial: Array.from({ length: type === F64 ? 2 : 1 }, () => b.constant(0, F64)),
    step,
    run(state, count, elementAt) {
      const runs = b.value("arith.divui", [b.add(count, b.value("arith.subi", [length, b.constant(1)])), length]);
      return buildLoop(b, b.constant(0), runs, state, (run, carried) => {
        const start = b.multiply(run, length);
        const end = b.value("arith.minsi", [b.add(start, length), count]);
        const [part] = buildLoop(b, start, end, [b.constant(0, type)], (index, [sum]) => [
          b.value("arith.addf", [sum, elementAt(index)], level < 2 ? undefined : ANY_ORDER),
        ]);
        return step(carried, part);
      });
    },
    // An infinite total has a NaN for its error.
    finish: ([total, error]) =>
      error
        ? b.select(compareFloats(b, "ord", error, error), plus(total, error), total)
        : b.value("arith.truncf", [total], undefined, type),
  };
}

/**
 * Floats are compared by their bits, as integers. The largest without a sign is the highest signed integer, a NaN
 * included. If all have a sign, it is the lowest; and a NaN with a sign is the highest unsigned one. `min` mirrors this.
 */
function floatExtreme(b: LoopBuilder, kind: "max" | "min", type: Type): Fold {
  const integers = intType(bitWidth(type));
  const bitsOf = (x: Value): Value => b.value("arith.bitcast", [x], undefined, integers);
  const [low, high] = integerRange(integers).map((bound) => b.constant(bound, integers));
  const zero = b.constant(0, integers);
  const ops = ["arith.maxsi", "arith.maxui", kind === "max" ? "arith.minsi" : "arith.minui"] as const;
  return {
    initial: [low, zero, kind === "max" ? high : b.constant(-1, integers)],
    step(state, element) {
      const bits = bitsOf(element);
      return ops.map((name, index) => b.value(name, [state[index], bits]));
    },
    finish([signed, unsigned, nearest]) {
      const [farthest, opposite] = kind === "max" ? [signed, unsigned] : [unsigned, signed];
      const hasSide = compareIntegers(b, kind === "max" ? "sge" : "slt", farthest, zero);
      const [extreme, other] = [b.select(hasSide, farthest, nearest), opposite].map((bits) =>
        b.value("arith.bitcast", [bits], undefined, type),
      );
      return b.select(compareFloats(b, "uno", other, other), other, extreme);
    },
  };
}

/** The position of the first extreme, or of the first NaN. */
function extremePosition(b: LoopBuilder, kind: "max" | "min", type: Type): Fold {
  const [start] = plainFold(b, kind, type).initial;
  const isBetter = (x: Value, best: Value): Value => {
    if (isFloat(type))
      return b.all([compareFloats(b, kind === "max" ? "ugt" : "ult", x, best), compareFloats(b, "ord", best, best)]);
    return compareIntegers(
      b,
      `${isUnsigned(type) || type === BOOL ? "u" : "s"}${kind === "max" ? "gt" : "lt"}`,
      x,
      best,
    );
  };
  return {
    initial: [retype(b, start, signless(type)), b.constant(0), b.constant(0)],
    step([best, found, position], element) {
      const x = retype(b, element, signless(type));
      const better = isBetter(x, best);
      return [b.select(better, x, best), b.select(better, position, found), b.add(position, b.constant(1))];
    },
    finish: ([, found]) => found,
  };
}

export function foldFor(b: LoopBuilder, kind: Reduction, type: Type): Fold {
  if (kind === "argmax" || kind === "argmin") return extremePosition(b, kind === "argmax" ? "max" : "min", type);
  if (!isFloat(type)) return plainFold(b, kind, type);
  return kind === "sum" ? floatSum(b, type) : floatExtreme(b, kind as "max" | "min", type);
}
