import { expect, test } from "vitest";
import { countChanges, failuresOf, randomNests } from "./random/nests.ts";

test("random loop nests keep their bits and panics when optimised", async () => {
  const nests = randomNests(1, 8);
  expect(await failuresOf(nests)).toEqual([]);
  expect((await countChanges(nests)).vectorised).toBeGreaterThan(0);
});
