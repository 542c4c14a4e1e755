// The commands and flags of `ndc`.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, type CommanderError, Option } from "commander";
import { Failure } from "../driver/failure.ts";
import type { Input } from "../driver/load.ts";
import { writeTo } from "../driver/output.ts";
import { TARGETS } from "../native/targets.ts";
import { PACKAGE_ROOT } from "../root.ts";

const STAGES = ["ast", "nadya", "llvm-dialect", "llvm", "asm", "object"] as const;
type Stage = (typeof STAGES)[number];
const LOWERING_LEVELS: Record<string, Stage | undefined> = {
  "nadya-dialect": "nadya",
  "llvm-dialect": "llvm-dialect",
  llvmir: "llvm",
  object: "object",
  final: undefined,
};
const COMMANDS = ["build", "run", "check", "test", "fmt", "report", "explain", "setup", "doctor", "lsp"] as const;

export interface Flags {
  readonly output?: string;
  readonly O: string;
  readonly march?: string;
  readonly mcpu?: string;
  readonly target?: string;
  readonly sysroot?: string;
  readonly fastMath?: boolean;
  readonly keepCopies?: boolean;
  readonly g?: boolean;
  readonly sanitize?: string;
  readonly emit?: Stage;
  readonly dumpPasses?: string;
  readonly printAfterAll?: boolean;
  readonly timePasses?: boolean;
  readonly verifyEach?: boolean;
  readonly verbose?: boolean;
  readonly generic?: boolean;
  readonly locations?: boolean;
  readonly allowUnregisteredDialect?: boolean;
  readonly remarks?: boolean;
  readonly errorFormat: "text" | "json";
  readonly errorLimit?: number;
  readonly shared?: boolean;
  readonly static?: boolean;
  readonly python?: boolean;
  readonly header?: string;
  readonly l: readonly string[];
  readonly L: readonly string[];
  readonly I: readonly string[];
  /** Of the processor, as in `-mavx2`. */
  readonly feature: readonly string[];
  readonly forClang: readonly string[];
  readonly filter?: string;
  readonly openmp?: boolean;
  readonly mlirTranslatePath?: string;
  readonly clangPath?: string;
  readonly interpret?: boolean;
  readonly check?: boolean;
}

export interface Invocation {
  readonly command: (typeof COMMANDS)[number];
  readonly operands: readonly string[];
  readonly flags: Flags;
  /** What follows `--`, for the program that `run` starts. */
  readonly args: readonly string[];
  readonly tests?: Input["tests"];
}

const USAGE = `FILE [INPUTS…] [-o OUT] [flags]    build a .ndy or .mlir file, with extra .c and .o inputs
       ndc run FILE [-- ARGS]             build and run; --interpret needs no LLVM
       ndc check FILE                     report errors only; needs no LLVM
       ndc test [PATH] [--filter TEXT]    run the functions marked attr[Test]
       ndc fmt PATH… [--check]            format files and folders in place; - is standard input
       ndc report FILE -o PAGE.html       source, lifetimes and every pass, as one page
       ndc explain CODE                   what an error code means
       ndc setup | ndc doctor             install the LLVM tools, and those of a --target | say what was found
       ndc lsp                            language server on standard input and output`;

/** Flags that compilers spell with one dash, and their names for commander. */
const ONE_DASH =
  /^-(?:f(?=openmp$|no-openmp$|error-limit|mlir-translate-path|clang-path)|(?=march|mcpu|target|triple|sysroot|shared$|static$))/;

/** The spellings in Nadya's manual, and ours. */
const SPELLINGS: readonly (readonly [RegExp, (...parts: string[]) => string[]])[] = [
  [/^--?O(\d?)$/, (level) => [`-O${level || 2}`]],
  [/^--ll=([2-6])$/, (level) => [`--lowering-level=${Object.keys(LOWERING_LEVELS)[Number(level) - 2]}`]],
  [/^--object=(shared|static)$/, (kind) => [`--${kind}`]],
  [/^(-i|--input|--object=executable|-fpic|-fPIC)$/, () => []],
  [/^--input=(.*)$/s, (file) => [file]],
  [/^(?:-w|--workspace)(?:=(.*))?$/s, (folder) => ["-I", ...(folder ? [folder] : [])]],
  [/^--print-log=stderr$/, () => ["--verbose"]],
  [/^(-fuse-ld=.*|--rtlib=.*)$/s, (flag) => [`--for-clang=${flag}`]],
  [/^-WClang,(.*)$/s, (flags) => flags.split(",").map((flag) => `--for-clang=${flag}`)],
  [/^-WLinker,(.*)$/s, (flags) => [`--for-clang=-Wl,${flags}`]],
  [/^-m(?!arch|cpu)([a-z][\w.-]*)$/, (feature) => [`--feature=${feature}`]],
];

function respelled(arg: string): string[] {
  for (const [pattern, ours] of SPELLINGS) {
    const parts = pattern.exec(arg);
    if (parts) return ours(...parts.slice(1));
  }
  return [arg.replace(ONE_DASH, "--")];
}

export const packageVersion = (): string =>
  JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")).version;

/** A command whose errors, help and version end in a `Failure`. */
export function newCommand(name: string): Command {
  const write = (text: string): void =>
    writeTo(
      "stdout",
      text
        .replace(/--(march <CPU>|mcpu <CPU>|shared|static)/g, "-$1 ")
        .replace(/--(?=openmp|no-openmp|error-limit|mlir-translate-path|clang-path)/g, "-f"),
    );
  return new Command(name)
    .version(packageVersion())
    .configureOutput({ writeOut: write, writeErr: () => {} })
    .exitOverride((error: CommanderError) => {
      throw error.exitCode === 0
        ? new Failure("", 0)
        : new Failure(`${error.message.replace(/^error: /, "").replace("\n", " ")}; see \`${name} --help\``);
    });
}

/** A file whose name starts with a dash is still a file. */
export const protectFile = (arg: string): string =>
  /^-.*\.(ndy|mlir)$/s.test(arg) && existsSync(arg) ? `./${arg}` : arg;

export function parseCommandLine(argv: readonly string[]): Invocation {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  const choice = (flags: string, description: string, choices: readonly string[]): Option =>
    new Option(flags, description).choices(choices);
  const parser = newCommand("ndc")
    .usage(USAGE)
    .argument("[operands...]")
    .option("-o, --output <OUT>", "where the result goes; by default FILE without its extension")
    .addOption(choice("-O <level>", "optimisation level; 0 by default, and 2 for report", ["0", "1", "2", "3"]))
    .option("--march <CPU>", "target processor, such as native")
    .option("--mcpu <CPU>", "the same, as other compilers spell it for Arm and RISC-V")
    .option("--target <TRIPLE>", `build for ${TARGETS.map(({ triple }) => triple).join(", ")}`)
    .option("--triple <TRIPLE>", "another spelling of --target")
    .option("--sysroot <DIR>", "where the target's libraries are")
    .option("--fast-math", "let float arithmetic be reordered and fused")
    .option("--keep-copies", "run every written copy and drop, as -O0 does")
    .option("-g", "debug info")
    .addOption(choice("--sanitize <kind>", "AddressSanitizer and LeakSanitizer", ["address"]))
    .option("--openmp", "large tensor loops and matmul use all cores too")
    .option("--no-openmp", "parallel loops run on one core, with no OpenMP runtime")
    .addOption(choice("--emit <stage>", "stop at that stage; text goes to standard output", STAGES))
    .addOption(choice("--lowering-level <level>", "another spelling of --emit", Object.keys(LOWERING_LEVELS)))
    .option("--dump-passes <DIR>", "also write the MLIR after every pass")
    .option("--print-after-all", "print the MLIR after every pass, on standard error")
    .option("--time-passes", "print the time of every pass")
    .option("--verify-each", "run the verifiers after every pass")
    .option("-v, --verbose", "print the tools' command lines")
    .option("--generic", "print MLIR's generic op form")
    .option("--no-locations", "leave source locations out of MLIR")
    .option("--allow-unregistered-dialect", "check ops of unknown dialects like calls")
    .option(
      "--remarks",
      "report each deep copy and tensor temporary that remains, and what is done with each loop nest",
    )
    .addOption(choice("--error-format <format>", "how diagnostics are written", ["text", "json"]).default("text"))
    .option("--error-limit <N>", "stop after N errors; 50 by default, and 0 for never", (text) => {
      if (!/^\d+$/.test(text)) throw new Failure(`-ferror-limit takes a whole number, not \`${text}\``);
      return Number(text);
    })
    .addOption(new Option("--shared", "build a shared library").conflicts("static"))
    .option("--static", "build a static library")
    .addOption(
      new Option("--python", "build an extension module for Python, and its .pyi").conflicts([
        "shared",
        "static",
        "header",
      ]),
    )
    .option("--header <FILE.h>", "write the C header of the exported functions")
    .option("-l <NAME>", "link with a library", collect)
    .option("-L <DIR>", "look for libraries there", collect)
    .option("-I <DIR>", "look for modules there too", collect)
    .option("--filter <TEXT>", "for test: only those with TEXT in their names")
    .addOption(new Option("--feature <NAME>").argParser(collect).hideHelp())
    .addOption(new Option("--for-clang <FLAG>").argParser(collect).hideHelp())
    .option("--mlir-translate-path <PATH>", "choose mlir-translate")
    .option("--clang-path <PATH>", "choose clang")
    .option("--interpret", "for run and test: use the interpreter")
    .option("--check", "for fmt: change nothing, and exit with 1 if anything would change")
    // Editors pass these to every language server.
    .addOption(new Option("--stdio").hideHelp())
    .addOption(new Option("--clientProcessId <PID>").hideHelp());

  const split = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const respell = (arg: string, index: number): string[] => {
    if (/^(-[olLI]|--(output|header|dump-passes|filter))$/.test(argv[index - 1] ?? "")) return [arg];
    if (/^--(ll|object)$/.test(arg)) return respelled(`${arg}=${argv[index + 1]}`);
    return /^--(ll|object)$/.test(argv[index - 1] ?? "") ? [] : respelled(protectFile(arg));
  };
  parser.parse(argv.slice(0, split).flatMap(respell), { from: "user" });
  const command = COMMANDS.find((name) => name === parser.args[0]);
  const [operands, rest] = [parser.args.slice(command ? 1 : 0), argv.slice(split + 1)];
  // `--` also ends the flags before a file, as in `ndc -- -odd.ndy`.
  const files = command !== "run" ? rest.splice(0) : operands.length === 0 ? rest.splice(0, 1) : [];
  const flags = parser.opts();
  return {
    command: command ?? "build",
    operands: [...operands, ...files],
    args: rest,
    flags: {
      O: command === "report" ? "2" : "0",
      l: [],
      L: [],
      I: [],
      feature: [],
      forClang: [],
      emit: LOWERING_LEVELS[flags.loweringLevel],
      target: flags.triple,
      ...flags,
    } as unknown as Flags,
  };
}
