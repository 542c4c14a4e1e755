// The native half of a command: each of these finds the tools, uses them in a workspace, and cleans up.

import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { constants, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";
import type { Module } from "../../dialect/ir/module.ts";
import { printModule } from "../../dialect/text/printer.ts";
import type { TargetFacts } from "../../passes/pass.ts";
import { causeOf, Failure } from "../driver/failure.ts";
import { PACKAGE_ROOT } from "../root.ts";
import { buildNative, type Lowered, type NativeOptions, runtimeTexts, translateToLlvm } from "./build.ts";
import { cached, fingerprint } from "./cache.ts";
import { prepareLinks } from "./links.ts";
import { systemNames } from "./shadowing.ts";
import { HOST, lacking, targetNamed } from "./targets.ts";
import { type Cpu, findProgram, findToolchain, probeTarget, type ToolPaths } from "./toolchain.ts";
import { Workspace } from "./workspace.ts";

export interface ToolOptions extends ToolPaths {
  readonly verbose?: boolean;
  readonly cpu?: Cpu;
}

export const describeTarget = (wishes: ToolOptions): ReturnType<typeof probeTarget> =>
  Workspace.use(wishes.verbose === true, async (workspace) =>
    probeTarget(workspace, await findToolchain(workspace, wishes), wishes.cpu),
  );

/** mlir-translate takes as long to start as `lower` takes for a small program, so it is started first. */
export function buildProduct(
  lower: (systemNames: readonly string[]) => Promise<Lowered>,
  wishes: ToolOptions & NativeOptions & { isCached?: boolean },
): Promise<Buffer> {
  return Workspace.use(wishes.verbose === true, async (workspace) => {
    // The program's own errors come before a missing tool.
    const toolchain = await findToolchain(workspace, wishes).catch((error) =>
      lower([]).then(() => Promise.reject(error)),
    );
    const lowering =
      wishes.product === "llvm" || wishes.product === "asm"
        ? Promise.resolve([]).then(lower)
        : systemNames(workspace, toolchain).then(lower);
    const translating = translateToLlvm(
      workspace,
      toolchain,
      lowering.then(({ text }) => text),
    );
    translating.catch(() => {});
    const lowered = await lowering;
    const { text } = lowered;
    const build = (): Promise<Buffer> => buildNative(workspace, toolchain, translating, lowered, wishes);
    return wishes.isCached
      ? cached([text, wishes, fingerprint(toolchain.clang), runtimeTexts(), cpus()[0]?.model], build)
      : build();
  });
}

export const buildModule = (module: Module, wishes: ToolOptions & NativeOptions): Promise<Buffer> =>
  buildProduct(
    async (names) => ({
      links: prepareLinks(module, names),
      text: printModule(module, { locations: wishes.options.debug }),
    }),
    wishes,
  );

/** What stands before a program of the target, on a command line that runs it here. */
export function launcherFor({ target: name, sysroot }: ToolPaths, facts: TargetFacts): string[] {
  const target = targetNamed(name);
  if (target === HOST) return [];
  // Node 20 can crash in its fast calls of WASI, when memory grows.
  if (!target.emulator)
    return [
      process.execPath,
      "--no-warnings",
      "--no-turbo-fast-api-calls",
      join(PACKAGE_ROOT, "runtime", "wasm", "run.mjs"),
    ];
  const [emulator, ...args] = target.emulator(facts);
  const path = findProgram(emulator) ?? findProgram(`${emulator}-static`);
  if (!path) throw lacking(target, emulator);
  return [path, ...args, "-L", resolve(sysroot ?? `/usr/${target.triple}`)];
}

/** Runs a program with our own streams, and gives its exit code as a shell would. */
export function execute(program: Buffer, args: readonly string[], launcher: readonly string[]): Promise<number> {
  return Workspace.use(false, async (workspace) => {
    const [command, ...all] = [...launcher, workspace.write("program", program, 0o700), ...args];
    const child = execa(command, all, { stdio: "inherit", reject: false });
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
    const { exitCode, signal, cause } = await child;
    if (exitCode === undefined && !signal)
      throw new Failure(`cannot run a program in ${tmpdir()}: ${causeOf(cause)}; set TMPDIR to another folder`);
    return exitCode ?? 128 + constants.signals[signal as NodeJS.Signals];
  });
}

/** Runs a program once for each input, and tells how each run ended and what it wrote to both streams. */
export function executeEach(
  program: Buffer,
  launcher: readonly string[],
  inputs: readonly string[],
  report: (position: number, outcome: { failure?: string; output: string }) => void,
): Promise<void> {
  return Workspace.use(false, async (workspace) => {
    const [command, ...args] = [...launcher, workspace.write("program", program, 0o700)];
    for (const [position, input] of inputs.entries()) {
      // One file for both streams keeps their order.
      const log = workspace.write("output", "");
      const stream = openSync(log, "a");
      const { status, signal, error } = spawnSync(command, args, { input, stdio: ["pipe", stream, stream] });
      closeSync(stream);
      if (status === null && !signal)
        throw new Failure(`cannot run a program in ${tmpdir()}: ${causeOf(error)}; set TMPDIR to another folder`);
      if (signal === "SIGINT") throw new Failure("interrupted", 130);
      const failure = signal ? `signal ${signal}` : status ? `exit code ${status}` : undefined;
      report(position, { failure, output: failure ? readFileSync(log, "utf8") : "" });
    }
  });
}

/** Runs a harmless program the way that tools are run. */
export const warmUp = (): Promise<string> =>
  Workspace.use(false, (workspace) => workspace.run(process.execPath, ["--version"]));
