// The thread with the large stack. It runs one task of `tasks.ts`.

import { parentPort, workerData } from "node:worker_threads";
import { runHere, type Thrown } from "./tasks.ts";

export async function work(): Promise<void> {
  try {
    parentPort?.postMessage({ output: await runHere(workerData.name, workerData.input) });
  } catch (error) {
    const { message, stack, exitCode, pass } = error as Thrown;
    parentPort?.postMessage({ thrown: { message, stack, exitCode, pass } });
  }
}
