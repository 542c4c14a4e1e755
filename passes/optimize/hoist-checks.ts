// hoist-checks: tests the bounds of an innermost loop's indices once, before it.
//
//   loop %i from %a to %b:                   if (%a + 1 and %b are in bounds)  loop:  nadyaCore.element … {in_bounds}
//     nadyaCore.element %t, %i + 1     =>    else                              loop:  as it was
//
// The loop as it was still runs if a test fails, so a panic comes at the same iteration. The other one also gets
// alias groups, since different owners share no element. Legal for indices that are linear in the counter, into
// containers that the loop does not replace or resize.

import { denseAttr } from "../../dialect/attributes.ts";
import { Builder } from "../../dialect/builder.ts";
import { ControlFlow, tidyBlocks } from "../../dialect/cfg.ts";
import { Block, type Operation, type Region, type Value } from "../../dialect/ir.ts";
import { MARK, type Module } from "../../dialect/module.ts";
import { Cloner } from "../../dialect/rewrite.ts";
import { contentType, elementType, I32, isScalar, rankOf, type Type } from "../../dialect/types.ts";
import { innermostLoops, LoopEffects } from "../analysis/loop-effects.ts";
import { type CountedLoop, isIndexing, isUsedOutside, loopWithExits, opsOfBlocks } from "../analysis/loops.ts";
import { overlaps, type Place, placeOf } from "../analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { AffineIndices, valueAt } from "./affine.ts";
import { declareAliasGroups } from "./alias-groups.ts";

const MAX_OPS = 800;
const MAX_GROUPS = 16;

export const hoistChecks: Pass = {
  name: "hoist-checks",
  summary: "Gives innermost loops a version without bounds checks, and with alias facts.",
  run: eachFunction((func, { module }) => {
    const flow = new ControlFlow(func);
    const plans = innermostLoops(func, flow).flatMap((loop) => planFor(module, flow, loop) ?? []);
    for (const plan of plans) version(module, func, plan);
    if (plans.length > 0) tidyBlocks(func);
  }),
};

interface Plan {
  readonly effects: LoopEffects;
  readonly blocks: readonly Block[];
  readonly accesses: readonly Operation[];
  /** The blocks that every iteration passes through. */
  readonly certain: ReadonlySet<Block>;
}

function planFor(module: Module, flow: ControlFlow, loop: CountedLoop): Plan | undefined {
  const effects = new LoopEffects(loop, module.facts);
  const accesses = effects.ops.filter(
    (op) =>
      isIndexing(op) &&
      !op.has("in_bounds") &&
      contentType(op.operands[0].type).kind !== "vector" &&
      effects.isStable(op.operands[0]),
  );
  if (accesses.length === 0 || !effects.isOutside(loop.end)) return undefined;
  const blocks = loopWithExits(flow, loop);

  if (
    isUsedOutside(loop.counter, blocks) ||
    opsOfBlocks(blocks).length > MAX_OPS ||
    blocks.slice(1).some(({ terminator }) => terminator.has(MARK.loop))
  )
    return undefined;
  const latches = flow.predecessors[flow.numberOf(loop.header)].slice(1);
  return {
    effects,
    blocks,
    accesses,
    certain: new Set(
      loop.blocks.filter((block) => latches.every((latch) => flow.dominates(flow.numberOf(block), latch))),
    ),
  };
}

function version(module: Module, func: Operation, { effects, blocks, accesses, certain }: Plan): void {
  const { entry, header, counter } = effects.loop;
  const builder = Builder.before(module, entry);
  const indices = new AffineIndices(builder, effects);
  // An access under a condition is often there because it is out of bounds at one end, as in `if(i > 0) a[i - 1]`.
  const isCounter = (index: Value): boolean =>
    index === counter || (index.op?.operands.length === 1 && isCounter(index.op.operands[0]));
  const proofs = accesses.flatMap((op) => {
    const rank = rankOf(contentType(op.operands[0].type));
    return op.operands.slice(-rank).flatMap((index, axis) => {
      if (indices.degree(index) === undefined || !(certain.has(op.block as Block) || isCounter(index))) return [];
      return [
        {
          op,
          axis,
          position: op.operands.length - rank + axis,
          affine: indices.of(index),
          limit: limitOf(builder, op, axis),
        },
      ];
    });
  });
  if (proofs.length === 0) return;
  for (const { affine, limit } of proofs) indices.requireBelow(affine, limit);

  const cloner = new Cloner();
  const [fastHeader] = cloner.blocksInto(func.region as Region, blocks);
  const twins = opsOfBlocks(blocks.map((block) => cloner.blocks.get(block) as Block));
  const twinOf = new Map(opsOfBlocks(blocks).map((op, index) => [op, twins[index]]));
  for (const { op, axis, position, affine } of proofs) {
    const twin = twinOf.get(op) as Operation;
    twin.setOperand(position, valueAt(Builder.before(module, twin), affine, cloner.value(counter)));
    twin.attributes.in_bounds = denseAttr(I32, [...twin.dense("in_bounds"), axis]);
  }

  const [fast, checked] = [new Block(), new Block()];
  const start = [...entry.operands];
  builder.branchIf(
    indices.conditions.reduce((a, b) => builder.value("arith.andi", [a, b])),
    fast,
    checked,
  );
  entry.erase();
  builder.enter(checked);
  builder.branch(header, start);
  builder.enter(fast);
  separate(
    builder,
    accesses.map((op) => twinOf.get(op) as Operation),
  );
  builder.branch(fastHeader, start);
}

/** What an index must stay below. The lanes of a vector must all fit. */
function limitOf(builder: Builder, op: Operation, axis: number): Value {
  const known = op.dense("extents")[axis] ?? -1;
  const extent = known >= 0 ? builder.constant(known) : builder.value("nadyaCore.dim", [op.operands[0]], { axis });
  const vector = [...op.results, ...op.operands].find(({ type }) => type.kind === "vector")?.type;
  if (vector?.kind !== "vector" || axis < rankOf(contentType(op.operands[0].type)) - 1) return extent;
  return builder.value("arith.maxsi", [
    builder.value("arith.subi", [extent, builder.constant(vector.lanes - 1)]),
    builder.constant(0),
  ]);
}

function separate(builder: Builder, accesses: readonly Operation[]): void {
  const owners: Place[] = [];
  const numbers = accesses.filter((op) => isScalar(elementType(contentType(op.operands[0].type)) as Type));
  const groups = numbers.map((op) => {
    const place = placeOf(op.operands[0]);
    const found = owners.findIndex((owner) => overlaps(owner, place));
    return found >= 0 ? found : owners.push(place) - 1;
  });
  if (owners.length < 2 || owners.length > MAX_GROUPS) return;
  const attributes = declareAliasGroups(builder, owners.length);
  numbers.forEach((op, index) => {
    op.attributes.alias_group = attributes[groups[index]];
  });
}
