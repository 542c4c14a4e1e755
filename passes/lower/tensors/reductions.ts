// Loops that fold a whole tensor, or one axis of it.

import type { Builder } from "../../../dialect/builder.ts";
import type { Operation, Value } from "../../../dialect/ir.ts";
import { MARK } from "../../../dialect/module.ts";
import { needsElements, type Reduction } from "../../../dialect/ops/tensors.ts";
import { PANICS } from "../../../dialect/panics.ts";
import { type Cloner, compareIntegers } from "../../../dialect/rewrite.ts";
import { constantOf } from "../../../dialect/scalars.ts";
import { elementType, type Type, tensorType } from "../../../dialect/types.ts";
import { type Fold, foldFor, plainFold } from "./folds.ts";
import type { LoopBuilder } from "./loop-builder.ts";
import { inVersions, loopExtents, Source } from "./source.ts";

const SLABS = 128;

/** Panics if a reduction that needs elements has none. `extents` are those that it folds. */
export function requireElements(builder: Builder, reduction: Operation, extents: readonly Value[]): void {
  const kind = reduction.string("kind") as Reduction;
  if (!needsElements(kind)) return;
  for (const extent of extents.filter((extent) => !constantOf(extent))) {
    const message = PANICS.noExtreme(kind);
    builder.create("nadyaCore.check", [compareIntegers(builder, "ne", extent, builder.constant(0))], { message }).loc =
      reduction.loc;
  }
}

export const foldOf = (builder: LoopBuilder, reduction: Operation): Fold =>
  foldFor(builder, reduction.string("kind") as Reduction, elementType(reduction.operands[0].type) as Type);

/** `renamed` gives tensors' current values. */
export function lowerReduction(builder: LoopBuilder, op: Operation, renamed?: Cloner): Value {
  builder.loc = op.loc;
  const [tensor] = op.operands;
  const kind = op.string("kind") as Reduction;
  const element = elementType(tensor.type) as Type;
  const source = new Source(builder, tensor, tensor.op?.has(MARK.fused) === true, renamed);
  const { extents } = source;
  const axis = op.result.type.kind === "tensor" ? op.integer("axis") : undefined;
  requireElements(builder, op, axis === undefined ? extents : [extents[axis]]);

  if (axis === undefined) {
    const fold = foldOf(builder, op);
    const [result] = inVersions(builder, source, (isUsual) => {
      const serial = (): Value[] =>
        foldAll(builder, [fold], loopExtents(builder, [source], isUsual), (indices) => [
          source.at(indices, { isUsual }),
        ]);
      if (!source.isPure || kind.startsWith("arg")) return serial();
      return builder.bySize(
        builder.product(extents),
        () => [foldInPieces(builder, fold, source, element, isUsual)],
        serial,
      );
    });
    return result;
  }

  const kept = extents.toSpliced(axis, 1);
  const result = builder.allocate(kept, op.result.type);
  const isAcrossRows = axis < extents.length - 1 && !kind.startsWith("arg");
  const fold = isAcrossRows ? plainFold(builder, kind, element) : foldOf(builder, op);
  // Across rows, whole rows are folded into the result, so that the source is still read in order.
  if (isAcrossRows)
    builder.nest([builder.product(kept)], [], ([position]) => builder.store(result, position, fold.initial[0]));
  inVersions(builder, source, (isUsual) => {
    const foldRow = (indices: Value[]): void => {
      const position = builder.position(indices.toSpliced(axis, 1), kept);
      builder.store(result, position, fold.step([builder.load(result, position)], source.at(indices, { isUsual }))[0]);
    };
    const foldAlong = (indices: Value[]): void => {
      const [folded] = foldAll(builder, [fold], [extents[axis]], ([index]) => [
        source.at(indices.toSpliced(axis, 0, index), { isUsual }),
      ]);
      builder.store(result, builder.position(indices, kept), folded);
    };
    if (isAcrossRows) builder.nest(extents, [], foldRow);
    else if (source.isPure) builder.spread(kept, builder.product(extents), foldAlong);
    else builder.nest(kept, [], foldAlong);
    return [];
  });
  return result;
}

/** Runs several folds in one loop. `elementsAt` gives an element for each, and may do more at that index. */
export function foldAll(
  builder: LoopBuilder,
  folds: readonly Fold[],
  extents: readonly Value[],
  elementsAt: (indices: Value[]) => readonly Value[],
): Value[] {
  const count = extents[extents.length - 1];
  const inner = folds.map((fold) => fold.runs?.fold ?? fold);
  const length = Math.min(...folds.map(({ runs }) => runs?.length ?? Infinity));
  const foldRow = (outer: Value[], initial: readonly Value[]): readonly Value[] =>
    folds[0].run?.(initial, count, (index) => elementsAt([...outer, index])[0]) ??
    builder.inRuns(initial, count, length, (carried, start, end) => {
      const states = statesOf(folds, carried);
      const starts = folds.flatMap(({ runs }, at) => runs?.fold.initial ?? states[at]);
      const parts = builder.loop(start, end, starts, (index, sofar) => {
        const elements = elementsAt([...outer, index]);
        return statesOf(inner, sofar).flatMap((state, at) => inner[at].step(state, elements[at]));
      });
      return statesOf(inner, parts).flatMap((part, at) =>
        folds[at].runs ? folds[at].step(states[at], inner[at].finish(part)) : part,
      );
    });
  const initial = folds.flatMap((fold) => fold.initial);
  const last = builder.nest(builder.skippingEmpty(extents).slice(0, -1), initial, foldRow);
  return statesOf(folds, last).map((state, at) => folds[at].finish(state));
}

/** Cuts what a loop carries into each fold's state. */
function statesOf(folds: readonly Fold[], carried: readonly Value[]): Value[][] {
  const left = [...carried];
  return folds.map(({ initial }) => left.splice(0, initial.length));
}

/** Folds slabs of the first axis on all cores, and then their results. The slabs do not depend on the threads. */
function foldInPieces(builder: LoopBuilder, fold: Fold, source: Source, element: Type, isUsual: boolean): Value {
  const [rows, ...rest] = source.extents;
  const height = builder.divideUp(rows, builder.constant(SLABS));
  const count = builder.divideUp(rows, height);
  const results = builder.allocate([count], tensorType(element, 1));
  builder.nestOnAllCores([count], ([slab]) => {
    const first = builder.multiply(slab, height);
    const own = builder.value("arith.minsi", [height, builder.subtract(rows, first)]);
    const [folded] = foldAll(builder, [fold], [own, ...rest], ([row, ...others]) => [
      source.at([builder.add(first, row), ...others], { isUsual }),
    ]);
    builder.store(results, slab, folded);
  });
  const [result] = foldAll(builder, [fold], [count], ([slab]) => [builder.load(results, slab)]);
  builder.create("nadyaCore.drop", [results]);
  return result;
}
