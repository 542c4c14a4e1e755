// What we do not compute with is kept as it was written. The regions of an unknown op may run any number of times.
// drops: 2
#map = affine_map<(d0)[s0] -> (d0 + s0)>
#set = affine_set<(d0) : (d0 - 1 >= 0)>
#here = loc("a.my":3:4)
!half = vector<2x4xf16>
"my.global"() <{sym_name = "g"}> {shape = array<f32: 1.5>, path = @a::@b, z = dense<(1.0, 2.0)> : tensor<complex<f32>>} : () -> ()
func.func @f(%m: memref<4xf32, strided<[2], offset: ?>> {my.flag}, %t: tensor<*xi7>, %h: !half) -> (i32 {my.first}, !my.box<!half>) {
  %text = nadyaCore.text {value = "outer"}
  %r:2 = "my.loop"(%m, %t) <{bound = #map}> ({
  ^bb0(%given: !nadyaCore.string):
    nadyaCore.print %text : !nadyaCore.string
    "my.yield"() : () -> ()
  }, {
  }) {when = #set, kind = #my.kind<fast>, wide = 5 : i128} : (memref<4xf32, strided<[2], offset: ?>>, tensor<*xi7>) -> (i32, !my.box<!half>) loc(#here)
  return %r#0, %r#1 : i32, !my.box<!half>
}
