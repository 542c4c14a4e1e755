// Damaged data files give a value or an `Error`, under the sanitizer:   npx tsx test/long/files.ts [COUNT]
import { makeSamples, mutate, read, SAMPLES } from "../files/harness.ts";
import { inFolder } from "../support/programs.ts";

const BATCH = 5000;

await inFolder(async (cwd) => {
  await makeSamples(cwd);
  for (const sample of SAMPLES) {
    const totals = { values: 0, errors: 0 };
    for (let seed = 0; seed * BATCH < Number(process.argv[2] ?? 100_000); seed++)
      for (const line of await read(cwd, mutate(cwd, sample, BATCH, seed)))
        totals[line.startsWith("Ok") ? "values" : "errors"]++;
    console.log(sample, totals);
  }
});
