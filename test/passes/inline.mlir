// passes: inline
// The function of strings is inlined, and the one of numbers is left to LLVM.
module attributes {nadyaCore.stage = "elide-copies"} {
  func.func private @twice(%arg0: !nadyaCore.string) -> !nadyaCore.string {
    %0 = nadyaCore.text {value = "!"} :() -> !nadyaCore.string
    %1 = nadyaCore.concat %arg0, %0 :(!nadyaCore.string, !nadyaCore.string) -> !nadyaCore.string
    nadyaCore.drop %0 :(!nadyaCore.string) -> ()
    func.return %1 : !nadyaCore.string
  }
  func.func private @next(%arg0: i32) -> i32 {
    %0 = arith.constant 1 : i32
    %1 = arith.addi %arg0, %0 : i32
    func.return %1 : i32
  }
  func.func private @f() attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.text {value = "a"} :() -> !nadyaCore.string
    %1 = func.call @twice(%0) :(!nadyaCore.string) -> !nadyaCore.string
    nadyaCore.print %1 :(!nadyaCore.string) -> ()
    nadyaCore.drop %1 :(!nadyaCore.string) -> ()
    %2 = arith.constant 1 : i32
    %3 = func.call @next(%2) :(i32) -> i32
    nadyaCore.print %3 :(i32) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "inline"} {
  func.func private @next(%arg0: i32) -> i32 {
    %0 = arith.constant 1 : i32
    %1 = arith.addi %arg0, %0 : i32
    func.return %1 : i32
  }
  func.func private @f() attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.text {value = "a"}
    %4 = nadyaCore.text {value = "!"}
    %1 = nadyaCore.concat %0, %4 : !nadyaCore.string, !nadyaCore.string
    nadyaCore.drop %4 : !nadyaCore.string
    nadyaCore.print %1 : !nadyaCore.string
    nadyaCore.drop %1 : !nadyaCore.string
    %2 = arith.constant 1 : i32
    %3 = func.call @next(%2) : (i32) -> i32
    nadyaCore.print %3 : i32
    func.return
  }
}
