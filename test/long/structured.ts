// Runs random MLIR programs with nested scf and owned values in every mode, and prints the first fault of each batch.
//
//   npx tsx test/long/structured.ts [--count 1000] [--seed 1]
//
// Each program has a seed of its own, counted up from --seed, so `--count 1 --seed N` runs one alone.
import { parseArgs } from "node:util";
import { judge } from "../random/structured/oracle.ts";
import { drawProgram, FEATURES } from "../random/structured/program.ts";

const BATCH = 25;

const { values } = parseArgs({
  options: { count: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});
const [count, firstSeed] = [Number(values.count), Number(values.seed)];

const counts = Object.fromEntries(FEATURES.map((feature) => [feature, 0]));
const totals = { programs: 0, valuesMade: 0, batchesWithFault: 0 };
while (totals.programs < count) {
  const length = Math.min(BATCH, count - totals.programs);
  const programs = Array.from({ length }, (_, index) => drawProgram(firstSeed + totals.programs + index));
  const { made, fault } = await judge(programs);
  if (fault) console.log(fault);
  for (const { features } of programs) for (const feature of features) counts[feature]++;
  totals.programs += length;
  totals.valuesMade += made;
  totals.batchesWithFault += Number(fault !== undefined);
  console.error(JSON.stringify(totals));
}
console.error("programs with each feature:", counts);
process.exitCode = Number(totals.batchesWithFault > 0);
