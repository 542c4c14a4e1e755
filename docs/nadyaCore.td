// Made by `nadya-opt --print-ods`.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def NadyaCore_Dialect : Dialect {
  let name = "nadyaCore";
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
  name # " of " # inner.summary>;

def NadyaCore_LvalueType : TypeDef<NadyaCore_Dialect, "Lvalue"> {
  let mnemonic = "lvalue";
  let description = [{A place that holds a value. It is never stored or passed.}];
  let parameters = (ins "::mlir::Type":$target);
  let assemblyFormat = "`<` $target `>`";
}

def NadyaCore_RefType : TypeDef<NadyaCore_Dialect, "Ref"> {
  let mnemonic = "ref";
  let description = [{A borrow, "shared" or "mut".}];
  let parameters = (ins "::mlir::Type":$target, StringRefParameter<>:$mode);
  let assemblyFormat = "`<` $target `,` $mode `>`";
}

def NadyaCore_StringType : TypeDef<NadyaCore_Dialect, "String"> {
  let mnemonic = "string";
  let description = [{Bytes on the heap.}];
}

def NadyaCore_StructType : TypeDef<NadyaCore_Dialect, "Struct"> {
  let mnemonic = "struct";
  let description = [{A struct that a `nadyaCore.type` op declares.}];
  let parameters = (ins StringRefParameter<>:$name);
  let assemblyFormat = "`<` $name `>`";
}

def NadyaCore_UnionType : TypeDef<NadyaCore_Dialect, "Union"> {
  let mnemonic = "union";
  let description = [{A union that a `nadyaCore.type` op declares.}];
  let parameters = (ins StringRefParameter<>:$name);
  let assemblyFormat = "`<` $name `>`";
}

def NadyaCore_VecType : TypeDef<NadyaCore_Dialect, "Vec"> {
  let mnemonic = "vec";
  let description = [{A growable array.}];
  let parameters = (ins "::mlir::Type":$element);
  let assemblyFormat = "`<` $element `>`";
}

def NadyaCore_FnType : TypeDef<NadyaCore_Dialect, "Fn"> {
  let mnemonic = "fn";
  let description = [{A function value, "shared" or "mut".}];
  let parameters = (ins "::mlir::Type":$signature, StringRefParameter<>:$mode);
  let assemblyFormat = "`<` $signature `,` $mode `>`";
}

def NadyaCore_TypeOp : Op<NadyaCore_Dialect, "type", []> {
  let description = [{Declares a struct or a union, to which `!nadyaCore.struct` and `!nadyaCore.union` refer by name. }];
  let arguments = (ins StrAttr:$name, ArrayAttr:$fields, ArrayAttr:$field_names, UnitAttr:$copyable, OptionalAttr<FlatSymbolRefAttr>:$copy, OptionalAttr<FlatSymbolRefAttr>:$drop);
  let results = (outs );
  let assemblyFormat = "attr-dict";
}

def NadyaCore_ForeignOp : Op<NadyaCore_Dialect, "foreign", []> {
  let description = [{Makes a type of another dialect an owned one. Without `copy` it is move-only. }];
  let arguments = (ins OptionalAttr<FlatSymbolRefAttr>:$drop, OptionalAttr<FlatSymbolRefAttr>:$copy, OptionalAttr<TypeAttr>:$storage);
  let results = (outs );
  let assemblyFormat = "attr-dict";
}

def NadyaCore_PushOp : Op<NadyaCore_Dialect, "push", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"$value.getType() == ::llvm::cast<::nadyaCore::LvalueType>($result.getType()).getTarget()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Makes a variable: a place that owns the value. Adjacent pushes count as one point in time. It consumes `value`.}];
  let arguments = (ins AnyType:$value, OptionalAttr<StrAttr>:$name, UnitAttr:$mut, UnitAttr:$scoped, OptionalAttr<StrAttr>:$origin);
  let results = (outs NadyaCore_LvalueType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, LvalueType::get(context, unwrap(operands[0].getType(), 0)));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_CopyOp : Op<NadyaCore_Dialect, "copy", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($source.getType()).getTarget() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Makes an independent value, by the type's written copy if it has one. It reads `source`.}];
  let arguments = (ins NadyaCore_LvalueType:$source);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 1));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_MoveOp : Op<NadyaCore_Dialect, "move", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($source.getType()).getTarget() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Takes the value and leaves the place empty. It consumes `source`.}];
  let arguments = (ins NadyaCore_LvalueType:$source);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 1));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ReadOp : Op<NadyaCore_Dialect, "read", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($source.getType()).getTarget() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Shows the value in a place without owning it. The result counts as a shared borrow and is never consumed. It borrows `source`.}];
  let arguments = (ins NadyaCore_LvalueType:$source);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 1));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_BorrowOp : Op<NadyaCore_Dialect, "borrow", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($source.getType()).getTarget() == ::llvm::cast<::nadyaCore::RefType>($result.getType()).getTarget()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Makes a reference to a place. It borrows `source`.}];
  let arguments = (ins NadyaCore_LvalueType:$source, UnitAttr:$mut);
  let results = (outs NadyaCore_RefType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, RefType::get(context, unwrap(operands[0].getType(), 1), attributes.get("mut") ? "mut" : "shared"));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_AccessOp : Op<NadyaCore_Dialect, "access", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Names the place behind a reference, or behind the reference that a place holds. It projects `reference`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", NadyaCore_RefType>, NadyaCore_RefType]>:$reference, OptionalAttr<StrAttr>:$spacing);
  let results = (outs NadyaCore_LvalueType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, LvalueType::get(context, unwrap(contentOf(operands[0].getType()), 1)));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_AssignOp : Op<NadyaCore_Dialect, "assign", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget() == $value.getType()">>]> {
  let description = [{Drops what the place holds and stores the value. It writes `target`. It consumes `value`.}];
  let arguments = (ins NadyaCore_LvalueType:$target, AnyType:$value, UnitAttr:$init);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_DropOp : Op<NadyaCore_Dialect, "drop", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Destroys a value, or what a place holds: its written drop runs, then its parts are dropped in order. It consumes `target`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_LvalueType, AnyType]>:$target, UnitAttr:$conditional);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ScopeEndOp : Op<NadyaCore_Dialect, "scope_end", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Ends the block that declares a variable. No borrow of it may be live afterwards. It ends `variable`.}];
  let arguments = (ins NadyaCore_LvalueType:$variable, OptionalAttr<I64Attr>:$depth);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_SwapOp : Op<NadyaCore_Dialect, "swap", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($left.getType()).getTarget() == ::llvm::cast<::nadyaCore::LvalueType>($right.getType()).getTarget()">>]> {
  let description = [{Exchanges the values of two places, which may be the same element. It updates `left`. It updates `right`.}];
  let arguments = (ins NadyaCore_LvalueType:$left, NadyaCore_LvalueType:$right);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ReplaceOp : Op<NadyaCore_Dialect, "replace", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget() == $value.getType()">>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Stores a value in a place and yields the old one. It updates `target`. It consumes `value`.}];
  let arguments = (ins NadyaCore_LvalueType:$target, AnyType:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 1));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_FieldOp : Op<NadyaCore_Dialect, "field", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Names a field of a struct or a tuple. It projects `whole`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyTypeOf<[NadyaCore_StructType, AnyTuple]>>:$whole, I64Attr:$index);
  let results = (outs NadyaCore_LvalueType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_PayloadOp : Op<NadyaCore_Dialect, "payload", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Names the payload tuple of a union, which must be in that case. It projects `whole`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", NadyaCore_UnionType>:$whole, I64Attr:$index);
  let results = (outs NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyTuple>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_ElementOp : Op<NadyaCore_Dialect, "element", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Names an element of a tensor, a `vec`, a vector or a string. A bad index panics. It projects `whole`. It reads `indices`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyTypeOf<[AnyRankedTensor, NadyaCore_VecType, NadyaCore_AnyVector, NadyaCore_StringType]>>:$whole, Variadic<Index>:$indices, OptionalAttr<NadyaCore_DenseArrayAttr>:$in_bounds, OptionalAttr<NadyaCore_DenseArrayAttr>:$extents, OptionalAttr<NadyaCore_DenseArrayAttr>:$alias_group);
  let results = (outs NadyaCore_LvalueType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, LvalueType::get(context, elementOf(operands[0].getType())));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_BlankOp : Op<NadyaCore_Dialect, "blank", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{A value with nothing in it yet: `()`, or the start of a chain of `insert`s. }];
  let arguments = (ins );
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def NadyaCore_InsertOp : Op<NadyaCore_Dialect, "insert", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"$whole.getType() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Fills one field of a blank struct or tuple. A chain of these fills every field, first to last. It consumes `whole`. It consumes `part`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_StructType, AnyTuple]>:$whole, AnyType:$part, I64Attr:$index);
  let results = (outs AnyTypeOf<[NadyaCore_StructType, AnyTuple]>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 0));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_WrapOp : Op<NadyaCore_Dialect, "wrap", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a union from a case's payload tuple. It consumes `payload`.}];
  let arguments = (ins AnyTuple:$payload, I64Attr:$index);
  let results = (outs NadyaCore_UnionType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_UnwrapOp : Op<NadyaCore_Dialect, "unwrap", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Takes the payload tuple out of a union, which must be in that case. It consumes `whole`.}];
  let arguments = (ins NadyaCore_UnionType:$whole, I64Attr:$index);
  let results = (outs AnyTuple:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_WhichOp : Op<NadyaCore_Dialect, "which", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{The number of the case that a union is in. It reads `whole`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", NadyaCore_UnionType>:$whole);
  let results = (outs I32:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ReinterpretOp : Op<NadyaCore_Dialect, "reinterpret", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Changes only the type: between `i32` and `ui32` and the like, or from a function value to a `mut` one. It consumes `value`.}];
  let arguments = (ins AnyTypeOf<[AnyInteger, NadyaCore_AnyVector, NadyaCore_FnType]>:$value);
  let results = (outs AnyTypeOf<[AnyInteger, NadyaCore_AnyVector, NadyaCore_FnType]>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_SaturateOp : Op<NadyaCore_Dialect, "saturate", [Pure]> {
  let description = [{Converts a float to an integer, toward zero. It stops at the integer's limits, and NaN gives 0. It reads `value`.}];
  let arguments = (ins AnyType:$value);
  let results = (outs AnyTypeOf<[AnyInteger, Index, NadyaCore_AnyVector]>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_DimOp : Op<NadyaCore_Dialect, "dim", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{The extent of an axis of a tensor, or the length of a `vec` or a string. It reads `whole`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyTypeOf<[AnyRankedTensor, NadyaCore_VecType, NadyaCore_StringType]>>, AnyTypeOf<[AnyRankedTensor, NadyaCore_VecType, NadyaCore_StringType]>]>:$whole, I64Attr:$axis);
  let results = (outs Index:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_CheckOp : Op<NadyaCore_Dialect, "check", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Panics unless the condition holds. It reads `condition`. It reads `details`.}];
  let arguments = (ins I1:$condition, Variadic<Index>:$details, StrAttr:$message);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_PanicOp : Op<NadyaCore_Dialect, "panic", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Ends the program with the message and exit code 101. Nothing after it runs, and nothing is dropped. It reads `message`.}];
  let arguments = (ins NadyaCore_StringType:$message);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_GlobalOp : Op<NadyaCore_Dialect, "global", []> {
  let description = [{Declares read-only data of a type that has no borrow, function value or written drop in it. }];
  let arguments = (ins StrAttr:$sym_name, ArrayAttr:$value);
  let results = (outs );
  let assemblyFormat = "attr-dict";
}

def NadyaCore_BorrowGlobalOp : Op<NadyaCore_Dialect, "borrow_global", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{A shared borrow of a global, which lasts as long as the program. }];
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs NadyaCore_RefType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def NadyaCore_TextOp : Op<NadyaCore_Dialect, "text", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a string. }];
  let arguments = (ins StrAttr:$value);
  let results = (outs NadyaCore_StringType:$result);
  let assemblyFormat = "attr-dict";
}

def NadyaCore_ConcatOp : Op<NadyaCore_Dialect, "concat", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Joins two strings, in the storage of the first. It consumes `left`. It reads `right`.}];
  let arguments = (ins NadyaCore_StringType:$left, NadyaCore_StringType:$right);
  let results = (outs NadyaCore_StringType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_SubstringOp : Op<NadyaCore_Dialect, "substring", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Copies the bytes from `start` up to `end`. A bad range panics. It reads `text`. It reads `start`. It reads `end`.}];
  let arguments = (ins NadyaCore_StringType:$text, Index:$start, Index:$end);
  let results = (outs NadyaCore_StringType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_CompareOp : Op<NadyaCore_Dialect, "compare", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"$left.getType() == $right.getType()">>]> {
  let description = [{Orders two values part by part, and strings by their bytes: -1, 0 or 1, or 2 if a NaN decides. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs I32:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_FormatOp : Op<NadyaCore_Dialect, "format", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{The text of any value. A float may be given its number of decimals. It reads `value`. It reads `digits`.}];
  let arguments = (ins AnyType:$value, Variadic<Index>:$digits, UnitAttr:$scientific);
  let results = (outs NadyaCore_StringType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_PrintOp : Op<NadyaCore_Dialect, "print", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Writes the text of any value and a newline. It reads `value`.}];
  let arguments = (ins AnyType:$value, UnitAttr:$stderr);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_VecNewOp : Op<NadyaCore_Dialect, "vec_new", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a `vec` that is empty, or holds constants. }];
  let arguments = (ins OptionalAttr<I64Attr>:$capacity, OptionalAttr<ElementsAttr>:$values);
  let results = (outs NadyaCore_VecType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def NadyaCore_VecPushOp : Op<NadyaCore_Dialect, "vec_push", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::VecType>(::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget()).getElement() == $value.getType()">>]> {
  let description = [{Adds an element at the end. It updates `target`. It consumes `value`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", NadyaCore_VecType>:$target, AnyType:$value, OptionalAttr<I64Attr>:$position);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_VecInsertOp : Op<NadyaCore_Dialect, "vec_insert", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::VecType>(::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget()).getElement() == $value.getType()">>]> {
  let description = [{Adds an element before position `index`. A bad index panics. It updates `target`. It reads `index`. It consumes `value`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", NadyaCore_VecType>:$target, Index:$index, AnyType:$value);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_VecRemoveOp : Op<NadyaCore_Dialect, "vec_remove", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::VecType>(::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget()).getElement() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Takes out the element at `index`. A bad index panics. It updates `target`. It reads `index`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", NadyaCore_VecType>:$target, Index:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 2));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_FunctionOp : Op<NadyaCore_Dialect, "function", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a function value from a function. It allocates nothing. }];
  let arguments = (ins FlatSymbolRefAttr:$callee, UnitAttr:$direct);
  let results = (outs NadyaCore_FnType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def NadyaCore_ClosureOp : Op<NadyaCore_Dialect, "closure", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a function value from a tuple of captures and a function whose first parameter borrows them. It consumes `captures`.}];
  let arguments = (ins AnyTuple:$captures, FlatSymbolRefAttr:$callee);
  let results = (outs NadyaCore_FnType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_ReenterOp : Op<NadyaCore_Dialect, "reenter", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Inside a closure's function: another copy of that closure, from the borrow of its captures. It reads `captures`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyTuple>:$captures, FlatSymbolRefAttr:$callee);
  let results = (outs NadyaCore_FnType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_CodeOp : Op<NadyaCore_Dialect, "code", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The code of a borrowed function value. `func.call_indirect` passes it that borrow, then the arguments. It reads `callee`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", NadyaCore_FnType>:$callee);
  let results = (outs FunctionType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, codeType(operands[0].getType()));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_PieceStartOp : Op<NadyaCore_Dialect, "piece_start", [Pure]> {
  let description = [{Where a piece starts, of a parallel loop's range that is cut into at most 256. It reads `piece`. It reads `start`. It reads `end`.}];
  let arguments = (ins Index:$piece, Index:$start, Index:$end);
  let results = (outs Index:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ExtractFlatOp : Op<NadyaCore_Dialect, "extract_flat", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Reads the element at a position in row-major order, which must be in bounds. It reads `tensor`. It reads `position`.}];
  let arguments = (ins AnyRankedTensor:$tensor, Index:$position);
  let results = (outs AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, elementOf(operands[0].getType()));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ListOp : Op<NadyaCore_Dialect, "list", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a tensor of rank 1 from its elements. It reads `elements`.}];
  let arguments = (ins Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>>:$elements, OptionalAttr<ElementsAttr>:$values);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$elements attr-dict (`:` type($elements)^)? `->` qualified(type($result))";
}

def NadyaCore_CountOp : Op<NadyaCore_Dialect, "count", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{The number of elements in a shape. A negative extent or an overflow panics. It reads `extents`.}];
  let arguments = (ins Variadic<Index>:$extents);
  let results = (outs Index:$result);
  let assemblyFormat = "$extents attr-dict (`:` type($extents)^)?";
}

def NadyaCore_RankOp : Op<NadyaCore_Dialect, "rank", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{The rank in a tensor's descriptor. It is the type's, unless C has filled the descriptor in. It reads `source`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source);
  let results = (outs Index:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_BroadcastOp : Op<NadyaCore_Dialect, "broadcast", [Pure]> {
  let description = [{The extent that two extents broadcast to: the second if the first is 1, else the first. It reads `left`. It reads `right`.}];
  let arguments = (ins Index:$left, Index:$right);
  let results = (outs Index:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ReduceOp : Op<NadyaCore_Dialect, "reduce", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Folds a whole tensor, or one axis of it. An extreme of no elements panics; NaN is the extreme of all. It reads `tensor`.}];
  let arguments = (ins AnyRankedTensor:$tensor, StrAttr:$kind, OptionalAttr<I64Attr>:$axis);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, reducedType(operands[0].getType(), attributes));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_StoreSliceOp : Op<NadyaCore_Dialect, "store_slice", [MemoryEffects<[MemRead, MemWrite]>, PredOpTrait<"the operands and the result agree on their type", CPred<"::llvm::cast<::nadyaCore::LvalueType>($target.getType()).getTarget() == $value.getType()">>]> {
  let description = [{Stores a tensor into part of another. The starts, then the steps, say where; they must be in bounds. It fills `target`. It reads `value`. It reads `indices`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$target, AnyRankedTensor:$value, Variadic<Index>:$indices);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ReshapeOp : Op<NadyaCore_Dialect, "reshape", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Gives a tensor's storage new extents, which must not hold more elements. Both ranks are at most 6. It consumes `source`. It reads `extents`.}];
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$extents);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, tensorOf(elementOf(operands[0].getType()), operands.size() - 1));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ViewOp : Op<NadyaCore_Dialect, "view", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Borrows a run of a tensor's elements, from a position in row-major order, as a tensor of the given extents. It borrows `source`. It reads `position`. It reads `extents`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>, AnyRankedTensor]>:$source, Index:$position, Variadic<Index>:$extents, UnitAttr:$mut);
  let results = (outs NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyRankedTensor>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, RefType::get(context, tensorOf(elementOf(operands[0].getType()), operands.size() - 2), "shared"));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_DisjointOp : Op<NadyaCore_Dialect, "disjoint", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Starts a run of a loop in which tensors of different alias groups share no element. }];
  let arguments = (ins I64Attr:$loop, I64Attr:$count);
  let results = (outs );
  let assemblyFormat = "attr-dict";
}

def NadyaCore_PrefetchOp : Op<NadyaCore_Dialect, "prefetch", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Hints that the element at a position in row-major order is needed soon. The position may be out of bounds. It reads `source`. It reads `position`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source, Index:$position);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_SplatOp : Op<NadyaCore_Dialect, "splat", [Pure]> {
  let description = [{Makes a vector with one value in every lane. It reads `value`.}];
  let arguments = (ins AnyTypeOf<[AnyInteger, Index, AnyFloat]>:$value);
  let results = (outs NadyaCore_AnyVector:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_SumLanesOp : Op<NadyaCore_Dialect, "sum_lanes", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Adds the lanes of a vector, in an open order. It reads `vector`.}];
  let arguments = (ins NadyaCore_AnyVector:$vector);
  let results = (outs AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, elementOf(operands[0].getType()));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ShuffleOp : Op<NadyaCore_Dialect, "shuffle", [Pure, PredOpTrait<"the operands and the result agree on their type", CPred<"$first.getType() == $second.getType()">>]> {
  let description = [{Makes a vector of lanes of two others. The second's are numbered after the first's. It reads `first`. It reads `second`.}];
  let arguments = (ins NadyaCore_AnyVector:$first, NadyaCore_AnyVector:$second, NadyaCore_DenseArrayAttr:$mask);
  let results = (outs NadyaCore_AnyVector:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_DotPairsOp : Op<NadyaCore_Dialect, "dot_pairs", [Pure, PredOpTrait<"the operands and the result agree on their type", CPred<"$first.getType() == $second.getType()">>]> {
  let description = [{Multiplies two vectors of `i16` in 32 bits, and adds each pair of neighbouring products. It reads `first`. It reads `second`.}];
  let arguments = (ins NadyaCore_AnyVector:$first, NadyaCore_AnyVector:$second);
  let results = (outs NadyaCore_AnyVector:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_LoadLanesOp : Op<NadyaCore_Dialect, "load_lanes", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Reads a vector along a tensor's last axis. A lane out of bounds panics. It reads `source`. It reads `indices`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source, Variadic<Index>:$indices, OptionalAttr<NadyaCore_DenseArrayAttr>:$in_bounds, OptionalAttr<NadyaCore_DenseArrayAttr>:$extents, OptionalAttr<NadyaCore_DenseArrayAttr>:$alias_group);
  let results = (outs NadyaCore_AnyVector:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_StoreLanesOp : Op<NadyaCore_Dialect, "store_lanes", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Writes a vector along a tensor's last axis. A lane out of bounds panics. It fills `target`. It reads `value`. It reads `indices`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$target, NadyaCore_AnyVector:$value, Variadic<Index>:$indices, OptionalAttr<NadyaCore_DenseArrayAttr>:$in_bounds, OptionalAttr<NadyaCore_DenseArrayAttr>:$extents, OptionalAttr<NadyaCore_DenseArrayAttr>:$alias_group);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_WindowOp : Op<NadyaCore_Dialect, "window", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Borrows a part of a tensor, which must be in bounds, and so lends all of it. An `assign`, `swap` or `replace` through the result works on the elements, and panics if the shapes differ. It borrows `source`. It reads `bounds`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source, Variadic<Index>:$bounds, StrAttr:$cuts, OptionalAttr<NadyaCore_DenseArrayAttr>:$order, UnitAttr:$mut);
  let results = (outs NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyRankedTensor>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, windowType(operands[0].getType(), attributes));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_OverlayOp : Op<NadyaCore_Dialect, "overlay", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Borrows the bytes of a dense tensor, from one of them on, as a dense window of any element type. They must be in bounds and aligned, and hold values of that type. It borrows `source`. It reads `offset`. It reads `extents`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source, Index:$offset, Variadic<Index>:$extents);
  let results = (outs NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyRankedTensor>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_IsWindowOp : Op<NadyaCore_Dialect, "is_window", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Whether the tensor in a place is a window. It reads `source`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source);
  let results = (outs I1:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_StrideOp : Op<NadyaCore_Dialect, "stride", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{How many elements apart in memory two neighbours along an axis are. It reads `source`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>, AnyRankedTensor]>:$source, I64Attr:$axis);
  let results = (outs Index:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_DetachOp : Op<NadyaCore_Dialect, "detach", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Gives a byte-wise twin heap storage of its own, with the same bytes. Copy glue is made of these. It updates `twin`.}];
  let arguments = (ins NadyaCore_LvalueType:$twin);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_ReleaseOp : Op<NadyaCore_Dialect, "release", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Frees a value's own heap storage, and drops nothing in it. Drop glue is made of these. It updates `target`.}];
  let arguments = (ins NadyaCore_LvalueType:$target);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_BindOp : Op<NadyaCore_Dialect, "bind", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a function value from code and an environment that it puts on the heap, or in the frame. It consumes `captures`.}];
  let arguments = (ins AnyTuple:$captures, FlatSymbolRefAttr:$code, OptionalAttr<FlatSymbolRefAttr>:$drop, UnitAttr:$stack);
  let results = (outs NadyaCore_FnType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_ShareOp : Op<NadyaCore_Dialect, "share", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes another function value from code and the borrowed captures of an existing one. It reads `captures`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyTuple>:$captures, FlatSymbolRefAttr:$code);
  let results = (outs NadyaCore_FnType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_CapturesOp : Op<NadyaCore_Dialect, "captures", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Names the captures of a borrowed function value, whose maker the compiler knows. It reads `callee`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", NadyaCore_FnType>:$callee);
  let results = (outs NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyTuple>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_ParallelOp : Op<NadyaCore_Dialect, "parallel", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Calls `callee(context, piece)` for each piece from 0 up to `pieces`, on all cores. It reads `context`. It reads `pieces`.}];
  let arguments = (ins NadyaCore_RefType:$context_, Index:$pieces, FlatSymbolRefAttr:$callee, UnitAttr:$even);
  let results = (outs );
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_AllocateOp : Op<NadyaCore_Dialect, "allocate", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a tensor whose elements are not set yet. A bad extent panics. It reads `extents`.}];
  let arguments = (ins Variadic<Index>:$extents);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$extents attr-dict (`:` type($extents)^)? `->` qualified(type($result))";
}

def NadyaCore_AllocaOp : Op<NadyaCore_Dialect, "alloca", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Like `allocate`, in the frame. The tensor is dropped by its own function, and never resized or handed on. It reads `extents`.}];
  let arguments = (ins Variadic<Index>:$extents);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$extents attr-dict (`:` type($extents)^)? `->` qualified(type($result))";
}

def NadyaCore_CellOp : Op<NadyaCore_Dialect, "cell", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Names the element at a position in row-major order, with no check. It reads `tensor`. It reads `position`.}];
  let arguments = (ins AnyRankedTensor:$tensor, Index:$position, OptionalAttr<NadyaCore_DenseArrayAttr>:$alias_group);
  let results = (outs NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>>:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_AddOp : Op<NadyaCore_Dialect, "add", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `+` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_SubOp : Op<NadyaCore_Dialect, "sub", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `-` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_MulOp : Op<NadyaCore_Dialect, "mul", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `*` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_DivOp : Op<NadyaCore_Dialect, "div", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `/` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_RemOp : Op<NadyaCore_Dialect, "rem", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `%` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_AndOp : Op<NadyaCore_Dialect, "and", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `&` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_OrOp : Op<NadyaCore_Dialect, "or", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `|` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_XorOp : Op<NadyaCore_Dialect, "xor", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `^` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ShlOp : Op<NadyaCore_Dialect, "shl", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `<<` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ShrOp : Op<NadyaCore_Dialect, "shr", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `>>` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_NegOp : Op<NadyaCore_Dialect, "neg", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `-` on each element. It reads `value`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$value, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_NotOp : Op<NadyaCore_Dialect, "not", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `!` on each element. It reads `value`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$value, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, broadcastType(operands, false));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_EqOp : Op<NadyaCore_Dialect, "eq", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `==` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, true));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_NeOp : Op<NadyaCore_Dialect, "ne", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `!=` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, true));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_LtOp : Op<NadyaCore_Dialect, "lt", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `<` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, true));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_LeOp : Op<NadyaCore_Dialect, "le", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `<=` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, true));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_GtOp : Op<NadyaCore_Dialect, "gt", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `>` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, true));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_GeOp : Op<NadyaCore_Dialect, "ge", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The language's `>=` on each element. Shapes broadcast as in NumPy, or else it panics. It reads `left`. It reads `right`.}];
  let arguments = (ins AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$left, AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>:$right, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, broadcastType(operands, true));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ApplyOp : Op<NadyaCore_Dialect, "apply", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{A built-in function of the language on each element, such as `sqrt`, `select` or `cast`. Shapes broadcast. It reads `arguments`.}];
  let arguments = (ins Variadic<AnyTypeOf<[AnyRankedTensor, AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>]>>:$arguments, UnitAttr:$fast);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$arguments attr-dict (`:` type($arguments)^)? `->` qualified(type($result))";
}

def NadyaCore_LiteralOp : Op<NadyaCore_Dialect, "literal", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Makes a tensor whose shape and elements are constants. }];
  let arguments = (ins ElementsAttr:$value);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "attr-dict";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 0) return ::mlir::failure();
      types.append(1, literalType(context, attributes.get("value")));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_FillOp : Op<NadyaCore_Dialect, "fill", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Makes a tensor with one value at every index. A bad extent panics. It reads `value`. It reads `extents`.}];
  let arguments = (ins AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>:$value, Variadic<Index>:$extents);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 1) return ::mlir::failure();
      types.append(1, tensorOf(operands[0].getType(), operands.size() - 1));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_ShapedOp : Op<NadyaCore_Dialect, "shaped", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a tensor from its extents and then its elements in row-major order. It panics unless they fill it. It reads `parts`.}];
  let arguments = (ins Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>>:$parts, OptionalAttr<ElementsAttr>:$values);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$parts attr-dict (`:` type($parts)^)? `->` qualified(type($result))";
}

def NadyaCore_MakeOp : Op<NadyaCore_Dialect, "make", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Makes a struct or a tuple from its fields. Their type changes at most 7 times; `insert` takes any. It consumes `fields`.}];
  let arguments = (ins Variadic<AnyType>:$fields);
  let results = (outs AnyTypeOf<[NadyaCore_StructType, AnyTuple]>:$result);
  let assemblyFormat = "$fields attr-dict (`:` type($fields)^)? `->` qualified(type($result))";
}

def NadyaCore_PartOp : Op<NadyaCore_Dialect, "part", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Copies a field of a value that is in no variable, and that nothing else uses. The value holds no borrow. It reads `whole`.}];
  let arguments = (ins AnyTypeOf<[NadyaCore_StructType, AnyTuple]>:$whole, I64Attr:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` qualified(type($result))";
}

def NadyaCore_SplitOp : Op<NadyaCore_Dialect, "split", [MemoryEffects<[MemRead, MemWrite]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{Lends a tensor once, as two windows: before and from a position on an axis, which must be at most its extent. It borrows `source`. It reads `position`.}];
  let arguments = (ins NadyaCore_Holding<NadyaCore_LvalueType, "Lvalue", "getTarget", AnyRankedTensor>:$source, Index:$position, I64Attr:$axis, UnitAttr:$mut);
  let results = (outs NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyRankedTensor>:$result, NadyaCore_Holding<NadyaCore_RefType, "Ref", "getTarget", AnyRankedTensor>:$result1);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(2, RefType::get(context, contentOf(operands[0].getType()), attributes.get("mut") ? "mut" : "shared"));
      return ::mlir::success();
    }
  }];
}

def NadyaCore_AppendOp : Op<NadyaCore_Dialect, "append", [MemoryEffects<[MemRead, MemWrite]>]> {
  let description = [{Joins two strings, and takes both. It consumes `left`. It consumes `right`.}];
  let arguments = (ins NadyaCore_StringType:$left, NadyaCore_StringType:$right);
  let results = (outs NadyaCore_StringType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def NadyaCore_HypotOp : Op<NadyaCore_Dialect, "hypot", [Pure, PredOpTrait<"the operands and the result agree on their type", CPred<"$a.getType() == $b.getType()">>, PredOpTrait<"the operands and the result agree on their type", CPred<"$a.getType() == $result.getType()">>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{The length of a vector of two floats. It reads `a`. It reads `b`.}];
  let arguments = (ins AnyType:$a, AnyType:$b);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context, std::optional<::mlir::Location>,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (operands.size() < 2) return ::mlir::failure();
      types.append(1, unwrap(operands[0].getType(), 0));
      return ::mlir::success();
    }
  }];
}
