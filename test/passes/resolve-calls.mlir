// passes: resolve-calls
module attributes {nadyaCore.stage = "split-structs"} {
  func.func private @f(%arg0: i32) -> i32 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.blank :() -> tuple<i32>
    %1 = nadyaCore.insert %0, %arg0 {index = 0 : i64} :(tuple<i32>, i32) -> tuple<i32>
    %2 = nadyaCore.closure %1 {callee = @f.lambda1} :(tuple<i32>) -> !nadyaCore.fn<(i32) -> i32, "shared">
    %add = nadyaCore.push %2 {name = "add"} :(!nadyaCore.fn<(i32) -> i32, "shared">) -> !nadyaCore.lvalue<!nadyaCore.fn<(i32) -> i32, "shared">>
    %3 = arith.constant 1 : i32
    %4 = nadyaCore.borrow %add :(!nadyaCore.lvalue<!nadyaCore.fn<(i32) -> i32, "shared">>) -> !nadyaCore.ref<!nadyaCore.fn<(i32) -> i32, "shared">, "shared">
    %5 = nadyaCore.code %4 :(!nadyaCore.ref<!nadyaCore.fn<(i32) -> i32, "shared">, "shared">) -> ((!nadyaCore.ref<!nadyaCore.fn<(i32) -> i32, "shared">, "shared">, i32) -> i32)
    %6 = func.call_indirect %5(%4, %3) :(!nadyaCore.ref<!nadyaCore.fn<(i32) -> i32, "shared">, "shared">, i32) -> i32
    nadyaCore.drop %add :(!nadyaCore.lvalue<!nadyaCore.fn<(i32) -> i32, "shared">>) -> ()
    func.return %6 : i32
  }
  func.func private @f.lambda1(%arg0: !nadyaCore.ref<tuple<i32>, "shared">, %arg1: i32) -> i32 attributes {nadyaCore.captures = ["k"], nadyaCore.lambda} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<i32>, "shared">) -> !nadyaCore.lvalue<tuple<i32>>
    %1 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<i32>>) -> !nadyaCore.lvalue<i32>
    %2 = nadyaCore.copy %1 :(!nadyaCore.lvalue<i32>) -> i32
    %3 = arith.addi %arg1, %2 : i32
    func.return %3 : i32
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "resolve-calls"} {
  func.func private @f(%arg0: i32) -> i32 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.blank : tuple<i32>
    %1 = nadyaCore.insert %0, %arg0 {index = 0 : i64} : tuple<i32>, i32
    %add = nadyaCore.push %1 {mut, name = "add"} : tuple<i32>
    %3 = arith.constant 1 : i32
    %add_ref = nadyaCore.borrow %add : !nadyaCore.lvalue<tuple<i32>>
    %lambda1 = func.call @f.lambda1(%add_ref, %3) : (!nadyaCore.ref<tuple<i32>, "shared">, i32) -> i32
    func.return %lambda1 : i32
  }
  func.func private @f.lambda1(%arg0: !nadyaCore.ref<tuple<i32>, "shared">, %arg1: i32) -> i32 attributes {nadyaCore.captures = ["k"], nadyaCore.lambda} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tuple<i32>, "shared">
    %1 = nadyaCore.field %0 {index = 0 : i64} : !nadyaCore.lvalue<tuple<i32>> -> !nadyaCore.lvalue<i32>
    %2 = nadyaCore.copy %1 : !nadyaCore.lvalue<i32>
    %3 = arith.addi %arg1, %2 : i32
    func.return %3 : i32
  }
}
