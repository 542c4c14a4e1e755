// passes: stream-rows
module attributes {nadyaCore.stage = "fuse"} {
  func.func private @f(%x: tensor<?x?xf64>) -> tensor<?x?xf64> {
    %rows = nadyaCore.dim %x {axis = 0 : i64} : tensor<?x?xf64>
    %columns = nadyaCore.dim %x {axis = 1 : i64} : tensor<?x?xf64>
    %sums = nadyaCore.reduce %x {axis = 1 : i64, kind = "sum"} : tensor<?x?xf64>
    %shares = tensor.generate %rows, %columns {
    ^bb1(%i: index, %j: index):
      %part = tensor.extract %x[%i, %j] : tensor<?x?xf64>
      %whole = tensor.extract %sums[%i] : tensor<?xf64>
      %share = arith.divf %part, %whole : f64
      tensor.yield %share : f64
    } : tensor<?x?xf64>
    nadyaCore.drop %x : tensor<?x?xf64>
    nadyaCore.drop %sums : tensor<?xf64>
    func.return %shares : tensor<?x?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "stream-rows"} {
  func.func private @f(%x: tensor<?x?xf64>) -> tensor<?x?xf64> {
    %rows = nadyaCore.dim %x {axis = 0 : i64} : tensor<?x?xf64>
    %columns = nadyaCore.dim %x {axis = 1 : i64} : tensor<?x?xf64>
    %x_extent = nadyaCore.dim %x {axis = 0 : i64} : tensor<?x?xf64>
    %x_extent.1 = nadyaCore.dim %x {axis = 1 : i64} : tensor<?x?xf64>
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %cmpi = arith.cmpi sge, %x_extent.1, %c64 : index
    %c1.1 = arith.constant 1 : index
    %product = arith.muli %x_extent, %x_extent.1 : index
    %c32768 = arith.constant 32768 : index
    %cmpi.1 = arith.cmpi sge, %product, %c32768 : index
    %x_extent.2 = nadyaCore.dim %x {axis = 0 : i64} : tensor<?x?xf64>
    %x_extent.3 = nadyaCore.dim %x {axis = 1 : i64} : tensor<?x?xf64>
    %cmpi.2 = arith.cmpi eq, %x_extent.2, %rows : index
    %cmpi.3 = arith.cmpi eq, %x_extent.3, %columns : index
    %andi = arith.andi %cmpi, %cmpi.1 : i1
    %andi.1 = arith.andi %andi, %cmpi.2 : i1
    %andi.2 = arith.andi %andi.1, %cmpi.3 : i1
    %if = scf.if %andi.2 -> (tensor<?x?xf64>) {
      %c1.2 = arith.constant 1 : index
      %tensor = tensor.generate %c1.2 {
      ^bb3(%i: index):
        %cst = arith.constant 0.0 : f64
        tensor.yield %cst : f64
      } {nadyaCore.unset} : tensor<?xf64>
      %temporary = nadyaCore.push %tensor {mut} : tensor<?xf64>
      %temporary.1 = nadyaCore.push %x {mut} : tensor<?x?xf64>
      %c0 = arith.constant 0 : index
      %c0.1 = arith.constant 0 : index
      %maxsi = arith.maxsi %x_extent, %rows : index
      %c0.2 = arith.constant 0 : index
      %c1.3 = arith.constant 1 : index
      scf.for %i.1 = %c0.2 to %maxsi step %c1.3 {
        %c0.3 = arith.constant 0 : index
        %cmpi.4 = arith.cmpi ult, %i.1, %x_extent : index
        scf.if %cmpi.4 {
          %temporary_shown = nadyaCore.read %temporary.1 : !nadyaCore.lvalue<tensor<?x?xf64>>
          %c0.4 = arith.constant 0 : index
          %c1.4 = arith.constant 1 : index
          %c0.5 = arith.constant 0 : index
          %c0.6 = arith.constant 0 : index
          %c0.7 = arith.constant 0 : index
          %c1.5 = arith.constant 1 : index
          %c1.6 = arith.constant 1 : index
          %count = nadyaCore.count %c1.4, %x_extent.1 : index, index
          %tensor.1 = tensor.generate %c1.4, %x_extent.1 {
          ^bb6(%i.2: index, %i.3: index):
            %extract = tensor.extract %temporary_shown[%i.1, %i.3] : tensor<?x?xf64>
            tensor.yield %extract : f64
          } : tensor<?x?xf64>
          %sum = nadyaCore.reduce %tensor.1 {kind = "sum"} : tensor<?x?xf64>
          %temporary_element = nadyaCore.element %temporary, %c0.6 {in_bounds = array<i32: 0>} : !nadyaCore.lvalue<tensor<?xf64>>, index
          nadyaCore.assign %temporary_element, %sum : !nadyaCore.lvalue<f64>, f64
          nadyaCore.drop %tensor.1 : tensor<?x?xf64>
        }
        %c0.8 = arith.constant 0 : index
        %cmpi.5 = arith.cmpi ult, %i.1, %rows : index
        scf.if %cmpi.5 {
          %temporary_shown.1 = nadyaCore.read %temporary.1 : !nadyaCore.lvalue<tensor<?x?xf64>>
          %temporary_shown.2 = nadyaCore.read %temporary : !nadyaCore.lvalue<tensor<?xf64>>
          %c0.9 = arith.constant 0 : index
          %c0.10 = arith.constant 0 : index
          %c0.11 = arith.constant 0 : index
          %c1.7 = arith.constant 1 : index
          %c0.12 = arith.constant 0 : index
          %c0.13 = arith.constant 0 : index
          %c1.8 = arith.constant 1 : index
          %c1.9 = arith.constant 1 : index
          %count.1 = nadyaCore.count %c1.7, %columns : index, index
          %tensor.2 = tensor.generate %c1.7, %columns {
          ^bb8(%i.4: index, %i.5: index):
            %part = tensor.extract %temporary_shown.1[%i.1, %i.5] : tensor<?x?xf64>
            %whole = tensor.extract %temporary_shown.2[%c0.11] : tensor<?xf64>
            %share = arith.divf %part, %whole : f64
            tensor.yield %share : f64
          } : tensor<?x?xf64>
          nadyaCore.store_slice %temporary.1, %tensor.2, %i.1, %c0.13, %c1.8, %c1.9 : !nadyaCore.lvalue<tensor<?x?xf64>>, tensor<?x?xf64>, index, index, index, index
          nadyaCore.drop %tensor.2 : tensor<?x?xf64>
        }
      }
      %temporary_moved = nadyaCore.move %temporary : !nadyaCore.lvalue<tensor<?xf64>>
      %temporary_moved.1 = nadyaCore.move %temporary.1 : !nadyaCore.lvalue<tensor<?x?xf64>>
      nadyaCore.drop %temporary_moved : tensor<?xf64>
      scf.yield %temporary_moved.1 : tensor<?x?xf64>
    } else {
      %sums = nadyaCore.reduce %x {axis = 1 : i64, kind = "sum"} : tensor<?x?xf64>
      %shares = tensor.generate %rows, %columns {
      ^bb9(%i.6: index, %i.7: index):
        %part.1 = tensor.extract %x[%i.6, %i.7] : tensor<?x?xf64>
        %whole.1 = tensor.extract %sums[%i.6] : tensor<?xf64>
        %share.1 = arith.divf %part.1, %whole.1 : f64
        tensor.yield %share.1 : f64
      } : tensor<?x?xf64>
      nadyaCore.drop %x : tensor<?x?xf64>
      nadyaCore.drop %sums : tensor<?xf64>
      scf.yield %shares : tensor<?x?xf64>
    }
    func.return %if : tensor<?x?xf64>
  }
}
