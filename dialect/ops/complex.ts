// The ops of MLIR's complex dialect that put a number together and take it apart. Its arithmetic is that of the parts.

import { complexType, F32, F64, type Type } from "../ir/types.ts";
import { either, exactly, kind, variable } from "./constraints.ts";
import { defineOps, type OpDeclaration, reads } from "./definition.ts";
import { FASTMATH } from "./scalars.ts";
import { showsOperand, showsResult } from "./syntaxes.ts";

const PART = variable("T", either(exactly(F32), exactly(F64)));

const partTypes = ([whole]: readonly Type[]): (Type | undefined)[] => [
  whole?.kind === "complex" ? whole.element : undefined,
];

const part = (summary: string, index: number): OpDeclaration => ({
  summary,
  operands: [reads("whole", kind("complex"))],
  result: PART,
  infer: ({ operandTypes }) => partTypes(operandTypes),
  attributes: FASTMATH,
  effect: "none",
  fold: (_, { operands: [whole] }) => whole.definedBy("complex.create")?.operands[index],
  syntax: showsOperand("$operands $fastmath $attributes : $type", 0, partTypes),
});

export const COMPLEX_OPS = defineOps({
  "complex.create": {
    summary: "Makes a complex number.",
    operands: [reads("real", PART), reads("imaginary", PART)],
    result: kind("complex"),
    infer: ({ operandTypes }) => [complexType(operandTypes[0])],
    effect: "none",
    syntax: showsResult("$operands $attributes : $type"),
  },
  "complex.re": part("The real part.", 0),
  "complex.im": part("The imaginary part.", 1),
});
