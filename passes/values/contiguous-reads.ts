// Finds the generates that only read one unbroken run of a tensor, such as a row.

import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { bodyOf, isPureBody } from "../indices/generators.ts";
import { isSamePlace, placeShownBy } from "../ownership/analysis/places.ts";

/** If a generate only reads one unbroken run of a tensor: that tensor, and the index where the run starts. */
export function contiguousRead(generate: Operation): { source: Value; starts: (Value | undefined)[] } | undefined {
  const body = bodyOf(generate);
  const extract = body.terminator.operands[0].definedBy("tensor.extract");
  if (extract?.block !== body || !isPureBody(generate)) return undefined;
  const [source, ...indices] = extract.operands;
  const skipped = indices.length - body.args.length;
  if (skipped < 0 || source.block === body) return undefined;
  const isWhole = (arg: Value, axis: number): boolean => {
    const dim = generate.operands[axis].definedBy("nadyaCore.dim");
    const isOwnExtent =
      dim?.integer("axis") === skipped + axis && isSamePlace(placeShownBy(dim.operands[0]), placeShownBy(source));
    return axis === 0 || (indices[skipped + axis] === arg && isOwnExtent && dim.block === generate.block);
  };
  const first = indices[skipped];
  const start = first.definedBy("arith.addi")?.operands.includes(body.args[0])
    ? first.op?.operands.find((side) => side !== body.args[0])
    : undefined;
  const starts = [...indices.slice(0, skipped), start];
  const isFixed = starts.every((index) => !index || index.block !== body || constantOf(index) !== undefined);
  return isFixed && (start || first === body.args[0]) && body.args.every(isWhole) ? { source, starts } : undefined;
}
