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
