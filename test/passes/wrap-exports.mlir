// passes: wrap-exports
// Replacing the caller's tensor needs a copy; writing an element does not.
module attributes {nadyaCore.stage = "loop-tail-calls"} {
  func.func private @replaces(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: !nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "replaces"} {
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %u = nadyaCore.push %arg1 {name = "u", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %0 = nadyaCore.access %u :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.copy %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %2 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    nadyaCore.assign %2, %1 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>) -> ()
    func.return
  }
  func.func private @pokes(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "pokes"} {
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %0 = arith.constant 1.0 : f64
    %1 = arith.constant 0 : index
    %2 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.element %2, %1 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %3, %0 :(!nadyaCore.lvalue<f64>, f64) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "wrap-exports"} {
  func.func private @replaces(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: !nadyaCore.ref<tensor<?xf64>, "shared">) {
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %u = nadyaCore.push %arg1 {name = "u", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %0 = nadyaCore.access %u :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.copy %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %2 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    nadyaCore.assign %2, %1 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>) -> ()
    func.return
  }
  func.func private @pokes(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "pokes"} {
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %0 = arith.constant 1.0 : f64
    %1 = arith.constant 0 : index
    %2 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.element %2, %1 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %3, %0 :(!nadyaCore.lvalue<f64>, f64) -> ()
    func.return
  }
  func.func private @replaces.export(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: !nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "replaces"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.copy %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %2 = nadyaCore.push %1 {mut} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.borrow %2 {mut} :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "mut">
    func.call @replaces(%3, %arg1) :(!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %4 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %5 = nadyaCore.dim %4 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %6 = nadyaCore.dim %2 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %7 = arith.cmpi eq, %5, %6 : index
    nadyaCore.check %7, %5, %6 {message = "`replaces` changed the extent of axis 0 of a tensor from C, from {} to {}"} :(i1, index, index) -> ()
    %8 = arith.constant 0 : index
    %9 = arith.constant 1 : index
    %10 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %11 = nadyaCore.read %2 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    nadyaCore.store_slice %10, %11, %8, %9 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index) -> ()
    nadyaCore.drop %2 :(!nadyaCore.lvalue<tensor<?xf64>>) -> ()
    func.return
  }
}
