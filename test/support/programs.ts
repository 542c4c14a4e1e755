// Compiles and runs programs for the tests, in this process and with both verifiers on after every pass.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { interpret } from "../../dialect/interpreter/machine.ts";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { renderDiagnostic } from "../../tools/driver/diagnostics-text.ts";
import { Sources } from "../../tools/driver/sources.ts";
import { compileJob } from "../../tools/driver/translate.ts";
import { buildModule, describeTarget, launcherFor } from "../../tools/native/session.ts";
import { PACKAGE_ROOT } from "../../tools/root.ts";

export const ROOT = PACKAGE_ROOT;

/** `options` are those of `PassOptions`, and `file`, `texts` of other files, `until` and `verifyEach`. A text of `undefined` reads the file. */
export function compile(
  text,
  { file = "test.ndy", texts, until = "checked", verifyEach = true, allowsUnknown, ...options } = {},
) {
  const sources = new Sources(text === undefined ? texts : { ...texts, [file]: text });
  const diagnostics = new Diagnostics();
  const job = {
    file,
    until,
    verifyEach,
    allowsUnknown,
    isMlir: file.endsWith(".mlir"),
    options: { ...DEFAULT_OPTIONS, ...options },
  };
  const module = compileJob(job, sources, diagnostics);
  const all = diagnostics.all();
  const rendered = () => all.map((diagnostic) => renderDiagnostic(diagnostic, sources)).join("");
  return { module, diagnostics: all, errors: all.filter(({ severity }) => severity === "error"), rendered };
}

export function compileOrThrow(text, options) {
  const { module, rendered } = compile(text, options);
  if (!module) throw new Error(rendered());
  return module;
}

/** Throws a `FatalError` if the interpreter finds an ownership fault. */
export function interpreted(text, options = {}) {
  const streams = { stdout: "", stderr: "" };
  const refuse = () => {
    throw new Error("No such file or directory");
  };
  const host = {
    args: [],
    write: (bytes, stream) => {
      streams[stream] += bytes;
    },
    readLine: () => "",
    readFile: refuse,
    writeFile: refuse,
    clock: () => 0,
  };
  const exitCode = interpret(compileOrThrow(text, { ...options, until: "interpretable" }), host);
  const decode = (bytes) => Buffer.from(bytes, "latin1").toString();
  return { stdout: decode(streams.stdout), stderr: decode(streams.stderr), exitCode };
}

export async function inFolder(action, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ndc-test-"));
  try {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contents);
    }
    return await action(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function run(program, args = [], settings = {}) {
  const { stdout, stderr, exitCode } = await execa(program, args, {
    reject: false,
    stripFinalNewline: false,
    ...settings,
  });
  return { stdout, stderr, exitCode };
}

const LAUNCHERS = new WeakMap();

/** The executable's bytes. `options` may also hold `target`, `cpu`, `translatePath` and `clangPath`. */
export async function executable(text, { target, cpu, translatePath, clangPath, ...wishes } = {}) {
  const tools = { target, cpu, translatePath, clangPath };
  const options = {
    ...DEFAULT_OPTIONS,
    ...wishes,
    ...(target || cpu || wishes.level >= 2 ? await describeTarget(tools) : {}),
  };
  const module = compileOrThrow(text, { ...options, until: "end" });
  const bytes = await buildModule(module, { ...tools, product: "executable", options });
  LAUNCHERS.set(bytes, launcherFor(tools, options));
  return bytes;
}

export function runBytes(bytes, args = [], settings = {}) {
  return inFolder((folder) => {
    writeFileSync(join(folder, "program"), bytes, { mode: 0o700 });
    const [program, ...all] = [...(LAUNCHERS.get(bytes) ?? []), join(folder, "program"), ...args];
    return run(program, all, { cwd: folder, ...settings });
  });
}

export const native = async (text, options = {}, args = [], settings = {}) =>
  runBytes(await executable(text, options), args, settings);

/** The built commands, as a user runs them. */
export const ndc = (args, settings) => run(process.execPath, [join(ROOT, "dist/ndc.js"), ...args], settings);
export const nadyaOpt = (args, settings) => run(process.execPath, [join(ROOT, "dist/nadya-opt.js"), ...args], settings);
