// The dialect in TableGen, from which `mlir-tblgen` makes C++ classes.

import { OPERATORS } from "../expansions/operators.ts";
import { bitWidth, INDEX, STRING, type TypeKind } from "../ir/types.ts";
import { OPERATOR_OPS } from "../ops/composite.ts";
import type { Constraint } from "../ops/constraints.ts";
import type { AttributeKind, OpDefinition } from "../ops/definition.ts";
import { DIALECT, dialectOps, isResultImplied } from "../ops/table.ts";
import { DIALECT_TYPES, type DialectType } from "./dialect-types.ts";

const camel = (name: string): string => name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
const typeRecord = (name: string): string => `NadyaCore_${camel(name)}Type`;

const BUILTIN_TYPES: Partial<Record<TypeKind, string>> = {
  int: "AnyInteger",
  float: "AnyFloat",
  memref: "AnyMemRef",
  tensor: "AnyRankedTensor",
  complex: "AnyComplex",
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

/** These are keywords of C++, or names that the generated code has a use for. */
const RESERVED = ["union", "static", "context", "operands", "type", "function", "result"];

/** C++ for the type of a result that `infer` gives, from `operands` and `attributes`. The helpers are the plugin's. */
const INFERRED: Readonly<Record<string, string>> = {
  element: "LvalueType::get(context, elementOf(operands[0].getType()))",
  extract_flat: "elementOf(operands[0].getType())",
  sum_lanes: "elementOf(operands[0].getType())",
  reduce: "reducedType(operands[0].getType(), attributes)",
  reshape: "tensorOf(elementOf(operands[0].getType()), operands.size() - 1)",
  view: 'RefType::get(context, tensorOf(elementOf(operands[0].getType()), operands.size() - 2), "shared")',
  split: 'RefType::get(context, contentOf(operands[0].getType()), attributes.get("mut") ? "mut" : "shared")',
  window: "windowType(operands[0].getType(), attributes)",
  code: "codeType(operands[0].getType())",
  fill: "tensorOf(operands[0].getType(), operands.size() - 1)",
  literal: 'literalType(context, attributes.get("value"))',
};

function inferenceOf(name: string, { operands, result, infer, is }: OpDefinition): string {
  if (is.broadcasts)
    return `broadcastType(operands, ${OPERATORS.get(OPERATOR_OPS[name as keyof typeof OPERATOR_OPS])?.yields === "bool"})`;
  if (infer && !INFERRED[name]) throw new Error(`INFERRED has no row for ${name}`);
  if (infer) return INFERRED[name];
  const typeOf = (constraint: Constraint): string => {
    if (constraint.is === "type")
      return constraint.type === STRING
        ? "StringType::get(context)"
        : constraint.type === INDEX
          ? "::mlir::IndexType::get(context)"
          : `::mlir::IntegerType::get(context, ${bitWidth(constraint.type)})`;
    if (constraint.is === "wrapper")
      return `${camel(constraint.kind)}Type::get(context, ${typeOf(constraint.inner)}${constraint.kind === "ref" ? ', attributes.get("mut") ? "mut" : "shared"' : ""})`;
    const depthIn = (part: Constraint): number =>
      part.is === "variable"
        ? 0
        : part.is === "wrapper"
          ? 1 + depthIn(part.inner)
          : part.is === "either"
            ? Math.min(...part.options.map(depthIn))
            : Infinity;
    const at = operands.findIndex(({ type }) => depthIn(type) < Infinity);
    const { type } = operands[at];
    const operand = `operands[${at}].getType()`;
    return `unwrap(${type.is === "either" ? `contentOf(${operand})` : operand}, ${depthIn(type)})`;
  };
  return typeOf(result as Constraint);
}

function odsOp(name: string, definition: OpDefinition): string {
  const { summary, operands, result, resultCount = 1, attributes = {}, effect, is } = definition;
  const field = (key: string): string => (RESERVED.includes(key) ? `${key}_` : key);
  const values = [
    ...operands.map((operand) => ({ ...operand, name: field(operand.name) })),
    ...(result ? [{ name: "result", type: result }] : []),
  ];
  const [first, ...others] = values.flatMap((value) => variableIn(value.type, `$${value.name}.getType()`) ?? []);
  const isImplied = result !== undefined && isResultImplied(definition);
  // TableGen infers a result of one exact type by itself.
  const infers = isImplied && result.is !== "type";
  // Every other op counts as having any effect, so that no pass of MLIR's removes, repeats or moves it.
  const isPure = effect === "none" && operands.length > 0 && operands.every(({ role }) => role === "reads");
  const traits = [
    ...(isPure ? ["Pure"] : is.topLevel ? [] : ["MemoryEffects<[MemRead, MemWrite]>"]),
    ...others.map(
      (other) => `PredOpTrait<"the operands and the result agree on their type", CPred<"${first} == ${other}">>`,
    ),
    ...(infers ? ["DeclareOpInterfaceMethods<InferTypeOpInterface>"] : []),
  ];
  const inputs = [
    ...operands.map(
      ({ name, type, variadic }) => `${variadic ? `Variadic<${spell(type)}>` : spell(type)}:$${field(name)}`,
    ),
    // An attribute whose name C++ cannot have is left undeclared, which keeps it as it is.
    ...Object.entries(attributes)
      .filter(([key]) => !RESERVED.includes(key))
      .map(
        ([key, { kind, optional }]) =>
          `${optional && kind !== "unit" ? `OptionalAttr<${ATTRIBUTES[kind]}>` : ATTRIBUTES[kind]}:$${key}`,
      ),
  ];
  const only = operands.length === 1 && operands[0].variadic ? `$${field(operands[0].name)}` : undefined;
  const shown = result && !isImplied ? ` \`${operands.length > 0 ? "->" : ":"}\` qualified(type($result))` : "";
  const format =
    operands.length === 0
      ? `attr-dict${shown}`
      : only
        ? `${only} attr-dict (\`:\` type(${only})^)?${shown}`
        : `operands attr-dict \`:\` type(operands)${shown}`;
  const inference = infers
    ? `
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < ${operands.filter(({ variadic }) => !variadic).length}) return ::mlir::failure();
      types.append(${resultCount}, ${inferenceOf(name, definition)});
      return ::mlir::success();
    }
  }];`
    : "";
  const roles = operands.map((operand) => `It ${operand.role} \`${operand.name}\`.`).join(" ");
  return `def NadyaCore_${camel(name)}Op : Op<NadyaCore_Dialect, "${name}", [${traits.join(", ")}]> {
  let description = [{${summary} ${roles}}];
  let arguments = (ins ${inputs.join(", ")});
  let results = (outs ${result ? Array.from({ length: resultCount }, (_, at) => `${spell(result)}:$result${at || ""}`).join(", ") : ""});
  let assemblyFormat = "${format}";${inference}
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
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def NadyaCore_Dialect : Dialect {
  let name = "${DIALECT}";
  let summary = "Moves, borrows and destructors";
  let cppNamespace = "::nadyaCore";
  let useDefaultTypePrinterParser = 1;
  let usePropertiesForAttributes = 0;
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
