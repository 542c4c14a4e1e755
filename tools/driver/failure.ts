// The ways in which a command ends without success.
import { getSystemErrorMap } from "node:util";

export const EXIT = { programErrors: 1, usage: 2, bug: 70 } as const;

/** Wrong usage, an unreadable file, or a missing or failing tool. The message is for the user. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(message);
  }
}

/** A system error in a few words, such as "no such file or directory". */
export function causeOf(error: unknown): string {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  return code === "EISDIR" ? "is a directory" : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
}

/** Runs an action on files, and puts its failure into one line that starts with `cannot`. */
export function attempt<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? new Failure(`cannot ${what}: ${causeOf(error)}`) : error;
  }
}
