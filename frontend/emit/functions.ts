// Emits the bodies of functions and lambdas. A lambda becomes a function whose first parameter borrows its captures.

import { denseAttr, symbolAttr } from "../../dialect/ir/attributes.ts";
import { tidyBlocks } from "../../dialect/ir/cfg.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { MARK, symbolName } from "../../dialect/ir/module.ts";
import { raiseLoops } from "../../dialect/ir/structure.ts";
import { expectType, functionType, I32, refType, type Type, tupleType } from "../../dialect/ir/types.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import { hasAttribute } from "../check/attributes.ts";
import { checkFunction } from "../check/functions.ts";
import { type Body, type Capture, type ExprOf, settled } from "../check/tree.ts";
import { emitContents, emitReturn } from "./control.ts";
import { Emitter, lastCharacter, type Result } from "./emitter.ts";
import { emitAll } from "./expressions.ts";
import type { Instance, Instances } from "./instances.ts";
import { usePlace } from "./places.ts";

export function emitBody(e: Emitter, { params, body: source }: Body, captures: readonly Capture[] = []): void {
  const body = settled(source);
  const args = [...e.block.args];
  // The parameters belong to the body's own block.
  const result = e.inScope(body.loc, () => {
    if (captures.length > 0) declareCaptures(e, args.shift() as Value, captures);
    params.forEach((param, index) => {
      e.declare(param, args[index], "parameter");
    });
    return body.kind === "block" ? emitContents(e, body.statements, body.result, 0) : emitContents(e, [], body, 0);
  });
  e.at(lastCharacter(body.loc), () => emitReturn(e, result));
  tidyBlocks(e.func);
  raiseLoops(e.module, e.func);
}

function declareCaptures(e: Emitter, reference: Value, captures: readonly Capture[]): void {
  const place = e.push(reference, { name: "captures", origin: "captures" });
  e.captures = place;
  captures.forEach(({ variable, isBorrow }, index) => {
    const stored = (): Value => e.field(e.value("nadyaCore.access", [place]), index);
    e.bindings.set(variable, {
      locate: isBorrow ? () => e.value("nadyaCore.access", [stored()]) : stored,
      isView: isBorrow,
    });
  });
}

export function emitLambda(e: Emitter, expr: ExprOf<"lambda">): Value {
  const { captures } = expr;
  const { module } = e;
  const type = expectType(e.lower(expr.type), "fn");
  const values = emitAll(
    e,
    captures.map(({ value }) => value),
  );
  const stored = tupleType(typesOf(values));
  const hasCaptures = captures.length > 0;
  // A captured `mut` function is called through a mutable place, so it counts as writable.
  const isWritable = (index: number): boolean =>
    captures[index].variable.mutable || (values[index].type.kind === "fn" && values[index].type.mutable);
  const signature = hasCaptures
    ? functionType([refType(stored, type.mutable), ...type.signature.params], type.signature.results)
    : type.signature;
  const symbol = module.freshSymbol(`${symbolName(e.func)}.${expr.name ?? `lambda${expr.loc.line}`}`);
  const func = module.addFunction(symbol, signature, expr.loc, {
    [MARK.lambda]: hasCaptures,
    [MARK.captures]: hasCaptures && captures.map(({ variable }) => variable.name),
    [MARK.writable]: type.mutable && denseAttr(I32, [...captures.keys()].filter(isWritable)),
    [MARK.library]: e.func.has(MARK.library),
  });
  const origin = e.diagnostics.origins.get(symbolName(e.func));
  if (origin) e.diagnostics.origins.set(symbol, origin);
  emitBody(new Emitter(e.instances, func, e.fastMath), expr, captures);
  const callee = symbolAttr(symbol);
  return hasCaptures
    ? e.value("nadyaCore.closure", [e.aggregate(stored, values)], { callee }, type)
    : e.value("nadyaCore.function", [], { callee }, type);
}

/** The function of a `let rec`, named inside itself and not called. */
export function emitSelf(e: Emitter, type: Type): Value {
  const callee = symbolAttr(symbolName(e.func));
  if (!e.captures) return e.value("nadyaCore.function", [], { callee }, type);
  if (!e.func.has(MARK.writable)) return e.value("nadyaCore.reenter", [usePlace(e, e.captures)], { callee }, type);
  e.diagnostics.error("not-copyable", e.loc, "a `mut` function is move-only, so inside itself it can only be called");
  return e.value("nadyaCore.blank", [], undefined, type);
}

export function callSelf(e: Emitter, args: readonly Value[]): Result {
  return e.call(symbolName(e.func), e.captures ? [usePlace(e, e.captures), ...args] : args).results[0];
}

/** Stands around the checking and emitting of each function, and may leave that out. */
export type Visitor = (instance: Instance, emit: () => void, instances: Instances) => void;

/** Emits every function that has been declared, and those that their bodies use. */
export function emitInstances(instances: Instances, visit: Visitor = (_, emit) => emit()): void {
  const { diagnostics } = instances.program;
  for (const instance of instances.all) {
    if (diagnostics.isFull) return;
    visit(instance, () => emitInstance(instances, instance), instances);
  }
}

function emitInstance(instances: Instances, instance: Instance): void {
  const { ref, func } = instance;
  if (!instances.meetsBuiltinBounds(instance)) return;
  instances.program.diagnostics.within(symbolName(func), () => {
    instances.current = instance;
    const body = checkFunction(instances.program, ref);
    if (body?.isPartial) func.attributes[MARK.partial] = true;
    if (!body || instances.hasBrokenType) return;
    const emitter = new Emitter(instances, func, hasAttribute(ref.decl.syntax.attributes, "FastMath"));
    emitter.site = ref.site;
    emitBody(emitter, body);
  });
}
