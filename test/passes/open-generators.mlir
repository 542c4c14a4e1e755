// passes: open-generators
module attributes {nadyaCore.stage = "elide-copies"} {
  func.func private @previous(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: index, %arg2: i1) -> f64 {
    %0 = arith.constant 0.0 : f64
    cf.cond_br %arg2, ^bb1, ^bb2
  ^bb1:
    %1 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %2 = nadyaCore.element %1, %arg1 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %3 = nadyaCore.copy %2 :(!nadyaCore.lvalue<f64>) -> f64
    func.return %3 : f64
  ^bb2:
    func.return %0 : f64
  }
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: index, %arg2: i1) -> tensor<?xf64> {
    %0 = tensor.generate %arg1 {
    ^bb1(%1: index):
      %2 = func.call @previous(%arg0, %1, %arg2) : (!nadyaCore.ref<tensor<?xf64>, "shared">, index, i1) -> f64
      tensor.yield %2 : f64
    } : tensor<?xf64>
    func.return %0 : tensor<?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "open-generators"} {
  func.func private @previous(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: index, %arg2: i1) -> f64 {
    %0 = arith.constant 0.0 : f64
    cf.cond_br %arg2, ^bb1, ^bb2
  ^bb1:
    %1 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %2 = nadyaCore.element %1, %arg1 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %3 = nadyaCore.copy %2 :(!nadyaCore.lvalue<f64>) -> f64
    func.return %3 : f64
  ^bb2:
    func.return %0 : f64
  }
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: index, %arg2: i1) -> tensor<?xf64> {
    %0 = tensor.generate %arg1 {
    ^bb1(%1: index):
      %2 = arith.constant 0.0 : f64
      tensor.yield %2 : f64
    } {nadyaCore.unset} : tensor<?xf64>
    %3 = nadyaCore.push %0 {mut} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %4 = arith.constant 0 : index
    cf.br ^bb2(%4 : index)
  ^bb2(%5: index):
    %6 = arith.cmpi slt, %5, %arg1 : index
    cf.cond_br %6, ^bb3, ^bb4 {nadyaCore.loop}
  ^bb3:
    %7 = func.call @previous(%arg0, %5, %arg2) :(!nadyaCore.ref<tensor<?xf64>, "shared">, index, i1) -> f64
    %8 = nadyaCore.element %3, %5 {in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %8, %7 :(!nadyaCore.lvalue<f64>, f64) -> ()
    %9 = arith.constant 1 : index
    %10 = arith.addi %5, %9 : index
    cf.br ^bb2(%10 : index)
  ^bb4:
    %11 = nadyaCore.move %3 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    func.return %11 : tensor<?xf64>
  }
}
