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
  func.func private @pokes(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) {
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %0 = arith.constant 1.0 : f64
    %1 = arith.constant 0 : index
    %2 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.element %2, %1 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %3, %0 :(!nadyaCore.lvalue<f64>, f64) -> ()
    func.return
  }
  func.func private @replaces.export(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: !nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "replaces"} {
    %t = nadyaCore.push %arg0 {name = "t"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %0 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.rank %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %2 = arith.constant 1 : index
    %3 = arith.cmpi eq, %1, %2 : index
    nadyaCore.check %3, %1 {message = "`t` of `replaces` needs a tensor of rank 1, not {}"} :(i1, index) -> ()
    %4 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %5 = nadyaCore.dim %4 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %6 = nadyaCore.count %5 :(index) -> index
    %7 = nadyaCore.move %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.ref<tensor<?xf64>, "mut">
    %u = nadyaCore.push %arg1 {name = "u"} :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %8 = nadyaCore.access %u :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %9 = nadyaCore.rank %8 :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %10 = arith.constant 1 : index
    %11 = arith.cmpi eq, %9, %10 : index
    nadyaCore.check %11, %9 {message = "`u` of `replaces` needs a tensor of rank 1, not {}"} :(i1, index) -> ()
    %12 = nadyaCore.access %u :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %13 = nadyaCore.dim %12 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %14 = nadyaCore.count %13 :(index) -> index
    %15 = nadyaCore.move %u :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    %16 = nadyaCore.access %7 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %17 = nadyaCore.copy %16 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %18 = nadyaCore.push %17 {mut} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %19 = nadyaCore.borrow %18 {mut} :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "mut">
    func.call @replaces(%19, %15) :(!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %20 = nadyaCore.access %7 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %21 = nadyaCore.read %18 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %22 = nadyaCore.dim %20 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %23 = nadyaCore.dim %21 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %24 = arith.cmpi eq, %22, %23 : index
    nadyaCore.check %24, %22, %23 {message = "`replaces` changed the extent of axis 0 of a tensor from C, from {} to {}"} :(i1, index, index) -> ()
    %25 = arith.constant 0 : index
    %26 = arith.constant 1 : index
    nadyaCore.store_slice %20, %21, %25, %26 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index) -> ()
    nadyaCore.drop %18 :(!nadyaCore.lvalue<tensor<?xf64>>) -> ()
    func.return
  }
  func.func private @pokes.export(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "pokes"} {
    %t = nadyaCore.push %arg0 {name = "t"} :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %0 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.rank %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %2 = arith.constant 1 : index
    %3 = arith.cmpi eq, %1, %2 : index
    nadyaCore.check %3, %1 {message = "`t` of `pokes` needs a tensor of rank 1, not {}"} :(i1, index) -> ()
    %4 = nadyaCore.access %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %5 = nadyaCore.dim %4 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %6 = nadyaCore.count %5 :(index) -> index
    %7 = nadyaCore.move %t :(!nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>) -> !nadyaCore.ref<tensor<?xf64>, "mut">
    func.call @pokes(%7) :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> ()
    func.return
  }
}
