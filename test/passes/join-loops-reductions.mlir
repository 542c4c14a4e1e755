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
    %arg0_extent = nadyaCore.dim %arg0 {axis = 0 : i64} : tensor<?xf64>
    %c0 = arith.constant 0 : index
    %cmpi = arith.cmpi ne, %arg0_extent, %c0 : index
    nadyaCore.check %cmpi {message = "amax of no elements"} : i1
    nadyaCore.check %arg1 {message = "assertion failed"} : i1
    %arg0_extent.1 = nadyaCore.dim %arg0 {axis = 0 : i64} : tensor<?xf64>
    %tensor = tensor.generate %arg0_extent {
    ^bb2(%i: index):
      %extract = tensor.extract %arg0[%i] : tensor<?xf64>
      tensor.yield %extract : f64
    } : tensor<?xf64>
    %0 = nadyaCore.reduce %tensor {kind = "max"} : tensor<?xf64>
    nadyaCore.drop %tensor : tensor<?xf64>
    %tensor.1 = tensor.generate %arg0_extent.1 {
    ^bb3(%i.1: index):
      %extract.1 = tensor.extract %arg0[%i.1] : tensor<?xf64>
      tensor.yield %extract.1 : f64
    } : tensor<?xf64>
    %2 = nadyaCore.reduce %tensor.1 {kind = "sum"} : tensor<?xf64>
    nadyaCore.drop %tensor.1 : tensor<?xf64>
    %1 = arith.addf %0, %0 : f64
    %3 = nadyaCore.dim %arg0 {axis = 0 : i64} : tensor<?xf64>
    %4 = tensor.generate %3 {
    ^bb1(%5: index):
      %6 = tensor.extract %arg0[%5] : tensor<?xf64>
      %7 = arith.subf %6, %1 : f64
      tensor.yield %7 : f64
    } : tensor<?xf64>
    %8 = nadyaCore.reduce %4 {kind = "min"} : tensor<?xf64>
    nadyaCore.drop %4 : tensor<?xf64>
    nadyaCore.drop %arg0 : tensor<?xf64>
    %9 = arith.addf %2, %8 : f64
    func.return %9 : f64
  }
}
