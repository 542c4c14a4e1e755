// Made by `nadya-opt --print-irdl`.
irdl.dialect @nadyaCore {
  // A place that holds a value. It is never stored or passed.
  irdl.type @lvalue {
    %target = irdl.any
    irdl.parameters(%target)
  }
  // A borrow, "shared" or "mut".
  irdl.type @ref {
    %target = irdl.any
    %shared = irdl.is "shared"
    %mut = irdl.is "mut"
    %mode = irdl.any_of(%shared, %mut)
    irdl.parameters(%target, %mode)
  }
  // Bytes on the heap.
  irdl.type @string
  // A struct that a `nadyaCore.type` op declares.
  irdl.type @struct {
    %name = irdl.base "#builtin.string"
    irdl.parameters(%name)
  }
  // A union that a `nadyaCore.type` op declares.
  irdl.type @union {
    %name = irdl.base "#builtin.string"
    irdl.parameters(%name)
  }
  // A growable array.
  irdl.type @vec {
    %element = irdl.any
    irdl.parameters(%element)
  }
  // A function value, "shared" or "mut".
  irdl.type @fn {
    %signature = irdl.any
    %shared = irdl.is "shared"
    %mut = irdl.is "mut"
    %mode = irdl.any_of(%shared, %mut)
    irdl.parameters(%signature, %mode)
  }
  // Declares a struct or a union, to which `!nadyaCore.struct` and `!nadyaCore.union` refer by name.
  irdl.operation @type {
    %0 = irdl.base "#builtin.string"
    %1 = irdl.base "#builtin.array"
    %2 = irdl.base "#builtin.array"
    irdl.attributes {"name" = %0, "fields" = %1, "field_names" = %2}
  }
  // Makes a type of another dialect an owned one. Without `copy` it is move-only.
  irdl.operation @foreign {
    %0 = irdl.any
    irdl.attributes {"type" = %0}
  }
  // Makes a variable: a place that owns the value. Adjacent pushes count as one point in time.
  irdl.operation @push {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%0)
    irdl.results(%1)
  }
  // Makes an independent value, by the type's written copy if it has one.
  irdl.operation @copy {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1)
    irdl.results(%0)
  }
  // Takes the value and leaves the place empty.
  irdl.operation @move {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1)
    irdl.results(%0)
  }
  // Shows the value in a place without owning it. The result counts as a shared borrow and is never consumed.
  irdl.operation @read {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1)
    irdl.results(%0)
  }
  // Makes a reference to a place.
  irdl.operation @borrow {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.any
    %3 = irdl.parametric @nadyaCore::@ref<%0, %2>
    irdl.operands(%1)
    irdl.results(%3)
  }
  // Names the place behind a reference, or behind the reference that a place holds.
  irdl.operation @access {
    %0 = irdl.any
    %1 = irdl.any
    %2 = irdl.parametric @nadyaCore::@ref<%0, %1>
    %3 = irdl.parametric @nadyaCore::@lvalue<%2>
    %4 = irdl.any
    %5 = irdl.parametric @nadyaCore::@ref<%0, %4>
    %6 = irdl.any_of(%3, %5)
    %7 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%6)
    irdl.results(%7)
  }
  // Drops what the place holds and stores the value.
  irdl.operation @assign {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1, %0)
  }
  // Destroys a value, or what a place holds: its written drop runs, then its parts are dropped in order.
  irdl.operation @drop {
    %0 = irdl.any
    irdl.operands(%0)
  }
  // Ends the block that declares a variable. No borrow of it may be live afterwards.
  irdl.operation @scope_end {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1)
  }
  // Exchanges the values of two places, which may be the same element.
  irdl.operation @swap {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1, %2)
  }
  // Stores a value in a place and yields the old one.
  irdl.operation @replace {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1, %0)
    irdl.results(%0)
  }
  // Names a field of a struct or a tuple.
  irdl.operation @field {
    %0 = irdl.base @nadyaCore::@struct
    %1 = irdl.base "!builtin.tuple"
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.parametric @nadyaCore::@lvalue<%2>
    %4 = irdl.any
    %5 = irdl.parametric @nadyaCore::@lvalue<%4>
    %6 = irdl.base "#builtin.integer"
    irdl.operands(%3)
    irdl.results(%5)
    irdl.attributes {"index" = %6}
  }
  // Names the payload tuple of a union, which must be in that case.
  irdl.operation @payload {
    %0 = irdl.base @nadyaCore::@union
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.base "!builtin.tuple"
    %3 = irdl.parametric @nadyaCore::@lvalue<%2>
    %4 = irdl.base "#builtin.integer"
    irdl.operands(%1)
    irdl.results(%3)
    irdl.attributes {"index" = %4}
  }
  // Names an element of a tensor, a `vec`, a vector or a string. A bad index panics.
  irdl.operation @element {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base @nadyaCore::@vec
    %2 = irdl.base "!builtin.vector"
    %3 = irdl.base @nadyaCore::@string
    %4 = irdl.any_of(%0, %1, %2, %3)
    %5 = irdl.parametric @nadyaCore::@lvalue<%4>
    %6 = irdl.is index
    %7 = irdl.any
    %8 = irdl.parametric @nadyaCore::@lvalue<%7>
    irdl.operands(%5, variadic %6)
    irdl.results(%8)
  }
  // A value with nothing in it yet: `()`, or the start of a chain of `insert`s.
  irdl.operation @blank {
    %0 = irdl.any
    irdl.results(%0)
  }
  // Fills one field of a blank struct or tuple. A chain of these fills every field, first to last.
  irdl.operation @insert {
    %0 = irdl.base @nadyaCore::@struct
    %1 = irdl.base "!builtin.tuple"
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.any
    %4 = irdl.base "#builtin.integer"
    irdl.operands(%2, %3)
    irdl.results(%2)
    irdl.attributes {"index" = %4}
  }
  // Makes a union from a case's payload tuple.
  irdl.operation @wrap {
    %0 = irdl.base "!builtin.tuple"
    %1 = irdl.base @nadyaCore::@union
    %2 = irdl.base "#builtin.integer"
    irdl.operands(%0)
    irdl.results(%1)
    irdl.attributes {"index" = %2}
  }
  // Takes the payload tuple out of a union, which must be in that case.
  irdl.operation @unwrap {
    %0 = irdl.base @nadyaCore::@union
    %1 = irdl.base "!builtin.tuple"
    %2 = irdl.base "#builtin.integer"
    irdl.operands(%0)
    irdl.results(%1)
    irdl.attributes {"index" = %2}
  }
  // The number of the case that a union is in.
  irdl.operation @which {
    %0 = irdl.base @nadyaCore::@union
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is i32
    irdl.operands(%1)
    irdl.results(%2)
  }
  // Changes only the type: between `i32` and `ui32` and the like, or from a function value to a `mut` one.
  irdl.operation @reinterpret {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.base "!builtin.vector"
    %2 = irdl.base @nadyaCore::@fn
    %3 = irdl.any_of(%0, %1, %2)
    %4 = irdl.base "!builtin.integer"
    %5 = irdl.base "!builtin.vector"
    %6 = irdl.base @nadyaCore::@fn
    %7 = irdl.any_of(%4, %5, %6)
    irdl.operands(%3)
    irdl.results(%7)
  }
  // Converts a float to an integer, toward zero. It stops at the integer's limits, and NaN gives 0.
  irdl.operation @saturate {
    %0 = irdl.any
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.base "!builtin.vector"
    %4 = irdl.any_of(%1, %2, %3)
    irdl.operands(%0)
    irdl.results(%4)
  }
  // The extent of an axis of a tensor, or the length of a `vec` or a string.
  irdl.operation @dim {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base @nadyaCore::@vec
    %2 = irdl.base @nadyaCore::@string
    %3 = irdl.any_of(%0, %1, %2)
    %4 = irdl.parametric @nadyaCore::@lvalue<%3>
    %5 = irdl.base "!builtin.tensor"
    %6 = irdl.base @nadyaCore::@vec
    %7 = irdl.base @nadyaCore::@string
    %8 = irdl.any_of(%5, %6, %7)
    %9 = irdl.any_of(%4, %8)
    %10 = irdl.is index
    %11 = irdl.base "#builtin.integer"
    irdl.operands(%9)
    irdl.results(%10)
    irdl.attributes {"axis" = %11}
  }
  // Panics unless the condition holds.
  irdl.operation @check {
    %0 = irdl.is i1
    %1 = irdl.is index
    %2 = irdl.base "#builtin.string"
    irdl.operands(%0, variadic %1)
    irdl.attributes {"message" = %2}
  }
  // Ends the program with the message and exit code 101. Nothing after it runs, and nothing is dropped.
  irdl.operation @panic {
    %0 = irdl.base @nadyaCore::@string
    irdl.operands(%0)
  }
  // Declares read-only data of a type that has no borrow, function value or written drop in it.
  irdl.operation @global {
    %0 = irdl.base "#builtin.string"
    %1 = irdl.any
    %2 = irdl.base "#builtin.array"
    irdl.attributes {"sym_name" = %0, "type" = %1, "value" = %2}
  }
  // A shared borrow of a global, which lasts as long as the program.
  irdl.operation @borrow_global {
    %0 = irdl.base @nadyaCore::@ref
    %1 = irdl.base "#builtin.symbol_ref"
    irdl.results(%0)
    irdl.attributes {"global" = %1}
  }
  // Makes a string.
  irdl.operation @text {
    %0 = irdl.base @nadyaCore::@string
    %1 = irdl.base "#builtin.string"
    irdl.results(%0)
    irdl.attributes {"value" = %1}
  }
  // Joins two strings, in the storage of the first.
  irdl.operation @concat {
    %0 = irdl.base @nadyaCore::@string
    %1 = irdl.base @nadyaCore::@string
    %2 = irdl.base @nadyaCore::@string
    irdl.operands(%0, %1)
    irdl.results(%2)
  }
  // Copies the bytes from `start` up to `end`. A bad range panics.
  irdl.operation @substring {
    %0 = irdl.base @nadyaCore::@string
    %1 = irdl.is index
    %2 = irdl.is index
    %3 = irdl.base @nadyaCore::@string
    irdl.operands(%0, %1, %2)
    irdl.results(%3)
  }
  // Orders two values part by part, and strings by their bytes: -1, 0 or 1, or 2 if a NaN decides.
  irdl.operation @compare {
    %0 = irdl.any
    %1 = irdl.is i32
    irdl.operands(%0, %0)
    irdl.results(%1)
  }
  // The text of any value. A float may be given its number of decimals.
  irdl.operation @format {
    %0 = irdl.any
    %1 = irdl.is index
    %2 = irdl.base @nadyaCore::@string
    irdl.operands(%0, variadic %1)
    irdl.results(%2)
  }
  // Writes the text of any value and a newline.
  irdl.operation @print {
    %0 = irdl.any
    irdl.operands(%0)
  }
  // Makes a `vec` that is empty, or holds constants.
  irdl.operation @vec_new {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@vec<%0>
    irdl.results(%1)
  }
  // Adds an element at the end.
  irdl.operation @vec_push {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@vec<%0>
    %2 = irdl.parametric @nadyaCore::@lvalue<%1>
    irdl.operands(%2, %0)
  }
  // Adds an element before position `index`. A bad index panics.
  irdl.operation @vec_insert {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@vec<%0>
    %2 = irdl.parametric @nadyaCore::@lvalue<%1>
    %3 = irdl.is index
    irdl.operands(%2, %3, %0)
  }
  // Takes out the element at `index`. A bad index panics.
  irdl.operation @vec_remove {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@vec<%0>
    %2 = irdl.parametric @nadyaCore::@lvalue<%1>
    %3 = irdl.is index
    irdl.operands(%2, %3)
    irdl.results(%0)
  }
  // Makes a function value from a function. It allocates nothing.
  irdl.operation @function {
    %0 = irdl.base @nadyaCore::@fn
    %1 = irdl.base "#builtin.symbol_ref"
    irdl.results(%0)
    irdl.attributes {"callee" = %1}
  }
  // Makes a function value from a tuple of captures and a function whose first parameter borrows them.
  irdl.operation @closure {
    %0 = irdl.base "!builtin.tuple"
    %1 = irdl.base @nadyaCore::@fn
    %2 = irdl.base "#builtin.symbol_ref"
    irdl.operands(%0)
    irdl.results(%1)
    irdl.attributes {"callee" = %2}
  }
  // Inside a closure's function: another copy of that closure, from the borrow of its captures.
  irdl.operation @reenter {
    %0 = irdl.base "!builtin.tuple"
    %1 = irdl.any
    %2 = irdl.parametric @nadyaCore::@ref<%0, %1>
    %3 = irdl.base @nadyaCore::@fn
    %4 = irdl.base "#builtin.symbol_ref"
    irdl.operands(%2)
    irdl.results(%3)
    irdl.attributes {"callee" = %4}
  }
  // The code of a borrowed function value. `func.call_indirect` passes it that borrow, then the arguments.
  irdl.operation @code {
    %0 = irdl.base @nadyaCore::@fn
    %1 = irdl.any
    %2 = irdl.parametric @nadyaCore::@ref<%0, %1>
    %3 = irdl.base "!builtin.function"
    irdl.operands(%2)
    irdl.results(%3)
  }
  // Where a piece starts, of a parallel loop's range that is cut into at most 256.
  irdl.operation @piece_start {
    %0 = irdl.is index
    %1 = irdl.is index
    %2 = irdl.is index
    %3 = irdl.is index
    irdl.operands(%0, %1, %2)
    irdl.results(%3)
  }
  // Reads the element at a position in row-major order, which must be in bounds.
  irdl.operation @extract_flat {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.is index
    %2 = irdl.base "!builtin.integer"
    %3 = irdl.is index
    %4 = irdl.is f16
    %5 = irdl.is bf16
    %6 = irdl.is f32
    %7 = irdl.is f64
    %8 = irdl.any_of(%4, %5, %6, %7)
    %9 = irdl.base "!builtin.complex"
    %10 = irdl.any_of(%2, %3, %8, %9)
    irdl.operands(%0, %1)
    irdl.results(%10)
  }
  // Makes a tensor of rank 1 from its elements.
  irdl.operation @list {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.is f16
    %3 = irdl.is bf16
    %4 = irdl.is f32
    %5 = irdl.is f64
    %6 = irdl.any_of(%2, %3, %4, %5)
    %7 = irdl.base "!builtin.complex"
    %8 = irdl.any_of(%0, %1, %6, %7)
    %9 = irdl.base "!builtin.tensor"
    irdl.operands(variadic %8)
    irdl.results(%9)
  }
  // The number of elements in a shape. A negative extent or an overflow panics.
  irdl.operation @count {
    %0 = irdl.is index
    %1 = irdl.is index
    irdl.operands(variadic %0)
    irdl.results(%1)
  }
  // The rank in a tensor's descriptor. It is the type's, unless C has filled the descriptor in.
  irdl.operation @rank {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    irdl.operands(%1)
    irdl.results(%2)
  }
  // The extent that two extents broadcast to: the second if the first is 1, else the first.
  irdl.operation @broadcast {
    %0 = irdl.is index
    %1 = irdl.is index
    %2 = irdl.is index
    irdl.operands(%0, %1)
    irdl.results(%2)
  }
  // Folds a whole tensor, or one axis of it. An extreme of no elements panics; NaN is the extreme of all.
  irdl.operation @reduce {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.any
    %2 = irdl.is "sum"
    %3 = irdl.is "prod"
    %4 = irdl.is "max"
    %5 = irdl.is "min"
    %6 = irdl.is "argmax"
    %7 = irdl.is "argmin"
    %8 = irdl.is "all"
    %9 = irdl.is "any"
    %10 = irdl.any_of(%2, %3, %4, %5, %6, %7, %8, %9)
    irdl.operands(%0)
    irdl.results(%1)
    irdl.attributes {"kind" = %10}
  }
  // Stores a tensor into part of another. The starts, then the steps, say where; they must be in bounds.
  irdl.operation @store_slice {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    irdl.operands(%1, %0, variadic %2)
  }
  // Gives a tensor's storage new extents, which must not hold more elements. Both ranks are at most 6.
  irdl.operation @reshape {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.is index
    %2 = irdl.base "!builtin.tensor"
    irdl.operands(%0, variadic %1)
    irdl.results(%2)
  }
  // Borrows a run of a tensor's elements, from a position in row-major order, as a tensor of the given extents.
  irdl.operation @view {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.base "!builtin.tensor"
    %3 = irdl.any_of(%1, %2)
    %4 = irdl.is index
    %5 = irdl.is index
    %6 = irdl.base "!builtin.tensor"
    %7 = irdl.any
    %8 = irdl.parametric @nadyaCore::@ref<%6, %7>
    irdl.operands(%3, %4, variadic %5)
    irdl.results(%8)
  }
  // Starts a run of a loop in which tensors of different alias groups share no element.
  irdl.operation @disjoint {
    %0 = irdl.base "#builtin.integer"
    %1 = irdl.base "#builtin.integer"
    irdl.attributes {"loop" = %0, "count" = %1}
  }
  // Hints that the element at a position in row-major order is needed soon. The position may be out of bounds.
  irdl.operation @prefetch {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    irdl.operands(%1, %2)
  }
  // Makes a vector with one value in every lane.
  irdl.operation @splat {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.is f16
    %3 = irdl.is bf16
    %4 = irdl.is f32
    %5 = irdl.is f64
    %6 = irdl.any_of(%2, %3, %4, %5)
    %7 = irdl.any_of(%0, %1, %6)
    %8 = irdl.base "!builtin.vector"
    irdl.operands(%7)
    irdl.results(%8)
  }
  // Adds the lanes of a vector, in an open order.
  irdl.operation @sum_lanes {
    %0 = irdl.base "!builtin.vector"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    irdl.operands(%0)
    irdl.results(%9)
  }
  // Makes a vector of lanes of two others. The second's are numbered after the first's.
  irdl.operation @shuffle {
    %0 = irdl.base "!builtin.vector"
    %1 = irdl.base "!builtin.vector"
    %2 = irdl.any
    irdl.operands(%0, %0)
    irdl.results(%1)
    irdl.attributes {"mask" = %2}
  }
  // Multiplies two vectors of `i16` in 32 bits, and adds each pair of neighbouring products.
  irdl.operation @dot_pairs {
    %0 = irdl.base "!builtin.vector"
    %1 = irdl.base "!builtin.vector"
    irdl.operands(%0, %0)
    irdl.results(%1)
  }
  // Reads a vector along a tensor's last axis. A lane out of bounds panics.
  irdl.operation @load_lanes {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    %3 = irdl.base "!builtin.vector"
    irdl.operands(%1, variadic %2)
    irdl.results(%3)
  }
  // Writes a vector along a tensor's last axis. A lane out of bounds panics.
  irdl.operation @store_lanes {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.base "!builtin.vector"
    %3 = irdl.is index
    irdl.operands(%1, %2, variadic %3)
  }
  // Borrows a part of a tensor, which must be in bounds, and so lends all of it. An `assign`, `swap` or `replace` through the result works on the elements, and panics if the shapes differ.
  irdl.operation @window {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    %3 = irdl.base "!builtin.tensor"
    %4 = irdl.any
    %5 = irdl.parametric @nadyaCore::@ref<%3, %4>
    %6 = irdl.base "#builtin.string"
    irdl.operands(%1, variadic %2)
    irdl.results(%5)
    irdl.attributes {"cuts" = %6}
  }
  // Borrows the bytes of a dense tensor, from one of them on, as a dense window of any element type. They must be in bounds and aligned, and hold values of that type.
  irdl.operation @overlay {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    %3 = irdl.is index
    %4 = irdl.base "!builtin.tensor"
    %5 = irdl.any
    %6 = irdl.parametric @nadyaCore::@ref<%4, %5>
    irdl.operands(%1, %2, variadic %3)
    irdl.results(%6)
  }
  // Whether the tensor in a place is a window.
  irdl.operation @is_window {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is i1
    irdl.operands(%1)
    irdl.results(%2)
  }
  // How many elements apart in memory two neighbours along an axis are.
  irdl.operation @stride {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.base "!builtin.tensor"
    %3 = irdl.any_of(%1, %2)
    %4 = irdl.is index
    %5 = irdl.base "#builtin.integer"
    irdl.operands(%3)
    irdl.results(%4)
    irdl.attributes {"axis" = %5}
  }
  // Gives a byte-wise twin heap storage of its own, with the same bytes. Copy glue is made of these.
  irdl.operation @detach {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1)
  }
  // Frees a value's own heap storage, and drops nothing in it. Drop glue is made of these.
  irdl.operation @release {
    %0 = irdl.any
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    irdl.operands(%1)
  }
  // Makes a function value from code and an environment that it puts on the heap, or in the frame.
  irdl.operation @bind {
    %0 = irdl.base "!builtin.tuple"
    %1 = irdl.base @nadyaCore::@fn
    %2 = irdl.base "#builtin.symbol_ref"
    irdl.operands(%0)
    irdl.results(%1)
    irdl.attributes {"code" = %2}
  }
  // Makes another function value from code and the borrowed captures of an existing one.
  irdl.operation @share {
    %0 = irdl.base "!builtin.tuple"
    %1 = irdl.any
    %2 = irdl.parametric @nadyaCore::@ref<%0, %1>
    %3 = irdl.base @nadyaCore::@fn
    %4 = irdl.base "#builtin.symbol_ref"
    irdl.operands(%2)
    irdl.results(%3)
    irdl.attributes {"code" = %4}
  }
  // Names the captures of a borrowed function value, whose maker the compiler knows.
  irdl.operation @captures {
    %0 = irdl.base @nadyaCore::@fn
    %1 = irdl.any
    %2 = irdl.parametric @nadyaCore::@ref<%0, %1>
    %3 = irdl.base "!builtin.tuple"
    %4 = irdl.parametric @nadyaCore::@lvalue<%3>
    irdl.operands(%2)
    irdl.results(%4)
  }
  // Calls `callee(context, piece)` for each piece from 0 up to `pieces`, on all cores.
  irdl.operation @parallel {
    %0 = irdl.any
    %1 = irdl.any
    %2 = irdl.parametric @nadyaCore::@ref<%0, %1>
    %3 = irdl.is index
    %4 = irdl.base "#builtin.symbol_ref"
    irdl.operands(%2, %3)
    irdl.attributes {"callee" = %4}
  }
  // Makes a tensor whose elements are not set yet. A bad extent panics.
  irdl.operation @allocate {
    %0 = irdl.is index
    %1 = irdl.base "!builtin.tensor"
    irdl.operands(variadic %0)
    irdl.results(%1)
  }
  // Like `allocate`, in the frame. The tensor is dropped by its own function, and never resized or handed on.
  irdl.operation @alloca {
    %0 = irdl.is index
    %1 = irdl.base "!builtin.tensor"
    irdl.operands(variadic %0)
    irdl.results(%1)
  }
  // Names the element at a position in row-major order, with no check.
  irdl.operation @cell {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.is index
    %2 = irdl.base "!builtin.integer"
    %3 = irdl.is index
    %4 = irdl.is f16
    %5 = irdl.is bf16
    %6 = irdl.is f32
    %7 = irdl.is f64
    %8 = irdl.any_of(%4, %5, %6, %7)
    %9 = irdl.base "!builtin.complex"
    %10 = irdl.any_of(%2, %3, %8, %9)
    %11 = irdl.parametric @nadyaCore::@lvalue<%10>
    irdl.operands(%0, %1)
    irdl.results(%11)
  }
  // The language's `+` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @add {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `-` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @sub {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `*` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @mul {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `/` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @div {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `%` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @rem {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `&` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @and {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `|` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @or {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `^` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @xor {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `<<` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @shl {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `>>` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @shr {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `-` on each element.
  irdl.operation @neg {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    irdl.operands(%10)
    irdl.results(%11)
  }
  // The language's `!` on each element.
  irdl.operation @not {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    irdl.operands(%10)
    irdl.results(%11)
  }
  // The language's `==` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @eq {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `!=` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @ne {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `<` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @lt {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `<=` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @le {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `>` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @gt {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // The language's `>=` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @ge {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    irdl.operands(%10, %21)
    irdl.results(%22)
  }
  // A built-in function of the language on each element, such as `sqrt`, `select` or `cast`. Shapes broadcast.
  irdl.operation @apply {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f16
    %4 = irdl.is bf16
    %5 = irdl.is f32
    %6 = irdl.is f64
    %7 = irdl.any_of(%3, %4, %5, %6)
    %8 = irdl.base "!builtin.complex"
    %9 = irdl.any_of(%1, %2, %7, %8)
    %10 = irdl.any_of(%0, %9)
    %11 = irdl.base "!builtin.tensor"
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f16
    %15 = irdl.is bf16
    %16 = irdl.is f32
    %17 = irdl.is f64
    %18 = irdl.any_of(%14, %15, %16, %17)
    %19 = irdl.base "!builtin.complex"
    %20 = irdl.any_of(%12, %13, %18, %19)
    %21 = irdl.any_of(%11, %20)
    %22 = irdl.base "!builtin.tensor"
    %23 = irdl.base "!builtin.integer"
    %24 = irdl.is index
    %25 = irdl.is f16
    %26 = irdl.is bf16
    %27 = irdl.is f32
    %28 = irdl.is f64
    %29 = irdl.any_of(%25, %26, %27, %28)
    %30 = irdl.base "!builtin.complex"
    %31 = irdl.any_of(%23, %24, %29, %30)
    %32 = irdl.any_of(%22, %31)
    %33 = irdl.base "!builtin.tensor"
    %34 = irdl.base "!builtin.integer"
    %35 = irdl.is index
    %36 = irdl.is f16
    %37 = irdl.is bf16
    %38 = irdl.is f32
    %39 = irdl.is f64
    %40 = irdl.any_of(%36, %37, %38, %39)
    %41 = irdl.base "!builtin.complex"
    %42 = irdl.any_of(%34, %35, %40, %41)
    %43 = irdl.any_of(%33, %42)
    %44 = irdl.base "!builtin.tensor"
    %45 = irdl.base "!builtin.integer"
    %46 = irdl.is index
    %47 = irdl.is f16
    %48 = irdl.is bf16
    %49 = irdl.is f32
    %50 = irdl.is f64
    %51 = irdl.any_of(%47, %48, %49, %50)
    %52 = irdl.base "!builtin.complex"
    %53 = irdl.any_of(%45, %46, %51, %52)
    %54 = irdl.any_of(%44, %53)
    %55 = irdl.base "!builtin.tensor"
    %56 = irdl.base "!builtin.integer"
    %57 = irdl.is index
    %58 = irdl.is f16
    %59 = irdl.is bf16
    %60 = irdl.is f32
    %61 = irdl.is f64
    %62 = irdl.any_of(%58, %59, %60, %61)
    %63 = irdl.base "!builtin.complex"
    %64 = irdl.any_of(%56, %57, %62, %63)
    %65 = irdl.any_of(%55, %64)
    %66 = irdl.base "!builtin.tensor"
    %67 = irdl.base "!builtin.integer"
    %68 = irdl.is index
    %69 = irdl.is f16
    %70 = irdl.is bf16
    %71 = irdl.is f32
    %72 = irdl.is f64
    %73 = irdl.any_of(%69, %70, %71, %72)
    %74 = irdl.base "!builtin.complex"
    %75 = irdl.any_of(%67, %68, %73, %74)
    %76 = irdl.any_of(%66, %75)
    %77 = irdl.base "!builtin.tensor"
    %78 = irdl.base "!builtin.integer"
    %79 = irdl.is index
    %80 = irdl.is f16
    %81 = irdl.is bf16
    %82 = irdl.is f32
    %83 = irdl.is f64
    %84 = irdl.any_of(%80, %81, %82, %83)
    %85 = irdl.base "!builtin.complex"
    %86 = irdl.any_of(%78, %79, %84, %85)
    %87 = irdl.any_of(%77, %86)
    %88 = irdl.base "!builtin.tensor"
    %89 = irdl.base "#builtin.string"
    irdl.operands(variadic %10, variadic %21, variadic %32, variadic %43, variadic %54, variadic %65, variadic %76, variadic %87)
    irdl.results(%88)
    irdl.attributes {"function" = %89}
  }
  // Makes a tensor whose shape and elements are constants.
  irdl.operation @literal {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.any
    irdl.results(%0)
    irdl.attributes {"value" = %1}
  }
  // Makes a tensor with one value at every index. A bad extent panics.
  irdl.operation @fill {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.is f16
    %3 = irdl.is bf16
    %4 = irdl.is f32
    %5 = irdl.is f64
    %6 = irdl.any_of(%2, %3, %4, %5)
    %7 = irdl.base "!builtin.complex"
    %8 = irdl.any_of(%0, %1, %6, %7)
    %9 = irdl.is index
    %10 = irdl.base "!builtin.tensor"
    irdl.operands(%8, variadic %9)
    irdl.results(%10)
  }
  // Makes a tensor from its extents and then its elements in row-major order. It panics unless they fill it.
  irdl.operation @shaped {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.is f16
    %3 = irdl.is bf16
    %4 = irdl.is f32
    %5 = irdl.is f64
    %6 = irdl.any_of(%2, %3, %4, %5)
    %7 = irdl.base "!builtin.complex"
    %8 = irdl.any_of(%0, %1, %6, %7)
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f16
    %12 = irdl.is bf16
    %13 = irdl.is f32
    %14 = irdl.is f64
    %15 = irdl.any_of(%11, %12, %13, %14)
    %16 = irdl.base "!builtin.complex"
    %17 = irdl.any_of(%9, %10, %15, %16)
    %18 = irdl.base "!builtin.integer"
    %19 = irdl.is index
    %20 = irdl.is f16
    %21 = irdl.is bf16
    %22 = irdl.is f32
    %23 = irdl.is f64
    %24 = irdl.any_of(%20, %21, %22, %23)
    %25 = irdl.base "!builtin.complex"
    %26 = irdl.any_of(%18, %19, %24, %25)
    %27 = irdl.base "!builtin.integer"
    %28 = irdl.is index
    %29 = irdl.is f16
    %30 = irdl.is bf16
    %31 = irdl.is f32
    %32 = irdl.is f64
    %33 = irdl.any_of(%29, %30, %31, %32)
    %34 = irdl.base "!builtin.complex"
    %35 = irdl.any_of(%27, %28, %33, %34)
    %36 = irdl.base "!builtin.integer"
    %37 = irdl.is index
    %38 = irdl.is f16
    %39 = irdl.is bf16
    %40 = irdl.is f32
    %41 = irdl.is f64
    %42 = irdl.any_of(%38, %39, %40, %41)
    %43 = irdl.base "!builtin.complex"
    %44 = irdl.any_of(%36, %37, %42, %43)
    %45 = irdl.base "!builtin.integer"
    %46 = irdl.is index
    %47 = irdl.is f16
    %48 = irdl.is bf16
    %49 = irdl.is f32
    %50 = irdl.is f64
    %51 = irdl.any_of(%47, %48, %49, %50)
    %52 = irdl.base "!builtin.complex"
    %53 = irdl.any_of(%45, %46, %51, %52)
    %54 = irdl.base "!builtin.integer"
    %55 = irdl.is index
    %56 = irdl.is f16
    %57 = irdl.is bf16
    %58 = irdl.is f32
    %59 = irdl.is f64
    %60 = irdl.any_of(%56, %57, %58, %59)
    %61 = irdl.base "!builtin.complex"
    %62 = irdl.any_of(%54, %55, %60, %61)
    %63 = irdl.base "!builtin.integer"
    %64 = irdl.is index
    %65 = irdl.is f16
    %66 = irdl.is bf16
    %67 = irdl.is f32
    %68 = irdl.is f64
    %69 = irdl.any_of(%65, %66, %67, %68)
    %70 = irdl.base "!builtin.complex"
    %71 = irdl.any_of(%63, %64, %69, %70)
    %72 = irdl.base "!builtin.tensor"
    irdl.operands(variadic %8, variadic %17, variadic %26, variadic %35, variadic %44, variadic %53, variadic %62, variadic %71)
    irdl.results(%72)
  }
  // Makes a struct or a tuple from its fields. Their type changes at most 7 times; `insert` takes any.
  irdl.operation @make {
    %0 = irdl.any
    %1 = irdl.any
    %2 = irdl.any
    %3 = irdl.any
    %4 = irdl.any
    %5 = irdl.any
    %6 = irdl.any
    %7 = irdl.any
    %8 = irdl.base @nadyaCore::@struct
    %9 = irdl.base "!builtin.tuple"
    %10 = irdl.any_of(%8, %9)
    irdl.operands(variadic %0, variadic %1, variadic %2, variadic %3, variadic %4, variadic %5, variadic %6, variadic %7)
    irdl.results(%10)
  }
  // Copies a field of a value that is in no variable, and that nothing else uses. The value holds no borrow.
  irdl.operation @part {
    %0 = irdl.base @nadyaCore::@struct
    %1 = irdl.base "!builtin.tuple"
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.any
    %4 = irdl.base "#builtin.integer"
    irdl.operands(%2)
    irdl.results(%3)
    irdl.attributes {"index" = %4}
  }
  // Lends a tensor once, as two windows: before and from a position on an axis, which must be at most its extent.
  irdl.operation @split {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.parametric @nadyaCore::@lvalue<%0>
    %2 = irdl.is index
    %3 = irdl.base "!builtin.tensor"
    %4 = irdl.any
    %5 = irdl.parametric @nadyaCore::@ref<%3, %4>
    %6 = irdl.base "!builtin.tensor"
    %7 = irdl.any
    %8 = irdl.parametric @nadyaCore::@ref<%6, %7>
    %9 = irdl.base "#builtin.integer"
    irdl.operands(%1, %2)
    irdl.results(%5, %8)
    irdl.attributes {"axis" = %9}
  }
  // Joins two strings, and takes both.
  irdl.operation @append {
    %0 = irdl.base @nadyaCore::@string
    %1 = irdl.base @nadyaCore::@string
    %2 = irdl.base @nadyaCore::@string
    irdl.operands(%0, %1)
    irdl.results(%2)
  }
  // The length of a vector of two floats.
  irdl.operation @hypot {
    %0 = irdl.any
    irdl.operands(%0, %0)
    irdl.results(%0)
  }
}
