// Tunes the JavaScript engine for the compiler's own work.

import { existsSync, statSync } from "node:fs";

/** Below this size, a file is compiled before the engine's optimiser would help. */
const LARGE_FILE_BYTES = 16_000;

/**
 * The compiler has hundreds of warm functions and no hot one. With V8's usual appetite for inlining, most of them are
 * still waiting to be optimised when the work is done. Later versions of Node have a quicker tier for that.
 */
export async function tuneForLongRun(): Promise<void> {
  if (!process.versions.node.startsWith("20.")) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--max-inlined-bytecode-size=100");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}

/** A changed flag makes V8 refuse cached code, which would slow the start of a small build. */
export async function tuneFor(file: string): Promise<void> {
  if (existsSync(file) && statSync(file).size > LARGE_FILE_BYTES) await tuneForLongRun();
}
