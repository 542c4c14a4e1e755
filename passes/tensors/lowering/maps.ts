// Loops that fill tensors: one `tensor.generate`, or a run of joined ones that are stored, often in place, or folded.

import type { Attribute } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { Cloner } from "../../../dialect/ir/rewrite.ts";
import { extractsOf, usualConditions } from "../../indices/generators.ts";
import { declareAliasGroups } from "../alias-groups.ts";
import type { Member, Run } from "../plan/plan.ts";
import { resultOf } from "../plan/plan.ts";
import type { LoopBuilder } from "./loop-builder.ts";
import { foldAll, foldOf, lowerReduction, requireElements } from "./reductions.ts";
import { inVersions, loopExtents, Source } from "./source.ts";

function fill(
  builder: LoopBuilder,
  sources: readonly Source[],
  isUsual: boolean,
  body: (indices: Value[], from?: Value) => unknown,
): void {
  const [{ extents }] = sources;
  const run = (indices: Value[], from?: Value): void => void body(indices, from);
  const work = builder.product(extents);
  if (sources.every(({ isPure }) => isPure) && builder.maySpread(work)) builder.spread(extents, work, run);
  else
    builder.nestBetween(
      loopExtents(builder, sources, isUsual),
      isUsual ? sources.flatMap(({ seams }) => [...seams.values()]) : [],
      run,
    );
}

export function lowerAlone(
  builder: LoopBuilder,
  generate: Operation,
  renamed?: Cloner,
  isInFrame = builder.isInFrame(generate.result),
): Value {
  builder.loc = generate.loc;
  const result = builder.allocate(generate.operands, generate.result.type, isInFrame);
  if (generate.has(MARK.unset)) return result;
  const source = new Source(builder, generate.result, true, renamed);
  inVersions(builder, source, (isUsual) => {
    fill(builder, [source], isUsual, (indices, from) =>
      builder.store(result, builder.position(indices, source.extents), source.at(indices, { isUsual, from })),
    );
    return [];
  });
  return result;
}

/** One loop if all shapes agree when the program runs; else each generate by itself, in new storage. */
export function lowerRun(builder: LoopBuilder, { members, unneeded }: Run): void {
  const gone = [...members.flatMap(({ recycled }) => recycled ?? []), ...unneeded].map(({ operands }) => operands[0]);
  const survivors = members.map(resultOf).filter((result) => !gone.includes(result));
  const apart = (): Value[] => {
    const renamed = new Cloner();
    const drop = ({ operands: [tensor] }: Operation): void =>
      void builder.create("nadyaCore.drop", [renamed.value(tensor)]);
    for (const member of members) {
      const { generate, recycled, reduction } = member;
      const result = reduction ? lowerReduction(builder, reduction, renamed) : lowerAlone(builder, generate, renamed);
      renamed.values.set(resultOf(member), result);
      if (recycled) drop(recycled);
    }
    unneeded.forEach(drop);
    return survivors.map((result) => renamed.value(result));
  };

  const isAlone = members.length === 1 && !members[0].recycled;
  const lowered = isAlone
    ? apart()
    : members[0].isStaged
      ? lowerStaged(builder, members[0], apart)
      : lowerTogether(builder, members, survivors, apart);
  survivors.forEach((result, index) => {
    builder.known?.inherit(lowered[index], result);
    result.replaceAllUsesWith(lowered[index]);
  });
}

/** A small tensor is finished in the frame, and only then takes the storage that it was computed from. */
function lowerStaged(builder: LoopBuilder, { generate, recycled }: Member, apart: () => Value[]): readonly Value[] {
  const [victim] = (recycled as Operation).operands;
  const staged = (): Value[] => {
    const whole = lowerAlone(builder, generate, undefined, true);
    builder.nest([builder.product(generate.operands)], [], ([at]) =>
      builder.store(victim, at, builder.load(whole, at)),
    );
    builder.create("nadyaCore.drop", [whole]);
    return [victim];
  };
  return builder.choose(builder.sameShape(builder.extentsOf(victim), generate.operands), staged, apart);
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
  const sources = members.map(({ generate }) => new Source(builder, generate.result, true, undefined, shapes));
  const stored = survivors.filter(({ type }) => type.kind === "tensor");
  const reductions = members.flatMap(({ reduction }) => reduction ?? []);

  const together = (): Value[] => {
    // A tensor that only this loop reads needs no storage, but hands on any that it was given.
    const storage = new Map<Value, Value | undefined>();
    for (const { generate, recycled } of members) {
      const [victim] = recycled?.operands ?? [];
      storage.set(generate.result, storage.has(victim) ? storage.get(victim) : victim);
      storage.delete(victim);
    }
    const buffers = stored.map((tensor) => storage.get(tensor) ?? builder.allocate(extents, tensor.type));
    const groups = declareAliasGroups(builder, buffers.length + 1);
    const groupOf = (tensor: Value): Attribute => groups[buffers.indexOf(tensor) + 1];
    const compute = (indices: Value[], from?: Value): Value[] => {
      const computed = new Map<Value, Value>();
      members.forEach(({ generate }, index) => {
        computed.set(generate.result, sources[index].at(indices, { isUsual: true, computed, groupOf, from }));
      });
      const position = builder.position(indices, extents);
      stored.forEach((tensor, index) => {
        builder.store(buffers[index], position, computed.get(tensor) as Value, groups[index + 1]);
      });
      return reductions.map(({ operands: [tensor] }) => computed.get(tensor) as Value);
    };
    for (const reduction of reductions) requireElements(builder, reduction, extents);
    const folds = reductions.map((reduction) => foldOf(builder, reduction));
    const folded = folds.length > 0 ? foldAll(builder, folds, loopExtents(builder, sources, true), compute) : [];
    if (folds.length === 0) fill(builder, sources, true, compute);
    for (const [tensor, buffer] of storage)
      if (buffer && !stored.includes(tensor)) builder.create("nadyaCore.drop", [buffer]);
    return survivors.map(
      (result) => buffers[stored.indexOf(result)] ?? folded[reductions.indexOf(result.op as Operation)],
    );
  };
  return builder.choose(
    [...new Set([...conditions, ...sources.flatMap(({ usualWhen }) => usualWhen)])],
    together,
    apart,
  );
}

export function lowerList(builder: LoopBuilder, list: Operation): Value {
  const result = builder.allocate(
    [builder.constant(list.operands.length)],
    list.result.type,
    builder.isInFrame(list.result),
  );
  list.operands.forEach((element, position) => {
    builder.store(result, builder.constant(position), element);
  });
  return result;
}
