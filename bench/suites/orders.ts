// A product of matrices as three loops, in each of their six orders.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, buildProgram, checkChecksums, milliseconds, output, printTable, race, TUNED } from "../measure.ts";

const SIZE = 768;
const ORDERS = ["ijk", "ikj", "jik", "jki", "kij", "kji"];

const programFor = (order: string): string => `
fun multiply(&a : tensor<f64, 2>, &b : tensor<f64, 2>, mut& c : tensor<f64, 2>) {
  let n = dim(a, 0)
  ${[...order].map((counter) => `for(${counter} from 0 to n) {`).join(" ")} c[i, j] += a[i, k] * b[k, j] } } }
}
let n = ${SIZE}i + len(args())
let a = tensor((n, n), lambda(i, j) { cast<f64>((i * 3 + j) % 7) })
let b = tensor((n, n), lambda(i, j) { cast<f64>((i + j * 5) % 11) })
let mut c = tensor((n, n), 0.0)
for(round from 0 to 4) { multiply(&a, &b, &mut c) }
print(sum(c))
`;

export function orders(bench: Bench): void {
  const binaries = ORDERS.map((order) => {
    const source = join(bench.folder, `${order}.ndy`);
    writeFileSync(source, programFor(order));
    return buildProgram(bench, source, TUNED);
  });
  for (const binary of binaries) checkChecksums(binary, output([binary]), output([binaries[0]]));
  const times = race(binaries.map((binary) => () => output([binary])));
  printTable(
    "Loop orders",
    [...ORDERS, "Slowest over fastest"],
    [[...times.map(milliseconds), Math.max(...times) / Math.min(...times)]],
  );
}
