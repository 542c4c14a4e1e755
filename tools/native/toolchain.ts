// Finds mlir-translate and clang of one version, and what goes with them.
import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { cpus } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import which from "which";
import type { PassOptions } from "../../passes/pass.ts";
import { Failure } from "../driver/failure.ts";
import { cacheDirectory, cached, fingerprint } from "./cache.ts";
import type { Workspace } from "./workspace.ts";

/** The first is the one that `ndc setup` installs. */
export const VERSIONS = [19, 20, 21, 22];

export interface Toolchain {
  readonly translate: string;
  readonly clang: string;
  readonly version: number;
}

export interface ToolPaths {
  readonly translatePath?: string;
  readonly clangPath?: string;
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
  { translatePath, clangPath }: ToolPaths = {},
): Promise<Toolchain> {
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
      if (other === version || isTrusted) return { translate, clang, version: version || other };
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
  { clang }: Toolchain,
  name: string,
): Promise<string | undefined> {
  const path = await workspace.run(clang, [`-print-file-name=${name}`]);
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
export async function findOpenMp(workspace: Workspace, { clang }: Toolchain): Promise<string[] | undefined> {
  const gnu = await workspace.run(clang, ["-print-file-name=libgomp.so.1"]);
  const own = ["libomp.so", "libomp.dylib"]
    .map((name) => join(dirname(realpathSync(clang)), "..", "lib", name))
    .find(existsSync);
  if (isAbsolute(gnu) && existsSync(gnu))
    return [gnu, ...(gnu.startsWith("/usr/") || gnu.startsWith("/lib") ? [] : ["-Xlinker", `-rpath=${dirname(gnu)}`])];
  return own ? [own, "-Xlinker", "-rpath", "-Xlinker", dirname(own)] : undefined;
}

export function cpuFlags(cpu: string | undefined): string[] {
  // LLVM would turn an integer `min` or `max` in a loop into branches, which data predicts badly.
  if (!cpu) return process.arch === "x64" ? KEEPS_SELECTS : [];
  if (process.arch === "arm64") return [`${cpu.startsWith("armv") ? "-march" : "-mcpu"}=${cpu}`];
  // LLVM takes these instructions to be fast. With today's microcode, many processors need three times as long as for single loads.
  return [`-march=${cpu}`, "-mno-gather", "-mno-scatter", ...KEEPS_SELECTS];
}

const KEEPS_SELECTS = ["-mllvm", "-x86-cmov-converter=false"];

/** What the passes need to know of the processor and the C library. */
export async function probeTarget(
  workspace: Workspace,
  { clang }: Toolchain,
  cpu: string | undefined,
): Promise<Pick<PassOptions, "vectorBits" | "vectorMath" | "convertsHalves">> {
  const probe = async (): Promise<Buffer> => {
    const macros = await workspace
      .run(clang, [...cpuFlags(cpu), "-dM", "-E", workspace.write("probe.c", "#include <stdlib.h>\n")])
      .catch((error: Failure) => {
        throw /unknown target CPU|unsupported argument/.test(error.message)
          ? new Failure(`clang knows no processor \`${cpu}\`; -march=native is this machine's`)
          : error;
      });
    return Buffer.from(
      macros
        .split("\n")
        .filter((line) => /__(AVX2|AVX512F|F16C|x86_64|GLIBC_MINOR)__/.test(line))
        .join("\n"),
    );
  };
  const macros = String(await cached(["macros", fingerprint(clang), cpu, cpu === "native" && cpus()[0]?.model], probe));
  const vectorMath = macros.includes("__x86_64__") && Number(/__GLIBC_MINOR__ (\d+)/.exec(macros)?.[1]) >= 35;
  return {
    vectorBits: macros.includes("__AVX512F__") ? 512 : macros.includes("__AVX2__") ? 256 : 128,
    vectorMath,
    convertsHalves: macros.includes("__F16C__"),
  };
}
