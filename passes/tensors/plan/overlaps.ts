// Compares where a slice is read with where it is stored, in one tensor.

import type { Block, Operation, Value } from "../../../dialect/ir/graph.ts";
import { MARK } from "../../../dialect/ir/module.ts";
import { reachable } from "../../../dialect/ir/type-facts.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { Symbols } from "../../indices/forms.ts";
import { bodyOf } from "../../indices/generators.ts";

const MAX_DELAY = 64;

export interface Overlap {
  /** How many rows the stores must stay behind, for the reads to see only old elements. */
  readonly delay: number;
  /** The conditions under which none of the reads is broadcast. The delay is right only there. */
  readonly assumed: readonly Value[];
  /** The values by which the body reads the tensor that is stored into. */
  readonly shared: readonly Value[];
}

/** For a store and the `extracts` of its target in its value's body; nothing if their distance is not known. */
export function delayNeeded(
  store: Operation,
  generate: Operation,
  extracts: readonly Operation[],
): Overlap | undefined {
  const body = bodyOf(generate);
  const cuts = store.operands.slice(2);
  const symbols = new Symbols();
  const assumed = new Set<Value>();
  const usual = ({ op }: Value): Value | undefined => {
    if (!op?.has(MARK.likely) || op.block !== body || op.operands[0].block === body) return undefined;
    assumed.add(op.operands[0]);
    return op.operands[1];
  };
  let delay = 0;
  for (const extract of extracts) {
    if (extract.name !== "tensor.extract") return undefined;
    const offsets = body.args.map((arg, axis) => {
      // On an axis that is one element thick, the read is in the same plane or in another; the first is the worse.
      if (constantOf(generate.operands[axis]) === 1n && !dependsOn(extract.operands[axis + 1], body)) return 0;
      const step = Number(constantOf(cuts[body.args.length + axis]));
      if (!(Math.abs(step) < 2 ** 20)) return undefined;
      const stored = symbols.formOf(cuts[axis]).plus(symbols.of(arg), step);
      const distance = symbols.formOf(extract.operands[axis + 1], usual).minus(stored).known;
      return distance === undefined ? undefined : distance / step;
    });
    // It reads between the elements that are stored.
    if (offsets.some((offset = 0) => !Number.isInteger(offset))) continue;
    if (offsets.includes(undefined)) return undefined;
    if ((offsets.find((offset) => offset !== 0) ?? 0) < 0) delay = Math.max(delay, 1, -Number(offsets[0]));
  }
  return delay <= MAX_DELAY
    ? { delay, assumed: [...assumed], shared: extracts.map(({ operands }) => operands[0]) }
    : undefined;
}

const dependsOn = (value: Value, body: Block): boolean =>
  reachable([value], (part) => (part.block === body ? (part.op?.operands ?? []) : [])).some((part) =>
    body.args.includes(part),
  );
