// Loops that fill tensors: one `tensor.generate`, or a run of joined ones that update dying tensors in place.

import type { Attribute } from "../../../dialect/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir.ts";
import { MARK } from "../../../dialect/module.ts";
import { Cloner } from "../../../dialect/rewrite.ts";
import type { Member } from "../../analysis/indexing.ts";
import { extractsOf, usualConditions } from "../../analysis/indexing.ts";
import { declareAliasGroups } from "../../optimize/alias-groups.ts";
import type { LoopBuilder } from "./loop-builder.ts";
import { inVersions, loopExtents, Source } from "./source.ts";

function fill(
  builder: LoopBuilder,
  sources: readonly Source[],
  isUsual: boolean,
  body: (indices: Value[], position: Value) => void,
): void {
  const [{ extents }] = sources;
  const run = (indices: Value[]): void => body(indices, builder.position(indices, extents));
  const work = builder.product(extents);
  if (sources.every(({ isPure }) => isPure) && builder.maySpread(work)) builder.spread(extents, work, run);
  else builder.nest(loopExtents(builder, sources, isUsual), [], run);
}

function lowerAlone(builder: LoopBuilder, generate: Operation, renamed: Cloner): Value {
  builder.loc = generate.loc;
  const result = builder.allocate(generate.operands, generate.result.type, generate.has(MARK.stack));
  const source = new Source(builder, generate.result, true, renamed);
  inVersions(builder, source, (isUsual) => {
    fill(builder, [source], isUsual, (indices, position) =>
      builder.store(result, position, source.at(indices, { isUsual })),
    );
    return [];
  });
  return result;
}

/** One loop if all shapes agree when the program runs; else each generate by itself, in new storage. */
export function lowerGenerates(builder: LoopBuilder, members: readonly Member[]): void {
  const victims = members.map(({ recycled }) => recycled?.operands[0]);
  const survivors = members.map(({ generate }) => generate.result).filter((result) => !victims.includes(result));
  const apart = (): Value[] => {
    const renamed = new Cloner();
    members.forEach(({ generate }, index) => {
      renamed.values.set(generate.result, lowerAlone(builder, generate, renamed));
      const victim = victims[index];
      if (victim) builder.create("nadyaCore.drop", [renamed.value(victim)]);
    });
    return survivors.map((result) => renamed.value(result));
  };

  const lowered = members.length === 1 && !victims[0] ? apart() : lowerTogether(builder, members, survivors, apart);
  survivors.forEach((result, index) => {
    builder.known?.inherit(lowered[index], result);
    result.replaceAllUsesWith(lowered[index]);
  });
}

function lowerTogether(
  builder: LoopBuilder,
  members: readonly Member[],
  survivors: readonly Value[],
  apart: () => Value[],
): readonly Value[] {
  const extents = members[0].generate.operands;
  const shapes = new Map<Value, readonly Value[]>(members.map(({ generate }) => [generate.result, extents]));
  const conditions = members.flatMap(({ generate }) => builder.sameShape(generate.operands, extents));
  for (const victim of members.flatMap(({ recycled }) => recycled?.operands ?? [])) {
    if (!shapes.has(victim)) conditions.push(...builder.sameShape(builder.extentsOf(victim), extents));
    shapes.set(victim, extents);
  }
  const extracts = members.flatMap(({ generate }) => extractsOf(generate));
  conditions.push(...extracts.filter(({ operands: [tensor] }) => shapes.has(tensor)).flatMap(usualConditions));
  const renamed = new Cloner();
  const sources = members.map(({ generate }) => new Source(builder, generate.result, true, renamed, shapes));

  const together = (): Value[] => {
    for (const { generate, recycled } of members) {
      renamed.values.set(
        generate.result,
        recycled ? renamed.value(recycled.operands[0]) : builder.allocate(extents, generate.result.type),
      );
    }
    const buffers = survivors.map((result) => renamed.value(result));
    const groups = declareAliasGroups(builder, buffers.length + 1);
    const groupOf = (tensor: Value): Attribute => groups[buffers.indexOf(tensor) + 1];
    fill(builder, sources, true, (indices, position) => {
      const computed = new Map<Value, Value>();
      members.forEach(({ generate }, index) => {
        computed.set(generate.result, sources[index].at(indices, { isUsual: true, computed, groupOf }));
      });
      survivors.forEach((result, index) => {
        builder.store(buffers[index], position, computed.get(result) as Value, groups[index + 1]);
      });
    });
    return buffers;
  };
  return builder.choose(
    [...new Set([...conditions, ...sources.flatMap(({ usualWhen }) => usualWhen)])],
    together,
    apart,
  );
}

export function lowerList(builder: LoopBuilder, list: Operation): Value {
  const result = builder.allocate([builder.constant(list.operands.length)], list.result.type, list.has(MARK.stack));
  list.operands.forEach((element, position) => {
    builder.store(result, builder.constant(position), element);
  });
  return result;
}
