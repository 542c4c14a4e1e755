// What each composite op stands for. Drops are in by then, so an expansion drops what it makes and does not give away.

import { type ElementsAttribute, elementAttr } from "../ir/attributes.ts";
import { Builder } from "../ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import { buildGenerate, buildIf } from "../ir/rewrite.ts";
import { BOOL, expectType, rankOf, scalarIn, type Type, tensorType } from "../ir/types.ts";
import { type COMPOSITE_OPS, OPERATOR_OPS, operatorOf } from "../ops/composite.ts";
import { listLength } from "../ops/folds.ts";
import { isOurs } from "../ops/table.ts";
import { ARITHMETIC_EXPANSIONS } from "./arithmetic.ts";
import { eraseStaticShapes } from "./static-shapes.ts";
import {
  alongAxis,
  buildWindow,
  denseCopy,
  doesNotFill,
  extract,
  forAxis,
  mapElements,
  reshape,
  shapeOf,
} from "./tensors.ts";

/** Builds before the op, and gives its results. `type` is that of the first, as it was written. */
export type Expansion = (b: Builder, op: Operation, type: Type) => readonly Value[];

/** A longer list of constants is data, and a shorter one is ops that the optimiser can see through. */
export const MAX_SPELLED_OUT = 64;

const drop = (b: Builder, value: Value): void => void b.create("nadyaCore.drop", [value]);

function constantAt(b: Builder, elements: ElementsAttribute, position: number): Value {
  const value = elementAttr(elements, position);
  return value.kind === "real" ? b.value("arith.constant", [], { value }) : b.constant(value.value, value.type);
}

function listOf(b: Builder, element: Type, elements: ElementsAttribute | readonly Value[]): Value {
  const type = tensorType(element, 1);
  if (!("kind" in elements)) return b.value("nadyaCore.list", elements, undefined, type);
  const count = elements.shape.reduce((a, other) => a * other, 1);
  if (count > MAX_SPELLED_OUT) return b.value("nadyaCore.list", [], { values: { ...elements, shape: [count] } }, type);
  return listOf(
    b,
    element,
    Array.from({ length: count }, (_, position) => constantAt(b, elements, position)),
  );
}

function filled(b: Builder, extents: readonly Value[], list: Value): Value[] {
  const tensor = reshape(b, list, extents, doesNotFill(listLength(list.op as Operation), extents), extents);
  drop(b, list);
  return [tensor];
}

const staticExtents = (b: Builder, shape: readonly number[]): Value[] =>
  (shape.length > 0 ? shape : [1]).map((extent) => b.constant(extent));

const fill = (b: Builder, extents: readonly Value[], value: Value): Value[] => [
  buildGenerate(b, extents, value.type, () => value),
];

const literal: Expansion = (b, op) => {
  const value = op.elements("value") as ElementsAttribute;
  if (!value.isVector) {
    const extents = staticExtents(b, value.shape);
    return value.values.length === 1
      ? fill(b, extents, constantAt(b, value, 0))
      : filled(b, extents, listOf(b, value.element, value));
  }
  const lanes = b.value(
    "nadyaCore.push",
    [b.value("nadyaCore.splat", [constantAt(b, value, 0)], undefined, op.result.type)],
    { mut: true },
  );
  for (let lane = 1; lane < value.values.length; lane++)
    b.create("nadyaCore.assign", [b.value("nadyaCore.element", [lanes, b.constant(lane)]), constantAt(b, value, lane)]);
  return [b.value("nadyaCore.copy", [lanes])];
};

/** A tensor of our own with the same elements as one that the op only reads: that one itself, if it dies there. */
function ownTensor(b: Builder, op: Operation, tensor: Value): Value {
  let next = op.next as Operation;
  while (next.name === "nadyaCore.drop" && next.operands[0] !== tensor) next = next.next as Operation;
  if (next.name !== "nadyaCore.drop") return denseCopy(b, tensor);
  next.erase();
  return tensor;
}

const onEachElement: Expansion = (b, op) => [
  mapElements(b, operatorOf(op), op.operands, scalarIn(op.result.type), op.has("fast")),
];

const EXPANSIONS: Record<keyof typeof COMPOSITE_OPS, Expansion> = {
  ...ARITHMETIC_EXPANSIONS,
  ...(Object.fromEntries(Object.keys(OPERATOR_OPS).map((name) => [`nadyaCore.${name}`, onEachElement])) as Record<
    `nadyaCore.${keyof typeof OPERATOR_OPS}`,
    Expansion
  >),
  "nadyaCore.apply": onEachElement,
  "nadyaCore.literal": literal,
  "nadyaCore.fill": (b, { operands: [value, ...extents] }) => fill(b, extents, value),
  "nadyaCore.shaped": (b, op) => {
    const { rank, element } = expectType(op.result.type, "tensor");
    return filled(b, op.operands.slice(0, rank), listOf(b, element, op.elements("values") ?? op.operands.slice(rank)));
  },
  "nadyaCore.make": (b, { operands, result }) => [b.aggregate(result.type, operands)],
  "nadyaCore.part": (b, op) => {
    const drops = op.operands[0].users.filter((user) => user !== op);
    const place = b.value("nadyaCore.push", op.operands);
    for (const user of drops) user.setOperand(0, place);
    return [b.value("nadyaCore.copy", [b.value("nadyaCore.field", [place], { index: op.integer("index") })])];
  },
  "nadyaCore.split": (b, op) => {
    const [[source, position], axis] = [op.operands, op.integer("axis")];
    const rest = b.value("arith.subi", [b.value("nadyaCore.dim", [source], { axis }), position]);
    return [
      { start: b.constant(0), count: position },
      { start: position, count: rest },
    ].map((cut) => buildWindow(b, source, alongAxis(source, axis, cut), op.has("mut")));
  },
  "nadyaCore.append": (b, { operands }) => {
    const joined = b.value("nadyaCore.concat", operands);
    drop(b, operands[1]);
    return [joined];
  },
  "cf.assert": (b, op) => {
    const [[holds], value] = [op.operands, op.string("msg")];
    if (!value.includes("{}")) b.check(holds, value);
    else
      buildIf(
        b,
        holds,
        () => {},
        () => void b.create("nadyaCore.panic", [b.value("nadyaCore.text", [], { value })]),
      );
    return [];
  },
  "tensor.empty": (b, { operands, result }) => fill(b, operands, b.constant(0, scalarIn(result.type))),
  "tensor.insert": (b, op) => {
    const [value, tensor, ...indices] = op.operands;
    const place = b.value("nadyaCore.push", [ownTensor(b, op, tensor)], { mut: true });
    b.create("nadyaCore.assign", [b.value("nadyaCore.element", [place, ...indices]), value]);
    return [b.value("nadyaCore.move", [place])];
  },
  "tensor.from_elements": (b, { operands }, type) =>
    filled(b, staticExtents(b, expectType(type, "tensor").shape), listOf(b, scalarIn(type), operands)),
  "tensor.cast": (b, op) => [ownTensor(b, op, op.operands[0])],
  "tensor.dim": (b, { operands: [tensor, axis] }) => [
    forAxis(b, axis, rankOf(tensor.type), (known) => b.value("nadyaCore.dim", [tensor], { axis: known })),
  ],
};

/** An op of arith or math on tensors is the same op on each element. */
const onScalars: Expansion = (b, op) => {
  const tensor = op.operands.find(({ type }) => type.kind === "tensor") as Value;
  const element = scalarIn(op.result.type);
  return [
    buildGenerate(b, shapeOf(b, tensor), element, (indices) => {
      const scalars = op.operands.map((operand) =>
        operand.type.kind === "tensor" ? extract(b, operand, indices) : operand,
      );
      return b.value(op.name, scalars, op.attributes, element);
    }),
  ];
};

/** A `select` with one condition for whole tensors, whose shapes may differ. */
const wholeSelect: Expansion = (b, { operands: [condition, ...tensors] }) => {
  const [first, second] = tensors.map((tensor) => () => [denseCopy(b, tensor)]);
  return buildIf(b, condition, first, second);
};

function expansionOf(op: Operation): Expansion | undefined {
  if (op.name === "arith.constant") return op.elements("value") && literal;
  if (op.results[0]?.type.kind === "tensor" && /^(arith|math)\./.test(op.name))
    return op.operands[0].type === BOOL ? wholeSelect : onScalars;
  return op.is.composite ? (op.definition.expand ?? EXPANSIONS[op.name as keyof typeof EXPANSIONS]) : undefined;
}

/** Leaves no composite op, and no tensor type with a static shape. */
export function expandComposites(module: Module): void {
  const written = eraseStaticShapes(module);
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (const op of opsWithin(module.op)) {
      const expand = op.block && expansionOf(op);
      if (!expand) continue;
      const results = expand(Builder.before(module, op), op, written.get(op.result) ?? op.result?.type);
      results.forEach((result, index) => {
        if (result.op) result.name ??= op.results[index].name;
      });
      op.replaceWith(...results);
      isChanged ||= !isOurs(op.name);
    }
  }
}
