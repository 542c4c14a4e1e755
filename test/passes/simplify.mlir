// passes: simplify
// Variables, a borrow, a known extent, a decided branch and a repeated sum all go.
module attributes {nadyaCore.stage = "wrap-exports"} {
  func.func private @f(%arg0: index) -> index attributes {nadyaCore.extern = "f"} {
    %n = nadyaCore.push %arg0 {name = "n", origin = "parameter"} :(index) -> !nadyaCore.lvalue<index>
    %0 = arith.constant 4 : index
    %1 = arith.constant 0.0 : f64
    %2 = tensor.generate %0 {
    ^bb1(%3: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    %t = nadyaCore.push %2 {name = "t"} :(tensor<?xf64>) -> !nadyaCore.lvalue<tensor<?xf64>>
    %4 = nadyaCore.borrow %n :(!nadyaCore.lvalue<index>) -> !nadyaCore.ref<index, "shared">
    %r = nadyaCore.push %4 {name = "r"} :(!nadyaCore.ref<index, "shared">) -> !nadyaCore.lvalue<!nadyaCore.ref<index, "shared">>
    %5 = nadyaCore.dim %t {axis = 0 : i64} :(!nadyaCore.lvalue<tensor<?xf64>>) -> index
    nadyaCore.drop %t :(!nadyaCore.lvalue<tensor<?xf64>>) -> ()
    %6 = arith.constant 4 : index
    %7 = arith.cmpi eq, %5, %6 : index
    cf.cond_br %7, ^bb2, ^bb3
  ^bb2:
    %8 = nadyaCore.access %r :(!nadyaCore.lvalue<!nadyaCore.ref<index, "shared">>) -> !nadyaCore.lvalue<index>
    %9 = nadyaCore.copy %8 :(!nadyaCore.lvalue<index>) -> index
    %10 = arith.constant 1 : index
    %11 = arith.addi %9, %10 : index
    %12 = nadyaCore.copy %n :(!nadyaCore.lvalue<index>) -> index
    %13 = arith.constant 1 : index
    %14 = arith.addi %12, %13 : index
    %15 = arith.muli %11, %14 : index
    cf.br ^bb4(%15 : index)
  ^bb3:
    %16 = arith.constant 0 : index
    cf.br ^bb4(%16 : index)
  ^bb4(%17: index):
    nadyaCore.scope_end %n {depth = 1 : i64} :(!nadyaCore.lvalue<index>) -> ()
    func.return %17 : index
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "simplify"} {
  func.func private @f(%arg0: index) -> index attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 4 : index
    %1 = arith.constant 0.0 : f64
    %2 = tensor.generate %0 {
    ^bb1(%3: index):
      tensor.yield %1 : f64
    } : tensor<?xf64>
    nadyaCore.drop %2 : tensor<?xf64>
    %10 = arith.constant 1 : index
    %11 = arith.addi %arg0, %10 : index
    %15 = arith.muli %11, %11 : index
    func.return %15 : index
  }
}
