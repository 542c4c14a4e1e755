// Code that visits the parts of a value in a place. Copy glue, drop glue, formatting and comparison are built on it.

import { denseAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { tidyBlocks } from "../../dialect/ir/cfg.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { buildIf, buildLoop, compareIntegers } from "../../dialect/ir/rewrite.ts";
import { contentType, displayType, type FunctionType, I32, type Type } from "../../dialect/ir/types.ts";

export const fieldOf = (builder: Builder, place: Value, index: number): Value =>
  builder.value("nadyaCore.field", [place], { index });

export const payloadOf = (builder: Builder, place: Value, index: number): Value =>
  builder.value("nadyaCore.payload", [place], { index });

export const lengthOf = (builder: Builder, place: Value): Value => {
  const type = contentType(place.type);
  return type.kind === "vector" ? builder.constant(type.lanes) : builder.value("nadyaCore.dim", [place], { axis: 0 });
};

export const elementAt = (builder: Builder, place: Value, index: Value): Value =>
  builder.value("nadyaCore.element", [place, index], { in_bounds: denseAttr(I32, [0]) });

export function forEachElement(builder: Builder, place: Value, visit: (element: Value, index: Value) => void): void {
  buildLoop(builder, builder.constant(0), lengthOf(builder, place), [], (index) =>
    visit(elementAt(builder, place, index), index),
  );
}

/** Branches on a union's case. Only the cases that pass `isWanted` get code. */
export function forCase(
  builder: Builder,
  place: Value,
  isWanted: (payload: Type) => boolean,
  visit: (index: number) => void,
): void {
  const found = builder.value("nadyaCore.which", [place]);
  builder.module.facts.fields(contentType(place.type)).forEach((payload, index) => {
    if (isWanted(payload))
      buildIf(builder, compareIntegers(builder, "eq", found, builder.constant(index, I32)), () => void visit(index));
  });
}

/** One generated function for each purpose and type. Bodies are built later, so that types may be recursive. */
export class Helpers {
  private readonly symbols = new Map<string, string>();
  private readonly unbuilt: (() => void)[] = [];

  constructor(private readonly module: Module) {}

  symbol(
    purpose: string,
    type: Type,
    signature: FunctionType,
    loc: Location,
    build: (builder: Builder, args: readonly Value[], symbol: string) => void,
  ): string {
    const key = `${purpose} ${type.text}`;
    const known = this.symbols.get(key);
    if (known) return known;
    const symbol = this.module.freshSymbol(`${purpose}.${displayType(type)}`);
    const func = this.module.addFunction(symbol, signature, loc, { [MARK.library]: true });
    this.symbols.set(key, symbol);
    this.unbuilt.push(() => {
      const builder = Builder.forBody(this.module, func);
      build(builder, [...builder.block.args], symbol);
      tidyBlocks(func);
    });
    return symbol;
  }

  finish(): void {
    for (const build of this.unbuilt) build();
  }
}
