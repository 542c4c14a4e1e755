// From text in the llvm dialect to native code, through mlir-translate and clang.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { ENTRY_POINT } from "../../dialect/ir/module.ts";
import type { PassOptions } from "../../passes/pass.ts";
import { Failure } from "../driver/failure.ts";
import { PACKAGE_ROOT } from "../root.ts";
import { cached, fingerprint } from "./cache.ts";
import type { Links } from "./links.ts";
import { separateFromSystem } from "./shadowing.ts";
import { HOST, lacking, type Target } from "./targets.ts";
import {
  binaryTool,
  type Cpu,
  codeFlags,
  findCompanion,
  findLibrary,
  findOpenMp,
  findPythonHeaders,
  type Toolchain,
} from "./toolchain.ts";
import type { Workspace } from "./workspace.ts";

export type Product = "llvm" | "asm" | "object" | "executable" | "shared" | "static" | "python";

export interface NativeOptions {
  readonly product: Product;
  readonly options: PassOptions;
  readonly cpu?: Cpu;
  /** `.c`, `.o` and library files to link with. */
  readonly extraInputs?: readonly string[];
  /** `-l` and `-L` arguments. */
  readonly linkFlags?: readonly string[];
}

/** A module in the llvm dialect. */
export interface Lowered {
  readonly text: string;
  readonly links: Links;
  readonly python?: { readonly tables: string };
}

export const translateToLlvm = (
  workspace: Workspace,
  { translate }: Toolchain,
  text: Promise<string>,
): Promise<unknown> => workspace.run(translate, ["--mlir-to-llvmir", "-o", workspace.path("program.ll")], text);

/** `translating` is what `translateToLlvm` gave. */
export async function buildNative(
  workspace: Workspace,
  toolchain: Toolchain,
  translating: Promise<unknown>,
  { links, python }: Lowered,
  native: NativeOptions,
): Promise<Buffer> {
  const { product, options, cpu, extraInputs = [], linkFlags = [] } = native;
  const { clang, translate, target, targetFlags } = toolchain;
  const isWasm = target.system === "wasi";
  if (target !== HOST && (options.sanitize || product === "python"))
    throw new Failure(
      `${options.sanitize ? "--sanitize" : "--python"} builds only for this machine, not for ${target.triple}`,
    );
  const explain = (error: Failure): never => explainFailure(error, target);
  const isShared = product === "shared" || product === "python";
  const isLibrary = isShared || product === "static";
  if (product === "executable" && !links.hasMain)
    throw new Failure(`the module has no @${ENTRY_POINT}, so it can only be a library: pass -shared or -static`);
  if (isLibrary && !links.hasExports)
    throw new Failure("a library needs a function to export: put `attr[Extern]` before one");
  const sanitizer = options.sanitize ? ["-fsanitize=address"] : [];
  const flags = [
    `-O${options.level}`,
    ...codeFlags(toolchain, cpu),
    ...sanitizer,
    ...(product === "executable" || isWasm ? [] : ["-fPIC"]),
    ...(options.debug ? ["-g"] : []),
    "-Wno-override-module",
    // A loop that was asked to become vector code may stay as it is, as under the sanitizer.
    "-Wno-pass-failed",
    "-Qunused-arguments",
  ];
  const [program, output] = [workspace.path("program.ll"), workspace.path("output")];
  const make = async (tool: string, args: readonly string[]): Promise<Buffer> => {
    await workspace.run(tool, args);
    return workspace.read("output", tool);
  };

  const usesThreads = links.hasParallelLoops && options.threads !== "none" && !isWasm;
  const runtimeFlags = isWasm
    ? codeFlags(toolchain, cpu)
    : [...targetFlags, ...sanitizer, "-fPIC", ...(product === "executable" ? ["-ftls-model=initial-exec"] : [])];
  const parts: [string, string[]][] = product === "llvm" || product === "asm" ? [] : [["runtime", runtimeFlags]];
  if (parts.length > 0 && links.hasParallelLoops)
    parts.push(["parallel", [...runtimeFlags, ...(usesThreads ? ["-DNADYA_THREADS"] : [])]]);
  const zlib = parts.length > 0 && links.inflates ? await findLibrary(workspace, toolchain, "libz.so.1") : undefined;
  if (parts.length > 0 && options.debug && !isWasm) parts.push(["debug", [...runtimeFlags, `-I${RUNTIME}`]]);
  if (parts.length > 0 && links.inflates) parts.push(["inflate", [...runtimeFlags, ...(zlib ? ["-DNADYA_ZLIB"] : [])]]);
  if (product === "python") {
    const headers = findPythonHeaders();
    if (!headers) throw new Failure("cannot find Python.h, of Python 3.11 or later; `ndc setup` installs it");
    parts.push(["python/module", [...runtimeFlags, `-I${headers}`]]);
  }
  const [runtime] = await Promise.all([
    Promise.all(parts.map(([name, partFlags]) => runtimeObject(workspace, clang, name, partFlags))).catch(explain),
    translating,
  ]);

  if (product === "llvm")
    return options.level === 0
      ? workspace.read("program.ll", translate)
      : make(clang, [...flags, "-S", "-emit-llvm", program, "-o", output]);
  if (product === "asm") return make(clang, [...flags, "-S", program, "-o", output]);
  const compile = async (source: string): Promise<string> => {
    const object = workspace.path(`part${compiled++}.o`);
    await workspace.run(clang, [...flags, "-c", source, "-o", object]);
    return object;
  };
  let compiled = 0;
  let own = [program, ...runtime];
  // In a program that no C code is linked with, nobody looks for an export under its name.
  if (links.shadowing.length > 0 && !isWasm && (product !== "executable" || extraInputs.length + linkFlags.length > 0))
    own = await separateFromSystem(workspace, toolchain, [await compile(program), ...runtime], links.shadowing, flags);
  const inputs = [
    ...own,
    ...(links.adapters
      ? [
          workspace.write(
            "adapters.c",
            `#include <stdbool.h>\n#include <stdint.h>\n${isWasm ? HALVES_AS_BITS : ""}${links.adapters}`,
          ),
        ]
      : []),
    ...(product === "python" ? [`-I${RUNTIME}`, workspace.write("tables.c", python?.tables as string)] : []),
    ...extraInputs.map((input) => resolve(input)),
  ];
  const linker = process.platform === "linux" && findCompanion(toolchain, isWasm ? "wasm-ld" : "ld.lld");
  if (!linker && target !== HOST) throw lacking(target, "lld");
  const chosenLinker = linker && !isWasm ? [`--ld-path=${linker}`] : [];
  if (product === "object")
    return make(clang, [
      ...flags,
      ...(target === HOST ? [] : chosenLinker),
      "-r",
      "-nostdlib",
      "-fno-sanitize-link-runtime",
      ...inputs,
      "-o",
      output,
    ]);
  if (product === "static") {
    const shared = extraInputs.find((input) => !/\.[coa]$/.test(input));
    if (shared)
      throw new Failure(`a static library cannot hold the shared library ${shared}; link the final program with it`);
    const members: string[] = [];
    for (const input of inputs) members.push(/\.[oa]$/.test(input) ? input : await compile(input));
    // `L` takes in the members of an archive, and not the archive itself.
    return make(binaryTool(toolchain, "ar"), [
      members.some((member) => member.endsWith(".a")) ? "qcsL" : "qcs",
      output,
      ...members,
    ]);
  }

  const openMp = usesThreads ? await findOpenMp(workspace, toolchain) : [];
  if (!openMp && target !== HOST) throw lacking(target, "an OpenMP runtime");
  if (!openMp)
    throw new Failure(
      "cannot find an OpenMP runtime (libgomp or libomp); `ndc setup` installs one, and -fno-openmp builds without",
    );
  const linking = isWasm
    ? [
        ...WASM_LINKING,
        ...(isShared
          ? ["-mexec-model=reactor", "-Wl,--export-dynamic,--export=malloc,--export=free,--export=fflush"]
          : []),
      ]
    : [
        ...chosenLinker,
        process.platform === "darwin" ? "-Wl,-dead_strip" : "-Wl,--gc-sections,--as-needed",
        ...(isShared ? ["-shared", "-Wl,-Bsymbolic-functions"] : []),
        "-pthread",
      ];
  return make(clang, [
    ...flags,
    ...linking,
    ...inputs,
    ...linkFlags,
    ...openMp,
    ...(zlib ? [zlib] : []),
    "-lm",
    "-o",
    output,
  ]).catch(explain);
}

/** The stack comes first, so that running out of it traps. Whoever runs the program can then report that. */
const WASM_LINKING = [
  `-Wl,--stack-first,-z,stack-size=${8 << 20},--export=__stack_pointer,--export=nadya_stack_overflow`,
];

/** C for WebAssembly has no half floats. */
const HALVES_AS_BITS = "#define _Float16 uint16_t\n#define __bf16 uint16_t\n";

const RUNTIME = join(PACKAGE_ROOT, "runtime");

export const runtimeTexts = (): string[] =>
  readdirSync(RUNTIME, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.([ch]|py)$/.test(file))
    .map((file) => readFileSync(join(RUNTIME, file), "utf8"));

async function runtimeObject(
  workspace: Workspace,
  clang: string,
  name: string,
  flags: readonly string[],
): Promise<string> {
  const object = await cached([name, fingerprint(clang), flags, runtimeTexts()], async () => {
    await workspace.run(clang, [
      "-O2",
      "-fvisibility=hidden",
      "-ffunction-sections",
      "-fdata-sections",
      ...flags,
      "-c",
      join(RUNTIME, `${name}.c`),
      "-o",
      workspace.path(`${basename(name)}.o`),
    ]);
    return workspace.read(`${basename(name)}.o`, clang);
  });
  return workspace.write(`${basename(name)}.o`, object);
}

function explainFailure(error: Failure, target: Target): never {
  if (
    target !== HOST &&
    /'(bits|gnu|sys)?\/?(libc-header-start|wordsize|stubs-32|stdio|string)\.h' file not found|cannot open \S*(crt|builtins)|library -l(gcc|c)\b/.test(
      error.message,
    )
  )
    throw lacking(target, "the C library");
  const missing = /undefined (?:symbol: |reference to `)([\w.]+)/.exec(error.message)?.[1];
  if (missing)
    throw new Failure(`no input defines the C function \`${missing}\`; add its .c or .o file, or its library with -l`);
  const library = /(?:unable to find library|cannot find) (-l[^\s:]+)/.exec(error.message)?.[1];
  if (library) throw new Failure(`cannot find the library ${library}; name its folder with -L`);
  throw /libclang_rt\.asan/.test(error.message)
    ? new Failure("cannot find AddressSanitizer's runtime; `ndc setup` installs it")
    : error;
}
