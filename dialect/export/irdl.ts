// The dialect in IRDL, which `mlir-opt-19 --irdl-file` loads.

import { STRING, type TypeKind } from "../ir/types.ts";
import { SCALARS } from "../meaning/scalar-types.ts";
import type { Constraint } from "../ops/constraints.ts";
import { either, exactly } from "../ops/constraints.ts";
import type { AttributeKind, OpDefinition } from "../ops/definition.ts";
import { MIXED_GROUPS } from "../ops/definition.ts";
import { DIALECT, dialectOps } from "../ops/table.ts";
import { DIALECT_TYPES, type DialectType } from "./dialect-types.ts";

const BUILTIN_TYPES: Partial<Record<TypeKind, string>> = {
  int: "integer",
  tensor: "tensor",
  complex: "complex",
  vector: "vector",
  tuple: "tuple",
  function: "function",
};
const BUILTIN_ATTRIBUTES: Partial<Record<AttributeKind, string>> = {
  string: "string",
  integer: "integer",
  symbol: "symbol_ref",
  list: "array",
};

/** In IRDL a value stands for one type wherever it is used, so only a variable's is used twice. */
function irdlOp(name: string, { operands, result, resultCount = 1, attributes = {} }: OpDefinition): string[] {
  const lines: string[] = [];
  const variables = new Map<string, string>();
  const define = (text: string): string => `%${lines.push(`%${lines.length} = irdl.${text}`) - 1}`;
  const spell = (constraint: Constraint): string => {
    switch (constraint.is) {
      case "variable":
        if (!variables.has(constraint.name)) variables.set(constraint.name, spell(constraint.bound));
        return variables.get(constraint.name) as string;
      case "type":
        return constraint.type === STRING
          ? spell({ is: "kind", kind: "string" })
          : define(`is ${constraint.type.text}`);
      case "kind":
        if (constraint.kind === "float")
          return spell(either(...SCALARS.filter(({ float }) => float).map(({ type }) => exactly(type))));
        return define(
          `base ${constraint.kind in DIALECT_TYPES ? `@${DIALECT}::@${constraint.kind}` : `"!builtin.${BUILTIN_TYPES[constraint.kind]}"`}`,
        );
      case "wrapper":
        return define(
          `parametric @${DIALECT}::@${constraint.kind}<${[spell(constraint.inner), ...(constraint.kind === "ref" ? [define("any")] : [])].join(", ")}>`,
        );
      case "either":
        // IRDL refuses a choice in which one option takes everything.
        if (constraint.options.some((option) => (option.is === "variable" ? option.bound : option).is === "any"))
          return define("any");
        return define(`any_of(${constraint.options.map(spell).join(", ")})`);
      default:
        return define("any");
    }
  };
  const operandList = operands.flatMap(({ type, variadic, mixed }) =>
    Array.from({ length: mixed ? MIXED_GROUPS : 1 }, () => `${variadic ? "variadic " : ""}${spell(type)}`),
  );
  const resultList = result ? Array.from({ length: resultCount }, () => spell(result)) : [];
  // IRDL has no optional attributes, and lets those pass that it was not told of.
  const required = Object.entries(attributes).filter(([, { optional }]) => !optional);
  const attributeList = required.map(
    ([key, { kind, oneOf }]) =>
      `"${key}" = ${oneOf ? define(`any_of(${oneOf.map((word) => define(`is "${word}"`)).join(", ")})`) : define(BUILTIN_ATTRIBUTES[kind] ? `base "#builtin.${BUILTIN_ATTRIBUTES[kind]}"` : "any")}`,
  );
  if (operandList.length > 0) lines.push(`irdl.operands(${operandList.join(", ")})`);
  if (result) lines.push(`irdl.results(${resultList.join(", ")})`);
  if (attributeList.length > 0) lines.push(`irdl.attributes {${attributeList.join(", ")}}`);
  return [`irdl.operation @${name} {`, ...lines.map((line) => `  ${line}`), "}"];
}

function irdlType(name: string, { parameters }: DialectType): string[] {
  const kinds = Object.values(parameters);
  const constraint = ([key, kind]: [string, string]): string[] =>
    key === "mode"
      ? ['%shared = irdl.is "shared"', '%mut = irdl.is "mut"', "%mode = irdl.any_of(%shared, %mut)"]
      : [`%${key} = irdl.${kind === "type" ? "any" : 'base "#builtin.string"'}`];
  const lines = [
    ...Object.entries(parameters).flatMap(constraint),
    `irdl.parameters(${Object.keys(parameters)
      .map((key) => `%${key}`)
      .join(", ")})`,
  ];
  return kinds.length === 0
    ? [`irdl.type @${name}`]
    : [`irdl.type @${name} {`, ...lines.map((line) => `  ${line}`), "}"];
}

export function printIrdl(): string {
  const types = Object.entries(DIALECT_TYPES).flatMap(([name, type]) => [
    `// ${type.summary}`,
    ...irdlType(name, type),
  ]);
  const ops = dialectOps().flatMap(([name, op]) => [`// ${op.summary}`, ...irdlOp(name, op)]);
  return [
    "// Made by `nadya-opt --print-irdl`.",
    `irdl.dialect @${DIALECT} {`,
    ...[...types, ...ops].map((line) => `  ${line}`),
    "}",
    "",
  ].join("\n");
}
