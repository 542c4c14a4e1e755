// passes: fuse
// A costly tensor with two consumers is stored once.
module attributes {nadyaCore.stage = "localize-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">) -> f64 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.read %0 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %2 = nadyaCore.dim %1 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %3 = tensor.generate %2 {
    ^bb1(%4: index):
      %5 = tensor.extract %1[%4] : tensor<?xf64>
      %6 = math.exp %5 : f64
      tensor.yield %6 : f64
    } : tensor<?xf64>
    %7 = nadyaCore.reduce %3 {kind = "sum"} :(tensor<?xf64>) -> f64
    %8 = nadyaCore.reduce %3 {kind = "max"} :(tensor<?xf64>) -> f64
    nadyaCore.drop %3 :(tensor<?xf64>) -> ()
    %9 = arith.divf %7, %8 : f64
    func.return %9 : f64
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "fuse"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "shared">) -> f64 attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "shared">
    %1 = nadyaCore.read %0 : !nadyaCore.lvalue<tensor<?xf64>>
    %2 = nadyaCore.dim %1 {axis = 0 : i64} : tensor<?xf64>
    %3 = tensor.generate %2 {
    ^bb1(%4: index):
      %5 = tensor.extract %1[%4] : tensor<?xf64>
      %6 = math.exp %5 : f64
      tensor.yield %6 : f64
    } : tensor<?xf64>
    %7 = nadyaCore.reduce %3 {kind = "sum"} : tensor<?xf64>
    %8 = nadyaCore.reduce %3 {kind = "max"} : tensor<?xf64>
    nadyaCore.drop %3 : tensor<?xf64>
    %9 = arith.divf %7, %8 : f64
    func.return %9 : f64
  }
}
