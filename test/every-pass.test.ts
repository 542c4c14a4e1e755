// The interpreter runs the IR after every pass up to lower-ownership.
import { expect, test } from "vitest";
import { opsWithin } from "../dialect/ir/graph.ts";
import { guiltyPass } from "./random/blame.ts";
import { RUNNABLE } from "./support/cases.ts";

const SAMPLE = RUNNABLE.filter(({ name }) =>
  /^(closures\/|programs\/tensor-matrix-inverse|tensors\/(updates|guarded))/.test(name),
);

test.each(SAMPLE)("$name does the same after each", ({ text, file }) => {
  expect(guiltyPass(text, { file, level: 2 })).toBeUndefined();
});

test("a pass that breaks a program is named", () => {
  const swapOperands = (name, module) => {
    if (name === "lower-tensors")
      for (const op of opsWithin(module.op)) if (op.name === "arith.subf") op.setOperands(op.operands.toReversed());
  };
  const text = "let t = tensor((40,), 3.0 + cast<f64>(len(args())))\nprint(amax(t - 1.0))";
  expect(guiltyPass(text, { level: 2 }, [], swapOperands)?.pass).toBe("lower-tensors");
});
