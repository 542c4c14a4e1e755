// passes: fuse
// The store reads two elements behind itself, so it is delayed.
module attributes {nadyaCore.stage = "localize-tensors"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 7 : index
    %2 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?xf64>, "mut">) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = nadyaCore.dim %2 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    %4 = arith.constant 1 : index
    %5 = arith.cmpi ule, %1, %3 : index
    nadyaCore.check %5, %0, %1, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} :(i1, index, index, index) -> ()
    %6 = nadyaCore.read %2 :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %7 = tensor.generate %1 {
    ^bb1(%8: index):
      %9 = tensor.extract %6[%8] : tensor<?xf64>
      tensor.yield %9 : f64
    } : tensor<?xf64>
    %10 = arith.constant 2 : index
    %11 = arith.constant 9 : index
    %12 = arith.cmpi ule, %11, %3 : index
    nadyaCore.check %12, %10, %11, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} :(i1, index, index, index) -> ()
    %13 = tensor.generate %1 {
    ^bb2(%14: index):
      %15 = tensor.extract %7[%14] : tensor<?xf64>
      tensor.yield %15 : f64
    } : tensor<?xf64>
    nadyaCore.drop %7 :(tensor<?xf64>) -> ()
    nadyaCore.store_slice %2, %13, %10, %4 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index) -> ()
    nadyaCore.drop %13 :(tensor<?xf64>) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "fuse"} {
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?xf64>, "mut">) attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 7 : index
    %2 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?xf64>, "mut">
    %3 = nadyaCore.dim %2 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?xf64>>
    %4 = arith.constant 1 : index
    %5 = arith.cmpi ule, %1, %3 : index
    nadyaCore.check %5, %0, %1, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} : i1, index, index, index
    %6 = nadyaCore.read %2 : !nadyaCore.lvalue<tensor<?xf64>>
    %10 = arith.constant 2 : index
    %11 = arith.constant 9 : index
    %12 = arith.cmpi ule, %11, %3 : index
    nadyaCore.check %12, %10, %11, %3 {message = "range {}:{} is out of bounds for axis 0 with extent {}"} : i1, index, index, index
    %13 = tensor.generate %1 {
    ^bb1(%i: index):
      %9 = tensor.extract %6[%i] : tensor<?xf64>
      tensor.yield %9 : f64
    } {nadyaCore.fused} : tensor<?xf64>
    nadyaCore.store_slice %2, %13, %10, %4 {delay = 2 : i64} : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index
    nadyaCore.drop %13 : tensor<?xf64>
    func.return
  }
}
