// stream-rows: lets tensor ops that follow each other take turns, a row at a time, while that row is in the cache.
//
//   %m = reduce max %x {axis = 1}                  for r:  m[0] <- max of x[r]
//   %e = generate { exp(x[i, j] - m[i]) }    =>            e[0] <- exp(x[r] - m[0]);  s[0] <- sum of e[0]
//   %s = reduce sum %e;  generate { e / s }                x[r] <- e[0] / s[0]
//
// A temporary keeps only the rows that are still needed, in a ring, and a result may overwrite a tensor that dies.
// If no op looks beyond its own position on the first two axes, a row is such a position, and so is shorter.
// Legal when each op reads what the others write at a constant distance in rows; it then stays that far behind.

import { extract, shapeOf, storeAt } from "../../dialect/expansions/tensors.ts";
import { denseAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { blocksWithin, isWithin, type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { buildGenerate, buildIf, buildLoop, Cloner, compareIntegers } from "../../dialect/ir/rewrite.ts";
import { bitWidth, I32, rankOf, scalarIn } from "../../dialect/ir/types.ts";
import { isSoundShape } from "../../dialect/ops/folds.ts";
import { bodyOf, sourcesOf } from "../indices/generators.ts";
import { KnownValues } from "../indices/known-values.ts";
import { isSamePlace, type Place, placeOf } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { Interference } from "../values/interference.ts";
import { LoopBuilder } from "./lowering/loop-builder.ts";
import { requireElements } from "./lowering/reductions.ts";
import { finerRows, isTensorDrop, lagsOf, operandOf, runFrom, type Stage, type Touch } from "./rows/stages.ts";

/** In bytes: a shorter row costs more than it saves, and a smaller tensor stays in the cache anyway. */
const LEAST = { row: 512, tensor: 256 * 1024 };

export const streamRows: Pass = {
  name: "stream-rows",
  summary: "Runs reductions along rows, stencils and slice updates that follow each other row by row.",
  run: eachFunction((func, { module, options }) => {
    const interference = new Interference(module.facts);
    const builder = new LoopBuilder(module, func, options);
    for (const block of blocksWithin(func)) {
      for (const op of block.ops()) {
        const stages = op.block === block ? runFrom(interference, op) : [];
        if (stages.length === 0) continue;
        builder.known ??= new KnownValues(func);
        new Pipeline(builder, interference, stages).build();
      }
    }
  }),
};

/** Where a stage's result goes. With a `mask`, row `r` is at `r & mask`. */
interface Buffer {
  readonly place: Value;
  readonly mask?: number;
}

class Pipeline {
  /** The ops of the stages, and the drops among and right after them. */
  private readonly ops: Operation[] = [];
  private readonly buffers = new Map<Value, Buffer>();
  /** How many axes name a row. */
  private depth = 1;

  constructor(
    private readonly b: LoopBuilder,
    private readonly interference: Interference,
    private readonly stages: readonly Stage[],
  ) {
    const own = new Set(stages.flatMap(({ op, generate = op }) => [generate, op]));
    for (
      let op = stages[0].generate ?? stages[0].op, left = own.size;
      left > 0 || isTensorDrop(op);
      op = op.next as Operation
    ) {
      if (own.has(op)) left--;
      if (own.has(op) || isTensorDrop(op)) this.ops.push(op);
    }
  }

  build(): void {
    const { b, ops, stages } = this;
    const shapes = stages.map(({ op, generate }) => {
      b.moveBefore(generate ?? op);
      const maker = stages.find((other) => other.op.results[0] === operandOf(op));
      return { maker, extents: generate?.operands ?? (maker ? undefined : shapeOf(b, operandOf(op))) };
    });
    const extents: (readonly Value[])[] = [];
    const resultShape = (at: number): readonly Value[] =>
      stages[at].op.name === "nadyaCore.reduce" ? extents[at].toSpliced(stages[at].op.integer("axis"), 1) : extents[at];
    for (const { maker, extents: own } of shapes) extents.push(own ?? resultShape(stages.indexOf(maker as Stage)));

    b.moveBefore(ops[ops.length - 1].next as Operation);
    const isLarge = this.sizeConditions(extents);
    if (!isLarge) return;
    // The stages now run after the checks between them, so they panic first where they stood.
    stages.forEach(({ op, generate }, at) => {
      const early = Builder.before(b.module, generate ?? op);
      if (generate && !isSoundShape(extents[at])) early.create("nadyaCore.count", extents[at]);
      if (op.name === "nadyaCore.reduce") requireElements(early, op, [extents[at][op.integer("axis")]]);
    });
    const isOurs = (user: Operation): boolean => ops.some((op) => isWithin(user, op));
    const made = ops.flatMap(({ results }) => results);
    const outputs = made.filter(({ users }) => users.some((user) => !isOurs(user) && user.name !== "nadyaCore.drop"));
    const victims = this.victimsFor(outputs);
    const { lags, assumed } = lagsOf(this.interference, this.touches(victims)) as NonNullable<
      ReturnType<typeof lagsOf>
    >;
    const areFiner = lags.every((lag) => lag === 0) ? this.tryFinerRows(extents, victims) : [];
    const fits = [...victims].flatMap(([at, victim]) => b.sameShape(b.extentsOf(victim), resultShape(at)));

    const byRows = (): Value[] => {
      stages.forEach(({ op }, at) => {
        if (op.results.length > 0)
          this.makeBuffer(at, resultShape(at), victims.get(at), outputs.includes(op.result) ? undefined : lags);
      });
      const end = extents
        .map(([rows], at) => b.add(rows, b.constant(lags[at])))
        .reduce((x, y) => b.value("arith.maxsi", [x, y]));
      const takeTurns = (time: Value, ...inner: Value[]): void =>
        stages.forEach((stage, at) => {
          const row = b.subtract(time, b.constant(lags[at]));
          buildIf(b, compareIntegers(b, "ult", row, extents[at][0]), () =>
            this.buildRow(stage, row, inner, extents[at].slice(this.depth)),
          );
        });
      buildLoop(b, b.constant(0), end, [], (time) => {
        if (this.depth === 1) takeTurns(time);
        else buildLoop(b, b.constant(0), extents[0][1], [], (inner) => takeTurns(time, inner));
      });
      for (const {
        operands: [tensor],
      } of ops.filter(isTensorDrop))
        if (!made.includes(tensor) && !this.buffers.has(tensor)) b.create("nadyaCore.drop", [tensor]);
      const results = stages.flatMap(({ op }) => op.results);
      const taken = results.map((result) => b.value("nadyaCore.move", [(this.buffers.get(result) as Buffer).place]));
      for (const [at, tensor] of taken.entries())
        if (!outputs.includes(results[at])) b.create("nadyaCore.drop", [tensor]);
      return outputs.map((output) => taken[results.indexOf(output)]);
    };
    // What is only dropped later is dropped here, so that both ways leave the same behind.
    const late = made
      .filter((value) => !outputs.includes(value))
      .flatMap(({ users }) => users.filter((user) => !isOurs(user)));
    const asWritten = (): Value[] => {
      const cloner = new Cloner();
      for (const op of [...ops, ...late]) b.insert(cloner.op(this.withFreshReads(op, cloner)));
      return outputs.map((output) => cloner.value(output));
    };
    const results = b.choose([...isLarge, ...areFiner, ...assumed, ...fits], byRows, asWritten);
    outputs.forEach((output, at) => {
      b.known?.inherit(results[at], output);
      output.replaceAllUsesWith(results[at]);
    });
    for (const op of [...ops, ...late].toReversed()) op.erase();
  }

  /** Gives the conditions for the depth that it has chosen. */
  private tryFinerRows(extents: readonly (readonly Value[])[], victims: ReadonlyMap<number, Value>): Value[] {
    const written = this.touches(victims).flatMap((touches) =>
      touches.flatMap(({ place, writes }) => (writes ? place : [])),
    );
    const assumed = finerRows(this.stages, written);
    const isLarge = assumed && this.sizeConditions(extents, 2);
    if (!isLarge) return [];
    this.depth = 2;
    return [...isLarge, ...assumed, ...extents.flatMap((shape) => this.b.sameShape([shape[1]], [extents[0][1]]))];
  }

  /** Nothing if the rows are known to be too short or too few. */
  private sizeConditions(extents: readonly (readonly Value[])[], depth = 1): Value[] | undefined {
    const { b, stages } = this;
    const at = extents.reduce((widest, shape, other) => (shape.length > extents[widest].length ? other : widest), 0);
    const bytes = Math.ceil(bitWidth(scalarIn((stages[at].generate?.result ?? operandOf(stages[at].op)).type)) / 8);
    const tests = [
      [extents[at].slice(depth), LEAST.row / bytes],
      [extents[at], LEAST.tensor / bytes],
    ] as const;
    const known = (shape: readonly Value[]): number =>
      shape.reduce((size, extent) => size * Number(b.integer(extent)), 1);
    if (tests.some(([shape, least]) => known(shape) < least)) return undefined;
    return tests.flatMap(([shape, least]) =>
      Number.isNaN(known(shape)) ? compareIntegers(b, "sge", b.product(shape), b.constant(least)) : [],
    );
  }

  /** By the number of a stage: a tensor that dies, and whose rows it may overwrite. */
  private victimsFor(outputs: readonly Value[]): Map<number, Value> {
    const { stages, ops } = this;
    const victims = new Map<number, Value>();
    const dying = ops
      .filter(isTensorDrop)
      .map(({ operands: [tensor] }) => tensor)
      .filter(({ op }) => !op || !ops.includes(op));
    for (const [at, { op }] of stages.entries()) {
      const isFree = (tensor: Value): boolean =>
        tensor.type === op.result.type &&
        ![...victims.values()].includes(tensor) &&
        stages.some(({ touches }) => touches.some(({ place, offset }) => place.root === tensor && offset === 0)) &&
        !stages.slice(at + 1).some(({ touches }) => touches.some(({ place }) => place.root === tensor)) &&
        lagsOf(this.interference, this.touches(new Map([...victims, [at, tensor]]))) !== undefined;
      const victim = op.name === "tensor.generate" && outputs.includes(op.result) && dying.find(isFree);
      if (victim) victims.set(at, victim);
    }
    return victims;
  }

  private touches(victims: ReadonlyMap<number, Value>): (readonly Touch[])[] {
    return this.stages.map(({ touches }, at) => {
      const victim = victims.get(at);
      return victim ? [...touches, { place: placeOf(victim), offset: 0, writes: true, assumed: [] }] : touches;
    });
  }

  /** Given the lags, it is a ring. */
  private makeBuffer(
    at: number,
    shape: readonly Value[],
    victim: Value | undefined,
    lags: readonly number[] | undefined,
  ): void {
    const { b, stages } = this;
    const { result, loc } = stages[at].op;
    const ages = stages.flatMap(({ touches }, reader) =>
      touches
        .filter(({ place }) => place.root === result)
        .map(({ offset = 0 }) => (lags ? lags[reader] - offset - lags[at] : 0)),
    );
    const rows = lags && 2 ** Math.ceil(Math.log2(Math.max(...ages) + 1));
    const element = scalarIn(result.type);
    b.loc = loc;
    const tensor =
      victim ??
      buildGenerate(
        b,
        rows ? shape.map((extent, axis) => (axis < this.depth ? b.constant(rows) : extent)) : shape,
        element,
        () => b.constant(0, element),
      );
    if (!victim) (tensor.op as Operation).attributes[MARK.unset] = true;
    const buffer = { place: b.value("nadyaCore.push", [tensor], { mut: true }), mask: rows && rows - 1 };
    for (const name of victim ? [result, victim] : [result]) this.buffers.set(name, buffer);
  }

  /** A `read` from before the run may not outlast a store of the run. */
  private withFreshReads(op: Operation, cloner: Cloner): Operation {
    for (const operand of opsWithin(op, [op]).flatMap(({ operands }) => operands))
      if (operand.definedBy("nadyaCore.read")) cloner.values.set(operand, this.current(operand));
    return op;
  }

  private current(tensor: Value): Value {
    const place = this.buffers.get(tensor)?.place ?? tensor.definedBy("nadyaCore.read")?.operands[0];
    return place ? this.b.value("nadyaCore.read", [place]) : tensor;
  }

  private rowIn(tensor: Value, row: Value, offset = 0): Value {
    const { b } = this;
    const [own, mask] = [b.add(row, b.constant(offset)), this.buffers.get(tensor)?.mask];
    return mask === undefined ? own : mask === 0 ? b.constant(0) : b.value("arith.andi", [own, b.constant(mask)]);
  }

  /** `inner` has the position on the second axis, if rows are finer. */
  private buildRow(
    { op, generate, touches }: Stage,
    row: Value,
    inner: readonly Value[],
    rest: readonly Value[],
  ): void {
    const { b } = this;
    const positionIn = (tensor: Value, offset?: number): Value[] =>
      [row, ...inner].map((index) => this.rowIn(tensor, index, offset));
    b.loc = op.loc;
    const sources = generate ? sourcesOf(generate) : [operandOf(op)];
    const cloner = new Cloner().bind(
      sources,
      sources.map((source) => this.current(source)),
    );
    // With its row found outside the body, a store can tell how a read overlaps it.
    const rows = new Map(
      touches.flatMap(({ extract: read, offset, place, writes }) =>
        !writes && (!read || (offset !== undefined && this.isWritten(place)))
          ? [[read, positionIn(read?.operands[0] ?? sources[0], offset)] as const]
          : [],
      ),
    );
    const [shape, own] = [
      [row, ...inner].map(() => b.constant(1)).concat(rest),
      op.results[0] && positionIn(op.result),
    ];
    // A generate runs in its store's loop only if nothing stands between them.
    const cuts = own
      ? [...own, ...rest.map(() => b.constant(0)), ...shape.map(() => b.constant(1))]
      : op.operands.slice(2).with(0, b.add(row, op.operands[2]));
    b.create("nadyaCore.count", shape);
    const slab = buildGenerate(b, shape, scalarIn((generate?.result ?? sources[0]).type), (all) => {
      const indices = all.slice(this.depth);
      if (!generate) return extract(b, cloner.value(sources[0]), [...(rows.get(undefined) as Value[]), ...indices]);
      const body = bodyOf(generate);
      cloner.bind(body.args, [row, ...inner, ...indices]);
      for (const original of body.ops().slice(0, -1)) {
        const twin = b.insert(cloner.op(original));
        for (const [axis, index] of (rows.get(original) ?? []).entries()) twin.setOperand(1 + axis, index);
      }
      return cloner.value(body.terminator.operands[0]);
    });
    if (op.name === "nadyaCore.reduce") this.foldRow(op, slab, own);
    else b.create("nadyaCore.store_slice", [this.buffers.get(op.results[0])?.place ?? op.operands[0], slab, ...cuts]);
    b.create("nadyaCore.drop", [slab]);
  }

  private isWritten(place: Place): boolean {
    return (
      this.buffers.has(place.root) ||
      this.stages.some(({ touches }) => touches.some((other) => other.writes && isSamePlace(other.place, place)))
    );
  }

  private foldRow({ attributes, result }: Operation, slab: Value, position: readonly Value[]): void {
    const { b } = this;
    const { place } = this.buffers.get(result) as Buffer;
    if (rankOf(result.type) === this.depth) {
      const folded = b.value("nadyaCore.reduce", [slab], { kind: attributes.kind });
      b.create("nadyaCore.assign", [
        b.value("nadyaCore.element", [place, ...position], { in_bounds: denseAttr(I32, [...position.keys()]) }),
        folded,
      ]);
      return;
    }
    const folded = b.value("nadyaCore.reduce", [slab], attributes);
    storeAt(b, place, folded, position);
    b.create("nadyaCore.drop", [folded]);
  }
}
