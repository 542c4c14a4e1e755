// Judges random structured programs, many to a module.
import { readFileSync } from "node:fs";
import { opsWithin, parseModule, printModule, runPasses } from "../../../tools/library.ts";
import { interpreted, native } from "../../support/programs.ts";

const PRELUDE = readFileSync(new URL("prelude.mlir", import.meta.url), "utf8");
const RUNS = 4;
const file = "structured.mlir";

/** Calls each program a few times, with the dice in another state each time. */
export function moduleOf(programs) {
  const calls = programs.map(
    ({ seed }) => `  %dice${seed} = arith.constant ${((seed * 7919) % 1000003) + 1} : index
  memref.store %dice${seed}, %world[%c1] : !world
  scf.for %run = %c0 to %runs step %c1 {
    %given = func.call @make(%world) : (!world) -> !noisy
    %result = func.call @p${seed}(%world, %given) : (!world, !noisy) -> !noisy
    func.call @take(%result) : (!noisy) -> ()
    %end = nadyaCore.text {value = "end"} : () -> !str
    nadyaCore.print %end : (!str) -> ()
  }
`,
  );
  return `${PRELUDE}
${programs.map(({ text }) => text).join("\n")}
func.func @nadya_main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %runs = arith.constant ${RUNS} : index
  %world = memref.alloca() : !world
  memref.store %c0, %world[%c0] : !world
${calls.join("")}  %status = arith.constant 0 : i32
  return %status : i32
}
`;
}

/** Says where a trace fails to drop each value exactly once, after its last use and within its run. */
export function imbalance(trace) {
  const live = new Set();
  for (const line of trace.split("\n")) {
    const [verb, id] = line.split(" ");
    if (verb === "make") live.add(id);
    if ((verb === "see" || verb === "drop") && !live.has(id)) return `"${line}" comes when ${id} is not live`;
    if (verb === "drop") live.delete(id);
    if (verb === "end" && live.size > 0) return `${[...live]} is never dropped`;
  }
}

/** Sorted, because the blocks of a region may change places. */
const structureOf = (module) =>
  opsWithin(module.op)
    .map(({ name }) => name)
    .filter((name) => /^scf\.(?!yield)/.test(name))
    .sort()
    .join();

const WAYS = {
  "-O0, sanitized": (text) => native(text, { file, sanitize: true, verifyEach: false }),
  "-O2 --keep-copies, verified after each pass": (text) => native(text, { file, level: 2, keepCopies: true }),
};

/** Throws at the first fault, and else gives how many values were made. */
async function check(programs) {
  const text = moduleOf(programs);
  const module = parseModule(text, file);
  const structure = structureOf(module);
  runPasses(module, ["insert-drops"]);
  if (structureOf(module) !== structure) throw new Error("insert-drops changes the scf ops");
  // The reference goes through the printed form, and the other ways start from the text as it was written.
  const { stdout } = interpreted(printModule(module), { file, verifyEach: false });
  const fault = imbalance(stdout);
  if (fault) throw new Error(fault);
  if (stdout.match(/^end$/gm)?.length !== RUNS * programs.length) throw new Error("the interpreter stops early");
  for (const [name, start] of Object.entries(WAYS)) {
    try {
      const result = await start(text);
      if (result.stderr || result.exitCode !== 0) throw new Error(`exit code ${result.exitCode}: ${result.stderr}`);
      if (result.stdout !== stdout) throw new Error("the output differs from the interpreter's");
    } catch (cause) {
      throw new Error(`${name}: ${cause.message}`, { cause });
    }
  }
  return stdout.match(/^make /gm).length;
}

/** A batch that fails is halved until the first program at fault is alone. */
export async function judge(programs) {
  try {
    return { made: await check(programs) };
  } catch (error) {
    const half = programs.length >> 1;
    for (const part of half > 0 ? [programs.slice(0, half), programs.slice(half)] : []) {
      const verdict = await judge(part);
      if (verdict.fault) return verdict;
    }
    const reason = `Seed ${programs.map(({ seed }) => seed)}: ${error.message}`.replace(/^/gm, "// ");
    return { made: 0, fault: `${reason}\n${moduleOf(programs)}` };
  }
}
