// passes:
module attributes {nadyaCore.stage = "simplify"} {
  func.func @f(%t: !nadyaCore.ref<tensor<?xindex>, "mut">, %n: index) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %all = nadyaCore.access %t : (!nadyaCore.ref<tensor<?xindex>, "mut">) -> !nadyaCore.lvalue<tensor<?xindex>>
    cf.br ^head(%zero : index)
  ^head(%i: index):
    %more = arith.cmpi slt, %i, %n : index
    cf.cond_br %more, ^body, ^exit {nadyaCore.loop, nadyaCore.parallel}
  ^body:
    %next = arith.addi %i, %one : index
    %other = nadyaCore.element %all, %next : (!nadyaCore.lvalue<tensor<?xindex>>, index) -> !nadyaCore.lvalue<index>
    %x = nadyaCore.copy %other : (!nadyaCore.lvalue<index>) -> index //~ data-race
    %own = nadyaCore.element %all, %i : (!nadyaCore.lvalue<tensor<?xindex>>, index) -> !nadyaCore.lvalue<index>
    nadyaCore.assign %own, %x : (!nadyaCore.lvalue<index>, index) -> ()
    cf.br ^head(%next : index)
  ^exit:
    return
  }
}
