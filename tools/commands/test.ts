// `ndc test`: one build, and a process for each test.

import { accessSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { formatLocation } from "../../dialect/ir/location.ts";
import { attempt, Failure } from "../driver/failure.ts";
import type { TestResult } from "../driver/interpret.ts";
import { writeTo } from "../driver/output.ts";
import { findRoot, pathIs, sourcesUnder } from "../driver/project.ts";
import { runOnLargeStack } from "../driver/tasks.ts";
import { compileNative, forTarget, jobFor, LINKABLE } from "./build.ts";
import type { Invocation } from "./command-line.ts";
import { guardAgainstBugs } from "./main.ts";

/** Other files are left alone, so that one with an error does not keep the tests from running. */
const HAS_TESTS = /\battr\s*\[[^\]]*\bTest\b/;

/** By module path. */
function filesWithTests(paths: readonly string[]): Record<string, string> {
  const files = paths.flatMap((path) => {
    attempt(`read ${path}`, () => accessSync(path));
    const folder = pathIs(path, "isDirectory") ? path : dirname(path);
    const root = findRoot(folder) ?? (paths.length > 1 ? "." : folder);
    return sourcesUnder(path)
      .filter((file) =>
        HAS_TESTS.test(attempt(`read ${file}`, () => readFileSync(file, "latin1")).replaceAll("\0", "")),
      )
      .map((file) => [
        relative(root, file)
          .replace(/\.ndy$/, "")
          .replaceAll(sep, "."),
        join(file),
      ]);
  });
  return Object.fromEntries(files);
}

async function runTests(invocation: Invocation, report: (result: TestResult) => void): Promise<void> {
  if (invocation.flags.interpret) {
    const job = await forTarget(invocation, jobFor(invocation, "interpretable"), false);
    for (const result of await guardAgainstBugs(job, () => runOnLargeStack("interpretTests", { ...job, runs: true })))
      report(result);
    return;
  }
  const { translation, contents, options } = await compileNative(invocation, "executable");
  const { executeEach, launcherFor } = await import("../native/session.ts");
  const inputs = translation.tests.map((_, position) => `${position}\n`);
  await executeEach(contents, launcherFor(invocation.flags, options), inputs, (position, outcome) =>
    report({ ...translation.tests[position], ...outcome }),
  );
}

export async function test(invocation: Invocation): Promise<number> {
  const { flags, operands } = invocation;
  if (flags.emit || flags.shared || flags.static || flags.python || flags.output)
    throw new Failure("`ndc test` makes no file; leave out -o, --emit, -shared, -static and --python");
  const named = operands.filter((operand) => !LINKABLE.test(operand));
  const paths = named.length > 0 ? named : [findRoot(".") ?? "."];
  const tests = { files: filesWithTests(paths), filter: flags.filter ?? "" };
  const [first] = Object.values(tests.files);
  const results: TestResult[] = [];
  const say = (text: string): void => writeTo("stdout", `${text}\n`);
  if (first)
    await runTests(
      { ...invocation, tests, operands: [first, ...operands.filter((operand) => LINKABLE.test(operand))] },
      (result) => {
        results.push(result);
        say(`${result.failure ? "FAILED" : "ok    "} ${result.name}`);
      },
    );
  const failed = results.filter(({ failure }) => failure);
  for (const { name, loc, failure, output } of failed)
    say(
      `\n${formatLocation(loc)}: ${name} failed: ${failure}${output && "\n"}${output.trimEnd().replace(/^(?=.)/gm, "  ")}`,
    );
  if (results.length === 0)
    say(
      `found no test${flags.filter ? ` with \`${flags.filter}\` in its name` : ""} in ${paths.join(", ")}; a test is a function marked \`attr[Test]\``,
    );
  say(`\n${results.length - failed.length} passed, ${failed.length} failed`);
  return failed.length > 0 ? 1 : 0;
}
