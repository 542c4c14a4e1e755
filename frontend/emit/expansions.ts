// Emits the core library's `attr[Expand]` functions where they are called, and the built-ins that they are written with.
//
// So their shape errors are found while compiling, their panics stand at the call, and their generators fuse like any
// other. A body has no branch and no loop. A parameter called `axis` is a constant in it, and counts the first one's axes.

import { extract, productOf, sameShape, shapeOf, spellShape, storeAt } from "../../dialect/expansions/tensors.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import { expectType, isElement, rankOf, scalarIn } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { type Expr, type ExprOf, type IntrinsicName, settled, type Variable } from "../check/tree.ts";
import { kindOf } from "../check/types.ts";
import type { Binding, Emitter, Result } from "./emitter.ts";
import { arranged, emit, emitAll, emitOperand, emitValue } from "./expressions.ts";
import { emitIndices, onAxis } from "./indices.ts";
import type { Intrinsic } from "./intrinsics.ts";
import { prepare } from "./places.ts";

function bind(e: Emitter, variable: Variable, values: readonly Value[]): void {
  e.bindings.set(variable, { locate: () => values[0], isView: false, values });
}

/** Says whether the value is one that needs no variable. */
export function bindDirectly(e: Emitter, variable: Variable, value: Expr): boolean {
  const type = e.lower(value.type);
  if (variable.mutable || !(isElement(type) || type.kind === "tuple")) return false;
  bind(e, variable, type.kind === "tuple" ? emitIndices(e, value) : [emitValue(e, value)]);
  return true;
}

export function emitExpansion(e: Emitter, { callee, args, positions, type, loc }: ExprOf<"call">): Result {
  const values = arranged(emitAll(e, args), positions);
  const expansion = e.instances.bodyToExpand(callee, e.site ?? loc);
  if (!expansion || expansion.isPartial) {
    e.func.attributes[MARK.partial] = true;
    return e.unreachableValue(type);
  }
  const { params, body } = expansion;
  const expand = (given: readonly Value[]): Result => {
    const outer = { site: e.site, isExpanding: e.isExpanding };
    Object.assign(e, { site: e.loc, isExpanding: true });
    params.forEach((param, index) => {
      bind(e, param, [given[index]]);
    });
    const result = emit(e, body, e.depth + 1);
    Object.assign(e, outer);
    return result;
  };
  const at = params.findIndex(({ name }) => name === "axis");
  if (at < 0) return expand(values);
  const rank = rankOf(expectType(values[0].type, "ref").target);
  return onAxis(
    e,
    arranged(args, positions)[at],
    values[at],
    rank,
    (axis) => expand(values.with(at, e.constant(axis))) as Value,
  );
}

const known = (e: Emitter, axis: Expr): number => Number(constantOf(emitIndices(e, axis)[0]));

/** The parts of the tuple that `withAxis` and its kin give. */
export function splice(e: Emitter, { args: [list, axis, added], type }: ExprOf<"intrinsic">): Value[] {
  const [parts, extra] = [emitIndices(e, list), added ? emitIndices(e, added) : []];
  const removed = parts.length + extra.length - expectType(e.lower(type), "tuple").parts.length;
  return parts.toSpliced(known(e, axis), removed, ...extra);
}

export const INDEX_INTRINSICS = {
  generate: (e, [shape, mapper], type) => {
    const { captures, params, body } = settled(mapper) as ExprOf<"lambda">;
    for (const { variable, value } of captures)
      e.bindings.set(variable, e.bindings.get((settled(value) as ExprOf<"variable">).variable) as Binding);
    return buildGenerate(e, emitIndices(e, shape), scalarIn(type), (indices) => {
      bind(e, params[0], indices);
      return emitValue(e, body);
    });
  },
  elementAt: (e, [source, at]) => {
    const [block, indices] = [e.block, emitIndices(e, at)];
    const generate = block.region?.op.is.perElement ? block.region.op : undefined;
    const last = block.last;
    const tensor = e.value("nadyaCore.read", [prepare(e, source)()]);
    // A generate's body only computes, so the tensor is named before it.
    for (const op of generate ? block.ops().slice(block.ops().indexOf(last as Operation) + 1) : [])
      op.moveBefore(generate as Operation);
    return indices.length === rankOf(tensor.type)
      ? extract(e, tensor, indices)
      : e.value("nadyaCore.extract_flat", [tensor, ...indices]);
  },
  spliced: (e, _, type, expr) => e.aggregate(type, splice(e, expr)),
  axisOf: (e, [list, axis]) => emitIndices(e, list)[known(e, axis)],
  productOf: (e, [list, axis, side]) => {
    const [extents, at] = [emitIndices(e, list), known(e, axis)];
    return productOf(e, [e.constant(1), ...(known(e, side) === 0 ? extents.slice(0, at) : extents.slice(at + 1))]);
  },
  sameShape: (e, [a, b]) => sameShape(e, shapeOf(e, prepare(e, a)()), shapeOf(e, prepare(e, b)())),
  storeAlong: (e, [target, axis, start, source]) =>
    storeAt(e, prepare(e, target)(), emitOperand(e, source), [
      ...Array(known(e, axis)).fill(e.constant(0)),
      emitValue(e, start),
    ]),
  require: (e, [holds, text, ...details]) => {
    const [condition, numbers] = [emitValue(e, holds), details.map((detail) => emitIndices(e, detail))];
    let next = 0;
    const message = (settled(text) as ExprOf<"string">).value.replaceAll("{}", () =>
      kindOf(details[next++].type) === "tuple" ? spellShape(numbers[next - 1]) : "{}",
    );
    e.check(condition, message, numbers.flat());
  },
} satisfies Partial<Record<IntrinsicName, Intrinsic>>;
