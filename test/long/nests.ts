// Runs random loop nests with and without the optimiser, and prints each one that differs as a program.
//
//   npx tsx test/long/nests.ts [--count 5000] [--seed 1]
import { parseArgs } from "node:util";
import { countChanges, failuresOf, randomNests } from "../random/nests.ts";

const BATCH = 20;

const { values } = parseArgs({
  options: { count: { type: "string", default: "5000" }, seed: { type: "string", default: "1" } },
});
const count = Number(values.count);
const counts = {};
let failures = 0;
for (let done = 0, seed = Number(values.seed); done < count; seed++) {
  const nests = randomNests(seed, Math.min(BATCH, count - done));
  const failing = await failuresOf(nests, seed);
  for (const program of failing) console.log(`${program}// Seed ${seed}\n`);
  failures += failing.length;
  if (failing.length === 0) await countChanges(nests, counts);
  done += nests.length;
  console.error(`seed ${seed}: ${done} nests, ${failures} failures, ${JSON.stringify(counts)}`);
}
process.exitCode = Number(failures > 0);
