// Finds mlir-translate and clang of one version, and what goes with them.

import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { cpus } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import which from "which";
import type { TargetFacts } from "../../passes/pass.ts";
import { Failure } from "../driver/failure.ts";
import { cacheDirectory, cached, fingerprint } from "./cache.ts";
import { HOST, type Target, targetNamed } from "./targets.ts";
import type { Workspace } from "./workspace.ts";

/** The first is the one that `ndc setup` installs. */
export const VERSIONS = [19, 20, 21, 22];

export interface Toolchain {
  readonly translate: string;
  readonly clang: string;
  readonly version: number;
  readonly target: Target;
  /** What tells clang the target and its libraries. */
  readonly targetFlags: readonly string[];
}

export interface ToolPaths {
  readonly translatePath?: string;
  readonly clangPath?: string;
  readonly target?: string;
  readonly sysroot?: string;
}

export const condaPrefix = (): string => join(cacheDirectory(), "llvm");

/** Another user may have made a cache that lies among the temporary files, and no program in it is to be run. */
const isOwn = (path: string): boolean => existsSync(path) && [0, process.getuid?.()].includes(lstatSync(path).uid);

/** NDC_TOOL_DIRS replaces the usual places, which are looked at after PATH. */
function searchPath({ PATH = "", CONDA_PREFIX, NDC_TOOL_DIRS } = process.env): string[] {
  const homebrew = ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"].flatMap((root) =>
    ["", ...VERSIONS.map((version) => `@${version}`)].map((suffix) => `${root}/opt/llvm${suffix}/bin`),
  );
  const usual = NDC_TOOL_DIRS?.split(delimiter) ?? [
    ...VERSIONS.map((version) => `/usr/lib/llvm-${version}/bin`),
    ...homebrew,
    CONDA_PREFIX ? join(CONDA_PREFIX, "bin") : "",
  ];
  return [...PATH.split(delimiter), ...usual, isOwn(cacheDirectory()) ? join(condaPrefix(), "bin") : ""].filter(
    (directory) => directory !== "" && existsSync(directory),
  );
}

export const findProgram = (name: string, directories = searchPath()): string | undefined =>
  which.sync(name, { path: directories.map((directory) => resolve(directory)).join(delimiter), nothrow: true }) ??
  undefined;

/** Next to clang itself if it is there, and else anywhere. */
export const findCompanion = ({ clang }: Toolchain, name: string): string | undefined =>
  findProgram(name, [dirname(realpathSync(clang))]);

/** One of LLVM's binary utilities, or GNU's. */
export function binaryTool(toolchain: Toolchain, name: string): string {
  const path = findCompanion(toolchain, `llvm-${name}`) ?? findProgram(name);
  if (!path) throw new Failure(`cannot find llvm-${name} or ${name}; \`ndc setup\` installs the LLVM tools`);
  return path;
}

async function versionOf(workspace: Workspace, path: string): Promise<number> {
  const named = /(?:llvm[-@]|(?:clang|translate)-)(\d\d)(?:\/|$)/.exec(realpathSync(path));
  if (named) return Number(named[1]);
  const text = await cached(["version", fingerprint(path)], async () =>
    Buffer.from(await workspace.run(path, ["--version"])),
  ).catch(() => "");
  return text.includes("Apple") ? 0 : Number(/version (\d+)\./.exec(String(text))?.[1] ?? 0);
}

function* candidates(name: string, chosen: string | undefined, flag: string): Generator<string> {
  if (chosen) {
    const path = findProgram(chosen.includes("/") ? resolve(chosen) : chosen);
    if (!path) throw new Failure(`cannot run ${chosen}, given by ${flag}: it is no executable file`);
    yield path;
    return;
  }
  for (const directory of searchPath()) {
    for (const file of [name, ...VERSIONS.map((version) => `${name}-${version}`)]) {
      const path = findProgram(file, [directory]);
      if (path) yield path;
    }
  }
}

export async function findToolchain(
  workspace: Workspace,
  { translatePath, clangPath, target: name, sysroot }: ToolPaths = {},
): Promise<Toolchain> {
  const target = targetNamed(name);
  if (sysroot && !existsSync(sysroot)) throw new Failure(`there is no folder ${sysroot}, given by --sysroot`);
  const targetFlags = [
    ...(target === HOST ? [] : [`--target=${target.triple}`]),
    ...(sysroot ? [`--sysroot=${resolve(sysroot)}`] : []),
  ];
  const found: string[] = [];
  for (const translate of candidates("mlir-translate", translatePath, "-fmlir-translate-path")) {
    const version = await versionOf(workspace, translate);
    if (!translatePath && !VERSIONS.includes(version)) continue;
    found.push(`mlir-translate ${version}`);
    for (const clang of candidates("clang", clangPath, "-fclang-path")) {
      // A tool that the user has chosen may be a wrapper that does not say its version.
      const other = await versionOf(workspace, clang);
      const isTrusted =
        (translatePath && clangPath) || (clangPath && other === 0) || (version === 0 && VERSIONS.includes(other));
      if (other === version || isTrusted) return { translate, clang, version: version || other, target, targetFlags };
    }
  }
  const missing =
    found.length === 0
      ? `mlir-translate (version ${VERSIONS[0]} to ${VERSIONS.at(-1)})`
      : `a clang of the same version as ${found[0]}`;
  throw new Failure(`cannot find ${missing}; \`ndc setup\` installs the LLVM tools`);
}

/** The path of a shared library that the linker would find. */
export async function findLibrary(
  workspace: Workspace,
  { clang, targetFlags }: Toolchain,
  name: string,
): Promise<string | undefined> {
  const path = await workspace.run(clang, [...targetFlags, `-print-file-name=${name}`]);
  return isAbsolute(path) && existsSync(path) ? path : undefined;
}

/** The folder of Python.h. Any version from 3.11 on will do, since a module uses only the stable ABI. */
export function findPythonHeaders({ CONDA_PREFIX = "" } = process.env): string | undefined {
  const folders = [
    "/usr",
    "/usr/local",
    CONDA_PREFIX,
    isOwn(cacheDirectory()) ? condaPrefix() : "",
    ...searchPath().map((bin) => dirname(bin)),
  ]
    .filter((prefix) => prefix !== "" && existsSync(join(prefix, "include")))
    .flatMap((prefix) => readdirSync(join(prefix, "include")).map((name) => join(prefix, "include", name)));
  return folders.find(
    (folder) => Number(/python3\.(\d+)$/.exec(folder)?.[1]) >= 11 && existsSync(join(folder, "Python.h")),
  );
}

/** The arguments that link an OpenMP runtime, if there is one. */
export async function findOpenMp(workspace: Workspace, toolchain: Toolchain): Promise<string[] | undefined> {
  const gnu = await findLibrary(workspace, toolchain, "libgomp.so.1");
  if (toolchain.target !== HOST) return gnu ? [gnu] : undefined;
  const own = ["libomp.so", "libomp.dylib"]
    .map((name) => join(dirname(realpathSync(toolchain.clang)), "..", "lib", name))
    .find(existsSync);
  if (gnu)
    return [gnu, ...(gnu.startsWith("/usr/") || gnu.startsWith("/lib") ? [] : ["-Xlinker", `-rpath=${dirname(gnu)}`])];
  return own ? [own, "-Xlinker", "-rpath", "-Xlinker", dirname(own)] : undefined;
}

/** The value of `-march`, of `-mcpu`, or of both, and features such as `+avx2`. */
export type Cpu = string | readonly string[] | undefined;

export function codeFlags({ target, targetFlags }: Toolchain, cpu: Cpu): string[] {
  const chosen = [cpu ?? []].flat();
  if (target !== HOST && chosen.includes("native"))
    throw new Failure(`\`native\` is this machine's processor, and the target is ${target.triple}`);
  const features = chosen.filter((name) => name.startsWith("+"));
  const cpus = chosen.filter((name) => !features.includes(name));
  return [...targetFlags, ...target.cpuFlags(cpus), ...features.map((name) => `-m${name.slice(1)}`)];
}

export async function probeTarget(workspace: Workspace, toolchain: Toolchain, cpu: Cpu): Promise<TargetFacts> {
  const { clang, target } = toolchain;
  const flags = codeFlags(toolchain, cpu);
  const probe = async (): Promise<Buffer> => {
    const source = workspace.write("probe.c", target === HOST ? "#include <stdlib.h>\n" : "");
    const macros = await workspace.run(clang, [...flags, "-dM", "-E", source]).catch((error: Failure) => {
      const help = target === HOST ? "; -march=native is this machine's" : ` for ${target.triple}`;
      throw /unknown target CPU|unsupported argument|invalid arch name/.test(error.message)
        ? new Failure(`clang knows no processor \`${[cpu].flat().join(" ")}\`${help}`)
        : error;
    });
    return Buffer.from(macros);
  };
  const text = String(
    await cached(["all macros", fingerprint(clang), flags, `${cpu}`.includes("native") && cpus()[0]?.model], probe),
  );
  return target.facts(new Map(Array.from(text.matchAll(/^#define (\w+) (.*)/gm), ([, name, value]) => [name, value])));
}
