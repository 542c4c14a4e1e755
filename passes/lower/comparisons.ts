// The code that orders two values of one type, part by part: -1, 0 or 1, or 2 if a NaN decides.

import type { Builder } from "../../dialect/builder.ts";
import { Block, type Value } from "../../dialect/ir.ts";
import { FLOAT_PREDICATES } from "../../dialect/ops/syntaxes.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import { buildLoop, compareIntegers } from "../../dialect/rewrite.ts";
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
} from "../../dialect/types.ts";
import { elementAt, fieldOf, forCase, type Helpers, lengthOf, payloadOf } from "./parts.ts";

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

export function compareParts(builder: Builder, helpers: Helpers, left: Value, right: Value): Value {
  const type = contentType(left.type);
  const both = (name: OpName): [Value, Value] => [builder.value(name, [left]), builder.value(name, [right])];
  if (isScalar(type)) return compareScalars(builder, ...both("nadyaCore.copy"));
  if (type.kind === "string") return builder.value("nadyaCore.compare", both("nadyaCore.read"));
  if (type.kind === "ref") return compareParts(builder, helpers, ...both("nadyaCore.access"));
  const symbol = helpers.symbol(
    "compare",
    type,
    functionType([refType(type), refType(type)], [I32]),
    builder.loc,
    (inner, args) => {
      const [a, b] = args.map((arg) => inner.value("nadyaCore.access", [arg]));
      buildComparison(inner, helpers, a, b);
      inner.create("func.return", [inner.constant(0, I32)]);
    },
  );
  return builder.call(symbol, both("nadyaCore.borrow")).result;
}

/** Returns at the first difference, and goes on if there is none. */
function buildComparison(builder: Builder, helpers: Helpers, left: Value, right: Value): void {
  const type = contentType(left.type);
  const decideBy = (order: Value): void => {
    const [differs, same] = [new Block(), new Block()];
    builder.branchIf(compareIntegers(builder, "ne", order, builder.constant(0, I32)), differs, same);
    builder.enter(differs);
    builder.create("func.return", [order]);
    builder.enter(same);
  };
  const byPart = (partOf: (place: Value) => Value): void =>
    decideBy(compareParts(builder, helpers, partOf(left), partOf(right)));
  if (type.kind === "union") {
    decideBy(
      compareScalars(builder, builder.value("nadyaCore.which", [left]), builder.value("nadyaCore.which", [right])),
    );
    forCase(
      builder,
      left,
      (payload) => payload !== UNIT,
      (index) => byPart((place) => payloadOf(builder, place, index)),
    );
  } else if (type.kind === "vec") {
    const [a, b] = [lengthOf(builder, left), lengthOf(builder, right)];
    buildLoop(builder, builder.constant(0), builder.value("arith.minsi", [a, b]), [], (index) =>
      byPart((place) => elementAt(builder, place, index)),
    );
    decideBy(compareScalars(builder, a, b));
  } else
    for (const index of builder.module.facts.fields(type).keys()) byPart((place) => fieldOf(builder, place, index));
}
