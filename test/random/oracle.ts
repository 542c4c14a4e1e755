// What must hold of an accepted program: no fault in the interpreter, and the same output however it is built.
import { interpreted, native } from "../support/programs.ts";
import { shrink } from "./arbitrary.ts";
import { runnable } from "./program.ts";
import { refusals } from "./repair.ts";

const way = (name, run, options) => ({ name, run, options, keepsHooks: !options.level || options.keepCopies });

export const INTERPRETED = [
  way("interpreted at -O2 --keep-copies", interpreted, { level: 2, keepCopies: true }),
  way("interpreted at -O3", interpreted, { level: 3 }),
];

export const NATIVE = [
  way("-O0", native, { sanitize: true, verifyEach: false }),
  way("-O2 --keep-copies", native, { level: 2, keepCopies: true, sanitize: true, verifyEach: false }),
  way("-O3", native, { level: 3, sanitize: true, verifyEach: false }),
];

/** How `actual` differs from `expected`, other than by leaving out copies, each with a drop of the same value. */
export function difference(expected, actual, keepsHooks) {
  const [wanted, found] = [expected.split("\n"), actual.split("\n")];
  const unpaired = new Map();
  let next = 0;
  for (const line of wanted) {
    const [, hook, value] = /^(copy|drop) (.*)$/.exec(line) ?? [];
    if (line === "==" || line === "") {
      for (const [name, excess] of unpaired)
        if (excess !== 0) return `a ${excess > 0 ? "copy" : "drop"} of ${name} is left out alone`;
    }
    if (line === found[next]) next++;
    else if (keepsHooks || !hook) return `line ${next + 1} is "${found[next]}", where "${line}" is due`;
    else unpaired.set(value, (unpaired.get(value) ?? 0) + (hook === "copy" ? 1 : -1));
  }
  return next < found.length ? `there is more output: "${found[next]}"` : undefined;
}

async function outcome({ run, options }, text) {
  try {
    const { stdout, stderr, exitCode } = await run(text, options);
    return { stdout, problem: exitCode === 0 && stderr === "" ? undefined : `exit code ${exitCode}: ${stderr}` };
  } catch (error) {
    return { stdout: "", problem: String(error) };
  }
}

async function faultOf(programs, ways) {
  const text = runnable(programs);
  const { stdout, problem } = await outcome({ run: interpreted, options: {} }, text);
  if (problem) return { ways: [], message: `interpreted: ${problem}`, stdout };
  for (const each of ways) {
    const actual = await outcome(each, text);
    const message = actual.problem ?? difference(stdout, actual.stdout, each.keepsHooks);
    if (message) return { ways: [each], message: `${each.name}: ${message}`, stdout };
  }
  return undefined;
}

/** Runs the programs as one. If that shows a fault: the smallest program that has it, as a case file. */
export async function failingCase(programs, ways) {
  const fault = await faultOf(programs, ways);
  if (!fault) return undefined;
  if (programs.length > 1) {
    const half = programs.length >> 1;
    const smaller =
      (await failingCase(programs.slice(0, half), fault.ways)) ?? (await failingCase(programs.slice(half), fault.ways));
    return smaller ?? caseFile(programs, fault);
  }
  const isAccepted = (program) => refusals([program])[0].size === 0;
  const shrunk = await shrink(programs[0], (program) => isAccepted(program) && faultOf([program], fault.ways));
  return caseFile([shrunk.smallest], shrunk.fault || fault);
}

function caseFile(programs, { message, stdout }) {
  const marked = (mark, text) => text.trimEnd().replace(/^/gm, mark);
  return `${marked("// ", message)}\n${runnable(programs)}${stdout && marked("//> ", stdout)}\n`;
}
