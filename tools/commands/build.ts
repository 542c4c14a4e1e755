// `ndc FILE`, `ndc run`, `ndc check` and `ndc report`.

import { accessSync, existsSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { DEFAULT_OPTIONS, type PassOptions } from "../../passes/pass.ts";
import { reportDiagnostics } from "../driver/diagnostics-text.ts";
import { attempt, Failure } from "../driver/failure.ts";
import { type Input, reporting } from "../driver/load.ts";
import { isSameOutput, writeOutput, writeTo } from "../driver/output.ts";
import { pathIs } from "../driver/project.ts";
import { readSource, Sources } from "../driver/sources.ts";
import { runOnLargeStack, runTask } from "../driver/tasks.ts";
import type { Job, Translation } from "../driver/translate.ts";
import { tuneFor } from "../driver/v8-tuning.ts";
import { pythonName } from "../interop/python/entries.ts";
import type { Lowered, Product } from "../native/build.ts";
import type { ToolOptions } from "../native/session.ts";
import { targetNamed } from "../native/targets.ts";
import type { Flags, Invocation } from "./command-line.ts";
import { guardAgainstBugs } from "./main.ts";

export const LINKABLE = /\.(c|o|a|so(\.\d+)*|dylib)$/;

const stem = (file: string): string => basename(file, extname(file));

const isWasm = ({ target }: Flags): boolean => targetNamed(target).system === "wasi";

/** Python finds a module by the name of its file. */
function pythonOutputs(file: string, output = stem(file)): { name: string; library: string; stub: string } {
  const path =
    statSync(output, { throwIfNoEntry: false })?.isDirectory() && output !== stem(file)
      ? join(output, stem(file))
      : output;
  const name = basename(path).replace(/\..*/s, "");
  if (!/^[A-Za-z_]\w*$/.test(name) || pythonName(name) !== name)
    throw new Failure(`Python cannot import a module called \`${name}\`; name it with -o, in letters, digits and _`);
  return {
    name,
    library: path.endsWith(".so") ? path : join(dirname(path), `${name}.abi3.so`),
    stub: join(dirname(path), `${name}.pyi`),
  };
}

export function jobFor({ command, operands, flags, tests }: Invocation, until: Job["until"]): Job {
  const [file, second] = operands.filter((operand) => !LINKABLE.test(operand));
  if (file === undefined) throw new Failure("no input file; see `ndc --help`");
  if (second !== undefined)
    throw new Failure(
      existsSync(file)
        ? `one program at a time: ${file} or ${second}; a program's own arguments follow \`--\``
        : `there is no command or file \`${file}\`; see \`ndc --help\``,
    );
  for (const input of operands) attempt(`read ${input}`, () => input === "-" || accessSync(input));
  for (const folder of flags.I)
    if (!pathIs(folder, "isDirectory")) throw new Failure(`-I ${folder}: there is no such folder`);
  const options: PassOptions = {
    ...DEFAULT_OPTIONS,
    ...targetNamed(flags.target).facts(new Map()),
    level: Number(flags.O),
    keepCopies: flags.keepCopies === true,
    fastMath: flags.fastMath === true,
    sanitize: flags.sanitize !== undefined,
    debug: flags.g === true,
    directory: process.cwd(),
    remarks: flags.remarks === true,
    survivesPanics: flags.python === true,
    threads: flags.openmp === undefined ? "marked" : flags.openmp ? "all" : "none",
    libraryName: stem(file)
      .replace(/\W/g, "_")
      .replace(/^(?!\p{L})/u, "lib"),
  };
  const { printAfterAll, timePasses, verifyEach, generic, errorFormat, errorLimit } = flags;
  const passReporting = {
    dumpsLocations: flags.locations,
    allowsUnknown: flags.allowUnregisteredDialect,
    errorFormat,
    errorLimit,
    printAfterAll,
    timePasses,
    generic,
    verifyEach: verifyEach || !!process.env.NDC_VERIFY,
    dumpDirectory: flags.dumpPasses,
  };
  return {
    ...inputFrom(file),
    ...passReporting,
    options,
    until,
    includes: flags.I,
    checksTests: command === "check" || command === "report",
    tests,
    isLibrary: flags.shared || flags.static || flags.python,
    pythonModule: flags.python ? pythonOutputs(file, flags.output).name : undefined,
    wantsHeader: flags.header !== undefined,
    wantsJavaScript: flags.shared && isWasm(flags),
  };
}

/** No program starts as MLIR does. */
const MLIR_START =
  /^(?:\s|\/\/.*\n)*(?:module\s*(?:\{|@|attributes\s*\{)|(?:func|llvm|nadyaCore|builtin)\.(?:func|type|foreign|module|mlir)\b|"\w+\.[\w.]+"\(|[!#][\w$-]+\s*=[^=])/;

/** Standard input can be read only once, so it is read here. */
export function inputFrom(file: string, isMlir = file.endsWith(".mlir")): Input {
  if (file !== "-") return { file, isMlir };
  const diagnostics = new Diagnostics();
  const source = reporting(diagnostics, () => attempt("read standard input", () => readSource(file, LIMITS.mlirBytes)));
  reportDiagnostics(diagnostics.all(), new Sources());
  return {
    file: "<stdin>",
    texts: { "<stdin>": source?.text ?? "" },
    isMlir: isMlir || MLIR_START.test(source?.text.slice(0, 1 << 16) ?? ""),
  };
}

/** Translates, reports, and ends the command if there are errors. */
export async function translateOrFail(job: Job): Promise<Translation> {
  await tuneFor(job.file);
  const translation = await guardAgainstBugs(job, () => runTask("translate", job));
  reportDiagnostics(translation.diagnostics, new Sources(job.texts), job);
  return translation;
}

export async function check(invocation: Invocation): Promise<void> {
  const { flags, operands } = invocation;
  const { header, files } = await translateOrFail(jobFor(invocation, flags.remarks ? "interpretable" : "checked"));
  if (flags.header) writeOutput(flags.header, header as string, [...operands, ...files]);
}

/** The native tools are loaded only when they are needed. */
const native = (): Promise<typeof import("../native/session.ts")> => import("../native/session.ts");

const toolOptions = ({ flags }: Invocation): ToolOptions => ({
  verbose: flags.verbose,
  cpu: [flags.march, flags.mcpu?.replaceAll("_", "-"), ...flags.feature.map((name) => `+${name}`)].filter(
    (cpu) => cpu !== undefined,
  ),
  target: flags.target,
  sysroot: flags.sysroot,
  translatePath: flags.mlirTranslatePath,
  clangPath: flags.clangPath,
});

export async function forTarget(invocation: Invocation, job: Job, needsTools: boolean): Promise<Job> {
  if (toolOptions(invocation).cpu?.length === 0 && (job.options.level < 2 || !needsTools)) return job;
  return { ...job, options: { ...job.options, ...(await (await native()).describeTarget(toolOptions(invocation))) } };
}

export async function compileNative(
  invocation: Invocation,
  product: Product,
): Promise<{ translation: Translation; contents: Buffer; options: PassOptions }> {
  const { flags, operands, command } = invocation;
  const job = await forTarget(
    invocation,
    { ...jobFor(invocation, "end"), wantsText: true, locations: flags.g === true, isForTools: true },
    true,
  );
  let translation: Translation | undefined;
  const lower = async (systemNames: readonly string[]): Promise<Lowered> => {
    translation = await translateOrFail({ ...job, systemNames });
    return translation as Lowered;
  };
  const extraInputs = operands.filter((operand) => LINKABLE.test(operand));
  const linkFlags = [
    ...flags.L.flatMap((directory) => [
      `-L${resolve(directory)}`,
      "-Xlinker",
      "-rpath",
      "-Xlinker",
      resolve(directory),
    ]),
    ...flags.l.map((name) => `-l${name}`),
    ...flags.forClang,
  ];
  const isCached = command === "run" && extraInputs.length + linkFlags.length === 0;
  const wishes = { ...toolOptions(invocation), product, options: job.options, extraInputs, linkFlags, isCached };
  const contents = await (await native()).buildProduct(lower, wishes);
  return { translation: translation as Translation, contents, options: job.options };
}

export async function build(invocation: Invocation): Promise<void> {
  const { flags, operands } = invocation;
  const { emit } = flags;
  if (flags.header && emit === "ast") throw new Failure("--header needs types, which --emit=ast stops before");
  if (flags.interpret) throw new Failure("--interpret goes with `ndc run` or `ndc test`");
  const deliver = (
    translation: Translation,
    contents: string | Buffer,
    path: string | undefined,
    mode?: number,
  ): void => {
    const inputs = [...operands, ...translation.files];
    const writeHeader = (): void =>
      void (flags.header && writeOutput(flags.header, translation.header as string, inputs));
    if (path === undefined || path === "-") {
      writeHeader();
      writeTo("stdout", contents);
    } else if (flags.header && isSameOutput(flags.header, path))
      throw new Failure(`--header and the output are one file, ${path}; name another`);
    else writeOutput(path, contents, inputs, mode, writeHeader);
  };
  if (emit === "ast" || emit === "nadya" || emit === "llvm-dialect") {
    const job = jobFor(invocation, emit === "ast" ? "ast" : emit === "nadya" ? "dropsIn" : "end");
    if (emit === "ast" && job.isMlir) throw new Failure("only a .ndy file has a syntax tree");
    const translation = await translateOrFail(
      await forTarget(invocation, { ...job, wantsText: true, locations: flags.locations }, false),
    );
    deliver(translation, translation.text as string, flags.output);
    return;
  }
  const product = emit ?? (flags.python ? "python" : flags.shared ? "shared" : flags.static ? "static" : "executable");
  const file = operands.find((operand) => !LINKABLE.test(operand)) ?? "";
  const names: Partial<Record<Product, string>> = {
    executable: file === "-" ? "a.out" : stem(file),
    object: `${stem(file)}.o`,
    shared: `lib${stem(file)}.so`,
    static: `lib${stem(file)}.a`,
    ...(isWasm(flags) && { executable: `${stem(file)}.wasm`, shared: `${stem(file)}.wasm` }),
  };
  const { translation, contents } = await compileNative(invocation, product);
  if (product === "python") {
    const [{ library, stub }, inputs] = [pythonOutputs(file, flags.output), [...operands, ...translation.files]];
    writeOutput(library, contents, inputs, 0o777, () => writeOutput(stub, translation.python?.stub as string, inputs));
    return;
  }
  const path = flags.output ?? (names[product] && join(dirname(file), names[product]));
  deliver(translation, contents, path, product === "executable" || product === "shared" ? 0o777 : undefined);
  const { javaScript, files } = translation;
  if (!javaScript || product !== "shared" || !path || path === "-") return;
  const beside = (extension: string, text: string): void =>
    writeOutput(join(dirname(path), stem(path) + extension), text, [...operands, ...files, path]);
  beside(
    ".mjs",
    javaScript.code.replace("URL(WASM", () => `URL(${JSON.stringify(`./${encodeURIComponent(basename(path))}`)}`),
  );
  beside(".d.mts", javaScript.types);
}

export async function run(invocation: Invocation): Promise<number> {
  const { flags, args } = invocation;
  if (flags.emit || flags.shared || flags.static || flags.python || flags.output)
    throw new Failure("`ndc run` makes no file; leave out `run` to use -o, --emit, -shared, -static or --python");
  if (!flags.interpret) {
    const [{ execute, launcherFor }, { contents, options }] = [
      await native(),
      await compileNative(invocation, "executable"),
    ];
    return execute(contents, args, launcherFor(flags, options));
  }
  const job = await forTarget(invocation, jobFor(invocation, "interpretable"), false);
  return guardAgainstBugs(job, () => runOnLargeStack("interpret", { ...job, args, runs: true }));
}

/** A program with errors gets its page too, and then exit code 1. */
export async function report(invocation: Invocation): Promise<void> {
  const job = await forTarget(invocation, jobFor(invocation, "end"), false);
  await tuneFor(job.file);
  const model = await guardAgainstBugs(job, () => runTask("explore", job));
  const { renderPage } = await import("../explorer/render-page.ts");
  const path = invocation.flags.output ?? join(dirname(job.file), `${stem(job.file)}.html`);
  writeOutput(path, renderPage(model), [job.file, ...model.files.map(({ name }) => name)]);
  reportDiagnostics(model.diagnostics, new Sources(job.texts), job);
}
