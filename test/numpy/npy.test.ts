// .npy files go both ways between NumPy and Nadya, and a bad one gives an `Error` that says what is wrong.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { executable, ndc, run } from "../support/programs.ts";
import { TYPES } from "./elements.ts";
import { python, SKIPS_NUMPY } from "./python.ts";

const KINDS = [...TYPES.map((type) => [type, 2]), ["f32", 1], ["i16", 3], ["u8", 8]];

// Each argument is `TYPE-RANK-….npy`, which is loaded and saved again as `out-TYPE-RANK-….npy`.
const COPY = `
template </T, R/>
fun copyFile(&name : string) {
  match loadNpy<T, R>(name) with
  | Error message -> print(message)
  | Ok array -> {
    match saveNpy("out-" + name, &array) with
    | Error message -> print(message)
    | Ok _ -> if(len(array) == 6) { print(cast<i32>(array)) }
  }
}
for(name in args()) {
  let kind = split(name, "-")
${KINDS.map(([type, rank]) => `  if(kind[0] == "${type}" && kind[1] == "${rank}") { copyFile</${type}, ${rank}/>(&name) }`).join("\n")}
}`;

const WRITE_GOOD = `
import itertools, reference, numpy as np
random = np.random.default_rng(7)
shapes = {1: [(7,), (0,)], 2: [(3, 5), (0, 4)], 3: [(2, 3, 4), (2, 0, 1)], 8: [(2, 1, 3, 1, 1, 2, 2, 1)]}
for (name, rank), version, order, layout in itertools.product(${JSON.stringify(KINDS)}, [1, 2, 3], "<>", "CF"):
    dtype = np.dtype(getattr(reference, name))
    for number, shape in enumerate(shapes[rank]):
        bits = random.integers(0, 2 if name == "bool" else 256, int(np.prod(shape)) * dtype.itemsize, np.uint8)
        array = bits.view(dtype).reshape(shape)
        if dtype.kind == "f":
            array.flat[:4] = [np.nan, -np.inf, -0.0, np.finfo(dtype).tiny / 4]
        with open(f"{name}-{rank}-good-{version}{ord(order)}{layout}{number}.npy", "wb") as file:
            np.lib.format.write_array(file, array.astype(dtype.newbyteorder(order), order=layout), (version, 0))
`;

const findDifferent = (names) => `
import numpy as np
for name in ${JSON.stringify(names)}:
    old, new = np.load(name), np.load("out-" + name)
    old = old.astype(old.dtype.newbyteorder("="))
    if (old.dtype, old.shape, old.tobytes()) != (new.dtype, new.shape, new.tobytes()): print(name)
`;

/** A version 1 file with this dictionary. */
function npy(dictionary, data = Buffer.alloc(24), version = 1) {
  const length = [dictionary.length & 255, dictionary.length >> 8];
  return Buffer.concat([
    Buffer.from("\x93NUMPY", "latin1"),
    Buffer.from([version, 0, ...length]),
    Buffer.from(dictionary),
    data,
  ]);
}

const header = (shape = "(2, 3)", descr = "'<f4'", order = "False") =>
  `{'descr': ${descr}, 'fortran_order': ${order}, 'shape': ${shape}, }\n`;

const MALFORMED = "has a malformed header";
const BAD = [
  [Buffer.alloc(0), "is not a .npy file"],
  [Buffer.from("PK\x03\x04 an archive, as .npz files are"), "is not a .npy file"],
  [npy(header(), undefined, 4), "has format version 4, not 1, 2 or 3"],
  [npy(header()).subarray(0, 9), "is truncated: it ends in its header"],
  [npy(header()).subarray(0, 40), "is truncated: it ends in its header"],
  [npy(header(), undefined, 2), "is truncated: it ends in its header"],
  [npy(header(), Buffer.alloc(23)), "is truncated: 23 bytes of data are too few for shape [2, 3]"],
  [
    npy(header("(4294967296, 4294967296)")),
    "is truncated: 24 bytes of data are too few for shape [4294967296, 4294967296]",
  ],
  [npy(header("(6,)")), "holds an array of rank 1, not 2"],
  [npy(header("()")), "holds an array of rank 0, not 2"],
  ...["<f8", "<i4", "<f2", "<c16", "|O", "<U4", "!f4"].map((descr) => [
    npy(header("(1, 1)", `'${descr}'`)),
    `holds elements of type ${descr}, not f32 (<f4)`,
  ]),
  [npy(header("(1, 1)", "[('x', '<f4')]")), "holds elements of type a record, not f32 (<f4)"],
  ...[
    "(2, -3)",
    "(2, x)",
    "(2, 3",
    "[2, 3]",
    "(2,, 3)",
    "(1, 0 3)",
    "(2, 3L4)",
    "(2, 99999999999999999999)",
    "(2.0, 3)",
  ].map((shape) => [npy(header(shape)), MALFORMED]),
  [npy(header("(2, 3)", "'<f4'", "1")), MALFORMED],
  [npy("{'descr': '<f4', 'shape': (2, 3)}"), MALFORMED],
  [npy("{'fortran_order': False, 'shape': (2, 3)}"), MALFORMED],
  [npy(""), MALFORMED],
];

describe.skipIf(SKIPS_NUMPY)(".npy files", () => {
  const cwd = mkdtempSync(join(tmpdir(), "ndc-test-"));
  const copy = (names) => run(join(cwd, "copy"), names, { cwd });
  const good = [];

  function write(prefix, files) {
    const names = files.map((_, at) => `${prefix}-${at}.npy`);
    for (const [at, name] of names.entries()) writeFileSync(join(cwd, name), files[at]);
    return names;
  }

  beforeAll(async () => {
    await python(WRITE_GOOD, cwd);
    good.push(...readdirSync(cwd));
    writeFileSync(join(cwd, "copy.ndy"), COPY);
    writeFileSync(join(cwd, "copy"), await executable(COPY, { sanitize: true, verifyEach: false }), { mode: 0o700 });
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  test.each([
    ["natively", 1, copy],
    [
      "in the interpreter, for a sample",
      7,
      (names) => ndc(["run", "--interpret", "copy.ndy", "--", ...names], { cwd }),
    ],
  ])("every type, version, byte order and layout comes back bit for bit %s", async (_, stride, start) => {
    expect(good).toHaveLength(348);
    const names = good.filter((_, at) => at % stride === 0);
    for (const name of names) rmSync(join(cwd, `out-${name}`), { force: true });
    expect(await start(names)).toEqual({ stdout: "", stderr: "", exitCode: 0 });
    expect(await python(findDifferent(names), cwd)).toBe("");
  });

  test("what is loaded is NumPy's values, and what is saved is NumPy's bytes", async () => {
    await python(
      `import numpy as np
np.save("f64-2-values.npy", np.array([[1, 4], [-2, 5], [3, 600]], ">f8").T)
np.save("expected.npy", np.array([[1, -2, 3], [4, 5, 600]], "<f8"))`,
      cwd,
    );
    const { stdout } = await copy(["f64-2-values.npy"]);
    expect(stdout).toBe("tensor<i32, 2>((2i, 3i, ), 1i32, -2i32, 3i32, 4i32, 5i32, 600i32)\n");
    expect(readFileSync(join(cwd, "out-f64-2-values.npy"))).toEqual(readFileSync(join(cwd, "expected.npy")));
  });

  test("headers and bools that other writers make are read", async () => {
    const dictionaries = [`{"shape":(2L,3L),\n"fortran_order":False,"descr":"|b1"}`, header("( 2 , 3 , )", "'=b1'")];
    const data = Buffer.from([0, 1, 2, 255, 0, 128, 9]);
    const { stdout } = await copy(
      write(
        "bool-2-foreign",
        dictionaries.map((dictionary) => npy(dictionary, data)),
      ),
    );
    expect(stdout).toBe("tensor<i32, 2>((2i, 3i, ), 0i32, 1i32, 1i32, 1i32, 0i32, 1i32)\n".repeat(2));
  });

  test("a bad file gives an error that names the file and the fault", async () => {
    const names = write(
      "f32-2-bad",
      BAD.map(([bytes]) => bytes),
    );
    const { stdout, stderr } = await copy([...names, "f32-2-missing.npy"]);
    expect([stderr, ...stdout.trimEnd().split("\n")]).toEqual([
      "",
      ...BAD.map(([, cause], at) => `${names[at]} ${cause}`),
      "cannot read f32-2-missing.npy: No such file or directory",
    ]);
  });

  test("a file cut at any length is an error, and one with any byte changed is no crash", async () => {
    const whole = npy(header());
    const cut = write(
      "f32-2-cut",
      [...whole.keys()].map((length) => whole.subarray(0, length)),
    );
    const errors = (await copy(cut)).stdout.trimEnd().split("\n");
    expect(errors.map((error) => error.replace(/ is (truncated|not a \.npy).*/, ""))).toEqual(cut);
    const changed = [0, 39, 44, 57, 255].flatMap((byte) => [...whole.keys()].map((at) => whole.with(at, byte)));
    expect(await copy(write("f32-2-changed", changed))).toMatchObject({ stderr: "", exitCode: 0 });
  });

  test("a failed write is reported, and leaves the old file whole and no other behind", async () => {
    const [name] = write("f32-2-large", [npy(header("(100, 100)"), Buffer.alloc(40_000))]);
    writeFileSync(join(cwd, `out-${name}`), "the old contents");
    const before = readdirSync(cwd);
    const { stdout } = await run("sh", ["-c", `ulimit -f 8 && exec ./copy ${name}`], { cwd });
    expect(stdout).toBe(`cannot write out-${name}: File too large\n`);
    expect(readFileSync(join(cwd, `out-${name}`), "utf8")).toBe("the old contents");
    expect(readdirSync(cwd)).toEqual(before);
  });
});
