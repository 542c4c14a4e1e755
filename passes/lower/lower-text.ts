// lower-text: turns formatting, printing and comparing of any value into code for its type.
//
//   nadyaCore.print %point   =>   %text = push "";  call @format.Point(&mut %text, &%point);  print %text;  release %text
//
// Afterwards only strings are printed and compared, and nothing is formatted. It runs after lower-ownership, so
// it may load any value without owning it.

import { compareParts } from "../../dialect/expansions/comparisons.ts";
import { Helpers, spellParts } from "../../dialect/expansions/parts.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { expandOps } from "../../dialect/ir/rewrite.ts";
import {
  BF16,
  BOOL,
  bitWidth,
  contentType,
  displayType,
  F64,
  functionType,
  I32,
  isElement,
  refType,
  STRING,
  type Type,
} from "../../dialect/ir/types.ts";
import { elementSuffix } from "../../dialect/meaning/display.ts";
import { scalarType } from "../../dialect/meaning/scalar-types.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import type { Pass } from "../pass.ts";
import { inPlace } from "./lower-ownership.ts";

export const lowerText: Pass = {
  name: "lower-text",
  summary: "Generates the code that formats and compares each type.",
  run: ({ module }) => {
    const helpers = new Helpers(module);
    for (const func of module.functions()) {
      const builder = new Builder(module, func.blocks[0], func.loc);
      expandOps(builder, func, (op) => lowerOp(builder, helpers, op));
    }
    helpers.finish();
  },
};

function lowerOp(builder: Builder, helpers: Helpers, op: Operation): boolean {
  const [value, second] = op.operands;
  if (op.name === "nadyaCore.compare" && value.type !== STRING) {
    op.result.replaceAllUsesWith(
      compareParts(builder, { helpers, purpose: "compare" }, inPlace(builder, value), inPlace(builder, second)),
    );
    return true;
  }
  if (op.name !== "nadyaCore.format" && (op.name !== "nadyaCore.print" || value.type === STRING)) return false;
  const text = inPlace(builder, builder.value("nadyaCore.text", [], { value: "" }));
  if (second) appendFloat(builder, text, value, second, op.has("scientific"));
  else append(builder, helpers, text, inPlace(builder, value));
  const whole = builder.value("nadyaCore.move", [text]);
  if (op.name === "nadyaCore.format") op.result.replaceAllUsesWith(whole);
  else {
    builder.create("nadyaCore.print", [whole], op.attributes);
    builder.create("nadyaCore.release", [text]);
  }
  return true;
}

const lend = (builder: Builder, place: Value, mut = false): Value =>
  builder.value("nadyaCore.borrow", [place], { mut });

/** Calls a function of the C runtime. Tensors of every type look alike to it, so it may be declared with several. */
function callRuntime(builder: Builder, name: string, args: readonly Value[]): void {
  const signature = functionType(typesOf(args), []);
  const symbol = `runtime.${name}${signature.params.map((type) => `.${displayType(type)}`).join("")}`;
  if (!builder.module.lookup(symbol))
    builder.module.addFunction(symbol, signature, builder.loc, { [MARK.extern]: name });
  builder.call(symbol, args);
}

const literal = (builder: Builder, value: string): Value =>
  builder.value("nadyaCore.text", [], { value, static: true });

function appendString(builder: Builder, text: Value, piece: Value | string): void {
  if (piece === "") return;
  const joined = builder.value("nadyaCore.concat", [
    builder.value("nadyaCore.move", [text]),
    typeof piece === "string" ? literal(builder, piece) : piece,
  ]);
  builder.create("nadyaCore.assign", [text, joined], { init: true });
}

function appendFloat(builder: Builder, text: Value, value: Value, digits: Value, scientific: boolean): void {
  const wide = value.type === F64 ? value : builder.value("arith.extf", [value], undefined, F64);
  callRuntime(builder, "nadya_text_float", [
    lend(builder, text, true),
    wide,
    digits,
    builder.constant(scientific, BOOL),
  ]);
}

/** The runtime's letter. */
export const scalarKind = (type: Type): string =>
  type.kind === "complex"
    ? "c"
    : type === BF16
      ? "B"
      : { boolean: "b", float: "f", unsigned: "u", signed: "i" }[scalarType(type).encoding];

function append(builder: Builder, helpers: Helpers, text: Value, place: Value): void {
  const type = contentType(place.type);
  const describe = (scalar: Type): Value[] => [
    builder.constant(scalarKind(scalar).charCodeAt(0), I32),
    builder.constant(Math.ceil(bitWidth(scalar) / 8)),
  ];
  if (isElement(type))
    callRuntime(builder, "nadya_text_scalar", [lend(builder, text, true), lend(builder, place), ...describe(type)]);
  else if (type.kind === "string") appendString(builder, text, builder.value("nadyaCore.read", [place]));
  else if (type.kind === "fn") appendString(builder, text, "<function>");
  else if (type.kind === "memref" || type.kind === "opaque") appendString(builder, text, `<${type.text}>`);
  else if (type.kind === "ref") append(builder, helpers, text, builder.value("nadyaCore.access", [place]));
  else if (type.kind === "tensor") {
    appendString(builder, text, displayType(type));
    const suffix = lend(builder, inPlace(builder, literal(builder, elementSuffix(type.element))));
    callRuntime(builder, "nadya_text_tensor", [
      lend(builder, text, true),
      lend(builder, place),
      ...describe(type.element),
      suffix,
    ]);
  } else {
    const symbol = helpers.symbol(
      "format",
      type,
      functionType([refType(STRING, true), refType(type)], []),
      builder.loc,
      (inner, args) => {
        const [target, source] = args.map((arg) => inner.value("nadyaCore.access", [arg]));
        spellParts(
          inner,
          source,
          (piece) => appendString(inner, target, piece),
          (part) => append(inner, helpers, target, part),
        );
        inner.create("func.return");
      },
    );
    builder.call(symbol, [lend(builder, text, true), lend(builder, place)]);
  }
}
