// passes: lower-text
module attributes {nadyaCore.stage = "lower-ownership"} {
  func.func private @f(%arg0: !nadyaCore.ref<tuple<i32, i1>, "shared">) attributes {nadyaCore.extern = "f"} {
    %p = nadyaCore.push %arg0 {name = "p", origin = "parameter"} :(!nadyaCore.ref<tuple<i32, i1>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>
    %0 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %1 = nadyaCore.copy %0 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> tuple<i32, i1>
    nadyaCore.print %1 :(tuple<i32, i1>) -> ()
    %2 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %3 = nadyaCore.copy %2 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> tuple<i32, i1>
    %4 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %5 = nadyaCore.copy %4 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> tuple<i32, i1>
    %6 = nadyaCore.compare %3, %5 :(tuple<i32, i1>, tuple<i32, i1>) -> i32
    %7 = arith.constant 0 : i32
    %8 = arith.cmpi slt, %6, %7 : i32
    nadyaCore.print %8 :(i1) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "lower-text"} {
  func.func private @f(%arg0: !nadyaCore.ref<tuple<i32, i1>, "shared">) attributes {nadyaCore.extern = "f"} {
    %p = nadyaCore.push %arg0 {name = "p", origin = "parameter"} :(!nadyaCore.ref<tuple<i32, i1>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>
    %0 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %1 = nadyaCore.copy %0 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> tuple<i32, i1>
    %2 = nadyaCore.text {value = ""} :() -> !nadyaCore.string
    %3 = nadyaCore.push %2 {mut} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %4 = nadyaCore.push %1 {mut} :(tuple<i32, i1>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %5 = nadyaCore.borrow %3 {mut} :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "mut">
    %6 = nadyaCore.borrow %4 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.ref<tuple<i32, i1>, "shared">
    func.call @"format.(i32, bool)"(%5, %6) :(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<tuple<i32, i1>, "shared">) -> ()
    %7 = nadyaCore.move %3 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.print %7 :(!nadyaCore.string) -> ()
    nadyaCore.release %3 :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    %8 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %9 = nadyaCore.copy %8 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> tuple<i32, i1>
    %10 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %11 = nadyaCore.copy %10 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> tuple<i32, i1>
    %12 = nadyaCore.push %9 {mut} :(tuple<i32, i1>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %13 = nadyaCore.push %11 {mut} :(tuple<i32, i1>) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %14 = nadyaCore.borrow %12 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.ref<tuple<i32, i1>, "shared">
    %15 = nadyaCore.borrow %13 :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.ref<tuple<i32, i1>, "shared">
    %16 = func.call @"compare.(i32, bool)"(%14, %15) :(!nadyaCore.ref<tuple<i32, i1>, "shared">, !nadyaCore.ref<tuple<i32, i1>, "shared">) -> i32
    %17 = arith.constant 0 : i32
    %18 = arith.cmpi slt, %16, %17 : i32
    %19 = nadyaCore.text {value = ""} :() -> !nadyaCore.string
    %20 = nadyaCore.push %19 {mut} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %21 = nadyaCore.push %18 {mut} :(i1) -> !nadyaCore.lvalue<i1>
    %22 = nadyaCore.borrow %20 {mut} :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "mut">
    %23 = nadyaCore.borrow %21 :(!nadyaCore.lvalue<i1>) -> !nadyaCore.ref<i1, "shared">
    %24 = arith.constant 98 : i32
    %25 = arith.constant 1 : index
    func.call @"runtime.nadya_text_scalar.&mut string.&bool.i32.index"(%22, %23, %24, %25) :(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i1, "shared">, i32, index) -> ()
    %26 = nadyaCore.move %20 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.print %26 :(!nadyaCore.string) -> ()
    nadyaCore.release %20 :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    func.return
  }
  func.func private @"format.(i32, bool)"(%arg0: !nadyaCore.ref<!nadyaCore.string, "mut">, %arg1: !nadyaCore.ref<tuple<i32, i1>, "shared">) attributes {nadyaCore.library} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<!nadyaCore.string, "mut">) -> !nadyaCore.lvalue<!nadyaCore.string>
    %1 = nadyaCore.access %arg1 :(!nadyaCore.ref<tuple<i32, i1>, "shared">) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %2 = nadyaCore.move %0 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %3 = nadyaCore.text {static, value = "("} :() -> !nadyaCore.string
    %4 = nadyaCore.concat %2, %3 :(!nadyaCore.string, !nadyaCore.string) -> !nadyaCore.string
    nadyaCore.assign %0, %4 {init} :(!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> ()
    %5 = nadyaCore.field %1 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.lvalue<i32>
    %6 = nadyaCore.borrow %0 {mut} :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "mut">
    %7 = nadyaCore.borrow %5 :(!nadyaCore.lvalue<i32>) -> !nadyaCore.ref<i32, "shared">
    %8 = arith.constant 105 : i32
    %9 = arith.constant 4 : index
    func.call @"runtime.nadya_text_scalar.&mut string.&i32.i32.index"(%6, %7, %8, %9) :(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i32, "shared">, i32, index) -> ()
    %10 = nadyaCore.move %0 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %11 = nadyaCore.text {static, value = ", "} :() -> !nadyaCore.string
    %12 = nadyaCore.concat %10, %11 :(!nadyaCore.string, !nadyaCore.string) -> !nadyaCore.string
    nadyaCore.assign %0, %12 {init} :(!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> ()
    %13 = nadyaCore.field %1 {index = 1 : i64} :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.lvalue<i1>
    %14 = nadyaCore.borrow %0 {mut} :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "mut">
    %15 = nadyaCore.borrow %13 :(!nadyaCore.lvalue<i1>) -> !nadyaCore.ref<i1, "shared">
    %16 = arith.constant 98 : i32
    %17 = arith.constant 1 : index
    func.call @"runtime.nadya_text_scalar.&mut string.&bool.i32.index"(%14, %15, %16, %17) :(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i1, "shared">, i32, index) -> ()
    %18 = nadyaCore.move %0 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %19 = nadyaCore.text {static, value = ")"} :() -> !nadyaCore.string
    %20 = nadyaCore.concat %18, %19 :(!nadyaCore.string, !nadyaCore.string) -> !nadyaCore.string
    nadyaCore.assign %0, %20 {init} :(!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> ()
    func.return
  }
  func.func private @"compare.(i32, bool)"(%arg0: !nadyaCore.ref<tuple<i32, i1>, "shared">, %arg1: !nadyaCore.ref<tuple<i32, i1>, "shared">) -> i32 attributes {nadyaCore.library} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<i32, i1>, "shared">) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %1 = nadyaCore.access %arg1 :(!nadyaCore.ref<tuple<i32, i1>, "shared">) -> !nadyaCore.lvalue<tuple<i32, i1>>
    %2 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.lvalue<i32>
    %3 = nadyaCore.field %1 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.lvalue<i32>
    %4 = nadyaCore.copy %2 :(!nadyaCore.lvalue<i32>) -> i32
    %5 = nadyaCore.copy %3 :(!nadyaCore.lvalue<i32>) -> i32
    %6 = arith.constant 2 : i32
    %7 = arith.cmpi slt, %4, %5 : i32
    %8 = arith.constant -1 : i32
    %9 = arith.select %7, %8, %6 : i32
    %10 = arith.cmpi eq, %4, %5 : i32
    %11 = arith.constant 0 : i32
    %12 = arith.select %10, %11, %9 : i32
    %13 = arith.cmpi sgt, %4, %5 : i32
    %14 = arith.constant 1 : i32
    %15 = arith.select %13, %14, %12 : i32
    %16 = arith.constant 0 : i32
    %17 = arith.cmpi ne, %15, %16 : i32
    cf.cond_br %17, ^bb1, ^bb2
  ^bb1:
    func.return %15 : i32
  ^bb2:
    %18 = nadyaCore.field %0 {index = 1 : i64} :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.lvalue<i1>
    %19 = nadyaCore.field %1 {index = 1 : i64} :(!nadyaCore.lvalue<tuple<i32, i1>>) -> !nadyaCore.lvalue<i1>
    %20 = nadyaCore.copy %18 :(!nadyaCore.lvalue<i1>) -> i1
    %21 = nadyaCore.copy %19 :(!nadyaCore.lvalue<i1>) -> i1
    %22 = arith.constant 2 : i32
    %23 = arith.cmpi ult, %20, %21 : i1
    %24 = arith.constant -1 : i32
    %25 = arith.select %23, %24, %22 : i32
    %26 = arith.cmpi eq, %20, %21 : i1
    %27 = arith.constant 0 : i32
    %28 = arith.select %26, %27, %25 : i32
    %29 = arith.cmpi ugt, %20, %21 : i1
    %30 = arith.constant 1 : i32
    %31 = arith.select %29, %30, %28 : i32
    %32 = arith.constant 0 : i32
    %33 = arith.cmpi ne, %31, %32 : i32
    cf.cond_br %33, ^bb3, ^bb4
  ^bb3:
    func.return %31 : i32
  ^bb4:
    %34 = arith.constant 0 : i32
    func.return %34 : i32
  }
  func.func private @"runtime.nadya_text_scalar.&mut string.&bool.i32.index"(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i1, "shared">, i32, index) attributes {nadyaCore.extern = "nadya_text_scalar"}
  func.func private @"runtime.nadya_text_scalar.&mut string.&i32.i32.index"(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i32, "shared">, i32, index) attributes {nadyaCore.extern = "nadya_text_scalar"}
}
