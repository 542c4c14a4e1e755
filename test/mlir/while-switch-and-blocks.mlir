// A string goes round an scf.while, through an scf.index_switch, and out of a region of several blocks.
!s = !nadyaCore.string
module @named {
  func.func @nadya_main() -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %start = nadyaCore.text {value = ">"}
    %r:2 = scf.while (%i = %c0, %text = %start) : (index, !s) -> (index, !s) {
      %more = arith.cmpi slt, %i, %c3 : index
      scf.condition(%more) %i, %text : index, !s
    } do {
    ^bb0(%j: index, %sofar: !s):
      %spare = nadyaCore.text {value = "a"}
      %piece = scf.index_switch %j -> !s
      case 1 {
        scf.yield %spare : !s
      }
      default {
        %other = nadyaCore.text {value = "b"}
        scf.yield %other : !s
      }
      %longer = nadyaCore.append %sofar, %piece : !s, !s
      %next = arith.addi %j, %c1 : index
      scf.yield %next, %longer : index, !s
    }
    %kept = scf.execute_region -> !s {
      %done = arith.cmpi eq, %r#0, %c3 : index
      cf.cond_br %done, ^yes(%r#1 : !s), ^no
    ^yes(%whole: !s):
      scf.yield %whole : !s
    ^no:
      %none = nadyaCore.text {value = "none"}
      scf.yield %none : !s
    }
    nadyaCore.print %kept : !s
    //> >bab
    %zero = arith.constant 0 : i32
    return %zero : i32
  }
}
