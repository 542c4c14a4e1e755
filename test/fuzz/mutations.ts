// Small random edits of a text. Most swap like for like, so that a good share gets past the parser.

/** Gives integers below a bound. Each input has a stream of its own, so its number alone reproduces it. */
export function randomStream(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % bound;
  };
}

export const pick = (random, items) => items[random(items.length)];

const TOKEN = /"[^"\n]*"|[%^@#!]?[A-Za-z_][\w$]*|[%^]\d+|\d[\w.]*|<-|->|<\||[-+*/<>=!]=|&&|\|\||<<|[^\s]/g;

const FAMILIES = [
  "+ - * / % & | ^ << >> == != < <= > >= && || <|",
  "<- += -= *= /=",
  "i1 i8 i16 i32 i64 u8 u32 u64 ui8 ui64 index f32 f64 bool string Self",
  "move copy drop print toStr len sum abs sqrt shape transpose mean argmax Some Ok panic assert",
  "break continue return None true false",
  "Copy Drop Scoped Parallel FastMath Extern",
  "public private",
  "tensor memref vector",
  "if for while index_switch execute_region yield condition",
  "alloc alloca dealloc load store dim empty insert extract",
  "dense array loc unit affine_map",
  "addi subi muli divsi remui ceildivsi floordivsi shli maxsi ipowi mulsi_extended addui_extended",
].map((words) => words.split(" "));
const NUMBERS = "0 1 -1 2 3 9 64 255 2147483648 9223372036854775807 99999999999999999999 0.5 1e308 1i 0u8 2.5f".split(
  " ",
);
const STRAYS = [...'(){}[]<>,.:;=&@|"\\\n\t\0é\u00a0“😀', "mut ", "&mut ", "/*", "()", "[]", "_", "</", "else "];
const MLIR_STRAYS = [
  "#0",
  "#1",
  ":2",
  "?x",
  "0x",
  "*x",
  "-> ",
  "<{}>",
  "({})",
  " loc(unknown)",
  "!my.t",
  "#my.a<>",
  "^bb0:",
];
const WRAPPERS = [
  ...["&X", "&mut X", "@X", "-X", "!X", "(X)", "(X,)", "(X, X)", "[X]", "{ X }", "X.0", "X[0]", "X[0:1]", "X()"],
  ...["move(X)", "copy(X)", "Some(X)", "toStr(X)", "cast<f32>(X)", "(lambda() { X })()", "lambda(q) { X }", "X <| X"],
  ...["(if(true) { X } else { return X })", "(if(false) { break } else { X })", "(match X with | q -> q)"],
  ...["${ X }", "!{ X }", "${ !{ X } }", "${ !{ let q = X; ${ !{ q } } } }", 'fail("")'],
  ...['panic("")', "(return X)", "{ drop(X); X }", "{ let q = X; q }", "vec<X>", "tuple<X>"],
];

const sortOf = (token) =>
  /^[%^@#!"]./.test(token)
    ? token[0]
    : /^\d/.test(token)
      ? "0"
      : /^[A-Z]/.test(token)
        ? "A"
        : /^\w/.test(token)
          ? "a"
          : "+";
const splice = (text, start, length, inserted) => text.slice(0, start) + inserted + text.slice(start + length);

function replaceToken(text, random, replacement, fits = () => true) {
  const tokens = [...text.matchAll(TOKEN)];
  const candidates = tokens.filter(([token]) => fits(token));
  if (candidates.length === 0) return text;
  const { 0: token, index } = pick(random, candidates);
  const near = tokens.filter((other) => Math.abs(other.index - index) < 1200).map(([other]) => other);
  return splice(text, index, token.length, replacement(token, near));
}

/** A bracket with what it holds, as its start and length. */
function group(text, random, opener) {
  const starts = [...text.matchAll(/[([{]/g)].filter(([found]) => !opener || found === opener);
  if (starts.length === 0) return [0, 0];
  const { index } = pick(random, starts);
  let end = index;
  for (let depth = 0; end < text.length && (depth > 0 || end === index); end++)
    depth += "([{".includes(text[end]) ? 1 : ")]}".includes(text[end]) ? -1 : 0;
  return [index, end - index];
}

const onLines = (edit) => (text, random, donor) => {
  const lines = text.split("\n");
  const at = random(lines.length);
  edit(lines, at, Math.max(0, Math.min(lines.length - 1, at + random(13) - 6)), pick(random, donor.split("\n")));
  return lines.join("\n");
};

const isOperand = (token) => /^[\w"]/.test(token);
const alike = (text, random) =>
  replaceToken(
    text,
    random,
    (token, near) =>
      pick(
        random,
        near.filter((other) => sortOf(other) === sortOf(token)),
      ),
    (token) => sortOf(token) !== "+",
  );
const wrap = (text, random) =>
  replaceToken(text, random, (token) => pick(random, WRAPPERS).replaceAll("X", () => token), isOperand);

const swapInFamily = (text, random) => {
  const family = pick(random, FAMILIES);
  return replaceToken(
    text,
    random,
    () => pick(random, family),
    (token) => family.includes(token),
  );
};
const swapEverywhere = (text, random) => {
  // Every use of one word changes together, which keeps types consistent.
  const family = pick(random, FAMILIES.slice(2));
  const present = family.filter((word) => text.includes(word));
  return present.length === 0
    ? text
    : text.replace(new RegExp(`\\b${pick(random, present)}\\b`, "g"), pick(random, family));
};
const swapNumber = (text, random) =>
  replaceToken(
    text,
    random,
    () => pick(random, NUMBERS),
    (token) => sortOf(token) === "0",
  );
const LINE_EDITS = [
  onLines((lines, at) => lines.splice(at, 1)),
  onLines((lines, at, near) => lines.splice(near, 0, lines[at])),
  onLines((lines, at, near) => lines.splice(near, 0, ...lines.splice(at, 1))),
];

const EDITS = [
  alike,
  alike,
  alike,
  wrap,
  wrap,
  swapInFamily,
  swapEverywhere,
  swapNumber,
  (text, random) => replaceToken(text, random, () => ""),
  (text, random) => replaceToken(text, random, (token) => pick(random, STRAYS) + token),
  (text, random) => replaceToken(text, random, (token) => token + pick(random, MLIR_STRAYS)),
  (text, random, donor) => {
    const [start, length] = group(text, random);
    const source = random(3) === 0 ? donor : text;
    const [from, count] = group(source, random, text[start]);
    return splice(text, start, length, source.slice(from, from + count));
  },
  ...LINE_EDITS,
  onLines((lines, at, _, foreign) => lines.splice(at, 0, foreign)),
  (text, random) =>
    random(3) === 0 ? text.slice(0, random(text.length + 1)) : splice(text, random(text.length + 1), 1, ""),
];

const retarget = (text, random) =>
  replaceToken(
    text,
    random,
    (token, near) =>
      pick(
        random,
        near.filter((other) => other[0] === token[0] && other.length > 1),
      ),
    (token) => /^[%^@]./.test(token),
  );

/** Edits that keep MLIR's syntax, so that they reach the verifier and the passes. */
export const WELL_FORMED_EDITS = [retarget, retarget, ...LINE_EDITS, swapInFamily, swapEverywhere, swapNumber];

/** `donor` is another text of the same language, which lends lines and brackets. */
export function mutate(text, random, donor, edits = EDITS) {
  let result = text;
  for (let left = pick(random, [1, 1, 1, 2, 3]); left > 0 || result === text; left--)
    result = pick(random, edits)(result, random, donor);
  return result;
}
