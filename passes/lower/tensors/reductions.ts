// Loops that fold a whole tensor, or one axis of it.

import type { Operation, Value } from "../../../dialect/ir.ts";
import { MARK } from "../../../dialect/module.ts";
import { needsElements, type Reduction } from "../../../dialect/ops/tensors.ts";
import { PANICS } from "../../../dialect/panics.ts";
import { compareIntegers } from "../../../dialect/rewrite.ts";
import { elementType, type Type } from "../../../dialect/types.ts";
import { type Fold, foldFor, plainFold } from "./folds.ts";
import type { LoopBuilder } from "./loop-builder.ts";
import { inVersions, loopExtents, Source } from "./source.ts";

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
    const state = inVersions(builder, source, (isUsual) => {
      const loops = loopExtents(builder, [source], isUsual);
      return builder.nest(builder.skippingEmpty(loops).slice(0, -1), fold.initial, (outer, carried) =>
        foldRun(builder, fold, carried, loops[loops.length - 1], (index) => source.at([...outer, index], { isUsual })),
      );
    });
    return fold.finish(state);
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

function foldRun(
  builder: LoopBuilder,
  fold: Fold,
  state: readonly Value[],
  count: Value,
  elementAt: (index: Value) => Value,
): readonly Value[] {
  return (
    fold.run?.(state, count, elementAt) ??
    builder.nest([count], state, ([index], carried) => fold.step(carried, elementAt(index)))
  );
}
