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
    %4 = irdl.is f32
    %5 = irdl.is f64
    %6 = irdl.any_of(%4, %5)
    %7 = irdl.any_of(%2, %3, %6)
    irdl.operands(%0, %1)
    irdl.results(%7)
  }
  // Makes a tensor of rank 1 from its elements.
  irdl.operation @list {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.is f32
    %3 = irdl.is f64
    %4 = irdl.any_of(%2, %3)
    %5 = irdl.any_of(%0, %1, %4)
    %6 = irdl.base "!builtin.tensor"
    irdl.operands(variadic %5)
    irdl.results(%6)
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
    %2 = irdl.is f32
    %3 = irdl.is f64
    %4 = irdl.any_of(%2, %3)
    %5 = irdl.any_of(%0, %1, %4)
    %6 = irdl.base "!builtin.vector"
    irdl.operands(%5)
    irdl.results(%6)
  }
  // Adds the lanes of a vector, in an open order.
  irdl.operation @sum_lanes {
    %0 = irdl.base "!builtin.vector"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    irdl.operands(%0)
    irdl.results(%6)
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
    %4 = irdl.is f32
    %5 = irdl.is f64
    %6 = irdl.any_of(%4, %5)
    %7 = irdl.any_of(%2, %3, %6)
    %8 = irdl.parametric @nadyaCore::@lvalue<%7>
    irdl.operands(%0, %1)
    irdl.results(%8)
  }
  // The language's `+` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @add {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `-` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @sub {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `*` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @mul {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `/` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @div {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `%` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @rem {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `&` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @and {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `|` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @or {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `^` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @xor {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `<<` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @shl {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `>>` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @shr {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `-` on each element.
  irdl.operation @neg {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    irdl.operands(%7)
    irdl.results(%8)
  }
  // The language's `!` on each element.
  irdl.operation @not {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    irdl.operands(%7)
    irdl.results(%8)
  }
  // The language's `==` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @eq {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `!=` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @ne {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `<` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @lt {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `<=` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @le {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `>` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @gt {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // The language's `>=` on each element. Shapes broadcast as in NumPy, or else it panics.
  irdl.operation @ge {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    irdl.operands(%7, %15)
    irdl.results(%16)
  }
  // A built-in function of the language on each element, such as `sqrt`, `select` or `cast`. Shapes broadcast.
  irdl.operation @apply {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.is index
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.any_of(%3, %4)
    %6 = irdl.any_of(%1, %2, %5)
    %7 = irdl.any_of(%0, %6)
    %8 = irdl.base "!builtin.tensor"
    %9 = irdl.base "!builtin.integer"
    %10 = irdl.is index
    %11 = irdl.is f32
    %12 = irdl.is f64
    %13 = irdl.any_of(%11, %12)
    %14 = irdl.any_of(%9, %10, %13)
    %15 = irdl.any_of(%8, %14)
    %16 = irdl.base "!builtin.tensor"
    %17 = irdl.base "!builtin.integer"
    %18 = irdl.is index
    %19 = irdl.is f32
    %20 = irdl.is f64
    %21 = irdl.any_of(%19, %20)
    %22 = irdl.any_of(%17, %18, %21)
    %23 = irdl.any_of(%16, %22)
    %24 = irdl.base "!builtin.tensor"
    %25 = irdl.base "!builtin.integer"
    %26 = irdl.is index
    %27 = irdl.is f32
    %28 = irdl.is f64
    %29 = irdl.any_of(%27, %28)
    %30 = irdl.any_of(%25, %26, %29)
    %31 = irdl.any_of(%24, %30)
    %32 = irdl.base "!builtin.tensor"
    %33 = irdl.base "!builtin.integer"
    %34 = irdl.is index
    %35 = irdl.is f32
    %36 = irdl.is f64
    %37 = irdl.any_of(%35, %36)
    %38 = irdl.any_of(%33, %34, %37)
    %39 = irdl.any_of(%32, %38)
    %40 = irdl.base "!builtin.tensor"
    %41 = irdl.base "!builtin.integer"
    %42 = irdl.is index
    %43 = irdl.is f32
    %44 = irdl.is f64
    %45 = irdl.any_of(%43, %44)
    %46 = irdl.any_of(%41, %42, %45)
    %47 = irdl.any_of(%40, %46)
    %48 = irdl.base "!builtin.tensor"
    %49 = irdl.base "!builtin.integer"
    %50 = irdl.is index
    %51 = irdl.is f32
    %52 = irdl.is f64
    %53 = irdl.any_of(%51, %52)
    %54 = irdl.any_of(%49, %50, %53)
    %55 = irdl.any_of(%48, %54)
    %56 = irdl.base "!builtin.tensor"
    %57 = irdl.base "!builtin.integer"
    %58 = irdl.is index
    %59 = irdl.is f32
    %60 = irdl.is f64
    %61 = irdl.any_of(%59, %60)
    %62 = irdl.any_of(%57, %58, %61)
    %63 = irdl.any_of(%56, %62)
    %64 = irdl.base "!builtin.tensor"
    %65 = irdl.base "#builtin.string"
    irdl.operands(variadic %7, variadic %15, variadic %23, variadic %31, variadic %39, variadic %47, variadic %55, variadic %63)
    irdl.results(%64)
    irdl.attributes {"function" = %65}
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
    %2 = irdl.is f32
    %3 = irdl.is f64
    %4 = irdl.any_of(%2, %3)
    %5 = irdl.any_of(%0, %1, %4)
    %6 = irdl.is index
    %7 = irdl.base "!builtin.tensor"
    irdl.operands(%5, variadic %6)
    irdl.results(%7)
  }
  // Makes a tensor from its extents and then its elements in row-major order. It panics unless they fill it.
  irdl.operation @shaped {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.is f32
    %3 = irdl.is f64
    %4 = irdl.any_of(%2, %3)
    %5 = irdl.any_of(%0, %1, %4)
    %6 = irdl.base "!builtin.integer"
    %7 = irdl.is index
    %8 = irdl.is f32
    %9 = irdl.is f64
    %10 = irdl.any_of(%8, %9)
    %11 = irdl.any_of(%6, %7, %10)
    %12 = irdl.base "!builtin.integer"
    %13 = irdl.is index
    %14 = irdl.is f32
    %15 = irdl.is f64
    %16 = irdl.any_of(%14, %15)
    %17 = irdl.any_of(%12, %13, %16)
    %18 = irdl.base "!builtin.integer"
    %19 = irdl.is index
    %20 = irdl.is f32
    %21 = irdl.is f64
    %22 = irdl.any_of(%20, %21)
    %23 = irdl.any_of(%18, %19, %22)
    %24 = irdl.base "!builtin.integer"
    %25 = irdl.is index
    %26 = irdl.is f32
    %27 = irdl.is f64
    %28 = irdl.any_of(%26, %27)
    %29 = irdl.any_of(%24, %25, %28)
    %30 = irdl.base "!builtin.integer"
    %31 = irdl.is index
    %32 = irdl.is f32
    %33 = irdl.is f64
    %34 = irdl.any_of(%32, %33)
    %35 = irdl.any_of(%30, %31, %34)
    %36 = irdl.base "!builtin.integer"
    %37 = irdl.is index
    %38 = irdl.is f32
    %39 = irdl.is f64
    %40 = irdl.any_of(%38, %39)
    %41 = irdl.any_of(%36, %37, %40)
    %42 = irdl.base "!builtin.integer"
    %43 = irdl.is index
    %44 = irdl.is f32
    %45 = irdl.is f64
    %46 = irdl.any_of(%44, %45)
    %47 = irdl.any_of(%42, %43, %46)
    %48 = irdl.base "!builtin.tensor"
    irdl.operands(variadic %5, variadic %11, variadic %17, variadic %23, variadic %29, variadic %35, variadic %41, variadic %47)
    irdl.results(%48)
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
    %6 = irdl.base "#builtin.integer"
    irdl.operands(%1, %2)
    irdl.results(%5)
    irdl.attributes {"axis" = %6}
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
