// Each bad shape, size or index ends in its own panic, with numbers that the compiler cannot see (`z0` is 0).
import { expect, test } from "vitest";
import { driverOf, outcomesOf, ZEROS } from "./batches.ts";

const MATRIX = "let mut m = tensor((z0 + 2, z1 + 3), 1)";
const HUGE = "out of memory: cannot allocate # bytes";

const PANICS = [
  ["print(tensor((2, z0 - 1), 0))", "shape (2, -1) has a negative extent"],
  ["print(sum(tensor((z0 - 2, z0 - 3), 1)))", "shape (-2, -3) has a negative extent"],
  ["print(len(tensor((0, z0 - 1), lambda(i, j) { i })))", "shape (0, -1) has a negative extent"],
  ["let unused = arange(z0 - 4)", "shape (-4,) has a negative extent"],
  [`${MATRIX}; print(reshape(m, (z0 - 2, -3)))`, "shape (-2, -3) has a negative extent"],
  ["print(tensor((z0 + 4294967296, 4294967296), 0u8)[1, 1])", "shape (4294967296, 4294967296) has too many elements"],
  ["print(tensor((z0 + 2305843009213693953,), 0.0)[1])", "shape (2305843009213693953,) has too many elements"],
  ["print(reshape(arange(z0), (z0 + 4294967296, 4294967296)))", "shape (4294967296, 4294967296) has too many elements"],
  [
    "let t = tensor((0, 1, z0 + 4294967296), 1); print(sum(t * reshape(t, (0, 4294967296, 1))))",
    "shape (0, 4294967296, 4294967296) has too many elements",
  ],
  ["print(tensor((z0 + 2, 2), {1, 2, 3}))", "a list of 3 elements does not fill shape (2, 2)"],
  ["print(tensor((z0,), {1}))", "a list of 1 element does not fill shape (0,)"],
  ["print(tensor((z0 + 1125899906842624,), 0.0))", HUGE],
  ["let mut t = tensor((z0 + 1073741823, 1073741824), 0i64); t[1, 1] <- 1; print(t)", HUGE],
  ["print(sum(tensor((0, z0 + 1125899906842624), 1.0), 0))", HUGE],
  ["print(matmul(tensor((z0 + 33554432, 0), 1.0), tensor((0, z0 + 33554432), 1.0)))", HUGE],
  [`${MATRIX}; print(m[1, z0 + 3])`, "index 3 is out of bounds for axis 1 with extent 3"],
  [`${MATRIX}; m[z0 - 1, 0] <- 2`, "index -1 is out of bounds for axis 0 with extent 2"],
  [`${MATRIX}; print(m[cast<u8>(z0 + 200), 0])`, "index 200 is out of bounds for axis 0 with extent 2"],
  [`${MATRIX}; print(m[z0 + 4294967296, 0])`, "index 4294967296 is out of bounds for axis 0 with extent 2"],
  [`${MATRIX}; let unused = m[z0 + 2, :]`, "index 2 is out of bounds for axis 0 with extent 2"],
  [`${MATRIX}; print(m[:, 1:z0 + 4])`, "range 1:4 is out of bounds for axis 1 with extent 3"],
  [`${MATRIX}; m[z0 + 2:1, :] <- 0`, "range 2:1 is out of bounds for axis 0 with extent 2"],
  [`${MATRIX}; print(m[z0 - 1:, 0])`, "range -1:2 is out of bounds for axis 0 with extent 2"],
  [`${MATRIX}; print(m[0:2:z0, 0])`, "the step of a range must be above 0, not 0"],
  [`${MATRIX}; print(m + arange(cast<i32>(z0) + 2))`, "shapes (2, 3) and (2,) do not broadcast"],
  [`${MATRIX}; m += transpose(m)`, "shapes (2, 3) and (3, 2) do not broadcast"],
  [`${MATRIX}; print(select(m > 0, 1, m[0, :0]))`, "shapes (2, 3) and (0,) do not broadcast"],
  [`${MATRIX}; m[:, :] <- m[:, 0]`, "cannot store shape (2,) in a slice of shape (2, 3)"],
  [`${MATRIX}; m[:, :] <- transpose(m)`, "cannot store shape (3, 2) in a slice of shape (2, 3)"],
  [`${MATRIX}; print(reshape(m, (z0 + 5,)))`, "cannot reshape (2, 3) to (5,)"],
  [`${MATRIX}; print(dot(m[0, :], m[:, 0]))`, "dot needs equal shapes, not (3,) and (2,)"],
  [`${MATRIX}; print(matmul(m, m))`, "matmul cannot multiply shapes (2, 3) and (2, 3)"],
  [`${MATRIX}; print(sum(m, z0 + 2))`, "axis 2 is out of bounds for rank 2"],
  [`${MATRIX}; print(amax(m[:z0, :]))`, "amax of no elements"],
  [`${MATRIX}; print(argmin(m[:z0, :z0], 1))`, "argmin of no elements"],
  [`${MATRIX}; let unused = m / (m - 1)`, "division by zero"],
  [`${MATRIX}; print((m << 31) % -m)`, "overflow in division: the smallest integer divided by -1"],
  [`${MATRIX}; print(load<2>(m, (0, z0 + 2)))`, "2 lanes from index 2 are out of bounds for axis 1 with extent 3"],
  [
    `${MATRIX}; store(&mut m, (0, z0 - 1), splat<2>(0))`,
    "2 lanes from index -1 are out of bounds for axis 1 with extent 3",
  ],
  [
    `${MATRIX}; print(load<2>(m, (0, z0 + 9223372036854775807)))`,
    "2 lanes from index 9223372036854775807 are out of bounds for axis 1 with extent 3",
  ],
  [`${MATRIX}; print(load<4>(m, (0, z0)))`, "4 lanes from index 0 are out of bounds for axis 1 with extent 3"],
  ["print(splat<4>(1)[z0 + 4])", "index 4 is out of bounds for length 4"],
  ["print(splat<4>(1i) / load<4>(arange(z0 + 4), 0))", "division by zero"],
];

test.each(["interpreted-O0", "O0-sanitized", "O3-native"])("panics in %s", async (build) => {
  const functions = PANICS.map(([body], at) => `fun case${at}(${ZEROS}) { print("before"); ${body}; print("after") }`);
  const text = [...functions, driverOf(PANICS.map((_, at) => `case${at}`))].join("\n");
  const outcomes = await outcomesOf(text, PANICS.length, build);
  // The sanitizer announces an allocation that it refuses, and the core library's own lines are not the case's.
  const tidy = (stderr) =>
    stderr
      .replace(/^==\d+==WARNING: AddressSanitizer failed to allocate.*\n/, "")
      .replace(/^.*(?=panic: out of memory)/, "")
      .replace(/:\d+: panic/, ": panic")
      .replace(/\d{16,} bytes/, "# bytes");
  expect(outcomes.map(({ stdout, stderr }) => stdout + tidy(stderr))).toEqual(
    PANICS.map(([, cause], at) => `before\npanic\n${cause === HUGE ? "" : `test.ndy:${at + 1}: `}panic: ${cause}\n`),
  );
});
