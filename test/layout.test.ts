// Imports go one way.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/programs.ts";

/** Each folder may import itself and those before it. */
const ORDERS = [
  ["dialect", "passes", "tools"],
  ["dialect", "frontend", "tools"],
  ["indices", "ownership", "values", "windows", "tensors", "loops", "lower"].map((name) => `passes/${name}`),
  ["syntax", "check", "emit"].map((name) => `frontend/${name}`),
  ["frontend", "passes"],
  ["passes", "frontend"],
];

const IMPORTS = ["dialect", "frontend", "passes", "tools"].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => {
      const file = join(top, name);
      return Array.from(
        readFileSync(join(ROOT, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g),
        ([, path]) => [file, join(dirname(file), path)],
      );
    }),
);

test.each(ORDERS.map((order) => [order]))("no import goes against %j", (order) => {
  const layer = (file) => order.findIndex((folder) => file.startsWith(`${folder}/`));
  expect(IMPORTS.filter(([from]) => layer(from) >= 0).length).toBeGreaterThan(20);
  expect(IMPORTS.filter(([from, to]) => layer(from) >= 0 && layer(to) > layer(from))).toEqual([]);
});
