// passes: place-tensors convert-closures lower-tensors
// A small tensor goes in the frame, one overwrites its source, and a reshape keeps its storage.
module attributes {nadyaCore.stage = "view-slices"} {
  func.func private @show(!nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "show"}
  func.func private @f(%arg0: index) -> tensor<?x?xf64> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 3 : index
    %1 = arith.constant 1.0 : f64
    %2 = tensor.generate %0 {
    ^bb1(%3: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    %small = nadyaCore.push %2 {name = "small"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %4 = nadyaCore.borrow %small :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%4) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %5 = nadyaCore.move %small :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    nadyaCore.drop %5 :(tensor<?xf64>) -> ()
    %6 = tensor.generate %arg0 {
    ^bb2(%7: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    %t = nadyaCore.push %6 {name = "t"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %8 = nadyaCore.borrow %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%8) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %9 = nadyaCore.move %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %10 = nadyaCore.dim %9 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %11 = tensor.generate %10 {
    ^bb3(%12: index):
      %13 = tensor.extract %9[%12] : tensor<?xf64>
      %14 = arith.addf %13, %1 : f64
      tensor.yield %14 : f64
    } : tensor<?xf64>
    nadyaCore.drop %9 :(tensor<?xf64>) -> ()
    %u = nadyaCore.push %11 {name = "u"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %15 = nadyaCore.borrow %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%15) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %16 = nadyaCore.move %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %17 = nadyaCore.dim %16 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %18 = nadyaCore.count %arg0, %arg0 :(index, index) -> index
    %19 = arith.cmpi eq, %18, %17 : index
    nadyaCore.check %19, %17, %arg0, %arg0 {message = "cannot reshape ({},) to ({}, {})"} :(i1, index, index, index) -> ()
    %20 = tensor.generate %arg0, %arg0 {
    ^bb4(%21: index, %22: index):
      %23 = arith.muli %21, %arg0 : index
      %24 = arith.addi %23, %22 : index
      %25 = tensor.extract %16[%24] : tensor<?xf64>
      tensor.yield %25 : f64
    } : tensor<?x?xf64>
    nadyaCore.drop %16 :(tensor<?xf64>) -> ()
    func.return %20 : tensor<?x?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.alias_loops = 1 : i64, nadyaCore.stage = "lower-tensors"} {
  func.func private @show(!nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "show"}
  func.func private @f(%arg0: index) -> tensor<?x?xf64> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 3 : index
    %1 = arith.constant 1.0 : f64
    %alloca = nadyaCore.alloca %0 : index -> tensor<?xf64>
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c1.1 = arith.constant 1 : index
    scf.for %i = %c0 to %0 step %c1.1 {
      %cell = nadyaCore.cell %alloca, %i : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
      nadyaCore.assign %cell, %1 : !nadyaCore.lvalue<f64>, f64
    }
    %small = nadyaCore.push %alloca {name = "small"} : tensor<?xf64>
    %4 = nadyaCore.borrow %small : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%4) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %5 = nadyaCore.move %small : !nadyaCore.lvalue<tensor<?xf64>>
    nadyaCore.drop %5 : tensor<?xf64>
    %allocate = nadyaCore.allocate %arg0 : index -> tensor<?xf64>
    %c1.2 = arith.constant 1 : index
    %c0.1 = arith.constant 0 : index
    %c1.3 = arith.constant 1 : index
    scf.for %i.1 = %c0.1 to %arg0 step %c1.3 {
      %cell.1 = nadyaCore.cell %allocate, %i.1 : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
      nadyaCore.assign %cell.1, %1 : !nadyaCore.lvalue<f64>, f64
    }
    %t = nadyaCore.push %allocate {name = "t"} : tensor<?xf64>
    %8 = nadyaCore.borrow %t : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%8) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %9 = nadyaCore.move %t : !nadyaCore.lvalue<tensor<?xf64>>
    %10 = nadyaCore.dim %9 {axis = 0 : i64} : tensor<?xf64>
    %t_extent = nadyaCore.dim %9 {axis = 0 : i64} : tensor<?xf64>
    %cmpi = arith.cmpi eq, %t_extent, %10 : index
    %u_value = scf.if %cmpi -> (tensor<?xf64>) {
      nadyaCore.disjoint {count = 2 : i64, loop = 0 : i64}
      %c1.4 = arith.constant 1 : index
      %c0.2 = arith.constant 0 : index
      %c1.5 = arith.constant 1 : index
      scf.for %i.2 = %c0.2 to %10 step %c1.5 {
        %cell.2 = nadyaCore.cell %9, %i.2 {alias_group = array<i32: 0, 1, 2>} : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
        %cell_copied = nadyaCore.copy %cell.2 : !nadyaCore.lvalue<f64>
        %14 = arith.addf %cell_copied, %1 : f64
        %cell.3 = nadyaCore.cell %9, %i.2 {alias_group = array<i32: 0, 1, 2>} : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
        nadyaCore.assign %cell.3, %14 : !nadyaCore.lvalue<f64>, f64
      }
      scf.yield %9 : tensor<?xf64>
    } else {
      %allocate.1 = nadyaCore.allocate %10 : index -> tensor<?xf64>
      %t_extent.1 = nadyaCore.dim %9 {axis = 0 : i64} : tensor<?xf64>
      %c1.6 = arith.constant 1 : index
      %c0.3 = arith.constant 0 : index
      %c1.7 = arith.constant 1 : index
      scf.for %i.3 = %c0.3 to %10 step %c1.7 {
        %cell.4 = nadyaCore.cell %9, %i.3 : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
        %cell_copied.1 = nadyaCore.copy %cell.4 : !nadyaCore.lvalue<f64>
        %2 = arith.addf %cell_copied.1, %1 : f64
        %cell.5 = nadyaCore.cell %allocate.1, %i.3 : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
        nadyaCore.assign %cell.5, %2 : !nadyaCore.lvalue<f64>, f64
      }
      nadyaCore.drop %9 : tensor<?xf64>
      scf.yield %allocate.1 : tensor<?xf64>
    }
    %u = nadyaCore.push %u_value {name = "u"} : tensor<?xf64>
    %15 = nadyaCore.borrow %u : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%15) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %16 = nadyaCore.move %u : !nadyaCore.lvalue<tensor<?xf64>>
    %17 = nadyaCore.dim %16 {axis = 0 : i64} : tensor<?xf64>
    %18 = nadyaCore.count %arg0, %arg0 : index, index
    %19 = arith.cmpi eq, %18, %17 : index
    nadyaCore.check %19, %17, %arg0, %arg0 {message = "cannot reshape ({},) to ({}, {})"} : i1, index, index, index
    %reshape = nadyaCore.reshape %16, %arg0, %arg0 : tensor<?xf64>, index, index
    func.return %reshape : tensor<?x?xf64>
  }
}
