// passes: unroll-loops
module attributes {nadyaCore.stage = "borrow-parameters"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: index) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    cf.br ^bb1(%0 : index)
  ^bb1(%1: index):
    %2 = arith.cmpi slt, %1, %arg1 : index
    cf.cond_br %2, ^bb2, ^bb6 {nadyaCore.loop}
  ^bb2:
    %3 = arith.constant 1 : index
    %4 = arith.constant 3 : index
    cf.br ^bb3(%3 : index)
  ^bb3(%5: index):
    %6 = arith.cmpi slt, %5, %4 : index
    cf.cond_br %6, ^bb4, ^bb5 {nadyaCore.loop}
  ^bb4:
    %7 = arith.addi %1, %5 : index
    %8 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %9 = nadyaCore.element %8, %7 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %10 = nadyaCore.copy %9 :(!nadyaCore.lvalue<f64>) -> f64
    %11 = nadyaCore.element %8, %1 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %12 = nadyaCore.copy %11 :(!nadyaCore.lvalue<f64>) -> f64
    %13 = arith.addf %12, %10 : f64
    nadyaCore.assign %11, %13 :(!nadyaCore.lvalue<f64>, f64) -> ()
    %14 = arith.constant 1 : index
    %15 = arith.addi %5, %14 : index
    cf.br ^bb3(%15 : index)
  ^bb5:
    %16 = arith.constant 1 : index
    %17 = arith.addi %1, %16 : index
    cf.br ^bb1(%17 : index)
  ^bb6:
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "unroll-loops"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: index) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %0 to %arg1 step %c1 {
      %3 = arith.constant 1 : index
      %4 = arith.constant 3 : index
      %c1.1 = arith.constant 1 : index
      %c1.2 = arith.constant 1 : index
      %7 = arith.addi %i, %c1.2 : index
      %8 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "mut">
      %9 = nadyaCore.element %8, %7 : !nadyaCore.lvalue<tensor<?xf64>>, index
      %10 = nadyaCore.copy %9 : !nadyaCore.lvalue<f64>
      %11 = nadyaCore.element %8, %i : !nadyaCore.lvalue<tensor<?xf64>>, index
      %12 = nadyaCore.copy %11 : !nadyaCore.lvalue<f64>
      %13 = arith.addf %12, %10 : f64
      nadyaCore.assign %11, %13 : !nadyaCore.lvalue<f64>, f64
      %c2 = arith.constant 2 : index
      %1 = arith.addi %i, %c2 : index
      %2 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "mut">
      %5 = nadyaCore.element %2, %1 : !nadyaCore.lvalue<tensor<?xf64>>, index
      %6 = nadyaCore.copy %5 : !nadyaCore.lvalue<f64>
      %14 = nadyaCore.element %2, %i : !nadyaCore.lvalue<tensor<?xf64>>, index
      %15 = nadyaCore.copy %14 : !nadyaCore.lvalue<f64>
      %16 = arith.addf %15, %6 : f64
      nadyaCore.assign %14, %16 : !nadyaCore.lvalue<f64>, f64
    }
    func.return
  }
}
