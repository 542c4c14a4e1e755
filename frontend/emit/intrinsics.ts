// Emits the built-in functions that are not about tensors.

import { MAX_SPELLED_OUT } from "../../dialect/expansions/expand.ts";
import { COMPARISONS } from "../../dialect/expansions/operators.ts";
import { convert, toIndex } from "../../dialect/expansions/scalars.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { buildIf, compareIntegers } from "../../dialect/ir/rewrite.ts";
import {
  bitWidth,
  displayType,
  I32,
  INDEX,
  intType,
  isFloat,
  type Type,
  tupleType,
  UNIT,
} from "../../dialect/ir/types.ts";
import { FAILURE, SUCCESS } from "../check/question.ts";
import { type Expr, type ExprOf, type IntrinsicName, isFromEnd, isPlace, settled } from "../check/tree.ts";
import { ARRAY_INTRINSICS } from "./arrays.ts";
import type { Emitter, Locator, MaybeResult } from "./emitter.ts";
import { INDEX_INTRINSICS } from "./expansions.ts";
import { constantsOf, emitAll, emitOperand, emitValue, holding } from "./expressions.ts";
import { countFromEnd, emitIndices } from "./indices.ts";
import { matmul } from "./matmul.ts";
import { prepare, usePlace } from "./places.ts";
import { REDUCTION_INTRINSICS } from "./reductions.ts";
import { TENSOR_INTRINSICS } from "./tensor-intrinsics.ts";
import { compareWritten, reachesWritten, showWritten } from "./written-traits.ts";

export type Intrinsic = (e: Emitter, args: readonly Expr[], type: Type, expr: ExprOf<"intrinsic">) => MaybeResult;

export function emitIntrinsic(e: Emitter, expr: ExprOf<"intrinsic">): MaybeResult {
  const { name, args } = expr;
  intrinsics ??= allIntrinsics();
  if (!COMPARISONS.has(name)) return intrinsics[name as IntrinsicName](e, args, e.lower(expr.type), expr);
  const trait = name === "==" || name === "!=" ? "Eq" : "Ord";
  if (!reachesWritten(e.instances, e.lower(args[0].type), trait))
    return compareValues(e, name, ...(emitAll(e, args, emitOperand) as [Value, Value]));
  return testOrder(e, name, compareWritten(e, trait, ...(emitAll(e, args, lendOperand) as [Value, Value])));
}

/** A borrow of what `emitOperand` would give. A value with a written `Show` that cannot be copied is lent where it lies. */
function lendOperand(e: Emitter, source: Expr): Value {
  const expr = settled(source);
  const type = e.lower(expr.type);
  const staysPut =
    (expr.kind === "access" && expr.implicit) ||
    (isPlace(expr) && !e.facts.isCopyable(type) && e.instances.writtenMethod(type, "Show"));
  return e.at(expr.loc, () => e.borrow(staysPut ? prepare(e, expr)() : e.push(emitValue(e, expr)), false));
}

export const compareValues = (e: Emitter, operator: string, left: Value, right: Value): Value =>
  testOrder(e, operator, e.value("nadyaCore.compare", [left, right]));

function testOrder(e: Emitter, operator: string, order: Value): Value {
  // The order is -1, 0 or 1, or 2 where a NaN decides, which only `!=` accepts.
  const tests = {
    "==": ["eq", 0],
    "!=": ["ne", 0],
    "<": ["slt", 0],
    "<=": ["sle", 0],
    ">": ["eq", 1],
    ">=": ["ule", 1],
  } as const;
  const [predicate, bound] = tests[operator as keyof typeof tests];
  return compareIntegers(e, predicate, order, e.constant(bound, I32));
}

const writtenText = (e: Emitter, source: Expr): Value | undefined =>
  reachesWritten(e.instances, e.lower(source.type), "Show") ? showWritten(e, lendOperand(e, source)) : undefined;

const printing =
  (stderr: boolean): Intrinsic =>
  (e, [source]) => {
    const expr = settled(source);
    const shown = writtenText(e, source);
    if (shown) return void e.create("nadyaCore.print", [shown], { stderr });
    // Even a number's borrow is printed as such, so that its owner lives until the text is written.
    const isLent = expr.kind === "access" && expr.implicit && e.facts.isTrivial(e.lower(expr.type));
    const value = isLent ? e.at(expr.loc, () => e.borrow(prepare(e, expr)(), false)) : emitOperand(e, source);
    // `print(e)` is `toStr(e)` first, so an r-value's written drop runs before the line appears.
    const diesFirst = e.facts.dropRunsCode(value.type) && !value.definedBy("nadyaCore.read");
    e.create("nadyaCore.print", [diesFirst ? e.value("nadyaCore.format", [value]) : value], { stderr });
  };

const formatting =
  (scientific: boolean): Intrinsic =>
  (e, [source, digits]) =>
    e.value("nadyaCore.format", [emitOperand(e, source), ...(digits ? emitIndices(e, digits) : [])], { scientific });

const take = (e: Emitter, source: Expr): Value =>
  isPlace(source) && settled(source).kind !== "error"
    ? e.value("nadyaCore.move", [prepare(e, source)()])
    : emitValue(e, source);

function hasElement(source: Expr): boolean {
  const expr = settled(source);
  return expr.kind === "element" || ((expr.kind === "field" || expr.kind === "access") && hasElement(expr.base));
}

function emitSwap(e: Emitter, args: readonly Expr[]): void {
  const targets = args
    .map(settled)
    .map((arg) => (arg.kind === "borrow" && isPlace(arg.target) ? arg.target : undefined));
  // Two elements may be swapped although their borrows would clash, so those are named and not borrowed.
  const places: Locator[] = targets.every((target) => target && hasElement(target))
    ? targets.map((target) => prepare(e, target as Expr, true))
    : emitAll(e, args).map((reference) => () => e.value("nadyaCore.access", [reference]));
  e.create(
    "nadyaCore.swap",
    places.map((locate) => locate()),
  );
}

/** `concat` appends to its left operand, so one behind a borrow is copied, but only once the right one is there. */
function emitConcat(e: Emitter, [leftSource, rightSource]: readonly Expr[]): Value {
  const left = settled(leftSource);
  const isLent = left.kind === "access" && left.implicit;
  const first = isLent ? e.at(left.loc, () => e.borrow(prepare(e, left)(), false)) : emitValue(e, left);
  const right = holding(e, first, () => emitOperand(e, rightSource));
  const owned = isLent ? e.at(left.loc, () => usePlace(e, e.value("nadyaCore.access", [first]))) : first;
  return e.value(right.definedBy("nadyaCore.read") ? "nadyaCore.concat" : "nadyaCore.append", [owned, right]);
}

/** A method of `vec`: its receiver is located after the arguments are evaluated. */
const vecMethod =
  (emitCall: (e: Emitter, target: Locator, args: Value[], type: Type) => MaybeResult): Intrinsic =>
  (e, [receiver, ...args], type, { name }) => {
    const target = prepare(e, receiver, true);
    const isPosition = (at: number): boolean => name !== "vec.push" && !(name === "vec.insert" && at === 1);
    const values = emitAll(e, args).map((value, at) =>
      isPosition(at) && isFromEnd(args[at]) ? countFromEnd(e, target(), toIndex(e, value), 0) : value,
    );
    return emitCall(e, target, values, type);
  };

const lengthOf = (e: Emitter, target: Locator): Value => e.value("nadyaCore.dim", [target()], { axis: 0 });

let intrinsics: Readonly<Record<IntrinsicName, Intrinsic>> | undefined;

/** The other tables' files import this one, so they are joined only once all are loaded. */
const allIntrinsics = (): Readonly<Record<IntrinsicName, Intrinsic>> => ({
  ...TENSOR_INTRINSICS,
  ...REDUCTION_INTRINSICS,
  ...ARRAY_INTRINSICS,
  matmul,
  ...INDEX_INTRINSICS,
  print: printing(false),
  eprint: printing(true),
  toStr: (e, args, ...rest) => writtenText(e, args[0]) ?? formatting(false)(e, args, ...rest),
  plainText: formatting(false),
  toSci: formatting(true),
  concat: emitConcat,
  assert: (e, args) => {
    const [holds, text] = emitAll(e, args, emitOperand);
    if (!text) e.check(holds, "assertion failed");
    else
      buildIf(
        e,
        holds,
        () => {},
        () => void e.create("nadyaCore.panic", [text]),
      );
  },
  panic: (e, [text], _, { type }) => {
    const cause = emitOperand(e, text);
    e.create("nadyaCore.panic", [cause]);
    return e.unreachableValue(type);
  },
  copy: (e, [source], type) =>
    type.kind === "ref" && type.mutable && isPlace(source)
      ? e.value("nadyaCore.copy", [prepare(e, source)()])
      : emitValue(e, source),
  move: (e, [source]) => take(e, source),
  drop: (e, [source]) => e.discard(take(e, source)),
  swap: emitSwap,
  replace: (e, args) => {
    const [reference, value] = emitAll(e, args);
    return e.value("nadyaCore.replace", [e.value("nadyaCore.access", [reference]), value]);
  },
  asMutable: (e, [source], type) => e.value("nadyaCore.reinterpret", [emitValue(e, source)], undefined, type),
  bound: (e, [source], type) => {
    if (e.facts.isCopyable(type)) return emitValue(e, source);
    e.diagnostics.error(
      "not-copyable",
      e.loc,
      `a bound argument is copied at each call, and \`${displayType(type)}\` is move-only`,
      {
        help: "give all the arguments at once, or write a `lambda` that captures it",
      },
    );
    e.instances.hasBrokenType = true;
    return e.value("nadyaCore.blank", [], undefined, type);
  },
  toBits: (e, [source], type) => {
    const value = emitValue(e, source);
    const bits = isFloat(value.type)
      ? e.value("arith.bitcast", [value], undefined, intType(bitWidth(value.type)))
      : value;
    return convert(e, bits, type);
  },
  fromBits: (e, [source], type) => {
    const bits = emitValue(e, source);
    return isFloat(type)
      ? e.value("arith.bitcast", [convert(e, bits, intType(bitWidth(type)))], undefined, type)
      : convert(e, bits, type);
  },
  vec: (e, elements, type) => {
    const table = elements.length > MAX_SPELLED_OUT && constantsOf(e, elements);
    if (table) return e.value("nadyaCore.vec_new", [], { values: table }, type);
    const values = emitAll(e, elements);
    const empty = e.value("nadyaCore.vec_new", [], { capacity: values.length || undefined }, type);
    if (values.length === 0) return empty;
    const place = e.push(empty, { mut: true });
    for (const [position, value] of values.entries()) e.create("nadyaCore.vec_push", [place, value], { position });
    return e.value("nadyaCore.move", [place]);
  },
  "vec.push": vecMethod((e, target, [value]) => void e.create("nadyaCore.vec_push", [target(), value])),
  "vec.insert": vecMethod(
    (e, target, [index, value]) => void e.create("nadyaCore.vec_insert", [target(), toIndex(e, index), value]),
  ),
  "vec.remove": vecMethod((e, target, [index]) => e.value("nadyaCore.vec_remove", [target(), toIndex(e, index)])),
  "vec.swap": vecMethod((e, target, indices) => {
    e.create(
      "nadyaCore.swap",
      indices.map((index) => e.value("nadyaCore.element", [target(), toIndex(e, index)])),
    );
  }),
  "vec.clear": (e, [receiver]) => {
    const empty = e.value("nadyaCore.vec_new", [], undefined, e.lower(receiver.type));
    e.discard(e.value("nadyaCore.replace", [prepare(e, receiver, true)(), empty]));
  },
  "vec.pop": vecMethod((e, target, _, type) => {
    const last = e.value("arith.subi", [lengthOf(e, target), e.constant(1, INDEX)]);
    const option = (index: number, parts: Value[]): Value[] => [
      e.value("nadyaCore.wrap", [e.aggregate(parts[0] ? tupleType([parts[0].type]) : UNIT, parts)], { index }, type),
    ];
    const some = (): Value[] => option(SUCCESS, [e.value("nadyaCore.vec_remove", [target(), last])]);
    return buildIf(e, compareIntegers(e, "sge", last, e.constant(0)), some, () => option(FAILURE, []))[0];
  }),
});
