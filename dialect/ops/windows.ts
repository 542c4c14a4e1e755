// Windows: borrows of a part of a tensor. Their type is that of any borrowed tensor, and their shape is fixed.

import type { Operation, Value } from "../ir/graph.ts";
import { contentType, elementType, expectType, INDEX, rankOf, refType, tensorType } from "../ir/types.ts";
import { A_BOOL, AN_INDEX, kind, place, placeOrValue, ref } from "./constraints.ts";
import { borrows, defineOps, flag, optional, reads, required, variadic } from "./definition.ts";

const A_TENSOR = kind("tensor");

/** What a window takes of one axis. With no `start` it takes all; with no `count`, one index, and the axis goes. */
export interface Cut {
  readonly start?: Value;
  readonly count?: Value;
  readonly step?: Value;
}

/** The letter of a cut, by its number of operands. */
export const CUT_LETTERS = ":irs";

export function cutsOf(window: Operation): Cut[] {
  const left = window.operands.slice(1);
  return [...window.string("cuts")].map((letter) => {
    const [start, count, step] = left.splice(0, CUT_LETTERS.indexOf(letter));
    return { start, count, step };
  });
}

/** For each axis of a window, the axis of its source that it runs along. */
export function axesOf(window: Operation): number[] {
  const kept = [...window.string("cuts")].flatMap((letter, axis) => (letter === "i" ? [] : [axis]));
  return window.has("order") ? window.dense("order").map((at) => kept[at]) : kept;
}

/** How the elements of a tensor may lie in memory: in row-major order, with gaps between rows, or with any strides. */
export const SPACINGS = ["dense", "rows", "strided"] as const;
export type Spacing = (typeof SPACINGS)[number];

/** Of a tensor or its place. It is known once specialize-windows has run. */
export function spacingOf(tensor: Value): Spacing {
  const place = tensor.definedBy("nadyaCore.read")?.operands[0] ?? tensor;
  return (place.definedBy("nadyaCore.access")?.string("spacing") || "dense") as Spacing;
}

function verifyWindow(op: Operation): string | false {
  const [cuts, rank] = [[...op.string("cuts")], op.string("cuts").replaceAll("i", "").length];
  if (cuts.length !== rankOf(contentType(op.operands[0].type)) || !cuts.every((cut) => CUT_LETTERS.includes(cut)))
    return "`cuts` needs one of the letters `:irs` for each axis";
  if (cuts.every((cut) => cut === "i")) return "must keep an axis";
  if (cuts.reduce((count, cut) => count + CUT_LETTERS.indexOf(cut), 1) !== op.operands.length)
    return "needs one index operand for each `i`, two for each `r` and three for each `s`";
  const order = op.dense("order").toSorted((a, b) => a - b);
  return (
    op.has("order") &&
    (order.length !== rank || order.some((axis, at) => axis !== at)) &&
    "`order` must name each kept axis once"
  );
}

export const WINDOW_OPS = defineOps({
  "nadyaCore.window": {
    summary:
      "Borrows a part of a tensor, which must be in bounds, and so lends all of it. An `assign`, `swap` or `replace` through the result works on the elements, and panics if the shapes differ.",
    operands: [borrows("source", place(A_TENSOR)), variadic(reads("bounds", AN_INDEX))],
    result: ref(A_TENSOR),
    infer: ({ operandTypes: [source], attributes: { cuts, mut } }) => {
      const rank = typeof cuts === "string" ? cuts.replaceAll("i", "").length : 1;
      return [refType(tensorType(elementType(contentType(source)) ?? INDEX, Math.max(1, rank)), mut === true)];
    },
    attributes: {
      cuts: required("string", "for each axis: `:` all, `i` an index, `r` a start and a count, `s` those and a step"),
      order: optional("dense", "the kept axes in another order"),
      mut: flag("as on `borrow`"),
    },
    traits: ["pure"],
    effect: "memory",
    verify: verifyWindow,
  },
  "nadyaCore.overlay": {
    summary:
      "Borrows the bytes of a dense tensor, from one of them on, as a dense window of any element type. They must be in bounds and aligned, and hold values of that type.",
    operands: [borrows("source", place(A_TENSOR)), reads("offset", AN_INDEX), variadic(reads("extents", AN_INDEX))],
    result: ref(A_TENSOR),
    traits: ["pure"],
    effect: "memory",
    verify: ({ operands, result }) => {
      const { target, mutable } = expectType(result.type, "ref");
      return (
        (mutable || rankOf(target) !== operands.length - 2) &&
        "gives a shared borrow, and needs an extent for each axis"
      );
    },
  },
  "nadyaCore.is_window": {
    summary: "Whether the tensor in a place is a window.",
    operands: [reads("source", place(A_TENSOR))],
    result: A_BOOL,
    traits: ["pure"],
    effect: "memory",
  },
  "nadyaCore.stride": {
    summary: "How many elements apart in memory two neighbours along an axis are.",
    operands: [reads("source", placeOrValue(A_TENSOR))],
    result: AN_INDEX,
    attributes: { axis: required("integer") },
    traits: ["pure"],
    effect: "memory",
    verify: (op) =>
      !(op.integer("axis") >= 0 && op.integer("axis") < rankOf(contentType(op.operands[0].type))) && "has no such axis",
  },
});
