// passes: insert-drops
// A drop after the last use, one on the other branch, and a conditional one before a refill.
module attributes {nadyaCore.stage = "check-shapes"} {
  func.func private @f(%arg0: i1) attributes {nadyaCore.extern = "f"} {
    %c = nadyaCore.push %arg0 {name = "c", origin = "parameter"} :(i1) -> !nadyaCore.lvalue<i1>
    %0 = nadyaCore.text {value = "a"} :() -> !nadyaCore.string
    %a = nadyaCore.push %0 {name = "a"} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %1 = nadyaCore.text {value = "b"} :() -> !nadyaCore.string
    %b = nadyaCore.push %1 {mut, name = "b"} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %2 = nadyaCore.copy %c :(!nadyaCore.lvalue<i1>) -> i1
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    %3 = nadyaCore.borrow %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "shared">
    %4 = nadyaCore.access %3 :(!nadyaCore.ref<!nadyaCore.string, "shared">) -> !nadyaCore.lvalue<!nadyaCore.string>
    %5 = nadyaCore.read %4 :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.print %5 :(!nadyaCore.string) -> ()
    %6 = nadyaCore.move %b :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.drop %6 :(!nadyaCore.string) -> ()
    cf.br ^bb3
  ^bb2:
    cf.br ^bb3
  ^bb3:
    %7 = nadyaCore.text {value = "c"} :() -> !nadyaCore.string
    nadyaCore.assign %b, %7 :(!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> ()
    nadyaCore.scope_end %a {depth = 1 : i64} :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "insert-drops"} {
  func.func private @f(%arg0: i1) attributes {nadyaCore.extern = "f"} {
    %c = nadyaCore.push %arg0 {name = "c", origin = "parameter"} : i1
    %0 = nadyaCore.text {value = "a"}
    %a = nadyaCore.push %0 {name = "a"} : !nadyaCore.string
    %1 = nadyaCore.text {value = "b"}
    %b = nadyaCore.push %1 {mut, name = "b"} : !nadyaCore.string
    %2 = nadyaCore.copy %c : !nadyaCore.lvalue<i1>
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    %3 = nadyaCore.borrow %a : !nadyaCore.lvalue<!nadyaCore.string>
    %4 = nadyaCore.access %3 : !nadyaCore.ref<!nadyaCore.string, "shared">
    %5 = nadyaCore.read %4 : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.print %5 : !nadyaCore.string
    nadyaCore.drop %a : !nadyaCore.lvalue<!nadyaCore.string>
    %6 = nadyaCore.move %b : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.drop %6 : !nadyaCore.string
    cf.br ^bb3
  ^bb2:
    nadyaCore.drop %a : !nadyaCore.lvalue<!nadyaCore.string>
    cf.br ^bb3
  ^bb3:
    %7 = nadyaCore.text {value = "c"}
    nadyaCore.drop %b {conditional} : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.assign %b, %7 {init} : !nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string
    nadyaCore.drop %b : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.scope_end %a {depth = 1 : i64} : !nadyaCore.lvalue<!nadyaCore.string>
    func.return
  }
}
