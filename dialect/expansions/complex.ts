// Builds the operators and functions of complex numbers from those of their parts.

import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/graph.ts";
import { BOOL, type Type } from "../ir/types.ts";
import { applyScalar } from "./scalars.ts";

/** A real number has no imaginary part, and not a zero one, so that an infinity that it scales makes no NaN. */
type Parts = readonly [real: Value, imaginary?: Value];

export function partsOf(e: Builder, value: Value): Parts {
  if (value.type.kind !== "complex") return [value];
  const made = value.definedBy("complex.create")?.operands;
  return made ? [made[0], made[1]] : [e.value("complex.re", [value]), e.value("complex.im", [value])];
}

export const makeComplex = (e: Builder, real: Value, imaginary: Value): Value =>
  e.value("complex.create", [real, imaginary]);

/** Some operand is complex, or the function is one of those that only complex numbers need. */
export function applyToComplex(e: Builder, name: string, operands: readonly Value[], fast: boolean): Value {
  const [[a, givenB], [c, givenD] = []] = operands.map((operand) => partsOf(e, operand)) as [Parts, Parts];
  const { type } = a;
  const apply = (result: Type, operator: string, args: (Value | number)[]): Value =>
    applyScalar(
      e,
      operator,
      args.map((arg) => (typeof arg === "number" ? e.uniform(arg, type) : arg)),
      result,
      fast,
    );
  const f = (operator: string, ...args: (Value | number)[]): Value => apply(type, operator, args);
  const test = (operator: string, ...args: (Value | number)[]): Value => apply(BOOL, operator, args);
  const make = (real: Value, imaginary: Value): Value => makeComplex(e, real, imaginary);
  const [b, d] = [givenB ?? e.uniform(0, type), givenD] as [Value, Value];

  switch (name) {
    case "complex":
      return make(a, c as Value);
    case "real":
      return a;
    case "imag":
      return b;
    case "conj":
      return givenB ? make(a, f("negate", b)) : a;
    case "negate":
      return make(f(name, a), f(name, b));
    case "abs":
      return f("hypot", a, b);
    case "angle":
      return f("atan2", b, a);
    case "exp": {
      const size = f("exp", a);
      return make(f("*", size, f("cos", b)), f("select", test("==", b, 0), b, f("*", size, f("sin", b))));
    }
    case "sqrt": {
      // The larger part comes from a sum with no cancellation. Scaling keeps that sum in range.
      const isLarge = test(">", f("max", f("abs", a), f("abs", b)), 1);
      const scale = f("select", isLarge, 0.25, 4);
      const [x, y] = [a, b].map((part) => f("*", part, scale));
      const root = f("*", f("sqrt", f("*", f("+", f("abs", x), f("hypot", x, y)), 0.5)), f("select", isLarge, 2, 0.5));
      const isInfinite = test("==", f("abs", b), Infinity);
      const larger = f("select", isInfinite, Infinity, root);
      const isEven = e.value("arith.ori", [isInfinite, test("==", larger, 0)]);
      const smaller = f("select", isEven, larger, f("/", f("abs", b), f("+", larger, larger)));
      const isLeft = test("<", a, 0);
      return make(
        f("select", isLeft, smaller, larger),
        e.value("math.copysign", [f("select", isLeft, larger, smaller), b]),
      );
    }
  }
  const x = c as Value;
  switch (name) {
    case "+":
    case "-":
      return make(f(name, a, x), d ? f(name, b, d) : b);
    case "*":
      if (!d || !givenB) return make(f("*", a, x), d ? f("*", a, d) : f("*", b, x));
      return make(f("-", f("*", a, x), f("*", b, d)), f("+", f("*", a, d), f("*", b, x)));
    case "/": {
      if (!d) return make(f("/", a, x), f("/", b, x));
      // Smith's way: the ratio of the divisor's parts is at most 1, so no square overflows.
      const isWide = test(">=", f("abs", x), f("abs", d));
      const [large, small, first, second] = [
        [x, d],
        [d, x],
        [a, b],
        [b, a],
      ].map((pair) => f("select", isWide, ...pair));
      const ratio = f("select", test("==", small, 0), 0, f("/", small, large));
      const divisor = f("+", large, f("*", small, ratio));
      const across = f("*", first, ratio);
      return make(
        f("/", f("+", first, f("*", second, ratio)), divisor),
        f("/", f("select", isWide, f("-", second, across), f("-", across, second)), divisor),
      );
    }
    default:
      return e.value(name === "==" ? "arith.andi" : "arith.ori", [test(name, a, x), test(name, b, d ?? 0)]);
  }
}
