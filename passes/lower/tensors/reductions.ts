// Loops that fold a whole tensor, or one axis of it.

import type { Operation, Value } from "../../../dialect/ir.ts";
import { MARK } from "../../../dialect/module.ts";
import { needsElements, type Reduction } from "../../../dialect/ops/tensors.ts";
import { PANICS } from "../../../dialect/panics.ts";
import { compareIntegers } from "../../../dialect/rewrite.ts";
import { elementType, type Type, tensorType } from "../../../dialect/types.ts";
import { type Fold, foldFor, foldRun, plainFold } from "./folds.ts";
import type { LoopBuilder } from "./loop-builder.ts";
import { inVersions, loopExtents, Source } from "./source.ts";

const SLABS = 128;

export function lowerReduction(builder: LoopBuilder, op: Operation): Value {
  const [tensor] = op.operands;
  const kind = op.string("kind") as Reduction;
  const element = elementType(tensor.type) as Type;
  const source = new Source(builder, tensor, tensor.op?.has(MARK.fused) === true);
  const { extents } = source;
  const axis = op.result.type.kind === "tensor" ? op.integer("axis") : undefined;
  if (needsElements(kind)) {
    const count = axis === undefined ? builder.product(extents) : extents[axis];
    builder.create("nadyaCore.check", [compareIntegers(builder, "ne", count, builder.constant(0))], {
      message: PANICS.noExtreme(kind),
    });
  }

  if (axis === undefined) {
    const fold = foldFor(builder, kind, element);
    const [result] = inVersions(builder, source, (isUsual) => {
      const serial = (): Value[] => [
        foldAll(builder, fold, loopExtents(builder, [source], isUsual), (indices) => source.at(indices, { isUsual })),
      ];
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
  const fold = isAcrossRows ? plainFold(builder, kind, element) : foldFor(builder, kind, element);
  // Across rows, whole rows are folded into the result, so that the source is still read in order.
  if (isAcrossRows)
    builder.nest([builder.product(kept)], [], ([position]) => builder.store(result, position, fold.initial[0]));
  inVersions(builder, source, (isUsual) => {
    const foldRow = (indices: Value[]): void => {
      const position = builder.position(indices.toSpliced(axis, 1), kept);
      builder.store(result, position, fold.step([builder.load(result, position)], source.at(indices, { isUsual }))[0]);
    };
    const foldAlong = (indices: Value[]): void => {
      const state = foldRun(builder, fold, fold.initial, extents[axis], (index) =>
        source.at(indices.toSpliced(axis, 0, index), { isUsual }),
      );
      builder.store(result, builder.position(indices, kept), fold.finish(state));
    };
    if (isAcrossRows) builder.nest(extents, [], foldRow);
    else if (source.isPure) builder.spread(kept, builder.product(extents), foldAlong);
    else builder.nest(kept, [], foldAlong);
    return [];
  });
  return result;
}

function foldAll(
  builder: LoopBuilder,
  fold: Fold,
  extents: readonly Value[],
  elementAt: (indices: Value[]) => Value,
): Value {
  const foldRow = (outer: Value[], state: readonly Value[]): readonly Value[] =>
    foldRun(builder, fold, state, extents[extents.length - 1], (index) => elementAt([...outer, index]));
  return fold.finish(builder.nest(builder.skippingEmpty(extents).slice(0, -1), fold.initial, foldRow));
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
    builder.store(
      results,
      slab,
      foldAll(builder, fold, [own, ...rest], ([row, ...others]) =>
        source.at([builder.add(first, row), ...others], { isUsual }),
      ),
    );
  });
  const result = foldAll(builder, fold, [count], ([slab]) => builder.load(results, slab));
  builder.create("nadyaCore.drop", [results]);
  return result;
}
