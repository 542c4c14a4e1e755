// The built-in functions, by name, and the checks of those that are not about tensors.

import { FUNCTION_NAMES, OPERATORS } from "../../dialect/expansions/operators.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { bitWidth } from "../../dialect/ir/types.ts";
import type * as ast from "../syntax/ast.ts";
import { ARRAY_BUILTINS, INDEX_BUILTINS } from "./array-builtins.ts";
import { type Context, castHelp, intrinsic, through } from "./context.ts";
import { check, checkInteger, checkThrough, infer } from "./expressions.ts";
import type { FileScope } from "./items.ts";
import { INTERNAL_BUILTINS, LIBRARY_BUILTINS } from "./library-builtins.ts";
import { checkCondition, elementOf, elementwise, shapedLike } from "./operators.ts";
import { REDUCTION_BUILTINS } from "./reductions.ts";
import { containerFault } from "./resolve-type.ts";
import { TENSOR_BUILTINS } from "./tensor-builtins.ts";
import type { Expr, IntrinsicName } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

export interface BuiltinCall {
  readonly args: readonly ast.Expr[];
  readonly typeArgs: readonly Ty[];
  readonly loc: Location;
  readonly hint?: Ty;
  readonly option?: ast.Expr;
}

export interface Builtin {
  /** The numbers of arguments that it takes. */
  readonly arity: readonly number[];
  readonly typeArity?: number;
  /** An argument may have the name at its own position. */
  readonly names?: readonly string[];
  /** One more argument, which is only given by this name. */
  readonly option?: string;
  check(cx: Context, call: BuiltinCall): Expr;
}

/** An argument of any type, read through borrows. */
export function anything(cx: Context, arg: ast.Expr): Expr {
  const value = infer(cx, arg);
  cx.mustInfer(value.type, arg.loc, "the type of this expression");
  return through(value);
}

const printing = (name: IntrinsicName): Builtin => ({
  arity: [1],
  check: (cx, { args, loc }) => intrinsic(name, [anything(cx, args[0])], t.UNIT, loc),
});

const formatting = (name: IntrinsicName, arity: number[]): Builtin => ({
  arity,
  check(cx, { args, loc }) {
    if (args.length === 1) return intrinsic(name, [anything(cx, args[0])], t.STRING, loc);
    return intrinsic(name, [checkThrough(cx, args[0], t.unknown(t.FLOAT)), checkInteger(cx, args[1])], t.STRING, loc);
  },
});

const takingPlace = (name: IntrinsicName, yieldsIt: boolean): Builtin => ({
  arity: [1],
  check(cx, { args, loc, hint }) {
    const source = infer(cx, args[0], yieldsIt ? hint : undefined);
    cx.mustInfer(source.type, loc, "the type of this expression");
    return intrinsic(name, [source], yieldsIt ? source.type : t.UNIT, loc);
  },
});

const PANIC: Builtin = {
  arity: [1],
  check(cx, { args, loc }) {
    cx.jumps.push(loc);
    return intrinsic("panic", [checkThrough(cx, args[0], t.STRING)], cx.withFallback(0, "unit"), loc);
  },
};

const GENERAL: Readonly<Record<string, Builtin>> = {
  print: printing("print"),
  eprint: printing("eprint"),
  toStr: formatting("toStr", [1, 2]),
  toSci: formatting("toSci", [2]),
  copy: takingPlace("copy", true),
  move: takingPlace("move", true),
  drop: takingPlace("drop", false),
  assert: {
    arity: [1, 2],
    check: (cx, { args: [condition, text], loc }) =>
      intrinsic(
        "assert",
        [checkCondition(cx, condition), ...(text ? [checkThrough(cx, text, t.STRING)] : [])],
        t.UNIT,
        loc,
      ),
  },
  panic: PANIC,
  // A panic while compiling stops the build with its message.
  fail: PANIC,
  swap: {
    arity: [2],
    check(cx, { args, loc }) {
      const type = t.ref(t.unknown(), true);
      return intrinsic(
        "swap",
        args.map((arg) => check(cx, arg, type)),
        t.UNIT,
        loc,
      );
    },
  },
  replace: {
    arity: [2],
    check(cx, { args, loc }) {
      const type = t.unknown();
      return intrinsic("replace", [check(cx, args[0], t.ref(type, true)), check(cx, args[1], type)], type, loc);
    },
  },
  cast: {
    arity: [1],
    typeArity: 1,
    check(cx, { args, typeArgs: [target], loc }) {
      const operand = infer(cx, args[0]);
      if (!cx.solver.restrict(target, t.ELEMENT))
        return cx.mismatch(loc, `\`cast\` converts to a number type or \`bool\`, not ${t.describe(target)}`);
      const build = (): Expr => {
        const value = through(operand);
        // A literal is taken at its widest, so that `cast<i64>(3000000000)` is no error.
        if (value.kind === "constant" && typeof value.value === "bigint")
          cx.solver.unify(value.type, t.scalar(value.value < 2n ** 63n ? "i64" : "u64"));
        const type = shapedLike(value.type, target);
        const fault = containerFault(type);
        if (fault) return cx.mismatch(loc, fault);
        if (cx.solver.restrict(elementOf(value.type), t.scalarClass(target) & t.COMPLEX ? t.ELEMENT : t.SCALAR))
          return { kind: "elementwise", operation: "cast", args: [value], type, loc };
        if (t.kindOf(elementOf(value.type)) === "complex")
          return cx.mismatch(
            loc,
            "a complex number converts only to another",
            "take `real`, `imag` or `abs` of it first",
          );
        return cx.mismatch(
          value.loc,
          `\`cast\` converts numbers, not ${t.describe(value.type)}`,
          t.kindOf(value.type) === "string" ? "to read a number from text, write `parse<T>(text)`" : undefined,
        );
      };
      return cx.whenKnown([operand], loc, build, () => cx.solver.restrict(operand.type, t.SCALAR));
    },
  },
  bitcast: {
    arity: [1],
    typeArity: 1,
    check(cx, { args, typeArgs: [target], loc }) {
      const operand = infer(cx, args[0]);
      const build = (): Expr => {
        const value = through(operand);
        const sides = [elementOf(value.type), target];
        const wrong = sides.find((side) => !cx.solver.restrict(side, t.NUMBER));
        if (wrong) return cx.mismatch(loc, `\`bitcast\` goes between integers and floats, not ${t.describe(wrong)}`);
        cx.finally(() => {
          const [from, to] = sides
            .map((side) => t.SCALAR_TYPES.get(t.show(side)))
            .map((type) => type && bitWidth(type));
          if (from && to && from !== to)
            cx.mismatch(
              loc,
              `\`bitcast\` keeps the size, but ${t.describe(sides[0])} has ${from} bits and ${t.describe(target)} ${to}`,
              castHelp(target),
            );
        });
        return { kind: "elementwise", operation: "bitcast", args: [value], type: shapedLike(value.type, target), loc };
      };
      return cx.whenKnown([operand], loc, build, () => cx.solver.restrict(operand.type, t.NUMBER));
    },
  },
  ...Object.fromEntries(
    FUNCTION_NAMES.map((name): [string, Builtin] => [
      name,
      {
        arity: [OPERATORS.get(name)?.arity ?? 1],
        check: (cx, { args, loc }) =>
          elementwise(
            cx,
            name,
            args.map((arg) => infer(cx, arg)),
            loc,
          ),
      },
    ]),
  ),
};

const publicTables = (): Readonly<Record<string, Builtin>>[] => [
  GENERAL,
  TENSOR_BUILTINS,
  REDUCTION_BUILTINS,
  ARRAY_BUILTINS,
  LIBRARY_BUILTINS,
];

export const builtinNames = (): string[] => publicTables().flatMap(Object.keys);

/** A name that starts with a space means the built-in even where the program shadows it. */
export function findBuiltin(written: string, unit: FileScope): Builtin | undefined {
  const name = written.trimStart();
  const tables = [...publicTables(), ...(unit.isLibrary ? [INTERNAL_BUILTINS, INDEX_BUILTINS] : [])];
  return tables.find((table) => Object.hasOwn(table, name))?.[name];
}
