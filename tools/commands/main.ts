// How both commands end: a message and an exit code, and never a stack trace.

import { accessSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { PassFailure } from "../../passes/runner.ts";
import { EXIT, Failure } from "../driver/failure.ts";
import { Sources } from "../driver/sources.ts";
import type { Job } from "../driver/translate.ts";
import { packageVersion } from "./command-line.ts";

/** Node has no usable name for a working folder that is deleted, or whose name is not UTF-8. The kernel has one. */
function nameWorkingFolder(): void {
  try {
    accessSync(process.cwd());
  } catch {
    process.cwd = () => `/proc/${process.pid}/cwd`;
  }
}

export async function runMain(name: string, main: () => Promise<unknown>): Promise<void> {
  try {
    nameWorkingFolder();
    const code = await main();
    process.exitCode = typeof code === "number" ? code : 0;
  } catch (error) {
    const failure =
      error instanceof Failure ? error : new Failure(`internal error: ${(error as Error).message}`, EXIT.bug);
    process.exitCode = failure.exitCode;
    if (failure.message) process.stderr.on("error", () => {}).write(`${name}: ${failure.message}\n`);
  }
}

/** Turns a crash of the compiler into exit code 70, with the pass's name and a saved reproducer. */
export async function guardAgainstBugs<T>(job: Job, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const { message, stack, cause } = error as Error;
    const directory = mkdtempSync(join(tmpdir(), "ndc-bug-"));
    const { text } = new Sources(job.texts).read(job.file, LIMITS.mlirBytes);
    writeFileSync(join(directory, job.isMlir ? "input.mlir" : "input.ndy"), text);
    writeFileSync(
      join(directory, "details.txt"),
      `${process.argv.slice(2).join(" ")}\nversion ${packageVersion()}\n${(cause as Error | undefined)?.stack ?? stack}\n`,
    );
    throw new Failure(
      `internal error in ${error instanceof PassFailure ? error.pass : "emit"}: ${message}\nThis is a bug in the compiler. A reproducer is saved in ${directory}`,
      EXIT.bug,
    );
  }
}
