// Aliases, locations, properties, attributes of every kind, and unknown ops with regions and successors.
#here = loc("a.toy":3:4)
#map = affine_map<(d0)[s0] -> (d0 + s0)>
#tag = #my.tag<"x", [1, 2]>
!file = !my.file<"r">
module @named attributes {my.version = 3 : i32} {
  "nadyaCore.foreign"() {type = !file, drop = @close} : () -> ()
  func.func private @close(!file)
  "my.global"() <{sym_name = "g", value = dense<[1.5, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%c: i1 {my.flag} loc(#here), %file: !file) -> (i32 {my.result = #tag}) attributes {my.map = #map} {
    %pair:2 = "my.split"(%file) <{sizes = array<i32: 1, 2>}> {to = @named::@g} : (!file) -> (!file, !file) loc("split"(#here))
    %n = "my.each"(%pair#0) ({
    ^bb0(%item: !file):
      "my.look"(%pair#1, %item) {nadyaCore.reads = array<i64: 0, 1>} : (!file, !file) -> ()
      scf.if %c {
        "my.send"(%item) {options = {fast, tries = [1, "two", 3.0]}} : (!file) -> ()
        scf.yield
      }
      "my.done"() : () -> ()
    }, {}) : (!file) -> i32 loc(callsite(#here at fused[#here, unknown]))
    "my.branch"(%c)[^left, ^right] : (i1) -> ()
  ^left:
    "my.send"(%pair#1) : (!file) -> ()
    cf.br ^right
  ^right:
    return %n : i32
  }
}
