// The llvm dialect spells this predicate in its own way.
func.func @nadya_main() -> i32 {
  %a = arith.constant 1.0 : f32
  %r = arith.cmpf false, %a, %a : f32
  nadyaCore.print %r : (i1) -> ()
  %z = arith.constant 0 : i32
  return %z : i32
}
//> false
