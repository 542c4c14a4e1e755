// A result holds the borrows that its op's regions use.
!s = !nadyaCore.string
func.func @f(%s: !s) {
  %x = nadyaCore.push %s {name = "x"} : (!s) -> !nadyaCore.lvalue<!s>
  %b = nadyaCore.borrow %x : (!nadyaCore.lvalue<!s>) -> !nadyaCore.ref<!s, "shared">
  %f = "my.lambda"() ({
    nadyaCore.print %b : (!nadyaCore.ref<!s, "shared">) -> ()
    "my.end"() : () -> ()
  }) : () -> !my.fn
  %m = nadyaCore.move %x : (!nadyaCore.lvalue<!s>) -> !s //~ borrow-conflict
  "my.call"(%f) : (!my.fn) -> ()
  return
}
