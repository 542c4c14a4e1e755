// The code that orders two values of one type, part by part: -1, 0 or 1, or 2 if a NaN decides.

import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/graph.ts";
import { buildIf, buildWhile, compareIntegers } from "../ir/rewrite.ts";
import {
  BOOL,
  contentType,
  functionType,
  I32,
  isFloat,
  isScalar,
  isUnsigned,
  refType,
  signless,
  UNIT,
} from "../ir/types.ts";
import { FLOAT_PREDICATES } from "../ops/syntaxes.ts";
import type { OpName } from "../ops/table.ts";
import { elementAt, fieldOf, type Helpers, lengthOf, payloadOf } from "./parts.ts";
import { applyScalar } from "./scalars.ts";

function compareScalars(builder: Builder, ...operands: [Value, Value]): Value {
  const { type } = operands[0];
  const [a, b] = operands.map((value) =>
    isUnsigned(type) ? builder.value("nadyaCore.reinterpret", [value], undefined, signless(type)) : value,
  );
  const sign = isUnsigned(type) || type === BOOL ? "u" : "s";
  const holds = (relation: "lt" | "gt" | "eq"): Value =>
    isFloat(type)
      ? builder.value("arith.cmpf", [a, b], { predicate: FLOAT_PREDICATES.indexOf(`o${relation}`) })
      : compareIntegers(builder, relation === "eq" ? "eq" : `${sign}${relation}`, a, b);
  return (["lt", "eq", "gt"] as const).reduce(
    (otherwise, relation, index) =>
      builder.value("arith.select", [holds(relation), builder.constant(index - 1, I32), otherwise]),
    builder.constant(2, I32),
  );
}

export interface Comparer {
  readonly helpers: Helpers;
  /** What its functions are called. */
  readonly purpose: string;
  /** The order of two places whose type has one of its own. */
  readonly written?: (builder: Builder, left: Value, right: Value) => Value | undefined;
}

export function compareParts(builder: Builder, comparer: Comparer, left: Value, right: Value): Value {
  const written = comparer.written?.(builder, left, right);
  if (written) return written;
  const type = contentType(left.type);
  const both = (name: OpName): [Value, Value] => [builder.value(name, [left]), builder.value(name, [right])];
  if (isScalar(type)) return compareScalars(builder, ...both("nadyaCore.copy"));
  if (type.kind === "complex")
    return builder.value("arith.select", [
      applyScalar(builder, "==", both("nadyaCore.copy"), BOOL),
      builder.constant(0, I32),
      builder.constant(2, I32),
    ]);
  if (type.kind === "string") return builder.value("nadyaCore.compare", both("nadyaCore.read"));
  if (type.kind === "ref") return compareParts(builder, comparer, ...both("nadyaCore.access"));
  const symbol = comparer.helpers.symbol(
    comparer.purpose,
    type,
    functionType([refType(type), refType(type)], [I32]),
    builder.loc,
    (inner, args) => {
      const [a, b] = args.map((arg) => inner.value("nadyaCore.access", [arg]));
      inner.create("func.return", [buildComparison(inner, comparer, a, b)]);
    },
  );
  return builder.call(symbol, both("nadyaCore.borrow")).result;
}

/** Stops at the first difference. */
function buildComparison(builder: Builder, comparer: Comparer, left: Value, right: Value): Value {
  const { facts } = builder.module;
  const type = contentType(left.type);
  const same = builder.constant(0, I32);
  const isUndecided = (order: Value): Value => compareIntegers(builder, "eq", order, same);
  const then = (order: Value, goesOn: Value, next: () => Value): Value =>
    buildIf(
      builder,
      goesOn,
      () => [next()],
      () => [order],
    )[0];
  const byPart = (partOf: (place: Value) => Value): Value =>
    compareParts(builder, comparer, partOf(left), partOf(right));

  if (type.kind === "union") {
    const [a, b] = [left, right].map((place) => builder.value("nadyaCore.which", [place]));
    const byCase = compareScalars(builder, a, b);
    const isIn = (index: number): Value =>
      builder.value("arith.andi", [
        isUndecided(byCase),
        compareIntegers(builder, "eq", a, builder.constant(index, I32)),
      ]);
    return facts
      .fields(type)
      .reduce(
        (order, payload, index) =>
          payload === UNIT
            ? order
            : then(order, isIn(index), () => byPart((place) => payloadOf(builder, place, index))),
        byCase,
      );
  }
  if (type.kind !== "vec")
    return facts
      .fields(type)
      .reduce(
        (order, _, index) => then(order, isUndecided(order), () => byPart((place) => fieldOf(builder, place, index))),
        same,
      );
  const [a, b] = [lengthOf(builder, left), lengthOf(builder, right)];
  const common = builder.value("arith.minsi", [a, b]);
  const [, order] = buildWhile(
    builder,
    [builder.constant(0), same],
    ([index, sofar]) =>
      builder.value("arith.andi", [compareIntegers(builder, "slt", index, common), isUndecided(sofar)]),
    ([index]) => [
      builder.value("arith.addi", [index, builder.constant(1)]),
      byPart((place) => elementAt(builder, place, index)),
    ],
  );
  return then(order, isUndecided(order), () => compareScalars(builder, a, b));
}
