// Runs a WASI program with this process's streams and files:   node run.mjs PROGRAM.wasm [ARGUMENTS…]
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";
import { isMainThread, Worker, workerData } from "node:worker_threads";

if (isMainThread) {
  // Only another thread can be given a stack as deep as a native program's.
  const worker = new Worker(new URL(import.meta.url), {
    workerData: process.argv.slice(2),
    resourceLimits: { stackSizeMb: 256 },
  });
  worker.on("exit", (code) => process.exit(code));
} else {
  const wasi = new WASI({ version: "preview1", args: workerData, env: { PWD: process.cwd() }, preopens: { "/": "/" } });
  const imports = { wasi_snapshot_preview1: { ...wasi.wasiImport, proc_exit: (code) => process.exit(code) } };
  const { instance } = await WebAssembly.instantiate(readFileSync(workerData[0]), imports);
  const { __stack_pointer: pointer, nadya_stack_overflow: reportOverflow } = instance.exports;
  const top = pointer?.value;
  try {
    process.exit(wasi.start(instance));
  } catch (error) {
    // The engine's own stack may end, or ours, which grows down toward address 0.
    if (!reportOverflow || !(error instanceof RangeError || pointer.value < 1 << 16)) throw error;
    pointer.value = top;
    reportOverflow();
  }
}
