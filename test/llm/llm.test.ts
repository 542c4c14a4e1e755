// examples/llm on tiny models, against NumPy.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { FULL_PYTHON } from "../numpy/python.ts";
import { ndc, ROOT, run } from "../support/programs.ts";

const MAIN = join(ROOT, "examples/llm/main.ndy");
// More than one batch, and no whole number of vectors.
const PROMPT = Array.from({ length: 139 }, (_, at) => (at * at + 5) % 301).join();

describe.skipIf(!FULL_PYTHON)("the language model", () => {
  let cwd;
  const makeModel = async (...args) => {
    const made = await run(FULL_PYTHON, [join(ROOT, "test/llm/model.py"), "m.gguf", ...args], { cwd });
    expect(made.stderr).toBe("");
    return made.stdout;
  };
  const main = (...args) => run("./main", ["m.gguf", ...args], { cwd });
  const numbersIn = (name, Type) => new Type(new Uint8Array(readFileSync(join(cwd, name)).subarray(128)).buffer);

  beforeAll(async () => {
    cwd = mkdtempSync(join(tmpdir(), "ndc-test-"));
    const builds = [
      ["-O2", "-march=native", "-fopenmp", "-o", "main"],
      ["--target=aarch64-linux-gnu", "-o", "arm"],
    ];
    for (const built of await Promise.all(builds.map((flags) => ndc([MAIN, ...flags], { cwd }))))
      expect(built).toMatchObject({ stderr: "", exitCode: 0 });
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  test.each([
    ["F32", "groups=4 shared=1"],
    ["F16", "groups=2 shared=0 base=500000"],
    ["Q8_0", "groups=1 shared=0"],
  ])("has NumPy's logits and tokens in %s with %s", async (form, shape) => {
    const tokens = await makeModel(form, ...shape.split(" "), `prompt=${PROMPT}`, "steps=6");
    expect(await main("--tokens", PROMPT, "--steps", "6", "--logits", "own.npy")).toEqual({
      stdout: tokens,
      stderr: expect.stringMatching(/^prompt: [\d.]+ tokens\/s\ngeneration: [\d.]+ tokens\/s\n$/),
      exitCode: 0,
    });
    const [own, expected] = [numbersIn("own.npy", Float32Array), numbersIn("m.gguf.npy", Float64Array)];
    expect(Math.max(...expected.map((logit, at) => Math.abs(logit - own[at])))).toBeLessThan(1e-3);
  });

  test("gives the same tokens on Arm", async () => {
    const tokens = await makeModel("F32", "prompt=5,6,7,8,9", "steps=5");
    const onArm = await run(
      "qemu-aarch64",
      ["-L", "/usr/aarch64-linux-gnu", "arm", "m.gguf", "--tokens", "5,6,7,8,9", "--steps", "5"],
      { cwd },
    );
    expect(onArm.stdout).toBe(tokens);
  });

  test("cuts text by the scores of its pieces, and samples by the seed", async () => {
    await makeModel("F32");
    expect((await main("--prompt", "the and éß", "--show-tokens")).stdout).toBe("1,272,276,259,267,198,162\n");
    const sample = async (seed) =>
      (await main("--tokens", "5", "--steps", "9", "--temperature", "1", "--seed", seed)).stdout;
    expect(await sample("1")).toBe(await sample("1"));
    expect(await sample("1")).not.toBe(await sample("2"));
  });

  test.each([
    ["F32 architecture=gpt2", "5", "gpt2"],
    ["Q4_0", "5", "stored as Q4_0"],
    ["F32 without=blk.1.ffn_up", "5", "blk.1.ffn_up.weight"],
    ["F32", "5,301", "token 301 is outside the vocabulary"],
    ["F32 context=2", "5,6,7", "the context only 2"],
  ])("refuses %s with the tokens %s in one line", async (model, tokens, cause) => {
    await makeModel(...model.split(" "));
    expect(await main("--tokens", tokens, "--steps", "1")).toEqual({
      stdout: "",
      stderr: expect.stringMatching(new RegExp(`^.*${cause}.*\n$`)),
      exitCode: 1,
    });
  });
});
