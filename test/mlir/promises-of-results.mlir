// `nadyaCore.from` and `nadyaCore.detached` say what a result may hold. Bodies are checked for them, and callers rely on them.
!shared = !nadyaCore.ref<!nadyaCore.string, "shared">
func.func private @second(%a: !shared, %b: !shared) -> !shared attributes {nadyaCore.from = array<i32: 0>} {
  return %b : !shared //~ borrow-outlives-owner
}
func.func private @itself(%a: !shared) -> !shared attributes {nadyaCore.detached = array<i32: 0>} {
  return %a : !shared //~ borrow-outlives-owner
}
func.func private @first(!shared, !shared) -> !shared attributes {nadyaCore.from = array<i32: 0>}
func.func private @caller(%a: !shared, %text: !nadyaCore.string) -> !shared {
  %key = nadyaCore.push %text : !nadyaCore.string
  %key_ref = nadyaCore.borrow %key : !nadyaCore.lvalue<!nadyaCore.string>
  %found = func.call @first(%a, %key_ref) : (!shared, !shared) -> !shared
  return %found : !shared
}
