// Checks the built-in functions of tensors and SIMD vectors.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { callCore } from "./arguments.ts";
import type { Builtin } from "./builtins.ts";
import { type Context, intrinsic, through, throughBorrows } from "./context.ts";
import { check, checkInteger, checkThrough, constant, infer } from "./expressions.ts";
import type { FunctionDecl } from "./items.ts";
import { elementOf } from "./operators.ts";
import { checkIndexValue, countIndices } from "./projections.ts";
import { containerFault } from "./resolve-type.ts";
import { type Expr, type ExprOf, type IntrinsicName, isFromEnd, isPlace, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

export interface TensorOperand {
  readonly value: Expr;
  readonly element: Ty;
  readonly rank: number;
}

/** Builds once the operands are known to be tensors, whose elements are of the `accepts` classes. */
export function withTensors(
  cx: Context,
  name: string,
  operands: readonly Expr[],
  accepts: number,
  loc: Location,
  build: (...tensors: TensorOperand[]) => Expr,
): Expr {
  return cx.whenKnown(operands, loc, () => {
    const values = operands.map(through);
    const wrong = values.find(
      ({ type }) => t.kindOf(type) !== "tensor" || !cx.solver.restrict(elementOf(type), accepts),
    );
    if (!wrong)
      return build(...values.map((value) => ({ value, element: elementOf(value.type), rank: t.sizeOf(value.type) })));
    const isComplex = t.kindOf(wrong.type) === "tensor" && t.kindOf(elementOf(wrong.type)) === "complex";
    const wanted =
      accepts === t.BOOLEAN ? " of `bool`" : isComplex ? " of real numbers" : accepts & t.BOOLEAN ? "" : " of numbers";
    return cx.mismatch(wrong.loc, `\`${name}\` needs a tensor${wanted}, not ${t.describe(wrong.type)}`);
  });
}

/** The operand of a function that looks at a place where it is. `&t` only names the place, and lends nothing. */
export function inferPlace(cx: Context, arg: ast.Expr): Expr {
  const operand = infer(cx, arg);
  return operand.kind === "borrow" && t.kindOf(operand.type) === "ref" && isPlace(operand.target)
    ? operand.target
    : operand;
}

/** A tensor or a vector of that shape, or an error if there is no such type. */
export function shaped(cx: Context, name: IntrinsicName, args: Expr[], type: Ty, loc: Location): Expr {
  const fault = containerFault(type);
  return fault ? cx.mismatch(loc, fault) : intrinsic(name, args, type, loc);
}

/** A function argument, and the scalar that it gives for these parameters. */
function checkMapper(cx: Context, operand: Expr, params: readonly Ty[]): { mapper: Expr; element: Ty } {
  const mapper = through(operand);
  const element = t.unknown(t.ELEMENT);
  cx.mustInfer(element, mapper.loc, "the result of this function");
  return { mapper: cx.coerce(mapper, t.fn(params, element, t.kindOf(mapper.type) === "mutFn")), element };
}

const TENSOR: Builtin = {
  arity: [2],
  check(cx, { args: [shapeSyntax, contents], loc }) {
    const shape = checkIndexValue(cx, shapeSyntax);
    const rank = countIndices([shape]);
    const make = (name: IntrinsicName, args: Expr[], element: Ty): Expr =>
      shape.kind === "error" ? shape : shaped(cx, name, [shape, ...args], t.tensor(element, rank), loc);
    if (contents.kind === "list") {
      const element = cx.fresh(loc, "the type of these elements", t.ELEMENT);
      return make(
        "tensor.list",
        contents.elements.map((item) => checkThrough(cx, item, element)),
        element,
      );
    }
    const isAnnotated = contents.kind === "lambda" && contents.params.some((param) => param.type);
    const operand = infer(cx, contents, isAnnotated ? undefined : t.fn(Array(rank).fill(t.INDEX), t.unknown()));
    const build = (): Expr => {
      const fill = through(operand);
      if (!t.isFunction(fill.type)) return make("tensor.fill", [fill], fill.type);
      const indices = Array.from({ length: rank }, (_, axis) =>
        t.kindOf(t.paramsOf(fill.type)[axis] ?? t.INDEX) === "scalar" ? t.unknown(t.INTEGER) : t.INDEX,
      );
      const { mapper, element } = checkMapper(cx, fill, indices);
      return mapper.kind === "error" ? mapper : make("tensor.generate", [mapper], element);
    };
    return cx.whenKnown([operand], loc, build, () => cx.solver.restrict(operand.type, t.SCALAR));
  },
};

/** The function of `core.Matmul` for two ranks. */
const matmulHelper = (a: number, b: number): string =>
  b === 1 ? "matrixVector" : a === 1 && b === 2 ? "vectorMatrix" : b === 2 ? "matrixMatrix" : "stackedProduct";

function product(name: "dot" | "matmul"): Builtin {
  return {
    arity: [2],
    check: (cx, { args, loc }) =>
      withTensors(
        cx,
        name,
        args.map((arg) => infer(cx, arg)),
        t.NUMBER | t.COMPLEX,
        loc,
        (a, b) => {
          const both = `${t.describe(a.value.type)} and ${t.describe(b.value.type)}`;
          if (!cx.solver.unify(a.element, b.element))
            return cx.mismatch(loc, `\`${name}\` needs one element type, not ${both}`);
          if (name === "dot") {
            if (a.rank === 1 && b.rank === 1) return intrinsic(name, [a.value, b.value], a.element, loc);
            return cx.mismatch(
              loc,
              `\`dot\` needs two tensors of rank 1, not ${both}`,
              "write `matmul(a, b)`, or `sum(a * b)`",
            );
          }
          if (a.rank + b.rank === 2)
            return cx.mismatch(loc, `\`matmul\` needs a rank above 1, not ${both}`, "write `dot(a, b)`");
          const type = t.tensor(a.element, Math.max(a.rank, b.rank) - Number(Math.min(a.rank, b.rank) === 1));
          const decl = cx.program.core("Matmul", matmulHelper(a.rank, b.rank)) as FunctionDecl;
          return { kind: "intrinsic", name, args: [a.value, b.value], helper: decl, type, loc };
        },
      ),
  };
}

/** A function of one tensor and maybe one more argument, which `checkRest` checks. */
function ofTensor(
  name: IntrinsicName,
  checkRest: ((cx: Context, arg: ast.Expr) => Expr) | undefined,
  typeOf: (tensor: TensorOperand, rest: Expr) => Ty,
  inferOperand: (cx: Context, arg: ast.Expr) => Expr = infer,
): Builtin {
  return {
    arity: [checkRest ? 2 : 1],
    names: ["t", name === "reshape" ? "shape" : "axis"],
    check(cx, { args, loc }) {
      const operand = inferOperand(cx, args[0]);
      const rest = checkRest ? [checkRest(cx, args[1])] : [];
      if (rest[0]?.kind === "error") return rest[0];
      return withTensors(cx, name, [operand], t.ELEMENT, loc, (tensor) =>
        shaped(cx, name, [tensor.value, ...rest], typeOf(tensor, rest[0]), loc),
      );
    },
  };
}

function checkNewShape(cx: Context, arg: ast.Expr): Expr {
  const shape = checkIndexValue(cx, arg);
  const [, second] = shape.kind === "aggregate" ? shape.parts.filter(isLeftOpen) : [];
  return second ? cx.error("bad-shape", second.loc, "only one extent may be -1") : shape;
}

export const isLeftOpen = (extent: Expr): boolean =>
  isFromEnd(extent) && (settled(extent) as ExprOf<"constant">).value === -1n;

const simd = (element: Ty, lanes: Ty): Ty => ({ kind: "simd", args: [element, lanes] });

function checkLaneIndex(cx: Context, index: Expr, { rank, value }: TensorOperand): Expr {
  const given = countIndices([index]);
  return given === rank
    ? index
    : cx.mismatch(index.loc, `${t.describe(value.type)} takes ${rank} indices, not ${given}`);
}

function checkRange(cx: Context, args: readonly ast.Expr[], loc: Location): Expr {
  const type = t.unknown(t.INTEGER);
  const [start, end] = args.slice(0, 2).map((arg) => checkThrough(cx, arg, type));
  return callCore(cx, "Array", "stepped", [start, end, args[2] ?? constant(cx, { value: 1n }, loc)], loc);
}

export const TENSOR_BUILTINS: Readonly<Record<string, Builtin>> = {
  tensor: TENSOR,
  arange: {
    arity: [1, 2, 3],
    names: ["a", "b", "step"],
    check(cx, { args, loc }) {
      if (args.length > 1) return checkRange(cx, args, loc);
      const count = checkThrough(cx, args[0], t.unknown(t.INTEGER));
      return intrinsic("arange", [count], t.tensor(count.type, 1), loc);
    },
  },
  len: {
    arity: [1],
    check(cx, { args, loc }) {
      const operand = inferPlace(cx, args[0]);
      const result = cx.whenKnown([operand], loc, () => {
        const value = through(operand);
        if (["tensor", "vec", "string"].includes(t.kindOf(value.type))) return intrinsic("len", [value], t.INDEX, loc);
        return cx.mismatch(value.loc, `\`len\` needs a tensor, a \`vec\` or a string, not ${t.describe(value.type)}`);
      });
      cx.solver.unify(result.type, t.INDEX);
      return result;
    },
  },
  dim: ofTensor("dim", checkInteger, () => t.INDEX, inferPlace),
  shape: ofTensor("shape", undefined, ({ rank }) => t.tuple(Array(rank).fill(t.INDEX)), inferPlace),
  reshape: ofTensor("reshape", checkNewShape, ({ element }, shape) => t.tensor(element, countIndices([shape]))),
  expand: ofTensor("expand", checkInteger, ({ element, rank }) => t.tensor(element, rank + 1)),
  transpose: ofTensor("transpose", undefined, ({ value }) => value.type),
  map: {
    arity: [2],
    check(cx, { args, loc }) {
      const operand = infer(cx, args[0]);
      const source = throughBorrows(operand.type);
      const f = infer(cx, args[1], t.kindOf(source) === "tensor" ? t.fn([elementOf(source)], t.unknown()) : undefined);
      return withTensors(cx, "map", [operand], t.ELEMENT, loc, ({ value, element: param, rank }) => {
        const { mapper, element } = checkMapper(cx, f, [param]);
        return mapper.kind === "error" ? mapper : intrinsic("map", [value, mapper], t.tensor(element, rank), loc);
      });
    },
  },
  dot: product("dot"),
  matmul: product("matmul"),
  lanes: {
    arity: [0],
    typeArity: 1,
    check(cx, { typeArgs: [element], loc }) {
      const lanes = cx.program.lanesOf(element);
      return lanes
        ? constant(cx, { value: BigInt(lanes) }, loc)
        : cx.mismatch(loc, `\`lanes\` needs a number type, not ${t.describe(element)}`);
    },
  },
  splat: {
    arity: [1],
    typeArity: 1,
    check(cx, { args, typeArgs: [lanes], loc }) {
      const value = checkThrough(cx, args[0], t.unknown(t.SCALAR));
      return shaped(cx, "splat", [value], simd(value.type, lanes), loc);
    },
  },
  shuffle: {
    arity: [3],
    check(cx, { args, loc }) {
      const first = checkThrough(cx, args[0], simd(t.unknown(t.SCALAR), t.unknown()));
      const [second, mask] = [checkThrough(cx, args[1], first.type), checkIndexValue(cx, args[2])];
      return cx.whenKnown([first, mask], loc, () => {
        const [parts, count] = [
          (mask.kind === "aggregate" ? mask.parts : [mask]).map(settled),
          2 * t.sizeOf(first.type),
        ];
        const axes = parts.map((part) => (part.kind === "constant" ? Number(part.value) : Number.NaN));
        const wrong = axes.findIndex((lane) => !(lane >= 0 && lane < count));
        if (wrong >= 0 && Number.isNaN(axes[wrong]))
          return cx.mismatch(parts[wrong].loc, "the lanes of `shuffle` must be constants");
        if (wrong >= 0)
          return cx.error(
            "bad-shape",
            parts[wrong].loc,
            `there is no lane ${axes[wrong]}: the two values have ${count}`,
          );
        const picked = shaped(cx, "shuffle", [first, second], simd(elementOf(first.type), t.count(axes.length)), loc);
        return picked.kind === "intrinsic" ? { ...picked, axes } : picked;
      });
    },
  },
  widenedDot: {
    arity: [2],
    check(cx, { args, loc }) {
      const element = t.unknown(t.INTEGER);
      const [a, b] = args.map((arg) => checkThrough(cx, arg, simd(element, t.unknown())));
      return cx.whenKnown([a, b], loc, () => {
        const group = { i8: 4, u8: 4, i16: 2 }[t.show(element)];
        const [lanes, others] = [a, b].map(({ type }) => t.sizeOf(type));
        if (group && lanes % group === 0 && (others === lanes || others === group))
          return intrinsic("widenedDot", [a, b], simd(t.I32, t.count(lanes / group)), loc);
        return cx.mismatch(
          loc,
          `\`widenedDot\` cannot take ${t.describe(a.type)} and ${t.describe(b.type)}`,
          "it takes pairs of `i16`, or fours of `i8` or `u8`: as many in both values, or one such group in the second",
        );
      });
    },
  },
  load: {
    arity: [2],
    typeArity: 1,
    check(cx, { args, typeArgs: [lanes], loc }) {
      const [operand, index] = [inferPlace(cx, args[0]), checkIndexValue(cx, args[1])];
      return withTensors(cx, "load", [operand], t.SCALAR, loc, (tensor) =>
        shaped(cx, "load", [tensor.value, checkLaneIndex(cx, index, tensor)], simd(tensor.element, lanes), loc),
      );
    },
  },
  store: {
    arity: [3],
    check(cx, { args, loc }) {
      const target = check(cx, args[0], t.ref(t.unknown(), true));
      const [index, value] = [checkIndexValue(cx, args[1]), through(infer(cx, args[2]))];
      // `&mut t` here names the place; nothing is lent while the other arguments are evaluated.
      const place = target.kind === "borrow" && isPlace(target.target) ? target.target : target;
      return withTensors(cx, "store", [place], t.SCALAR, loc, (tensor) =>
        intrinsic(
          "store",
          [tensor.value, checkLaneIndex(cx, index, tensor), cx.coerce(value, simd(tensor.element, t.unknown()))],
          t.UNIT,
          loc,
        ),
      );
    },
  },
};
