// The native half of a command: each of these finds the tools, uses them in a workspace, and cleans up.

import { constants, cpus, tmpdir } from "node:os";
import { execa } from "execa";
import { causeOf, Failure } from "../failure.ts";
import type { Links } from "../translate.ts";
import { buildNative, type NativeOptions, runtimeTexts } from "./build.ts";
import { cached, fingerprint } from "./cache.ts";
import { findToolchain, probeTarget, type Toolchain, type ToolPaths } from "./toolchain.ts";
import { Workspace } from "./workspace.ts";

export interface ToolOptions extends ToolPaths {
  readonly verbose?: boolean;
  readonly cpu?: string;
}

const withTools = <T>(
  wishes: ToolOptions,
  action: (workspace: Workspace, toolchain: Toolchain) => Promise<T>,
): Promise<T> =>
  Workspace.use(wishes.verbose === true, async (workspace) =>
    action(workspace, await findToolchain(workspace, wishes)),
  );

export const describeTarget = (wishes: ToolOptions): ReturnType<typeof probeTarget> =>
  withTools(wishes, (workspace, toolchain) => probeTarget(workspace, toolchain, wishes.cpu));

export function compileText(
  text: string,
  links: Links,
  wishes: ToolOptions & NativeOptions & { isCached?: boolean },
): Promise<Buffer> {
  return withTools(wishes, (workspace, toolchain) => {
    const build = (): Promise<Buffer> => buildNative(workspace, toolchain, text, links, wishes);
    return wishes.isCached
      ? cached([text, wishes, fingerprint(toolchain.clang), runtimeTexts(), cpus()[0]?.model], build)
      : build();
  });
}

/** Runs a program with our own streams, and gives its exit code as a shell would. */
export function execute(program: Buffer, args: readonly string[]): Promise<number> {
  return Workspace.use(false, async (workspace) => {
    const child = execa(workspace.write("program", program, 0o700), args, { stdio: "inherit", reject: false });
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
    const { exitCode, signal, cause } = await child;
    if (exitCode === undefined && !signal)
      throw new Failure(`cannot run a program in ${tmpdir()}: ${causeOf(cause)}; set TMPDIR to another folder`);
    return exitCode ?? 128 + constants.signals[signal as NodeJS.Signals];
  });
}

/** Runs a harmless program the way that tools are run. */
export const warmUp = (): Promise<string> =>
  Workspace.use(false, (workspace) => workspace.run(process.execPath, ["--version"]));
