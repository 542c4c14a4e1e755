// passes: localize-tensors
module attributes {nadyaCore.stage = "borrow-parameters"} {
  func.func private @f(%arg0: index) -> tensor<?xf64> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1.0 : f64
    %1 = tensor.generate %arg0 {
    ^bb1(%2: index):
      tensor.yield %0 : f64
    } : tensor<?xf64>
    %t = nadyaCore.push %1 {mut, name = "t"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %3 = arith.constant 0 : index
    cf.br ^bb2(%3 : index)
  ^bb2(%4: index):
    %5 = arith.cmpi slt, %4, %arg0 : index
    cf.cond_br %5, ^bb3, ^bb5 {nadyaCore.loop}
  ^bb3:
    %6 = nadyaCore.read %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %7 = arith.constant 2.0 : f64
    %8 = nadyaCore.dim %6 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %9 = tensor.generate %8 {
    ^bb4(%10: index):
      %11 = tensor.extract %6[%10] : tensor<?xf64>
      %12 = arith.mulf %11, %7 : f64
      tensor.yield %12 : f64
    } : tensor<?xf64>
    nadyaCore.assign %t, %9 :(!nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>) -> ()
    %13 = arith.constant 1 : index
    %14 = arith.addi %4, %13 : index
    cf.br ^bb2(%14 : index)
  ^bb5:
    %15 = nadyaCore.move %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    func.return %15 : tensor<?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "localize-tensors"} {
  func.func private @f(%arg0: index) -> tensor<?xf64> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1.0 : f64
    %1 = tensor.generate %arg0 {
    ^bb1(%2: index):
      tensor.yield %0 : f64
    } : tensor<?xf64>
    %t = nadyaCore.push %1 {mut, name = "t"} : tensor<?xf64>
    %3 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %3 to %arg0 step %c1 {
      %7 = arith.constant 2.0 : f64
      %t_moved = nadyaCore.move %t : !nadyaCore.lvalue<tensor<?xf64>>
      %8 = nadyaCore.dim %t_moved {axis = 0 : i64} : tensor<?xf64>
      %9 = tensor.generate %8 {
      ^bb4(%10: index):
        %11 = tensor.extract %t_moved[%10] : tensor<?xf64>
        %12 = arith.mulf %11, %7 : f64
        tensor.yield %12 : f64
      } : tensor<?xf64>
      nadyaCore.drop %t_moved : tensor<?xf64>
      nadyaCore.assign %t, %9 {init} : !nadyaCore.lvalue<tensor<?xf64>>, tensor<?xf64>
    }
    %15 = nadyaCore.move %t : !nadyaCore.lvalue<tensor<?xf64>>
    func.return %15 : tensor<?xf64>
  }
}
