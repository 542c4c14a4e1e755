// passes: lower-tensors
module attributes {nadyaCore.stage = "convert-closures"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xi32>, "shared">) -> i32 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xi32>, "shared">) -> !nadyaCore.lvalue<tensor<?xi32>>
    %1 = nadyaCore.read %0 :(!nadyaCore.lvalue<tensor<?xi32>>) -> tensor<?xi32>
    %2 = arith.constant 1 : i32
    %3 = nadyaCore.dim %1 {axis = 0 : i64} :(tensor<?xi32>) -> index
    %4 = tensor.generate %3 {
    ^bb1(%5: index):
      %6 = tensor.extract %1[%5] : tensor<?xi32>
      %7 = arith.addi %6, %2 : i32
      tensor.yield %7 : i32
    } {nadyaCore.fused} : tensor<?xi32>
    %8 = nadyaCore.reduce %4 {kind = "sum"} :(tensor<?xi32>) -> i32
    nadyaCore.drop %4 :(tensor<?xi32>) -> ()
    func.return %8 : i32
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "lower-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xi32>, "shared">) -> i32 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xi32>, "shared">) -> !nadyaCore.lvalue<tensor<?xi32>>
    %1 = nadyaCore.read %0 :(!nadyaCore.lvalue<tensor<?xi32>>) -> tensor<?xi32>
    %2 = arith.constant 1 : i32
    %3 = nadyaCore.dim %1 {axis = 0 : i64} :(tensor<?xi32>) -> index
    %4 = nadyaCore.dim %1 {axis = 0 : i64} :(tensor<?xi32>) -> index
    %5 = arith.constant 1 : index
    %6 = arith.constant 0 : i32
    %7 = arith.constant 0 : index
    cf.br ^bb1(%7, %6 : index, i32)
  ^bb1(%8: index, %9: i32):
    %10 = arith.cmpi slt, %8, %3 : index
    cf.cond_br %10, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %11 = nadyaCore.cell %1, %8 :(tensor<?xi32>, index) -> !nadyaCore.lvalue<i32>
    %12 = nadyaCore.copy %11 :(!nadyaCore.lvalue<i32>) -> i32
    %13 = arith.addi %12, %2 : i32
    %14 = arith.addi %9, %13 : i32
    %15 = arith.constant 1 : index
    %16 = arith.addi %8, %15 : index
    cf.br ^bb1(%16, %14 : index, i32)
  ^bb3:
    func.return %9 : i32
  }
}
