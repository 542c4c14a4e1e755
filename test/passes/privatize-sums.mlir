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
    scf.parallel (%i) = (%c0.1) to (%minui) step (%c1.1) {
      %c0.2 = arith.constant 0 : index
      %temporary.1 = nadyaCore.push %c0.2 {mut} : index
      %c1.2 = arith.constant 1 : index
      %sum = arith.addi %i, %c1.2 : index
      %piece_start = nadyaCore.piece_start %i, %0, %arg0 : index, index, index
      %piece_start.1 = nadyaCore.piece_start %sum, %0, %arg0 : index, index, index
      %c1.3 = arith.constant 1 : index
      scf.for %i.1 = %piece_start to %piece_start.1 step %c1.3 {
        %4 = nadyaCore.copy %temporary.1 : !nadyaCore.lvalue<index>
        %5 = arith.addi %4, %i.1 : index
        nadyaCore.assign %temporary.1, %5 : !nadyaCore.lvalue<index>, index
      }
      %temporary_element = nadyaCore.element %temporary, %i {in_bounds = array<i32: 0>} : !nadyaCore.lvalue<vector<256xindex>>, index
      %temporary_copied = nadyaCore.copy %temporary.1 : !nadyaCore.lvalue<index>
      nadyaCore.assign %temporary_element, %temporary_copied : !nadyaCore.lvalue<index>, index
    }
    %c0.3 = arith.constant 0 : index
    %c1.4 = arith.constant 1 : index
    scf.for %i.2 = %c0.3 to %minui step %c1.4 {
      %temporary_element.1 = nadyaCore.element %temporary, %i.2 {in_bounds = array<i32: 0>} : !nadyaCore.lvalue<vector<256xindex>>, index
      %s_copied = nadyaCore.copy %s : !nadyaCore.lvalue<index>
      %temporary_copied.1 = nadyaCore.copy %temporary_element.1 : !nadyaCore.lvalue<index>
      %sum.1 = arith.addi %s_copied, %temporary_copied.1 : index
      nadyaCore.assign %s, %sum.1 : !nadyaCore.lvalue<index>, index
    }
    %7 = nadyaCore.copy %s : !nadyaCore.lvalue<index>
    func.return %7 : index
  }
}
