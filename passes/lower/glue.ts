// Copy glue and drop glue: one function for each type whose copy or drop has parts.
//
// A copy is made in two steps. The bytes are copied, and then `own` gives that twin what must not be shared:
// storage of its own, and the results of written copies.

import { fieldOf, forCase, forEachElement, type Helpers, payloadOf } from "../../dialect/expansions/parts.ts";
import type { Builder } from "../../dialect/ir/builder.ts";
import { Block, type Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { compareIntegers } from "../../dialect/ir/rewrite.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { contentType, functionType, INDEX, refType, type Type } from "../../dialect/ir/types.ts";

type Purpose = "own" | "drop";

/** How deep glue recurses before it goes on with a fresh stack, so that no list is too long for it. */
const DEPTH_LIMIT = 2000;

export class Glue {
  private readonly facts: TypeFacts;

  constructor(
    module: Module,
    private readonly helpers: Helpers,
  ) {
    this.facts = module.facts;
  }

  apply(builder: Builder, purpose: Purpose, place: Value, depth?: Value): void {
    const type = contentType(place.type);
    if (!this.matters(purpose, type)) return;
    if (type.kind === "string" || type.kind === "tensor" || type.kind === "fn" || type.kind === "opaque") {
      this.expand(builder, purpose, place, depth);
      return;
    }
    const isRecursive = this.facts.isRecursive(type);
    const signature = functionType([refType(type, true), ...(isRecursive ? [INDEX] : [])], []);
    const symbol = this.helpers.symbol(purpose, type, signature, builder.loc, (inner, [reference, level], self) => {
      const deeper = level && this.guardDepth(inner, self, reference, level);
      this.expand(inner, purpose, inner.value("nadyaCore.access", [reference]), deeper);
      inner.create("func.return");
    });
    builder.call(symbol, [
      builder.value("nadyaCore.borrow", [place], { mut: true }),
      ...(isRecursive ? [depth ?? builder.constant(0)] : []),
    ]);
  }

  private matters(purpose: Purpose, type: Type): boolean {
    return purpose === "drop" ? this.facts.needsDrop(type) : !this.facts.isTrivial(type);
  }

  private guardDepth(builder: Builder, self: string, reference: Value, depth: Value): Value {
    const [tooDeep, rest] = [new Block(), new Block()];
    builder.branchIf(compareIntegers(builder, "sgt", depth, builder.constant(DEPTH_LIMIT)), tooDeep, rest);
    builder.enter(tooDeep);
    builder.call(self, [reference, depth]).attributes[MARK.newStack] = true;
    builder.create("func.return");
    builder.enter(rest);
    return builder.value("arith.addi", [depth, builder.constant(1)]);
  }

  private expand(builder: Builder, purpose: Purpose, place: Value, depth: Value | undefined): void {
    const { facts } = this;
    const type = contentType(place.type);
    const hook = purpose === "own" ? facts.writtenCopy(type) : facts.writtenDrop(type);
    const takesValue = type.kind === "opaque" && purpose === "drop";
    const call =
      hook &&
      builder.call(hook, [
        takesValue
          ? builder.value("nadyaCore.move", [place])
          : builder.value("nadyaCore.borrow", [place], { mut: purpose === "drop" }),
      ]);
    if (call && purpose === "own") {
      builder.create("nadyaCore.assign", [place, call.result], { init: true });
      return;
    }
    if (purpose === "own" && facts.ownsStorage(type)) builder.create("nadyaCore.detach", [place]);
    if (type.kind === "union") {
      forCase(
        builder,
        place,
        (payload) => this.matters(purpose, payload),
        (index) => this.expand(builder, purpose, payloadOf(builder, place, index), depth),
      );
    } else if (type.kind === "vec" && this.matters(purpose, type.element)) {
      forEachElement(builder, place, (element) => this.apply(builder, purpose, element, depth));
    } else {
      facts.fields(type).forEach((field, index) => {
        if (this.matters(purpose, field)) this.apply(builder, purpose, fieldOf(builder, place, index), depth);
      });
    }
    if (purpose === "drop" && facts.ownsStorage(type)) builder.create("nadyaCore.release", [place]);
  }
}
