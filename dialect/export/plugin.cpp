// nadyaCore as a plugin for `mlir-opt --load-dialect-plugin`. All but the helpers below is generated from nadyaCore.td.
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "llvm/ADT/TypeSwitch.h"

#include "dialect-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

// What infers the types of results. Given an operand of a wrong type, each gives some type, and the verifier objects.
namespace nadyaCore {
using namespace mlir;

static Type contentOf(Type type) {
  auto place = dyn_cast<LvalueType>(type);
  return place ? place.getTarget() : type;
}

static Type unwrap(Type type, int depth) {
  if (depth == 0) return type;
  if (auto reference = dyn_cast<RefType>(type)) return unwrap(reference.getTarget(), depth - 1);
  if (auto vec = dyn_cast<VecType>(type)) return unwrap(vec.getElement(), depth - 1);
  return unwrap(contentOf(type), depth - 1);
}

static Type elementOf(Type whole) {
  Type type = contentOf(whole);
  if (isa<StringType>(type)) return IntegerType::get(type.getContext(), 8, IntegerType::Unsigned);
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getElementType() : unwrap(type, 1);
}

static int64_t rankOf(Type type) { return isa<RankedTensorType>(type) ? cast<RankedTensorType>(type).getRank() : 0; }

static Type tensorOf(Type element, int64_t rank) {
  if (!element.isIntOrIndexOrFloat() && !isa<ComplexType>(element)) return element;
  return RankedTensorType::get(SmallVector<int64_t>(std::max<int64_t>(rank, 1), ShapedType::kDynamic), element);
}

static Type broadcastType(ValueRange operands, bool yieldsBool) {
  int64_t rank = 0;
  for (Type type : operands.getTypes()) rank = std::max(rank, rankOf(type));
  Type first = operands[0].getType();
  for (Type type : operands.getTypes()) {
    if (isa<ComplexType>(isa<ShapedType>(type) ? elementOf(type) : type)) first = type;
  }
  return tensorOf(yieldsBool ? IntegerType::get(first.getContext(), 1) : elementOf(first), rank);
}

static Type reducedType(Type source, DictionaryAttr attributes) {
  auto kind = attributes.getAs<StringAttr>("kind");
  Type element = kind && kind.getValue().starts_with("arg") ? IndexType::get(source.getContext()) : elementOf(source);
  return attributes.get("axis") && rankOf(source) > 1 ? tensorOf(element, rankOf(source) - 1) : element;
}

static Type windowType(Type source, DictionaryAttr attributes) {
  auto cuts = attributes.getAs<StringAttr>("cuts");
  Type tensor = tensorOf(elementOf(source), cuts ? cuts.size() - cuts.getValue().count('i') : 1);
  return RefType::get(source.getContext(), tensor, attributes.get("mut") ? "mut" : "shared");
}

static Type codeType(Type borrow) {
  auto function = dyn_cast<FnType>(unwrap(borrow, 1));
  auto signature = function ? dyn_cast<FunctionType>(function.getSignature()) : FunctionType();
  return signature ? signature.getWithArgsAndResults({0}, borrow, {}, {}) : borrow;
}

static Type literalType(MLIRContext *context, Attribute value) {
  auto elements = dyn_cast_or_null<ElementsAttr>(value);
  return elements ? tensorOf(elements.getElementType(), rankOf(elements.getType())) : NoneType::get(context);
}
} // namespace nadyaCore

#include "dialect-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void nadyaCore::NadyaCoreDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

extern "C" __attribute__((visibility("default"))) mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "nadyaCore", "1",
          [](mlir::DialectRegistry *registry) { registry->insert<nadyaCore::NadyaCoreDialect>(); }};
}
