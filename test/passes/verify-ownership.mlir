// passes:
// IR that claims to have its drops, broken by hand.
module attributes {nadyaCore.stage = "insert-drops"} {
  func.func @drop_removed(%a: !nadyaCore.string, %c: i1) {
    %x = nadyaCore.push %a : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    cf.cond_br %c, ^drops, ^join
  ^drops:
    nadyaCore.drop %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    cf.br ^join
  ^join:
    return //~ invalid-ownership
  }
  func.func @drop_doubled(%a: !nadyaCore.string) {
    nadyaCore.drop %a : (!nadyaCore.string) -> ()
    nadyaCore.drop %a : (!nadyaCore.string) -> () //~ invalid-ownership
    return
  }
  func.func @used_after_move(%a: !nadyaCore.string) -> !nadyaCore.string {
    %x = nadyaCore.push %a : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %0 = nadyaCore.move %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    %1 = nadyaCore.dim %x {axis = 0 : i64} : (!nadyaCore.lvalue<!nadyaCore.string>) -> index //~ invalid-ownership
    return %0 : !nadyaCore.string
  }
  func.func @dangling(%a: !nadyaCore.string) {
    %x = nadyaCore.push %a : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    %0 = nadyaCore.read %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string
    nadyaCore.drop %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    nadyaCore.print %0 : (!nadyaCore.string) -> () //~ invalid-ownership
    return
  }
  func.func @overwritten(%a: !nadyaCore.string, %b: !nadyaCore.string) {
    %x = nadyaCore.push %a {mut} : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
    nadyaCore.assign %x, %b {init} : (!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> () //~ invalid-ownership
    nadyaCore.drop %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> ()
    return
  }
  func.func @leaked_in_a_loop() {
    cf.br ^again
  ^again:
    %0 = nadyaCore.text {value = "a"} : () -> !nadyaCore.string //~ invalid-ownership
    cf.br ^again
  }
}
