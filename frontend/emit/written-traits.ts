// Shows and compares values that hold a type with a written `Show`, `Eq` or `Ord`. Each type on the way to such a part
// gets a function that visits its parts, so the IR has plain calls where written code runs.

import type { Comparer } from "../../dialect/expansions/comparisons.ts";
import { compareParts } from "../../dialect/expansions/comparisons.ts";
import { spellParts } from "../../dialect/expansions/parts.ts";
import type { Builder } from "../../dialect/ir/builder.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { buildIf } from "../../dialect/ir/rewrite.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import type { Type } from "../../dialect/ir/types.ts";
import { contentType, expectType, functionType, I32, STRING } from "../../dialect/ir/types.ts";
import type { Emitter } from "./emitter.ts";
import type { Instances } from "./instances.ts";

/** Whether a value may hold or borrow a type that has the trait. */
export function reachesWritten(instances: Instances, type: Type, trait: string): boolean {
  const inner = (part: Type): readonly Type[] =>
    part.kind === "ref" ? [part.target] : part.kind === "vec" ? [part.element] : instances.module.facts.fields(part);
  return (
    instances.program.units.has("core.Traits") &&
    reachable([type], inner).some((part) => instances.writtenMethod(part, trait))
  );
}

const lend = (builder: Builder, place: Value): Value => builder.value("nadyaCore.borrow", [place]);

/** The text of the value that a borrow leads to. */
export function showWritten(e: Emitter, reference: Value): Value {
  const { instances, loc } = e;
  const textOf = (builder: Builder, lent: Value): Value => {
    const type = expectType(lent.type, "ref").target;
    const method = instances.writtenMethod(type, "Show");
    if (method) return builder.call(instances.symbolOf(method, loc), [lent]).result;
    if (!reachesWritten(instances, type, "Show")) return builder.value("nadyaCore.format", [lent]);
    const symbol = instances.helpers.symbol(
      "show",
      type,
      functionType([lent.type], [STRING]),
      loc,
      (inner, [whole]) => {
        const literal = (value: string): Value => inner.value("nadyaCore.text", [], { value });
        const text = inner.value("nadyaCore.push", [literal("")], { mut: true });
        const append = (piece: Value): void =>
          void inner.create("nadyaCore.assign", [
            text,
            inner.value("nadyaCore.append", [inner.value("nadyaCore.move", [text]), piece]),
          ]);
        const appendPart = (part: Value): void => append(textOf(inner, lend(inner, part)));
        const place = inner.value("nadyaCore.access", [whole]);
        if (type.kind === "ref") appendPart(inner.value("nadyaCore.access", [place]));
        else spellParts(inner, place, (piece) => append(literal(piece)), appendPart);
        inner.create("func.return", [inner.value("nadyaCore.move", [text])]);
      },
    );
    return builder.call(symbol, [lent]).result;
  };
  const text = textOf(e, reference);
  instances.helpers.finish();
  return text;
}

/** As `nadyaCore.compare` gives it. For `Eq`, any other order than 0 only says that the two differ. */
export function compareWritten(e: Emitter, trait: "Eq" | "Ord", left: Value, right: Value): Value {
  const { instances, loc } = e;
  const written: Comparer["written"] = (builder, ...places) => {
    const method = instances.writtenMethod(contentType(places[0].type), trait);
    if (!method) return undefined;
    const [a, b] = places.map((place) => lend(builder, place));
    const holds = (...args: Value[]): Value => builder.call(instances.symbolOf(method, loc), args).result;
    const choose = (test: Value, order: number, otherwise: () => Value): Value =>
      buildIf(
        builder,
        test,
        () => [builder.constant(order, I32)],
        () => [otherwise()],
      )[0];
    return trait === "Eq"
      ? choose(holds(a, b), 0, () => builder.constant(1, I32))
      : choose(holds(a, b), -1, () => choose(holds(b, a), 1, () => builder.constant(0, I32)));
  };
  const [a, b] = [left, right].map((reference) => e.value("nadyaCore.access", [reference]));
  const order = compareParts(
    e,
    { helpers: instances.helpers, purpose: trait === "Eq" ? "equal" : "order", written },
    a,
    b,
  );
  instances.helpers.finish();
  return order;
}
