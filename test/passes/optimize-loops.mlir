// passes: optimize-loops
// A walk down the columns becomes one along the rows, behind a test that `n` fits both axes.
module attributes {nadyaCore.stage = "join-loops"} {
  func.func private @f(%t: !nadyaCore.ref<tensor<?x?xf64>, "mut">, %n: index, %x: f64) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %whole = nadyaCore.access %t : !nadyaCore.ref<tensor<?x?xf64>, "mut">
    scf.for %j = %c0 to %n step %c1 {
      scf.for %i = %c0 to %n step %c1 {
        %cell = nadyaCore.element %whole, %i, %j : !nadyaCore.lvalue<tensor<?x?xf64>>, index, index
        nadyaCore.assign %cell, %x : !nadyaCore.lvalue<f64>, f64
      }
    }
    func.return
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "optimize-loops"} {
  func.func private @f(%t: !nadyaCore.ref<tensor<?x?xf64>, "mut">, %n: index, %x: f64) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %whole = nadyaCore.access %t : !nadyaCore.ref<tensor<?x?xf64>, "mut">
    %c0.1 = arith.constant 0 : index
    %c_17179869184 = arith.constant -17179869184 : index
    %c_1 = arith.constant -1 : index
    %t_extent = nadyaCore.dim %whole {axis = 0 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %t_extent.1 = nadyaCore.dim %whole {axis = 1 : i64} : !nadyaCore.lvalue<tensor<?x?xf64>>
    %c1.1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %c1.2 = arith.constant 1 : index
    %cmpi = arith.cmpi sge, %n, %c_17179869184 : index
    %product = arith.muli %n, %c_1 : index
    %cmpi.1 = arith.cmpi sge, %product, %c_17179869184 : index
    %cmpi.2 = arith.cmpi sge, %t_extent, %c_17179869184 : index
    %product.1 = arith.muli %t_extent, %c_1 : index
    %cmpi.3 = arith.cmpi sge, %product.1, %c_17179869184 : index
    %cmpi.4 = arith.cmpi sge, %t_extent.1, %c_17179869184 : index
    %product.2 = arith.muli %t_extent.1, %c_1 : index
    %cmpi.5 = arith.cmpi sge, %product.2, %c_17179869184 : index
    %cmpi.6 = arith.cmpi sge, %product, %c0.1 : index
    %sum = arith.addi %product, %t_extent : index
    %cmpi.7 = arith.cmpi sge, %sum, %c0.1 : index
    %ori = arith.ori %cmpi.6, %cmpi.7 : i1
    %sum.1 = arith.addi %product, %t_extent.1 : index
    %cmpi.8 = arith.cmpi sge, %sum.1, %c0.1 : index
    %ori.1 = arith.ori %cmpi.6, %cmpi.8 : i1
    %andi = arith.andi %cmpi, %cmpi.1 : i1
    %andi.1 = arith.andi %andi, %cmpi.2 : i1
    %andi.2 = arith.andi %andi.1, %cmpi.3 : i1
    %andi.3 = arith.andi %andi.2, %cmpi.4 : i1
    %andi.4 = arith.andi %andi.3, %cmpi.5 : i1
    %andi.5 = arith.andi %andi.4, %ori : i1
    %andi.6 = arith.andi %andi.5, %ori.1 : i1
    scf.if %andi.6 {
      %cmpi.9 = arith.cmpi sge, %n, %c1.1 : index
      %andi.7 = arith.andi %cmpi.9, %cmpi.7 : i1
      %andi.8 = arith.andi %andi.7, %cmpi.8 : i1
      scf.if %andi.8 {
        scf.for %i = %c0.1 to %n step %c1.1 {
          %difference = arith.subi %n, %c0.1 : index
          %maxsi = arith.maxsi %difference, %c0.1 : index
          %divui = arith.divui %maxsi, %c4 : index
          %product.3 = arith.muli %divui, %c4 : index
          %sum.2 = arith.addi %c0.1, %product.3 : index
          %difference.1 = arith.subi %n, %c4 : index
          scf.for %i.1 = %c0.1 to %sum.2 step %c4 {
            %splat = nadyaCore.splat %x : f64 -> vector<2xf64>
            nadyaCore.store_lanes %whole, %splat, %i, %i.1 {in_bounds = array<i32: 0, 1>} : !nadyaCore.lvalue<tensor<?x?xf64>>, vector<2xf64>, index, index
            %sum.3 = arith.addi %i.1, %c2 : index
            nadyaCore.store_lanes %whole, %splat, %i, %sum.3 {in_bounds = array<i32: 0, 1>} : !nadyaCore.lvalue<tensor<?x?xf64>>, vector<2xf64>, index, index
          } {nadyaCore.hint = "final"}
          scf.for %i.2 = %sum.2 to %n step %c1.1 {
            %t_element = nadyaCore.element %whole, %i, %i.2 {in_bounds = array<i32: 0, 1>} : !nadyaCore.lvalue<tensor<?x?xf64>>, index, index
            nadyaCore.assign %t_element, %x : !nadyaCore.lvalue<f64>, f64
          } {nadyaCore.hint = "final"}
        }
      }
    } else {
      scf.for %i.3 = %c0 to %n step %c1 {
        scf.for %i.4 = %c0 to %n step %c1 {
          %cell = nadyaCore.element %whole, %i.4, %i.3 : !nadyaCore.lvalue<tensor<?x?xf64>>, index, index
          nadyaCore.assign %cell, %x : !nadyaCore.lvalue<f64>, f64
        } {nadyaCore.hint = "rare"}
      } {nadyaCore.hint = "rare"}
    }
    func.return
  }
}
