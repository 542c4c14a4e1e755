// What the ops of convert-closures and lower-tensors do when they are interpreted.

import type { Operation } from "../ir/graph.ts";
import { scalarIn } from "../ir/types.ts";
import type { Semantics } from "./semantics.ts";
import { requireRoom } from "./tensor-semantics.ts";
import {
  alive,
  blankOf,
  type Closure,
  Environment,
  Fault,
  HeapPart,
  type Place,
  sizeOfShape,
  type Tensor,
} from "./values.ts";

const converted = (op: Operation, environment: Environment): Closure => ({
  callee: op.string("code"),
  environment,
  takesItself: true,
});

const allocate: Semantics["nadyaCore.allocate"] =
  (op, { heap }) =>
  (extents) => {
    requireRoom(heap, extents as bigint[], op.result.type);
    const shape = extents.map(Number);
    return heap.tensor(shape, Array(sizeOfShape(shape)).fill(blankOf(scalarIn(op.result.type), Number.NaN)));
  };

export const LOWERED_SEMANTICS = {
  "nadyaCore.bind":
    (op, { heap }) =>
    ([captures]) =>
      converted(op, new Environment(heap.allocate(), captures, op.operands[0].type)),
  "nadyaCore.share":
    (op) =>
    ([captures]) => {
      alive(captures as Environment).copies++;
      return converted(op, captures as Environment);
    },
  "nadyaCore.captures":
    () =>
    ([callee]) =>
      alive(((callee as Place).value as Closure).environment as Environment),
  "nadyaCore.allocate": allocate,
  "nadyaCore.alloca": allocate,
  "nadyaCore.cell":
    () =>
    ([tensor, position]) => {
      const { allocation, shape, elements, start, strides } = alive(tensor as Tensor);
      const [first, end] = strides ? [-start, elements.length - start] : [0, sizeOfShape(shape)];
      if (Number(position) < first || Number(position) >= end) throw new Fault("a position is outside its tensor");
      return new HeapPart(allocation, elements, start + Number(position));
    },
} satisfies Semantics;
