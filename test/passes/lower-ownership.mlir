// passes: lower-ownership
// Glue for a tuple, and a flag for the conditional drop.
module attributes {nadyaCore.stage = "lower-tensors"} {
  func.func private @f(%arg0: i1, %arg1: !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">) attributes {nadyaCore.extern = "f"} {
    %c = nadyaCore.push %arg0 {name = "c", origin = "parameter"} :(i1) -> !nadyaCore.lvalue<i1>
    %p = nadyaCore.push %arg1 {name = "p", origin = "parameter"} :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">>
    %0 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %1 = nadyaCore.copy %0 :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> tuple<!nadyaCore.string, i32>
    %q = nadyaCore.push %1 {mut, name = "q"} :(tuple<!nadyaCore.string, i32>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %2 = nadyaCore.copy %c :(!nadyaCore.lvalue<i1>) -> i1
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    %3 = nadyaCore.move %q :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> tuple<!nadyaCore.string, i32>
    nadyaCore.drop %3 :(tuple<!nadyaCore.string, i32>) -> ()
    cf.br ^bb3
  ^bb2:
    cf.br ^bb3
  ^bb3:
    %4 = nadyaCore.text {value = "b"} :() -> !nadyaCore.string
    %5 = arith.constant 1 : i32
    %6 = nadyaCore.blank :() -> tuple<!nadyaCore.string, i32>
    %7 = nadyaCore.insert %6, %4 {index = 0 : i64} :(tuple<!nadyaCore.string, i32>, !nadyaCore.string) -> tuple<!nadyaCore.string, i32>
    %8 = nadyaCore.insert %7, %5 {index = 1 : i64} :(tuple<!nadyaCore.string, i32>, i32) -> tuple<!nadyaCore.string, i32>
    nadyaCore.drop %q {conditional} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> ()
    nadyaCore.assign %q, %8 {init} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>, tuple<!nadyaCore.string, i32>) -> ()
    nadyaCore.drop %q :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "lower-ownership"} {
  func.func private @f(%arg0: i1, %arg1: !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">) attributes {nadyaCore.extern = "f"} {
    %c = nadyaCore.push %arg0 {name = "c", origin = "parameter"} : i1
    %p = nadyaCore.push %arg1 {name = "p", origin = "parameter"} : !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">
    %0 = nadyaCore.access %p : !nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">>
    %p_shown = nadyaCore.read %0 : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %temporary = nadyaCore.push %p_shown {mut} : tuple<!nadyaCore.string, i32>
    %temporary_ref = nadyaCore.borrow %temporary {mut} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    func.call @"own.(string, i32)"(%temporary_ref) : (!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    %temporary_moved = nadyaCore.move %temporary : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %q = nadyaCore.push %temporary_moved {mut, name = "q"} : tuple<!nadyaCore.string, i32>
    %c1 = arith.constant true
    %q_live = nadyaCore.push %c1 {mut, name = "q.live"} : i1
    %2 = nadyaCore.copy %c : !nadyaCore.lvalue<i1>
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    %3 = nadyaCore.move %q : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %c0 = arith.constant false
    nadyaCore.assign %q_live, %c0 {init} : !nadyaCore.lvalue<i1>, i1
    %temporary.1 = nadyaCore.push %3 {mut} : tuple<!nadyaCore.string, i32>
    %temporary_ref.1 = nadyaCore.borrow %temporary.1 {mut} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    func.call @"drop.(string, i32)"(%temporary_ref.1) : (!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    cf.br ^bb3
  ^bb2:
    cf.br ^bb3
  ^bb3:
    %4 = nadyaCore.text {value = "b"}
    %5 = arith.constant 1 : i32
    %6 = nadyaCore.blank : tuple<!nadyaCore.string, i32>
    %7 = nadyaCore.insert %6, %4 {index = 0 : i64} : tuple<!nadyaCore.string, i32>, !nadyaCore.string
    %8 = nadyaCore.insert %7, %5 {index = 1 : i64} : tuple<!nadyaCore.string, i32>, i32
    %q_live_copied = nadyaCore.copy %q_live : !nadyaCore.lvalue<i1>
    scf.if %q_live_copied {
      %q_ref = nadyaCore.borrow %q {mut} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
      func.call @"drop.(string, i32)"(%q_ref) : (!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    }
    %c0.1 = arith.constant false
    nadyaCore.assign %q_live, %c0.1 {init} : !nadyaCore.lvalue<i1>, i1
    nadyaCore.assign %q, %8 {init} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>, tuple<!nadyaCore.string, i32>
    %c1.1 = arith.constant true
    nadyaCore.assign %q_live, %c1.1 {init} : !nadyaCore.lvalue<i1>, i1
    %q_ref.1 = nadyaCore.borrow %q {mut} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    func.call @"drop.(string, i32)"(%q_ref.1) : (!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    %c0.2 = arith.constant false
    nadyaCore.assign %q_live, %c0.2 {init} : !nadyaCore.lvalue<i1>, i1
    func.return
  }
  func.func private @"own.(string, i32)"(%arg: !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) attributes {nadyaCore.library} {
    %arg_target = nadyaCore.access %arg : !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">
    %arg_0 = nadyaCore.field %arg_target {index = 0 : i64} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>> -> !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.detach %arg_0 : !nadyaCore.lvalue<!nadyaCore.string>
    func.return
  }
  func.func private @"drop.(string, i32)"(%arg: !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) attributes {nadyaCore.library} {
    %arg_target = nadyaCore.access %arg : !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">
    %arg_0 = nadyaCore.field %arg_target {index = 0 : i64} : !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>> -> !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.release %arg_0 : !nadyaCore.lvalue<!nadyaCore.string>
    func.return
  }
}
