// passes: check-moves
// An SSA value is moved like a variable. Passing it along one edge leaves it whole on the other.
func.func @f(%a: !nadyaCore.string, %c: i1) {
  cf.cond_br %c, ^taken(%a : !nadyaCore.string), ^other
^taken(%b: !nadyaCore.string):
  nadyaCore.print %a : (!nadyaCore.string) -> () //~ use-after-move
  return
^other:
  nadyaCore.print %a : (!nadyaCore.string) -> ()
  return
}
