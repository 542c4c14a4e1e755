// Short, so that most edits land on the ops of arith, math, scf, tensor and memref.
func.func @nadya_main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %x = arith.constant 0x3FC00000 : f32
  %low, %high = arith.mulsi_extended %a, %b : i32
  %sum:2 = arith.addui_extended %low, %high : i32, i1
  %q = arith.floordivsi %sum#0, %b : i32
  %p = math.fpowi %x, %q fastmath<fast> : f32, i32
  %t = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %s = arith.constant dense<0.5> : tensor<2x2xf32>
  %u = arith.addf %t, %s : tensor<2x2xf32>
  %v = tensor.insert %p into %u[%c0, %c1] : tensor<2x2xf32>
  %w = tensor.cast %v : tensor<2x2xf32> to tensor<?x2xf32>
  %n = tensor.dim %w, %c0 : tensor<?x2xf32>
  %m = memref.alloc(%n) {alignment = 16 : i64} : memref<?xf32>
  %r = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi ult, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    %e = scf.index_switch %j -> f32
    case 1 {
      scf.yield %x : f32
    }
    default {
      %f = tensor.extract %w[%j, %c1] : tensor<?x2xf32>
      scf.yield %f : f32
    }
    memref.store %e, %m[%j] : memref<?xf32>
    %k = arith.addi %j, %c1 overflow<nsw> : index
    scf.yield %k : index
  }
  %l = memref.load %m[%c0] : memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  cf.assert %sum#1, "no carry"
  %status = arith.fptosi %l : f32 to i32
  return %status : i32
}
