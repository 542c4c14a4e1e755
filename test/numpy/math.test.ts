// `exp` and `tanh` are our own code from -O2, so their error is measured over their whole range.
import { describe, expect, test } from "vitest";
import { inFolder, ndc, run } from "../support/programs.ts";
import { python, SKIPS_NUMPY } from "./python.ts";

const PROGRAM = `
template </T/>
fun apply(name : string) {
  let x = loadNpy<T, 1>(name + ".npy").unwrap()
  saveNpy(name + "-exp.npy", exp(x)).unwrap()
  saveNpy(name + "-tanh.npy", tanh(x)).unwrap()
  let mut y = x
  for(i from 0 to len(x) step 8) { store(&mut y, i, exp(load<8>(x, i))) }
  saveNpy(name + "-simd.npy", y).unwrap()
}
apply</f32/>("float32")
apply</f64/>("float64")
`;

const INPUTS = `
import numpy as np
random = np.random.default_rng(1)
for kind in (np.float32, np.float64):
    info = np.finfo(kind)
    edges = np.log(np.array([info.max, info.tiny, info.smallest_subnormal], np.longdouble))
    parts = [np.frombuffer(random.bytes(100000 * info.bits // 8), kind)]
    parts += [random.uniform(-width, width, 100000).astype(kind) for width in (0.5, 2, 25, 120, 800)]
    parts += [(edge + random.uniform(-1, 1, 20000)).astype(kind) for edge in edges]
    parts += [np.array([0, -0.0, np.inf, -np.inf, np.nan, info.max, info.min, info.smallest_subnormal], kind)]
    np.save(kind.__name__, np.concatenate(parts))
`;

const ERRORS = `
import json, numpy as np
np.seterr(all="ignore")
errors = {}
for kind in ("float32", "float64"):
    x = np.load(kind + ".npy").astype(np.longdouble)
    for name, function in (("exp", np.exp), ("tanh", np.tanh), ("simd", np.exp)):
        found, exact = np.load(f"{kind}-{name}.npy"), function(x)
        rounded = exact.astype(kind)
        plain = np.isfinite(rounded) & (x != 0)
        assert np.array_equal(found[~plain], rounded[~plain], equal_nan=True), (kind, name)
        assert np.all((np.signbit(found) == np.signbit(rounded)) | np.isnan(x)), (kind, name)
        errors[f"{kind} {name}"] = float(np.max(abs(found - exact)[plain] / np.spacing(abs(rounded[plain]))))
print(json.dumps(errors))
`;

describe.skipIf(SKIPS_NUMPY)("exp and tanh", () => {
  test.each([["-O2"], ["-O3 -march=native --fast-math"]])("are within 4 ulp with %s", (flags) =>
    inFolder(
      async (cwd) => {
        await python(INPUTS, cwd);
        expect(await ndc(["math.ndy", ...flags.split(" ")], { cwd })).toMatchObject({ stderr: "", exitCode: 0 });
        expect((await run("./math", [], { cwd })).exitCode).toBe(0);
        const errors = Object.entries(JSON.parse(await python(ERRORS, cwd)));
        expect(errors).toHaveLength(6);
        for (const [name, ulps] of errors) expect(ulps, name).toBeLessThan(4);
      },
      { "math.ndy": PROGRAM },
    ),
  );
});
