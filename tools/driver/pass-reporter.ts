// What the command line can ask for between passes: dumps and timings.

import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Module } from "../../dialect/ir/module.ts";
import { printModule } from "../../dialect/text/printer.ts";
import { isStage } from "../../passes/pipeline.ts";
import { attempt } from "./failure.ts";
import { writeOutput, writeTo } from "./output.ts";

export interface PassReporting {
  readonly file: string;
  readonly dumpDirectory?: string;
  readonly printAfterAll?: boolean;
  readonly timePasses?: boolean;
  readonly verifyEach?: boolean;
  readonly generic?: boolean;
  /** False leaves locations out of dumps. */
  readonly dumpsLocations?: boolean;
}

export class PassReporter {
  private count = 0;
  private stale = new Set<string>();
  private readonly times = new Map<string, number>();

  constructor(private readonly wishes: PassReporting) {
    const { dumpDirectory } = wishes;
    if (!dumpDirectory) return;
    attempt(`write ${dumpDirectory}`, () => {
      mkdirSync(dumpDirectory, { recursive: true });
      // The dumps of an earlier build would be taken for this one's.
      const isDump = (name: string): boolean => isStage(/^\d\d-(.+)\.mlir$/.exec(name)?.[1] ?? "");
      this.stale = new Set(readdirSync(dumpDirectory).filter(isDump));
    });
  }

  afterPass(name: string, module: Module, milliseconds: number): void {
    const { dumpDirectory, printAfterAll, generic, dumpsLocations } = this.wishes;
    this.times.set(name, (this.times.get(name) ?? 0) + milliseconds);
    if (!dumpDirectory && !printAfterAll) return;
    const text = printModule(module, { generic, locations: dumpsLocations });
    const file = `${String(this.count++).padStart(2, "0")}-${name}.mlir`;
    this.stale.delete(file);
    if (dumpDirectory) writeOutput(join(dumpDirectory, file), text, []);
    if (printAfterAll) writeTo("stderr", `// ----- after ${name} -----\n${text}`);
  }

  finish(): void {
    const { dumpDirectory = "", timePasses, file } = this.wishes;
    const isInput = resolve(dirname(file)) === resolve(dumpDirectory);
    for (const name of isInput ? [] : this.stale) rmSync(join(dumpDirectory, name), { force: true });
    if (!timePasses) return;
    const rows = [...this.times, ["total", [...this.times.values()].reduce((a, b) => a + b, 0)] as const];
    writeTo("stderr", rows.map(([name, time]) => `${time.toFixed(1).padStart(9)} ms  ${name}\n`).join(""));
  }
}
