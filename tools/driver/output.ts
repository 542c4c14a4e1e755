// Writing to the standard streams, and to files so that they are never seen half written.

import { existsSync, fstatSync, lstatSync, readlinkSync, statSync, writeFileSync, writeSync } from "node:fs";
import { basename, dirname, isAbsolute } from "node:path";
import writeFileAtomic from "write-file-atomic";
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

/** A file's device and number. */
function identityOf(file: string | number): string | undefined {
  const stats = typeof file === "number" ? fstatSync(file) : existsSync(file) ? statSync(file) : undefined;
  return stats && `${stats.dev} ${stats.ino}`;
}

/** Where a chain of links ends, also if nothing is there yet. */
function behindLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false }) || !lstatSync(path, { throwIfNoEntry: false })) return path;
  const target = readlinkSync(path);
  return behindLinks(isAbsolute(target) ? target : `${dirname(path)}/${target}`);
}

/**
 * The new file takes the old one's place only once it is whole, and `meanwhile` has succeeded. Without a `mode`, it
 * has the old one's. A device, a pipe and our own streams are written directly.
 */
export function replaceFile(path: string, contents: string | Buffer, mode?: number, meanwhile?: () => void): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const stream = [1, 2].find((number) => old && identityOf(number) === identityOf(path));
  if (old && (stream || !old.isFile())) {
    meanwhile?.();
    if (stream) writeTo(stream === 1 ? "stdout" : "stderr", contents);
    else writeFileSync(path, contents, { flag: "a" });
    return;
  }
  // The package's own write takes a short one for success.
  const tmpfileCreated = (temporary: string): void => {
    writeFileSync(temporary, contents);
    meanwhile?.();
  };
  writeFileAtomic.sync(behindLinks(path), "", { mode: mode && mode & ~process.umask(), fsync: false, tmpfileCreated });
}

export const isSameOutput = (a: string, b: string): boolean =>
  attempt(`write ${a}`, () => {
    const [first, second] = [a, b]
      .map(behindLinks)
      .map((path) => identityOf(path) ?? `${identityOf(dirname(path))} ${basename(path)}`);
    return first === second && statSync(a, { throwIfNoEntry: false })?.isFile() !== false;
  });

/** Refuses a path that is one of the inputs, under any name. */
export function writeOutput(
  path: string,
  contents: string | Buffer,
  inputs: readonly string[],
  mode = 0o666,
  meanwhile?: () => void,
): void {
  const input = inputs.find((file) => existsSync(file) && isSameOutput(path, file));
  if (input) throw new Failure(`the output ${path} would overwrite the input ${input}; name another with -o`);
  attempt(`write ${path}`, () => replaceFile(path, contents, mode, meanwhile));
}
