// `ndc fmt`.

import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type { SourceFile } from "../../dialect/ir/location.ts";
import { reportDiagnostics } from "../driver/diagnostics-text.ts";
import { attempt, EXIT, Failure } from "../driver/failure.ts";
import { reporting } from "../driver/load.ts";
import { replaceFile, writeTo } from "../driver/output.ts";
import { sourcesUnder } from "../driver/project.ts";
import { readSource, Sources } from "../driver/sources.ts";
import { runTask } from "../driver/tasks.ts";
import type { Invocation } from "./command-line.ts";

/** One file that cannot be read, parsed or written does not keep the others from being formatted. */
export async function fmt({ operands, flags }: Invocation): Promise<number> {
  if (operands.length === 0) throw new Failure("name the files or folders to format, or `-` for standard input");
  let exitCode = 0;
  for (const path of new Set(operands.flatMap(sourcesUnder))) {
    try {
      await formatFile(path, flags);
    } catch (error) {
      if (!(error instanceof Failure) || error.exitCode > EXIT.bug) throw error;
      if (error.message) writeTo("stderr", `ndc: ${error.message}\n`);
      exitCode = Math.max(exitCode, error.exitCode);
    }
  }
  return exitCode;
}

async function formatFile(path: string, flags: Invocation["flags"]): Promise<void> {
  const faults = new Diagnostics();
  const source = reporting(faults, () => attempt(`read ${path}`, () => readSource(path)));
  reportDiagnostics(faults.all(), new Sources(), flags);
  const { name, text: old, isPlain } = source as SourceFile;
  const { text, diagnostics } = await runTask("format", { name, text: old });
  reportDiagnostics(diagnostics, new Sources({ [name]: old }), flags);
  const changes = text !== old || !isPlain;
  if (flags.check && changes) throw new Failure(`${name} is not formatted`, EXIT.programErrors);
  if (flags.check) return;
  if (path === "-") writeTo("stdout", text);
  else if (changes) attempt(`write ${path}`, () => replaceFile(path, text));
}
