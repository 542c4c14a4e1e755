// What the ops of tensors, elements and SIMD vectors do when they are interpreted.

import { allElements, type ElementsAttribute } from "../ir/attributes.ts";
import { bitWidth, contentType, elementType, expectType, F64, isFloat, type Type } from "../ir/types.ts";
import { elementCount, PANICS } from "../meaning/panics.ts";
import { normalize, type Scalar } from "../meaning/scalars.ts";
import { listLength } from "../ops/folds.ts";
import { needsElements, type Reduction, SUM_RUN } from "../ops/tensors.ts";
import type { Heap } from "./heap.ts";
import type { Frame } from "./machine.ts";
import { asPlace, type Meaning, panicUnless, type Semantics } from "./semantics.ts";
import {
  alive,
  type Datum,
  elementsOf,
  HeapPart,
  InlinePart,
  Panic,
  Place,
  type Slot,
  sizeOfShape,
  slotOf,
  type Tensor,
  type Text,
  Variable,
  type Vec,
} from "./values.ts";

/** More than this does not fit in a JavaScript array of numbers. */
const MAX_ELEMENTS = 100_000_000n;

function countOf(extents: readonly bigint[]): bigint {
  const count = elementCount(extents);
  if (count === undefined) throw new Panic(PANICS.badShape(extents));
  return count;
}

export function requireRoom(heap: Heap, extents: readonly bigint[], tensor: Type): void {
  const count = countOf(extents);
  heap.requireRoom(Number(count));
  if (count > MAX_ELEMENTS)
    throw new Panic(PANICS.noMemory(count * BigInt(Math.ceil(bitWidth(elementType(tensor) as Type) / 8))));
}

function forEachIndex(shape: readonly number[], visit: (indices: readonly number[], position: number) => void): void {
  const indices = shape.map(() => 0);
  for (let position = 0, count = sizeOfShape(shape); position < count; position++) {
    visit(indices, position);
    for (let axis = shape.length - 1; axis >= 0 && ++indices[axis] === shape[axis]; axis--) indices[axis] = 0;
  }
}

/** Checks the indices, the last of them for `lanes` elements. */
function positionIn({ shape, start, strides }: Tensor, indices: readonly Datum[], lanes?: number): number {
  return (
    start +
    shape.reduce((outer, extent, axis) => {
      const index = Number(indices[axis]);
      const width = lanes && axis === shape.length - 1 ? lanes : 0;
      if (index < 0 || index + (width || 1) > extent)
        panicUnless(false, width ? PANICS.lanes(width, axis) : PANICS.index(axis), [indices[axis] as bigint, extent]);
      return strides ? outer + index * strides[axis] : outer * extent + index;
    }, 0)
  );
}

function lanesAt(tensor: Tensor, indices: readonly Datum[], length: number): number[] {
  const first = positionIn(tensor, indices, length);
  return Array.from({ length }, (_, lane) => first + lane * (tensor.strides?.at(-1) ?? 1));
}

const tensorIn = (place: Datum): Tensor => alive((place as Place).value as Tensor);

/** In the order in which native code adds at -O0, so that both print the same. */
function floatSum(values: readonly number[], type: Type): number {
  let [total, error] = [0, 0];
  for (let start = 0; start < values.length; start += SUM_RUN) {
    const part = values.slice(start, start + SUM_RUN).reduce((a, b) => normalize(a + b, type), 0);
    const sum = total + part;
    error += total - (sum - (sum - total)) + (part - (sum - total));
    total = sum;
  }
  return type === F64 && !Number.isNaN(error) ? total + error : normalize(total, type);
}

function reduceRun(kind: Reduction, values: readonly Scalar[], type: Type, isAcrossRows: boolean): Scalar {
  if (kind === "all" || kind === "any") return BigInt(kind === "all" ? !values.includes(0n) : values.includes(1n));
  if (kind === "sum" && isFloat(type) && !(isAcrossRows && type === F64)) return floatSum(values as number[], type);
  if (kind === "prod")
    return (values as number[]).reduce((a, b) => normalize(a * b, type), (isFloat(type) ? 1 : 1n) as number);
  if (kind === "sum")
    return (values as number[]).reduce((a, b) => normalize(a + b, type), (isFloat(type) ? 0 : 0n) as number);
  const isMax = kind.endsWith("max");
  if (isFloat(type) && !kind.startsWith("arg"))
    return (values as number[]).reduce((a, b) => (isMax ? Math.max(a, b) : Math.min(a, b)));
  const isBetter = (x: Scalar, best: Scalar): boolean =>
    !Number.isNaN(best) && (Number.isNaN(x) || (isMax ? x > best : x < best));
  const found = values.reduce<number>((best, x, index) => (isBetter(x, values[best]) ? index : best), 0);
  return kind.startsWith("arg") ? BigInt(found) : values[found];
}

function elementOf(type: Type, place: Place, indices: readonly Datum[]): Place {
  if (type.kind === "tensor")
    return new HeapPart(tensorIn(place).allocation, tensorIn(place).elements, positionIn(tensorIn(place), indices));
  const [index, whole] = [Number(indices[0]), alive(place.value as Text | Vec)];
  const { length } = "bytes" in whole ? whole.bytes : type.kind === "vec" ? whole.elements : (place.value as Scalar[]);
  panicUnless(index >= 0 && index < length, PANICS.position, [indices[0] as bigint, length]);
  if ("bytes" in whole) return new BytePlace(place, index);
  return type.kind === "vec" ? new HeapPart(whole.allocation, whole.elements, index) : new InlinePart(place, index);
}

/** A byte of a string. Strings are immutable here, so writing one replaces the string in its place. */
class BytePlace extends Place {
  constructor(
    private readonly whole: Place,
    private readonly index: number,
  ) {
    super();
  }

  protected holder(): Slot[] {
    return [BigInt(alive(this.whole.value as Text).bytes.charCodeAt(this.index))];
  }

  override get slot(): Slot {
    return this.holder()[0];
  }

  override set slot(byte: Slot) {
    const { allocation, bytes } = alive(this.whole.value as Text);
    this.whole.slot = {
      allocation,
      bytes: bytes.slice(0, this.index) + String.fromCharCode(Number(byte)) + bytes.slice(this.index + 1),
    };
  }
}

export const TENSOR_SEMANTICS = {
  "nadyaCore.element":
    (op) =>
    ([place, ...indices]) =>
      elementOf(contentType(op.operands[0].type), place as Place, indices),
  "nadyaCore.dim": (op) => {
    const [place, axis] = [asPlace(op), op.integer("axis")];
    return ([operand]) => {
      const whole = alive(place(operand).value as Tensor | Text | Vec);
      return BigInt(
        "shape" in whole ? whole.shape[axis] : "bytes" in whole ? whole.bytes.length : whole.elements.length,
      );
    };
  },
  "tensor.generate": (op, machine) => {
    const body = (frame: Frame, indices: Datum[]): Datum => machine.runRegion(op.regions[0], frame, indices)[0];
    return (extents, frame) => {
      requireRoom(machine.heap, extents as bigint[], op.result.type);
      const result = machine.heap.tensor(extents.map(Number), []);
      forEachIndex(result.shape, (indices) => void result.elements.push(body(frame, indices.map(BigInt)) as Scalar));
      return result;
    };
  },
  "tensor.extract":
    () =>
    ([tensor, ...indices]) =>
      alive(tensor as Tensor).elements[positionIn(tensor as Tensor, indices)],
  "nadyaCore.extract_flat":
    () =>
    ([tensor, position]) =>
      alive(tensor as Tensor).elements[slotOf(tensor as Tensor, Number(position))],
  "nadyaCore.list":
    (op, { heap }) =>
    (elements) =>
      heap.tensor(
        [listLength(op)],
        op.has("values") ? [...allElements(op.elements("values") as ElementsAttribute)] : (elements as Scalar[]),
      ),
  "nadyaCore.reshape":
    () =>
    ([tensor, ...extents]) => ({ ...alive(tensor as Tensor), shape: extents.map(Number) }),
  "nadyaCore.rank":
    () =>
    ([place]) =>
      BigInt(tensorIn(place).shape.length),
  "nadyaCore.disjoint": () => () => {},
  "nadyaCore.count": () => (extents) => countOf(extents as bigint[]),
  "nadyaCore.view":
    (op) =>
    ([source, position, ...extents]) => {
      const whole = tensorIn(asPlace(op)(source));
      return new Variable({
        ...whole,
        shape: extents.map(Number),
        start: whole.start + Number(position),
        strides: undefined,
      });
    },
  "nadyaCore.reduce":
    (op, { heap }) =>
    ([tensor]) => {
      const [{ shape }, elements] = [tensor as Tensor, elementsOf(tensor as Tensor)];
      const [kind, type] = [op.string("kind") as Reduction, elementType(op.operands[0].type) as Type];
      const axis = op.result.type.kind === "tensor" ? op.integer("axis") : undefined;
      const length = axis === undefined ? sizeOfShape(shape) : shape[axis];
      panicUnless(length > 0 || !needsElements(kind), PANICS.noExtreme(kind), []);
      if (axis === undefined) return reduceRun(kind, elements, type, false);
      const [kept, stride] = [shape.toSpliced(axis, 1), sizeOfShape(shape.slice(axis + 1))];
      requireRoom(heap, kept.map(BigInt), op.result.type);
      const runAt = (position: number): Scalar[] =>
        Array.from(
          { length },
          (_, index) => elements[(Math.floor(position / stride) * length + index) * stride + (position % stride)],
        );
      return heap.tensor(
        kept,
        Array.from({ length: sizeOfShape(kept) }, (_, position) =>
          reduceRun(kind, runAt(position), type, axis < shape.length - 1),
        ),
      );
    },
  "nadyaCore.store_slice":
    () =>
    ([place, tensor, ...cuts]) => {
      const [target, { shape }, elements] = [tensorIn(place), tensor as Tensor, elementsOf(tensor as Tensor)];
      forEachIndex(shape, (indices, position) => {
        const at = indices.map(
          (index, axis) => (cuts[axis] as bigint) + BigInt(index) * (cuts[shape.length + axis] as bigint),
        );
        target.elements[positionIn(target, at)] = elements[position];
      });
    },

  "nadyaCore.prefetch":
    () =>
    ([place]) =>
      void tensorIn(place),
  "nadyaCore.splat":
    (op) =>
    ([value]) =>
      Array(expectType(op.result.type, "vector").lanes).fill(value),
  "nadyaCore.sum_lanes":
    (op) =>
    ([vector]) =>
      (vector as number[]).reduce((a, b) => normalize(a + b, op.result.type)),
  "nadyaCore.shuffle": (op) => (vectors) => op.dense("mask").map((lane) => (vectors as Scalar[][]).flat()[lane]),
  "nadyaCore.dot_pairs": () => (vectors) => {
    const [a, b] = vectors as bigint[][];
    return Array.from({ length: a.length / 2 }, (_, at) =>
      BigInt.asIntN(32, a[2 * at] * b[2 * at] + a[2 * at + 1] * b[2 * at + 1]),
    );
  },
  "nadyaCore.load_lanes":
    (op) =>
    ([place, ...indices]) => {
      const { lanes } = expectType(op.result.type, "vector");
      return lanesAt(tensorIn(place), indices, lanes).map((slot) => tensorIn(place).elements[slot]);
    },
  "nadyaCore.store_lanes":
    () =>
    ([place, vector, ...indices]) => {
      const lanes = vector as Scalar[];
      lanesAt(tensorIn(place), indices, lanes.length).forEach((slot, lane) => {
        tensorIn(place).elements[slot] = lanes[lane];
      });
    },
} satisfies Semantics;

/** A memref has no owner, so one that is never freed is no leak. */
const allocateMemref: Meaning =
  (op, { heap }) =>
  (open) => {
    const { shape, element } = expectType(op.result.type, "memref");
    const extents = shape.map((extent) => (extent < 0 ? (open.shift() as bigint) : BigInt(extent)));
    requireRoom(heap, extents, op.result.type);
    const elements = Array(Number(countOf(extents))).fill(isFloat(element) ? 0 : 0n);
    return { allocation: { loc: heap.loc, isFreed: false }, shape: extents.map(Number), elements, start: 0 };
  };

export const MEMREF_SEMANTICS = {
  "memref.alloc": allocateMemref,
  "memref.alloca": allocateMemref,
  "memref.dealloc":
    (_, { heap }) =>
    ([memref]) =>
      heap.free((memref as Tensor).allocation),
  "memref.load":
    () =>
    ([memref, ...indices]) =>
      alive(memref as Tensor).elements[positionIn(memref as Tensor, indices)],
  "memref.store":
    () =>
    ([value, memref, ...indices]) => {
      alive(memref as Tensor).elements[positionIn(memref as Tensor, indices)] = value as Scalar;
    },
  "memref.dim":
    () =>
    ([memref, axis]) =>
      BigInt((memref as Tensor).shape[Number(axis)] ?? 0),
} satisfies Semantics;
