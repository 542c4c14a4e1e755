// passes: elide-copies
// The copy outlives its source, whose drop takes the later position.
module attributes {nadyaCore.stage = "simplify"} {
  func.func private @T.drop(%arg0: !nadyaCore.ref<!nadyaCore.struct<"T">, "mut">) {
    func.return
  }
  nadyaCore.type {copyable, drop = @T.drop, field_names = ["n"], fields = [i32], name = "T"} :() -> ()
  func.func private @f() attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1 : i32
    %1 = nadyaCore.blank :() -> !nadyaCore.struct<"T">
    %2 = nadyaCore.insert %1, %0 {index = 0 : i64} :(!nadyaCore.struct<"T">, i32) -> !nadyaCore.struct<"T">
    %a = nadyaCore.push %2 {name = "a"} :(!nadyaCore.struct<"T">) -> !nadyaCore.lvalue<!nadyaCore.struct<"T">>
    %3 = nadyaCore.copy %a :(!nadyaCore.lvalue<!nadyaCore.struct<"T">>) -> !nadyaCore.struct<"T">
    %b = nadyaCore.push %3 {name = "b"} :(!nadyaCore.struct<"T">) -> !nadyaCore.lvalue<!nadyaCore.struct<"T">>
    %4 = nadyaCore.field %a {index = 0 : i64} :(!nadyaCore.lvalue<!nadyaCore.struct<"T">>) -> !nadyaCore.lvalue<i32>
    %5 = nadyaCore.copy %4 :(!nadyaCore.lvalue<i32>) -> i32
    nadyaCore.drop %a :(!nadyaCore.lvalue<!nadyaCore.struct<"T">>) -> ()
    nadyaCore.print %5 :(i32) -> ()
    %6 = nadyaCore.field %b {index = 0 : i64} :(!nadyaCore.lvalue<!nadyaCore.struct<"T">>) -> !nadyaCore.lvalue<i32>
    %7 = nadyaCore.copy %6 :(!nadyaCore.lvalue<i32>) -> i32
    nadyaCore.drop %b :(!nadyaCore.lvalue<!nadyaCore.struct<"T">>) -> ()
    nadyaCore.print %7 :(i32) -> ()
    func.return
  }
}
// ----- gives -----
!T = !nadyaCore.struct<"T">
module attributes {nadyaCore.stage = "elide-copies"} {
  func.func private @T.drop(%arg0: !nadyaCore.ref<!T, "mut">) {
    func.return
  }
  nadyaCore.type {copyable, drop = @T.drop, field_names = ["n"], fields = [i32], name = "T"}
  func.func private @f() attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1 : i32
    %1 = nadyaCore.blank : !T
    %2 = nadyaCore.insert %1, %0 {index = 0 : i64} : !T, i32
    %a = nadyaCore.push %2 {name = "a"} : !T
    %4 = nadyaCore.field %a {index = 0 : i64} : !nadyaCore.lvalue<!T> -> !nadyaCore.lvalue<i32>
    %5 = nadyaCore.copy %4 : !nadyaCore.lvalue<i32>
    nadyaCore.print %5 : i32
    %6 = nadyaCore.field %a {index = 0 : i64} : !nadyaCore.lvalue<!T> -> !nadyaCore.lvalue<i32>
    %7 = nadyaCore.copy %6 : !nadyaCore.lvalue<i32>
    nadyaCore.drop %a : !nadyaCore.lvalue<!T>
    nadyaCore.print %7 : i32
    func.return
  }
}
