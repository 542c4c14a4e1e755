// `npm run bench [-- SUITE…]` prints the tables of docs/performance.md. RUNS sets the runs, ONLY is a
// pattern that picks kernels, and MARCH names a processor to build both sides for.

import { cpus } from "node:os";
import { runMain } from "../tools/commands/main.ts";
import { Failure } from "../tools/driver/failure.ts";
import { findToolchain } from "../tools/native/toolchain.ts";
import { Workspace } from "../tools/native/workspace.ts";
import { type Bench, RUNS } from "./measure.ts";
import * as compileTime from "./suites/compile-time.ts";
import { kernels } from "./suites/kernels.ts";
import { llm } from "./suites/llm.ts";
import { orders } from "./suites/orders.ts";
import { numpy, python } from "./suites/python.ts";
import * as runTime from "./suites/run-time.ts";

const SUITES: Record<string, (bench: Bench) => unknown> = {
  kernels,
  orders,
  numpy,
  python,
  llm,
  ...runTime,
  ...compileTime,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);

await runMain("bench", () =>
  Workspace.use(false, async (workspace) => {
    const unknown = wanted.find((name) => !Object.hasOwn(SUITES, name));
    if (unknown) throw new Failure(`there is no suite \`${unknown}\`; they are ${Object.keys(SUITES).join(", ")}`);
    const toolchain = await findToolchain(workspace);
    console.log(
      `${cpus().length} cores of ${cpus()[0].model}, LLVM ${toolchain.version}, Node ${process.version}, best of ${RUNS} runs`,
    );
    for (const name of wanted) await SUITES[name]({ folder: workspace.directory, toolchain });
  }),
);
