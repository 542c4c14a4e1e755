// Matches a call's arguments with parameters by position and by name, and fills in defaults.

import type { Location } from "../../dialect/ir/location.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import type * as ast from "../syntax/ast.ts";
import type { Argument } from "./arguments.ts";
import { abandonCall, checkArgument, checkArguments } from "./arguments.ts";
import type { Context } from "./context.ts";
import { check } from "./expressions.ts";
import { promisedBy } from "./items.ts";
import type { TypeScope } from "./resolve-type.ts";
import { functionScope } from "./resolve-type.ts";
import { suggestName } from "./suggest.ts";
import type { Expr, FunctionRef, Positions } from "./tree.ts";
import { childrenOf } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** A parameter, or a field of a struct that is being made. */
export interface Slot {
  readonly name: string;
  /** Where it is declared. */
  readonly loc?: Location;
  readonly type: Ty;
  readonly fallback?: () => Expr;
}

/** The parameters of a function's instance. */
export function slotsOf(cx: Context, { decl, typeArgs }: FunctionRef, signature: Ty): Slot[] {
  return decl.syntax.params.map(({ name, fallback: own }, index): Slot => {
    const type = t.argsOf(signature)[index];
    const fallback = own ?? promisedBy(decl)?.params[index]?.fallback;
    const unit = own ? decl.unit : (decl.section?.trait.unit ?? decl.unit);
    const scope = (): TypeScope => ({ ...functionScope(cx.program, decl, typeArgs), unit });
    return {
      name: name.text,
      loc: name.loc,
      type,
      fallback: fallback && (() => checkDefault(cx, scope(), fallback, type)),
    };
  });
}

const CONSTANT_FORMS = [
  "constant",
  "string",
  "aggregate",
  "case",
  "function",
  "elementwise",
  "if",
  "deferred",
  "error",
];

export function checkDefault(cx: Context, scope: TypeScope, syntax: ast.Expr, type: Ty): Expr {
  const refuse = ({ loc }: ast.Node): Expr =>
    cx.mismatch(
      loc,
      "a default must be a constant",
      "take an `Option`, with the default `None`, and compute the value in the body",
    );
  if (cx.isInDefault) return refuse(syntax);
  const value = cx.inDefault(scope, () => check(cx, syntax, type));
  const isConstant = (part: Expr): boolean =>
    CONSTANT_FORMS.includes(part.kind) ||
    (part.kind === "intrinsic" && ["vec", "concat", "asMutable"].includes(part.name));
  const culprit = reachable([value], childrenOf).find((part) => !isConstant(part));
  return culprit ? refuse(culprit) : value;
}

export const writtenValue = (arg: Argument): Argument => (arg.kind === "named" ? arg.value : arg);

/** For each argument, the number of its slot; -1 for a name that none has. */
export const positionsOf = (names: readonly string[], args: readonly Argument[]): number[] =>
  args.map((arg, index) => (arg.kind === "named" ? names.indexOf(arg.name.text) : index));

/** `build` gets the arguments as they are written and then the defaults, and their positions if that is not their order. */
export function checkNamedArguments(
  cx: Context,
  what: string,
  slots: readonly Slot[],
  args: readonly Argument[],
  loc: Location,
  build: (args: Expr[], positions?: Positions) => Expr,
  adapt = (arg: Argument, _: Ty): Argument => arg,
): Expr {
  const isPlain = args.every(({ kind }) => kind !== "named");
  if (isPlain && (args.length >= slots.length || slots.every(({ fallback }) => !fallback))) {
    const types = slots.map(({ type }) => type);
    return checkArguments(
      cx,
      what,
      types,
      args.map((arg, index) => (types[index] ? adapt(arg, types[index]) : arg)),
      loc,
      build,
    );
  }
  const positions = positionsOf(
    slots.map(({ name }) => name),
    args,
  );
  const left = [...slots.keys()].filter((position) => !positions.includes(position));
  const missing = left.filter((position) => !slots[position].fallback).map((position) => `\`${slots[position].name}\``);
  if (
    !areInPlace(cx, what, slots, args, positions) ||
    (missing.length > 0 && cx.mismatch(loc, `${what} needs an argument for ${missing.join(" and ")}`))
  ) {
    for (const { type } of slots) cx.abandon(type);
    return abandonCall(cx, args, loc);
  }
  const given = args.map((arg, index) => {
    const { type } = slots[positions[index]];
    return checkArgument(cx, adapt(writtenValue(arg), type), type);
  });
  return build([...given, ...left.map((position) => slots[position].fallback?.() as Expr)], [...positions, ...left]);
}

/** Reports each argument that has no slot, or that shares one. */
function areInPlace(
  cx: Context,
  what: string,
  slots: readonly Slot[],
  args: readonly Argument[],
  positions: Positions,
): boolean {
  const faults = args.flatMap((arg, index) => {
    if (arg.kind !== "named") {
      if (args[index - 1]?.kind === "named")
        return cx.error("syntax", arg.loc, "an argument with no name cannot follow one with a name");
      return index === slots.length ? cx.mismatch(arg.loc, `too many arguments: ${what} takes ${slots.length}`) : [];
    }
    const { text, loc } = arg.name;
    const slot: Slot | undefined = slots[positions[index]];
    if (slot?.loc) cx.program.observe?.(loc, { name: text, loc: slot.loc, type: slot.type });
    const help = suggestName(
      text,
      slots.map(({ name }) => name),
    );
    if (positions[index] < 0)
      return cx.error("unknown-name", loc, `${what} takes nothing called \`${text}\``, { help });
    return positions.indexOf(positions[index]) < index ? cx.mismatch(loc, `\`${text}\` is given twice`) : [];
  });
  return faults.length === 0;
}
