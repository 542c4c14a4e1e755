// The types of random programs. `parts` are the types it is made of, and `fields` those that can be named.

function make(kind, text, parts = [], traits = {}) {
  const any = (trait) => parts.some((part) => part[trait]);
  const all = (trait) => parts.every((part) => part[trait]);
  return {
    kind,
    text,
    parts,
    fields: [],
    isCopyable: all("isCopyable"),
    isTrivial: all("isTrivial"),
    holdsMutable: any("holdsMutable"),
    /** How many borrows lie behind one another, at most. */
    depth: Math.max(0, ...parts.map((part) => part.depth)),
    ...traits,
  };
}

const OWNS = { isTrivial: false };
const MOVE_ONLY = { isTrivial: false, isCopyable: false };

function struct(name, fields, traits) {
  const parts = Object.values(fields);
  const { parameters = parts, ...rest } = traits;
  const text = parameters.length > 0 ? `${name}<${parameters.map((part) => part.text).join(", ")}>` : name;
  return make("struct", text, parts, { name, fields: Object.entries(fields), ...rest });
}

export const INT = make("int", "i32");
export const STRING = make("string", "string", [], OWNS);
export const TENSOR = make("tensor", "tensor<i32, 1>", [], OWNS);
export const TAG = make("named", "Tag", [], OWNS);
export const TOKEN = make("named", "Token", [], MOVE_ONLY);
export const LOCK = make("named", "Lock", [], MOVE_ONLY);
export const GRID = struct("Grid", { cells: TENSOR, weights: TENSOR }, { parameters: [] });

export const shared = (target) =>
  make("shared", `&${target.text.replace(/^&/, " &")}`, [target], {
    isCopyable: true,
    isTrivial: true,
    holdsMutable: false,
    depth: target.depth + 1,
  });
export const mutable = (target) =>
  make("mutable", `&mut ${target.text}`, [target], { ...MOVE_ONLY, holdsMutable: true, depth: target.depth + 1 });
export const tuple = (a, b) =>
  make("tuple", `(${a.text}, ${b.text})`, [a, b], { fields: Object.entries([a, b]), name: "" });
export const both = (left, right) => struct("Both", { left, right }, { isCopyable: left.isTrivial && right.isTrivial });
export const twin = (left, right) => left.isCopyable && right.isCopyable && struct("Twin", { left, right }, {});
export const guard = (item) => struct("Guard", { item }, { ...MOVE_ONLY, hasDrop: true });
export const boxed = (item) => item.isCopyable && struct("Boxed", { item }, { ...OWNS, hasDrop: true });
export const courier = (item) =>
  !item.holdsMutable &&
  struct("Courier", { target: mutable(item), item }, { ...MOVE_ONLY, hasDrop: true, parameters: [item] });
export const shelf = (item) => struct("Shelf", { item }, { isCopyable: item.isTrivial });
export const option = (item) => make("option", `Option<${item.text}>`, [item]);
export const chain = (item) => make("chain", `Chain<${item.text}>`, [item], OWNS);
export const vec = (item) => make("vec", `vec<${item.text}>`, [item], OWNS);

/** `parts` are the parameter and the result. */
export const fn = (parameter, result, isMutable = false) =>
  make("fn", `(${isMutable ? "mut " : ""}(${parameter.text}) -> ${result.text})`, [parameter, result], {
    isTrivial: false,
    isCopyable: !isMutable,
    holdsMutable: isMutable,
    depth: 3,
  });

export const isBorrow = ({ kind }) => kind === "shared" || kind === "mutable";

/** Rust has a lifetime for each borrow in a type, where Nadya follows the whole variable. */
const hasOneBorrowEachDepth = (type) => type.parts.filter(({ depth }) => depth > 0).length < 2 && type.depth < 3;

const IN_BOTH = [shared, shared, mutable, mutable, tuple, both, option, vec, guard];
const IN_NADYA = [
  twin,
  shelf,
  shelf,
  boxed,
  courier,
  chain,
  (a) => fn(INT, a),
  (a) => fn(INT, a, true),
  fn,
  (a) => fn(a, INT, true),
];

/** A few types that are built of each other, so that a program's variables have to do with one another. */
export function drawPalette(dice, forRust) {
  const leaves = forRust ? [TAG, TOKEN] : [TAG, TAG, TAG, TAG, TOKEN, TOKEN, STRING, INT, GRID, GRID, TENSOR, LOCK];
  const palette = [dice.pick(leaves), dice.pick(leaves)];
  if (palette.includes(GRID)) palette.push(TENSOR);
  for (let wanted = palette.length + 2 + dice.below(3); palette.length < wanted; ) {
    const build = dice.pick(forRust || dice.chance(0.6) ? IN_BOTH : IN_NADYA);
    const type = build(dice.pick(palette), dice.pick(palette));
    if (type && type.text.length < 50 && (!forRust || hasOneBorrowEachDepth(type))) palette.push(type);
  }
  return palette;
}
