// The `nadya-opt` command: reads MLIR, verifies it, runs the named passes with the verifiers on, and prints it.
// Its flags are those of `mlir-opt`, where that has one for the purpose.

import { type Command, Option } from "commander";
import { printIrdl } from "../../dialect/export/irdl.ts";
import { printOds } from "../../dialect/export/ods.ts";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { SourceFile } from "../../dialect/ir/location.ts";
import { suggestName } from "../../frontend/check/suggest.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { PASSES } from "../../passes/pipeline.ts";
import { reportDiagnostics } from "../driver/diagnostics-text.ts";
import { unexpectedDiagnostics } from "../driver/expectations.ts";
import { attempt, Failure } from "../driver/failure.ts";
import { reporting } from "../driver/load.ts";
import { writeOutput, writeTo } from "../driver/output.ts";
import { Sources } from "../driver/sources.ts";
import { runTask } from "../driver/tasks.ts";
import type { Job } from "../driver/translate.ts";
import { inputFrom, translateOrFail } from "./build.ts";
import { newCommand, protectFile } from "./command-line.ts";
import { guardAgainstBugs } from "./main.ts";

const SEPARATOR = /^\/\/ -----.*$/m;

/** The names in `a,b`, or in `builtin.module(a,func.func(b))`. Every pass runs on the whole module. */
function passesIn(pipeline: string): string[] {
  if (pipeline.split("(").length !== pipeline.split(")").length)
    throw new Failure(`the brackets of \`${pipeline}\` do not match`);
  const names = pipeline
    .replace(/\b(builtin\.module|func\.func|any)\s*\(|\)/g, ",")
    .split(",")
    .map((name) => name.trim())
    .filter((name) => name);
  const unknown = names.find((name) => !PASSES.has(name));
  if (unknown)
    throw new Failure(
      `there is no pass \`${unknown}\`; ${suggestName(unknown, PASSES.keys()) ?? "--list-passes lists them"}`,
    );
  return names;
}

function parseFlags(argv: readonly string[]): { parser: Command; passes: string[] } {
  const passes: string[] = [];
  const addPasses = (pipeline: string): void => void passes.push(...passesIn(pipeline));
  const parser = newCommand("nadya-opt")
    .argument("[FILE]", "MLIR; standard input by default")
    .option("--passes <a,b>", "the passes to run, in this order; --NAME adds one too", addPasses)
    .option("-p, --pass-pipeline <pipeline>", "the same, as in builtin.module(a,b)", addPasses)
    .option("-o, --output <OUT>", "write there instead of standard output")
    .option("--allow-unregistered-dialect", "check ops of unknown dialects like calls")
    .option("--split-input-file", "take each part between lines of `// -----` by itself")
    .option("--verify-diagnostics", "compare the diagnostics with the `expected-error {{…}}` comments")
    .option("--generic", "print MLIR's generic op form")
    .addOption(new Option("--mlir-print-op-generic").hideHelp().implies({ generic: true }))
    .option("--no-locations", "leave out source locations")
    .option("--keep-copies", "run every written copy and drop")
    .option("-O <level>", "the level that lowering assumes", "0")
    .option("--print-after-all", "print the MLIR after every pass, on standard error")
    .option("--time-passes", "print the time of every pass")
    .option("--error-format <format>", "text or json", "text")
    .option("--list-passes", "list the passes in the pipeline's order")
    .option("--print-irdl", "print the dialect in IRDL")
    .option("--print-ods", "print the dialect in TableGen");
  for (const name of PASSES.keys())
    parser.addOption(new Option(`--${name}`).hideHelp()).on(`option:${name}`, () => addPasses(name));
  // MLIR's tools take a long flag with one dash too.
  parser.parse(
    argv.map((arg) => protectFile(arg).replace(/^-(?=remark$|inline$|fuse$|simplify$|[a-z]+-[a-z-]+(=|$))/, "--")),
    { from: "user" },
  );
  return { parser, passes };
}

export async function nadyaOpt(argv: readonly string[]): Promise<unknown> {
  const { parser, passes } = parseFlags(argv);
  const flags = parser.opts();
  const deliver = (text: string): void =>
    flags.output && flags.output !== "-" ? writeOutput(flags.output, text, parser.args) : writeTo("stdout", text);
  if (flags.listPasses)
    return deliver([...PASSES.values()].map(({ name, summary }) => `${name.padEnd(20)}${summary}\n`).join(""));
  if (flags.printIrdl) return deliver(printIrdl());
  if (flags.printOds) return deliver(printOds());

  const { generic, locations, printAfterAll, timePasses, errorFormat } = flags;
  const job: Job = {
    ...inputFrom(parser.args[0] ?? "-", true),
    options: { ...DEFAULT_OPTIONS, keepCopies: flags.keepCopies === true, level: Number(flags.O) || 0 },
    until: passes,
    allowsUnknown: flags.allowUnregisteredDialect,
    verifyEach: true,
    wantsText: true,
    dumpsLocations: locations,
    ...{ generic, locations, printAfterAll, timePasses, errorFormat },
  };
  if (!flags.splitInputFile && !flags.verifyDiagnostics) return deliver((await translateOrFail(job)).text as string);

  const [sources, found, outputs] = [new Sources(job.texts), new Diagnostics(), [] as string[]];
  const whole =
    reporting(found, () => attempt(`read ${job.file}`, () => sources.read(job.file, LIMITS.mlirBytes)))?.text ?? "";
  const diagnostics = found.all();
  let linesBefore = 0;
  for (const part of flags.splitInputFile ? whole.split(SEPARATOR) : [whole]) {
    // Empty lines stand for the parts before, so that messages have the lines of the whole file.
    const source = new SourceFile(job.file, "\n".repeat(linesBefore) + part);
    linesBefore += part.split("\n").length - 1;
    const own = { ...job, texts: { [job.file]: source.text } };
    const translation = await guardAgainstBugs(own, () => runTask("translate", own));
    diagnostics.push(
      ...(flags.verifyDiagnostics ? unexpectedDiagnostics(source, translation.diagnostics) : translation.diagnostics),
    );
    outputs.push(translation.text ?? "");
  }
  const hasErrors = diagnostics.some(({ severity }) => severity === "error");
  if (!hasErrors || !flags.output || flags.output === "-") deliver(outputs.join("// -----\n"));
  return reportDiagnostics(diagnostics, sources, job);
}
