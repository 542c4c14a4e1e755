// Loops that fold a whole tensor, or one axis of it.

import type { Builder } from "../../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { type Cloner, compareIntegers } from "../../../dialect/ir/rewrite.ts";
import { elementType, F32, F64, type Type, tensorType } from "../../../dialect/ir/types.ts";
import { PANICS } from "../../../dialect/meaning/panics.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { needsElements, type Reduction, SUM_RUN } from "../../../dialect/ops/tensors.ts";
import { findsPosition } from "../../indices/generators.ts";
import { type Fold, foldFor, plainFold } from "./folds.ts";
import { type LoopBuilder, SHORT_ROW } from "./loop-builder.ts";
import { inVersions, loopExtents, Source } from "./source.ts";

const SLABS = 128;
const ROWS_IN_RUN = 128;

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

/** Builds with the reduction's fold. Where `count` elements are a single run, they get a loop with no runs around it. */
function withFold(
  builder: LoopBuilder,
  reduction: Operation,
  count: Value,
  isUsual: boolean,
  build: (fold: Fold) => readonly Value[],
): readonly Value[] {
  const fold = foldOf(builder, reduction);
  const { runs } = fold;
  if (!runs || !isUsual || builder.options.level < 2) return build(fold);
  return builder.byLeast(
    count,
    runs.length + 1,
    () => build(fold),
    () => build(runs.fold),
  );
}

/** `renamed` gives tensors' current values. */
export function lowerReduction(builder: LoopBuilder, op: Operation, renamed?: Cloner): Value {
  builder.loc = op.loc;
  const [tensor] = op.operands;
  const source = new Source(builder, tensor, builder.streams.get(tensor) !== undefined, renamed);
  const { extents } = source;
  if (op.result.type.kind !== "tensor") {
    requireElements(builder, op, extents);
    return inVersions(builder, source, (isUsual) => foldWhole(builder, op, source, isUsual))[0];
  }
  const axis = op.integer("axis");
  requireElements(builder, op, [extents[axis]]);
  const result = builder.allocate(extents.toSpliced(axis, 1), op.result.type);
  const columns = axis === extents.length - 2 ? (builder.integer(extents[axis + 1]) ?? 0n) : 0n;
  const isThin = builder.options.level >= 2 && columns > 0n && columns < SHORT_ROW.from;
  inVersions(builder, source, (isUsual) => {
    if (axis === extents.length - 1 || findsPosition(op)) foldAlong(builder, op, source, isUsual, result);
    else if (isThin) foldAlong(builder, op, source, isUsual, result, Number(columns));
    else foldRows(builder, op, source, isUsual, result);
    return [];
  });
  return result;
}

function foldWhole(builder: LoopBuilder, op: Operation, source: Source, isUsual: boolean): readonly Value[] {
  const count = builder.product(source.extents);
  const serial = (): readonly Value[] =>
    withFold(builder, op, count, isUsual, (fold) =>
      foldAll(builder, [fold], loopExtents(builder, [source], isUsual), (indices) => [source.at(indices, { isUsual })]),
    );
  if (!source.isPure || findsPosition(op)) return serial();
  return builder.bySize(count, () => [foldInPieces(builder, op, source, isUsual)], serial);
}

/** One loop for each element of the result; or for each of its rows, with a fold for each of a few `columns`. */
function foldAlong(
  builder: LoopBuilder,
  op: Operation,
  source: Source,
  isUsual: boolean,
  result: Value,
  columns?: number,
): void {
  const [{ extents }, axis] = [source, op.integer("axis")];
  const kept = extents.toSpliced(axis, 1);
  const tails = columns ? Array.from({ length: columns }, (_, column) => [builder.constant(column)]) : [[]];
  const outer = columns ? kept.slice(0, -1) : kept;
  withFold(builder, op, extents[axis], isUsual, (fold) => {
    const foldAt = (start: Value[]): void => {
      const targets = tails.map((tail) => [...start, ...tail]);
      const folded = foldAll(builder, Array(tails.length).fill(fold), [extents[axis]], ([index]) =>
        targets.map((indices) => source.at(indices.toSpliced(axis, 0, index), { isUsual })),
      );
      targets.forEach((indices, at) => {
        builder.store(result, builder.position(indices, kept), folded[at]);
      });
    };
    if (source.isPure && outer.length > 0) builder.spread(outer, builder.product(extents), foldAt);
    else builder.nest(outer, [], foldAt);
    return [];
  });
}

/** Folds whole rows into the result, so that the source is still read in order. */
function foldRows(builder: LoopBuilder, op: Operation, source: Source, isUsual: boolean, result: Value): void {
  const axis = op.integer("axis");
  const kept = source.extents.toSpliced(axis, 1);
  const type = elementType(result.type) as Type;
  const fold = plainFold(builder, op.string("kind") as Reduction, type);
  const eachElement = (body: (position: Value) => void): void =>
    void builder.nest([builder.product(kept)], [], ([position]) => body(position));
  const foldBetween = (first: Value, end: Value): readonly Value[] => {
    eachElement((position) => builder.store(result, position, fold.initial[0]));
    return builder.nest(source.extents.with(axis, builder.subtract(end, first)), [], (own) => {
      const position = builder.position(own.toSpliced(axis, 1), kept);
      const element = source.at(own.with(axis, builder.add(first, own[axis])), { isUsual });
      builder.store(result, position, fold.step([builder.load(result, position)], element)[0]);
    });
  };
  const [rows, length] = [source.extents[axis], builder.options.level < 2 ? SUM_RUN : ROWS_IN_RUN];
  if (op.string("kind") !== "sum" || type !== F32 || (builder.integer(rows) ?? Infinity) <= length) {
    foldBetween(builder.constant(0), rows);
    return;
  }

  // A long sum drifts in `f32`, so the sums of short runs are added up in `f64`.
  const totals = builder.allocate(kept, tensorType(F64, kept.length));
  eachElement((position) => builder.store(totals, position, builder.constant(0, F64)));
  builder.inRuns([], builder.skippingEmpty([rows, ...kept])[0], length, (_, first, end) => {
    foldBetween(first, end);
    eachElement((position) => {
      const part = builder.value("arith.extf", [builder.load(result, position)], undefined, F64);
      builder.store(totals, position, builder.value("arith.addf", [builder.load(totals, position), part]));
    });
    return [];
  });
  eachElement((position) =>
    builder.store(result, position, builder.value("arith.truncf", [builder.load(totals, position)], undefined, F32)),
  );
  builder.create("nadyaCore.drop", [totals]);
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
function foldInPieces(builder: LoopBuilder, op: Operation, source: Source, isUsual: boolean): Value {
  const fold = foldOf(builder, op);
  const [rows, ...rest] = source.extents;
  const height = builder.divideUp(rows, builder.constant(SLABS));
  const count = builder.divideUp(rows, height);
  const results = builder.allocate([count], tensorType(op.result.type, 1));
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
