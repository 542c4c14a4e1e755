// passes: join-loops
module attributes {nadyaCore.stage = "place-tensors"} {
  func.func private @f(%arg0: tensor<?xf64>, %arg1: i1) -> f64 {
    %0 = nadyaCore.reduce %arg0 {kind = "max"} :(tensor<?xf64>) -> f64
    %1 = arith.addf %0, %0 : f64
    nadyaCore.check %arg1 {message = "assertion failed"} :(i1) -> ()
    %2 = nadyaCore.reduce %arg0 {kind = "sum"} :(tensor<?xf64>) -> f64
    %3 = nadyaCore.dim %arg0 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %4 = tensor.generate %3 {
    ^bb1(%5: index):
      %6 = tensor.extract %arg0[%5] : tensor<?xf64>
      %7 = arith.subf %6, %1 : f64
      tensor.yield %7 : f64
    } {nadyaCore.fused} : tensor<?xf64>
    %8 = nadyaCore.reduce %4 {kind = "min"} :(tensor<?xf64>) -> f64
    nadyaCore.drop %4 :(tensor<?xf64>) -> ()
    nadyaCore.drop %arg0 :(tensor<?xf64>) -> ()
    %9 = arith.addf %2, %8 : f64
    func.return %9 : f64
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "join-loops"} {
  func.func private @f(%arg0: tensor<?xf64>, %arg1: i1) -> f64 {
    %0 = nadyaCore.dim %arg0 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %1 = arith.constant 0 : index
    %2 = arith.cmpi ne, %0, %1 : index
    nadyaCore.check %2 {message = "amax of no elements"} :(i1) -> ()
    nadyaCore.check %arg1 {message = "assertion failed"} :(i1) -> ()
    %3 = nadyaCore.dim %arg0 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %4 = tensor.generate %0 {
    ^bb1(%5: index):
      %6 = tensor.extract %arg0[%5] : tensor<?xf64>
      tensor.yield %6 : f64
    } {nadyaCore.fused} : tensor<?xf64>
    %7 = nadyaCore.reduce %4 {kind = "max"} :(tensor<?xf64>) -> f64
    nadyaCore.drop %4 :(tensor<?xf64>) -> ()
    %8 = tensor.generate %3 {
    ^bb2(%9: index):
      %10 = tensor.extract %arg0[%9] : tensor<?xf64>
      tensor.yield %10 : f64
    } {nadyaCore.fused, nadyaCore.joined} : tensor<?xf64>
    %11 = nadyaCore.reduce %8 {kind = "sum"} :(tensor<?xf64>) -> f64
    nadyaCore.drop %8 :(tensor<?xf64>) -> ()
    %12 = arith.addf %7, %7 : f64
    %13 = nadyaCore.dim %arg0 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %14 = tensor.generate %13 {
    ^bb3(%15: index):
      %16 = tensor.extract %arg0[%15] : tensor<?xf64>
      %17 = arith.subf %16, %12 : f64
      tensor.yield %17 : f64
    } {nadyaCore.fused} : tensor<?xf64>
    %18 = nadyaCore.reduce %14 {kind = "min"} :(tensor<?xf64>) -> f64
    nadyaCore.drop %14 :(tensor<?xf64>) -> ()
    nadyaCore.drop %arg0 :(tensor<?xf64>) -> ()
    %19 = arith.addf %11, %18 : f64
    func.return %19 : f64
  }
}
