// passes: lower-control-flow
module attributes {nadyaCore.stage = "outline-parallel"} {
  func.func private @f(%n: index, %odd: i1) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> (index) {
      %term = scf.if %odd -> (index) {
        scf.yield %i : index
      } else {
        scf.yield %c1 : index
      }
      %next = arith.addi %sum, %term : index
      scf.yield %next : index
    }
    func.return %total : index
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "lower-control-flow"} {
  func.func private @f(%n: index, %odd: i1) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    cf.br ^bb1(%c0, %c0 : index, index)
  ^bb1(%i: index, %sum: index):
    %cmpi = arith.cmpi slt, %i, %n : index
    cf.cond_br %cmpi, ^bb2, ^bb6 {nadyaCore.loop}
  ^bb2:
    cf.cond_br %odd, ^bb3, ^bb4
  ^bb3:
    cf.br ^bb5(%i : index)
  ^bb4:
    cf.br ^bb5(%c1 : index)
  ^bb5(%arg: index):
    %next = arith.addi %sum, %arg : index
    %sum.1 = arith.addi %i, %c1 : index
    cf.br ^bb1(%sum.1, %next : index, index)
  ^bb6:
    func.return %sum : index
  }
}
