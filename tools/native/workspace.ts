// A temporary folder and the tools that run in it. However the build ends, neither is left behind.

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { execa } from "execa";
import { attempt, causeOf, Failure } from "../driver/failure.ts";
import { writeTo } from "../driver/output.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export class Workspace {
  private readonly groups = new Set<number>();
  private interruption: NodeJS.Signals | undefined = undefined;

  private constructor(
    readonly directory: string,
    private readonly verbose: boolean,
  ) {}

  static async use<T>(verbose: boolean, action: (workspace: Workspace) => Promise<T>): Promise<T> {
    let workspace: Workspace | undefined;
    const interrupt = (signal: NodeJS.Signals): void => {
      if (workspace) workspace.interruption = signal;
      workspace?.stopTools();
    };
    for (const signal of SIGNALS) process.on(signal, interrupt);
    try {
      workspace = new Workspace(
        attempt(`make a folder in ${tmpdir()}`, () => mkdtempSync(join(resolve(tmpdir()), "ndc-"))),
        verbose,
      );
      return await action(workspace);
    } finally {
      workspace?.stopTools();
      if (workspace) rmSync(workspace.directory, { recursive: true, force: true, maxRetries: 3 });
      for (const signal of SIGNALS) process.off(signal, interrupt);
    }
  }

  path(name: string): string {
    return join(this.directory, name);
  }

  write(name: string, contents: string | Buffer, mode?: number): string {
    attempt(`write ${this.path(name)}`, () => writeFileSync(this.path(name), contents, { mode }));
    return this.path(name);
  }

  /** What a tool has made. */
  read(name: string, tool: string): Buffer {
    const contents = existsSync(this.path(name)) ? readFileSync(this.path(name)) : undefined;
    if (!contents?.length) throw new Failure(`${tool} reported success, but made no output`);
    return contents;
  }

  /** Gives the tool's standard output. With `input`, the tool starts now and is fed once that is ready. */
  async run(tool: string, args: readonly string[], input?: Promise<string>): Promise<string> {
    this.stopIfInterrupted();
    const quoted = (word: string): string =>
      /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    if (this.verbose) writeTo("stderr", `${[tool, ...args].map(quoted).join(" ")}\n`);
    // In a process group of its own, so that the linker that clang starts can be stopped too.
    const child = execa(tool, args, {
      detached: true,
      reject: false,
      stdin: input ? "pipe" : "ignore",
      env: { TMPDIR: this.directory },
    });
    if (child.pid) this.groups.add(child.pid);
    input?.then(
      (text) => child.stdin?.end(text),
      () => this.stopGroup(child.pid),
    );
    child.once("exit", () => this.stopGroup(child.pid));
    const { failed, signal, exitCode, stdout, stderr, cause } = await child;
    this.stopIfInterrupted();
    if (!failed) return stdout;
    const how = signal
      ? `was killed by ${signal}`
      : exitCode === undefined
        ? `cannot be run: ${causeOf(cause)}`
        : `failed with exit code ${exitCode}`;
    throw new Failure(
      `${basename(tool)} ${how}${
        stderr
          ? `:\n${stderr
              .split("\n")
              .slice(0, 20)
              .map((line) => line.slice(0, 400))
              .join("\n")}`
          : ""
      }`,
    );
  }

  private stopIfInterrupted(): void {
    if (this.interruption) throw new Failure("interrupted", 128 + constants.signals[this.interruption]);
  }

  private stopTools(): void {
    for (const group of this.groups) this.stopGroup(group);
  }

  private stopGroup(group: number | undefined): void {
    try {
      if (group && this.groups.delete(group)) process.kill(-group, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}
