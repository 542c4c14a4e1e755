// passes: expand-math
module attributes {nadyaCore.stage = "join-loops"} {
  func.func private @f(%arg0: index, %arg1: f32) -> tensor<?xf32> {
    %0 = math.exp %arg1 : f32
    %1 = tensor.generate %arg0 {
    ^bb1(%2: index):
      %3 = math.exp %0 : f32
      tensor.yield %3 : f32
    } : tensor<?xf32>
    func.return %1 : tensor<?xf32>
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "expand-math"} {
  func.func private @f(%arg0: index, %arg1: f32) -> tensor<?xf32> {
    %0 = math.exp %arg1 : f32
    %1 = tensor.generate %arg0 {
    ^bb1(%2: index):
      %cst = arith.constant 110.0 : f32
      %cst.1 = arith.constant -110.0 : f32
      %cmpf = arith.cmpf ogt, %cst.1, %0 : f32
      %select = arith.select %cmpf, %cst.1, %0 : f32
      %cmpf.1 = arith.cmpf olt, %cst, %select : f32
      %select.1 = arith.select %cmpf.1, %cst, %select : f32
      %cst.2 = arith.constant 1.442695 : f32
      %product = arith.mulf %select.1, %cst.2 fastmath<contract> : f32
      %cst.3 = arith.constant 12583166.0 : f32
      %sum = arith.addf %product, %cst.3 fastmath<contract> : f32
      %cst.4 = arith.constant -12583166.0 : f32
      %sum.1 = arith.addf %sum, %cst.4 fastmath<contract> : f32
      %cst.5 = arith.constant -0.69311523 : f32
      %product.1 = arith.mulf %sum.1, %cst.5 fastmath<contract> : f32
      %sum.2 = arith.addf %product.1, %select.1 fastmath<contract> : f32
      %cst.6 = arith.constant -0.000031946183 : f32
      %product.2 = arith.mulf %sum.1, %cst.6 fastmath<contract> : f32
      %sum.3 = arith.addf %product.2, %sum.2 fastmath<contract> : f32
      %product.3 = arith.mulf %sum.3, %sum.3 fastmath<contract> : f32
      %cst.7 = arith.constant 0.5 : f32
      %cst.8 = arith.constant 0.041666552 : f32
      %cst.9 = arith.constant 0.001392625 : f32
      %product.4 = arith.mulf %cst.9, %product.3 fastmath<contract> : f32
      %sum.4 = arith.addf %product.4, %cst.8 fastmath<contract> : f32
      %product.5 = arith.mulf %sum.4, %product.3 fastmath<contract> : f32
      %sum.5 = arith.addf %product.5, %cst.7 fastmath<contract> : f32
      %cst.10 = arith.constant 0.16666576 : f32
      %cst.11 = arith.constant 0.008363233 : f32
      %product.6 = arith.mulf %cst.11, %product.3 fastmath<contract> : f32
      %sum.6 = arith.addf %product.6, %cst.10 fastmath<contract> : f32
      %bitcast = arith.bitcast %sum : f32 to i32
      %product.7 = arith.mulf %sum.6, %sum.3 fastmath<contract> : f32
      %sum.7 = arith.addf %product.7, %sum.5 fastmath<contract> : f32
      %product.8 = arith.mulf %sum.7, %product.3 fastmath<contract> : f32
      %sum.8 = arith.addf %product.8, %sum.3 fastmath<contract> : f32
      %c1 = arith.constant 1 : i32
      %shrui = arith.shrui %bitcast, %c1 : i32
      %c23 = arith.constant 23 : i32
      %shli = arith.shli %shrui, %c23 : i32
      %bitcast.1 = arith.bitcast %shli : i32 to f32
      %product.9 = arith.mulf %sum.8, %bitcast.1 fastmath<contract> : f32
      %sum.9 = arith.addf %product.9, %bitcast.1 fastmath<contract> : f32
      %difference = arith.subi %bitcast, %shrui : i32
      %c23.1 = arith.constant 23 : i32
      %shli.1 = arith.shli %difference, %c23.1 : i32
      %bitcast.2 = arith.bitcast %shli.1 : i32 to f32
      %product.10 = arith.mulf %sum.9, %bitcast.2 fastmath<contract> : f32
      tensor.yield %product.10 : f32
    } : tensor<?xf32>
    func.return %1 : tensor<?xf32>
  }
}
