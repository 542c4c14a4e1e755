// `ndc run --interpret`: the interpreter, with this process's streams and files.

import { accessSync, constants, readFileSync, readSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isatty } from "node:tty";
import type { Host } from "../../dialect/interpreter/host.ts";
import { interpret } from "../../dialect/interpreter/machine.ts";
import type { Bytes } from "../../dialect/interpreter/values.ts";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { formatLocation } from "../../dialect/ir/location.ts";
import { ENTRY_POINT, type Module } from "../../dialect/ir/module.ts";
import type { Test } from "../../frontend/compile.ts";
import { convertClosures } from "../../passes/lower/convert-closures.ts";
import { hasReached } from "../../passes/pipeline.ts";
import { reportDiagnostics } from "./diagnostics-text.ts";
import { causeOf, Failure } from "./failure.ts";
import { reporting } from "./load.ts";
import { patiently, replaceFile, writeTo } from "./output.ts";
import { Sources } from "./sources.ts";
import { compileJob, type Job } from "./translate.ts";

const toBuffer = (bytes: Bytes): Buffer => Buffer.from(bytes, "latin1");

/** With the message that C gives. */
function onFile<T>(path: Bytes, action: (name: string) => T): T {
  try {
    return action(toBuffer(path).toString());
  } catch (error) {
    throw new Error(
      path.includes("\0") ? "Invalid argument" : causeOf(error).replace(/^./, (letter) => letter.toUpperCase()),
    );
  }
}

/** Whether a new file can stand in for the old one, as the runtime judges it. */
function canReplace(name: string, { nlink, uid }: { nlink: number; uid: number }): boolean {
  try {
    accessSync(dirname(realpathSync(name)), constants.W_OK);
    return nlink === 1 && (process.getuid?.() === 0 || process.getuid?.() === uid);
  } catch {
    return false;
  }
}

class ProcessHost implements Host {
  private unwritten = "";
  private unread = "";
  private readonly isInteractive = isatty(1);

  constructor(readonly args: readonly string[]) {}

  write(bytes: Bytes, stream: "stdout" | "stderr"): void {
    if (stream === "stdout") this.unwritten += bytes;
    if (stream === "stderr" || this.isInteractive || this.unwritten.length > 1 << 14) this.flush();
    if (stream === "stderr") writeTo(stream, toBuffer(bytes));
  }

  flush(): void {
    const bytes = toBuffer(this.unwritten);
    this.unwritten = "";
    writeTo("stdout", bytes);
  }

  readLine(): Bytes {
    this.flush();
    const chunk = Buffer.allocUnsafe(1 << 16);
    for (
      let length = 1;
      length > 0 && !this.unread.includes("\n");
      this.unread += chunk.toString("latin1", 0, length)
    ) {
      length = patiently(() => readSync(0, chunk));
    }
    const line = this.unread.slice(0, this.unread.indexOf("\n") + 1 || undefined);
    this.unread = this.unread.slice(line.length);
    return line;
  }

  readFile(path: Bytes): Bytes {
    return onFile(path, (name) => readFileSync(name, "latin1"));
  }

  writeFile(path: Bytes, contents: Bytes): void {
    this.flush();
    onFile(path, (name) => {
      const old = statSync(name, { throwIfNoEntry: false });
      if (old) accessSync(name, constants.W_OK);
      if (old?.isFile() && !canReplace(name, old)) writeFileSync(name, toBuffer(contents));
      else replaceFile(name, toBuffer(contents));
    });
  }

  clock(): number {
    return performance.now() / 1000;
  }
}

/** A test's process: it reads the test's number, and all that it writes is kept. */
class TestHost extends ProcessHost {
  output = "";

  constructor(private input: Bytes) {
    super([]);
  }

  override write(bytes: Bytes): void {
    this.output += bytes;
  }

  override readLine(): Bytes {
    const line = this.input;
    this.input = "";
    return line;
  }
}

export interface TestResult extends Test {
  /** Nothing if it passed. */
  readonly failure?: string;
  readonly output: string;
}

/** Each test has a machine of its own. */
export function interpretTests(job: Job): TestResult[] {
  const [sources, diagnostics] = [new Sources(job.texts), new Diagnostics(job.errorLimit)];
  const tests: Test[] = [];
  const module = compileJob(job, sources, diagnostics, { test: (test) => tests.push(test) });
  reportDiagnostics(diagnostics.all(), sources, job);
  return tests.map((test, position) => {
    const [host, faults] = [new TestHost(`${position}\n`), new Diagnostics()];
    const code = reporting(faults, () => interpret(module as Module, host));
    const [fault] = faults.all();
    const failure = fault ? `${formatLocation(fault.loc)}: ${fault.message}` : code ? `exit code ${code}` : undefined;
    return { ...test, failure, output: toBuffer(host.output).toString() };
  });
}

export function interpretJob(job: Job & { args: readonly string[] }): number {
  const sources = new Sources(job.texts);
  const [diagnostics, faults] = [new Diagnostics(job.errorLimit), new Diagnostics()];
  const module = compileJob(job, sources, diagnostics);
  reportDiagnostics(diagnostics.all(), sources, job);
  if (!module?.lookup(ENTRY_POINT) || hasReached(module.stage, convertClosures))
    throw new Failure(`the interpreter needs IR with @${ENTRY_POINT}, from before lowering`);
  const host = new ProcessHost(job.args);
  const code = reporting(faults, () => interpret(module, host));
  host.flush();
  reportDiagnostics(faults.all(), sources, job);
  return code as number;
}
