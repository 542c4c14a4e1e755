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
    %1 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "shared">
    %2 = nadyaCore.element %1, %arg1 : !nadyaCore.lvalue<tensor<?xf64>>, index
    %3 = nadyaCore.copy %2 : !nadyaCore.lvalue<f64>
    func.return %3 : f64
  ^bb2:
    func.return %0 : f64
  }
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg1: index, %arg2: i1) -> tensor<?xf64> {
    %tensor = tensor.generate %arg1 {
    ^bb1(%i: index):
      %cst = arith.constant 0.0 : f64
      tensor.yield %cst : f64
    } {nadyaCore.unset} : tensor<?xf64>
    %temporary = nadyaCore.push %tensor {mut} : tensor<?xf64>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i.1 = %c0 to %arg1 step %c1 {
      %2 = func.call @previous(%arg0, %i.1, %arg2) : (!nadyaCore.ref<tensor<?xf64>, "shared">, index, i1) -> f64
      %temporary_element = nadyaCore.element %temporary, %i.1 {in_bounds = array<i32: 0>} : !nadyaCore.lvalue<tensor<?xf64>>, index
      nadyaCore.assign %temporary_element, %2 : !nadyaCore.lvalue<f64>, f64
    }
    %temporary_moved = nadyaCore.move %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    func.return %temporary_moved : tensor<?xf64>
  }
}
