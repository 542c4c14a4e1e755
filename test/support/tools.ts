// The outside programs that some tests drive. Without one, its tests are skipped with a message, but never in CI.
import { findProgram } from "../../tools/native/toolchain.ts";

export function need(...names) {
  const path = names.map((name) => findProgram(name)).find((found) => found);
  if (!path && process.env.CI) throw new Error(`${names[0]} is not installed`);
  if (!path) console.warn(`${names[0]} is not installed, so its tests are skipped`);
  return path;
}
