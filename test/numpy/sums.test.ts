// Long `f32` sums are as accurate as NumPy's pairwise ones, within a factor of 4.
import { beforeAll, describe, expect, test } from "vitest";
import { native } from "../support/programs.ts";
import { python, SKIPS_NUMPY } from "./python.ts";

// Both make the same 16 million values from 0 to 1, with a hash of the position.
const PROGRAM = `
let a = cast<u32>(arange(16000000)) * 2654435761
let b = (a ^ (a >> 15)) * 2246822519
let random = cast<f32>((b ^ (b >> 13)) >> 8) / 16777216.0
print(toStr(sum(tensor((16000000,), 1.0f32)), 9))
print(toStr(sum(tensor((20000001,), 1.0f32)), 9))
print(toStr(sum(random), 9))
print(toStr(sum(reshape(random, (4000, 4000)) * 0.1), 9))
print(toStr(sum(tensor((16000000,), 0.1f32)), 9))
`;

const REFERENCE = `
import json, numpy as np
a = np.arange(16000000, dtype=np.uint32) * np.uint32(2654435761)
b = (a ^ (a >> 15)) * np.uint32(2246822519)
random = ((b ^ (b >> 13)) >> 8).astype(np.float32) / np.float32(16777216)
tenth = np.float32(0.1)
arrays = [np.ones(16000000, np.float32), np.ones(20000001, np.float32), random, random * tenth, np.full(16000000, tenth)]
print(json.dumps([[float(x.sum(dtype=np.float64)), float(x.sum())] for x in arrays]))
`;

describe.skipIf(SKIPS_NUMPY)("the accuracy of sum", () => {
  let references = [];
  beforeAll(async () => {
    references = JSON.parse(await python(REFERENCE));
  });

  test.each([{ level: 0 }, { level: 2 }, { level: 3, cpu: "native" }])("at %o", async (options) => {
    const sums = (await native(PROGRAM, options)).stdout.trim().split("\n").map(Number);
    expect(sums).toHaveLength(references.length);
    references.forEach(([exact, numpy], at) => {
      expect(Math.abs(sums[at] - exact), `sum ${at}`).toBeLessThanOrEqual(4 * Math.abs(numpy - exact));
    });
  });
});
