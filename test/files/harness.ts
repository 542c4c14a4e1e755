// The program that reads data files, samples for it, and damaged forms of those.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FULL_PYTHON, python } from "../numpy/python.ts";
import { executable, ROOT, runBytes } from "../support/programs.ts";

export const READER = readFileSync(`${ROOT}/test/files/reader.ndy`, "utf8");
export const SAMPLES = ["a.safetensors", "stored.npz", "deflated.npz", "a.gguf", "a.csv"];

export const makeSamples = (cwd) => python(readFileSync(`${ROOT}/test/files/samples.py`, "utf8"), cwd, FULL_PYTHON);

let reader;

/** One line for each file. */
export async function read(cwd, names) {
  reader ??= executable(READER, { sanitize: true, verifyEach: false });
  const { stdout, stderr, exitCode } = await runBytes(await reader, [], { cwd, input: names.join("\n") });
  const lines = stdout.split("\n").slice(0, -1);
  if (exitCode !== 0) throw new Error(`${names[lines.length]}: exit code ${exitCode}\n${stderr}`);
  return lines;
}

/** Writes damaged forms of a sample, and gives their names. */
export function mutate(cwd, sample, count, seed) {
  let state = seed * 2654435761 + 1;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const original = [...readFileSync(join(cwd, sample))];
  const pieces = [[0], [255], [127], [128], Array(8).fill(255), [255, 255, 255, 127], [0, 0, 0, 0, 0, 0, 0, 64]];
  for (const text of ['"', ",", ";", "\n", "[", "{", "\\u", "9999999999999999999", "-", "e", " "])
    pieces.push([...Buffer.from(text)]);
  return Array.from({ length: count }, (_, number) => {
    const bytes = [...original];
    for (let left = 1 + below(3); left > 0; left--) {
      const [at, way] = [below(bytes.length), below(12)];
      const piece = below(2) ? [below(256)] : pieces[below(pieces.length)];
      if (way === 0) bytes.length = at;
      else bytes.splice(at, way === 1 ? 0 : way === 2 ? below(9) : piece.length, ...piece);
    }
    writeFileSync(join(cwd, `${number}-${sample}`), Buffer.from(bytes));
    return `${number}-${sample}`;
  });
}
