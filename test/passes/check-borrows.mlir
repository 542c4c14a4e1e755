// passes: check-borrows
// With no scope ends, a borrow that leaves its owner's branch is still found.
func.func @conflict(%a: !nadyaCore.string) {
  %x = nadyaCore.push %a : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
  %r = nadyaCore.borrow %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "shared">
  %0 = nadyaCore.move %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string //~ borrow-conflict
  nadyaCore.print %r : (!nadyaCore.ref<!nadyaCore.string, "shared">) -> ()
  return
}
func.func @escape(%a: !nadyaCore.string, %other: !nadyaCore.ref<!nadyaCore.string, "shared">, %c: i1) {
  cf.cond_br %c, ^inner, ^join(%other : !nadyaCore.ref<!nadyaCore.string, "shared">)
^inner:
  %x = nadyaCore.push %a : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
  %r = nadyaCore.borrow %x : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.ref<!nadyaCore.string, "shared"> //~ borrow-outlives-owner
  cf.br ^join(%r : !nadyaCore.ref<!nadyaCore.string, "shared">)
^join(%either: !nadyaCore.ref<!nadyaCore.string, "shared">):
  nadyaCore.print %either : (!nadyaCore.ref<!nadyaCore.string, "shared">) -> ()
  return
}
