// What each op does when it is interpreted. An entry looks at its op once, and gives the function that runs it.

import { allElements, type ElementsAttribute } from "../ir/attributes.ts";
import type { Operation } from "../ir/graph.ts";
import { contentType, isScalar, type Type } from "../ir/types.ts";
import { formatFloat } from "../meaning/floats.ts";
import { fillDetails, PANICS } from "../meaning/panics.ts";
import { constantOf } from "../meaning/scalars.ts";
import type { OpName } from "../ops/table.ts";
import type { Frame, Machine } from "./machine.ts";
import { compareData, show } from "./show.ts";
import {
  alive,
  type Bytes,
  blankOf,
  type Closure,
  type Datum,
  Environment,
  follow,
  HeapPart,
  InlinePart,
  Panic,
  type Place,
  type Slot,
  type Tensor,
  type Text,
  toBytes,
  type Union,
  Variable,
  type Vec,
  windowIn,
} from "./values.ts";
import { moveInto, swapElements } from "./window-semantics.ts";

export type Run = (operands: Datum[], frame: Frame) => Datum | void;
export type Meaning = (op: Operation, machine: Machine) => Run;
export type Semantics = Partial<Record<OpName, Meaning>>;

export function panicUnless(holds: boolean, message: string, details: readonly (bigint | number)[]): void {
  if (!holds) throw new Panic(toBytes(fillDetails(message, details.map(String))));
}

const typeIn = (op: Operation, index = 0): Type => contentType(op.operands[index].type);

/** The first operand as a place, whether it is one or a value. */
export const asPlace = (op: Operation): ((operand: Datum) => Place) =>
  op.operands[0].type.kind === "lvalue" ? (operand) => operand as Place : (operand) => new Variable(operand);

const bytesOf = (text: Datum): Bytes => alive(text as Text).bytes;

/** The `vec` in a place, whose elements are about to move. */
function resized({ heap }: Machine, place: Datum): Slot[] {
  const vec = alive((place as Place).value as Vec);
  heap.free(vec.allocation);
  vec.allocation = heap.allocate(vec.elements.length);
  return vec.elements;
}

export const OWNERSHIP_SEMANTICS = {
  "nadyaCore.push":
    () =>
    ([value], frame) =>
      new Variable(value, frame),
  "nadyaCore.copy": (op, { heap }) => {
    const place = asPlace(op);
    return isScalar(op.result.type)
      ? ([source]) => place(source).value
      : ([source]) => heap.copy(place(source), op.result.type);
  },
  "nadyaCore.move":
    (op, { heap }) =>
    ([place]) =>
      heap.take(place as Place, op.result.type),
  "nadyaCore.read":
    () =>
    ([place]) =>
      (place as Place).value,
  "nadyaCore.borrow":
    (op, { heap }) =>
    ([place]) => {
      heap.requireWhole((place as Place).value, typeIn(op));
      return place;
    },
  "nadyaCore.access": (op) =>
    op.operands[0].type.kind === "lvalue"
      ? ([place]) => follow((place as Place).value)
      : ([reference]) => follow(reference),
  "nadyaCore.assign": (op, { heap, facts }) => {
    const dropsOld = !op.has("init") && facts.needsDrop(typeIn(op));
    const isTensor = typeIn(op).kind === "tensor";
    return ([place, value]) => {
      const window = isTensor && windowIn(place as Place);
      if (window) return moveInto(heap, window, value as Tensor);
      if (dropsOld) heap.drop(place as Place, typeIn(op));
      (place as Place).slot = value;
    };
  },
  "nadyaCore.drop": (op, { heap }) => {
    const place = asPlace(op);
    return ([target]) => {
      if (!op.has("conditional") || !place(target).isEmpty) heap.drop(place(target), typeIn(op));
    };
  },
  "nadyaCore.scope_end":
    () =>
    ([variable], frame) =>
      void frame.ending.push(variable as Variable),
  "nadyaCore.swap": () => (places) => {
    const [a, b] = places as Place[];
    if (windowIn(a) || windowIn(b)) swapElements(a.value as Tensor, b.value as Tensor);
    else [a.slot, b.slot] = [b.value, a.value];
  },
  "nadyaCore.replace":
    (op, { heap }) =>
    ([place, value]) => {
      const window = windowIn(place as Place);
      const old = window ? heap.copy(place as Place, typeIn(op)) : heap.take(place as Place, typeIn(op));
      if (window) moveInto(heap, window, value as Tensor);
      else (place as Place).slot = value;
      return old;
    },
  "nadyaCore.field": (op) => {
    const index = op.integer("index");
    return ([whole]) => new InlinePart(whole as Place, index);
  },
  "nadyaCore.payload":
    (op) =>
    ([whole]) => {
      const { allocation, payload } = alive((whole as Place).value as Union);
      return allocation
        ? new HeapPart(allocation, payload, 0)
        : new InlinePart(whole as Place, op.integer("index"), true);
    },
  "nadyaCore.blank": (op) => () => blankOf(op.result.type),
  "nadyaCore.insert":
    () =>
    ([whole, part]) => [...(whole as Slot[]), part],
  "nadyaCore.wrap": (op, { heap, facts }) => {
    const [index, isBoxed] = [op.integer("index"), facts.isBoxed(op.result.type)];
    return ([payload]) => ({ allocation: isBoxed ? heap.allocate() : undefined, index, payload: [payload] });
  },
  "nadyaCore.unwrap":
    (_, { heap }) =>
    ([whole]) => {
      const { allocation, payload } = whole as Union;
      if (allocation) heap.free(allocation);
      return payload[0] as Datum;
    },
  "nadyaCore.which":
    () =>
    ([place]) =>
      BigInt(alive((place as Place).value as Union).index),
} satisfies Semantics;

export const DATA_SEMANTICS = {
  "arith.constant": (op) => {
    const value = constantOf(op.result);
    return () => value;
  },
  "nadyaCore.reinterpret":
    () =>
    ([value]) =>
      value,
  "complex.create": () => (parts) => parts,
  "complex.re":
    () =>
    ([whole]) =>
      (whole as number[])[0],
  "complex.im":
    () =>
    ([whole]) =>
      (whole as number[])[1],
  "nadyaCore.check":
    (op) =>
    ([holds, ...details]) =>
      panicUnless(holds === 1n, op.string("message"), details as bigint[]),
  "nadyaCore.panic":
    () =>
    ([text]) => {
      throw new Panic(bytesOf(text));
    },
  "nadyaCore.borrow_global": (op, machine) => {
    const place = machine.global(op.string("global"));
    return () => place;
  },
  "nadyaCore.text": (op, { heap }) => {
    const bytes = toBytes(op.string("value"));
    return () => heap.text(bytes);
  },
  "nadyaCore.concat":
    (_, { heap }) =>
    ([left, right]) => {
      const bytes = bytesOf(left) + bytesOf(right);
      heap.free((left as Text).allocation);
      return heap.text(bytes, bytesOf(right).length);
    },
  "nadyaCore.substring":
    (_, { heap }) =>
    ([text, ...range]) => {
      const [[start, end], { length }] = [range as bigint[], bytesOf(text)];
      panicUnless(0 <= start && start <= end && end <= length, PANICS.range, [start, end, length]);
      return heap.text(bytesOf(text).slice(Number(start), Number(end)));
    },
  "nadyaCore.compare":
    (op, { facts }) =>
    ([a, b]) =>
      BigInt(compareData(facts, a, b, typeIn(op))),
  "nadyaCore.format":
    (op, { heap, facts }) =>
    ([value, digits]) =>
      heap.text(
        digits === undefined
          ? show(facts, value, typeIn(op))
          : formatFloat(value as number, Number(digits), op.has("scientific")),
      ),
  "nadyaCore.print":
    (op, { host, facts }) =>
    ([value]) =>
      host.write(`${show(facts, value, typeIn(op))}\n`, op.has("stderr") ? "stderr" : "stdout"),

  "nadyaCore.vec_new":
    (op, { heap }) =>
    () => ({
      allocation: heap.allocate(),
      elements: op.has("values") ? [...allElements(op.elements("values") as ElementsAttribute)] : [],
    }),
  "nadyaCore.vec_push":
    (_, machine) =>
    ([place, value]) =>
      void resized(machine, place).push(value),
  "nadyaCore.vec_insert":
    (_, machine) =>
    ([place, index, value]) => {
      const elements = resized(machine, place);
      panicUnless(Number(index) >= 0 && Number(index) <= elements.length, PANICS.position, [
        index as bigint,
        elements.length,
      ]);
      elements.splice(Number(index), 0, value);
    },
  "nadyaCore.vec_remove":
    (_, machine) =>
    ([place, index]) => {
      const elements = resized(machine, place);
      panicUnless(Number(index) >= 0 && Number(index) < elements.length, PANICS.position, [
        index as bigint,
        elements.length,
      ]);
      return elements.splice(Number(index), 1)[0] as Datum;
    },

  "func.call": (op, machine) => {
    const callee = op.string("callee");
    return (args) => machine.call(callee, args);
  },
  "nadyaCore.function": (op) => () => ({ callee: op.string("callee"), takesItself: op.has("direct") }),
  "nadyaCore.closure":
    (op, { heap }) =>
    ([captures]) => ({
      callee: op.string("callee"),
      environment: new Environment(heap.allocate(), captures, typeIn(op)),
    }),
  "nadyaCore.reenter":
    (op) =>
    ([captures]) => {
      alive(captures as Environment).copies++;
      return { callee: op.string("callee"), environment: captures as Environment };
    },
  "nadyaCore.code":
    () =>
    ([callee]) =>
      follow(callee).value,
  "func.call_indirect":
    (_, machine) =>
    ([code, self, ...args]) => {
      const { callee, environment, takesItself } = code as Closure;
      return machine.call(callee, takesItself ? [self, ...args] : environment ? [alive(environment), ...args] : args);
    },
} satisfies Semantics;
