// What must hold of an accepted program: no fault in the interpreter, and the same output and panic however it is built.
import { shrink } from "./arbitrary.ts";
import { runnable, runsOf, SEEDS } from "./program.ts";
import { refusals } from "./repair.ts";
import { REFERENCE } from "./ways.ts";

const PANIC_EXIT_CODE = 101;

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

const ending = ({ exitCode, stderr }) => `exit code ${exitCode} and ${JSON.stringify(stderr)}`;

/** The runs that end well share a process, whose end shows leaks. Each of the others needs its own. */
async function expectations(text, runs) {
  const start = await REFERENCE.build(text);
  const together = { runs: [], stdout: "", stderr: "", exitCode: 0 };
  const alone = [];
  for (const run of runs) {
    const outcome = await start([run]);
    if (outcome.exitCode !== 0 || outcome.stderr !== "") alone.push({ runs: [run], ...outcome });
    else {
      together.runs.push(run);
      together.stdout += outcome.stdout;
    }
  }
  return together.runs.length > 0 ? [together, ...alone] : alone;
}

async function faultOf(programs, ways) {
  const all = runsOf(programs);
  const text = runnable(programs);
  let [way, expected] = [REFERENCE, { runs: all, stdout: "", stderr: "" }];
  const fault = (message) => ({ ways: way === REFERENCE ? [] : [way], message: `${way.name}: ${message}`, expected });
  try {
    const wanted = await expectations(text, all);
    for (expected of wanted)
      if (expected.exitCode !== (expected.stderr === "" ? 0 : PANIC_EXIT_CODE)) return fault(ending(expected));
    for (way of ways) {
      [expected] = wanted;
      const start = await way.build(text);
      for (expected of wanted) {
        const actual = await start(expected.runs);
        if (ending(actual) !== ending(expected)) return fault(`${ending(actual)}, where ${ending(expected)} are due`);
        const message = difference(expected.stdout, actual.stdout, way.keepsHooks);
        if (message) return fault(message);
      }
    }
  } catch (error) {
    return fault(String(error));
  }
  return undefined;
}

/** Runs the programs as one. If that shows a fault: the smallest program that has it, as a case file. */
export async function failingCase(programs, ways) {
  const fault = await faultOf(programs, ways);
  return fault && narrowDown(programs, fault);
}

async function narrowDown(programs, fault) {
  if (programs.length === 1) {
    const isAccepted = (program) => refusals([program])[0].size === 0;
    const shrunk = await shrink(programs[0], (program) => isAccepted(program) && faultOf([program], fault.ways));
    return shrunk.fault ? caseFile([shrunk.smallest], shrunk.fault) : caseFile(programs, fault);
  }
  const { runs } = fault.expected;
  const half = programs.length >> 1;
  const parts =
    runs.length === 1 ? [[programs[Math.floor(runs[0] / SEEDS)]]] : [programs.slice(0, half), programs.slice(half)];
  for (const part of parts) {
    const smaller = await failingCase(part, fault.ways);
    if (smaller) return smaller;
  }
  return caseFile(programs, fault);
}

function caseFile(programs, { message, expected: { runs, stdout, stderr } }) {
  const marked = (mark, text) => text.replace(/\n$/, "").replace(/^/gm, mark);
  const lines = runnable(programs, runs).split("\n");
  const [, line, cause] = /:(\d+):\d+: panic: (.*)/.exec(stderr) ?? [];
  if (cause) lines[line - 1] += ` //! ${cause}`;
  return `${marked("// ", message)}\n${lines.join("\n")}${stdout && marked("//> ", stdout)}\n`;
}
