// What the bundle offers to `launch.ts`. Each part is loaded only when it is started.

import { devNull } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../root.ts";
import { runMain } from "./main.ts";

export const ENTRIES = {
  ndc: (argv: readonly string[]) => runMain("ndc", async () => (await import("./ndc.ts")).ndc(argv)),
  "nadya-opt": (argv: readonly string[]) =>
    runMain("nadya-opt", async () => (await import("./nadya-opt.ts")).nadyaOpt(argv)),
  worker: async () => (await import("../driver/worker.ts")).work(),
  /** Touches the code of a usual build, so that it is in the code cache. It needs no LLVM. */
  "warm-up": async () => {
    await ENTRIES.ndc([join(PACKAGE_ROOT, "examples", "example.ndy"), "--emit=llvm-dialect", "-o", devNull]);
    await (await import("../native/session.ts")).warmUp();
  },
};
