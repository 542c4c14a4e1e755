import { printIrdl } from "../../dialect/export/irdl.ts";
import { printOds } from "../../dialect/export/ods.ts";
import { suggestName } from "../../frontend/check/suggest.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { PASSES } from "../../passes/pipeline.ts";
// The `nadya-opt` command: reads MLIR, verifies it, runs the named passes with both verifiers on, and prints it.
import { Failure } from "../failure.ts";
import { writeOutput, writeTo } from "../output.ts";
import { inputFrom, translateOrFail } from "./build.ts";
import { newCommand, protectFile } from "./command-line.ts";

export async function nadyaOpt(argv: readonly string[]): Promise<unknown> {
  const parser = newCommand("nadya-opt")
    .argument("[FILE]", "MLIR, or - for standard input")
    .option("--passes <a,b>", "the passes to run, in this order")
    .option("-o, --output <OUT>", "write there instead of standard output")
    .option("--generic", "print MLIR's generic op form")
    .option("--no-locations", "leave out source locations")
    .option("--keep-copies", "run every written copy and drop")
    .option("-O <level>", "the level that lowering assumes", "0")
    .option("--print-after-all", "print the MLIR after every pass, on standard error")
    .option("--time-passes", "print the time of every pass")
    .option("--error-format <format>", "text or json", "text")
    .option("--list-passes", "list the passes in the pipeline's order")
    .option("--print-irdl", "print the dialect in IRDL")
    .option("--print-ods", "print the dialect in TableGen")
    .parse(argv.map(protectFile), { from: "user" });
  const flags = parser.opts();
  const deliver = (text: string): void =>
    flags.output ? writeOutput(flags.output, text, parser.args) : writeTo("stdout", text);
  if (flags.listPasses)
    return deliver([...PASSES.values()].map(({ name, summary }) => `${name.padEnd(20)}${summary}\n`).join(""));
  if (flags.printIrdl) return deliver(printIrdl());
  if (flags.printOds) return deliver(printOds());

  if (parser.args.length === 0) throw new Failure("no input file; - is standard input");
  const passes: string[] =
    flags.passes
      ?.split(",")
      .map((name: string) => name.trim())
      .filter((name: string) => name) ?? [];
  const unknown = passes.find((name) => !PASSES.has(name));
  if (unknown)
    throw new Failure(
      `there is no pass \`${unknown}\`; ${suggestName(unknown, PASSES.keys()) ?? "--list-passes lists them"}`,
    );
  const options = { ...DEFAULT_OPTIONS, keepCopies: flags.keepCopies === true, level: Number(flags.O) || 0 };
  const { generic, locations, printAfterAll, timePasses } = flags;
  const job = {
    ...inputFrom(parser.args[0], true),
    options,
    until: passes,
    verifyEach: true,
    wantsText: true,
    generic,
    locations,
    printAfterAll,
    timePasses,
  };
  deliver((await translateOrFail({ ...job, errorFormat: flags.errorFormat })).text as string);
}
