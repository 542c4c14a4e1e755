// The region of an unknown op may run twice.
func.func @f(%text: !nadyaCore.string) {
  "my.maybe"() ({
    "my.take"(%text) : (!nadyaCore.string) -> () //~ use-after-move
    "my.yield"() : () -> ()
  }) : () -> ()
  return
}
