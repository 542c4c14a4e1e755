// passes: check-places
func.func @f(%a: !nadyaCore.string, %b: !nadyaCore.string, %r: !nadyaCore.ref<!nadyaCore.string, "shared">) {
  %x = nadyaCore.push %a {name = "x"} : (!nadyaCore.string) -> !nadyaCore.lvalue<!nadyaCore.string>
  nadyaCore.assign %x, %b : (!nadyaCore.lvalue<!nadyaCore.string>, !nadyaCore.string) -> () //~ immutable
  %0 = nadyaCore.access %r : (!nadyaCore.ref<!nadyaCore.string, "shared">) -> !nadyaCore.lvalue<!nadyaCore.string>
  %1 = nadyaCore.move %0 : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string //~ move-out-of-borrow
  return
}
