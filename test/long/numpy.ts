// Compares many random tensor programs with NumPy:
//
//   npx tsx test/long/numpy.ts KIND [FIRST_SEED] [COUNT] [BUILD,…]
//   npx tsx test/long/numpy.ts expression 0 5000
//
// KIND is `expression`, `sequence`, `windows` or `large`, and the builds are those of test/numpy/batches.ts.
// With `print` for the builds, it writes the Nadya program, which takes the argument 0.
// NDC_VERIFY=1 runs the verifiers after each pass.
import { compare } from "../numpy/differential.ts";
import { batchOf, randomCase } from "../numpy/random-programs.ts";

const [kind = "expression", first = "0", count = "5000", builds = "O0,O3-native"] = process.argv.slice(2);
const cases = Array.from({ length: Number(count) }, (_, at) => randomCase(kind, Number(first) + at));
const batchSize = kind === "expression" ? 125 : 25;
const totals = { cases: 0, panics: 0, mismatches: 0 };

async function check(batch) {
  const { mismatches, panics } = await compare(batch, builds.split(","), { verifyEach: !!process.env.NDC_VERIFY });
  for (const { seed, build, expected, actual } of mismatches) {
    const [wanted, found] = [expected, actual].map((text) => text.split("\n"));
    const line = wanted.findIndex((text, at) => text !== found[at]);
    const excerpt = (text) => text.slice(line).join("\n").slice(0, 400).trimEnd();
    console.log(`${kind} ${seed}, ${build}, line ${line + 1}\nexpected ${excerpt(wanted)}\nactual   ${excerpt(found)}`);
  }
  totals.cases += batch.length;
  totals.panics += panics;
  totals.mismatches += mismatches.length;
  console.log(`up to seed ${batch.at(-1).seed}:`, totals);
}

if (builds === "print") console.log(batchOf(cases).ndy);
else {
  for (let start = 0; start < cases.length; start += batchSize) await check(cases.slice(start, start + batchSize));
  process.exitCode = totals.mismatches > 0 ? 1 : 0;
}
