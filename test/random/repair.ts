// Makes programs acceptable by taking out what a checker refuses. What is left lies right at the edge of what it
// accepts, which is where a hole in it would show.
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { PIPELINE } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { compile } from "../support/programs.ts";
import { layOut, without } from "./program.ts";

const REFUSALS = /^(immutable|not-copyable|use-after-move|move-out-of-.*|borrow-.*|data-race)$/;

/** The errors of every check, however many: a build would stop at its limit. */
function errorsIn(text) {
  const { module, errors } = compile(text, { until: [], verifyEach: false });
  if (!module) return errors;
  const diagnostics = new Diagnostics();
  const runner = new Runner(module, DEFAULT_OPTIONS, diagnostics);
  for (const check of PIPELINE[0].passes) {
    diagnostics.errorCount = 0;
    runner.run(check);
  }
  return diagnostics.all().filter(({ severity }) => severity === "error");
}

/** For each program, the statements that are refused. */
export function refusals(programs) {
  const { text, origins } = layOut(programs);
  const found = programs.map(() => new Set());
  for (const { code, loc, message } of errorsIn(text)) {
    const origin = origins[loc.line];
    if (!origin?.blame || !REFUSALS.test(code))
      throw new Error(`a random program is ill-formed: ${message}\n${text.split("\n")[loc.line - 1]}`);
    found[origin.number].add(origin.blame);
  }
  return found;
}

/** `onRefused` sees each form of a program on the way. */
export async function repair(programs, check = refusals, onRefused = () => {}) {
  if (programs.length === 0) return [];
  const found = await check(programs);
  const refused = programs.flatMap((program, number) => {
    if (found[number].size === 0) return [];
    onRefused(program);
    return [without(program, found[number])];
  });
  return [...programs.filter((_, number) => found[number].size === 0), ...(await repair(refused, check, onRefused))];
}
