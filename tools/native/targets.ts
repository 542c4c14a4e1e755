// The targets, one row each. The host is one of them.

import type { TargetFacts } from "../../passes/pass.ts";
import { LEAST_TARGET } from "../../passes/pass.ts";
import { Failure } from "../driver/failure.ts";

/** What clang defines for a processor, by name. */
export type Macros = ReadonlyMap<string, string>;

export interface Target {
  /** As clang and `--target` spell it. */
  readonly triple: string;
  /** As Node names it, if Node runs there. */
  readonly architecture?: string;
  readonly system: "linux" | "wasi";
  /** What Debian needs, to build for it on another machine and run the result. */
  readonly packages: (llvmVersion: number) => readonly string[];
  /** For each value of `-march` and `-mcpu`. */
  readonly cpuFlags: (cpus: readonly string[]) => readonly string[];
  /** With no macros, those of its least processor. */
  readonly facts: (macros: Macros) => TargetFacts;
  /** The program that runs one of its executables on another Linux, and that program's arguments. */
  readonly emulator?: (facts: TargetFacts) => readonly [string, ...string[]];
}

const crossPackages = (debian: string) => (): string[] => [
  `libc6-dev-${debian}-cross`,
  `libgcc-12-dev-${debian}-cross`,
  "qemu-user",
];

/** These compilers take an instruction set with one flag, and a processor with another. */
const bySpelling =
  (isInstructionSet: RegExp) =>
  (cpus: readonly string[]): string[] =>
    cpus.map((cpu) => `${isInstructionSet.test(cpu) ? "-march" : "-mcpu"}=${cpu}`);

export const TARGETS: readonly Target[] = [
  {
    triple: "x86_64-linux-gnu",
    architecture: "x64",
    system: "linux",
    packages: crossPackages("amd64"),
    cpuFlags: ([cpu]) => [
      // LLVM would turn an integer `min` or `max` in a loop into branches, which data predicts badly.
      ...["-mllvm", "-x86-cmov-converter=false"],
      // LLVM takes gathers to be fast. With today's microcode, many processors need three times as long as for single loads.
      ...(cpu ? [`-march=${cpu}`, "-mno-gather", "-mno-scatter"] : []),
    ],
    facts: (macros) => ({
      ...LEAST_TARGET,
      vectorBits: macros.has("__AVX512F__") ? 512 : macros.has("__AVX2__") ? 256 : 128,
      vectorRegisters: macros.has("__AVX512F__") ? 32 : 16,
      vectorMath: Number(macros.get("__GLIBC_MINOR__")) >= 35,
      convertsHalves: macros.has("__F16C__"),
      dotPairsBits: macros.has("__AVX512BW__") ? 512 : macros.has("__AVX2__") ? 256 : 128,
    }),
    emulator: () => ["qemu-x86_64", "-cpu", "max"],
  },
  {
    triple: "aarch64-linux-gnu",
    architecture: "arm64",
    system: "linux",
    packages: crossPackages("arm64"),
    cpuFlags: bySpelling(/^armv/),
    facts: () => ({ ...LEAST_TARGET, vectorRegisters: 32, convertsHalves: true }),
    emulator: () => ["qemu-aarch64"],
  },
  {
    triple: "riscv64-linux-gnu",
    architecture: "riscv64",
    system: "linux",
    packages: crossPackages("riscv64"),
    cpuFlags: bySpelling(/^rv/),
    // With no vector unit, its 32 float registers hold 16 pairs.
    facts: (macros) => ({
      ...LEAST_TARGET,
      vectorBits: Math.min(512, Math.max(128, Number(macros.get("__riscv_v_min_vlen") ?? 0))),
      vectorRegisters: macros.has("__riscv_v") ? 32 : 16,
    }),
    emulator: ({ vectorBits }) => ["qemu-riscv64", "-cpu", `rv64,v=true,vext_spec=v1.0,vlen=${vectorBits}`],
  },
  {
    triple: "wasm32-wasi",
    system: "wasi",
    packages: (version) => ["wasi-libc", `libclang-rt-${version}-dev-wasm32`],
    cpuFlags: (cpus) => [
      ...cpus.map((cpu) => `-mcpu=${cpu}`),
      // At -O0, the quick instruction selector takes the narrowing of a vector for a copy.
      ...["-mllvm", "-fast-isel=false"],
      ...(cpus.includes("mvp") ? ["-mmutable-globals"] : ["-msimd128", "-mbulk-memory", "-mnontrapping-fptoint"]),
    ],
    facts: () => ({ ...LEAST_TARGET, pointerBytes: 4 }),
  },
];

export const HOST: Target | undefined = TARGETS.find(({ architecture }) => architecture === process.arch);

/** The host, if none is named. A vendor in the name, as in `aarch64-unknown-linux-gnu`, makes no difference. */
export function targetNamed(name: string | undefined): Target {
  const plain = name
    ?.replace(/-(unknown|pc|none)(?=-)/, "")
    .replace(/^arm64-/, "aarch64-")
    .replace(/wasip1$/, "wasi");
  const target = name === undefined ? HOST : TARGETS.find(({ triple }) => triple === plain);
  if (target) return target;
  throw new Failure(
    `there is no target \`${name ?? process.arch}\`; they are ${TARGETS.map(({ triple }) => triple).join(", ")}`,
  );
}

export const lacking = ({ triple }: Target, what: string): Failure =>
  new Failure(`cannot find ${what} for ${triple}; \`ndc setup --target=${triple}\` installs it`);
