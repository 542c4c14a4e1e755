// passes: open-products
module attributes {nadyaCore.stage = "unroll-loops"} {
  func.func private @product(!nadyaCore.ref<tensor<?x?xf64>>, !nadyaCore.ref<tensor<?x?xf64>>) -> tensor<?x?xf64>
  func.func private @f(%x: f64) -> tensor<?x?xf64> {
    %two = arith.constant 2 : index
    %filled = tensor.generate %two, %two {
    ^bb1(%i: index, %j: index):
      tensor.yield %x : f64
    } : tensor<?x?xf64>
    %m = nadyaCore.push %filled : tensor<?x?xf64>
    %lent = nadyaCore.borrow %m : !nadyaCore.lvalue<tensor<?x?xf64>>
    %square = func.call @product(%lent, %lent) {nadyaCore.product} : (!nadyaCore.ref<tensor<?x?xf64>>, !nadyaCore.ref<tensor<?x?xf64>>) -> tensor<?x?xf64>
    %dead = nadyaCore.move %m : !nadyaCore.lvalue<tensor<?x?xf64>>
    nadyaCore.drop %dead : tensor<?x?xf64>
    func.return %square : tensor<?x?xf64>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "open-products"} {
  func.func private @product(!nadyaCore.ref<tensor<?x?xf64>, "shared">, !nadyaCore.ref<tensor<?x?xf64>, "shared">) -> tensor<?x?xf64>
  func.func private @f(%x: f64) -> tensor<?x?xf64> {
    %two = arith.constant 2 : index
    %filled = tensor.generate %two, %two {
    ^bb1(%i: index, %j: index):
      tensor.yield %x : f64
    } : tensor<?x?xf64>
    %m = nadyaCore.push %filled : tensor<?x?xf64>
    %lent = nadyaCore.borrow %m : !nadyaCore.lvalue<tensor<?x?xf64>>
    %m_target = nadyaCore.access %lent : !nadyaCore.ref<tensor<?x?xf64>, "shared">
    %m_shown = nadyaCore.read %m_target : !nadyaCore.lvalue<tensor<?x?xf64>>
    %m_target.1 = nadyaCore.access %lent : !nadyaCore.ref<tensor<?x?xf64>, "shared">
    %m_shown.1 = nadyaCore.read %m_target.1 : !nadyaCore.lvalue<tensor<?x?xf64>>
    %c2 = arith.constant 2 : index
    %c2.1 = arith.constant 2 : index
    %tensor = tensor.generate %c2, %c2.1 {
    ^bb2(%i.1: index, %i.2: index):
      %c0 = arith.constant 0 : index
      %extract = tensor.extract %m_shown[%i.1, %c0] : tensor<?x?xf64>
      %c0.1 = arith.constant 0 : index
      %extract.1 = tensor.extract %m_shown.1[%c0.1, %i.2] : tensor<?x?xf64>
      %product = arith.mulf %extract, %extract.1 fastmath<reassoc,contract> : f64
      %c1 = arith.constant 1 : index
      %extract.2 = tensor.extract %m_shown[%i.1, %c1] : tensor<?x?xf64>
      %c1.1 = arith.constant 1 : index
      %extract.3 = tensor.extract %m_shown.1[%c1.1, %i.2] : tensor<?x?xf64>
      %product.1 = arith.mulf %extract.2, %extract.3 fastmath<reassoc,contract> : f64
      %sum = arith.addf %product, %product.1 fastmath<reassoc,contract> : f64
      tensor.yield %sum : f64
    } : tensor<?x?xf64>
    %dead = nadyaCore.move %m : !nadyaCore.lvalue<tensor<?x?xf64>>
    nadyaCore.drop %dead : tensor<?x?xf64>
    func.return %tensor : tensor<?x?xf64>
  }
}
