// Runs random accepted programs in the interpreter and natively, and prints each fault as a case file.
//
//   npx tsx test/long/programs.ts [--count 5000] [--seed 1] [--interpret]
//
// With --interpret, the optimised IR is interpreted instead of built, which is quicker and needs no LLVM.
import { parseArgs } from "node:util";
import fc from "fast-check";
import { Programs } from "../random/arbitrary.ts";
import { takeCensus } from "../random/census.ts";
import { failingCase, INTERPRETED, NATIVE } from "../random/oracle.ts";
import { repair } from "../random/repair.ts";

const BATCH = 100;

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "5000" },
    seed: { type: "string", default: "1" },
    interpret: { type: "boolean" },
  },
});
const [count, firstSeed] = [Number(values.count), Number(values.seed)];

let [counts, failures] = [undefined, 0];
for (let done = 0, seed = firstSeed; done < count; seed++) {
  const programs = await repair(fc.sample(new Programs(), { seed, numRuns: Math.min(BATCH, count - done) }));
  const failing = await failingCase(programs, values.interpret ? INTERPRETED : NATIVE);
  if (failing) console.log(`// Seed ${seed}\n${failing}`);
  failures += Number(failing !== undefined);
  counts = takeCensus(programs, counts);
  done += programs.length;
  console.error(`seed ${seed}: ${done} programs, ${failures} batches with a fault, ${JSON.stringify(counts)}`);
}
process.exitCode = Number(failures > 0);
