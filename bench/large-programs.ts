// Large programs for timing the compiler, each in Nadya and some in Rust.

const repeat = (count: number, text: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => text(index)).join("");

const PRELUDE = `type Item with Copy
  name : string
  weight : i64

fun weigh(&item : Item) -> i64 { item.weight + cast<i64>(len(item.name)) }
fun grow(mut& item : Item, by : i64) { item.weight += by }
fun spend(item : Item) -> i64 { item.weight }
`;

const RUST_PRELUDE = `#[derive(Clone)]
struct Item { name: String, weight: i64 }
fn weigh(item: &Item) -> i64 { item.weight + item.name.len() as i64 }
fn grow(item: &mut Item, by: i64) { item.weight += by }
fn spend(item: Item) -> i64 { item.weight }
`;

/** Fifteen lines with variables, borrows, moves, a branch and a loop. */
const paragraph = (n: number): string => `  let mut a${n} = Item("a", total + ${n})
  let b${n} = a${n}
  let r${n} = if(total % 3 == 0) { &a${n} } else { &b${n} }
  total += weigh(r${n})
  for(i from 0 to total % 4) {
    grow(&mut a${n}, i)
  }
  if(a${n}.weight > ${n % 50}) {
    total += spend(move(a${n})) % 7
  } else {
    total -= weigh(&b${n})
  }
  let kept${n} = Item("k", total % 100)
  let view${n} = &kept${n}
  total += view${n}.weight
`;

const rustParagraph = (n: number): string => `  let mut a${n} = Item { name: String::from("a"), weight: total + ${n} };
  let b${n} = a${n}.clone();
  let r${n} = if total % 3 == 0 { &a${n} } else { &b${n} };
  total += weigh(r${n});
  for i in 0..total % 4 {
    grow(&mut a${n}, i);
  }
  if a${n}.weight > ${n % 50} {
    total += spend(a${n}) % 7;
  } else {
    total -= weigh(&b${n});
  }
  let kept${n} = Item { name: String::from("k"), weight: total % 100 };
  let view${n} = &kept${n};
  total += view${n}.weight;
`;

/** Twenty lines a function, its call included. */
export function manyFunctions(lines: number): string {
  const functions = repeat(lines / 20, (n) => `fun step${n}(mut total : i64) -> i64 {\n${paragraph(n)}  total\n}\n\n`);
  return `${PRELUDE}${functions}let mut total = 1i64\n${repeat(lines / 20, (n) => `total <- step${n}(total)\n`)}print(total)\n`;
}

export function manyFunctionsInRust(lines: number): string {
  const functions = repeat(
    lines / 20,
    (n) => `fn step${n}(mut total: i64) -> i64 {\n${rustParagraph(n)}  total\n}\n\n`,
  );
  return `${RUST_PRELUDE}${functions}fn main() {\nlet mut total = 1i64;\n${repeat(lines / 20, (n) => `total = step${n}(total);\n`)}println!("{}", total);\n}\n`;
}

/** A borrow from each paragraph stays live to the end, so the analyses' states grow with the function. */
export function oneFunction(lines: number): string {
  const count = Math.round(lines / 16);
  return `${PRELUDE}fun main() {\n  let mut total = 1i64\n${repeat(count, paragraph)}${repeat(count, (n) => `  total += weigh(view${n})\n`)}  print(total)\n}\n`;
}

export const largeTable = (count: number): string =>
  `let t = tensor((${count},), {${Array.from({ length: count }, (_, n) => Math.sin(n).toFixed(6)).join(", ")}})\nprint(sum(t))\n`;

/** The extents are not known, and no two lines in a row are alike. */
export function tensorLines(count: number): string {
  const line = (n: number): string => {
    const [a, b, c] = [0, 1, 2].map((at) => "abc"[(n + at) % 3]);
    return `${a} <- tanh(${a} * 0.${n + 1} ${n % 2 ? "+" : "-"} ${b}) - mean(${c}, 0)\n`;
  };
  return `let n = 8 + len(args())\nlet given = [tensor((n, n), 0.5)]\nlet mut a, b, c = given[0], given[0], given[0]\n${repeat(count, line)}print(sum(a))\n`;
}

export function functionChain(count: number): string {
  const link = (n: number): string =>
    `fun f${n}(x : tensor<f64, 1>) -> tensor<f64, 1> { ${n > 0 ? `f${n - 1}(x)` : "x"} * 0.5 + ${n}.0 }\n`;
  return `${repeat(count, link)}print(sum(f${count - 1}(tensor((8 + len(args()),), 1.0))))\n`;
}
