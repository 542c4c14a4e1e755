// What every random structured program calls. A `Noisy` prints its id when it is made, seen and dropped.
!str = !nadyaCore.string
!noisy = !nadyaCore.struct<"Noisy">
!place = !nadyaCore.lvalue<!noisy>
!ref = !nadyaCore.ref<!noisy, "shared">
!mut = !nadyaCore.ref<!noisy, "mut">
!row = tensor<2xindex>
// The last id, and the state of the dice.
!world = memref<2xindex>

// The id is a string, so that the sanitizer sees a lost or a second drop too.
nadyaCore.type {name = "Noisy", fields = [!str, !world], field_names = ["id", "world"], copyable, copy = @Noisy.copy, drop = @Noisy.drop} : () -> ()

func.func private @tell(%verb: !str, %lent: !ref) {
  %whole = nadyaCore.access %lent : (!ref) -> !place
  %field = nadyaCore.field %whole {index = 0 : i64} : (!place) -> !nadyaCore.lvalue<!str>
  %id = nadyaCore.read %field : (!nadyaCore.lvalue<!str>) -> !str
  %line = nadyaCore.concat %verb, %id : (!str, !str) -> !str
  nadyaCore.print %line : (!str) -> ()
  return
}

func.func private @see(%lent: !ref) {
  %verb = nadyaCore.text {value = "see "} : () -> !str
  func.call @tell(%verb, %lent) : (!str, !ref) -> ()
  return
}

func.func private @Noisy.drop(%self: !mut) {
  %whole = nadyaCore.access %self : (!mut) -> !place
  %lent = nadyaCore.borrow %whole : (!place) -> !ref
  %verb = nadyaCore.text {value = "drop "} : () -> !str
  func.call @tell(%verb, %lent) : (!str, !ref) -> ()
  return
}

func.func private @Noisy.copy(%self: !ref) -> !noisy {
  func.call @see(%self) : (!ref) -> ()
  %whole = nadyaCore.access %self : (!ref) -> !place
  %field = nadyaCore.field %whole {index = 1 : i64} : (!place) -> !nadyaCore.lvalue<!world>
  %world = nadyaCore.copy %field : (!nadyaCore.lvalue<!world>) -> !world
  %copy = func.call @make(%world) : (!world) -> !noisy
  return %copy : !noisy
}

func.func private @make(%world: !world) -> !noisy {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = memref.load %world[%c0] : !world
  %next = arith.addi %last, %c1 : index
  memref.store %next, %world[%c0] : !world
  %id = nadyaCore.format %next : (index) -> !str
  %verb = nadyaCore.text {value = "make "} : () -> !str
  %line = nadyaCore.concat %verb, %id : (!str, !str) -> !str
  nadyaCore.print %line : (!str) -> ()
  %value = nadyaCore.make %id, %world : (!str, !world) -> !noisy
  return %value : !noisy
}

func.func private @take(%value: !noisy) {
  %owner = nadyaCore.push %value {name = "owner"} : (!noisy) -> !place
  %lent = nadyaCore.borrow %owner : (!place) -> !ref
  func.call @see(%lent) : (!ref) -> ()
  return
}

func.func private @flip(%x: !noisy, %y: !noisy) -> (!noisy, !noisy) {
  return %y, %x : !noisy, !noisy
}

func.func private @spawn(%world: !world, %x: !noisy, %row: !row) -> (!noisy, !row, !noisy) {
  %new = func.call @make(%world) : (!world) -> !noisy
  return %new, %row, %x : !noisy, !row, !noisy
}

func.func private @roll(%world: !world, %sides: index) -> index {
  %c1 = arith.constant 1 : index
  %factor = arith.constant 48271 : index
  %modulus = arith.constant 2147483647 : index
  %state = memref.load %world[%c1] : !world
  %product = arith.muli %state, %factor : index
  %next = arith.remui %product, %modulus : index
  memref.store %next, %world[%c1] : !world
  %side = arith.remui %next, %sides : index
  return %side : index
}
