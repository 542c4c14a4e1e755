// passes: elide-copies
module attributes {nadyaCore.stage = "simplify"} {
  func.func private @f(%arg0: tensor<?xf64>, %arg1: index) -> tensor<?xf64> {
    %u = nadyaCore.push %arg0 {name = "u"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %0 = nadyaCore.copy %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %v = nadyaCore.push %0 {mut, name = "v"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %1 = nadyaCore.read %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %2 = tensor.generate %arg1 {
    ^bb1(%3: index):
      %4 = tensor.extract %1[%3] : tensor<?xf64>
      tensor.yield %4 : f64
    } : tensor<?xf64>
    nadyaCore.drop %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> ()
    %5 = arith.constant 1 : index
    nadyaCore.store_slice %v, %2, %5, %5 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index) -> ()
    nadyaCore.drop %2 :(tensor<?xf64>) -> ()
    %6 = nadyaCore.move %v :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    func.return %6 : tensor<?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "elide-copies"} {
  func.func private @f(%arg0: tensor<?xf64>, %arg1: index) -> tensor<?xf64> {
    %u = nadyaCore.push %arg0 {name = "u"} : tensor<?xf64>
    %u_moved = nadyaCore.move %u : !nadyaCore.lvalue<tensor<?xf64>>
    %v = nadyaCore.push %u_moved {mut, name = "v"} : tensor<?xf64>
    %1 = nadyaCore.read %v : !nadyaCore.lvalue<tensor<?xf64>>
    %2 = tensor.generate %arg1 {
    ^bb1(%3: index):
      %4 = tensor.extract %1[%3] : tensor<?xf64>
      tensor.yield %4 : f64
    } : tensor<?xf64>
    %5 = arith.constant 1 : index
    nadyaCore.store_slice %v, %2, %5, %5 : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>, index, index
    nadyaCore.drop %2 : tensor<?xf64>
    %6 = nadyaCore.move %v : !nadyaCore.lvalue<tensor<?xf64>>
    func.return %6 : tensor<?xf64>
  }
}
