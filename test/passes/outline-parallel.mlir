// passes: outline-parallel
module attributes {nadyaCore.stage = "lower-text"} {
  func.func private @f(%arg0: index) -> index attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %s = nadyaCore.push %0 {mut, name = "s"} :(index) -> !nadyaCore.lvalue<index>
    %1 = arith.constant 1 : index
    cf.br ^bb1(%0 : index)
  ^bb1(%2: index):
    %3 = arith.cmpi slt, %2, %arg0 : index
    cf.cond_br %3, ^bb2, ^bb3 {nadyaCore.loop, nadyaCore.parallel}
  ^bb2:
    %4 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    %5 = arith.addi %4, %2 : index
    nadyaCore.assign %s, %5 {init} :(!nadyaCore.lvalue<index>, index) -> ()
    %6 = arith.addi %2, %1 : index
    cf.br ^bb1(%6 : index)
  ^bb3:
    %7 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    func.return %7 : index
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "outline-parallel"} {
  func.func private @f(%arg0: index) -> index attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %s = nadyaCore.push %0 {mut, name = "s"} :(index) -> !nadyaCore.lvalue<index>
    %1 = arith.constant 1 : index
    %2 = arith.cmpi slt, %0, %arg0 : index
    %3 = arith.subi %arg0, %0 : index
    %4 = arith.constant 0 : index
    %5 = arith.select %2, %3, %4 : index
    %6 = arith.constant 256 : index
    %7 = arith.minui %5, %6 : index
    %8 = arith.constant 256 : index
    %9 = nadyaCore.allocate %8 {stack} :(index) -> tensor<?xindex>
    %10 = nadyaCore.borrow %s {mut} :(!nadyaCore.lvalue<index>) -> !nadyaCore.ref<index, "mut">
    %11 = nadyaCore.blank :() -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %12 = nadyaCore.insert %11, %0 {index = 0 : i64} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, index) -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %13 = nadyaCore.insert %12, %5 {index = 1 : i64} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, index) -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %14 = nadyaCore.insert %13, %7 {index = 2 : i64} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, index) -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %15 = nadyaCore.insert %14, %9 {index = 3 : i64} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, tensor<?xindex>) -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %16 = nadyaCore.insert %15, %arg0 {index = 4 : i64} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, index) -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %17 = nadyaCore.insert %16, %10 {index = 5 : i64} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, !nadyaCore.ref<index, "mut">) -> tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>
    %18 = nadyaCore.push %17 {mut} :(tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %19 = nadyaCore.borrow %18 :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">
    nadyaCore.parallel %19, %7 {callee = @f.parallel} :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">, index) -> ()
    %20 = arith.constant 0 : index
    cf.br ^bb1(%20 : index)
  ^bb1(%21: index):
    %22 = arith.cmpi slt, %21, %7 : index
    cf.cond_br %22, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %23 = nadyaCore.cell %9, %21 :(tensor<?xindex>, index) -> !nadyaCore.lvalue<index>
    %24 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    %25 = nadyaCore.copy %23 :(!nadyaCore.lvalue<index>) -> index
    %26 = arith.addi %24, %25 : index
    nadyaCore.assign %s, %26 {init} :(!nadyaCore.lvalue<index>, index) -> ()
    %27 = arith.constant 1 : index
    %28 = arith.addi %21, %27 : index
    cf.br ^bb1(%28 : index)
  ^bb3:
    cf.br ^bb4
  ^bb4:
    %29 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    func.return %29 : index
  }
  func.func private @f.parallel(%arg0: !nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">, %arg1: index) {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %1 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.lvalue<index>
    %2 = nadyaCore.read %1 :(!nadyaCore.lvalue<index>) -> index
    %3 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %4 = nadyaCore.field %3 {index = 1 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.lvalue<index>
    %5 = nadyaCore.read %4 :(!nadyaCore.lvalue<index>) -> index
    %6 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %7 = nadyaCore.field %6 {index = 2 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.lvalue<index>
    %8 = nadyaCore.read %7 :(!nadyaCore.lvalue<index>) -> index
    %9 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %10 = nadyaCore.field %9 {index = 3 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.lvalue<tensor<?xindex>>
    %11 = nadyaCore.read %10 :(!nadyaCore.lvalue<tensor<?xindex>>) -> tensor<?xindex>
    %12 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %13 = nadyaCore.field %12 {index = 4 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.lvalue<index>
    %14 = nadyaCore.read %13 :(!nadyaCore.lvalue<index>) -> index
    %15 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>
    %16 = nadyaCore.field %15 {index = 5 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, tensor<?xindex>, index, !nadyaCore.ref<index, "mut">>>) -> !nadyaCore.lvalue<!nadyaCore.ref<index, "mut">>
    %17 = nadyaCore.read %16 :(!nadyaCore.lvalue<!nadyaCore.ref<index, "mut">>) -> !nadyaCore.ref<index, "mut">
    %18 = nadyaCore.access %17 :(!nadyaCore.ref<index, "mut">) -> !nadyaCore.lvalue<index>
    %19 = arith.constant 1 : index
    %20 = arith.constant 0 : index
    %21 = nadyaCore.push %20 {mut} :(index) -> !nadyaCore.lvalue<index>
    %22 = arith.constant 1 : index
    %23 = arith.addi %arg1, %22 : index
    %24 = arith.divui %5, %8 : index
    %25 = arith.muli %arg1, %24 : index
    %26 = arith.remui %5, %8 : index
    %27 = arith.minui %arg1, %26 : index
    %28 = arith.addi %25, %27 : index
    %29 = arith.addi %2, %28 : index
    %30 = arith.divui %5, %8 : index
    %31 = arith.muli %23, %30 : index
    %32 = arith.remui %5, %8 : index
    %33 = arith.minui %23, %32 : index
    %34 = arith.addi %31, %33 : index
    %35 = arith.addi %2, %34 : index
    cf.br ^bb1(%29 : index)
  ^bb1(%36: index):
    %37 = arith.cmpi slt, %36, %35 : index
    cf.cond_br %37, ^bb2, ^bb3 {nadyaCore.loop}
  ^bb2:
    %38 = nadyaCore.copy %21 :(!nadyaCore.lvalue<index>) -> index
    %39 = arith.addi %38, %36 : index
    nadyaCore.assign %21, %39 {init} :(!nadyaCore.lvalue<index>, index) -> ()
    %40 = arith.addi %36, %19 : index
    cf.br ^bb1(%40 : index)
  ^bb3:
    %41 = nadyaCore.cell %11, %arg1 :(tensor<?xindex>, index) -> !nadyaCore.lvalue<index>
    %42 = nadyaCore.copy %21 :(!nadyaCore.lvalue<index>) -> index
    nadyaCore.assign %41, %42 {init} :(!nadyaCore.lvalue<index>, index) -> ()
    func.return
  }
}
