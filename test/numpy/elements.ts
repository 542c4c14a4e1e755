// The element types, and the values that the random programs start from.

export const SIGNED = ["i8", "i16", "i32", "i64", "index"];
export const INTEGERS = [...SIGNED, "u8", "u16", "u32", "u64"];
export const FLOATS = ["f32", "f64"];
export const NUMBERS = [...INTEGERS, ...FLOATS];
export const TYPES = [...NUMBERS, "bool"];

export const isFloat = (type) => FLOATS.includes(type);

/** Every pool starts with this many harmless values, and goes on with extreme ones. */
export const HARMLESS = 11;

export function poolOf(type) {
  if (type === "bool") return [..."10010111010110"].map((bit) => (bit === "1" ? "true" : "false"));
  if (isFloat(type)) {
    const [huge, tiny] = type === "f32" ? ["3.0e38", "1.0e-42"] : ["1.5e308", "1.0e-320"];
    const harmless = "1.0 2.0 -3.0 0.5 -1.5 2.5 0.1 7.25 -0.3 100.0 -1.0".split(" ");
    return [...harmless, "0.0", "-0.0", "NAN", "INF", "-INF", huge, tiny, "-3.0e9", "16777217.0"];
  }
  const bits = BigInt(type === "index" ? 64 : type.slice(1));
  const half = 1n << (bits - 1n);
  const values = SIGNED.includes(type)
    ? [1, 2, -3, 4, 5, -7, 11, 13, -20, 100, 3, 0, -1, -half, half - 1n, half / 3n, bits]
    : [1, 2, 3, 4, 5, 7, 11, 13, 20, 100, 9, 0, 2n * half - 1n, half, half - 1n, half / 3n, bits];
  return values.map(String);
}

export function literal(text, type) {
  if (type === "bool") return { ndy: text, py: `bool(${text === "true" ? "True" : "False"})` };
  const ndy = /NAN|INF/.test(text) ? `cast<${type}>(${text})` : `${text}${type === "index" ? "i" : type}`;
  return { ndy: text.startsWith("-") ? `(${ndy})` : ndy, py: `${type}(${text})` };
}
