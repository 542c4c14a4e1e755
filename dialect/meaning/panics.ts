// The words of the panics that ops raise by themselves. The interpreter, the checks and native code share them.
// Each `{}` takes a number. `badShape` and `noMemory` have twins in the C runtime.

/** The checks may know only some of the extents. */
type Extents = readonly (bigint | undefined)[];

const spellShape = (extents: Extents): string =>
  `(${extents.map((extent) => extent ?? "?").join(", ")}${extents.length === 1 ? "," : ""})`;

export const PANICS = {
  index: (axis: number): string => `index {} is out of bounds for axis ${axis} with extent {}`,
  position: "index {} is out of bounds for length {}",
  range: "range {}:{} is out of bounds for length {}",
  lanes: (lanes: number, axis: number): string =>
    `${lanes} lanes from index {} are out of bounds for axis ${axis} with extent {}`,
  windowShape: (rank: number): string => {
    const shape = `(${Array(rank).fill("{}").join(", ")}${rank === 1 ? "," : ""})`;
    return `a window of shape ${shape} cannot take shape ${shape}`;
  },
  noExtreme: (kind: string): string => `${kind.startsWith("arg") ? kind : `a${kind}`} of no elements`,
  badShape: (extents: Extents): string =>
    `shape ${spellShape(extents)} has ${extents.some((extent = 0n) => extent < 0n) ? "a negative extent" : "too many elements"}`,
  noMemory: (bytes: bigint): string => `out of memory: cannot allocate ${bytes} bytes`,
  stackOverflow: "stack overflow",
} as const;

export function fillDetails(message: string, details: readonly (bigint | string)[]): string {
  let next = 0;
  return message.replaceAll("{}", () => String(details[next++]));
}

/** The number of elements in a shape, or nothing if the shape is bad. */
export function elementCount(extents: readonly bigint[]): bigint | undefined {
  const nonZero = extents.reduce((product, extent) => product * (extent || 1n), 1n);
  if (extents.some((extent) => extent < 0n) || nonZero >= 2n ** 60n) return undefined;
  return extents.includes(0n) ? 0n : nonZero;
}
