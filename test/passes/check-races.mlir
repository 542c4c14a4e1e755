// passes: check-races
func.func @f(%n: index) {
  %last = nadyaCore.push %n {mut} : (index) -> !nadyaCore.lvalue<index>
  %one = arith.constant 1 : index
  cf.br ^header(%one : index)
^header(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^exit {nadyaCore.loop, nadyaCore.parallel}
^body:
  nadyaCore.assign %last, %i : (!nadyaCore.lvalue<index>, index) -> () //~ data-race
  %next = arith.addi %i, %one : index
  cf.br ^header(%next : index)
^exit:
  return
}
