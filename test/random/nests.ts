// Random nests of counted loops, and the check that every way of running one gives the same bits and panics.
import fc from "fast-check";
import { describeTarget } from "../../tools/native/session.ts";
import { compile, compileOrThrow, executable, runBytes } from "../support/programs.ts";
import { Dice } from "./dice.ts";
import { startInterpreted } from "./ways.ts";

export const CHANGES = ["split", "distributed", "interchanged", "jammed", "vectorised", "packed", "fused"];

/** How far the extents exceed the sizes, so that small offsets are in bounds. */
const MARGIN = 3;

/** Writes statements over the matrices `a`, `b` and `c`, the vector `v`, and the sizes `n` and `m`. */
class Writer {
  names = 0;

  constructor(
    private readonly dice,
    private readonly type,
    private readonly isWild,
  ) {}

  index(counter) {
    if (!counter || this.dice.chance(0.03)) return this.dice.pick(["0", "1"]);
    if (this.isWild && this.dice.chance(0.15)) return `${counter} ${this.dice.pick(["- 1", "+ 5", "* 2"])}`;
    return this.dice.chance(0.2) ? `${counter} + ${1 + this.dice.below(2)}` : counter;
  }

  element(tensors, counters) {
    const rest = [...counters];
    const take = () => this.index(rest.splice(this.dice.below(Math.max(rest.length, 1)), 1)[0] ?? counters[0]);
    const name = this.dice.pick(tensors);
    return name === "v" ? `v[${take()}]` : `${name}[${take()}, ${take()}]`;
  }

  value(counters, scalars, depth = 1) {
    const { dice } = this;
    if (depth === 0)
      return scalars.length > 0 && dice.chance(0.25) ? dice.pick(scalars) : this.element("aabbbcv", counters);
    const [x, y] = [0, 1].map(() => this.value(counters, scalars, dice.chance(0.2) ? depth : 0));
    return dice.pick([`${x} * ${y}`, `${x} * ${y}`, `(${x} + ${y})`, `(${x} - ${y})`, `min(${x}, ${y})`]);
  }

  range(counters) {
    const { dice } = this;
    const size = dice.pick(["n", "m"]);
    const outer = counters.length > 0 ? dice.pick(counters) : "1i";
    const others = [
      `1 to ${size}`,
      `0 to ${outer}`,
      `${outer} + 1 to ${size}`,
      `max(${outer} - 3, 0i) to min(${outer} + 4, ${size})`,
      `${size} - 1 to -1 step -1`,
      `0 to ${size} step ${2 + dice.below(2)}`,
    ];
    // A short fourth loop keeps the interpreter's work modest.
    return counters.length === 3 ? "0i to 2i" : dice.chance(0.6) ? `0 to ${size}` : dice.pick(others);
  }

  loop(counters, body) {
    const name = `i${this.names++}`;
    const range = this.range(counters);
    const inner = body([...counters, name]);
    if (!this.dice.chance(0.1) || !/^[01] to [nm]$/.test(range)) return `for(${name} from ${range}) {\n${inner}\n}`;
    const narrow = range.replace(/[nm]/, "cast<i32>($&)");
    return `for(${name}s from ${narrow}) {\nlet ${name} = cast<index>(${name}s)\n${inner}\n}`;
  }

  guarded(counters, statement) {
    const { dice } = this;
    if (!dice.chance(0.12)) return statement;
    const test = dice.chance(0.6)
      ? `${dice.pick(counters)} ${dice.pick(["<", ">=", "!=", "=="])} ${dice.pick([...counters, "2", "m - 2"])}`
      : `${this.element("abc", counters)} < ${this.element("abv", counters)}`;
    return `if(${test}) { ${dice.chance(0.15) ? dice.pick(["break", "continue"]) : statement} }`;
  }

  store(counters, scalars, target = this.element("ccccav", counters)) {
    return this.guarded(counters, `${target} ${this.dice.pick(["+=", "-=", "<-"])} ${this.value(counters, scalars)}`);
  }

  reduction(counters, scalars) {
    const target = this.element("ccccav", counters);
    if (this.dice.chance(0.4))
      return this.loop(counters, (inner) => this.guarded(inner, `${target} += ${this.value(inner, scalars)}`));
    const sum = `s${this.names++}`;
    const start = this.dice.pick([target, `cast<${this.type}>(0)`]);
    const loop = this.loop(counters, (inner) => this.store(inner, scalars, sum));
    return `let mut ${sum} = ${start}\n${loop}\n${target} <- ${sum}`;
  }

  nest(counters, scalars, depth) {
    const { dice } = this;
    if (depth === 0) return this.store(counters, scalars);
    if (depth === 1 && counters.length > 0 && dice.chance(0.55)) return this.reduction(counters, scalars);
    return this.loop(counters, (inner) => {
      const lines = [];
      const known = [...scalars];
      if (dice.chance(0.2)) {
        known.push(`t${this.names++}`);
        lines.push(`let ${known.at(-1)} = ${this.value(inner, scalars)}`);
      }
      if (dice.chance(0.2)) lines.push(this.store(inner, known));
      lines.push(this.nest(inner, known, depth - 1));
      if (dice.chance(0.3)) lines.push(this.nest(inner, known, dice.below(depth)));
      return lines.join("\n");
    });
  }

  /** Sweeps in a time loop, each of which reads what another has written a few rows away. */
  sweeps() {
    const { dice } = this;
    const near = (name) =>
      `${name}[${["i", "j"].map((axis) => axis + dice.pick(["", "", " - 1", " + 1", " + 2"])).join(", ")}]`;
    const sweep = () => {
      const target = dice.pick("aac");
      const source = () => near(dice.chance(0.1) ? target : dice.pick([..."abc"].filter((name) => name !== target)));
      const update = this.guarded(
        ["i", "j"],
        `${target}[i, j] ${dice.pick(["-=", "<-"])} min(${source()}, ${source()}) - ${source()}`,
      );
      return `for(i from ${dice.pick([1, 2])} to ${dice.pick(["n", "n - 1"])}) {\nfor(j from 1 to m) { ${update} }\n}`;
    };
    return `for(t from 0 to 2) {\n${Array.from({ length: 2 + dice.below(2) }, sweep).join("\n")}\n}`;
  }

  /** A triangular update of a matrix from its own rows and columns, as in a solver or a table of subproblems. */
  inPlace() {
    const { dice } = this;
    const rows = dice.pick(["0 to n", "0 to n", "n - 1 to -1 step -1"]);
    const columns = dice.pick(["0 to i", "i + 1 to n", "0 to m", "i to n", "m - 1 to -1 step -1"]);
    const terms = dice.pick(["0 to j", "0 to i", "i + 1 to j", "i + 1 to n", "0 to m", "0 to min(i, j)"]);
    const [x, y] = [
      dice.pick(["c[i, k]", "c[i, k]", "b[i, k]"]),
      dice.pick(["c[k, j]", "c[k + 1, j]", "c[j, k]", "b[k, j]", "b[j, k]"]),
    ];
    const update = dice.pick([`c[i, j] -= ${x} * ${y}`, `c[i, j] <- max(c[i, j], ${x} + ${y})`]);
    if (dice.chance(0.2))
      return `for(k from 0 to n) {\nfor(i from ${rows}) {\nfor(j from ${columns}) { ${update} }\n}\n}`;
    const around = () =>
      dice.chance(0.4)
        ? dice.pick(["c[i, j] += c[i + 1, j]", "c[i, j] *= b[j, j]", "c[j, i] <- c[i, j]", "c[i, j + 1] += c[i, j]"])
        : "";
    return `for(i from ${rows}) {\nfor(j from ${columns}) {\n${around()}\nfor(k from ${terms}) { ${update} }\n${around()}\n}\n}`;
  }

  /** Only `c` is written, and always in the row of the parallel counter. */
  parallel() {
    const update = (row) => (inner) => `c[p, ${row[1]}] += ${this.value(inner, []).replaceAll("c[", "b[")}`;
    return `attr[Parallel] for(p from 0 to n) {\n${this.loop(["p"], (row) => this.loop(row, update(row)))}\n}`;
  }
}

/** The functions of one nest, with `#` for its number in a program. */
function randomNest(dice) {
  const type = dice.pick(["f64", "f64", "f64", "f32", "f32", "i32", "i64", "u8"]);
  const depth = dice.pick([1, 2, 2, 2, 3, 3, 3, 3, 4]);
  const size = () => (dice.chance(0.15) ? dice.below(6) : 9 + dice.below([37, 37, 20, 10][depth - 1]));
  const [n, m] = [size(), size()];
  const writer = new Writer(dice, type, dice.chance(0.1));
  const isParallel = depth === 3 && dice.chance(0.12);
  const shape = isParallel
    ? "parallel"
    : depth === 3 && dice.chance(0.35)
      ? "inPlace"
      : depth === 2 && dice.chance(0.2)
        ? "sweeps"
        : "nest";
  const body = writer[shape]([], [], depth);
  const extra = dice.chance(0.6) ? " + len(args()) - 1" : "";
  const inStruct = !isParallel && dice.chance(0.2);
  const fields = [..."abcv"].map((name) => `${name} : tensor<${type}, ${name === "v" ? 1 : 2}>`);
  const placed = (text) => (inStruct ? text.replace(/\b[abcv](?=[[,)])/g, "g.$&") : text);
  const parameters = inStruct ? "mut& g : Grids#" : fields.map((field) => `mut& ${field}`).join(", ");
  const values = [...[13, 29, 47].map((salt) => `matrix</${type}/>(e, ${salt})`), `vector</${type}/>(e)`];
  return `${inStruct ? `type Grids#\n  public\n${fields.map((field) => `    ${field}\n`).join("")}` : ""}
fun nest#(n : index, m : index, ${parameters}) {
${placed(body)}
}
fun run#() {
let n, m = ${n}i${extra}, ${m}i${extra}
let e = max(n, m) + ${MARGIN}
${inStruct ? `let mut g = Grids#(${values.join(", ")})` : `let mut a, mut b, mut c, mut v = ${values.join(", ")}`}
print(n)
nest#(n, m, ${inStruct ? "&mut g" : "&mut a, &mut b, &mut c, &mut v"})
print(checksum</${type}/>(${placed("&a, &c, &v)")})
}
`;
}

/** Scaling by powers of two is exact, so every bit of a finite float reaches the checksum. */
const PRELUDE = `template </T/>
fun entry(key : index) -> T {
  let isFloat = cast<T>(0.5) != cast<T>(0)
  cast<T>(key % 101 - 50) / cast<T>(if(isFloat) { 307 } else { 1 })
}
template </T/>
fun matrix(e : index, salt : index) -> tensor<T, 2> { tensor((e, e), lambda(i, j) { entry</T/>(i * salt + j * j * 7 + j) }) }
template </T/>
fun vector(e : index) -> tensor<T, 1> { tensor((e,), lambda(i) { entry</T/>(i * 37) }) }
fun bitsOf(mut x : f64) -> i64 {
  let mut shifts = 0i64
  while(abs(x) > 256.0 && abs(x) < INF) { x /= 256.0; shifts += 1 }
  while(abs(x) < 1.0 && x != 0.0) { x *= 256.0; shifts -= 1 }
  cast<i64>(x * 4503599627370496.0) + cast<i64>(1.0 / x) + shifts
}
template </T/>
fun checksum(&a : tensor<T, 2>, &c : tensor<T, 2>, &v : tensor<T, 1>) -> i64 {
  let e = len(v)
  let mut h = 0i64
  for(k from 0 to (2 * e + 1) * e) {
    let i, j = k / e, k % e
    let x = if(i < e) { a[i, j] } else { if(i < 2 * e) { c[i - e, j] } else { v[j] } }
    h <- h * 1000003 + bitsOf(cast<f64>(x)) + 2 * cast<i64>(x)
  }
  h
}
`;

/** The argument picks the nest, so that a panic hides no other. */
export const programOf = (nests) =>
  PRELUDE + nests.map((nest, k) => `${nest.replaceAll("#", k)}if(args()[0] == "${k}") { run${k}() }\n`).join("");

export function randomNests(seed, count) {
  const [stream] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed, numRuns: 1 });
  const dice = new Dice({ nextInt: (low, high) => low + (stream.next().value % (high - low + 1)) });
  return Array.from({ length: count }, () => randomNest(dice));
}

const interpreted = (options) => (text) => {
  const module = compileOrThrow(text, { ...options, until: "interpretable" });
  return (k) => startInterpreted(module, [k]);
};

const native = (options) => async (text) => {
  const bytes = await executable(text, { ...options, verifyEach: false });
  return (k) => runBytes(bytes, [String(k)], { env: { OMP_NUM_THREADS: "2" }, timeout: 30_000 });
};

/** Narrow vectors make tiles of small sizes, so they come twice. */
const WIDTHS = [128, 256, 128, 512];

const waysFor = (bits) => [
  [`interpreted with ${bits} bits`, interpreted({ level: 3, vectorBits: bits })],
  ["-O0", native({})],
  ["-O3 -march=native", native({ level: 3, cpu: "native" })],
];

/** For each nest that fails, a program of that nest alone. */
export async function failuresOf(nests, seed = 0) {
  const text = programOf(nests);
  const reference = interpreted({ verifyEach: false })(text);
  const expected = nests.map((_, k) => JSON.stringify(reference(k)));
  const faults = new Map();
  for (const [name, build] of waysFor(WIDTHS[seed % WIDTHS.length])) {
    try {
      const start = await build(text);
      for (const k of nests.keys()) {
        const actual = JSON.stringify(await start(k));
        if (actual !== expected[k]) faults.set(k, `${name} gives ${actual}, not ${expected[k]}`);
      }
    } catch (error) {
      const half = nests.length >> 1;
      if (half > 0)
        return [...(await failuresOf(nests.slice(0, half), seed)), ...(await failuresOf(nests.slice(half), seed))];
      faults.set(0, `${name} throws ${String(error).split("\n")[0]}`);
    }
  }
  return [...faults].map(([k, fault]) => {
    const program = programOf([nests[k]]);
    const guilty =
      / gives /.test(fault) && guiltyPass(program, { level: 3, vectorBits: WIDTHS[seed % WIDTHS.length] }, [0]);
    return `// With the argument 0, ${fault}\n${guilty ? `// It first differs after ${guilty.pass}.\n` : ""}${program}`;
  });
}

/** Adds to `counts` the number of nests in which each transformation fires. */
export async function countChanges(nests, counts = {}) {
  const options = { ...(await describeTarget({ cpu: "native" })), level: 3, remarks: true, verifyEach: false };
  const text = programOf(nests);
  const lines = text.split("\n");
  const { diagnostics } = compile(text, { ...options, until: "interpretable" });
  const owner = ({ loc }) => lines.slice(0, loc.line).findLast((line) => line.startsWith("fun "));
  for (const change of CHANGES) {
    const remarks = diagnostics.filter(({ code, message }) => code === "loop" && message.includes(change));
    const owners = new Set(remarks.map(owner).filter((line) => line?.startsWith("fun nest")));
    counts[change] = (counts[change] ?? 0) + owners.size;
  }
  return counts;
}
