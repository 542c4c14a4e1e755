// passes: outline-loops
// A short function stays whole. limits.test.ts has a long one.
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
module attributes {nadyaCore.stage = "outline-loops"} {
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
