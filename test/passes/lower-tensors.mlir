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
    } : tensor<?xi32>
    %8 = nadyaCore.reduce %4 {kind = "sum"} :(tensor<?xi32>) -> i32
    nadyaCore.drop %4 :(tensor<?xi32>) -> ()
    func.return %8 : i32
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "lower-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xi32>, "shared">) -> i32 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xi32>, "shared">
    %1 = nadyaCore.read %0 : !nadyaCore.lvalue<tensor<?xi32>>
    %2 = arith.constant 1 : i32
    %3 = nadyaCore.dim %1 {axis = 0 : i64} : tensor<?xi32>
    %arg0_extent = nadyaCore.dim %1 {axis = 0 : i64} : tensor<?xi32>
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : i32
    %c0.1 = arith.constant 0 : index
    %c1.1 = arith.constant 1 : index
    %for = scf.for %i = %c0.1 to %3 step %c1.1 iter_args(%arg = %c0) -> (i32) {
      %cell = nadyaCore.cell %1, %i : tensor<?xi32>, index -> !nadyaCore.lvalue<i32>
      %cell_copied = nadyaCore.copy %cell : !nadyaCore.lvalue<i32>
      %7 = arith.addi %cell_copied, %2 : i32
      %sum = arith.addi %arg, %7 : i32
      scf.yield %sum : i32
    }
    func.return %for : i32
  }
}
