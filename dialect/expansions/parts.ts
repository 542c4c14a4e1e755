// Code that visits the parts of a value in a place. Copy glue, drop glue, formatting and comparison are built on it.

import { denseAttr } from "../ir/attributes.ts";
import { Builder } from "../ir/builder.ts";
import { tidyBlocks } from "../ir/cfg.ts";
import type { Value } from "../ir/graph.ts";
import type { Location } from "../ir/location.ts";
import { MARK, type Module } from "../ir/module.ts";
import { buildIf, buildLoop, compareIntegers } from "../ir/rewrite.ts";
import { contentType, displayType, elementType, type FunctionType, I32, type Type } from "../ir/types.ts";
import { brackets } from "../meaning/display.ts";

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

/** Goes through the text of a tuple, a struct, a union or a `vec`: its punctuation, and its parts in their places. */
export function spellParts(
  builder: Builder,
  place: Value,
  literal: (text: string) => void,
  part: (place: Value) => void,
): void {
  const { facts } = builder.module;
  const type = contentType(place.type);
  const inBrackets = (index: number, spellInside: () => void): void => {
    const [open, close] = brackets(facts, type, index);
    literal(open);
    spellInside();
    if (close) literal(close);
  };
  const spellFields = (whole: () => Value, wholeType: Type): void => {
    for (const index of facts.fields(wholeType).keys()) {
      if (index > 0) literal(", ");
      part(fieldOf(builder, whole(), index));
    }
  };
  const spellElement = (element: Value, index: Value): void => {
    buildIf(builder, compareIntegers(builder, "sgt", index, builder.constant(0)), () => literal(", "));
    part(element);
  };
  if (type.kind === "union")
    forCase(
      builder,
      place,
      () => true,
      (index) =>
        inBrackets(index, () => spellFields(() => payloadOf(builder, place, index), facts.fields(type)[index])),
    );
  else
    inBrackets(0, () =>
      elementType(type) ? forEachElement(builder, place, spellElement) : spellFields(() => place, type),
    );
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
    this.unbuilt.length = 0;
  }
}
