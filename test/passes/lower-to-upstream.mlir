// passes: lower-to-upstream
module attributes {nadyaCore.stage = "outline-parallel"} {
  func.func @f(%n: index, %odd: i1) -> index {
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
module {
  llvm.func @f(%arg: i64, %arg.1: i1) -> i64 attributes {passthrough = ["nounwind", ["probe-stack", "inline-asm"], "no-builtin-memcpy"]} {
    %0 = llvm.mlir.constant(0 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    llvm.br ^bb1
  ^bb1:
    %for = scf.for %arg.2 = %0 to %arg step %1 iter_args(%arg.3 = %0) -> (i64) : i64 {
      %if = scf.if %arg.1 -> (i64) {
        scf.yield %arg.2 : i64
      } else {
        scf.yield %1 : i64
      }
      %2 = llvm.add %arg.3, %if : i64
      scf.yield %2 : i64
    }
    llvm.return %for : i64
  }
}
