// passes: lower-to-llvm
// A large result goes through `sret`, and a borrow is a `noalias` pointer.
module attributes {nadyaCore.stage = "outline-parallel"} {
  func.func private @g(%arg0: !nadyaCore.ref<i64, "shared">, %arg1: !nadyaCore.ref<i1, "mut">) -> tuple<i64, i64, i64> {
    %a = nadyaCore.push %arg0 {name = "a", origin = "parameter"} :(!nadyaCore.ref<i64, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<i64, "shared">>
    %b = nadyaCore.push %arg1 {name = "b", origin = "parameter"} :(!nadyaCore.ref<i1, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<i1, "mut">>
    %0 = arith.constant true
    %1 = nadyaCore.access %b :(!nadyaCore.lvalue<!nadyaCore.ref<i1, "mut">>) -> !nadyaCore.lvalue<i1>
    nadyaCore.assign %1, %0 {init} :(!nadyaCore.lvalue<i1>, i1) -> ()
    %2 = nadyaCore.access %a :(!nadyaCore.lvalue<!nadyaCore.ref<i64, "shared">>) -> !nadyaCore.lvalue<i64>
    %3 = nadyaCore.copy %2 :(!nadyaCore.lvalue<i64>) -> i64
    %4 = arith.constant 1 : i64
    %5 = arith.constant 2 : i64
    %6 = nadyaCore.blank :() -> tuple<i64, i64, i64>
    %7 = nadyaCore.insert %6, %3 {index = 0 : i64} :(tuple<i64, i64, i64>, i64) -> tuple<i64, i64, i64>
    %8 = nadyaCore.insert %7, %4 {index = 1 : i64} :(tuple<i64, i64, i64>, i64) -> tuple<i64, i64, i64>
    %9 = nadyaCore.insert %8, %5 {index = 2 : i64} :(tuple<i64, i64, i64>, i64) -> tuple<i64, i64, i64>
    func.return %9 : tuple<i64, i64, i64>
  }
  func.func private @f(%arg0: i64) -> i64 attributes {nadyaCore.extern = "f"} {
    %a = nadyaCore.push %arg0 {mut, name = "a", origin = "parameter"} :(i64) -> !nadyaCore.lvalue<i64>
    %0 = arith.constant false
    %b = nadyaCore.push %0 {mut, name = "b"} :(i1) -> !nadyaCore.lvalue<i1>
    %1 = nadyaCore.borrow %a :(!nadyaCore.lvalue<i64>) -> !nadyaCore.ref<i64, "shared">
    %2 = nadyaCore.borrow %b {mut} :(!nadyaCore.lvalue<i1>) -> !nadyaCore.ref<i1, "mut">
    %3 = func.call @g(%1, %2) :(!nadyaCore.ref<i64, "shared">, !nadyaCore.ref<i1, "mut">) -> tuple<i64, i64, i64>
    %4 = nadyaCore.push %3 :(tuple<i64, i64, i64>) -> !nadyaCore.lvalue<tuple<i64, i64, i64>>
    %5 = nadyaCore.field %4 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<i64, i64, i64>>) -> !nadyaCore.lvalue<i64>
    %6 = nadyaCore.move %5 :(!nadyaCore.lvalue<i64>) -> i64
    func.return %6 : i64
  }
}
// ----- gives -----
module {
  llvm.func internal @ndy.g(%arg: !llvm.ptr {llvm.dereferenceable = 24 : i64, llvm.noalias, llvm.nocapture}, %arg.1: !llvm.ptr {llvm.noalias, llvm.readonly}, %arg.2: !llvm.ptr {llvm.noalias}) attributes {passthrough = ["nounwind", ["probe-stack", "inline-asm"], "no-builtin-memcpy"]} {
    %0 = llvm.mlir.constant(1 : i64) : i64
    %a = llvm.alloca %0 x !llvm.ptr {ndc.name = "a"} : (i64) -> !llvm.ptr
    %b = llvm.alloca %0 x !llvm.ptr {ndc.name = "b"} : (i64) -> !llvm.ptr
    %1 = llvm.mlir.constant(true) : i1
    %2 = llvm.mlir.constant(2 : i64) : i64
    llvm.br ^bb1
  ^bb1:
    llvm.store %arg.1, %a : !llvm.ptr, !llvm.ptr
    llvm.store %arg.2, %b : !llvm.ptr, !llvm.ptr
    %3 = llvm.load %b {tbaa = [#llvm.tbaa_tag<base_type = <id = "borrow", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "borrow", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : !llvm.ptr -> !llvm.ptr
    %4 = llvm.zext %1 : i1 to i8
    llvm.store %4, %3 {tbaa = [#llvm.tbaa_tag<base_type = <id = "i8", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "i8", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : i8, !llvm.ptr
    %5 = llvm.load %a {tbaa = [#llvm.tbaa_tag<base_type = <id = "borrow", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "borrow", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : !llvm.ptr -> !llvm.ptr
    %6 = llvm.load %5 {tbaa = [#llvm.tbaa_tag<base_type = <id = "i64", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "i64", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : !llvm.ptr -> i64
    %7 = llvm.mlir.undef : !llvm.struct<(i64, i64, i64)>
    %8 = llvm.insertvalue %6, %7[0] : !llvm.struct<(i64, i64, i64)>
    %9 = llvm.insertvalue %0, %8[1] : !llvm.struct<(i64, i64, i64)>
    %10 = llvm.insertvalue %2, %9[2] : !llvm.struct<(i64, i64, i64)>
    llvm.store %10, %arg : !llvm.struct<(i64, i64, i64)>, !llvm.ptr
    llvm.return
  }
  llvm.func @f(%arg: i64) -> i64 attributes {passthrough = ["nounwind", ["probe-stack", "inline-asm"], "no-builtin-memcpy"]} {
    %0 = llvm.mlir.constant(1 : i64) : i64
    %a = llvm.alloca %0 x i64 {ndc.name = "a"} : (i64) -> !llvm.ptr
    %1 = llvm.mlir.constant(false) : i1
    %b = llvm.alloca %0 x i8 {ndc.name = "b"} : (i64) -> !llvm.ptr
    %2 = llvm.alloca %0 x !llvm.struct<(i64, i64, i64)> : (i64) -> !llvm.ptr
    %3 = llvm.alloca %0 x !llvm.struct<(i64, i64, i64)> : (i64) -> !llvm.ptr
    llvm.br ^bb1
  ^bb1:
    llvm.store %arg, %a {tbaa = [#llvm.tbaa_tag<base_type = <id = "i64", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "i64", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : i64, !llvm.ptr
    %4 = llvm.zext %1 : i1 to i8
    llvm.store %4, %b {tbaa = [#llvm.tbaa_tag<base_type = <id = "i8", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "i8", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : i8, !llvm.ptr
    llvm.call @ndy.g(%2, %a, %b) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    %5 = llvm.load %2 : !llvm.ptr -> !llvm.struct<(i64, i64, i64)>
    llvm.store %5, %3 : !llvm.struct<(i64, i64, i64)>, !llvm.ptr
    %6 = llvm.load %3 {tbaa = [#llvm.tbaa_tag<base_type = <id = "i64", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, access_type = <id = "i64", members = {<#llvm.tbaa_root<id = "nadya">, 0>}>, offset = 0>]} : !llvm.ptr -> i64
    llvm.return %6 : i64
  }
}
