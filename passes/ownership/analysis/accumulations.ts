// Finds `x += e`, `x <- max(x, e)` and `x <- min(x, e)`, whose order does not matter to a parallel loop.

import type { Operation } from "../../../dialect/ir/graph.ts";
import { isScalar } from "../../../dialect/ir/types.ts";
import { type Action, isSamePlace, placeOf } from "./places.ts";

const SUMS = /^arith\.add[if]$/;
const EXTREMES = /^arith\.(max|min)(si|ui|imumf)$/;

/** The one op that uses an op's result, leaving aside changes of sign. */
function soleUser(op: Operation): Operation | undefined {
  const user = op.results[0]?.users.length === 1 ? op.result.users[0] : undefined;
  return user?.name === "nadyaCore.reinterpret" ? soleUser(user) : user;
}

/** The op that combines a copied number with another, if the result is stored where the copy came from. */
function combinerOf(copy: Operation | undefined): Operation | undefined {
  const combiner = copy?.name === "nadyaCore.copy" ? soleUser(copy) : undefined;
  const store = combiner && soleUser(combiner);
  if (
    !copy ||
    !combiner ||
    store?.name !== "nadyaCore.assign" ||
    !isSamePlace(placeOf(store.operands[0]), placeOf(copy.operands[0]))
  )
    return undefined;
  return EXTREMES.test(combiner.name) || (SUMS.test(combiner.name) && store.block === copy.block)
    ? combiner
    : undefined;
}

const maker = (op: Operation | undefined): Operation | undefined =>
  op?.name === "nadyaCore.reinterpret" ? maker(op.operands[0].op) : op;

/** The combining op, if the action is the read or the write of such an update of a number. */
export function accumulationOf({ place, op }: Pick<Action, "place" | "op">): Operation | undefined {
  if (!isScalar(place.type) || place.path.some(({ kind }) => kind === "element" || kind === "payload"))
    return undefined;
  if (op.name !== "nadyaCore.assign") return combinerOf(op);
  const combiner = maker(op.operands[1].op);
  const reads = combiner?.operands.filter((operand) => combinerOf(maker(operand.op)) === combiner);
  return reads?.length === 1 ? combiner : undefined;
}
