// passes: borrow-parameters
// The recursive function only reads `s`, and the caller still needs it.
module attributes {nadyaCore.stage = "resolve-calls"} {
  func.func private @count(%arg0: !nadyaCore.string, %arg1: index) -> index {
    %0 = arith.constant 0 : index
    %1 = arith.cmpi slt, %arg1, %0 : index
    cf.cond_br %1, ^bb1, ^bb2
  ^bb1:
    %2 = nadyaCore.dim %arg0 {axis = 0 : i64} :(!nadyaCore.string) -> index
    nadyaCore.drop %arg0 :(!nadyaCore.string) -> ()
    cf.br ^bb3(%2 : index)
  ^bb2:
    %3 = arith.constant 1 : index
    %4 = arith.constant -1 : index
    %5 = arith.addi %arg1, %4 : index
    %6 = func.call @count(%arg0, %5) :(!nadyaCore.string, index) -> index
    %7 = arith.addi %6, %3 : index
    cf.br ^bb3(%7 : index)
  ^bb3(%8: index):
    func.return %8 : index
  }
  func.func private @f(%arg0: !nadyaCore.ref<!nadyaCore.string, "shared">) -> index attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<!nadyaCore.string, "shared">) -> !nadyaCore.lvalue<!nadyaCore.string>
    %1 = arith.constant 3 : index
    %2 = nadyaCore.copy %0 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %3 = func.call @count(%2, %1) :(!nadyaCore.string, index) -> index
    func.return %3 : index
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "borrow-parameters"} {
  func.func private @count(%arg0: !nadyaCore.ref<!nadyaCore.string, "shared">, %arg1: index) -> index {
    %arg0_target = nadyaCore.access %arg0 : !nadyaCore.ref<!nadyaCore.string, "shared">
    %arg0_copied = nadyaCore.copy %arg0_target : !nadyaCore.lvalue<!nadyaCore.string>
    %0 = arith.constant 0 : index
    %1 = arith.cmpi slt, %arg1, %0 : index
    cf.cond_br %1, ^bb1, ^bb2
  ^bb1:
    %2 = nadyaCore.dim %arg0_copied {axis = 0 : i64} : !nadyaCore.string
    nadyaCore.drop %arg0_copied : !nadyaCore.string
    cf.br ^bb3(%2 : index)
  ^bb2:
    %3 = arith.constant 1 : index
    %4 = arith.constant -1 : index
    %5 = arith.addi %arg1, %4 : index
    %temporary = nadyaCore.push %arg0_copied : !nadyaCore.string
    %temporary_ref = nadyaCore.borrow %temporary : !nadyaCore.lvalue<!nadyaCore.string>
    %6 = func.call @count(%temporary_ref, %5) : (!nadyaCore.ref<!nadyaCore.string, "shared">, index) -> index
    nadyaCore.drop %temporary : !nadyaCore.lvalue<!nadyaCore.string>
    %7 = arith.addi %6, %3 : index
    cf.br ^bb3(%7 : index)
  ^bb3(%8: index):
    func.return %8 : index
  }
  func.func private @f(%arg0: !nadyaCore.ref<!nadyaCore.string, "shared">) -> index attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<!nadyaCore.string, "shared">
    %1 = arith.constant 3 : index
    %2 = nadyaCore.copy %0 : !nadyaCore.lvalue<!nadyaCore.string>
    %temporary = nadyaCore.push %2 : !nadyaCore.string
    %temporary_ref = nadyaCore.borrow %temporary : !nadyaCore.lvalue<!nadyaCore.string>
    %3 = func.call @count(%temporary_ref, %1) : (!nadyaCore.ref<!nadyaCore.string, "shared">, index) -> index
    nadyaCore.drop %temporary : !nadyaCore.lvalue<!nadyaCore.string>
    func.return %3 : index
  }
}
