// passes: hoist-invariants
module attributes {nadyaCore.stage = "lower-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: f64) -> f64 attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0.0 : f64
    %s = nadyaCore.push %0 {mut, name = "s"} :(f64) -> !nadyaCore.lvalue<f64>
    %1 = arith.constant 0 : index
    %2 = arith.constant 9 : index
    cf.br ^bb1(%1 : index)
  ^bb1(%3: index):
    %4 = arith.cmpi slt, %3, %2 : index
    cf.cond_br %4, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %5 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %6 = nadyaCore.dim %5 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %7 = arith.constant 1 : index
    %8 = arith.constant -1 : index
    %9 = arith.addi %6, %8 : index
    %10 = nadyaCore.element %5, %9 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %11 = nadyaCore.copy %10 :(!nadyaCore.lvalue<f64>) -> f64
    %12 = arith.constant 1.0 : f64
    %13 = arith.addf %arg1, %12 : f64
    %14 = arith.mulf %11, %13 : f64
    %15 = nadyaCore.copy %s :(!nadyaCore.lvalue<f64>) -> f64
    %16 = arith.addf %15, %14 : f64
    nadyaCore.assign %s, %16 :(!nadyaCore.lvalue<f64>, f64) -> ()
    %17 = arith.addi %3, %7 : index
    cf.br ^bb1(%17 : index)
  ^bb3:
    %18 = nadyaCore.copy %s :(!nadyaCore.lvalue<f64>) -> f64
    func.return %18 : f64
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "hoist-invariants"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: f64) -> f64 attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0.0 : f64
    %s = nadyaCore.push %0 {mut, name = "s"} : f64
    %1 = arith.constant 0 : index
    %2 = arith.constant 9 : index
    %c1 = arith.constant 1 : index
    %5 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "shared">
    %6 = nadyaCore.dim %5 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %8 = arith.constant -1 : index
    %9 = arith.addi %6, %8 : index
    %12 = arith.constant 1.0 : f64
    %13 = arith.addf %arg1, %12 : f64
    cf.br ^bb1(%1 : index)
  ^bb1(%arg: index):
    %cmpi = arith.cmpi slt, %arg, %2 : index
    cf.cond_br %cmpi, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %10 = nadyaCore.element %5, %9 : !nadyaCore.lvalue<tensor<?xf64>>, index
    %11 = nadyaCore.copy %10 : !nadyaCore.lvalue<f64>
    %14 = arith.mulf %11, %13 : f64
    %15 = nadyaCore.copy %s : !nadyaCore.lvalue<f64>
    %16 = arith.addf %15, %14 : f64
    nadyaCore.assign %s, %16 : !nadyaCore.lvalue<f64>, f64
    %sum = arith.addi %arg, %c1 : index
    cf.br ^bb1(%sum : index)
  ^bb3:
    %18 = nadyaCore.copy %s : !nadyaCore.lvalue<f64>
    func.return %18 : f64
  }
}
