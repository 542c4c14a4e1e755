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
    %p = nadyaCore.push %arg0 {name = "p", origin = "parameter"} : !nadyaCore.ref<tuple<i32, i1>, "shared">
    %0 = nadyaCore.access %p : !nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>
    %1 = nadyaCore.copy %0 : !nadyaCore.lvalue<tuple<i32, i1>>
    %text = nadyaCore.text {value = ""}
    %temporary = nadyaCore.push %text {mut} : !nadyaCore.string
    %temporary.1 = nadyaCore.push %1 {mut} : tuple<i32, i1>
    %temporary_ref = nadyaCore.borrow %temporary {mut} : !nadyaCore.lvalue<!nadyaCore.string>
    %temporary_ref.1 = nadyaCore.borrow %temporary.1 : !nadyaCore.lvalue<tuple<i32, i1>>
    func.call @"format.(i32, bool)"(%temporary_ref, %temporary_ref.1) : (!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<tuple<i32, i1>, "shared">) -> ()
    %temporary_moved = nadyaCore.move %temporary : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.print %temporary_moved : !nadyaCore.string
    nadyaCore.release %temporary : !nadyaCore.lvalue<!nadyaCore.string>
    %2 = nadyaCore.access %p : !nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>
    %3 = nadyaCore.copy %2 : !nadyaCore.lvalue<tuple<i32, i1>>
    %4 = nadyaCore.access %p : !nadyaCore.lvalue<!nadyaCore.ref<tuple<i32, i1>, "shared">>
    %5 = nadyaCore.copy %4 : !nadyaCore.lvalue<tuple<i32, i1>>
    %temporary.2 = nadyaCore.push %3 {mut} : tuple<i32, i1>
    %temporary.3 = nadyaCore.push %5 {mut} : tuple<i32, i1>
    %temporary_ref.2 = nadyaCore.borrow %temporary.2 : !nadyaCore.lvalue<tuple<i32, i1>>
    %temporary_ref.3 = nadyaCore.borrow %temporary.3 : !nadyaCore.lvalue<tuple<i32, i1>>
    %_i32__bool_ = func.call @"compare.(i32, bool)"(%temporary_ref.2, %temporary_ref.3) : (!nadyaCore.ref<tuple<i32, i1>, "shared">, !nadyaCore.ref<tuple<i32, i1>, "shared">) -> i32
    %7 = arith.constant 0 : i32
    %8 = arith.cmpi slt, %_i32__bool_, %7 : i32
    %text.1 = nadyaCore.text {value = ""}
    %temporary.4 = nadyaCore.push %text.1 {mut} : !nadyaCore.string
    %temporary.5 = nadyaCore.push %8 {mut} : i1
    %temporary_ref.4 = nadyaCore.borrow %temporary.4 {mut} : !nadyaCore.lvalue<!nadyaCore.string>
    %temporary_ref.5 = nadyaCore.borrow %temporary.5 : !nadyaCore.lvalue<i1>
    %c98 = arith.constant 98 : i32
    %c1 = arith.constant 1 : index
    func.call @"runtime.nadya_text_scalar.&mut string.&bool.i32.index"(%temporary_ref.4, %temporary_ref.5, %c98, %c1) : (!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i1, "shared">, i32, index) -> ()
    %temporary_moved.1 = nadyaCore.move %temporary.4 : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.print %temporary_moved.1 : !nadyaCore.string
    nadyaCore.release %temporary.4 : !nadyaCore.lvalue<!nadyaCore.string>
    func.return
  }
  func.func private @"format.(i32, bool)"(%arg: !nadyaCore.ref<!nadyaCore.string, "mut">, %arg.1: !nadyaCore.ref<tuple<i32, i1>, "shared">) attributes {nadyaCore.library} {
    %arg_target = nadyaCore.access %arg : !nadyaCore.ref<!nadyaCore.string, "mut">
    %arg_target.1 = nadyaCore.access %arg.1 : !nadyaCore.ref<tuple<i32, i1>, "shared">
    %arg_moved = nadyaCore.move %arg_target : !nadyaCore.lvalue<!nadyaCore.string>
    %text = nadyaCore.text {static, value = "("}
    %joined = nadyaCore.concat %arg_moved, %text : !nadyaCore.string, !nadyaCore.string
    nadyaCore.assign %arg_target, %joined {init} : !nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string
    %arg_0 = nadyaCore.field %arg_target.1 {index = 0 : i64} : !nadyaCore.lvalue<tuple<i32, i1>> -> !nadyaCore.lvalue<i32>
    %arg_ref = nadyaCore.borrow %arg_target {mut} : !nadyaCore.lvalue<!nadyaCore.string>
    %arg_0_ref = nadyaCore.borrow %arg_0 : !nadyaCore.lvalue<i32>
    %c105 = arith.constant 105 : i32
    %c4 = arith.constant 4 : index
    func.call @"runtime.nadya_text_scalar.&mut string.&i32.i32.index"(%arg_ref, %arg_0_ref, %c105, %c4) : (!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i32, "shared">, i32, index) -> ()
    %arg_moved.1 = nadyaCore.move %arg_target : !nadyaCore.lvalue<!nadyaCore.string>
    %text.1 = nadyaCore.text {static, value = ", "}
    %joined.1 = nadyaCore.concat %arg_moved.1, %text.1 : !nadyaCore.string, !nadyaCore.string
    nadyaCore.assign %arg_target, %joined.1 {init} : !nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string
    %arg_1 = nadyaCore.field %arg_target.1 {index = 1 : i64} : !nadyaCore.lvalue<tuple<i32, i1>> -> !nadyaCore.lvalue<i1>
    %arg_ref.1 = nadyaCore.borrow %arg_target {mut} : !nadyaCore.lvalue<!nadyaCore.string>
    %arg_1_ref = nadyaCore.borrow %arg_1 : !nadyaCore.lvalue<i1>
    %c98 = arith.constant 98 : i32
    %c1 = arith.constant 1 : index
    func.call @"runtime.nadya_text_scalar.&mut string.&bool.i32.index"(%arg_ref.1, %arg_1_ref, %c98, %c1) : (!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i1, "shared">, i32, index) -> ()
    %arg_moved.2 = nadyaCore.move %arg_target : !nadyaCore.lvalue<!nadyaCore.string>
    %text.2 = nadyaCore.text {static, value = ")"}
    %joined.2 = nadyaCore.concat %arg_moved.2, %text.2 : !nadyaCore.string, !nadyaCore.string
    nadyaCore.assign %arg_target, %joined.2 {init} : !nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string
    func.return
  }
  func.func private @"compare.(i32, bool)"(%arg: !nadyaCore.ref<tuple<i32, i1>, "shared">, %arg.1: !nadyaCore.ref<tuple<i32, i1>, "shared">) -> i32 attributes {nadyaCore.library} {
    %arg_target = nadyaCore.access %arg : !nadyaCore.ref<tuple<i32, i1>, "shared">
    %arg_target.1 = nadyaCore.access %arg.1 : !nadyaCore.ref<tuple<i32, i1>, "shared">
    %c0 = arith.constant 0 : i32
    %cmpi = arith.cmpi eq, %c0, %c0 : i32
    %if = scf.if %cmpi -> (i32) {
      %arg_0 = nadyaCore.field %arg_target {index = 0 : i64} : !nadyaCore.lvalue<tuple<i32, i1>> -> !nadyaCore.lvalue<i32>
      %arg_0.1 = nadyaCore.field %arg_target.1 {index = 0 : i64} : !nadyaCore.lvalue<tuple<i32, i1>> -> !nadyaCore.lvalue<i32>
      %arg_0_copied = nadyaCore.copy %arg_0 : !nadyaCore.lvalue<i32>
      %arg_0_copied.1 = nadyaCore.copy %arg_0.1 : !nadyaCore.lvalue<i32>
      %c2 = arith.constant 2 : i32
      %cmpi.1 = arith.cmpi slt, %arg_0_copied, %arg_0_copied.1 : i32
      %c_1 = arith.constant -1 : i32
      %select = arith.select %cmpi.1, %c_1, %c2 : i32
      %cmpi.2 = arith.cmpi eq, %arg_0_copied, %arg_0_copied.1 : i32
      %c0.1 = arith.constant 0 : i32
      %select.1 = arith.select %cmpi.2, %c0.1, %select : i32
      %cmpi.3 = arith.cmpi sgt, %arg_0_copied, %arg_0_copied.1 : i32
      %c1 = arith.constant 1 : i32
      %select.2 = arith.select %cmpi.3, %c1, %select.1 : i32
      scf.yield %select.2 : i32
    } else {
      scf.yield %c0 : i32
    }
    %cmpi.4 = arith.cmpi eq, %if, %c0 : i32
    %if.1 = scf.if %cmpi.4 -> (i32) {
      %arg_1 = nadyaCore.field %arg_target {index = 1 : i64} : !nadyaCore.lvalue<tuple<i32, i1>> -> !nadyaCore.lvalue<i1>
      %arg_1.1 = nadyaCore.field %arg_target.1 {index = 1 : i64} : !nadyaCore.lvalue<tuple<i32, i1>> -> !nadyaCore.lvalue<i1>
      %arg_1_copied = nadyaCore.copy %arg_1 : !nadyaCore.lvalue<i1>
      %arg_1_copied.1 = nadyaCore.copy %arg_1.1 : !nadyaCore.lvalue<i1>
      %c2.1 = arith.constant 2 : i32
      %cmpi.5 = arith.cmpi ult, %arg_1_copied, %arg_1_copied.1 : i1
      %c_1.1 = arith.constant -1 : i32
      %select.3 = arith.select %cmpi.5, %c_1.1, %c2.1 : i32
      %cmpi.6 = arith.cmpi eq, %arg_1_copied, %arg_1_copied.1 : i1
      %c0.2 = arith.constant 0 : i32
      %select.4 = arith.select %cmpi.6, %c0.2, %select.3 : i32
      %cmpi.7 = arith.cmpi ugt, %arg_1_copied, %arg_1_copied.1 : i1
      %c1.1 = arith.constant 1 : i32
      %select.5 = arith.select %cmpi.7, %c1.1, %select.4 : i32
      scf.yield %select.5 : i32
    } else {
      scf.yield %if : i32
    }
    func.return %if.1 : i32
  }
  func.func private @"runtime.nadya_text_scalar.&mut string.&bool.i32.index"(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i1, "shared">, i32, index) attributes {nadyaCore.extern = "nadya_text_scalar"}
  func.func private @"runtime.nadya_text_scalar.&mut string.&i32.i32.index"(!nadyaCore.ref<!nadyaCore.string, "mut">, !nadyaCore.ref<i32, "shared">, i32, index) attributes {nadyaCore.extern = "nadya_text_scalar"}
}
