// `core.Files` reads what NumPy, safetensors, gguf and spreadsheets write, and they read ours.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FULL_PYTHON, python } from "../numpy/python.ts";
import { inFolder, ndc, ROOT } from "../support/programs.ts";
import { makeSamples, mutate, read, SAMPLES } from "./harness.ts";

const A = "a=[0.000000, 1.000000, 2.000000, 3.000000, 4.000000, 5.000000]";
const H = "[0.500000, -2.000000]";
const DESCRIPTIONS = [
  `Ok( k:v"\\n n=i64[1]:7 ${A} é=${H} h=${H})`,
  `Ok( ${A} loaded h=${H} loaded m=[true, false])`,
  `Ok( ${A} loaded h=${H} loaded)`,
  `Ok( general.architecture:test small:-3 real:0.25 words:[x, yz] ${A} h=${H} q=Q8_0[2, 32]:8208)`,
  "Ok([x, y] (2, 2) [1.500000, -2000.000000, 0.250000, 4.000000])",
];

const TABLE = "(2, 2) [1.500000, 2.000000, -3.000000, 4000.000000])";
const CLEAN = `Ok([a, b] ${TABLE}`;
const TABLES = [
  ["a,b\n1.5,2\n-3,4e3\n", CLEAN],
  ["\ufeffa;b\r\n1.5;2\r\n-3;4000", CLEAN],
  ["a\tb\r1,5\t2\r-3\t4000\r", CLEAN],
  ['"a", "b"\n "1.5" , 2\n\n,\n-3,  +4E3 \n\n', CLEAN],
  ['"Results, 2024; final",\n\na,b\n1.5,2\n-3,4000\n', CLEAN],
  ["Results of May, June\n,\nmeasured\na;b;\n1,5;2;\n-3;4000;\n", CLEAN],
  ["sep=;\r\na;b\r\n1,5;2\r\n-3;4000\r\n", CLEAN],
  ['a,b\n"1,5",2\n-3,4000\n', CLEAN],
  ["# a b\n1.5e+00 2\n-3   4000\n", CLEAN],
  ["a,\tb\n1.5,\t2\n-3,\t4000\n", CLEAN],
  ["A title\n1.5,2\n-3,4000\n", `Ok([] ${TABLE}`],
  ["weight in kg\n1.5\nNaN\n", "Ok([weight in kg] (2, 1) [1.500000, nan])"],
  ["a,b\n", "Ok([a, b] (0, 2) [])"],
  ["a,b\n1,2\n3,x\n", "row 3, column 2: `x` is not a number"],
  ["a,b,c\n1,2,3\n\n4,,6\n", "row 4, column 2: the cell is empty"],
  ["a,b\n1,2\n3\n", "row 3, column 2: the cell is empty or missing"],
  ["a,b\n1,2\n3,4,5\n", "row 3, column 3: this row has more than 2 cells"],
  ["a,b,c\n1,2\n", "row 2, column 3: this row has 2 cells, and the header in row 1 has 3"],
  ["1,two\n3,4\n", "row 1, column 2: `two` stands among numbers"],
  ["a,b\nkg,m\n1,2\n", "row 2, column 1: `kg` is not a number"],
  ['a,b\n1,2\n"3,4\n', "row 3, column 1: a quote is not closed"],
  ["a;b\n1,234;5\n", "row 2, column 1: the comma in `1,234` may set off decimals or thousands"],
  ["a;b\n1,5;2.5\n", "row 2, column 2: some numbers have a decimal point, and others a comma"],
  ["weight\n1,5\n2,25\n", "row 2, column 1: this may be two columns under a title"],
  ["a\n1e999\n", "row 2, column 1: `1e999` is too large for f64"],
  [Buffer.from("\ufeffa,b\n", "utf16le"), "row 1, column 1: this looks like UTF-16"],
];

test("a table as people save it gives the clean one's numbers, or the row, the column and the cause", () =>
  inFolder(async (cwd) => {
    const names = TABLES.map(([text], at) => {
      writeFileSync(join(cwd, `${at}.csv`), text);
      return `${at}.csv`;
    });
    expect(await read(cwd, names)).toEqual(TABLES.map(([, expected]) => expect.stringContaining(expected)));
  }));

test("a name that a spreadsheet would run is written as text, and read back", () =>
  inFolder(
    async (cwd) => {
      const [first, second] = await read(cwd, ["in.csv", "out.csv"]);
      expect(second).toBe(first);
      expect(readFileSync(join(cwd, "out.csv"), "utf8")).toBe(`'=A1,'@x,"p,""q",'2020\n0.1,1e+100,-0,3\n`);
    },
    { "in.csv": `=A1;@x;"p,""q";'2020\n0.1;1e100;-0;3\n` },
  ));

describe.skipIf(!FULL_PYTHON)("with Python's packages", () => {
  test("their archives are read, natively and in the interpreter, and they read ours", () =>
    inFolder(async (cwd) => {
      await makeSamples(cwd);
      expect(await read(cwd, SAMPLES)).toEqual(DESCRIPTIONS);
      const interpreted = await ndc(["run", `${ROOT}/test/files/reader.ndy`, "--interpret", "--", "save"], {
        cwd,
        input: SAMPLES.join("\n"),
      });
      expect(interpreted.stdout).toBe(`${DESCRIPTIONS.join("\n")}\n`);
      const script = `from safetensors import safe_open
with safe_open("out.safetensors", "np") as file: print(file.metadata(), {key: file.get_tensor(key).tolist() for key in file.keys()})`;
      expect(await python(script, cwd, FULL_PYTHON)).toBe(
        `{'by': 'a\\ttest'} {'a': [[0.0, 3.0], [1.0, 4.0], [2.0, 5.0]], 'naïve "b"': [True, False, True]}\n`,
      );
    }));

  test("numbers are read and written to the last bit", () =>
    inFolder(async (cwd) => {
      const numbers =
        "import numpy as np\nrng = np.random.default_rng(1)\nx = rng.normal(size=(4000, 5)) * 10.0 ** rng.integers(-8, 25, (4000, 5))\n";
      await python(`${numbers}np.savetxt("in.csv", x, delimiter=",")`, cwd, FULL_PYTHON);
      await read(cwd, ["in.csv"]);
      expect(await python(`${numbers}print((np.loadtxt("out.csv", delimiter=",") == x).all())`, cwd, FULL_PYTHON)).toBe(
        "True\n",
      );
    }));

  test("a file that is cut short is an error, and a damaged one a value or an error", () =>
    inFolder(async (cwd) => {
      await makeSamples(cwd);
      for (const sample of SAMPLES.slice(0, -1))
        writeFileSync(join(cwd, `cut-${sample}`), readFileSync(join(cwd, sample)).subarray(0, -30));
      for (const line of await read(
        cwd,
        SAMPLES.slice(0, -1).map((sample) => `cut-${sample}`),
      ))
        expect(line).toMatch(/^Error\(cut-\S+ is truncated/);
      const lines = await read(
        cwd,
        SAMPLES.flatMap((sample) => mutate(cwd, sample, 300, 1)),
      );
      expect(new Set(lines.map((line) => line.slice(0, 2)))).toEqual(new Set(["Ok", "Er"]));
    }));
});
