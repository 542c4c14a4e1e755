// What windows do when they are interpreted. One is a tensor with strides, which shares the elements of another.

import { contentType, expectType, intType, scalarIn } from "../ir/types.ts";
import { PANICS } from "../meaning/panics.ts";
import type { Scalar } from "../meaning/scalars.ts";
import { axesOf, CUT_LETTERS } from "../ops/windows.ts";
import { bytesOfElement, byteWidth, elementFromBytes } from "./bytes.ts";
import type { Heap } from "./heap.ts";
import { asPlace, panicUnless, type Semantics } from "./semantics.ts";
import {
  alive,
  elementsOf,
  Fault,
  type Place,
  sizeOfShape,
  slotOf,
  stridesOf,
  type Tensor,
  Variable,
  windowIn,
} from "./values.ts";

function fillFrom(target: Tensor, { shape }: Tensor, elements: Tensor["elements"]): void {
  const fits = shape.every((extent, axis) => extent === target.shape[axis]);
  panicUnless(fits, PANICS.windowShape(shape.length), [...target.shape, ...shape]);
  elements.forEach((element, position) => {
    alive(target).elements[slotOf(target, position)] = element;
  });
}

export function moveInto(heap: Heap, window: Tensor, value: Tensor): void {
  fillFrom(window, value, elementsOf(value));
  heap.free(value.allocation);
}

export function swapElements(a: Tensor, b: Tensor): void {
  const [window, other] = a.strides ? [a, b] : [b, a];
  const old = elementsOf(window);
  fillFrom(window, other, elementsOf(other));
  fillFrom(other, window, old);
}

export const WINDOW_SEMANTICS = {
  "nadyaCore.window": (op) => {
    const [letters, axes] = [[...op.string("cuts")], axesOf(op)];
    return ([source, ...bounds]) => {
      const whole = alive((source as Place).value as Tensor);
      const strides = stridesOf(whole);
      const cuts = letters.map((letter, axis) => {
        const [first = 0, count = letter === "i" ? 1 : whole.shape[axis], step = 1] = bounds
          .splice(0, CUT_LETTERS.indexOf(letter))
          .map(Number);
        const ends = [first, first + (count - 1) * step];
        if (count < 0 || (count > 0 && ends.some((index) => index < 0 || index >= whole.shape[axis])))
          throw new Fault("a window is outside its tensor");
        return { offset: first * strides[axis], count, stride: step * strides[axis] };
      });
      return new Variable({
        ...whole,
        start: cuts.reduce((start, { offset }) => start + offset, whole.start),
        shape: axes.map((axis) => cuts[axis].count),
        strides: axes.map((axis) => cuts[axis].stride),
      });
    };
  },
  // Nothing can change the source while it is lent, so a copy does for the window.
  "nadyaCore.overlay": (op) => {
    const [from, to] = [contentType(op.operands[0].type), expectType(op.result.type, "ref").target].map(scalarIn);
    return ([source, ...numbers]) => {
      const [whole, [offset, ...shape]] = [alive((source as Place).value as Tensor), numbers.map(Number)];
      const own = whole.strides || whole.start > 0 ? elementsOf(whole) : whole.elements;
      const bytes =
        from === intType(8, true) ? (own as bigint[]) : own.flatMap((element) => bytesOfElement(element, from));
      const length = sizeOfShape(shape);
      if (offset < 0 || offset + length * byteWidth(to) > bytes.length)
        throw new Fault("a window is outside its tensor");
      const elements = Array.from(
        { length },
        (_, at) => elementFromBytes(bytes, offset + at * byteWidth(to), to) as Scalar,
      );
      const tensor = { allocation: whole.allocation, shape, elements, start: 0 };
      return new Variable({ ...tensor, strides: stridesOf(tensor) });
    };
  },
  "nadyaCore.is_window":
    () =>
    ([place]) =>
      windowIn(place as Place) ? 1n : 0n,
  "nadyaCore.stride":
    (op) =>
    ([source]) =>
      BigInt(stridesOf(asPlace(op)(source).value as Tensor)[op.integer("axis")]),
} satisfies Semantics;
