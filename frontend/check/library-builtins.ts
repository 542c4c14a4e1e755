// The built-in functions that lead into the core library, and those that only it may call.

import type { Location } from "../../dialect/ir/location.ts";
import { callCore } from "./arguments.ts";
import type { Builtin } from "./builtins.ts";
import { anything } from "./builtins.ts";
import { borrow, type Context, intrinsic, through, unit } from "./context.ts";
import { check, checkInteger, checkThrough, constant, infer, requireInteger } from "./expressions.ts";
import type { TypeDecl } from "./items.ts";
import { binary, elementOf } from "./operators.ts";
import { checkIndexValue, countIndices } from "./projections.ts";
import { coreSections, findPart } from "./traits.ts";
import type { Expr } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

const ofOne = (build: (value: Expr, cx: Context, loc: Location) => Expr): Builtin => ({
  arity: [1],
  check: (cx, { args, loc }) => build(anything(cx, args[0]), cx, loc),
});

const iterator = (cx: Context, name: string, typeArgs: Ty[], parts: Expr[], loc: Location): Expr => ({
  kind: "aggregate",
  parts,
  type: t.declared(cx.program.core("Iter", name, "types") as TypeDecl, typeArgs),
  loc,
});

export const LIBRARY_BUILTINS: Readonly<Record<string, Builtin>> = {
  range: {
    arity: [1, 2],
    names: ["a", "b"],
    check(cx, { args, loc }) {
      if (args.length === 1)
        return cx.mismatch(loc, "`range` takes a start and an end", "write `range(0, n)`, or `for(i from 0 to n)`");
      const type = t.unknown(t.INTEGER);
      return iterator(
        cx,
        "Range",
        [type],
        args.map((arg) => checkThrough(cx, arg, type)),
        loc,
      );
    },
  },
  iter: ofOne((operand, cx, loc) =>
    cx.whenKnown([operand], loc, () => {
      const source = through(operand);
      const { type } = source;
      if (t.kindOf(type) !== "vec" && !(t.kindOf(type) === "tensor" && t.sizeOf(type) === 1))
        return cx.mismatch(source.loc, `\`iter\` goes over a \`vec\` or a tensor of rank 1, not ${t.describe(type)}`);
      const start: Expr = { kind: "constant", value: 0n, type: t.INDEX, loc };
      return iterator(cx, "Items", [type, t.argsOf(type)[0]], [borrow(source, false, source.loc, true), start], loc);
    }),
  ),
  assertEq: {
    arity: [2],
    names: ["a", "b"],
    check(cx, { args, loc }) {
      const left = anything(cx, args[0]);
      return callCore(
        cx,
        "Assert",
        "assertEq",
        [left, cx.coerce(through(infer(cx, args[1], left.type)), left.type)],
        loc,
      );
    },
  },
  assertClose: {
    arity: [3],
    names: ["a", "b", "tolerance"],
    check(cx, { args, loc }) {
      const left = anything(cx, args[0]);
      const [right, tolerance] = [checkThrough(cx, args[1], left.type), anything(cx, args[2])];
      return cx.whenKnown([left], loc, () =>
        cx.solver.restrict(elementOf(left.type), t.NUMBER | t.COMPLEX)
          ? callCore(
              cx,
              "Assert",
              t.kindOf(elementOf(left.type)) === "complex" ? "assertNear" : "assertClose",
              [left, right, cx.coerce(tolerance, t.partOf(elementOf(left.type)))],
              loc,
            )
          : cx.mismatch(left.loc, `\`assertClose\` compares numbers or tensors, not ${t.describe(left.type)}`),
      );
    },
  },
};

/** What only the core library may call. */
export const INTERNAL_BUILTINS: Readonly<Record<string, Builtin>> = {
  typeName: {
    arity: [0],
    typeArity: 1,
    check: (cx, { typeArgs, loc }) => constant(cx, { value: t.show(typeArgs[0]) }, loc),
  },
  toBits: {
    arity: [1],
    check: (cx, { args, loc }) =>
      intrinsic("toBits", [checkThrough(cx, args[0], t.unknown(t.SCALAR))], t.scalar("u64"), loc),
  },
  fromBits: {
    arity: [1],
    typeArity: 1,
    check: (cx, { args, typeArgs, loc }) =>
      intrinsic("fromBits", [check(cx, args[0], t.scalar("u64"))], typeArgs[0], loc),
  },
  /** `overlay</T/>(t, offset, shape)` borrows the bytes of a dense tensor as a tensor of `T`. Nothing is checked. */
  overlay: {
    arity: [3],
    typeArity: 1,
    check(cx, { args, typeArgs, loc }) {
      const [source, offset, shape] = [anything(cx, args[0]), checkInteger(cx, args[1]), checkIndexValue(cx, args[2])];
      return intrinsic("overlay", [source, offset, shape], t.ref(t.tensor(typeArgs[0], countIndices([shape]))), loc);
    },
  },
  /** Asks for a tensor's element, by its row-major position, to be brought into the cache. */
  prefetch: {
    arity: [2],
    check: (cx, { args, loc }) =>
      intrinsic("prefetch", [anything(cx, args[0]), checkInteger(cx, args[1])], t.UNIT, loc),
  },
  /** The first `R` elements of a `vec<index>`, as a shape. */
  toShape: {
    arity: [1],
    typeArity: 1,
    check(cx, { args, typeArgs, loc }) {
      const base = through(infer(cx, args[0]));
      const parts = Array.from({ length: t.idOf(typeArgs[0]) as number }, (_, axis): Expr => {
        return {
          kind: "element",
          base,
          indices: [{ kind: "constant", value: BigInt(axis), type: t.INDEX, loc }],
          type: t.INDEX,
          loc,
        };
      });
      return { kind: "aggregate", parts, type: t.tuple(parts.map(() => t.INDEX)), loc };
    },
  },
  /** Calls the function of `core.Hash` that suits the key's type. */
  hashOf: {
    arity: [1],
    check(cx, { args, loc }) {
      const key = anything(cx, args[0]);
      const name =
        t.scalarClass(key.type) & t.SCALAR
          ? "hashScalar"
          : t.kindOf(key.type) === "string"
            ? "hashString"
            : "hashOther";
      const written = findPart(cx.program, key.type, (part) => coreSections(cx.program, part, "Eq").length > 0);
      if (!written) return callCore(cx, "Hash", name, [key], loc);
      return cx.error(
        "trait-mismatch",
        loc,
        `${t.describe(written)} has a written \`Eq\`, which the hash of a key cannot follow`,
      );
    },
  },
  /** `toStr`, as if no type had a written `Show`. */
  plainText: ofOne((value, _, loc) => intrinsic("plainText", [value], t.STRING, loc)),
  /** `toStr`, with all the digits of a float. */
  exactText: ofOne((value, cx, loc) =>
    t.scalarClass(value.type) === t.FLOAT
      ? callCore(cx, "Format", "exact", [value], loc)
      : intrinsic("toStr", [value], t.STRING, loc),
  ),
  toIndex: ofOne((value, cx, loc) => ({
    kind: "elementwise",
    operation: "cast",
    args: [requireInteger(cx, value)],
    type: t.INDEX,
    loc,
  })),
  /** `shape` and `all` for a tensor, and what makes them fit any other value. */
  shapeOf: ofOne((value, _, loc) =>
    t.kindOf(value.type) === "tensor"
      ? intrinsic("shape", [value], t.tuple(Array(t.sizeOf(value.type)).fill(t.INDEX)), loc)
      : unit(loc),
  ),
  allOf: ofOne((value, _, loc) => (t.kindOf(value.type) === "tensor" ? intrinsic("all", [value], t.BOOL, loc) : value)),
  /** Whether a value differs from itself. One with a written order is left to that. */
  holdsNan: ofOne((value, cx, loc) => {
    const isWritten = (part: Ty): boolean =>
      ["Eq", "Ord"].some((trait) => coreSections(cx.program, part, trait).length > 0);
    return findPart(cx.program, value.type, isWritten)
      ? constant(cx, { value: 0n, type: "bool" }, loc)
      : binary(cx, "!=", value, value, loc);
  }),
};
