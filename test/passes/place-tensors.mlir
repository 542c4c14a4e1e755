// passes: place-tensors
// A small tensor goes in the frame, one overwrites its source, and a reshape keeps its storage.
module attributes {nadyaCore.stage = "view-slices"} {
  func.func private @show(!nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "show"}
  func.func private @f(%arg0: index) -> tensor<?x?xf64> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 3 : index
    %1 = arith.constant 1.0 : f64
    %2 = tensor.generate %0 {
    ^bb1(%3: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    %small = nadyaCore.push %2 {name = "small"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %4 = nadyaCore.borrow %small :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%4) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %5 = nadyaCore.move %small :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    nadyaCore.drop %5 :(tensor<?xf64>) -> ()
    %6 = tensor.generate %arg0 {
    ^bb2(%7: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    %t = nadyaCore.push %6 {name = "t"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %8 = nadyaCore.borrow %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%8) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %9 = nadyaCore.move %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %10 = nadyaCore.dim %9 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %11 = tensor.generate %10 {
    ^bb3(%12: index):
      %13 = tensor.extract %9[%12] : tensor<?xf64>
      %14 = arith.addf %13, %1 : f64
      tensor.yield %14 : f64
    } : tensor<?xf64>
    nadyaCore.drop %9 :(tensor<?xf64>) -> ()
    %u = nadyaCore.push %11 {name = "u"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %15 = nadyaCore.borrow %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> !nadyaCore.ref<tensor<?xf64>, "shared">
    func.call @show(%15) :(!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %16 = nadyaCore.move %u :(!nadyaCore.lvalue<tensor<?xf64>>) -> tensor<?xf64>
    %17 = nadyaCore.dim %16 {axis = 0 : i64} :(tensor<?xf64>) -> index
    %18 = nadyaCore.count %arg0, %arg0 :(index, index) -> index
    %19 = arith.cmpi eq, %18, %17 : index
    nadyaCore.check %19, %17, %arg0, %arg0 {message = "cannot reshape ({},) to ({}, {})"} :(i1, index, index, index) -> ()
    %20 = tensor.generate %arg0, %arg0 {
    ^bb4(%21: index, %22: index):
      %23 = arith.muli %21, %arg0 : index
      %24 = arith.addi %23, %22 : index
      %25 = tensor.extract %16[%24] : tensor<?xf64>
      tensor.yield %25 : f64
    } : tensor<?x?xf64>
    nadyaCore.drop %16 :(tensor<?xf64>) -> ()
    func.return %20 : tensor<?x?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "place-tensors"} {
  func.func private @show(!nadyaCore.ref<tensor<?xf64>, "shared">) attributes {nadyaCore.extern = "show"}
  func.func private @f(%arg0: index) -> tensor<?x?xf64> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 3 : index
    %1 = arith.constant 1.0 : f64
    %2 = tensor.generate %0 {
    ^bb1(%3: index):
      tensor.yield %1 : f64
    } {nadyaCore.stack} : tensor<?xf64>
    %small = nadyaCore.push %2 {name = "small"} : tensor<?xf64>
    %4 = nadyaCore.borrow %small : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%4) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %5 = nadyaCore.move %small : !nadyaCore.lvalue<tensor<?xf64>>
    nadyaCore.drop %5 {spare} : tensor<?xf64>
    %6 = tensor.generate %arg0 {
    ^bb2(%7: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    %t = nadyaCore.push %6 {name = "t"} : tensor<?xf64>
    %8 = nadyaCore.borrow %t : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%8) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %9 = nadyaCore.move %t : !nadyaCore.lvalue<tensor<?xf64>>
    %10 = nadyaCore.dim %9 {axis = 0 : i64} : tensor<?xf64>
    %11 = tensor.generate %10 {
    ^bb3(%12: index):
      %13 = tensor.extract %9[%12] : tensor<?xf64>
      %14 = arith.addf %13, %1 : f64
      tensor.yield %14 : f64
    } : tensor<?xf64>
    nadyaCore.drop %9 {recycle} : tensor<?xf64>
    %u = nadyaCore.push %11 {name = "u"} : tensor<?xf64>
    %15 = nadyaCore.borrow %u : !nadyaCore.lvalue<tensor<?xf64>>
    func.call @show(%15) : (!nadyaCore.ref<tensor<?xf64>, "shared">) -> ()
    %16 = nadyaCore.move %u : !nadyaCore.lvalue<tensor<?xf64>>
    %17 = nadyaCore.dim %16 {axis = 0 : i64} : tensor<?xf64>
    %18 = nadyaCore.count %arg0, %arg0 : index, index
    %19 = arith.cmpi eq, %18, %17 : index
    nadyaCore.check %19, %17, %arg0, %arg0 {message = "cannot reshape ({},) to ({}, {})"} : i1, index, index, index
    %reshape = nadyaCore.reshape %16, %arg0, %arg0 : tensor<?xf64>, index, index
    func.return %reshape : tensor<?x?xf64>
  }
}
