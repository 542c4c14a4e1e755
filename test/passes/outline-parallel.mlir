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
!tuple = tuple<index, index, index, !nadyaCore.ref<vector<256xindex>, "mut">>
module attributes {nadyaCore.stage = "outline-parallel"} {
  func.func private @f(%arg0: index) -> index attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %s = nadyaCore.push %0 {mut, name = "s"} : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %splat = nadyaCore.splat %c0 : index -> vector<256xindex>
    %temporary = nadyaCore.push %splat {mut} : vector<256xindex>
    %maxsi = arith.maxsi %0, %arg0 : index
    %difference = arith.subi %maxsi, %0 : index
    %c256 = arith.constant 256 : index
    %minui = arith.minui %difference, %c256 : index
    %c0.1 = arith.constant 0 : index
    %c1.1 = arith.constant 1 : index
    %maxsi.1 = arith.maxsi %c0.1, %minui : index
    %difference.1 = arith.subi %maxsi.1, %c0.1 : index
    %c256.1 = arith.constant 256 : index
    %minui.1 = arith.minui %difference.1, %c256.1 : index
    %temporary_ref = nadyaCore.borrow %temporary {mut} : !nadyaCore.lvalue<vector<256xindex>>
    %blank = nadyaCore.blank : !tuple
    %insert = nadyaCore.insert %blank, %c0.1 {index = 0 : i64} : !tuple, index
    %insert.1 = nadyaCore.insert %insert, %minui {index = 1 : i64} : !tuple, index
    %insert.2 = nadyaCore.insert %insert.1, %arg0 {index = 2 : i64} : !tuple, index
    %insert.3 = nadyaCore.insert %insert.2, %temporary_ref {index = 3 : i64} : !tuple, !nadyaCore.ref<vector<256xindex>, "mut">
    %temporary.1 = nadyaCore.push %insert.3 {mut} : !tuple
    %temporary_ref.1 = nadyaCore.borrow %temporary.1 : !nadyaCore.lvalue<!tuple>
    nadyaCore.parallel %temporary_ref.1, %minui.1 {callee = @f.parallel} : !nadyaCore.ref<!tuple, "shared">, index
    %c0.2 = arith.constant 0 : index
    %c1.2 = arith.constant 1 : index
    scf.for %i = %c0.2 to %minui step %c1.2 {
      %temporary_element = nadyaCore.element %temporary, %i {in_bounds = array<i32: 0>} : !nadyaCore.lvalue<vector<256xindex>>, index
      %s_copied = nadyaCore.copy %s : !nadyaCore.lvalue<index>
      %temporary_copied = nadyaCore.copy %temporary_element : !nadyaCore.lvalue<index>
      %sum = arith.addi %s_copied, %temporary_copied : index
      nadyaCore.assign %s, %sum : !nadyaCore.lvalue<index>, index
    }
    %7 = nadyaCore.copy %s : !nadyaCore.lvalue<index>
    func.return %7 : index
  }
  func.func private @f.parallel(%arg: !nadyaCore.ref<!tuple, "shared">, %arg.1: index) {
    %arg_target = nadyaCore.access %arg : !nadyaCore.ref<!tuple, "shared">
    %arg_0 = nadyaCore.field %arg_target {index = 0 : i64} : !nadyaCore.lvalue<!tuple> -> !nadyaCore.lvalue<index>
    %arg_0_shown = nadyaCore.read %arg_0 : !nadyaCore.lvalue<index>
    %arg_target.1 = nadyaCore.access %arg : !nadyaCore.ref<!tuple, "shared">
    %arg_1 = nadyaCore.field %arg_target.1 {index = 1 : i64} : !nadyaCore.lvalue<!tuple> -> !nadyaCore.lvalue<index>
    %arg_1_shown = nadyaCore.read %arg_1 : !nadyaCore.lvalue<index>
    %arg_target.2 = nadyaCore.access %arg : !nadyaCore.ref<!tuple, "shared">
    %arg_2 = nadyaCore.field %arg_target.2 {index = 2 : i64} : !nadyaCore.lvalue<!tuple> -> !nadyaCore.lvalue<index>
    %arg_2_shown = nadyaCore.read %arg_2 : !nadyaCore.lvalue<index>
    %arg_target.3 = nadyaCore.access %arg : !nadyaCore.ref<!tuple, "shared">
    %arg_3 = nadyaCore.field %arg_target.3 {index = 3 : i64} : !nadyaCore.lvalue<!tuple> -> !nadyaCore.lvalue<!nadyaCore.ref<vector<256xindex>, "mut">>
    %arg_3_shown = nadyaCore.read %arg_3 : !nadyaCore.lvalue<!nadyaCore.ref<vector<256xindex>, "mut">>
    %arg_3_target = nadyaCore.access %arg_3_shown : !nadyaCore.ref<vector<256xindex>, "mut">
    %0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %sum = arith.addi %arg.1, %c1 : index
    %piece_start = nadyaCore.piece_start %arg.1, %arg_0_shown, %arg_1_shown : index, index, index
    %piece_start.1 = nadyaCore.piece_start %sum, %arg_0_shown, %arg_1_shown : index, index, index
    %c1.1 = arith.constant 1 : index
    scf.for %i = %piece_start to %piece_start.1 step %c1.1 {
      %c0 = arith.constant 0 : index
      %temporary = nadyaCore.push %c0 {mut} : index
      %c1.2 = arith.constant 1 : index
      %sum.1 = arith.addi %i, %c1.2 : index
      %piece_start.2 = nadyaCore.piece_start %i, %0, %arg_2_shown : index, index, index
      %piece_start.3 = nadyaCore.piece_start %sum.1, %0, %arg_2_shown : index, index, index
      %c1.3 = arith.constant 1 : index
      scf.for %i.1 = %piece_start.2 to %piece_start.3 step %c1.3 {
        %4 = nadyaCore.copy %temporary : !nadyaCore.lvalue<index>
        %5 = arith.addi %4, %i.1 : index
        nadyaCore.assign %temporary, %5 {init} : !nadyaCore.lvalue<index>, index
      }
      %arg_3_element = nadyaCore.element %arg_3_target, %i {in_bounds = array<i32: 0>} : !nadyaCore.lvalue<vector<256xindex>>, index
      %temporary_copied = nadyaCore.copy %temporary : !nadyaCore.lvalue<index>
      nadyaCore.assign %arg_3_element, %temporary_copied : !nadyaCore.lvalue<index>, index
    }
    func.return
  }
}
