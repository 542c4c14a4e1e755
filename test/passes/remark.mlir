// passes: insert-drops, remark
func.func @f(%r: !nadyaCore.ref<!nadyaCore.string, "shared">) -> !nadyaCore.string {
  %0 = nadyaCore.access %r : (!nadyaCore.ref<!nadyaCore.string, "shared">) -> !nadyaCore.lvalue<!nadyaCore.string>
  %1 = nadyaCore.copy %0 : (!nadyaCore.lvalue<!nadyaCore.string>) -> !nadyaCore.string //~ remark copy
  return %1 : !nadyaCore.string
}
