// Runs of tensor ops that could take turns, one row at a time, and how far each must stay behind the others.

import { type Operation, opsWithin, type Value } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { isScalar, rankOf } from "../../../dialect/ir/types.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { Symbols } from "../../indices/forms.ts";
import { bodyOf, extractsOf, isAligned, isContraction, isPureBody } from "../../indices/generators.ts";
import { isSamePlace, type Place, placeOf, placeShownBy } from "../../ownership/analysis/places.ts";
import type { Interference } from "../../values/interference.ts";
import { streamOf } from "../plan/streams.ts";

const MAX_STAGES = 12;
const MAX_BETWEEN = 400;
/** In rows. */
const MAX_LAG = 8;

/** What a stage does to a tensor when it works on its row `r`. */
export interface Touch {
  readonly place: Place;
  /** It touches row `r + offset`; with none, any row. */
  readonly offset: number | undefined;
  readonly writes?: boolean;
  readonly extract?: Operation;
  /** The offset is right only where these hold, and else the read is broadcast. */
  readonly assumed: readonly Value[];
}

export interface Stage {
  /** A generate, a reduction along a later axis than the first, or a slice store. */
  readonly op: Operation;
  /** What computes its elements; with none, it reads its operand. */
  readonly generate?: Operation;
  readonly touches: readonly Touch[];
}

export const operandOf = (op: Operation): Value => op.operands[op.name === "nadyaCore.store_slice" ? 1 : 0];

function touchOf(extract: Operation, generate: Operation, axis = 0): Touch {
  const [body, symbols, assumed] = [bodyOf(generate), new Symbols(), [] as Value[]];
  const usual = ({ op }: Value): Value | undefined =>
    op?.has(MARK.likely) && op.operands[0].block !== body && assumed.push(op.operands[0]) ? op.operands[1] : undefined;
  const offset =
    extract.name === "tensor.extract"
      ? symbols.formOf(extract.operands[1 + axis], usual).minus(symbols.of(body.args[axis])).known
      : undefined;
  return { place: placeShownBy(extract.operands[0]), offset, extract, assumed };
}

const readsOf = (generate: Operation): Touch[] => extractsOf(generate).map((extract) => touchOf(extract, generate));

/** The stage that starts at an op. It takes in a generate that is only computed for the op after it. */
export function stageAt(interference: Interference, first: Operation): Stage | undefined {
  const isGenerate = first.name === "tensor.generate";
  const usesWhole = (op: Operation): boolean =>
    op.operands.some(({ type }) => type.kind === "tensor") && !op.is.extracts;
  if (isGenerate && (!isPureBody(first) || first.has(MARK.unset) || opsWithin(first).some(usesWhole))) return undefined;
  if (first.previous && streamOf(interference, first.previous)) return undefined;
  const op = streamOf(interference, first)?.consumer ?? first;
  // The loop optimiser does better with a contraction.
  if (isGenerate && op !== first && isContraction(op, first)) return undefined;
  const generate = isGenerate ? first : undefined;
  const reads = generate ? readsOf(generate) : [];
  const own = (place: Place, offset: number): Touch => ({ place, offset, writes: true, assumed: [] });
  const alone = (): Stage | undefined =>
    generate && { op: generate, generate, touches: [...reads, own(placeOf(generate.result), 0)] };
  if (op === generate) return alone();
  if (op.name !== "nadyaCore.reduce" && op.name !== "nadyaCore.store_slice") return undefined;
  const given = generate ? reads : [{ place: placeShownBy(operandOf(op)), offset: 0, assumed: [] }];
  if (op.name === "nadyaCore.reduce")
    return op.integer("axis") > 0 ? { op, generate, touches: [...given, own(placeOf(op.result), 0)] } : undefined;
  const [start, step] = [op.operands[2], op.operands[2 + rankOf(op.operands[1].type)]].map(constantOf).map(Number);
  if (step !== 1 || !(start <= MAX_LAG)) return undefined;
  const target = placeOf(op.operands[0]);
  const readsBehind = given.some(({ place, offset = -1 }) => interference.mayAlias(place, target) && offset < start);
  return readsBehind ? alone() : { op, generate, touches: [...given, own(target, start)] };
}

/** How many rows each stage stays behind, so that it meets every row in the order of the ops. Nothing if that cannot be. */
export function lagsOf(
  interference: Interference,
  stages: readonly (readonly Touch[])[],
): { lags: number[]; assumed: Set<Value> } | undefined {
  const [lags, assumed] = [[] as number[], new Set<Value>()];
  for (const [number, touches] of stages.entries()) {
    let lag = 0;
    for (const [earlier, others] of stages.slice(0, number + 1).entries())
      for (const touch of touches)
        for (const other of others) {
          if (touch === other || !(touch.writes || other.writes) || !interference.mayAlias(touch.place, other.place))
            continue;
          if (!isSamePlace(touch.place, other.place) || touch.offset === undefined || other.offset === undefined)
            return undefined;
          for (const condition of [...touch.assumed, ...other.assumed]) assumed.add(condition);
          if (earlier < number) lag = Math.max(lag, lags[earlier] + touch.offset - other.offset);
          else if (touch.writes && other.offset < touch.offset) return undefined;
        }
    if (lag > MAX_LAG) return undefined;
    lags.push(lag);
  }
  return { lags, assumed };
}

/**
 * What must hold for a row to be one position on the first two axes: each stage then needs of the others just that row.
 * Nothing if that cannot be. `written` are the places that the run changes.
 */
export function finerRows(stages: readonly Stage[], written: readonly Place[]): Value[] | undefined {
  const assumed: Value[] = [];
  const staysInRow = ({ place, offset, extract }: Touch, generate?: Operation): boolean => {
    if (!written.some((other) => isSamePlace(other, place))) return true;
    const second = extract && generate && rankOf(place.type) > 1 ? touchOf(extract, generate, 1) : undefined;
    assumed.push(...(second?.assumed ?? []));
    return offset === 0 && (!extract || second?.offset === 0);
  };
  const fits = ({ op, generate, touches }: Stage): boolean =>
    (op.name === "nadyaCore.reduce" ? op.integer("axis") > 1 : op === generate && op.operands.length > 1) &&
    touches.every((touch) => staysInRow(touch, generate));
  return stages.every(fits) ? assumed : undefined;
}

/** Whether the stages before an op may run after it. */
function mayGoFirst(interference: Interference, op: Operation, stages: readonly Stage[]): boolean {
  const touches = stages.flatMap((stage) => stage.touches);
  const isLoad = op.name === "nadyaCore.copy" && isScalar(op.result.type);
  const looksAt = ({ place, writes }: Touch): boolean =>
    writes === true &&
    (op.operands.includes(place.root) && place.root.type.kind === "tensor"
      ? true
      : isLoad && interference.touches(op, place));
  const isQuiet =
    op.definition.effect === "none" || isLoad || /^nadyaCore\.(check|count|dim|read|move|access)$/.test(op.name);
  return (
    isQuiet &&
    !op.is.terminator &&
    op.blocks.length === 0 &&
    !touches.some((touch) => looksAt(touch) || interference.changes(op, touch.place))
  );
}

/** The longest run from an op on. */
export function runFrom(interference: Interference, first: Operation): Stage[] {
  const stages: Stage[] = [];
  for (
    let op = first.next && (first as Operation | undefined), left = MAX_BETWEEN;
    op && left > 0 && stages.length < MAX_STAGES;
    op = op.next, left--
  ) {
    const stage = stageAt(interference, op);
    if (
      stage &&
      lagsOf(
        interference,
        [...stages, stage].map(({ touches }) => touches),
      )
    )
      op = stages[stages.push(stage) - 1].op;
    else if (stages.length === 0 || stage || !(isTensorDrop(op) || mayGoFirst(interference, op, stages))) break;
  }
  // What follows the last stage that gains keeps its own loops, which may be joined.
  while (stages.length > 0 && !gains(stages)) stages.pop();
  return stages;
}

export const isTensorDrop = (op: Operation): boolean =>
  op.name === "nadyaCore.drop" && op.operands[0].type.kind === "tensor";

/** Whether the last stage goes over a matrix that an earlier one has gone over, in a way that one loop could not. */
function gains(stages: readonly Stage[]): boolean {
  const last = stages[stages.length - 1];
  // A row or a column from before the run, which is broadcast.
  const isSpread = ({ operands: [tensor, ...indices] }: Operation): boolean =>
    indices.some((index) => constantOf(index) !== undefined) &&
    !stages.some(({ touches }) =>
      touches.some(({ place, writes }) => writes && isSamePlace(place, placeShownBy(tensor))),
    );
  const isPlain = ({ op, touches }: Stage): boolean =>
    op.name === "tensor.generate" &&
    touches.every(
      ({ extract }) =>
        !extract ||
        rankOf(extract.operands[0].type) < rankOf(op.result.type) ||
        isAligned(extract) ||
        isSpread(extract),
    );
  const isLarge = ({ place, offset }: Touch): boolean => offset !== undefined && rankOf(place.type) > 1;
  const shares = (other: Stage): boolean =>
    other.touches.some((a) => last.touches.some((b) => isLarge(a) && isLarge(b) && isSamePlace(a.place, b.place)));
  return stages.slice(0, -1).some((other) => shares(other) && !(isPlain(other) && isPlain(last)));
}
