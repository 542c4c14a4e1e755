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
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %u = nadyaCore.push %arg1 {name = "u", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %0 = nadyaCore.access %u : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %1 = nadyaCore.copy %0 : !nadyaCore.lvalue<tensor<?xf64>>
    %2 = nadyaCore.access %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    nadyaCore.assign %2, %1 : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>
    func.return
  }
  func.func private @pokes(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) {
    %t = nadyaCore.push %arg0 {name = "t", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %0 = arith.constant 1.0 : f64
    %1 = arith.constant 0 : index
    %2 = nadyaCore.access %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %3 = nadyaCore.element %2, %1 : !nadyaCore.lvalue<tensor<?xf64>>, index
    nadyaCore.assign %3, %0 : !nadyaCore.lvalue<f64>, f64
    func.return
  }
  func.func private @replaces.export(%t_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %u_value: !nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "replaces"} {
    %t = nadyaCore.push %t_value {name = "t"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %t_target = nadyaCore.access %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %rank = nadyaCore.rank %t_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1 = arith.constant 1 : index
    %cmpi = arith.cmpi eq, %rank, %c1 : index
    nadyaCore.check %cmpi, %rank {message = "`t` of `replaces` needs a tensor of rank 1, not {}"} : i1, index
    %t_target.1 = nadyaCore.access %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %t_extent = nadyaCore.dim %t_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count = nadyaCore.count %t_extent : index
    %t_moved = nadyaCore.move %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %u = nadyaCore.push %u_value {name = "u"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %u_target = nadyaCore.access %u : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %rank.1 = nadyaCore.rank %u_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1.1 = arith.constant 1 : index
    %cmpi.1 = arith.cmpi eq, %rank.1, %c1.1 : index
    nadyaCore.check %cmpi.1, %rank.1 {message = "`u` of `replaces` needs a tensor of rank 1, not {}"} : i1, index
    %u_target.1 = nadyaCore.access %u : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %u_extent = nadyaCore.dim %u_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count.1 = nadyaCore.count %u_extent : index
    %u_moved = nadyaCore.move %u : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %t_target.2 = nadyaCore.access %t_moved : !nadyaCore.ref<tensor<?xf64>, "mut">
    %t_copied = nadyaCore.copy %t_target.2 : !nadyaCore.lvalue<tensor<?xf64>>
    %temporary = nadyaCore.push %t_copied {mut} : tensor<?xf64>
    %temporary_ref = nadyaCore.borrow %temporary {mut} : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @replaces(%temporary_ref, %u_moved) : (!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %t_target.3 = nadyaCore.access %t_moved : !nadyaCore.ref<tensor<?xf64>, "mut">
    %temporary_shown = nadyaCore.read %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    %t_extent.1 = nadyaCore.dim %t_target.3 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %temporary_extent = nadyaCore.dim %temporary_shown {axis = 0 : i64} : tensor<?xf64>
    %cmpi.2 = arith.cmpi eq, %t_extent.1, %temporary_extent : index
    nadyaCore.check %cmpi.2, %t_extent.1, %temporary_extent {message = "`replaces` changed the extent of axis 0 of a tensor from C, from {} to {}"} : i1, index, index
    %c0 = arith.constant 0 : index
    %c1.2 = arith.constant 1 : index
    nadyaCore.store_slice %t_target.3, %temporary_shown, %c0, %c1.2 : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index
    nadyaCore.drop %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    func.return
  }
  func.func private @pokes.export(%t_value: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "pokes"} {
    %t = nadyaCore.push %t_value {name = "t"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %t_target = nadyaCore.access %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %rank = nadyaCore.rank %t_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1 = arith.constant 1 : index
    %cmpi = arith.cmpi eq, %rank, %c1 : index
    nadyaCore.check %cmpi, %rank {message = "`t` of `pokes` needs a tensor of rank 1, not {}"} : i1, index
    %t_target.1 = nadyaCore.access %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %t_extent = nadyaCore.dim %t_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count = nadyaCore.count %t_extent : index
    %t_moved = nadyaCore.move %t : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    func.call @pokes(%t_moved) : (!nadyaCore.ref<tensor<?xf64>, "mut">) -> ()
    func.return
  }
}
