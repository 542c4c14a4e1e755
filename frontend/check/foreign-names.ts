// Names that other languages have, and what stands for them here.

const table = (advice: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(advice).flatMap(([names, help]) => names.split(" ").map((name) => [name, help])));

const MAP = "a hash map needs `module core.Map` at the top of the file, and is made with `Map.new()`";

const NAMES = {
  values: table({
    "println printf printfn puts": "write `print(x)`",
    "null nil": "write `None`",
    Err: "write `Error`",
    "True False": "write `true` or `false`",
    "str string": "to turn a value into text, write `toStr(x)`",
    "int float": "to convert a number, write `cast<i32>(x)` or `cast<f64>(x)`",
    input: "write `readLine()`",
    "zeros ones": "write `tensor(shape, 0.0)` or `tensor(shape, 1.0)`",
    where: "write `select(mask, a, b)`",

    "np numpy math Math": "the functions of numbers and tensors are always there, as in `sqrt(x)`",
    not: "write `!`",
    and: "write `&&`",
    or: "write `||`",
    mod: "write `%`",
    "then otherwise": "write `if(c) { a } else { b }`",
    in: "a `let` ends with its line, and `in` stands only in the head of a `for`",
    this: "write `self`",
    self: "a method takes it as its first parameter: `&self`, `mut& self` or `self`",
    new: "a struct is made as `Name(a, b)`",
    "Map HashMap dict": MAP,
    "Text trim join startsWith endsWith toLower toUpper replaceAll": "add `module core.Text` at the top of the file",
  }),
  types: table({
    "int Int integer": "write `i32` or `i64`",
    "float Float double": "write `f32` or `f64`",
    "usize isize size_t": "write `index`",
    str: "write `string`",
    "char byte": "write `u8`",
    boolean: "write `bool`",
    "void unit": "write `()`",
    "list List array Array vector": "write `vec<T>` or `tensor<T, R>`",
    Box: "a union may hold itself directly, and a struct in an `Option`",
    "Map HashMap dict": MAP,
    Self: "it exists only in the lines indented under an `impl`, a `trait` or a `type`",
  }),
  members: table({
    "len length size count": "write `len(x)`",
    "append add push_back": "a `vec` grows with `v.push(x)`",
    "clone copy": "write `copy(x)`",
    drop: "write `drop(x)`",
    "to_string toString": "write `toStr(x)`",
    T: "write `transpose(x)`",
    iter: "write `iter(&v)`, or `for(x in v)`",
    "map filter fold enumerate zip": "iterators have this method; `iter(&v)` and `range(a, b)` make one",
    sort: "write `sort(&mut v)`",
  }),
};

export const foreignNameHelp = (name: string, space: keyof typeof NAMES): string | undefined => NAMES[space].get(name);

/** Between two operands, these parse as arguments by space. */
export const INFIX_WORDS: readonly string[] = ["and", "or", "mod", "then", "in"];
