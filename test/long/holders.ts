// Looks for an accepted program that uses a dangling borrow, and prints each one that it finds.
//
//   npx tsx test/long/holders.ts [COUNT] [FIRST_SEED]
import { tryHolders } from "../random/holders.ts";

const [count = 1000, first = 0] = process.argv.slice(2).map(Number);
const totals = { programs: 0, faults: 0 };
for (let seed = first; seed < first + count; seed++) {
  const { programs, faults } = tryHolders(seed);
  if (faults.length > 0) console.log(faults[0]);
  totals.programs += programs.length;
  totals.faults += faults.length;
  if ((seed + 1) % 50 === 0) console.error(`up to seed ${seed}:`, totals);
}
process.exitCode = Number(totals.faults > 0);
