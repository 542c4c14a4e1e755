// passes: check-shapes
func.func @f(%x: f64) {
  %n = arith.constant 3 : index
  %0 = tensor.generate %n {
  ^body(%i: index):
    tensor.yield %x : f64
  } : tensor<?xf64>
  %t = nadyaCore.push %0 : (tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
  %1 = nadyaCore.element %t, %n : (!nadyaCore.lvalue<tensor<?xf64>>, index) -> !nadyaCore.lvalue<f64> //~ warning bad-shape
  return
}
