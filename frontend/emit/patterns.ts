// Emits `match` and the binding of patterns. Arms are tried in order; each tests first, and binds only once it fits.

import { applyScalar } from "../../dialect/expansions/scalars.ts";
import { Block, type Value } from "../../dialect/ir/graph.ts";
import { compareIntegers } from "../../dialect/ir/rewrite.ts";
import { BOOL, contentType, I32 } from "../../dialect/ir/types.ts";
import type { Arm, Expr } from "../check/tree.ts";
import { type ExprOf, isPlace, type Pattern, settled, type Variable } from "../check/tree.ts";
import type { Emitter, Locator, Result } from "./emitter.ts";
import { emit, emitValue, look } from "./expressions.ts";
import { compareValues } from "./intrinsics.ts";
import { prepare, usePlace } from "./places.ts";

/** A variable to be, with its value. All of a pattern's variables are declared together, as one point in time. */
type Found = { variable: Variable; value: Value; isView?: boolean };

export function emitMatch(e: Emitter, { subject, arms, type }: ExprOf<"match">, movableDepth: number): Result {
  const owner = isPlace(subject) ? undefined : e.push(emitValue(e, subject));
  const locate = owner ? () => owner : prepare(e, subject);
  const join = e.joinBlock(type);
  // An `Index` is asked once, where every arm can see its answer.
  if (!owner && isIndexed(subject)) locate();
  arms.forEach(({ pattern, guard, body }, index) => {
    const mismatch = new Block();
    // The checker has shown that what is left for the last arm fits it.
    if (index < arms.length - 1) e.at(pattern.loc, () => test(e, pattern, locate, mismatch));
    else if (arms.length === 1 && !owner) look(e, locate());
    if (guard) {
      const fits = new Block();
      e.branchIf(emitGuard(e, guard, locate), fits, index < arms.length - 1 ? mismatch : fits);
      e.enter(fits);
    }
    const result = e.inScope(body.loc, () => {
      e.at(pattern.loc, () =>
        owner ? bindValue(e, pattern, e.value("nadyaCore.move", [owner])) : bindPlace(e, pattern, locate),
      );
      return emit(e, body, Math.min(movableDepth, e.depth));
    });
    e.branchWith(join, result);
    e.enter(mismatch);
  });
  e.enter(join);
  return join.args[0];
}

function isIndexed(source: Expr): boolean {
  const expr = settled(source);
  return expr.kind === "indexed" || ("base" in expr && isIndexed(expr.base));
}

/** The subject stays borrowed while a guard runs, since the arms below count on what the tests above have found. */
function emitGuard(e: Emitter, { pattern, condition }: NonNullable<Arm["guard"]>, locate: Locator): Value {
  const subject = e.at(pattern.loc, () => e.borrow(locate(), false));
  const holds = e.inScope(condition.loc, () => {
    e.at(pattern.loc, () => bindPlace(e, pattern, () => e.value("nadyaCore.access", [subject])));
    return emitValue(e, condition);
  });
  e.at(pattern.loc, () => look(e, e.value("nadyaCore.access", [subject])));
  return holds;
}

/** The patterns directly inside one, each with the place that it is matched against. */
function subpatterns(e: Emitter, pattern: Pattern, locate: Locator): [Pattern, Locator][] {
  if (pattern.kind === "tuple") return pattern.parts.map((part, index) => [part, () => e.field(locate(), index)]);
  if (pattern.kind === "through") return [[pattern.target, () => e.value("nadyaCore.access", [locate()])]];
  if (pattern.kind !== "case") return [];
  return [[pattern.payload, () => e.value("nadyaCore.payload", [locate()], { index: pattern.index })]];
}

function test(e: Emitter, pattern: Pattern, locate: Locator, mismatch: Block): void {
  const require = (condition: Value): void => {
    const fits = new Block();
    e.branchIf(condition, fits, mismatch);
    e.enter(fits);
  };
  if (pattern.kind === "either") {
    const fits = new Block();
    for (const option of pattern.options) {
      const next = option === pattern.options.at(-1) ? mismatch : new Block();
      test(e, option, locate, next);
      e.branch(fits);
      if (next !== mismatch) e.enter(next);
    }
    e.enter(fits);
  } else if (pattern.kind === "case") {
    require(compareIntegers(e, "eq", e.value("nadyaCore.which", [locate()]), e.constant(pattern.index, I32)));
  } else if (pattern.kind === "literal") {
    const [wanted, found] = [emitValue(e, pattern.value), look(e, locate())];
    require(
      found.type.kind === "string"
        ? compareValues(e, "==", found, wanted)
        : applyScalar(e, "==", [found, wanted], BOOL),
    );
  }
  for (const [part, locatePart] of subpatterns(e, pattern, locate)) test(e, part, locatePart, mismatch);
}

function declareAll(e: Emitter, found: readonly Found[]): void {
  for (const { variable, value, isView } of found) e.declare(variable, value, isView ? "view" : undefined);
}

/** Binds views, or mutable borrows, of the parts of a place. A trivial part is just read, unless it `staysLent` anyway. */
export function bindPlace(e: Emitter, pattern: Pattern, locate: Locator, staysLent = false): void {
  declareAll(e, lendParts(e, pattern, locate, staysLent));
}

function lendParts(e: Emitter, pattern: Pattern, locate: Locator, staysLent = false): Found[] {
  if (pattern.kind !== "binding")
    return subpatterns(e, pattern, locate).flatMap(([part, locatePart]) => lendParts(e, part, locatePart, staysLent));
  const { variable, mode } = pattern;
  return e.at(pattern.loc, () => {
    const place = locate();
    if (mode !== "plain") return [{ variable, value: e.borrow(place, mode === "mutableBorrow") }];
    const isView = !variable.mutable && (staysLent || !e.facts.isTrivial(contentType(place.type)));
    return [{ variable, value: isView ? e.borrow(place, false) : usePlace(e, place), isView }];
  });
}

/** Takes a value apart. What no name takes is dropped at once, first to last. */
export function bindValue(e: Emitter, pattern: Pattern, value: Value): void {
  declareAll(e, takeParts(e, pattern, value));
}

function takeParts(e: Emitter, pattern: Pattern, value: Value): Found[] {
  switch (pattern.kind) {
    case "binding":
      return [{ variable: pattern.variable, value }];
    case "tuple": {
      const whole = pattern.parts.length > 0 ? e.push(value) : value;
      return pattern.parts.flatMap((part, index) =>
        takeParts(e, part, e.value("nadyaCore.move", [e.field(whole, index)])),
      );
    }
    case "case":
      return takeParts(e, pattern.payload, e.value("nadyaCore.unwrap", [value], { index: pattern.index }));
    case "through":
      return lendParts(e, pattern.target, () => e.value("nadyaCore.access", [value]));
    default:
      e.discard(value);
      return [];
  }
}
