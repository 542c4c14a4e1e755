// passes: split-structs
// The pair is split. The one that is borrowed whole is not.
module attributes {nadyaCore.stage = "inline"} {
  func.func private @f() -> !nadyaCore.string attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.text {value = "a"} :() -> !nadyaCore.string
    %1 = arith.constant 1 : i32
    %2 = nadyaCore.blank :() -> tuple<!nadyaCore.string, i32>
    %3 = nadyaCore.insert %2, %0 {index = 0 : i64} :(tuple<!nadyaCore.string, i32>, !nadyaCore.string) -> tuple<!nadyaCore.string, i32>
    %4 = nadyaCore.insert %3, %1 {index = 1 : i64} :(tuple<!nadyaCore.string, i32>, i32) -> tuple<!nadyaCore.string, i32>
    %p = nadyaCore.push %4 {mut, name = "p"} :(tuple<!nadyaCore.string, i32>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %5 = arith.constant 2 : i32
    %6 = arith.constant 3 : i32
    %7 = nadyaCore.blank :() -> tuple<i32, i32>
    %8 = nadyaCore.insert %7, %5 {index = 0 : i64} :(tuple<i32, i32>, i32) -> tuple<i32, i32>
    %9 = nadyaCore.insert %8, %6 {index = 1 : i64} :(tuple<i32, i32>, i32) -> tuple<i32, i32>
    %q = nadyaCore.push %9 {name = "q"} :(tuple<i32, i32>) -> !nadyaCore.lvalue<tuple<i32, i32>>
    %10 = arith.constant 4 : i32
    %11 = nadyaCore.field %p {index = 1 : i64} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.lvalue<i32>
    nadyaCore.assign %11, %10 :(!nadyaCore.lvalue<i32>, i32) -> ()
    %12 = nadyaCore.borrow %q :(!nadyaCore.lvalue<tuple<i32, i32>>) -> !nadyaCore.ref<tuple<i32, i32>, "shared">
    %13 = nadyaCore.blank :() -> tuple<!nadyaCore.ref<tuple<i32, i32>, "shared">>
    %14 = nadyaCore.insert %13, %12 {index = 0 : i64} :(tuple<!nadyaCore.ref<tuple<i32, i32>, "shared">>, !nadyaCore.ref<tuple<i32, i32>, "shared">) -> tuple<!nadyaCore.ref<tuple<i32, i32>, "shared">>
    nadyaCore.print %14 :(tuple<!nadyaCore.ref<tuple<i32, i32>, "shared">>) -> ()
    %15 = nadyaCore.field %p {index = 0 : i64} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.lvalue<!nadyaCore.string>
    %16 = nadyaCore.move %15 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    func.return %16 : !nadyaCore.string
  }
}
// ----- gives -----
!tuple = tuple<!nadyaCore.ref<tuple<i32, i32>, "shared">>
module attributes {nadyaCore.stage = "split-structs"} {
  func.func private @f() -> !nadyaCore.string attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.text {value = "a"}
    %1 = arith.constant 1 : i32
    %p_0 = nadyaCore.push %0 {mut, name = "p.0"} : !nadyaCore.string
    %p_1 = nadyaCore.push %1 {mut, name = "p.1"} : i32
    %5 = arith.constant 2 : i32
    %6 = arith.constant 3 : i32
    %7 = nadyaCore.blank : tuple<i32, i32>
    %8 = nadyaCore.insert %7, %5 {index = 0 : i64} : tuple<i32, i32>, i32
    %9 = nadyaCore.insert %8, %6 {index = 1 : i64} : tuple<i32, i32>, i32
    %q = nadyaCore.push %9 {name = "q"} : tuple<i32, i32>
    %10 = arith.constant 4 : i32
    nadyaCore.assign %p_1, %10 : !nadyaCore.lvalue<i32>, i32
    %12 = nadyaCore.borrow %q : !nadyaCore.lvalue<tuple<i32, i32>>
    %13 = nadyaCore.blank : !tuple
    %14 = nadyaCore.insert %13, %12 {index = 0 : i64} : !tuple, !nadyaCore.ref<tuple<i32, i32>, "shared">
    nadyaCore.print %14 : !tuple
    %16 = nadyaCore.move %p_0 : !nadyaCore.lvalue<!nadyaCore.string>
    func.return %16 : !nadyaCore.string
  }
}
