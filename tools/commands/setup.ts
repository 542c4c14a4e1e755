// `ndc doctor` and `ndc setup`. Nothing else ever installs anything.

import { basename } from "node:path";
import { execa } from "execa";
import { EXIT, Failure } from "../driver/failure.ts";
import { writeTo } from "../driver/output.ts";
import { cacheDirectory, entryDirectory } from "../native/cache.ts";
import { launcherFor } from "../native/session.ts";
import { HOST, TARGETS, type Target, targetNamed } from "../native/targets.ts";
import {
  condaPrefix,
  findOpenMp,
  findProgram,
  findPythonHeaders,
  findToolchain,
  type ToolPaths,
  VERSIONS,
} from "../native/toolchain.ts";
import { Workspace } from "../native/workspace.ts";

const [VERSION] = VERSIONS;
const debianPackages = (version: number): string[] => [
  `mlir-${version}-tools`,
  `clang-${version}`,
  `lld-${version}`,
  `llvm-${version}`,
  `libclang-rt-${version}-dev`,
  "libgomp1",
  "libpython3-dev",
];
const condaPackages = (version: number): string[] => [
  ...["mlir", "clang", "lld", "compiler-rt"].map((name) => `${name}=${version}`),
  "llvm-openmp",
  "python>=3.11",
];

interface Finding {
  readonly what: string;
  readonly isFound: boolean;
  readonly detail: string;
}

/** Each part is tried for real: a file that is there may still not work. */
function examine(paths: ToolPaths): Promise<{ findings: Finding[]; version?: number }> {
  return Workspace.use(false, async (workspace) => {
    const toolchain = await findToolchain(workspace, paths).catch((error: Failure) => error);
    if (toolchain instanceof Error)
      return { findings: [{ what: "mlir-translate and clang", isFound: false, detail: toolchain.message }] };
    const { clang, translate, version } = toolchain;
    const probe = workspace.write("probe.c", "#include <stdio.h>\nint main(void) { return 0; }\n");
    const links = async (what: string, flags: readonly string[] | undefined, purpose: string): Promise<Finding> => {
      const works =
        flags !== undefined &&
        (await workspace.run(clang, [probe, ...flags, "-o", workspace.path("probe")]).then(
          () => true,
          () => false,
        ));
      return { what, isFound: works, detail: [works && flags[0], purpose].filter((part) => part).join(", ") };
    };
    const headers = findPythonHeaders();
    const findings = [
      { what: "mlir-translate", isFound: true, detail: `${translate}, version ${version}` },
      { what: "clang", isFound: true, detail: `${clang}, version ${version}` },
      await links("linker and C library", [], "for every build"),
      await links("AddressSanitizer", ["-fsanitize=address"], "for --sanitize=address"),
      await links("OpenMP", await findOpenMp(workspace, toolchain), "for parallel loops"),
      { what: "Python.h", isFound: headers !== undefined, detail: `${headers ?? "3.11 or later"}, for --python` },
    ];
    return { findings, version };
  });
}

/** Builds a program for a target, and runs it. */
function examineTarget(paths: ToolPaths, { triple }: Target): Promise<Finding> {
  return Workspace.use(false, async (workspace) => {
    const wishes = { ...paths, target: triple };
    const { clang, target, targetFlags } = await findToolchain(workspace, wishes);
    const probe = workspace.write("probe.c", '#include <stdio.h>\nint main(void) { return puts("") < 0; }\n');
    await workspace.run(clang, [...targetFlags, "-fuse-ld=lld", probe, "-o", workspace.path("probe")]);
    const [program, ...args] = launcherFor(wishes, target.facts(new Map()));
    await workspace.run(program, [...args, workspace.path("probe")]);
    return basename(program);
  }).then(
    (program) => ({ what: `target ${triple}`, isFound: true, detail: `it builds, and runs under ${program}` }),
    () => ({ what: `target ${triple}`, isFound: false, detail: `\`ndc setup --target=${triple}\` installs it` }),
  );
}

function show(findings: readonly Finding[]): void {
  const cache = entryDirectory();
  const rows = [
    ...findings,
    {
      what: "cache",
      isFound: cache !== undefined,
      detail: cache ?? `${cacheDirectory()} cannot be used, so builds are slower`,
    },
  ];
  writeTo(
    "stdout",
    rows.map(({ what, isFound, detail }) => `${isFound ? "found  " : "missing"}  ${what}: ${detail}\n`).join(""),
  );
}

export async function doctor(paths: ToolPaths): Promise<number> {
  const { findings } = await examine(paths);
  const others = findings.length > 1 ? TARGETS.filter((target) => target !== HOST) : [];
  const own =
    others.length > 0 ? [{ what: `target ${HOST?.triple}`, isFound: findings[2].isFound, detail: "this machine" }] : [];
  show([...findings, ...own, ...(await Promise.all(others.map((target) => examineTarget(paths, target))))]);
  const isReady = findings.length > 1 && findings.slice(0, 3).every(({ isFound }) => isFound);
  if (findings.length > 1 && !findings.every(({ isFound }) => isFound))
    writeTo("stdout", "`ndc setup` installs what is missing.\n");
  return isReady ? 0 : EXIT.usage;
}

async function succeeds(program: string, args: readonly string[], isQuiet = false): Promise<boolean> {
  if (!isQuiet) writeTo("stdout", `${[program, ...args].join(" ")}\n`);
  return !(
    await execa(program, args, {
      stdio: isQuiet ? "ignore" : "inherit",
      reject: false,
      env: { DEBIAN_FRONTEND: "noninteractive" },
    })
  ).failed;
}

async function installWithApt(
  found: number | undefined,
  packages: (version: number) => readonly string[] = debianPackages,
): Promise<void> {
  const [apt, sudo] = [findProgram("apt-get"), findProgram("sudo")];
  const isRoot = process.getuid?.() === 0;
  if (!apt || !(isRoot || (sudo && (await succeeds(sudo, ["-n", "true"], true))))) return;
  const run = (...args: string[]): Promise<boolean> =>
    isRoot ? succeeds(apt, args) : succeeds(sudo as string, ["-n", apt, ...args]);
  await run("update", "-qq");
  for (const version of found ? [found] : VERSIONS)
    if (await run("install", "-y", "-qq", "--no-install-recommends", ...packages(version))) return;
}

async function installWithConda(): Promise<void> {
  const conda = ["micromamba", "mamba", "conda"].map((name) => findProgram(name)).find((path) => path);
  if (!conda) return;
  entryDirectory();
  for (const version of VERSIONS) {
    if (
      await succeeds(conda, [
        "create",
        "-y",
        "-q",
        "-p",
        condaPrefix(),
        "--override-channels",
        "-c",
        "conda-forge",
        ...condaPackages(version),
      ])
    )
      return;
  }
}

async function setUpTarget(target: Target, version: number): Promise<void> {
  const packages = [`lld-${version}`, ...target.packages(version)];
  let finding = await examineTarget({}, target);
  if (!finding.isFound) {
    await installWithApt(version, () => packages);
    finding = await examineTarget({}, target);
  }
  if (!finding.isFound)
    throw new Failure(
      `cannot install the tools for ${target.triple} here. On Debian or Ubuntu:\n  sudo apt-get install ${packages.join(" ")}`,
    );
  writeTo("stdout", `found    ${finding.what}: ${finding.detail}\n`);
}

export async function setup(triple: string | undefined): Promise<void> {
  const target = targetNamed(triple);
  let state = await examine({});
  const isComplete = (): boolean => state.findings.every(({ isFound }) => isFound);
  for (const install of [installWithApt, installWithConda]) {
    if (isComplete()) break;
    await install(state.version);
    state = await examine({});
  }
  show(state.findings);
  if (isComplete()) return target === HOST ? undefined : setUpTarget(target, state.version as number);
  throw new Failure(`cannot install the tools here. Install them in one of these ways:
  Debian, Ubuntu:  sudo apt-get install ${debianPackages(state.version ?? VERSION).join(" ")}
  Homebrew:        brew install llvm@${VERSION}
  conda-forge:     micromamba create -p ${condaPrefix()} -c conda-forge ${condaPackages(VERSION).join(" ")}`);
}
