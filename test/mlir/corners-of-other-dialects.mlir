// What must survive parsing, printing and lower-to-upstream.
func.func @f1(%c: i1) {
  scf.if %c {
    "my.op"() : () -> ()
  }
  return
}
func.func @f2(%n: index) {
  %m = memref.alloc(%n) : memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  return
}
func.func @f3(%m: memref<2xindex>, %i: index) {
  memref.store %i, %m[%i] : memref<2xindex>
  return
}
func.func @f4(%a: !my.t) -> i32 {
  %r = builtin.unrealized_conversion_cast %a : !my.t to i32
  return %r : i32
}
