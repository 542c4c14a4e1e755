// passes: convert-closures
// A closure that escapes, and a plain function.
module attributes {nadyaCore.stage = "wrap-exports"} {
  func.func private @one() -> i32 {
    %0 = arith.constant 1 : i32
    func.return %0 : i32
  }
  func.func private @make(%arg0: !nadyaCore.string) -> tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">> {
    %s = nadyaCore.push %arg0 {name = "s", origin = "parameter"} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %0 = nadyaCore.move %s :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %1 = nadyaCore.blank :() -> tuple<!nadyaCore.string>
    %2 = nadyaCore.insert %1, %0 {index = 0 : i64} :(tuple<!nadyaCore.string>, !nadyaCore.string) -> tuple<!nadyaCore.string>
    %3 = nadyaCore.closure %2 {callee = @make.lambda2} :(tuple<!nadyaCore.string>) -> !nadyaCore.fn<() -> index, "shared">
    %4 = nadyaCore.function {callee = @one} :() -> !nadyaCore.fn<() -> i32, "shared">
    %5 = nadyaCore.blank :() -> tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>
    %6 = nadyaCore.insert %5, %3 {index = 0 : i64} :(tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>, !nadyaCore.fn<() -> index, "shared">) -> tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>
    %7 = nadyaCore.insert %6, %4 {index = 1 : i64} :(tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>, !nadyaCore.fn<() -> i32, "shared">) -> tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>
    func.return %7 : tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>
  }
  func.func @nadya_main() -> i32 {
    %0 = nadyaCore.text {value = "a"} :() -> !nadyaCore.string
    %1 = func.call @make(%0) :(!nadyaCore.string) -> tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>
    %2 = nadyaCore.format %1 :(tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>) -> !nadyaCore.string
    nadyaCore.drop %1 :(tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>) -> ()
    nadyaCore.print %2 :(!nadyaCore.string) -> ()
    nadyaCore.drop %2 :(!nadyaCore.string) -> ()
    %3 = arith.constant 0 : i32
    func.return %3 : i32
  }
  func.func private @make.lambda2(%arg0: !nadyaCore.ref<tuple<!nadyaCore.string>, "shared">) -> index attributes {nadyaCore.captures = ["s"], nadyaCore.lambda} {
    %captures = nadyaCore.push %arg0 {name = "captures", origin = "captures"} :(!nadyaCore.ref<tuple<!nadyaCore.string>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string>, "shared">>
    %0 = nadyaCore.access %captures :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string>, "shared">>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string>>
    %1 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<!nadyaCore.string>>) -> !nadyaCore.lvalue<!nadyaCore.string>
    %2 = nadyaCore.dim %1 {axis = 0 : i64} :(!nadyaCore.lvalue<!nadyaCore.string>) -> index
    func.return %2 : index
  }
}
// ----- gives -----
!tuple = tuple<!nadyaCore.fn<() -> index, "shared">, !nadyaCore.fn<() -> i32, "shared">>
module attributes {nadyaCore.stage = "convert-closures"} {
  func.func private @one() -> i32 {
    %0 = arith.constant 1 : i32
    func.return %0 : i32
  }
  func.func private @make(%arg0: !nadyaCore.string) -> !tuple {
    %s = nadyaCore.push %arg0 {name = "s", origin = "parameter"} : !nadyaCore.string
    %0 = nadyaCore.move %s : !nadyaCore.lvalue<!nadyaCore.string>
    %1 = nadyaCore.blank : tuple<!nadyaCore.string>
    %2 = nadyaCore.insert %1, %0 {index = 0 : i64} : tuple<!nadyaCore.string>, !nadyaCore.string
    %bind = nadyaCore.bind %2 {code = @make.lambda2.code, drop = @make.lambda2.drop} : tuple<!nadyaCore.string> -> !nadyaCore.fn<() -> index, "shared">
    %function = nadyaCore.function {callee = @one.code, direct} : !nadyaCore.fn<() -> i32, "shared">
    %5 = nadyaCore.blank : !tuple
    %6 = nadyaCore.insert %5, %bind {index = 0 : i64} : !tuple, !nadyaCore.fn<() -> index, "shared">
    %7 = nadyaCore.insert %6, %function {index = 1 : i64} : !tuple, !nadyaCore.fn<() -> i32, "shared">
    func.return %7 : !tuple
  }
  func.func @nadya_main() -> i32 {
    %0 = nadyaCore.text {value = "a"}
    %1 = func.call @make(%0) : (!nadyaCore.string) -> !tuple
    %2 = nadyaCore.format %1 : !tuple
    nadyaCore.drop %1 : !tuple
    nadyaCore.print %2 : !nadyaCore.string
    nadyaCore.drop %2 : !nadyaCore.string
    %3 = arith.constant 0 : i32
    func.return %3 : i32
  }
  func.func private @make.lambda2(%arg0: !nadyaCore.ref<tuple<!nadyaCore.string>, "shared">) -> index attributes {nadyaCore.captures = ["s"], nadyaCore.lambda} {
    %captures = nadyaCore.push %arg0 {name = "captures", origin = "captures"} : !nadyaCore.ref<tuple<!nadyaCore.string>, "shared">
    %0 = nadyaCore.access %captures : !nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string>, "shared">>
    %1 = nadyaCore.field %0 {index = 0 : i64} : !nadyaCore.lvalue<tuple<!nadyaCore.string>> -> !nadyaCore.lvalue<!nadyaCore.string>
    %2 = nadyaCore.dim %1 {axis = 0 : i64} : !nadyaCore.lvalue<!nadyaCore.string>
    func.return %2 : index
  }
  func.func private @make.lambda2.code(%arg: !nadyaCore.ref<!nadyaCore.fn<() -> index, "shared">, "shared">) -> index {
    %captures = nadyaCore.captures %arg : !nadyaCore.ref<!nadyaCore.fn<() -> index, "shared">, "shared"> -> !nadyaCore.lvalue<tuple<!nadyaCore.string>>
    %captures_ref = nadyaCore.borrow %captures : !nadyaCore.lvalue<tuple<!nadyaCore.string>>
    %lambda2 = func.call @make.lambda2(%captures_ref) {nadyaCore.tail} : (!nadyaCore.ref<tuple<!nadyaCore.string>, "shared">) -> index
    func.return %lambda2 : index
  }
  func.func private @make.lambda2.drop(%arg: !nadyaCore.ref<tuple<!nadyaCore.string>, "mut">) {
    %arg_target = nadyaCore.access %arg : !nadyaCore.ref<tuple<!nadyaCore.string>, "mut">
    nadyaCore.drop %arg_target : !nadyaCore.lvalue<tuple<!nadyaCore.string>>
    func.return
  }
  func.func private @one.code(%arg: !nadyaCore.ref<!nadyaCore.fn<() -> i32, "shared">, "shared">) -> i32 {
    %one = func.call @one() {nadyaCore.tail} : () -> i32
    func.return %one : i32
  }
}
