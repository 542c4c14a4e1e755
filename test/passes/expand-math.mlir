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
      %3 = arith.constant 110.0 : f32
      %4 = arith.constant -110.0 : f32
      %5 = arith.cmpf ogt, %4, %0 : f32
      %6 = arith.select %5, %4, %0 : f32
      %7 = arith.cmpf olt, %3, %6 : f32
      %8 = arith.select %7, %3, %6 : f32
      %9 = arith.constant 1.442695 : f32
      %10 = arith.mulf %8, %9 fastmath<contract> : f32
      %11 = arith.constant 12583166.0 : f32
      %12 = arith.addf %10, %11 fastmath<contract> : f32
      %13 = arith.constant -12583166.0 : f32
      %14 = arith.addf %12, %13 fastmath<contract> : f32
      %15 = arith.constant -0.69311523 : f32
      %16 = arith.mulf %14, %15 fastmath<contract> : f32
      %17 = arith.addf %16, %8 fastmath<contract> : f32
      %18 = arith.constant -0.000031946183 : f32
      %19 = arith.mulf %14, %18 fastmath<contract> : f32
      %20 = arith.addf %19, %17 fastmath<contract> : f32
      %21 = arith.mulf %20, %20 fastmath<contract> : f32
      %22 = arith.constant 0.5 : f32
      %23 = arith.constant 0.041666552 : f32
      %24 = arith.constant 0.001392625 : f32
      %25 = arith.mulf %24, %21 fastmath<contract> : f32
      %26 = arith.addf %25, %23 fastmath<contract> : f32
      %27 = arith.mulf %26, %21 fastmath<contract> : f32
      %28 = arith.addf %27, %22 fastmath<contract> : f32
      %29 = arith.constant 0.16666576 : f32
      %30 = arith.constant 0.008363233 : f32
      %31 = arith.mulf %30, %21 fastmath<contract> : f32
      %32 = arith.addf %31, %29 fastmath<contract> : f32
      %33 = arith.bitcast %12 : f32 to i32
      %34 = arith.mulf %32, %20 fastmath<contract> : f32
      %35 = arith.addf %34, %28 fastmath<contract> : f32
      %36 = arith.mulf %35, %21 fastmath<contract> : f32
      %37 = arith.addf %36, %20 fastmath<contract> : f32
      %38 = arith.constant 1 : i32
      %39 = arith.shrui %33, %38 : i32
      %40 = arith.constant 23 : i32
      %41 = arith.shli %39, %40 : i32
      %42 = arith.bitcast %41 : i32 to f32
      %43 = arith.mulf %37, %42 fastmath<contract> : f32
      %44 = arith.addf %43, %42 fastmath<contract> : f32
      %45 = arith.subi %33, %39 : i32
      %46 = arith.constant 23 : i32
      %47 = arith.shli %45, %46 : i32
      %48 = arith.bitcast %47 : i32 to f32
      %49 = arith.mulf %44, %48 fastmath<contract> : f32
      tensor.yield %49 : f32
    } : tensor<?xf32>
    func.return %1 : tensor<?xf32>
  }
}
