// passes: loop-tail-calls
// The first call loops. The second passes a borrow of a local, and stays a call.
module attributes {nadyaCore.stage = "insert-drops"} {
  func.func private @f(%arg0: i32, %arg1: !nadyaCore.ref<i32, "shared">) -> i32 attributes {nadyaCore.extern = "f"} {
    %n = nadyaCore.push %arg0 {name = "n", origin = "parameter"} :(i32) -> !nadyaCore.lvalue<i32>
    %r = nadyaCore.push %arg1 {name = "r", origin = "parameter"} :(!nadyaCore.ref<i32, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<i32, "shared">>
    %0 = nadyaCore.copy %n :(!nadyaCore.lvalue<i32>) -> i32
    %1 = arith.constant 9 : i32
    %2 = arith.cmpi sgt, %0, %1 : i32
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    %3 = nadyaCore.copy %n :(!nadyaCore.lvalue<i32>) -> i32
    %4 = arith.constant 1 : i32
    %5 = arith.subi %3, %4 : i32
    %6 = nadyaCore.copy %r :(!nadyaCore.lvalue<!nadyaCore.ref<i32, "shared">>) -> !nadyaCore.ref<i32, "shared">
    %7 = func.call @f(%5, %6) :(i32, !nadyaCore.ref<i32, "shared">) -> i32
    func.return %7 : i32
  ^bb2:
    cf.br ^bb3
  ^bb3:
    %8 = arith.constant 0 : i32
    %9 = nadyaCore.borrow %n :(!nadyaCore.lvalue<i32>) -> !nadyaCore.ref<i32, "shared">
    %10 = func.call @f(%8, %9) :(i32, !nadyaCore.ref<i32, "shared">) -> i32
    nadyaCore.scope_end %n {depth = 1 : i64} :(!nadyaCore.lvalue<i32>) -> ()
    func.return %10 : i32
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "loop-tail-calls"} {
  func.func private @f(%arg: i32, %arg.1: !nadyaCore.ref<i32, "shared">) -> i32 attributes {nadyaCore.extern = "f"} {
    cf.br ^bb4(%arg, %arg.1 : i32, !nadyaCore.ref<i32, "shared">)
  ^bb4(%arg0: i32, %arg1: !nadyaCore.ref<i32, "shared">):
    %n = nadyaCore.push %arg0 {name = "n", origin = "parameter"} : i32
    %r = nadyaCore.push %arg1 {name = "r", origin = "parameter"} : !nadyaCore.ref<i32, "shared">
    %0 = nadyaCore.copy %n : !nadyaCore.lvalue<i32>
    %1 = arith.constant 9 : i32
    %2 = arith.cmpi sgt, %0, %1 : i32
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    %3 = nadyaCore.copy %n : !nadyaCore.lvalue<i32>
    %4 = arith.constant 1 : i32
    %5 = arith.subi %3, %4 : i32
    %6 = nadyaCore.copy %r : !nadyaCore.lvalue<!nadyaCore.ref<i32, "shared">>
    cf.br ^bb4(%5, %6 : i32, !nadyaCore.ref<i32, "shared">)
  ^bb2:
    cf.br ^bb3
  ^bb3:
    %8 = arith.constant 0 : i32
    %9 = nadyaCore.borrow %n : !nadyaCore.lvalue<i32>
    %10 = func.call @f(%8, %9) : (i32, !nadyaCore.ref<i32, "shared">) -> i32
    nadyaCore.scope_end %n {depth = 1 : i64} : !nadyaCore.lvalue<i32>
    func.return %10 : i32
  }
}
