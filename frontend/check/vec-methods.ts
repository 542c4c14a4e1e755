// Checks the methods of `vec`.

import type { Location } from "../../dialect/ir/location.ts";
import { type Argument, checkArguments, inferArgument } from "./arguments.ts";
import { type Context, intrinsic, through } from "./context.ts";
import { requireInteger } from "./expressions.ts";
import type { TypeDecl } from "./items.ts";
import type { Expr, IntrinsicName } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

type Role = "index" | "element";

const SIGNATURES: Readonly<Record<string, { params: readonly Role[]; result?: "element" | "option" }>> = {
  push: { params: ["element"] },
  pop: { params: [], result: "option" },
  insert: { params: ["index", "element"] },
  remove: { params: ["index"], result: "element" },
  swap: { params: ["index", "index"] },
  clear: { params: [] },
};

export const VEC_METHODS: readonly string[] = Object.keys(SIGNATURES);

export function checkVecMethod(
  cx: Context,
  receiver: Expr,
  name: string,
  args: readonly Argument[],
  loc: Location,
): Expr {
  const { params, result } = SIGNATURES[name];
  const [element] = t.argsOf(receiver.type);
  const option = (): Ty => t.declared(cx.program.core("Option", "Option", "types") as TypeDecl, [element]);
  const type = result === "option" ? option() : result === "element" ? element : t.UNIT;
  const wanted = params.map((role) => (role === "index" ? t.unknown(t.INTEGER) : element));
  const given = args.map((arg, index) => (params[index] === "index" ? through(inferArgument(cx, arg)) : arg));
  return checkArguments(cx, `\`${name}\``, wanted, given, loc, (checked) => {
    const rest = checked.map((arg, index) => (params[index] === "index" ? requireInteger(cx, arg) : arg));
    return intrinsic(`vec.${name}` as IntrinsicName, [receiver, ...rest], type, loc);
  });
}
