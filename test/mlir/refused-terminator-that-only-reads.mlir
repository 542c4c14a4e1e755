// No drop can follow a terminator.
func.func @f(%s: !nadyaCore.string) {
  "my.end"(%s) {nadyaCore.reads = array<i64: 0>} : (!nadyaCore.string) -> () //~ invalid-ir
}
