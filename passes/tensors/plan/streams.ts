// Which generates are never stored, because the op right after them can compute their elements as it goes.

import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { isSoundShape } from "../../../dialect/ops/folds.ts";
import { extractsOf, isPureBody, sourcesOf } from "../../indices/generators.ts";
import { isSamePlace, type Place, placeOf, placeShownBy } from "../../ownership/analysis/places.ts";
import type { Interference } from "../../values/interference.ts";
import { delayNeeded, type Overlap } from "./overlaps.ts";

export interface Stream {
  /** A reduction or a slice store. */
  readonly consumer: Operation;
  /** Where the body reads the tensor that is stored into. */
  readonly overlap?: Overlap;
}

export function streamOf(interference: Interference, generate: Operation): Stream | undefined {
  const consumer = generate.next;
  if (generate.name !== "tensor.generate" || !consumer || !runsBodies(consumer)) return undefined;
  const users = generate.result.users.filter(({ name }) => name !== "nadyaCore.drop");
  const isOnlyUse = users.length === 1 && users[0] === consumer;
  return isOnlyUse && isPureBody(generate) && isShapeChecked(generate)
    ? streamInto(interference, generate, consumer)
    : undefined;
}

export const runsBodies = ({ name }: Operation): boolean =>
  name === "nadyaCore.reduce" || name === "nadyaCore.store_slice";

/** Nothing if the consumer would overwrite elements that the body has yet to read. */
export function streamInto(interference: Interference, generate: Operation, consumer: Operation): Stream | undefined {
  if (consumer.name !== "nadyaCore.store_slice") return { consumer };
  const target = placeOf(consumer.operands[0]);
  const shared = sourcesOf(generate).filter((source) => interference.mayAlias(storageOf(source), target));
  if (shared.length === 0) return { consumer };
  const extracts = extractsOf(generate).filter(({ operands }) => shared.includes(operands[0]));
  const overlap =
    shared.every((source) => isSamePlace(placeShownBy(source), target)) && delayNeeded(consumer, generate, extracts);
  return overlap ? { consumer, overlap } : undefined;
}

/** The place that has a tensor's elements: for a view, that of the tensor under it. */
function storageOf(tensor: Value): Place {
  const place = placeShownBy(tensor);
  const view = place.root.definedBy("nadyaCore.view");
  return view ? storageOf(view.operands[0]) : place;
}

/** Whether a bad shape has panicked before, so that nothing is lost with the allocation. */
function isShapeChecked(generate: Operation): boolean {
  const { operands: shape } = generate;
  const hasShape = ({ operands }: Operation): boolean =>
    operands.length === shape.length && operands.every((extent, axis) => extent === shape[axis]);
  if (isSoundShape(shape) || sourcesOf(generate).some(({ op }) => op?.name === "tensor.generate" && hasShape(op)))
    return true;
  for (let op = generate.previous; op; op = op.previous) if (op.name === "nadyaCore.count" && hasShape(op)) return true;
  return false;
}
