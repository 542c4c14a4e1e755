// passes: privatize-sums
module attributes {nadyaCore.stage = "insert-drops"} {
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
    nadyaCore.assign %s, %5 :(!nadyaCore.lvalue<index>, index) -> ()
    %6 = arith.addi %2, %1 : index
    cf.br ^bb1(%6 : index)
  ^bb3:
    %7 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    func.return %7 : index
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "privatize-sums"} {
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
    cf.br ^bb1(%9 : index)
  ^bb1(%10: index):
    %11 = arith.cmpi slt, %10, %8 : index
    cf.cond_br %11, ^bb2, ^bb6 {nadyaCore.loop, nadyaCore.parallel}
  ^bb2:
    %12 = arith.constant 0 : index
    %13 = nadyaCore.push %12 {mut} :(index) -> !nadyaCore.lvalue<index>
    %14 = arith.constant 1 : index
    %15 = arith.addi %10, %14 : index
    %16 = nadyaCore.piece_start %10, %0, %arg0 :(index, index, index) -> index
    %17 = nadyaCore.piece_start %15, %0, %arg0 :(index, index, index) -> index
    cf.br ^bb3(%16 : index)
  ^bb3(%18: index):
    %19 = arith.cmpi slt, %18, %17 : index
    cf.cond_br %19, ^bb4, ^bb5 {nadyaCore.loop}
  ^bb4:
    %20 = nadyaCore.copy %13 :(!nadyaCore.lvalue<index>) -> index
    %21 = arith.addi %20, %18 : index
    nadyaCore.assign %13, %21 :(!nadyaCore.lvalue<index>, index) -> ()
    %22 = arith.addi %18, %1 : index
    cf.br ^bb3(%22 : index)
  ^bb5:
    %23 = nadyaCore.element %4, %10 {in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<vector<256xindex>>, index) -> !nadyaCore.lvalue<index>
    %24 = nadyaCore.copy %13 :(!nadyaCore.lvalue<index>) -> index
    nadyaCore.assign %23, %24 :(!nadyaCore.lvalue<index>, index) -> ()
    %25 = arith.constant 1 : index
    %26 = arith.addi %10, %25 : index
    cf.br ^bb1(%26 : index)
  ^bb6:
    %27 = arith.constant 0 : index
    cf.br ^bb7(%27 : index)
  ^bb7(%28: index):
    %29 = arith.cmpi slt, %28, %8 : index
    cf.cond_br %29, ^bb8, ^bb9 {nadyaCore.loop}
  ^bb8:
    %30 = nadyaCore.element %4, %28 {in_bounds = array<i32: 0>} :(!nadyaCore.lvalue<vector<256xindex>>, index) -> !nadyaCore.lvalue<index>
    %31 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    %32 = nadyaCore.copy %30 :(!nadyaCore.lvalue<index>) -> index
    %33 = arith.addi %31, %32 : index
    nadyaCore.assign %s, %33 :(!nadyaCore.lvalue<index>, index) -> ()
    %34 = arith.constant 1 : index
    %35 = arith.addi %28, %34 : index
    cf.br ^bb7(%35 : index)
  ^bb9:
    cf.br ^bb10
  ^bb10:
    %36 = nadyaCore.copy %s :(!nadyaCore.lvalue<index>) -> index
    func.return %36 : index
  }
}
