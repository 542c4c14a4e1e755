// passes: fuse convert-closures lower-tensors
// The store reads two elements behind itself, so it is delayed.
module attributes {nadyaCore.stage = "localize-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 7 : index
    %2 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.dim %2 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %4 = arith.constant 1 : index
    %5 = arith.cmpi ule, %1, %3 : index
    nadyaCore.check %5, %0, %1, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} :(i1, index, index, index) -> ()
    %6 = nadyaCore.read %2 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %7 = tensor.generate %1 {
    ^bb1(%8: index):
      %9 = tensor.extract %6[%8] : tensor<?xf64>
      tensor.yield %9 : f64
    } : tensor<?xf64>
    %10 = arith.constant 2 : index
    %11 = arith.constant 9 : index
    %12 = arith.cmpi ule, %11, %3 : index
    nadyaCore.check %12, %10, %11, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} :(i1, index, index, index) -> ()
    %13 = tensor.generate %1 {
    ^bb2(%14: index):
      %15 = tensor.extract %7[%14] : tensor<?xf64>
      tensor.yield %15 : f64
    } : tensor<?xf64>
    nadyaCore.drop %7 :(tensor<?xf64>) -> ()
    nadyaCore.store_slice %2, %13, %10, %4 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index) -> ()
    nadyaCore.drop %13 :(tensor<?xf64>) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.alias_loops = 1 : i64, nadyaCore.stage = "lower-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 7 : index
    %2 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "mut">
    %3 = nadyaCore.dim %2 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %4 = arith.constant 1 : index
    %5 = arith.cmpi ule, %1, %3 : index
    nadyaCore.check %5, %0, %1, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} : i1, index, index, index
    %6 = nadyaCore.read %2 : !nadyaCore.lvalue<tensor<?xf64>>
    %10 = arith.constant 2 : index
    %11 = arith.constant 9 : index
    %12 = arith.cmpi ule, %11, %3 : index
    nadyaCore.check %12, %10, %11, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} : i1, index, index, index
    %arg0_shown = nadyaCore.read %2 : !nadyaCore.lvalue<tensor<?xf64>>
    %arg0_extent = nadyaCore.dim %arg0_shown {axis = 0 : i64} : tensor<?xf64>
    nadyaCore.disjoint {count = 2 : i64, loop = 0 : i64}
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c1024 = arith.constant 1024 : index
    %c1.1 = arith.constant 1 : index
    %c1024.1 = arith.constant 1024 : index
    %sum = arith.addi %c1024.1, %c1024.1 : index
    %allocate = nadyaCore.allocate %sum : index -> tensor<?xf64>
    %divui = arith.divui %1, %c1024 : index
    %c2 = arith.constant 2 : index
    %sum.1 = arith.addi %divui, %c2 : index
    %c1.2 = arith.constant 1 : index
    %for, %for.1 = scf.for %i = %c0 to %sum.1 step %c1.2 iter_args(%i.1 = %c0, %i.2 = %c1024.1) -> (index, index) {
      %product = arith.muli %i, %c1024 : index
      %difference = arith.subi %1, %product : index
      %minsi = arith.minsi %c1024, %difference : index
      %c0.1 = arith.constant 0 : index
      %c1.3 = arith.constant 1 : index
      scf.for %i.3 = %c0.1 to %minsi step %c1.3 {
        %sum.2 = arith.addi %product, %i.3 : index
        %sum.3 = arith.addi %i.1, %i.3 : index
        %cell = nadyaCore.cell %arg0_shown, %sum.2 {alias_group = array<i32: 0, 1, 2>} : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
        %cell_copied = nadyaCore.copy %cell : !nadyaCore.lvalue<f64>
        %cell.1 = nadyaCore.cell %allocate, %sum.3 : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
        nadyaCore.assign %cell.1, %cell_copied : !nadyaCore.lvalue<f64>, f64
      }
      %cmpi = arith.cmpi sgt, %i, %c0 : index
      scf.if %cmpi {
        %difference.1 = arith.subi %i, %c1 : index
        %product.1 = arith.muli %difference.1, %c1024 : index
        %difference.2 = arith.subi %1, %product.1 : index
        %minsi.1 = arith.minsi %c1024, %difference.2 : index
        %c0.2 = arith.constant 0 : index
        %c1.4 = arith.constant 1 : index
        scf.for %i.4 = %c0.2 to %minsi.1 step %c1.4 {
          %sum.4 = arith.addi %product.1, %i.4 : index
          %sum.5 = arith.addi %i.2, %i.4 : index
          %cell.2 = nadyaCore.cell %allocate, %sum.5 : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
          %cell_copied.1 = nadyaCore.copy %cell.2 : !nadyaCore.lvalue<f64>
          %sum.6 = arith.addi %10, %sum.4 : index
          %cell.3 = nadyaCore.cell %arg0_shown, %sum.6 {alias_group = array<i32: 0, 1, 2>} : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
          nadyaCore.assign %cell.3, %cell_copied.1 : !nadyaCore.lvalue<f64>, f64
        }
      }
      scf.yield %i.2, %i.1 : index, index
    }
    nadyaCore.drop %allocate : tensor<?xf64>
    func.return
  }
}
