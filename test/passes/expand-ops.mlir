// passes: expand-ops
module attributes {nadyaCore.stage = "insert-drops"} {
  func.func private @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
    %sum = "nadyaCore.add"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    nadyaCore.drop %a : tensor<?xf32>
    nadyaCore.drop %b : tensor<?xf32>
    func.return %sum : tensor<?xf32>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "expand-ops"} {
  func.func private @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
    %a_extent = nadyaCore.dim %a {axis = 0 : i64} : tensor<?xf32>
    %b_extent = nadyaCore.dim %b {axis = 0 : i64} : tensor<?xf32>
    %c1 = arith.constant 1 : index
    %cmpi = arith.cmpi eq, %a_extent, %b_extent : index
    %cmpi.1 = arith.cmpi eq, %a_extent, %c1 : index
    %cmpi.2 = arith.cmpi eq, %b_extent, %c1 : index
    %ori = arith.ori %cmpi, %cmpi.1 : i1
    %ori.1 = arith.ori %ori, %cmpi.2 : i1
    nadyaCore.check %ori.1, %a_extent, %b_extent {message = "shapes ({},) and ({},) do not broadcast"} : i1, index, index
    %broadcast = nadyaCore.broadcast %a_extent, %b_extent : index, index
    %c0 = arith.constant 0 : index
    %cmpi.3 = arith.cmpi eq, %a_extent, %broadcast : index
    %cmpi.4 = arith.cmpi eq, %b_extent, %broadcast : index
    %sum = tensor.generate %broadcast {
    ^bb1(%i: index):
      %select = arith.select %cmpi.3, %i, %c0 {nadyaCore.likely} : index
      %extract = tensor.extract %a[%select] : tensor<?xf32>
      %select.1 = arith.select %cmpi.4, %i, %c0 {nadyaCore.likely} : index
      %extract.1 = tensor.extract %b[%select.1] : tensor<?xf32>
      %sum.1 = arith.addf %extract, %extract.1 : f32
      tensor.yield %sum.1 : f32
    } : tensor<?xf32>
    nadyaCore.drop %a : tensor<?xf32>
    nadyaCore.drop %b : tensor<?xf32>
    func.return %sum : tensor<?xf32>
  }
}
