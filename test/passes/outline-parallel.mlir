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
    %2 = arith.constant 0 : index
    %3 = nadyaCore.splat %2 :(index) -> vector<256xindex>
    %4 = nadyaCore.push %3 {mut} :(vector<256xindex>) -> !nadyaCore.lvalue<vector<256xindex>>
    %5 = arith.maxsi %0, %arg0 : index
    %6 = arith.subi %5, %0 : index
    %7 = arith.constant 256 : index
    %8 = arith.minui %6, %7 : index
    %9 = arith.constant 0 : index
    %10 = arith.maxsi %9, %8 : index
    %11 = arith.subi %10, %9 : index
    %12 = arith.constant 256 : index
    %13 = arith.minui %11, %12 : index
    %14 = nadyaCore.borrow %4 {mut} :(!nadyaCore.lvalue<vector<256xindex>>) -> !nadyaCore.ref<vector<256xindex>, "mut">
    %15 = nadyaCore.blank :() -> tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
    %16 = nadyaCore.insert %15, %9 {index = 0 : i64} :(tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, index) -> tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
    %17 = nadyaCore.insert %16, %8 {index = 1 : i64} :(tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, index) -> tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
    %18 = nadyaCore.insert %17, %8 {index = 2 : i64} :(tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, index) -> tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
    %19 = nadyaCore.insert %18, %arg0 {index = 3 : i64} :(tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, index) -> tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
    %20 = nadyaCore.insert %19, %14 {index = 4 : i64} :(tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, !nadyaCore.ref<vector<256xindex>, "mut">) -> tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
    %21 = nadyaCore.push %20 {mut} :(tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>) -> !nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>
    %22 = nadyaCore.borrow %21 :(!nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>) -> !nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">
    nadyaCore.parallel %22, %13 {callee = @f.parallel} :(!nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">, index) -> ()
    cf.br ^bb1
  ^bb1:
    %23 = arith.constant 0 : index
    cf.br ^bb2(%23 : index)
  ^bb2(%24: index):
    %25 = arith.cmpi slt, %24, %8 : index
    cf.cond_br %25, ^bb3, ^bb4 {nadyaCore.loop}
  ^bb3:
    %26 = nadyaCore.element %4, %24 {in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<vector<256xindex>>, index) -> !nadyaCore.lvalue<index>
    %27 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    %28 = nadyaCore.copy %26 :(!nadyaCore.lvalue<index>) -> index
    %29 = arith.addi %27, %28 : index
    nadyaCore.assign %s, %29 :(!nadyaCore.lvalue<index>, index) -> ()
    %30 = arith.constant 1 : index
    %31 = arith.addi %24, %30 : index
    cf.br ^bb2(%31 : index)
  ^bb4:
    cf.br ^bb5
  ^bb5:
    %32 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    func.return %32 : index
  }
  func.func private @f.parallel(%arg0: !nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">, %arg1: index) {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>
    %1 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>) -> !nadyaCore.lvalue<index>
    %2 = nadyaCore.read %1 :(!nadyaCore.lvalue<index>) -> index
    %3 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>
    %4 = nadyaCore.field %3 {index = 1 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>) -> !nadyaCore.lvalue<index>
    %5 = nadyaCore.read %4 :(!nadyaCore.lvalue<index>) -> index
    %6 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>
    %7 = nadyaCore.field %6 {index = 2 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>) -> !nadyaCore.lvalue<index>
    %8 = nadyaCore.read %7 :(!nadyaCore.lvalue<index>) -> index
    %9 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>
    %10 = nadyaCore.field %9 {index = 3 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>) -> !nadyaCore.lvalue<index>
    %11 = nadyaCore.read %10 :(!nadyaCore.lvalue<index>) -> index
    %12 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>, "shared">) -> !nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>
    %13 = nadyaCore.field %12 {index = 4 : i64} :(!nadyaCore.lvalue<tuple<index, index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>>) -> !nadyaCore.lvalue<!nadyaCore.ref<vector<256xindex>, "mut">>
    %14 = nadyaCore.read %13 :(!nadyaCore.lvalue<!nadyaCore.ref<vector<256xindex>, "mut">>) -> !nadyaCore.ref<vector<256xindex>, "mut">
    %15 = nadyaCore.access %14 :(!nadyaCore.ref<vector<256xindex>, "mut">) -> !nadyaCore.lvalue<vector<256xindex>>
    %16 = arith.constant 0 : index
    %17 = arith.constant 1 : index
    %18 = arith.constant 1 : index
    %19 = arith.addi %arg1, %18 : index
    %20 = nadyaCore.piece_start %arg1, %2, %5 :(index, index, index) -> index
    %21 = nadyaCore.piece_start %19, %2, %5 :(index, index, index) -> index
    cf.br ^bb1(%20 : index)
  ^bb1(%22: index):
    %23 = arith.cmpi slt, %22, %21 : index
    cf.cond_br %23, ^bb2, ^bb6 {nadyaCore.loop}
  ^bb2:
    %24 = arith.constant 0 : index
    %25 = nadyaCore.push %24 {mut} :(index) -> !nadyaCore.lvalue<index>
    %26 = arith.constant 1 : index
    %27 = arith.addi %22, %26 : index
    %28 = nadyaCore.piece_start %22, %16, %11 :(index, index, index) -> index
    %29 = nadyaCore.piece_start %27, %16, %11 :(index, index, index) -> index
    cf.br ^bb3(%28 : index)
  ^bb3(%30: index):
    %31 = arith.cmpi slt, %30, %29 : index
    cf.cond_br %31, ^bb4, ^bb5 {nadyaCore.loop}
  ^bb4:
    %32 = nadyaCore.copy %25 :(!nadyaCore.lvalue<index>) -> index
    %33 = arith.addi %32, %30 : index
    nadyaCore.assign %25, %33 {init} :(!nadyaCore.lvalue<index>, index) -> ()
    %34 = arith.addi %30, %17 : index
    cf.br ^bb3(%34 : index)
  ^bb5:
    %35 = nadyaCore.element %15, %22 {in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<vector<256xindex>>, index) -> !nadyaCore.lvalue<index>
    %36 = nadyaCore.copy %25 :(!nadyaCore.lvalue<index>) -> index
    nadyaCore.assign %35, %36 :(!nadyaCore.lvalue<index>, index) -> ()
    %37 = arith.constant 1 : index
    %38 = arith.addi %22, %37 : index
    cf.br ^bb1(%38 : index)
  ^bb6:
    func.return
  }
}
