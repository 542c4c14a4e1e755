// The programs of the article that describes the original language. It is not ours to copy, so they are read from
// ../shared, and found by the shape of their lines.

import { describe, expect, test } from "vitest";
import { ARTICLE_EXAMPLE, inArticle } from "./support/article.ts";
import { compile, interpreted, native, ndc } from "./support/programs.ts";

const [example, isThere] = [ARTICLE_EXAMPLE, ARTICLE_EXAMPLE !== ""];
const [trace = ""] = inArticle(/^Copy \w+ on \w+\n(?:.+\n)+/gm);
const snippets = inArticle(/^let .*\n(?:(?:[a-z].*)?\n)*/gm);
const lines = (output) => output.trimEnd().split("\n");
const tensorText = (shape, elements) =>
  `tensor<f32, 2>((${shape}, ), ${elements.map((x) => `${x}.000000f32`).join(", ")})\n`;

describe.skipIf(!isThere)("the article", () => {
  test("its example prints its 13 lines at -O0", async () => {
    expect(lines(trace)).toHaveLength(13);
    const expected = { stdout: trace, stderr: "", exitCode: 0 };
    expect(interpreted(example)).toEqual(expected);
    expect(await native(example, { sanitize: true })).toEqual(expected);
    expect(await native(example, { level: 2, keepCopies: true, sanitize: true })).toEqual(expected);
  });

  test("its dump is short, names what it copies, and builds", async () => {
    const { stdout: dump } = await ndc(["-", "--emit=nadya", "--no-locations"], { input: example });
    const main = lines(/^ {2}func.func @nadya_main.*?^ {2}\}/ms.exec(dump)[0]);
    expect(main.length).toBeLessThanOrEqual(50);
    expect(main.filter((line) => line.length > 110 || /%\d+ = nadyaCore.(copy|borrow|move)/.test(line))).toEqual([]);
    expect(main.filter((line) => line.includes("nadyaCore.add "))).toHaveLength(1);
    expect(await native(dump, { file: "dump.mlir" })).toEqual({ stdout: trace, stderr: "", exitCode: 0 });
  });

  test("at -O2 no copy is left, and one drop for each variable", async () => {
    const { stdout, stderr, exitCode } = await native(example, { level: 2, sanitize: true });
    const all = lines(trace);
    const kept = all.filter((line, index) => !line.startsWith("Copy") && all.lastIndexOf(line) === index);
    expect(kept).toHaveLength(5);
    expect({ lines: lines(stdout), stderr, exitCode }).toEqual({ lines: kept, stderr: "", exitCode: 0 });
  });

  test("it has six snippets", () => expect(snippets).toHaveLength(6));

  test.each([
    ["a copy is independent", 0, "", tensorText("2i, 3i", [0, 0, 0, 0, 0, 0])],
    ["a write through a borrow reaches the owner", 2, "", tensorText("1i, 1i", [10])],
    ["an access names the owner's place", 4, "print(accessed)", tensorText("1i, 1i", [0])],
    ["assignment replaces a whole or a part", 5, "print((a, tensorA[0, 1], sum(tensorA)))", "(20, 1, 1)\n"],
  ])("%s", async (_, index, ending, stdout) => {
    expect(compile(snippets[index]).errors).toEqual([]);
    const expected = { stdout, stderr: "", exitCode: 0 };
    expect(interpreted(snippets[index] + ending)).toEqual(expected);
    expect(await native(snippets[index] + ending, { sanitize: true })).toEqual(expected);
  });

  test.each([
    [1, "3: use-after-move"],
    [3, "1: borrow-rvalue"],
  ])("snippet %i is refused with %s", (index, error) => {
    expect(compile(snippets[index]).errors.map(({ loc, code }) => `${loc.line}: ${code}`)).toEqual([error]);
  });

  test("its function of one argument adds", () => {
    const [definition] = inArticle(/^fun add.*\n(?: .*\n)+\}\n/gm);
    expect(interpreted(`${definition}print(add(12))`).stdout).toBe("42\n");
  });
});
