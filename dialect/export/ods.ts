// The dialect in TableGen, from which `mlir-tblgen` makes C++ classes.

import type { Constraint } from "../ops/constraints.ts";
import type { AttributeKind, OpDefinition } from "../ops/definition.ts";
import { DIALECT, dialectOps } from "../ops/table.ts";
import { STRING, type TypeKind } from "../types.ts";
import { DIALECT_TYPES, type DialectType } from "./dialect-types.ts";

const camel = (name: string): string => name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
const typeRecord = (name: string): string => `NadyaCore_${camel(name)}Type`;

const BUILTIN_TYPES: Partial<Record<TypeKind, string>> = {
  int: "AnyInteger",
  tensor: "AnyRankedTensor",
  vector: "NadyaCore_AnyVector",
  tuple: "AnyTuple",
  function: "FunctionType",
};
const ATTRIBUTES: Record<AttributeKind, string> = {
  ...{ unit: "UnitAttr", string: "StrAttr", integer: "I64Attr", symbol: "FlatSymbolRefAttr" },
  ...{
    type: "TypeAttr",
    list: "ArrayAttr",
    dense: "NadyaCore_DenseArrayAttr",
    elements: "ElementsAttr",
    any: "AnyAttr",
  },
};

function spell(constraint: Constraint): string {
  switch (constraint.is) {
    case "variable":
      return spell(constraint.bound);
    case "type":
      return constraint.type === STRING ? typeRecord("string") : camel(constraint.type.text);
    case "kind":
      return BUILTIN_TYPES[constraint.kind] ?? typeRecord(constraint.kind);
    case "wrapper": {
      const inner = spell(constraint.inner);
      const getter = `get${camel(Object.keys(DIALECT_TYPES[constraint.kind].parameters)[0])}`;
      return inner === "AnyType"
        ? typeRecord(constraint.kind)
        : `NadyaCore_Holding<${typeRecord(constraint.kind)}, "${camel(constraint.kind)}", "${getter}", ${inner}>`;
    }
    case "either":
      return `AnyTypeOf<[${constraint.options.map(spell).join(", ")}]>`;
    default:
      return "AnyType";
  }
}

/** C++ for the type that a variable stands for in a value of this constraint, where that has one answer. */
function variableIn(constraint: Constraint, type: string): string | undefined {
  if (constraint.is === "variable") return type;
  if (constraint.is !== "wrapper") return undefined;
  return variableIn(
    constraint.inner,
    `::llvm::cast<::nadyaCore::${camel(constraint.kind)}Type>(${type}).get${camel(Object.keys(DIALECT_TYPES[constraint.kind].parameters)[0])}()`,
  );
}

function odsOp(name: string, { summary, operands, result, attributes = {}, effect }: OpDefinition): string {
  const values = [...operands, ...(result ? [{ name: "result", type: result }] : [])];
  const [first, ...others] = values.flatMap((value) => variableIn(value.type, `$${value.name}.getType()`) ?? []);
  const sameTypes = others.map(
    (other) => `PredOpTrait<"the operands and the result agree on their type", CPred<"${first} == ${other}">>`,
  );
  const isPure =
    effect === "none" && operands.length > 0 && operands.every(({ role }) => role === "reads" || role === "projects");
  const inputs = [
    ...operands.map(({ name, type, variadic }) => `${variadic ? `Variadic<${spell(type)}>` : spell(type)}:$${name}`),
    ...Object.entries(attributes).map(
      ([key, { kind, optional }]) =>
        `${optional && kind !== "unit" ? `OptionalAttr<${ATTRIBUTES[kind]}>` : ATTRIBUTES[kind]}:$${key}`,
    ),
  ];
  const roles = operands.map((operand) => `It ${operand.role} \`${operand.name}\`.`).join(" ");
  return `def NadyaCore_${camel(name)}Op : Op<NadyaCore_Dialect, "${name}", [${[...(isPure ? ["Pure"] : []), ...sameTypes].join(", ")}]> {
  let description = [{${summary} ${roles}}];
  let arguments = (ins ${inputs.join(", ")});
  let results = (outs ${result ? `${spell(result)}:$result` : ""});
  let assemblyFormat = "operands attr-dict \`:\` functional-type(operands, results)";
}`;
}

function odsType(name: string, { summary, parameters }: DialectType): string {
  const entries = Object.entries(parameters);
  const format = `\`<\` ${entries.map(([key]) => `$${key}`).join(" `,` ")} \`>\``;
  const body = `\n  let parameters = (ins ${entries.map(([key, kind]) => `${kind === "type" ? '"::mlir::Type"' : "StringRefParameter<>"}:$${key}`).join(", ")});\n  let assemblyFormat = "${format}";`;
  return `def ${typeRecord(name)} : TypeDef<NadyaCore_Dialect, "${camel(name)}"> {
  let mnemonic = "${name}";
  let description = [{${summary}}];${entries.length > 0 ? body : ""}
}`;
}

const PREAMBLE = `// Made by \`nadya-opt --print-ods\`.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def NadyaCore_Dialect : Dialect {
  let name = "${DIALECT}";
  let summary = "Moves, borrows and destructors";
  let cppNamespace = "::nadyaCore";
  let useDefaultTypePrinterParser = 1;
}

def NadyaCore_AnyVector : Type<CPred<"::llvm::isa<::mlir::VectorType>($_self)">, "vector">;
def NadyaCore_DenseArrayAttr : Attr<CPred<"::llvm::isa<::mlir::DenseArrayAttr>($_self)">, "array of integers"> {
  let storageType = "::mlir::DenseArrayAttr";
  let returnType = "::mlir::DenseArrayAttr";
  let convertFromStorage = "$_self";
}

class NadyaCore_Holding<Type outer, string name, string getter, Type inner> : Type<
  And<[outer.predicate, SubstLeaves<"$_self", "::llvm::cast<::nadyaCore::" # name # "Type>($_self)." # getter # "()", inner.predicate>]>,
  name # " of " # inner.summary>;`;

export function printOds(): string {
  const types = Object.entries(DIALECT_TYPES).map(([name, type]) => odsType(name, type));
  return `${[PREAMBLE, ...types, ...dialectOps().map(([name, op]) => odsOp(name, op))].join("\n\n")}\n`;
}
