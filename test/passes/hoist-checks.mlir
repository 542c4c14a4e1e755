// passes: hoist-checks
module attributes {nadyaCore.stage = "hoist-invariants"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg2: index) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = nadyaCore.access %arg1 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    cf.br ^bb1(%0 : index)
  ^bb1(%4: index):
    %5 = arith.cmpi slt, %4, %arg2 : index
    cf.cond_br %5, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %6 = arith.addi %4, %1 : index
    %7 = nadyaCore.element %2, %6 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %8 = nadyaCore.copy %7 :(!nadyaCore.lvalue<f64>) -> f64
    %9 = nadyaCore.element %3, %4 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %9, %8 :(!nadyaCore.lvalue<f64>, f64) -> ()
    cf.br ^bb1(%6 : index)
  ^bb3:
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.alias_loops = 1 : i64, nadyaCore.stage = "hoist-checks"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">, %arg1: !nadyaCore.ref<tensor<?xf64>, "shared">, %arg2: index) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = nadyaCore.access %arg1 : !nadyaCore.ref<tensor<?xf64>, "shared">
    %3 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "mut">
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c1.1 = arith.constant 1 : index
    %sum = arith.addi %c0, %c1.1 : index
    %arg1_extent = nadyaCore.dim %2 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %c0.1 = arith.constant 0 : index
    %c0.2 = arith.constant 0 : index
    %c1.2 = arith.constant 1 : index
    %sum.1 = arith.addi %c0.2, %c1.2 : index
    %arg0_extent = nadyaCore.dim %3 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %c536870912 = arith.constant 536870912 : index
    %sum.2 = arith.addi %sum, %c536870912 : index
    %c1073741824 = arith.constant 1073741824 : index
    %cmpi = arith.cmpi ult, %sum.2, %c1073741824 : index
    %c536870912.1 = arith.constant 536870912 : index
    %sum.3 = arith.addi %sum.1, %c536870912.1 : index
    %c1073741824.1 = arith.constant 1073741824 : index
    %cmpi.1 = arith.cmpi ult, %sum.3, %c1073741824.1 : index
    %c1.3 = arith.constant 1 : index
    %difference = arith.subi %arg2, %c1.3 : index
    %difference.1 = arith.subi %arg2, %0 : index
    %c4294967296 = arith.constant 4294967296 : index
    %cmpi.2 = arith.cmpi ult, %difference.1, %c4294967296 : index
    %product = arith.muli %sum, %0 : index
    %sum.4 = arith.addi %c1, %product : index
    %cmpi.3 = arith.cmpi ult, %sum.4, %arg1_extent : index
    %product.1 = arith.muli %sum, %difference : index
    %sum.5 = arith.addi %c1, %product.1 : index
    %cmpi.4 = arith.cmpi ult, %sum.5, %arg1_extent : index
    %product.2 = arith.muli %sum.1, %0 : index
    %sum.6 = arith.addi %c0.1, %product.2 : index
    %cmpi.5 = arith.cmpi ult, %sum.6, %arg0_extent : index
    %product.3 = arith.muli %sum.1, %difference : index
    %sum.7 = arith.addi %c0.1, %product.3 : index
    %cmpi.6 = arith.cmpi ult, %sum.7, %arg0_extent : index
    %andi = arith.andi %cmpi.2, %cmpi : i1
    %andi.1 = arith.andi %andi, %cmpi.3 : i1
    %andi.2 = arith.andi %andi.1, %cmpi.4 : i1
    %andi.3 = arith.andi %andi.2, %cmpi.1 : i1
    %andi.4 = arith.andi %andi.3, %cmpi.5 : i1
    %andi.5 = arith.andi %andi.4, %cmpi.6 : i1
    %cmpi.7 = arith.cmpi sle, %0, %arg2 : index
    %andi.6 = arith.andi %andi.5, %cmpi.7 : i1
    cf.cond_br %andi.6, ^bb4, ^bb7
  ^bb4:
    nadyaCore.disjoint {count = 2 : i64, loop = 0 : i64}
    cf.br ^bb5(%0 : index)
  ^bb5(%arg: index):
    %5 = arith.cmpi slt, %arg, %arg2 : index
    cf.cond_br %5, ^bb6, ^bb3 {nadyaCore.loop}
  ^bb6:
    %6 = arith.addi %arg, %1 : index
    %product.4 = arith.muli %sum, %arg : index
    %sum.8 = arith.addi %c1, %product.4 : index
    %7 = nadyaCore.element %2, %sum.8 {alias_group = array<i32: 0, 0, 2>, in_bounds = array<i32: 0>} : !nadyaCore.lvalue<tensor<?xf64>>, index
    %8 = nadyaCore.copy %7 : !nadyaCore.lvalue<f64>
    %product.5 = arith.muli %sum.1, %arg : index
    %sum.9 = arith.addi %c0.1, %product.5 : index
    %9 = nadyaCore.element %3, %sum.9 {alias_group = array<i32: 0, 1, 2>, in_bounds = array<i32: 0>} : !nadyaCore.lvalue<tensor<?xf64>>, index
    nadyaCore.assign %9, %8 : !nadyaCore.lvalue<f64>, f64
    cf.br ^bb5(%6 : index)
  ^bb7:
    cf.br ^bb8(%0 : index)
  ^bb8(%arg.1: index):
    cf.br ^bb1(%arg.1 : index)
  ^bb1(%4: index):
    %10 = arith.cmpi slt, %4, %arg2 : index
    cf.cond_br %10, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %11 = arith.addi %4, %1 : index
    %12 = nadyaCore.element %2, %11 : !nadyaCore.lvalue<tensor<?xf64>>, index
    %13 = nadyaCore.copy %12 : !nadyaCore.lvalue<f64>
    %14 = nadyaCore.element %3, %4 : !nadyaCore.lvalue<tensor<?xf64>>, index
    nadyaCore.assign %14, %13 : !nadyaCore.lvalue<f64>, f64
    cf.br ^bb1(%11 : index)
  ^bb3:
    func.return
  }
}
