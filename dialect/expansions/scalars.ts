// Builds the operators and conversions of scalars and SIMD vectors, as `arith` and `math` ops.

import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/graph.ts";
import { compareFloats, compareIntegers } from "../ir/rewrite.ts";
import {
  BOOL,
  bitWidth,
  I32,
  I64,
  INDEX,
  intType,
  isFloat,
  isHalf,
  isUnsigned,
  laneType,
  shapedLike,
  signless,
  type Type,
  widened,
} from "../ir/types.ts";
import { constantOf, integerRange } from "../meaning/scalars.ts";
import { FAST_MATH } from "../ops/scalars.ts";
import { INTEGER_PREDICATES } from "../ops/syntaxes.ts";
import type { OpName } from "../ops/table.ts";
import { applyToComplex, makeComplex, partsOf } from "./complex.ts";
import { COMPARISONS, OPERATORS, type Operator } from "./operators.ts";

export function spread(e: Builder, value: Value, like: Type): Value {
  if (like.kind !== "vector" || value.type.kind === "vector") return value;
  return e.value("nadyaCore.splat", [value], undefined, shapedLike(like, value.type));
}

export const toIndex = (e: Builder, value: Value): Value => convert(e, value, INDEX);

/** `cast<T>`: integers wrap, floats saturate, and `bool` is 0 or 1. */
export function convert(e: Builder, value: Value, to: Type): Value {
  const from = value.type;
  if (from === to) return value;
  const cast = (name: OpName, operand: Value, type: Type): Value => e.value(name, [operand], undefined, type);
  const wide = shapedLike(to, I64);
  if (to.kind === "complex") {
    const [real, imaginary = e.constant(0, to.element)] = partsOf(e, value);
    return makeComplex(e, convert(e, real, to.element), convert(e, imaginary, to.element));
  }
  if (isHalf(from) && isHalf(to)) return convert(e, convert(e, value, widened(from)), to);
  if (laneType(to) === BOOL) return applyScalar(e, "!=", [value, e.uniform(0, from)], to);
  if (isFloat(from))
    return cast(
      !isFloat(to) ? "nadyaCore.saturate" : bitWidth(from) < bitWidth(to) ? "arith.extf" : "arith.truncf",
      value,
      to,
    );
  const bits = e.retype(value, signless(from));
  const isSigned = !isUnsigned(from) && laneType(from) !== BOOL;
  if (laneType(from) === INDEX)
    return isFloat(to)
      ? convert(e, cast("arith.index_cast", bits, wide), to)
      : e.retype(cast("arith.index_cast", bits, signless(to)), to);
  if (laneType(to) === INDEX) return cast(isSigned ? "arith.index_cast" : "arith.index_castui", bits, to);
  if (isFloat(to)) return cast(isSigned ? "arith.sitofp" : "arith.uitofp", bits, to);
  if (bitWidth(from) === bitWidth(to)) return e.retype(bits, to);
  return e.retype(
    cast(bitWidth(from) > bitWidth(to) ? "arith.trunci" : isSigned ? "arith.extsi" : "arith.extui", bits, signless(to)),
    to,
  );
}

/** `bitcast<T>`, between numbers of one size. */
function keepBits(e: Builder, value: Value, to: Type): Value {
  const carrier = (type: Type): Type => (isFloat(type) ? type : shapedLike(type, intType(bitWidth(type))));
  const bits = convert(e, value, carrier(value.type));
  return convert(e, bits.type === carrier(to) ? bits : e.value("arith.bitcast", [bits], undefined, carrier(to)), to);
}

/** Applies an operator or a conversion of `operators.ts` to numbers or vectors. */
export function applyScalar(e: Builder, name: string, operands: readonly Value[], result: Type, fast = false): Value {
  if (name === "cast") return convert(e, operands[0], result);
  if (name === "bitcast") return keepBits(e, operands[0], result);
  const type = operands[operands.length - 1].type;
  const args = operands.map((operand) => spread(e, e.retype(operand, signless(operand.type)), result));
  if (name === "select") return e.retype(e.value("arith.select", args), result);
  if (/^(complex|real|imag|conj|angle)$/.test(name) || args.some((arg) => arg.type.kind === "complex"))
    return applyToComplex(e, name, args, fast);
  if (isFloat(type)) return applyToFloats(e, name, args, fast);
  return e.retype(applyToIntegers(e, name, args, isUnsigned(type) || laneType(type) === BOOL), result);
}

function applyToFloats(e: Builder, name: string, args: readonly Value[], fast: boolean): Value {
  const predicate = COMPARISONS.get(name);
  if (predicate) return compareFloats(e, predicate === "ne" ? "une" : `o${predicate}`, args[0], args[1]);
  if (name === "isNan") return compareFloats(e, "uno", args[0], args[0]);
  const isRelaxed = fast && "+-*/".includes(name);
  return e.value(OPERATORS.get(name)?.float as OpName, args, { fastmath: isRelaxed && FAST_MATH });
}

function applyToIntegers(e: Builder, name: string, [a, b, c]: readonly Value[], unsigned: boolean): Value {
  const { type } = a;
  const predicate = COMPARISONS.get(name);
  if (predicate) {
    const keyword = predicate === "eq" || predicate === "ne" ? predicate : (unsigned ? "u" : "s") + predicate;
    return e.value("arith.cmpi", [a, b], { predicate: INTEGER_PREDICATES.indexOf(keyword as never) });
  }
  const negated = (): Value => e.value("arith.subi", [e.uniform(0, type), a]);
  if (name === "negate") return negated();
  if (name === "abs") return unsigned ? a : e.value("arith.maxsi", [a, negated()]);
  if (name === "!") return e.value("arith.xori", [a, e.uniform(-1, type)]);
  if (name === "fma") return e.value("arith.addi", [e.value("arith.muli", [a, b]), c]);
  if (name === "/" || name === "%") checkDivision(e, a, b, unsigned);
  const right = name === "<<" || name === ">>" ? e.value("arith.andi", [b, e.uniform(bitWidth(type) - 1, type)]) : b;
  const operation = OPERATORS.get(name) as Operator;
  return e.value((unsigned ? operation.unsigned : operation.signed) as OpName, [a, right]);
}

function checkDivision(e: Builder, a: Value, b: Value, unsigned: boolean): void {
  const known = constantOf(b);
  const differs = (value: Value, from: bigint): Value => compareIntegers(e, "ne", value, e.uniform(from, value.type));
  if (known === undefined || known === 0n) e.check(inEveryLane(e, differs(b, 0n)), "division by zero");
  if (unsigned || (known !== undefined && known !== -1n)) return;
  const fits = e.value("arith.ori", [differs(a, integerRange(a.type)[0]), differs(b, -1n)]);
  e.check(inEveryLane(e, fits), "overflow in division: the smallest integer divided by -1");
}

function inEveryLane(e: Builder, mask: Value): Value {
  if (mask.type.kind !== "vector") return mask;
  const count = e.value("nadyaCore.sum_lanes", [convert(e, mask, shapedLike(mask.type, I32))]);
  return compareIntegers(e, "eq", count, e.constant(mask.type.lanes, I32));
}
