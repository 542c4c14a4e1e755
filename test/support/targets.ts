// The targets that are not this machine, each with the processor that has its vectors.
import { HOST, TARGETS } from "../../tools/native/targets.ts";

export const OTHER_TARGETS = TARGETS.filter((target) => target !== HOST && target.architecture !== "x64").map(
  ({ triple }) => ({
    target: triple,
    cpu: triple.startsWith("riscv") ? "rv64gcv" : undefined,
  }),
);

export const CROSS_BUILDS = Object.fromEntries(
  OTHER_TARGETS.flatMap(({ target, cpu }) => [
    [`${target}-O0`, { target }],
    [`${target}-O2`, { target, cpu, level: 2, keepCopies: true }],
  ]),
);
