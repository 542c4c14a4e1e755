// The rarer ops of arith and math, each at a value that shows its rounding or its sign.
func.func @nadya_main() -> i32 {
  %seven = arith.constant 7 : i32
  %minus2 = arith.constant -2 : i32
  %three = arith.constant 3 : i32
  %big = arith.constant -1 : i64
  %yes = arith.constant true
  %half = arith.constant -2.5 : f64
  %four = arith.constant 4.0 : f64
  %nan = arith.constant 0x7FF8000000000000 : f64
  %0 = arith.ceildivsi %seven, %minus2 : i32
  %1 = arith.floordivsi %seven, %minus2 : i32
  %2 = arith.ceildivui %seven, %three : i32
  %3, %4 = arith.addui_extended %minus2, %three : i32, i1
  %5:2 = arith.mulsi_extended %seven, %minus2 : i32
  %6:2 = arith.mului_extended %big, %big : i64
  %7 = arith.extsi %yes : i1 to i32
  %a = nadyaCore.make %0, %1, %2, %3, %4, %5#0, %5#1, %6#0, %6#1, %7 : i32, i32, i32, i32, i1, i32, i32, i64, i64, i32 -> tuple<i32, i32, i32, i32, i1, i32, i32, i64, i64, i32>
  nadyaCore.print %a : tuple<i32, i32, i32, i32, i1, i32, i32, i64, i64, i32>
  //> (-3, -4, 3, 1, true, -14, -1, 1, -2, -1)
  %10 = math.ctlz %seven : i32
  %11 = math.cttz %minus2 : i32
  %12 = math.ctpop %minus2 : i32
  %13 = math.ipowi %minus2, %three : i32
  %14 = math.ipowi %three, %minus2 : i32
  %15 = arith.fptosi %half : f64 to i32
  %16 = arith.fptoui %four : f64 to i32
  %b = nadyaCore.make %10, %11, %12, %13, %14, %15, %16 : i32, i32, i32, i32, i32, i32, i32 -> tuple<i32, i32, i32, i32, i32, i32, i32>
  nadyaCore.print %b : tuple<i32, i32, i32, i32, i32, i32, i32>
  //> (29, 1, 31, -8, 0, -2, 4)
  %20 = math.round %half : f64
  %21 = math.trunc %half : f64
  %22 = math.rsqrt %four : f64
  %23 = math.fpowi %half, %three : f64, i32
  %24 = math.copysign %four, %half : f64
  %25 = arith.maxnumf %nan, %half : f64
  %26 = math.exp2 %four : f64
  %27 = math.asinh %four : f64
  %c = tensor.from_elements %20, %21, %22, %23, %24, %25, %26, %27 : tensor<8xf64>
  %d = arith.negf %c : tensor<8xf64>
  nadyaCore.print %d : tensor<8xf64>
  //> tensor<f64, 1>((8i, ), 3.000000f64, 2.000000f64, -0.500000f64, 15.625000f64, 4.000000f64, 2.500000f64, -16.000000f64, -2.094713f64)
  cf.assert %yes, "never {}"
  %zero = arith.constant 0 : i32
  return %zero : i32
}
