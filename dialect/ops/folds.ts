// The simpler values that ops' results are known to equal. The declarations name these.

import type { Builder } from "../ir/builder.ts";
import type { Operation, Value } from "../ir/graph.ts";
import { BOOL, INDEX, isScalar, isUnsigned, rankOf } from "../ir/types.ts";
import { elementCount } from "../meaning/panics.ts";
import { constantOf, integerRange, type Scalar, scalarRuleOf } from "../meaning/scalars.ts";
import { INTEGER_PREDICATES } from "./syntaxes.ts";

/** The extent of some tensor, or a broadcast of a few such. */
function isExtent(extent: Value, depth = 3): boolean {
  const known = constantOf(extent);
  if (known !== undefined) return known >= 0 && known < 2 ** 60;
  const sides = depth > 0 ? extent.definedBy("nadyaCore.broadcast")?.operands : undefined;
  return extent.op?.name === "nadyaCore.dim" || sides?.every((side) => isExtent(side, depth - 1)) === true;
}

/** Whether a shape cannot be bad. The extents of different tensors may overflow together, even those of empty ones. */
export function isSoundShape(shape: readonly Value[]): boolean {
  const known = shape.map(constantOf);
  if (!known.includes(undefined)) return elementCount(known as bigint[]) !== undefined;
  const extents = shape.filter((_, axis) => known[axis] !== 1n);
  if (extents.length === 1) return isExtent(extents[0]);
  const dims = extents.map((extent) => extent.definedBy("nadyaCore.dim"));
  const [tensor] = dims[0]?.operands ?? [];
  const isOfTensor = (dim: Operation | undefined): boolean => dim !== undefined && dim.operands[0] === tensor;
  return (
    tensor?.type.kind === "tensor" &&
    dims.every(isOfTensor) &&
    new Set(dims.map((dim) => dim?.integer("axis"))).size === dims.length
  );
}

export const isEqual = (a: Value, b: Value): boolean =>
  a === b || (constantOf(a) !== undefined && constantOf(a) === constantOf(b));

/** `builder` stands before the op. */
export function fold(builder: Builder, op: Operation): Value | undefined {
  if (op.results.length !== 1 || op.operands.length === 0) return undefined;
  const { type } = op.result;
  const known = op.operands.map(constantOf);
  // A NaN's bits are the machine's business, and the last digit of `exp` and its kin is the C library's.
  const isExact =
    !op.name.startsWith("math.") &&
    !known.some(Number.isNaN) &&
    !(op.name === "nadyaCore.reinterpret" && isUnsigned(type));
  const value =
    isScalar(type) && isExact && !known.includes(undefined)
      ? scalarRuleOf(op)?.(...(known as [Scalar, Scalar, Scalar]))
      : undefined;
  return value !== undefined && !Number.isNaN(value)
    ? builder.constant(value, type)
    : op.definition.fold?.(builder, op);
}

export function foldSum(builder: Builder, { operands: [a, b] }: Operation): Value | undefined {
  const [x, y] = [a, b].map(constantOf) as (bigint | undefined)[];
  if (x !== undefined) return offsetBy(builder, b, x);
  return y === 0n || (y !== undefined && isOffset(a)) ? offsetBy(builder, a, y) : undefined;
}

export function foldDifference(builder: Builder, { operands: [a, b] }: Operation): Value | undefined {
  const y = constantOf(b);
  if (y !== undefined) return offsetBy(builder, a, -(y as bigint));
  return isScalar(a.type) && splitOffset(a)[0] === splitOffset(b)[0]
    ? builder.constant(splitOffset(a)[1] - splitOffset(b)[1], a.type)
    : undefined;
}

export function foldProduct(_: Builder, { operands: [a, b] }: Operation): Value | undefined {
  const [x, y] = [a, b].map(constantOf);
  return y === 1n || x === 0n ? a : x === 1n || y === 0n ? b : undefined;
}

export const foldQuotient = (_: Builder, { operands: [a, b] }: Operation): Value | undefined =>
  constantOf(b) === 1n ? a : undefined;

export function foldLogic({ operands: [a, b] }: Operation, neutral: bigint): Value | undefined {
  const [x, y] = a.type === BOOL ? [a, b].map(constantOf) : [];
  return x !== undefined ? (x === neutral ? b : a) : y !== undefined ? (y === neutral ? a : b) : undefined;
}

export const foldComparison = (builder: Builder, op: Operation): Value | undefined =>
  op.operands[0] === op.operands[1] && op.result.type === BOOL
    ? builder.constant(/eq|[lg]e/.test(INTEGER_PREDICATES[op.integer("predicate")]), BOOL)
    : undefined;

export function foldSelect(_: Builder, op: Operation): Value | undefined {
  const [condition, a, b] = op.operands;
  const known = constantOf(condition);
  return known !== undefined ? (known ? a : b) : a === b || isStretched(op) ? b : undefined;
}

export function foldReinterpret(
  _: Builder,
  { name, operands: [value], result: { type } }: Operation,
): Value | undefined {
  const source = value.definedBy(name)?.operands[0];
  return type.kind !== "fn" && source?.type === type ? source : undefined;
}

/** A loop's counter lies between its bounds, so it comes back unchanged from any type that holds both. */
export function foldCounterCast(_: Builder, { name, operands: [narrow], result }: Operation): Value | undefined {
  const counter = narrow.definedBy(name)?.operands[0];
  const loop = counter && !counter.op && counter.block.args[0] === counter ? counter.block.region?.op : undefined;
  const [low, high] = result.type === INDEX && loop?.name === "scf.for" ? integerRange(narrow.type) : [];
  const fits = (bound: Value): boolean =>
    bound.definedBy(name)?.operands[0].type === narrow.type ||
    ((constantOf(bound) as bigint) >= (low as bigint) && (constantOf(bound) as bigint) <= (high as bigint));
  return low !== undefined && loop?.operands.slice(0, 2).every(fits) ? counter : undefined;
}

export function foldBroadcast(_: Builder, { name, operands: [a, b] }: Operation): Value | undefined {
  const [x, y] = [a, b].map(constantOf);
  if (x === 1n) return b;
  if (x !== undefined || y === 1n || isEqual(a, b) || a.definedBy(name)?.operands.includes(b)) return a;
  return b.definedBy(name)?.operands.includes(a) ? b : undefined;
}

export const foldCount = (builder: Builder, { operands }: Operation): Value | undefined =>
  isSoundShape(operands) ? operands.reduce((a, b) => builder.value("arith.muli", [a, b])) : undefined;

export const foldFlatExtract = (builder: Builder, { operands }: Operation): Value | undefined =>
  rankOf(operands[0].type) === 1 ? builder.value("tensor.extract", operands) : undefined;

const isOffset = (value: Value): boolean => splitOffset(value)[0] !== value;

/** A value as another plus a constant. */
function splitOffset(value: Value): [Value, bigint] {
  const [base, addend] = value.definedBy("arith.addi")?.operands ?? [];
  const offset = addend && constantOf(addend);
  return offset === undefined ? [value, 0n] : [base, offset as bigint];
}

/** One form for `n - 2` and `n - 1 - 1`, so that the extents of slices are seen to be equal. */
function offsetBy(builder: Builder, value: Value, by: bigint): Value {
  const [base, offset] = splitOffset(value);
  return offset + by === 0n ? base : builder.value("arith.addi", [base, builder.constant(offset + by, value.type)]);
}

/** The index into an axis of extent 1 is 0, broadcast or not. */
function isStretched(select: Operation): boolean {
  const [own] = select.operands[0].definedBy("arith.cmpi")?.operands ?? [];
  return (
    select.has("nadyaCore.likely") &&
    constantOf(select.operands[2]) === 0n &&
    own !== undefined &&
    constantOf(own) === 1n
  );
}

export function extentFrom(builder: Builder, dim: Operation): Value | undefined {
  const [{ op: source }, axis] = [dim.operands[0], dim.integer("axis")];
  if (source?.name === "tensor.generate") return source.operands[axis];
  if (source?.name === "nadyaCore.list") return builder.constant(listLength(source));
  if (source?.name !== "nadyaCore.reduce") return undefined;
  // The reduced tensor may be gone by now, so its extent is taken before the reduction.
  const earlier = builder.create("nadyaCore.dim", source.operands, {
    axis: axis + Number(axis >= source.integer("axis")),
  });
  earlier.moveBefore(source);
  const extent = extentFrom(builder, earlier);
  if (extent) earlier.erase();
  return extent ?? earlier.result;
}

export const listLength = (list: Operation): number => list.elements("values")?.shape[0] ?? list.operands.length;
