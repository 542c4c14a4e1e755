// Loops that store into a slice, also where the value reads the tensor that it is stored in.

import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { buildIf, buildLoop, compareIntegers } from "../../../dialect/ir/rewrite.ts";
import { elementType, type Type, tensorType } from "../../../dialect/ir/types.ts";
import { extractsOf } from "../../indices/generators.ts";
import { isSamePlace, placeOf, placeShownBy } from "../../ownership/analysis/places.ts";
import { declareAliasGroups } from "../alias-groups.ts";
import { assumedBy } from "../offsets.ts";
import type { LoopBuilder } from "./loop-builder.ts";
import { lowerAlone } from "./maps.ts";
import { inVersions, Source } from "./source.ts";

/** How many elements of a tensor of rank 1 are held back at a time. */
const RUN_LENGTH = 1024;

export function lowerSliceStore(builder: LoopBuilder, op: Operation): void {
  const [place, value, ...cuts] = op.operands;
  const source = new Source(builder, value, value.op?.has(MARK.fused) === true);
  const { extents } = source;
  const target = builder.value("nadyaCore.read", [place]);
  builder.known?.inherit(target, place);
  const shape = builder.extentsOf(target);
  const positionOf = (indices: readonly Value[]): Value =>
    builder.position(
      indices.map((index, axis) => builder.add(cuts[axis], builder.multiply(index, cuts[extents.length + axis]))),
      shape,
    );

  const storeFrom = (from: Source, overlaps: boolean): readonly Value[] =>
    inVersions(builder, from, (isUsual) => {
      const groups = builder.options.level > 0 && !overlaps ? declareAliasGroups(builder, 2) : [];
      const compute = (indices: Value[]): Value => from.at(indices, { isUsual, groupOf: () => groups[0] });
      const put = (indices: Value[], element: Value): void =>
        builder.store(target, positionOf(indices), element, groups[1]);
      const store = (indices: Value[]): void => put(indices, compute(indices));
      if (overlaps && op.integer("delay") > 0) storeBehind(builder, op, extents, compute, put);
      else if (overlaps || !from.isPure) builder.nest(extents, [], store);
      else builder.spread(extents, builder.product(extents), store);
      return [];
    });
  const generate = op.has("delay") && value.op?.has(MARK.fused) ? value.op : undefined;
  const ofTarget = (generate ? extractsOf(generate) : []).filter(({ operands: [tensor] }) =>
    isSamePlace(placeShownBy(tensor), placeOf(place)),
  );
  // The delay is right only where no slice of the target is broadcast. Elsewhere the value is finished first.
  builder.choose(
    assumedBy(ofTarget),
    () => storeFrom(source, generate !== undefined),
    () => {
      const whole = lowerAlone(builder, generate as Operation);
      storeFrom(new Source(builder, whole, false), false);
      builder.create("nadyaCore.drop", [whole]);
      return [];
    },
  );
}

/** Computes a band of rows into one half of a small buffer, and only then stores the band before it. */
function storeBehind(
  builder: LoopBuilder,
  op: Operation,
  extents: readonly Value[],
  compute: (indices: Value[]) => Value,
  store: (indices: Value[], element: Value) => void,
): void {
  const [rows, ...rest] = extents;
  const [zero, one] = [builder.constant(0), builder.constant(1)];
  const height = builder.constant(Math.max(op.integer("delay"), rest.length === 0 ? RUN_LENGTH : 1));
  const shape = [height, ...rest];
  const size = builder.product(shape);
  const buffer = builder.allocate([builder.add(size, size)], tensorType(elementType(op.operands[1].type) as Type, 1));
  const forBand = (band: Value, half: Value, body: (indices: Value[], slot: Value) => void): void => {
    const first = builder.multiply(band, height);
    const count = builder.value("arith.minsi", [height, builder.subtract(rows, first)]);
    builder.nest([count, ...rest], [], ([row, ...others]) =>
      body([builder.add(first, row), ...others], builder.add(half, builder.position([row, ...others], shape))),
    );
  };
  const bands = builder.add(builder.value("arith.divui", [rows, height]), builder.constant(2));
  // The halves trade places. Found from the band's lowest bit, they would give addresses that LLVM cannot follow.
  buildLoop(builder, zero, bands, [zero, size], (band, [fresh, waiting]) => {
    forBand(band, fresh, (indices, slot) => builder.store(buffer, slot, compute(indices)));
    buildIf(builder, compareIntegers(builder, "sgt", band, zero), () =>
      forBand(builder.subtract(band, one), waiting, (indices, slot) => store(indices, builder.load(buffer, slot))),
    );
    return [waiting, fresh];
  });
  builder.create("nadyaCore.drop", [buffer]);
}
