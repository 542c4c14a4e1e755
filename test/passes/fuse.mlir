// passes: fuse
// A chain becomes one loop inside the reduction.
module attributes {nadyaCore.stage = "localize-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">) -> f64 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.read %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %2 = arith.constant 2.0 : f64
    %3 = nadyaCore.dim %1 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %4 = tensor.generate %3 {
    ^bb1(%5: index):
      %6 = tensor.extract %1[%5] : tensor<?xf64>
      %7 = arith.mulf %6, %2 : f64
      tensor.yield %7 : f64
    } : tensor<?xf64>
    %8 = tensor.generate %3 {
    ^bb2(%9: index):
      %10 = tensor.extract %4[%9] : tensor<?xf64>
      %11 = math.exp %10 : f64
      tensor.yield %11 : f64
    } : tensor<?xf64>
    nadyaCore.drop %4 :(tensor<?xf64>) -> ()
    %12 = arith.constant 1.0 : f64
    %13 = tensor.generate %3 {
    ^bb3(%14: index):
      %15 = tensor.extract %8[%14] : tensor<?xf64>
      %16 = arith.addf %15, %12 : f64
      tensor.yield %16 : f64
    } : tensor<?xf64>
    nadyaCore.drop %8 :(tensor<?xf64>) -> ()
    %17 = nadyaCore.reduce %13 {kind = "sum"} :(tensor<?xf64>) -> f64
    nadyaCore.drop %13 :(tensor<?xf64>) -> ()
    func.return %17 : f64
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "fuse"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">) -> f64 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "shared">
    %1 = nadyaCore.read %0 : !nadyaCore.lvalue<tensor<?xf64>>
    %2 = arith.constant 2.0 : f64
    %3 = nadyaCore.dim %1 {axis = 0 : i64} : tensor<?xf64>
    %12 = arith.constant 1.0 : f64
    %13 = tensor.generate %3 {
    ^bb1(%i: index):
      %6 = tensor.extract %1[%i] : tensor<?xf64>
      %7 = arith.mulf %6, %2 : f64
      %11 = math.exp %7 : f64
      %16 = arith.addf %11, %12 : f64
      tensor.yield %16 : f64
    } : tensor<?xf64>
    %17 = nadyaCore.reduce %13 {kind = "sum"} : tensor<?xf64>
    nadyaCore.drop %13 : tensor<?xf64>
    func.return %17 : f64
  }
}
