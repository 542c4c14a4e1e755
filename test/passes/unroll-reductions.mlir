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
    %_1_extent = nadyaCore.dim %1 {axis = 0 : i64} : tensor<?x?xf64>
    %tensor = tensor.generate %_1_extent {
    ^bb2(%i: index):
      %cst = arith.constant 0.0 : f64
      %c0 = arith.constant 0 : index
      %extract = tensor.extract %1[%i, %c0] : tensor<?x?xf64>
      %c1 = arith.constant 1 : index
      %extract.1 = tensor.extract %1[%i, %c1] : tensor<?x?xf64>
      %sum = arith.addf %cst, %extract : f64
      %sum.1 = arith.addf %sum, %extract.1 : f64
      tensor.yield %sum.1 : f64
    } : tensor<?xf64>
    %5 = nadyaCore.reduce %1 {axis = 0 : i64, kind = "sum"} : tensor<?x?xf64>
    nadyaCore.drop %5 : tensor<?xf64>
    nadyaCore.drop %1 : tensor<?x?xf64>
    func.return %tensor : tensor<?xf64>
  }
}
