// The work that may recurse as deep as its input. It starts on this thread, and moves to one with a large stack
// if it has to, so that ordinary programs do not pay for starting a thread.

import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { isStackOverflow } from "../../dialect/ir/limits.ts";
import { SourceFile } from "../../dialect/ir/location.ts";
import { PassFailure } from "../../passes/runner.ts";
import type { findDetails, findErrors } from "../lsp/analysis.ts";
import { PACKAGE_ROOT } from "../root.ts";
import { Failure } from "./failure.ts";
import { type Job, translate } from "./translate.ts";

/** A signal handler would have to wait for the work to end. This stops it at once. */
function interruptibly<T>(work: () => T): T {
  try {
    return runInNewContext("work()", { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED"
      ? new Failure("interrupted", 130)
      : error;
  }
}

const TASKS = {
  translate: async (job: Job) => interruptibly(() => translate(job)),
  format: async (source: { name: string; text: string }) =>
    (await import("../format/format.ts")).format(new SourceFile(source.name, source.text)),
  interpret: async (job: Parameters<typeof import("./interpret.ts").interpretJob>[0]) =>
    (await import("./interpret.ts")).interpretJob(job),
  interpretTests: async (job: Job) => (await import("./interpret.ts")).interpretTests(job),
  explore: async (job: Job) => (await import("../explorer/model.ts")).explore(job),
  findErrors: async (question: Parameters<typeof findErrors>[0]) =>
    (await import("../lsp/analysis.ts")).findErrors(question),
  findDetails: async (question: Parameters<typeof findDetails>[0]) =>
    (await import("../lsp/analysis.ts")).findDetails(question),
};

export type TaskName = keyof typeof TASKS;
type InputOf<N extends TaskName> = Parameters<(typeof TASKS)[N]>[0];
type OutputOf<N extends TaskName> = ReturnType<(typeof TASKS)[N]>;

/** An error as it crosses from one thread to another. */
export interface Thrown {
  readonly message: string;
  readonly stack?: string;
  readonly exitCode?: number;
  readonly pass?: string;
}

export const runHere = <N extends TaskName>(name: N, input: InputOf<N>): OutputOf<N> =>
  TASKS[name](input as never) as OutputOf<N>;

export async function runTask<N extends TaskName>(name: N, input: InputOf<N>): Promise<Awaited<OutputOf<N>>> {
  try {
    return await runHere(name, input);
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    return runOnLargeStack(name, input);
  }
}

export async function runOnLargeStack<N extends TaskName>(name: N, input: InputOf<N>): Promise<Awaited<OutputOf<N>>> {
  const { Worker } = await import("node:worker_threads");
  const worker = new Worker(join(PACKAGE_ROOT, "dist", "worker.js"), {
    workerData: { name, input },
    resourceLimits: { stackSizeMb: 1500, maxOldGenerationSizeMb: 8000 },
  });
  return new Promise<Awaited<OutputOf<N>>>((resolve, reject) => {
    worker.once("error", (error) => reject(new Failure(error.message)));
    worker.once("message", ({ output, thrown }: { output: Awaited<OutputOf<N>>; thrown?: Thrown }) => {
      if (!thrown) resolve(output);
      else if (thrown.exitCode !== undefined) reject(new Failure(thrown.message, thrown.exitCode));
      else reject(Object.assign(new PassFailure(thrown.pass ?? "emit", thrown.message), { stack: thrown.stack }));
    });
  });
}
