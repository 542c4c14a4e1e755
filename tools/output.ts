// Writing to the standard streams, and to files so that they are never seen half written.
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt, causeOf, Failure } from "./failure.ts";

const pause = (): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);

/** Repeats a read or a write on a stream that is not ready for it. */
export function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      pause();
    }
  }
}

/** Writes at once, from any thread. A reader that has gone away ends the command quietly. */
export function writeTo(stream: "stdout" | "stderr", data: string | Buffer): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  try {
    for (let done = 0; done < bytes.length; )
      done += patiently(() => writeSync(stream === "stdout" ? 1 : 2, bytes, done));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EPIPE"
      ? new Failure("", 141)
      : new Failure(`cannot write the output: ${causeOf(error)}`);
  }
}

/** The new file takes the old one's place only once it is whole. A device or a pipe is written directly. */
export function replaceFile(path: string, contents: string | Buffer, mode = 0o666): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && (!old.isFile() || path.startsWith("/dev/std"))) {
    writeFileSync(path, contents, { flag: "a" });
    return;
  }
  const target = old ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.ndc-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    writeFileSync(temporary, contents, { mode, flag: "wx" });
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Refuses a path that is one of the inputs, under any name. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  const identity = (file: string): string | undefined => {
    const stats = existsSync(file) ? statSync(file) : undefined;
    return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
  };
  const input = identity(path) && inputs.find((file) => identity(file) === identity(path));
  if (input) throw new Failure(`the output ${path} would overwrite the input ${input}; name another with -o`);
}

export function writeOutput(path: string, contents: string | Buffer, inputs: readonly string[], mode?: number): void {
  checkOutput(path, inputs);
  attempt(`write ${path}`, () => replaceFile(path, contents, mode));
}
