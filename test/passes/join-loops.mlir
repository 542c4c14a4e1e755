// passes: join-loops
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
module attributes {nadyaCore.stage = "join-loops"} {
  func.func private @f(%arg0: index) -> tuple<tensor<?xf64>, tensor<?xf64>> attributes {nadyaCore.extern = "f"} {
    %0 = arith.constant 1.0 : f64
    %1 = nadyaCore.count %arg0 : index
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
    } {nadyaCore.joined} : tensor<?xf64>
    %9 = nadyaCore.blank : tuple<tensor<?xf64>, tensor<?xf64>>
    %10 = nadyaCore.insert %9, %2 {index = 0 : i64} : tuple<tensor<?xf64>, tensor<?xf64>>, tensor<?xf64>
    %11 = nadyaCore.insert %10, %5 {index = 1 : i64} : tuple<tensor<?xf64>, tensor<?xf64>>, tensor<?xf64>
    func.return %11 : tuple<tensor<?xf64>, tensor<?xf64>>
  }
  func.func private @nadya_free_tuple_tensor_f64_1__tensor_f64_1(%arg0: !nadyaCore.ref<tuple<tensor<?xf64>, tensor<?xf64>>, "mut">) attributes {nadyaCore.extern = "nadya_free_tuple_tensor_f64_1__tensor_f64_1"} {
    %0 = nadyaCore.access %arg0 : !nadyaCore.ref<tuple<tensor<?xf64>, tensor<?xf64>>, "mut">
    nadyaCore.drop %0 : !nadyaCore.lvalue<tuple<tensor<?xf64>, tensor<?xf64>>>
    func.return
  }
}
