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
    %c = nadyaCore.push %arg0 {name = "c", origin = "parameter"} :(i1) -> !nadyaCore.lvalue<i1>
    %p = nadyaCore.push %arg1 {name = "p", origin = "parameter"} :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">>
    %0 = nadyaCore.access %p :(!nadyaCore.lvalue<!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "shared">>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %1 = nadyaCore.read %0 :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> tuple<!nadyaCore.string, i32>
    %2 = nadyaCore.push %1 {mut} :(tuple<!nadyaCore.string, i32>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %3 = nadyaCore.borrow %2 {mut} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">
    func.call @"own.(string, i32)"(%3) :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    %4 = nadyaCore.move %2 :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> tuple<!nadyaCore.string, i32>
    %q = nadyaCore.push %4 {mut, name = "q"} :(tuple<!nadyaCore.string, i32>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %5 = arith.constant true
    %q_live = nadyaCore.push %5 {mut, name = "q.live"} :(i1) -> !nadyaCore.lvalue<i1>
    %6 = nadyaCore.copy %c :(!nadyaCore.lvalue<i1>) -> i1
    cf.cond_br %6, ^bb1, ^bb2
  ^bb1:
    %7 = nadyaCore.move %q :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> tuple<!nadyaCore.string, i32>
    %8 = arith.constant false
    nadyaCore.assign %q_live, %8 {init} :(!nadyaCore.lvalue<i1>, i1) -> ()
    %9 = nadyaCore.push %7 {mut} :(tuple<!nadyaCore.string, i32>) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %10 = nadyaCore.borrow %9 {mut} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">
    func.call @"drop.(string, i32)"(%10) :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    cf.br ^bb3
  ^bb2:
    cf.br ^bb3
  ^bb3:
    %11 = nadyaCore.text {value = "b"} :() -> !nadyaCore.string
    %12 = arith.constant 1 : i32
    %13 = nadyaCore.blank :() -> tuple<!nadyaCore.string, i32>
    %14 = nadyaCore.insert %13, %11 {index = 0 : i64} :(tuple<!nadyaCore.string, i32>, !nadyaCore.string) -> tuple<!nadyaCore.string, i32>
    %15 = nadyaCore.insert %14, %12 {index = 1 : i64} :(tuple<!nadyaCore.string, i32>, i32) -> tuple<!nadyaCore.string, i32>
    %16 = nadyaCore.copy %q_live :(!nadyaCore.lvalue<i1>) -> i1
    cf.cond_br %16, ^bb4, ^bb5
  ^bb4:
    %17 = nadyaCore.borrow %q {mut} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">
    func.call @"drop.(string, i32)"(%17) :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    cf.br ^bb6
  ^bb5:
    cf.br ^bb6
  ^bb6:
    %18 = arith.constant false
    nadyaCore.assign %q_live, %18 {init} :(!nadyaCore.lvalue<i1>, i1) -> ()
    nadyaCore.assign %q, %15 {init} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>, tuple<!nadyaCore.string, i32>) -> ()
    %19 = arith.constant true
    nadyaCore.assign %q_live, %19 {init} :(!nadyaCore.lvalue<i1>, i1) -> ()
    %20 = nadyaCore.borrow %q {mut} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">
    func.call @"drop.(string, i32)"(%20) :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> ()
    %21 = arith.constant false
    nadyaCore.assign %q_live, %21 {init} :(!nadyaCore.lvalue<i1>, i1) -> ()
    func.return
  }
  func.func private @"own.(string, i32)"(%arg0: !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) attributes {nadyaCore.library} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %1 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.detach %1 :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    func.return
  }
  func.func private @"drop.(string, i32)"(%arg0: !nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) attributes {nadyaCore.library} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<!nadyaCore.string, i32>, "mut">) -> !nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>
    %1 = nadyaCore.field %0 {index = 0 : i64} :(!nadyaCore.lvalue<tuple<!nadyaCore.string, i32>>) -> !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.release %1 :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    func.return
  }
}
