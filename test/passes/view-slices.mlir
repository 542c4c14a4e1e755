// passes: view-slices
module attributes {nadyaCore.stage = "fuse"} {
  func.func private @show(!nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "show"}
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?x?xf64>, "shared">, %arg1: index) attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tensor<?x?xf64>, "shared">) -> !nadyaCore.lvalue<tensor<?x?xf64>>
    %1 = nadyaCore.dim %0 {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?x?xf64>>) -> index
    %2 = nadyaCore.dim %0 {axis = 1 : i64} :(!nadyaCore.lvalue<tensor<?x?xf64>>) -> index
    %3 = arith.cmpi ult, %arg1, %1 : index
    nadyaCore.check %3, %arg1, %1 {message = "index {} is out of bounds for axis 0 with extent {}"} :(i1, index, index) -> ()
    %4 = nadyaCore.read %0 :(!nadyaCore.lvalue<tensor<?x?xf64>>) -> tensor<?x?xf64>
    %5 = tensor.generate %2 {
    ^bb1(%6: index):
      %7 = tensor.extract %4[%arg1, %6] : tensor<?x?xf64>
      tensor.yield %7 : f64
    } : tensor<?xf64>
    %row = nadyaCore.push %5 {name = "row"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %8 = nadyaCore.borrow %row :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%8) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %9 = nadyaCore.move %row :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    nadyaCore.drop %9 :(tensor<?xf64>) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "view-slices"} {
  func.func private @show(!nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "show"}
  func.func private @f(%arg0: !nadyaCore.ref<tensor<?x?xf64>, "shared">, %arg1: index) attributes {nadyaCore.extern = "f"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tensor<?x?xf64>, "shared">
    %1 = nadyaCore.dim %0 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %2 = nadyaCore.dim %0 {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %3 = arith.cmpi ult, %arg1, %1 : index
    nadyaCore.check %3, %arg1, %1 {message = "index {} is out of bounds for axis 0 with extent {}"} : i1, index, index
    %4 = nadyaCore.read %0 : !nadyaCore.lvalue<tensor<?x?xf64>>
    %c0 = arith.constant 0 : index
    %arg0_extent = nadyaCore.dim %0 {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %product = arith.muli %c0, %arg0_extent : index
    %sum = arith.addi %product, %arg1 : index
    %arg0_extent.1 = nadyaCore.dim %0 {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %product.1 = arith.muli %sum, %arg0_extent.1 : index
    %view = nadyaCore.view %0, %product.1, %2 : !nadyaCore.lvalue<tensor<?x?xf64>>, index, index
    %view_target = nadyaCore.access %view : !nadyaCore.ref<tensor<?xf64>, "shared">
    %8 = nadyaCore.borrow %view_target : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%8) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    func.return
  }
}
