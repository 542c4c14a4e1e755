// The arithmetic of each reduction, in a form that LLVM can turn into vector code without fast math.
import { opaqueAttr } from "../../../dialect/ir/attributes.ts";
import type { Builder } from "../../../dialect/ir/builder.ts";
import type { Value } from "../../../dialect/ir/graph.ts";
import { compareFloats, compareIntegers } from "../../../dialect/ir/rewrite.ts";
import {
  BOOL,
  bitWidth,
  F64,
  I32,
  INDEX,
  intType,
  isFloat,
  isUnsigned,
  signless,
  type Type,
  tensorType,
} from "../../../dialect/ir/types.ts";
import { integerRange } from "../../../dialect/meaning/scalars.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { type Reduction, SUM_RUN } from "../../../dialect/ops/tensors.ts";
import type { LoopBuilder } from "./loop-builder.ts";

export interface Fold {
  readonly initial: readonly Value[];
  /** The state after one more element. */
  step(state: readonly Value[], element: Value): readonly Value[];
  /** Where it has this, each run of so many elements is folded apart, and only its result is a step. */
  readonly runs?: { readonly length: number; readonly fold: Fold };
  /** The state after many elements, where there is a faster way than so many steps. It cannot share its loop. */
  run?(state: readonly Value[], count: Value, elementAt: (index: Value) => Value): readonly Value[];
  finish(state: readonly Value[]): Value;
}

const ANY_ORDER = { fastmath: opaqueAttr("#arith.fastmath<reassoc>") };
/** The most elements that `argmax` keeps at a time, and the fewest for which that pays. */
const SEARCH_RUN = 512;
const SEARCH_LEAST = 16;

/** A fold by one op on the elements' own bits. */
export function plainFold(b: Builder, kind: Reduction, type: Type): Fold {
  const sign = isUnsigned(type) || type === BOOL ? "ui" : "si";
  const [low, high] = isFloat(type) ? [-Infinity, Infinity] : integerRange(type);
  const rules: Partial<Record<Reduction, [OpName, number | bigint]>> = {
    sum: [isFloat(type) ? "arith.addf" : "arith.addi", 0],
    prod: [isFloat(type) ? "arith.mulf" : "arith.muli", 1],
    max: [isFloat(type) ? "arith.maximumf" : `arith.max${sign}`, low],
    min: [isFloat(type) ? "arith.minimumf" : `arith.min${sign}`, high],
    all: ["arith.andi", 1],
    any: ["arith.ori", 0],
  };
  const [name, start] = rules[kind] as [OpName, number | bigint];
  const bits = (value: Value): Value => b.retype(value, signless(type));
  return {
    initial: [b.constant(start, type)],
    step: ([state], element) => [b.retype(b.value(name, [bits(state), bits(element)]), type)],
    finish: ([state]) => state,
  };
}

/** Short runs are summed in the elements' own type and any order; the runs in `f64`, with the rounding errors kept. */
function floatSum(b: LoopBuilder, type: Type): Fold {
  const { level, vectorBits } = b.options;
  const length = level < 2 ? SUM_RUN : vectorBits * (type === F64 ? 8 : 2);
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
    runs: {
      length,
      fold: {
        ...plainFold(b, "sum", type),
        step: ([sum], element) => [b.value("arith.addf", [sum, element], level < 2 ? undefined : ANY_ORDER)],
      },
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

/** An integer in the same order as the float, with both zeros alike and NaN as the extreme. */
function orderKey(b: LoopBuilder, kind: "max" | "min", x: Value): Value {
  const type = intType(bitWidth(x.type));
  const [low, high] = integerRange(type).map((bound) => b.constant(bound, type));
  const bits = b.value("arith.bitcast", [b.value("arith.addf", [x, b.constant(0, x.type)])], undefined, type);
  const signs = b.value("arith.shrsi", [bits, b.constant(bitWidth(type) - 1, type)]);
  const key = b.value("arith.xori", [bits, b.value("arith.andi", [signs, high])]);
  return b.select(compareFloats(b, "uno", x, x), kind === "max" ? high : low, key);
}

/**
 * The position of the first extreme, or of the first NaN. A run's keys are kept while their extreme is found, and
 * are searched only if that is the best so far. Both loops become vector code.
 */
function extremePosition(b: LoopBuilder, kind: "max" | "min", type: Type): Fold {
  const keyType = isFloat(type) ? intType(bitWidth(type)) : type;
  const extreme = plainFold(b, kind, keyType);
  const keyOf = (x: Value): Value => (isFloat(type) ? orderKey(b, kind, x) : x);
  const better = `${isUnsigned(type) || type === BOOL ? "u" : "s"}${kind === "max" ? "gt" : "lt"}` as const;
  const compare = (predicate: typeof better | "eq", x: Value, y: Value): Value =>
    compareIntegers(b, predicate, b.retype(x, signless(keyType)), b.retype(y, signless(keyType)));

  const step: Fold["step"] = ([best, found, position], element) => {
    const key = keyOf(element);
    const next = b.select(compare(better, key, best), position, found);
    return [...extreme.step([best], key), next, b.add(position, b.constant(1))];
  };
  const search: Fold["run"] = (state, count, elementAt) =>
    b.inRuns(state, count, SEARCH_RUN, ([best, found, position], start, end) => {
      const length = b.subtract(end, start);
      const keys = b.allocate([b.constant(SEARCH_RUN)], tensorType(keyType, 1), true);
      const [top] = b.nest([length], extreme.initial, ([offset], carried) => {
        const key = keyOf(elementAt(b.add(start, offset)));
        b.store(keys, offset, key);
        return extreme.step(carried, key);
      });
      const locate = (): Value[] => {
        const none = b.constant(SEARCH_RUN, I32);
        const [first] = b.nest([length], [none], ([offset], [earliest]) => {
          const own = b.value("arith.index_cast", [offset], undefined, I32);
          return [b.value("arith.minsi", [earliest, b.select(compare("eq", b.load(keys, offset), top), own, none)])];
        });
        return [top, b.add(position, b.value("arith.index_cast", [first], undefined, INDEX))];
      };
      const next = b.choose([compare(better, top, best)], locate, () => [best, found]);
      b.create("nadyaCore.drop", [keys]);
      return [...next, b.add(position, length)];
    });
  return {
    initial: [...extreme.initial, b.constant(0), b.constant(0)],
    step,
    run(state, count, elementAt) {
      const plain = (): readonly Value[] =>
        b.nest([count], state, ([index], carried) => step(carried, elementAt(index)));
      return b.options.level < 2
        ? plain()
        : b.byLeast(count, SEARCH_LEAST, () => search(state, count, elementAt), plain);
    },
    finish: ([, found]) => found,
  };
}

export function foldFor(b: LoopBuilder, kind: Reduction, type: Type): Fold {
  if (kind === "argmax" || kind === "argmin") return extremePosition(b, kind === "argmax" ? "max" : "min", type);
  if (!isFloat(type) || kind === "prod") return plainFold(b, kind, type);
  return kind === "sum" ? floatSum(b, type) : floatExtreme(b, kind as "max" | "min", type);
}
