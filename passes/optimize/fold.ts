// The simpler value that an op's result is known to equal. Part of simplify.

import { Builder } from "../../dialect/builder.ts";
import type { Operation, Value } from "../../dialect/ir.ts";
import { MARK } from "../../dialect/module.ts";
import { INTEGER_PREDICATES } from "../../dialect/ops/syntaxes.ts";
import { listLength } from "../../dialect/ops/tensors.ts";
import { elementCount } from "../../dialect/panics.ts";
import { constantOf, type Scalar, scalarRuleOf } from "../../dialect/scalars.ts";
import { BOOL, isScalar, isUnsigned, rankOf } from "../../dialect/types.ts";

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
  if (op.results.length === 0 || op.operands.length === 0) return undefined;
  const { type } = op.result;
  const [a, b, c] = op.operands;
  const known = op.operands.map(constantOf);
  // A NaN's bits are the machine's business, and the last digit of `exp` and its kin is the C library's.
  if (
    isScalar(type) &&
    !known.includes(undefined) &&
    !op.name.startsWith("math.") &&
    !(op.name === "nadyaCore.reinterpret" && isUnsigned(type))
  ) {
    const value =
      op.name === "nadyaCore.count"
        ? elementCount(known as bigint[])
        : scalarRuleOf(op)?.(...(known as [Scalar, Scalar, Scalar]));
    if (value !== undefined && !Number.isNaN(value) && !known.some(Number.isNaN)) return builder.constant(value, type);
  }
  const [x, y] = known;
  switch (op.name) {
    case "arith.addi":
      return x !== undefined
        ? offsetBy(builder, b, x as bigint)
        : y === 0n || (y !== undefined && isOffset(a))
          ? offsetBy(builder, a, y as bigint)
          : undefined;
    case "arith.subi":
      if (y !== undefined) return offsetBy(builder, a, -(y as bigint));
      return isScalar(type) && splitOffset(a)[0] === splitOffset(b)[0]
        ? builder.constant(splitOffset(a)[1] - splitOffset(b)[1], type)
        : undefined;
    case "arith.muli":
      return y === 1n || x === 0n ? a : x === 1n || y === 0n ? b : undefined;
    case "arith.divui":
      return y === 1n ? a : undefined;
    case "arith.andi":
    case "arith.ori": {
      const neutral = op.name === "arith.andi" ? 1n : 0n;
      if (type !== BOOL) return undefined;
      return x !== undefined ? (x === neutral ? b : a) : y !== undefined ? (y === neutral ? a : b) : undefined;
    }
    case "arith.cmpi":
      return a === b && type === BOOL
        ? builder.constant(/eq|[lg]e/.test(INTEGER_PREDICATES[op.integer("predicate")]), BOOL)
        : undefined;
    case "arith.select":
      return x !== undefined ? (x ? b : c) : b === c || isStretched(op) ? c : undefined;
    case "nadyaCore.reinterpret":
      return type.kind !== "fn" && a.definedBy(op.name)?.operands[0].type === type ? a.op?.operands[0] : undefined;
    case "nadyaCore.broadcast":
      return x === 1n
        ? b
        : x !== undefined || y === 1n || isEqual(a, b) || a.definedBy(op.name)?.operands.includes(b)
          ? a
          : b.definedBy(op.name)?.operands.includes(a)
            ? b
            : undefined;
    case "nadyaCore.count":
      return isSoundShape(op.operands) ? op.operands.reduce((p, q) => builder.value("arith.muli", [p, q])) : undefined;
    case "nadyaCore.dim":
      return extentFrom(builder, op);
    case "nadyaCore.extract_flat":
      return rankOf(a.type) === 1 ? builder.value("tensor.extract", [a, b]) : undefined;
    default:
      return undefined;
  }
}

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
    select.has(MARK.likely) && constantOf(select.operands[2]) === 0n && own !== undefined && constantOf(own) === 1n
  );
}

function extentFrom(builder: Builder, dim: Operation): Value | undefined {
  const [{ op: source }, axis] = [dim.operands[0], dim.integer("axis")];
  if (source?.name === "tensor.generate") return source.operands[axis];
  if (source?.name === "nadyaCore.list") return builder.constant(listLength(source));
  if (source?.name !== "nadyaCore.reduce") return undefined;
  // The reduced tensor may be gone by now, so its extent is taken before the reduction.
  const earlier = Builder.before(builder.module, source).create("nadyaCore.dim", source.operands, {
    axis: axis + Number(axis >= source.integer("axis")),
  });
  const extent = extentFrom(builder, earlier);
  if (extent) earlier.erase();
  return extent ?? earlier.result;
}
