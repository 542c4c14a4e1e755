// Runs case files on the other targets, at -O0 and at -O2 --keep-copies:   npx tsx test/long/targets.ts [FILE…]
// With no file it runs all of ours.
import { readFileSync } from "node:fs";
import { parseCase, RUNNABLE } from "../support/cases.ts";
import { native } from "../support/programs.ts";
import { CROSS_BUILDS } from "../support/targets.ts";

const files = process.argv.length > 2 ? process.argv.slice(2) : RUNNABLE.map(({ file }) => file);
let failures = 0;
for (const file of files) {
  const text = readFileSync(file, "utf8");
  const runs = Object.entries(CROSS_BUILDS).map(async ([build, options]) => {
    const { stdout, stderr, exitCode } = await native(text, { file, verifyEach: false, ...options }).catch((error) => ({
      stderr: error.message,
    }));
    if (stdout === parseCase(text).stdout && exitCode === (text.includes("//!") ? 101 : 0)) return;
    failures++;
    console.log(`${file}, ${build}: exit code ${exitCode}\n${stderr.slice(0, 400)}`);
  });
  await Promise.all(runs);
}
console.log(`${files.length} programs, ${failures} runs that differ`);
process.exitCode = Number(failures > 0);
