// passes: specialize-windows
module attributes {nadyaCore.stage = "wrap-exports"} {
  func.func private @clear(%x_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) {
    %x = nadyaCore.push %x_value {name = "x", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %y = nadyaCore.push %y_value {name = "y", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %y_target = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %y_copied = nadyaCore.copy %y_target : !nadyaCore.lvalue<tensor<?xf64>>
    %x_target = nadyaCore.access %x : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    nadyaCore.assign %x_target, %y_copied : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>
    func.return
  }
  func.func private @f(%m_value: !nadyaCore.ref<tensor<?x?xf64>, "mut">, %v_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) {
    %m = nadyaCore.push %m_value {name = "m", origin = "parameter"} : !nadyaCore.ref<tensor<?x?xf64>, "mut">
    %v = nadyaCore.push %v_value {name = "v", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %y = nadyaCore.push %y_value {name = "y", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %c0 = arith.constant 0 : index
    %m_target = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %m_extent = nadyaCore.dim %m_target {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %m_extent.1 = nadyaCore.dim %m_target {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %cmpi = arith.cmpi ult, %c0, %m_extent.1 : index
    nadyaCore.check %cmpi, %c0, %m_extent.1 {message = "index {} is out of bounds for axis 1 with extent {}"} : i1, index, index
    %window = nadyaCore.window %m_target, %c0 {cuts = ":i", mut} : !nadyaCore.lvalue<tensor<?x?xf64>>, index
    %y_copied = nadyaCore.copy %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    func.call @clear(%window, %y_copied) : (!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %v_target = nadyaCore.access %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %v_ref = nadyaCore.borrow %v_target {mut} : !nadyaCore.lvalue<tensor<?xf64>>
    %y_copied.1 = nadyaCore.copy %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    func.call @clear(%v_ref, %y_copied.1) : (!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    nadyaCore.scope_end %m {depth = 1 : i64} : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    nadyaCore.scope_end %v {depth = 1 : i64} : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    func.return
  }
  func.func private @f.export(%m_value: !nadyaCore.ref<tensor<?x?xf64>, "mut">, %v_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "f"} {
    %m = nadyaCore.push %m_value {name = "m"} : !nadyaCore.ref<tensor<?x?xf64>, "mut">
    %m_target = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %rank = nadyaCore.rank %m_target : !nadyaCore.lvalue<tensor<?x?xf64>>
    %c2 = arith.constant 2 : index
    %cmpi = arith.cmpi eq, %rank, %c2 : index
    nadyaCore.check %cmpi, %rank {message = "`m` of `f` needs a tensor of rank 2, not {}"} : i1, index
    %m_target.1 = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %m_extent = nadyaCore.dim %m_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %m_target.2 = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %m_extent.1 = nadyaCore.dim %m_target.2 {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %count = nadyaCore.count %m_extent, %m_extent.1 : index, index
    %m_moved = nadyaCore.move %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %v = nadyaCore.push %v_value {name = "v"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %v_target = nadyaCore.access %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %rank.1 = nadyaCore.rank %v_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1 = arith.constant 1 : index
    %cmpi.1 = arith.cmpi eq, %rank.1, %c1 : index
    nadyaCore.check %cmpi.1, %rank.1 {message = "`v` of `f` needs a tensor of rank 1, not {}"} : i1, index
    %v_target.1 = nadyaCore.access %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %v_extent = nadyaCore.dim %v_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count.1 = nadyaCore.count %v_extent : index
    %v_moved = nadyaCore.move %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %y = nadyaCore.push %y_value {name = "y"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %y_target = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %rank.2 = nadyaCore.rank %y_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1.1 = arith.constant 1 : index
    %cmpi.2 = arith.cmpi eq, %rank.2, %c1.1 : index
    nadyaCore.check %cmpi.2, %rank.2 {message = "`y` of `f` needs a tensor of rank 1, not {}"} : i1, index
    %y_target.1 = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %y_extent = nadyaCore.dim %y_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count.2 = nadyaCore.count %y_extent : index
    %y_moved = nadyaCore.move %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %v_target.2 = nadyaCore.access %v_moved : !nadyaCore.ref<tensor<?xf64>, "mut">
    %v_copied = nadyaCore.copy %v_target.2 : !nadyaCore.lvalue<tensor<?xf64>>
    %temporary = nadyaCore.push %v_copied {mut} : tensor<?xf64>
    %temporary_ref = nadyaCore.borrow %temporary {mut} : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @f(%m_moved, %temporary_ref, %y_moved) : (!nadyaCore.ref<tensor<?x?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %v_target.3 = nadyaCore.access %v_moved : !nadyaCore.ref<tensor<?xf64>, "mut">
    %temporary_shown = nadyaCore.read %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    %v_extent.1 = nadyaCore.dim %v_target.3 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %temporary_extent = nadyaCore.dim %temporary_shown {axis = 0 : i64} : tensor<?xf64>
    %cmpi.3 = arith.cmpi eq, %v_extent.1, %temporary_extent : index
    nadyaCore.check %cmpi.3, %v_extent.1, %temporary_extent {message = "`f` changed the extent of axis 0 of a tensor from C, from {} to {}"} : i1, index, index
    %c0 = arith.constant 0 : index
    %c1.2 = arith.constant 1 : index
    nadyaCore.store_slice %v_target.3, %temporary_shown, %c0, %c1.2 : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index
    nadyaCore.drop %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "specialize-windows"} {
  func.func private @clear(%x_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) {
    %x = nadyaCore.push %x_value {name = "x", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %y = nadyaCore.push %y_value {name = "y", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %y_target = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %y_copied = nadyaCore.copy %y_target : !nadyaCore.lvalue<tensor<?xf64>>
    %x_target = nadyaCore.access %x {spacing = "strided"} : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %x_extent = nadyaCore.dim %x_target {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %y_extent = nadyaCore.dim %y_copied {axis = 0 : i64} : tensor<?xf64>
    %cmpi = arith.cmpi eq, %x_extent, %y_extent : index
    nadyaCore.check %cmpi, %x_extent, %y_extent {message = "a window of shape ({},) cannot take shape ({},)"} : i1, index, index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    nadyaCore.store_slice %x_target, %y_copied, %c0, %c1 : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index
    nadyaCore.drop %y_copied : tensor<?xf64>
    func.return
  }
  func.func private @f(%m_value: !nadyaCore.ref<tensor<?x?xf64>, "mut">, %v_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) {
    %m = nadyaCore.push %m_value {name = "m", origin = "parameter"} : !nadyaCore.ref<tensor<?x?xf64>, "mut">
    %v = nadyaCore.push %v_value {name = "v", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %y = nadyaCore.push %y_value {name = "y", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %c0 = arith.constant 0 : index
    %m_target = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %m_extent = nadyaCore.dim %m_target {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %m_extent.1 = nadyaCore.dim %m_target {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %cmpi = arith.cmpi ult, %c0, %m_extent.1 : index
    nadyaCore.check %cmpi, %c0, %m_extent.1 {message = "index {} is out of bounds for axis 1 with extent {}"} : i1, index, index
    %window = nadyaCore.window %m_target, %c0 {cuts = ":i", mut} : !nadyaCore.lvalue<tensor<?x?xf64>>, index
    %y_copied = nadyaCore.copy %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    func.call @clear(%window, %y_copied) : (!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %v_target = nadyaCore.access %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %v_ref = nadyaCore.borrow %v_target {mut} : !nadyaCore.lvalue<tensor<?xf64>>
    %y_copied.1 = nadyaCore.copy %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    func.call @clear.whole(%v_ref, %y_copied.1) : (!nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    nadyaCore.scope_end %m {depth = 1 : i64} : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    nadyaCore.scope_end %v {depth = 1 : i64} : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    func.return
  }
  func.func private @f.export(%m_value: !nadyaCore.ref<tensor<?x?xf64>, "mut">, %v_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "f"} {
    %m = nadyaCore.push %m_value {name = "m"} : !nadyaCore.ref<tensor<?x?xf64>, "mut">
    %m_target = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %rank = nadyaCore.rank %m_target : !nadyaCore.lvalue<tensor<?x?xf64>>
    %c2 = arith.constant 2 : index
    %cmpi = arith.cmpi eq, %rank, %c2 : index
    nadyaCore.check %cmpi, %rank {message = "`m` of `f` needs a tensor of rank 2, not {}"} : i1, index
    %m_target.1 = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %m_extent = nadyaCore.dim %m_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %m_target.2 = nadyaCore.access %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %m_extent.1 = nadyaCore.dim %m_target.2 {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %count = nadyaCore.count %m_extent, %m_extent.1 : index, index
    %m_moved = nadyaCore.move %m : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?x?xf64>, "mut">>
    %v = nadyaCore.push %v_value {name = "v"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %v_target = nadyaCore.access %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %rank.1 = nadyaCore.rank %v_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1 = arith.constant 1 : index
    %cmpi.1 = arith.cmpi eq, %rank.1, %c1 : index
    nadyaCore.check %cmpi.1, %rank.1 {message = "`v` of `f` needs a tensor of rank 1, not {}"} : i1, index
    %v_target.1 = nadyaCore.access %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %v_extent = nadyaCore.dim %v_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count.1 = nadyaCore.count %v_extent : index
    %v_moved = nadyaCore.move %v : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    %y = nadyaCore.push %y_value {name = "y"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %y_target = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %rank.2 = nadyaCore.rank %y_target : !nadyaCore.lvalue<tensor<?xf64>>
    %c1.1 = arith.constant 1 : index
    %cmpi.2 = arith.cmpi eq, %rank.2, %c1.1 : index
    nadyaCore.check %cmpi.2, %rank.2 {message = "`y` of `f` needs a tensor of rank 1, not {}"} : i1, index
    %y_target.1 = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %y_extent = nadyaCore.dim %y_target.1 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %count.2 = nadyaCore.count %y_extent : index
    %y_moved = nadyaCore.move %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %v_target.2 = nadyaCore.access %v_moved : !nadyaCore.ref<tensor<?xf64>, "mut">
    %v_copied = nadyaCore.copy %v_target.2 : !nadyaCore.lvalue<tensor<?xf64>>
    %temporary = nadyaCore.push %v_copied {mut} : tensor<?xf64>
    %temporary_ref = nadyaCore.borrow %temporary {mut} : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @f(%m_moved, %temporary_ref, %y_moved) : (!nadyaCore.ref<tensor<?x?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "mut">, !nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %v_target.3 = nadyaCore.access %v_moved : !nadyaCore.ref<tensor<?xf64>, "mut">
    %temporary_shown = nadyaCore.read %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    %v_extent.1 = nadyaCore.dim %v_target.3 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %temporary_extent = nadyaCore.dim %temporary_shown {axis = 0 : i64} : tensor<?xf64>
    %cmpi.3 = arith.cmpi eq, %v_extent.1, %temporary_extent : index
    nadyaCore.check %cmpi.3, %v_extent.1, %temporary_extent {message = "`f` changed the extent of axis 0 of a tensor from C, from {} to {}"} : i1, index, index
    %c0 = arith.constant 0 : index
    %c1.2 = arith.constant 1 : index
    nadyaCore.store_slice %v_target.3, %temporary_shown, %c0, %c1.2 : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index
    nadyaCore.drop %temporary : !nadyaCore.lvalue<tensor<?xf64>>
    func.return
  }
  func.func private @clear.whole(%x_value: !nadyaCore.ref<tensor<?xf64>, "mut">, %y_value: !nadyaCore.ref<tensor<?xf64>, "shared">) {
    %x = nadyaCore.push %x_value {name = "x", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "mut">
    %y = nadyaCore.push %y_value {name = "y", origin = "parameter"} : !nadyaCore.ref<tensor<?xf64>, "shared">
    %y_target = nadyaCore.access %y : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "shared">>
    %y_copied = nadyaCore.copy %y_target : !nadyaCore.lvalue<tensor<?xf64>>
    %x_target = nadyaCore.access %x : !nadyaCore.lvalue<!nadyaCore.ref<tensor<?xf64>, "mut">>
    nadyaCore.assign %x_target, %y_copied : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>
    func.return
  }
}
