// passes: unroll-reductions
module attributes {nadyaCore.stage = "localize-tensors"} {
  func.func private @f(%arg0: index, %arg1: f64) -> tensor<?xf64> {
    %0 = arith.constant 2 : index
    %1 = tensor.generate %arg0, %0 {
    ^bb1(%2: index, %3: index):
      tensor.yield %arg1 : f64
    } : tensor<?x?xf64>
    %4 = nadyaCore.reduce %1 {axis = 1 : i64, kind = "sum"} :(tensor<?x?xf64>) -> tensor<?xf64>
    %5 = nadyaCore.reduce %1 {axis = 0 : i64, kind = "sum"} :(tensor<?x?xf64>) -> tensor<?xf64>
    nadyaCore.drop %5 :(tensor<?xf64>) -> ()
    nadyaCore.drop %1 :(tensor<?x?xf64>) -> ()
    func.return %4 : tensor<?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "unroll-reductions"} {
  func.func private @f(%arg0: index, %arg1: f64) -> tensor<?xf64> {
    %0 = arith.constant 2 : index
    %1 = tensor.generate %arg0, %0 {
    ^bb1(%2: index, %3: index):
      tensor.yield %arg1 : f64
    } : tensor<?x?xf64>
    %4 = nadyaCore.dim %1 {axis = 0 : i64} :(tensor<?x?xf64>) -> index
    %5 = tensor.generate %4 {
    ^bb2(%6: index):
      %7 = arith.constant 0.0 : f64
      %8 = arith.constant 0 : index
      %9 = tensor.extract %1[%6, %8] : tensor<?x?xf64>
      %10 = arith.constant 1 : index
      %11 = tensor.extract %1[%6, %10] : tensor<?x?xf64>
      %12 = arith.addf %7, %9 : f64
      %13 = arith.addf %12, %11 : f64
      tensor.yield %13 : f64
    } : tensor<?xf64>
    %14 = nadyaCore.reduce %1 {axis = 0 : i64, kind = "sum"} :(tensor<?x?xf64>) -> tensor<?xf64>
    nadyaCore.drop %14 :(tensor<?xf64>) -> ()
    nadyaCore.drop %1 :(tensor<?x?xf64>) -> ()
    func.return %5 : tensor<?xf64>
  }
}
