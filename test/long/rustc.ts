// Compares the borrow checker's verdicts with rustc's, on random programs that are written in both languages.
//
//   npx tsx test/long/rustc.ts [--count 2000] [--seed 1] [--show-lenient]
//
// Each program is repaired once by each checker, and both judge every form on the way, so most verdicts are one
// statement from the opposite. It fails if one that rustc accepts is refused. --show-lenient prints the reverse, too.
import { parseArgs } from "node:util";
import fc from "fast-check";
import { Programs, shrink } from "../random/arbitrary.ts";
import { layOut } from "../random/program.ts";
import { refusals, repair } from "../random/repair.ts";
import { rustRefusals } from "../random/rust.ts";

const BATCH = 200;

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "2000" },
    seed: { type: "string", default: "1" },
    "show-lenient": { type: "boolean" },
  },
});
const [count, firstSeed] = [Number(values.count), Number(values.seed)];

const VERDICTS = ["both accept", "only rustc accepts", "only ndc accepts", "both refuse"];
const textOf = (program) => layOut([program], "").text;

async function verdictsOn(programs) {
  const [ours, theirs] = [refusals(programs), await rustRefusals(programs)];
  return programs.map((_, at) => VERDICTS[Number(ours[at].size > 0) + 2 * Number(theirs[at].size > 0)]);
}

const counts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0]));
const features = { from: 0, "?": 0 };
for (let done = 0, seed = firstSeed; done < count; done += BATCH, seed++) {
  const drawn = fc.sample(new Programs("rust"), { seed, numRuns: Math.min(BATCH, count - done) });
  const forms = new Map();
  const keep = (program) => forms.set(textOf(program), program);
  for (const check of [refusals, rustRefusals]) (await repair(drawn, check, keep)).forEach(keep);
  const programs = [...forms.values()];
  for (const [at, verdict] of (await verdictsOn(programs)).entries()) {
    counts[verdict]++;
    features.from += Number(/^fun .* from /m.test(textOf(programs[at])));
    features["?"] += Number(textOf(programs[at]).includes("?"));
    if (verdict !== "only rustc accepts" && !(verdict === "only ndc accepts" && values["show-lenient"])) continue;
    const { smallest } = await shrink(programs[at], async (program) => (await verdictsOn([program]))[0] === verdict);
    console.log(`// Seed ${seed}: ${verdict}${textOf(smallest)}`);
  }
  console.error(`seed ${seed}: ${JSON.stringify(counts)}, with ${JSON.stringify(features)}`);
}
process.exitCode = Number(counts["only rustc accepts"] > 0);
