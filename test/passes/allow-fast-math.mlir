// passes: allow-fast-math
module attributes {nadyaCore.stage = "wrap-exports"} {
  func.func private @f(%arg0: f64) -> f64 attributes {nadyaCore.extern = "f"} {
    %x = nadyaCore.push %arg0 {name = "x", origin = "parameter"} :(f64) -> !nadyaCore.lvalue<f64>
    %0 = nadyaCore.copy %x :(!nadyaCore.lvalue<f64>) -> f64
    %1 = nadyaCore.copy %x :(!nadyaCore.lvalue<f64>) -> f64
    %2 = arith.mulf %0, %1 : f64
    %3 = nadyaCore.copy %x :(!nadyaCore.lvalue<f64>) -> f64
    %4 = arith.addf %2, %3 : f64
    %5 = math.sqrt %4 : f64
    func.return %5 : f64
  }
}
// ----- gives -----
module attributes {nadyaCore.stage = "allow-fast-math"} {
  func.func private @f(%arg0: f64) -> f64 attributes {nadyaCore.extern = "f"} {
    %x = nadyaCore.push %arg0 {name = "x", origin = "parameter"} : f64
    %0 = nadyaCore.copy %x : !nadyaCore.lvalue<f64>
    %1 = nadyaCore.copy %x : !nadyaCore.lvalue<f64>
    %2 = arith.mulf %0, %1 fastmath<reassoc,contract> : f64
    %3 = nadyaCore.copy %x : !nadyaCore.lvalue<f64>
    %4 = arith.addf %2, %3 fastmath<reassoc,contract> : f64
    %5 = math.sqrt %4 : f64
    func.return %5 : f64
  }
}
