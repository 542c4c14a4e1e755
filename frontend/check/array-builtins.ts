// The array functions whose types no signature can give. Most then call `core.Array`.

import * as ast from "../syntax/ast.ts";
import { abandonCall, callCore } from "./arguments.ts";
import type { Builtin } from "./builtins.ts";
import { binding, borrow, type Context, intrinsic, through, use } from "./context.ts";
import { check, checkInteger, checkThrough, constant, infer } from "./expressions.ts";
import { elementOf, elementwise } from "./operators.ts";
import { checkIndexValue, countIndices } from "./projections.ts";
import { checkAxes } from "./reductions.ts";
import { shaped, withTensors } from "./tensor-builtins.ts";
import type { Expr, Variable } from "./tree.ts";
import * as t from "./types.ts";

/** The parts of a tuple, and what has to stand around an expression that uses them. */
function partsOf(cx: Context, syntax: ast.Expr): { parts: Expr[]; around: (inner: Expr) => Expr } | undefined {
  const written = ast.ungroup(syntax);
  if (written.kind === "tuple")
    return { parts: written.parts.map((part) => infer(cx, part)), around: (inner) => inner };
  const whole = through(infer(cx, syntax));
  const { loc } = whole;
  if (t.kindOf(whole.type) !== "tuple") return undefined;
  const value = borrow(whole, false, loc, true);
  const variable: Variable = { name: "the parts", type: value.type, mutable: false, loc };
  return {
    parts: t
      .argsOf(whole.type)
      .map((type, index) => ({ kind: "field", base: through(use(variable)), index, type, loc })),
    around: (result) => ({
      kind: "block",
      statements: [{ kind: "let", pattern: binding(variable), value, loc }],
      result,
      type: result.type,
      loc,
    }),
  };
}

/** `stack` gives a higher rank than its parts have, and that tells the emitter. */
const joining = (name: string, addedAxes: number): Builtin => ({
  arity: [2],
  names: ["parts", "axis"],
  check(cx, { args, loc }) {
    const [tuple, axis] = [partsOf(cx, args[0]), checkInteger(cx, args[1])];
    if (!tuple?.parts.length)
      return cx.mismatch(args[0].loc, `\`${name}\` takes a tuple of tensors`, `write \`${name}((a, b), axis)\``);
    return tuple.around(
      withTensors(cx, name, tuple.parts, t.ELEMENT, loc, (...tensors) => {
        const [{ value: first, element, rank }] = tensors;
        const misfit = tensors.find(({ value }) => !cx.solver.unify(value.type, first.type))?.value;
        return misfit
          ? cx.mismatch(
              misfit.loc,
              `\`${name}\` needs parts of one type, not ${t.describe(first.type)} and ${t.describe(misfit.type)}`,
            )
          : shaped(cx, "join", [...tensors.map(({ value }) => value), axis], t.tensor(element, rank + addedAxes), loc);
      }),
    );
  },
});

export const ARRAY_BUILTINS: Readonly<Record<string, Builtin>> = {
  concat: joining("concat", 0),
  stack: joining("stack", 1),
  permute: {
    arity: [2],
    names: ["t", "axes"],
    check: (cx, { args, loc }) =>
      withTensors(cx, "permute", [infer(cx, args[0])], t.ELEMENT, loc, ({ value, rank }) => {
        const axes = checkAxes(cx, args[1], rank);
        if (axes?.length === rank)
          return { kind: "intrinsic", name: "permute", args: [value], axes, type: value.type, loc };
        return axes
          ? cx.mismatch(args[1].loc, `${t.describe(value.type)} has ${rank} axes, not ${axes.length}`)
          : cx.invalid(loc);
      }),
  },
  squeeze: {
    arity: [2],
    names: ["t", "axis"],
    check(cx, { args, loc }) {
      const [operand, axis] = [infer(cx, args[0]), checkInteger(cx, args[1])];
      return withTensors(cx, "squeeze", [operand], t.ELEMENT, loc, ({ value, element, rank }) =>
        rank === 1
          ? callCore(cx, "Array", "only", [value, axis], loc)
          : callCore(cx, "Array", "squeezed", [value, axis], loc, [element, t.count(rank), t.count(rank - 1)]),
      );
    },
  },
  cumsum: {
    arity: [2],
    names: ["t", "axis"],
    check(cx, { args, loc }) {
      const [operand, axis] = [infer(cx, args[0]), checkInteger(cx, args[1])];
      return withTensors(cx, "cumsum", [operand], t.ELEMENT, loc, ({ value, element, rank }) => {
        const counted: Expr = {
          kind: "elementwise",
          operation: "cast",
          args: [value],
          type: t.tensor(t.INDEX, rank),
          loc,
        };
        return callCore(cx, "Lines", "cumsum", [t.scalarClass(element) === t.BOOLEAN ? counted : value, axis], loc);
      });
    },
  },
  broadcastTo: {
    arity: [2],
    names: ["t", "shape"],
    check(cx, { args, loc }) {
      const [operand, shape] = [infer(cx, args[0]), checkIndexValue(cx, args[1])];
      if (shape.kind === "error") return shape;
      const build = (): Expr => {
        const [value, rank] = [through(operand), countIndices([shape])];
        const isTensor = t.kindOf(value.type) === "tensor";
        if (isTensor ? t.sizeOf(value.type) > rank : !cx.solver.restrict(value.type, t.ELEMENT))
          return cx.mismatch(loc, `${t.describe(value.type)} cannot be broadcast to rank ${rank}`);
        return shaped(
          cx,
          isTensor ? "broadcastTo" : "tensor.fill",
          isTensor ? [value, shape] : [shape, value],
          t.tensor(elementOf(value.type), rank),
          loc,
        );
      };
      return cx.whenKnown([operand], loc, build, () => cx.solver.restrict(operand.type, t.SCALAR));
    },
  },
  linspace: {
    arity: [3],
    names: ["a", "b", "n"],
    check(cx, { args, loc }) {
      const type = t.unknown(t.FLOAT);
      return callCore(
        cx,
        "Array",
        "spaced",
        [checkThrough(cx, args[0], type), checkThrough(cx, args[1], type), args[2]],
        loc,
      );
    },
  },
  eye: {
    arity: [1],
    typeArity: 1,
    check: (cx, { args, typeArgs, loc }) => callCore(cx, "Array", "identity", args, loc, typeArgs),
  },
  isFinite: {
    arity: [1],
    check(cx, { args, loc }) {
      const zero = constant(cx, { value: 0n }, loc);
      return elementwise(cx, "==", [elementwise(cx, "*", [infer(cx, args[0]), zero], loc, "isFinite"), zero], loc);
    },
  },
  clip: {
    arity: [3],
    names: ["x", "lo", "hi"],
    check(cx, { args, loc }) {
      const [x, low, high] = args.map((arg) => infer(cx, arg));
      return elementwise(cx, "min", [elementwise(cx, "max", [x, low], loc, "clip"), high], loc, "clip");
    },
  },
  splitAt: {
    arity: [3],
    names: ["t", "axis", "k"],
    check(cx, { args, loc }) {
      const [operand, axis, position] = [infer(cx, args[0]), checkInteger(cx, args[1]), checkInteger(cx, args[2])];
      return withTensors(cx, "splitAt", [operand], t.ELEMENT, loc, ({ value }) => {
        if (!t.isRef(operand.type))
          return cx.mismatch(operand.loc, "`splitAt` takes a borrow of a tensor", "write `&t` or `&mut t`");
        const window = t.ref(value.type, t.kindOf(operand.type) === "mutRef");
        return intrinsic("splitAt", [cx.coerce(operand, window), axis, position], t.tuple([window, window]), loc);
      });
    },
  },
  chunks: {
    arity: [2],
    check(cx, { args, loc }) {
      cx.mismatch(loc, "`chunks` stands only in the head of a loop", "write `for(part in chunks(&t, n))`");
      return abandonCall(cx, args, loc);
    },
  },
};

const indices = (count: number): t.Ty => t.tuple(Array(count).fill(t.INDEX));

const splicing = (removed: number, arity: number): Builtin => ({
  arity: [arity],
  check(cx, { args, loc }) {
    const [list, ...rest] = args.map((arg) => checkIndexValue(cx, arg));
    return intrinsic("spliced", [list, ...rest], indices(countIndices([list]) - removed + arity - 2), loc);
  },
});

const ofIndices = (name: "axisOf" | "productOf", arity: number): Builtin => ({
  arity: [arity],
  check: (cx, { args, loc }) =>
    intrinsic(
      name,
      args.map((arg) => checkIndexValue(cx, arg)),
      t.INDEX,
      loc,
    ),
});

/** What only the core library may call, to write one function for every rank. The axes must be known while compiling. */
export const INDEX_BUILTINS: Readonly<Record<string, Builtin>> = {
  /** `generate(shape, lambda(at) { … })`. The lambda has no branch, and is given the index as one tuple. */
  generate: {
    arity: [2],
    check(cx, { args, loc }) {
      const shape = checkIndexValue(cx, args[0]);
      const [rank, element] = [countIndices([shape]), t.unknown(t.ELEMENT)];
      return intrinsic(
        "generate",
        [shape, check(cx, args[1], t.fn([indices(rank)], element))],
        t.tensor(element, rank),
        loc,
      );
    },
  },
  /** With no bounds check: at an index, or at a position in row-major order. */
  elementAt: {
    arity: [2],
    check(cx, { args, loc }) {
      const tensor = through(infer(cx, args[0]));
      return intrinsic("elementAt", [tensor, checkIndexValue(cx, args[1])], elementOf(tensor.type), loc);
    },
  },
  withAxis: splicing(1, 3),
  withoutAxis: splicing(1, 2),
  withNewAxis: splicing(0, 3),
  axisOf: ofIndices("axisOf", 2),
  sameShape: {
    arity: [2],
    check: (cx, { args, loc }) =>
      intrinsic(
        "sameShape",
        args.map((arg) => through(infer(cx, arg))),
        t.BOOL,
        loc,
      ),
  },
  /** `storeAlong(target, axis, start, t)`, with no bounds check. */
  storeAlong: {
    arity: [4],
    check: (cx, { args, loc }) =>
      intrinsic(
        "storeAlong",
        args.map((arg) => through(infer(cx, arg))),
        t.UNIT,
        loc,
      ),
  },
  /** The product of the extents before an axis, or after it, for 0 or 1. */
  productBeside: ofIndices("productOf", 3),
  /** Panics unless the condition holds. Each `{}` in the text takes an integer or a shape. */
  require: {
    arity: [2, 3, 4, 5],
    check: (cx, { args: [holds, text, ...details], loc }) =>
      intrinsic(
        "require",
        [check(cx, holds, t.BOOL), infer(cx, text), ...details.map((arg) => checkIndexValue(cx, arg))],
        t.UNIT,
        loc,
      ),
  },
};
