// What the rarer ops of the arith and math dialects stand for.

import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/graph.ts";
import { buildLoop, compareIntegers } from "../ir/rewrite.ts";
import { bitWidth, F64, intType, shapedLike, signless } from "../ir/types.ts";
import type { OpName } from "../ops/table.ts";
import type { Expansion } from "./expand.ts";
import { applyScalar, convert } from "./scalars.ts";

const both =
  (b: Builder, name: OpName) =>
  (x: Value, y: Value | number | bigint): Value =>
    b.value(name, [x, typeof y === "object" ? y : b.uniform(y, x.type)]);

/** The quotient, and one further from 0 if something remains and the signs are as `away` says. */
const roundedQuotient =
  (away: "slt" | "sge", step: OpName): Expansion =>
  (b, { operands: [x, y] }) => {
    const zero = b.uniform(0, x.type);
    const [quotient, rest] = [b.value("arith.divsi", [x, y]), b.value("arith.remsi", [x, y])];
    const moves = b.value("arith.andi", [
      compareIntegers(b, "ne", rest, zero),
      compareIntegers(b, away, b.value("arith.xori", [x, y]), zero),
    ]);
    return [b.value("arith.select", [moves, both(b, step)(quotient, 1), quotient])];
  };

/** The upper half of a product without signs, from the products of half words. */
function upperProduct(b: Builder, x: Value, y: Value): Value {
  const half = bitWidth(x.type) >> 1;
  if (half === 0) return b.uniform(0, x.type);
  const [add, times] = [both(b, "arith.addi"), both(b, "arith.muli")];
  const low = (value: Value): Value => both(b, "arith.andi")(value, (1n << BigInt(half)) - 1n);
  const high = (value: Value): Value => both(b, "arith.shrui")(value, half);
  const first = add(times(high(x), low(y)), high(times(low(x), low(y))));
  const second = add(times(low(x), high(y)), low(first));
  return add(add(times(high(x), high(y)), high(first)), high(second));
}

const toInteger =
  (unsigned: boolean): Expansion =>
  (b, { operands: [x], result: { type } }) => {
    // Out of range the result is open, so the nearest will do.
    const wide = b.value("nadyaCore.saturate", [x], undefined, shapedLike(type, intType(64, unsigned)));
    const bits = b.retype(wide, signless(wide.type));
    return [bits.type === type ? bits : b.value("arith.trunci", [bits], undefined, type)];
  };

export const ARITHMETIC_EXPANSIONS = {
  "arith.ceildivsi": roundedQuotient("sge", "arith.addi"),
  "arith.floordivsi": roundedQuotient("slt", "arith.subi"),
  "arith.ceildivui": (b, { operands: [x, y] }) => {
    const [zero, quotient] = [b.uniform(0, x.type), b.value("arith.divui", [x, y])];
    return [
      b.value("arith.select", [
        compareIntegers(b, "ne", b.value("arith.remui", [x, y]), zero),
        both(b, "arith.addi")(quotient, 1),
        quotient,
      ]),
    ];
  },
  "arith.fptosi": toInteger(false),
  "arith.fptoui": toInteger(true),
  "arith.addui_extended": (b, { operands: [x, y] }) => {
    const sum = b.value("arith.addi", [x, y]);
    return [sum, compareIntegers(b, "ult", sum, x)];
  },
  "arith.mului_extended": (b, { operands: [x, y] }) => [b.value("arith.muli", [x, y]), upperProduct(b, x, y)],
  "arith.mulsi_extended": (b, { operands: [x, y] }) => {
    const ifNegative = (sign: Value, other: Value): Value =>
      b.value("arith.andi", [both(b, "arith.shrsi")(sign, bitWidth(x.type) - 1), other]);
    return [
      b.value("arith.muli", [x, y]),
      [ifNegative(x, y), ifNegative(y, x)].reduce(both(b, "arith.subi"), upperProduct(b, x, y)),
    ];
  },
  "math.absi": (b, { operands, result }) => [applyScalar(b, "abs", operands, result.type)],
  "math.rsqrt": (b, { operands: [x] }) => [b.value("arith.divf", [b.uniform(1, x.type), b.value("math.sqrt", [x])])],
  "math.fpowi": (b, { operands: [base, power], result: { type } }) => {
    const wide = shapedLike(type, F64);
    return [
      convert(
        b,
        b.value("math.powf", [convert(b, base, wide), b.value("arith.sitofp", [power], undefined, wide)]),
        type,
      ),
    ];
  },
  "math.ipowi": (b, { operands: [base, power] }) => {
    const [zero, one] = [0, 1].map((number) => b.uniform(number, base.type));
    const [product] = buildLoop(
      b,
      b.constant(0),
      b.constant(bitWidth(base.type)),
      [one, base, power],
      (_, [sofar, square, bits]) => [
        b.value("arith.select", [
          compareIntegers(b, "ne", b.value("arith.andi", [bits, one]), zero),
          b.value("arith.muli", [sofar, square]),
          sofar,
        ]),
        b.value("arith.muli", [square, square]),
        b.value("arith.shrui", [bits, one]),
      ],
    );
    // A negative power is a whole number only of 1 and of -1.
    const isFraction = b.value("arith.andi", [
      compareIntegers(b, "slt", power, zero),
      compareIntegers(b, "ne", applyScalar(b, "abs", [base], base.type), one),
    ]);
    return [b.value("arith.select", [isFraction, zero, product])];
  },
} satisfies Partial<Record<OpName, Expansion>>;
