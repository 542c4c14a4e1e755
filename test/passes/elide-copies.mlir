// passes: elide-copies
// A copy that is read, one that is a last use, and one that must stay.
module attributes {nadyaCore.stage = "simplify"} {
  func.func private @f() -> !nadyaCore.string attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.text {value = "a"} :() -> !nadyaCore.string
    %a = nadyaCore.push %0 {mut, name = "a"} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %1 = nadyaCore.copy %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.print %1 :(!nadyaCore.string) -> ()
    nadyaCore.drop %1 :(!nadyaCore.string) -> ()
    %2 = nadyaCore.copy %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %b = nadyaCore.push %2 {name = "b"} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %3 = nadyaCore.text {value = "c"} :() -> !nadyaCore.string
    nadyaCore.assign %a, %3 :(!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> ()
    %4 = nadyaCore.copy %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %c = nadyaCore.push %4 {name = "c"} :(!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %5 = nadyaCore.copy %c :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.drop %c :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    %6 = nadyaCore.copy %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %7 = nadyaCore.concat %5, %6 :(!nadyaCore.string, !nadyaCore.string) -> !nadyaCore.string
    nadyaCore.drop %6 :(!nadyaCore.string) -> ()
    nadyaCore.assign %a, %7 :(!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> ()
    %8 = nadyaCore.copy %b :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.drop %b :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    %9 = nadyaCore.copy %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.drop %a :(!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    %10 = nadyaCore.concat %8, %9 :(!nadyaCore.string, !nadyaCore.string) -> !nadyaCore.string
    nadyaCore.drop %9 :(!nadyaCore.string) -> ()
    func.return %10 : !nadyaCore.string
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "elide-copies"} {
  func.func private @f() -> !nadyaCore.string attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.text {value = "a"}
    %a = nadyaCore.push %0 {mut, name = "a"} : !nadyaCore.string
    %a_shown = nadyaCore.read %a : !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.print %a_shown : !nadyaCore.string
    %3 = nadyaCore.text {value = "c"}
    %a_moved = nadyaCore.move %a : !nadyaCore.lvalue<!nadyaCore.string>
    %b = nadyaCore.push %a_moved {name = "b"} : !nadyaCore.string
    nadyaCore.assign %a, %3 {init} : !nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string
    %a_shown.1 = nadyaCore.read %a : !nadyaCore.lvalue<!nadyaCore.string>
    %5 = nadyaCore.copy %a : !nadyaCore.lvalue<!nadyaCore.string>
    %7 = nadyaCore.concat %5, %a_shown.1 : !nadyaCore.string, !nadyaCore.string
    nadyaCore.assign %a, %7 : !nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string
    %b_moved = nadyaCore.move %b : !nadyaCore.lvalue<!nadyaCore.string>
    %a_shown.2 = nadyaCore.read %a : !nadyaCore.lvalue<!nadyaCore.string>
    %10 = nadyaCore.concat %b_moved, %a_shown.2 : !nadyaCore.string, !nadyaCore.string
    nadyaCore.drop %a : !nadyaCore.lvalue<!nadyaCore.string>
    func.return %10 : !nadyaCore.string
  }
}
