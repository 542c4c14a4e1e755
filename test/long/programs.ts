// Runs random accepted programs in the interpreter and natively, and prints each fault as a case file.
//
//   npx tsx test/long/programs.ts [--count 5000] [--seed 1] [--kind ownership|numeric] [--interpret | --targets]
//
// Without --kind, odd seeds make programs about ownership, and even ones about tensors, parallel loops and panics.
// With --interpret nothing is built, which is quicker and needs no LLVM. With --targets they run on the other targets.
import { parseArgs } from "node:util";
import fc from "fast-check";
import { Programs } from "../random/arbitrary.ts";
import { takeCensus } from "../random/census.ts";
import { failingCase } from "../random/oracle.ts";
import { repair } from "../random/repair.ts";
import { CROSS, INTERPRETED, NATIVE } from "../random/ways.ts";

const BATCH = 100;

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "5000" },
    seed: { type: "string", default: "1" },
    kind: { type: "string" },
    interpret: { type: "boolean" },
    targets: { type: "boolean" },
  },
});
const [count, firstSeed] = [Number(values.count), Number(values.seed)];
const ways = values.interpret ? INTERPRETED : values.targets ? CROSS : [INTERPRETED.at(-1), ...NATIVE];

const counts = {};
let failures = 0;
for (let done = 0, seed = firstSeed; done < count; seed++) {
  const kind = values.kind ?? (seed % 2 ? "ownership" : "numeric");
  const programs = await repair(fc.sample(new Programs(kind), { seed, numRuns: Math.min(BATCH, count - done) }));
  const failing = await failingCase(programs, ways);
  if (failing) console.log(`// Seed ${seed}, ${kind}\n${failing}`);
  failures += Number(failing !== undefined);
  takeCensus(kind, programs, counts);
  done += programs.length;
  console.error(`seed ${seed}: ${done} programs, ${failures} batches with a fault, ${JSON.stringify(counts)}`);
}
process.exitCode = Number(failures > 0);
