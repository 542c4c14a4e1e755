// passes: join-loops convert-closures lower-tensors
module attributes {nadyaCore.stage = "place-tensors"} {
  func.func private @f(%arg0: index) -> tuple<tensor<?xf64>, tensor<?xf64>> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1.0 : f64
    %1 = nadyaCore.count %arg0 :(index) -> index
    %2 = tensor.generate %arg0 {
    ^bb1(%3: index):
      %4 = math.exp %0 : f64
      tensor.yield %4 : f64
    } : tensor<?xf64>
    %5 = tensor.generate %arg0 {
    ^bb2(%6: index):
      %7 = tensor.extract %2[%6] : tensor<?xf64>
      %8 = arith.addf %7, %0 : f64
      tensor.yield %8 : f64
    } : tensor<?xf64>
    %9 = nadyaCore.blank :() -> tuple<tensor<?xf64>, tensor<?xf64>>
    %10 = nadyaCore.insert %9, %2 {index = 0 : i64} :(tuple<tensor<?xf64>, tensor<?xf64>>, tensor<?xf64>) -> tuple<tensor<?xf64>, tensor<?xf64>>
    %11 = nadyaCore.insert %10, %5 {index = 1 : i64} :(tuple<tensor<?xf64>, tensor<?xf64>>, tensor<?xf64>) -> tuple<tensor<?xf64>, tensor<?xf64>>
    func.return %11 : tuple<tensor<?xf64>, tensor<?xf64>>
  }
  func.func private @nadya_free_tuple_tensor_f64_1__tensor_f64_1(%arg0: !nadyaCore.ref<tuple<tensor<?xf64>, tensor<?xf64>>, "mut">) attributes {nadyaCore.extern = "nadya_free_tuple_tensor_f64_1__tensor_f64_1"} {
    %0 = nadyaCore.access %arg0 :(!nadyaCore.ref<tuple<tensor<?xf64>, tensor<?xf64>>, "mut">) -> !nadyaCore.lvalue<tuple<tensor<?xf64>, tensor<?xf64>>>
    nadyaCore.drop %0 :(!nadyaCore.lvalue<tuple<tensor<?xf64>, tensor<?xf64>>>) -> ()
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.alias_loops = 1 : i64, nadyaCore.stage = "lower-tensors"} {
  func.func private @f(%arg0: index) -> tuple<tensor<?xf64>, tensor<?xf64>> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1.0 : f64
    %1 = nadyaCore.count %arg0 : index
    %allocate = nadyaCore.allocate %arg0 : index -> tensor<?xf64>
    %allocate.1 = nadyaCore.allocate %arg0 : index -> tensor<?xf64>
    nadyaCore.disjoint {count = 3 : i64, loop = 0 : i64}
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c1.1 = arith.constant 1 : index
    scf.for %i = %c0 to %arg0 step %c1.1 {
      %4 = math.exp %0 : f64
      %8 = arith.addf %4, %0 : f64
      %cell = nadyaCore.cell %allocate, %i {alias_group = array<i32: 0, 1, 3>} : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
      nadyaCore.assign %cell, %4 : !nadyaCore.lvalue<f64>, f64
      %cell.1 = nadyaCore.cell %allocate.1, %i {alias_group = array<i32: 0, 2, 3>} : tensor<?xf64>, index -> !nadyaCore.lvalue<f64>
      nadyaCore.assign %cell.1, %8 : !nadyaCore.lvalue<f64>, f64
    }
    %9 = nadyaCore.blank : tuple<tensor<?xf64>, tensor<?xf64>>
    %10 = nadyaCore.insert %9, %allocate {index = 0 : i64} : tuple<tensor<?xf64>, tensor<?xf64>>, tensor<?xf64>
    %11 = nadyaCore.insert %10, %allocate.1 {index = 1 : i64} : tuple<tensor<?xf64>, tensor<?xf64>>, tensor<?xf64>
    func.return %11 : tuple<tensor<?xf64>, tensor<?xf64>>
  }
  func.func private @nadya_free_tuple_tensor_f64_1__tensor_f64_1(%arg0: !nadyaCore.ref<tuple<tensor<?xf64>, tensor<?xf64>>, "mut">) attributes {nadyaCore.extern = "nadya_free_tuple_tensor_f64_1__tensor_f64_1"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tuple<tensor<?xf64>, tensor<?xf64>>, "mut">
    nadyaCore.drop %0 : !nadyaCore.lvalue<tuple<tensor<?xf64>, tensor<?xf64>>>
    func.return
  }
}
