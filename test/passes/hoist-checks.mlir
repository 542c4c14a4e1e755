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
    %2 = nadyaCore.access %arg1 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 0 : index
    %7 = arith.addi %4, %1 : index
    %8 = arith.addi %5, %6 : index
    %9 = nadyaCore.dim %2 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %10 = nadyaCore.dim %3 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %11 = arith.constant 536870912 : index
    %12 = arith.addi %8, %11 : index
    %13 = arith.constant 1073741824 : index
    %14 = arith.cmpi ult, %12, %13 : index
    %15 = arith.constant 536870912 : index
    %16 = arith.addi %5, %15 : index
    %17 = arith.constant 1073741824 : index
    %18 = arith.cmpi ult, %16, %17 : index
    %19 = arith.constant 1 : index
    %20 = arith.subi %arg2, %19 : index
    %21 = arith.subi %arg2, %0 : index
    %22 = arith.constant 4294967296 : index
    %23 = arith.cmpi ult, %21, %22 : index
    %24 = arith.muli %8, %0 : index
    %25 = arith.addi %7, %24 : index
    %26 = arith.cmpi ult, %25, %9 : index
    %27 = arith.muli %8, %20 : index
    %28 = arith.addi %7, %27 : index
    %29 = arith.cmpi ult, %28, %9 : index
    %30 = arith.muli %5, %0 : index
    %31 = arith.addi %4, %30 : index
    %32 = arith.cmpi ult, %31, %10 : index
    %33 = arith.muli %5, %20 : index
    %34 = arith.addi %4, %33 : index
    %35 = arith.cmpi ult, %34, %10 : index
    %36 = arith.andi %23, %14 : i1
    %37 = arith.andi %36, %26 : i1
    %38 = arith.andi %37, %29 : i1
    %39 = arith.andi %38, %18 : i1
    %40 = arith.andi %39, %32 : i1
    %41 = arith.andi %40, %35 : i1
    %42 = arith.cmpi sle, %0, %arg2 : index
    %43 = arith.andi %41, %42 : i1
    cf.cond_br %43, ^bb1, ^bb4
  ^bb1:
    nadyaCore.disjoint {count = 2 : i64, loop = 0 : i64} :() -> ()
    cf.br ^bb2(%0 : index)
  ^bb2(%44: index):
    %45 = arith.cmpi slt, %44, %arg2 : index
    cf.cond_br %45, ^bb3, ^bb8 {nadyaCore.loop}
  ^bb3:
    %46 = arith.addi %44, %1 : index
    %47 = arith.muli %8, %44 : index
    %48 = arith.addi %7, %47 : index
    %49 = nadyaCore.element %2, %48 {alias_group = array<i32: 0, 0, 2>, in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %50 = nadyaCore.copy %49 :(!nadyaCore.lvalue<f64>) -> f64
    %51 = arith.muli %5, %44 : index
    %52 = arith.addi %4, %51 : index
    %53 = nadyaCore.element %3, %52 {alias_group = array<i32: 0, 1, 2>, in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %53, %50 :(!nadyaCore.lvalue<f64>, f64) -> ()
    cf.br ^bb2(%46 : index)
  ^bb4:
    cf.br ^bb5(%0 : index)
  ^bb5(%54: index):
    cf.br ^bb6(%54 : index)
  ^bb6(%55: index):
    %56 = arith.cmpi slt, %55, %arg2 : index
    cf.cond_br %56, ^bb7, ^bb8 {nadyaCore.loop}
  ^bb7:
    %57 = arith.addi %55, %1 : index
    %58 = nadyaCore.element %2, %57 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %59 = nadyaCore.copy %58 :(!nadyaCore.lvalue<f64>) -> f64
    %60 = nadyaCore.element %3, %55 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %60, %59 :(!nadyaCore.lvalue<f64>, f64) -> ()
    cf.br ^bb6(%57 : index)
  ^bb8:
    func.return
  }
}
