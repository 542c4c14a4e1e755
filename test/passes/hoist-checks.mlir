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
    %4 = arith.constant 1 : index
    %5 = arith.subi %arg2, %4 : index
    %6 = arith.subi %arg2, %0 : index
    %7 = arith.constant 4294967296 : index
    %8 = arith.cmpi ult, %6, %7 : index
    %9 = arith.constant 0 : index
    %10 = arith.constant 1 : index
    %11 = arith.constant 0 : index
    %12 = arith.addi %9, %1 : index
    %13 = arith.addi %10, %11 : index
    %14 = nadyaCore.dim %2 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %15 = nadyaCore.dim %3 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %16 = arith.constant 536870912 : index
    %17 = arith.addi %13, %16 : index
    %18 = arith.constant 1073741824 : index
    %19 = arith.cmpi ult, %17, %18 : index
    %20 = arith.muli %13, %0 : index
    %21 = arith.addi %12, %20 : index
    %22 = arith.cmpi ult, %21, %14 : index
    %23 = arith.muli %13, %5 : index
    %24 = arith.addi %12, %23 : index
    %25 = arith.cmpi ult, %24, %14 : index
    %26 = arith.constant 536870912 : index
    %27 = arith.addi %10, %26 : index
    %28 = arith.constant 1073741824 : index
    %29 = arith.cmpi ult, %27, %28 : index
    %30 = arith.muli %10, %0 : index
    %31 = arith.addi %9, %30 : index
    %32 = arith.cmpi ult, %31, %15 : index
    %33 = arith.muli %10, %5 : index
    %34 = arith.addi %9, %33 : index
    %35 = arith.cmpi ult, %34, %15 : index
    %36 = arith.andi %8, %19 : i1
    %37 = arith.andi %36, %22 : i1
    %38 = arith.andi %37, %25 : i1
    %39 = arith.andi %38, %29 : i1
    %40 = arith.andi %39, %32 : i1
    %41 = arith.andi %40, %35 : i1
    cf.cond_br %41, ^bb1, ^bb4
  ^bb1:
    nadyaCore.disjoint {count = 2 : i64, loop = 0 : i64} :() -> ()
    cf.br ^bb2(%0 : index)
  ^bb2(%42: index):
    %43 = arith.cmpi slt, %42, %arg2 : index
    cf.cond_br %43, ^bb3, ^bb7 {nadyaCore.loop}
  ^bb3:
    %44 = arith.addi %42, %1 : index
    %45 = arith.muli %13, %42 : index
    %46 = arith.addi %12, %45 : index
    %47 = nadyaCore.element %2, %46 {alias_group = array<i32: 0, 0, 2>, in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %48 = nadyaCore.copy %47 :(!nadyaCore.lvalue<f64>) -> f64
    %49 = arith.muli %10, %42 : index
    %50 = arith.addi %9, %49 : index
    %51 = nadyaCore.element %3, %50 {alias_group = array<i32: 0, 1, 2>, in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %51, %48 :(!nadyaCore.lvalue<f64>, f64) -> ()
    cf.br ^bb2(%44 : index)
  ^bb4:
    cf.br ^bb5(%0 : index)
  ^bb5(%52: index):
    %53 = arith.cmpi slt, %52, %arg2 : index
    cf.cond_br %53, ^bb6, ^bb7 {nadyaCore.loop}
  ^bb6:
    %54 = arith.addi %52, %1 : index
    %55 = nadyaCore.element %2, %54 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    %56 = nadyaCore.copy %55 :(!nadyaCore.lvalue<f64>) -> f64
    %57 = nadyaCore.element %3, %52 :(!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64>
    nadyaCore.assign %57, %56 :(!nadyaCore.lvalue<f64>, f64) -> ()
    cf.br ^bb5(%54 : index)
  ^bb7:
    func.return
  }
}
