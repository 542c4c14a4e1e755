// Loops that store into a slice, also where the value reads the tensor that it is stored in.

import type { Attribute } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { buildIf, buildLoop, Cloner, compareIntegers } from "../../../dialect/ir/rewrite.ts";
import { elementType, type Type, tensorType } from "../../../dialect/ir/types.ts";
import { declareAliasGroups } from "../alias-groups.ts";
import type { Overlap } from "../plan/overlaps.ts";

import type { LoopBuilder } from "./loop-builder.ts";
import { lowerAlone } from "./maps.ts";
import { inVersions, Source } from "./source.ts";

/** How many elements of a tensor of rank 1 are held back at a time. */
const RUN_LENGTH = 1024;

export function lowerSliceStore(builder: LoopBuilder, op: Operation): void {
  const [place, value, ...cuts] = op.operands;
  const stream = builder.streams.get(value);
  const target = builder.value("nadyaCore.read", [place]);
  builder.known?.inherit(target, place);
  const shape = builder.extentsOf(target);
  const locate = builder.locator(target, shape);
  // Through one pointer and one shape, LLVM sees how far the reads are from the stores.
  const shared = stream?.overlap?.shared ?? [];
  const renamed = new Cloner().bind(
    shared,
    shared.map(() => target),
  );
  const source = new Source(builder, value, stream !== undefined, renamed, new Map(shared.map((one) => [one, shape])));
  const { extents } = source;
  const positionOf = (indices: readonly Value[]): Value =>
    locate(indices.map((index, axis) => builder.add(cuts[axis], builder.multiply(index, cuts[extents.length + axis]))));

  const storeFrom = (from: Source, overlap?: Overlap): readonly Value[] =>
    inVersions(builder, from, (isUsual) => {
      const groups = builder.options.level > 0 ? declareAliasGroups(builder, 2) : [];
      const groupOf = (tensor: Value): Attribute => groups[tensor === target ? 1 : 0];
      const compute = (indices: Value[], first?: Value): Value => from.at(indices, { isUsual, groupOf, from: first });
      const put = (indices: Value[], element: Value): void =>
        builder.store(target, positionOf(indices), element, groups[1]);
      const store = (indices: Value[], first?: Value): void => put(indices, compute(indices, first));
      if (overlap?.delay) storeBehind(builder, value, overlap.delay, extents, compute, put);
      else if (!overlap && from.isPure && builder.maySpread(builder.product(extents)))
        builder.spread(extents, builder.product(extents), (indices) => store(indices));
      else builder.nestBetween(extents, isUsual ? [...from.seams.values()] : [], store);
      return [];
    });
  // The delay is right only where no slice of the target is broadcast. Elsewhere the value is finished first.
  builder.choose(
    stream?.overlap?.assumed ?? [],
    () => storeFrom(source, stream?.overlap),
    () => {
      const whole = lowerAlone(builder, value.op as Operation);
      storeFrom(new Source(builder, whole, false));
      builder.create("nadyaCore.drop", [whole]);
      return [];
    },
  );
}

/** Computes a band of rows into one half of a small buffer, and only then stores the band before it. */
function storeBehind(
  builder: LoopBuilder,
  value: Value,
  delay: number,
  extents: readonly Value[],
  compute: (indices: Value[]) => Value,
  store: (indices: Value[], element: Value) => void,
): void {
  const [rows, ...rest] = extents;
  const [zero, one] = [builder.constant(0), builder.constant(1)];
  const height = builder.constant(Math.max(delay, rest.length === 0 ? RUN_LENGTH : 1));
  const shape = [height, ...rest];
  const size = builder.product(shape);
  const buffer = builder.allocate([builder.add(size, size)], tensorType(elementType(value.type) as Type, 1));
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
