// expand-math: writes `exp`, `tanh`, `min` and `max` out as plain arithmetic, which makes better vector code.
//
//   %y = math.exp %x   =>   %n = round(%x / ln 2);  %r = %x - %n * ln 2;  %y = 2^%n * (1 + polynomial(%r))
//
// A call, even of a vector function, makes the loop around it save every register. Legal because the language lets
// `exp` and `tanh` be 4 ulp off. Outside tensor loops and SIMD code they stay calls, since the C library's tables
// answer sooner.

import { convert } from "../../dialect/expansions/scalars.ts";
import { opaqueAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { compareFloats } from "../../dialect/ir/rewrite.ts";
import { bitWidth, F32, intType, laneType, shapedLike, type Type, widened } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import { placeOf } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";

interface Format {
  readonly mantissaBits: number;
  readonly bias: number;
  /** Two terms, the first so short that its product with an exponent is exact. */
  readonly ln2: readonly [number, number];
  /** A Chebyshev fit of `(exp(r) - 1 - r) / r²` for `|r| ≤ ln 2 / 2`, from the constant term up. */
  readonly series: readonly number[];
  /** Past these, `exp` is 0 or infinite, and `tanh` is 1. */
  readonly expLimit: number;
  readonly tanhLimit: number;
}

const SINGLE: Format = {
  mantissaBits: 23,
  bias: 127,
  ln2: [0.693115234375, 3.1946184945309415e-5],
  series: [0.5, 0.166665763, 0.0416665524, 0.00836323295, 0.00139262504],
  expLimit: 110,
  tanhLimit: 10,
};

const DOUBLE: Format = {
  mantissaBits: 52,
  bias: 1023,
  ln2: [2977044472 / 2 ** 32, -4.2009150726810846e-11],
  series: [
    0.5000000000000001, 0.16666666666666669, 0.041666666666623824, 0.008333333333330039, 0.0013888888917367081,
    0.00019841269863171557, 2.4801521057868204e-5, 2.7557268276905696e-6, 2.7620201591031547e-7, 2.5100472505694996e-8,
  ],
  expLimit: 750,
  tanhLimit: 20,
};

const MAY_FUSE = { fastmath: opaqueAttr("#arith.fastmath<contract>") };
const METHODS: Partial<Record<OpName, "exp" | "tanh" | "min" | "max">> = {
  "math.exp": "exp",
  "math.tanh": "tanh",
  "arith.minimumf": "min",
  "arith.maximumf": "max",
};

export const expandMath: Pass = {
  name: "expand-math",
  summary: "Writes exp, tanh, min and max out as plain arithmetic.",
  run: eachFunction((func, { module }) => {
    for (const op of opsWithin(func)) {
      const method = METHODS[op.name];
      if (!method || !gains(op)) continue;
      const builder = Builder.before(module, op);
      const [x, y] = op.operands.map((operand) => convert(builder, operand, widened(operand.type)));
      op.replaceWith(convert(builder, new Expansion(builder, x.type)[method](x, y), op.result.type));
    }
  }),
};

function gains(op: Operation): boolean {
  // LLVM has a short form of its own for `max(x, 0.0)`, and must recognise `best <- max(best, x)` as a reduction.
  if (op.operands.some((operand) => constantOf(operand) !== undefined)) return false;
  if (op.parent?.name === "tensor.generate" || op.result.type.kind === "vector") return true;
  // A `max` among the operands is still there only if it was passed over, as one of a variable is.
  const mayAccumulate = ({ op: source }: Value): boolean =>
    source?.name === op.name ||
    (source?.name === "nadyaCore.copy" && !placeOf(source.operands[0]).path.some(({ kind }) => kind === "element"));
  return op.operands.length === 2 && !op.operands.some(mayAccumulate);
}

class Expansion {
  private readonly format: Format;
  private readonly integers: Type;

  constructor(
    private readonly builder: Builder,
    private readonly floats: Type,
  ) {
    this.format = laneType(floats) === F32 ? SINGLE : DOUBLE;
    this.integers = shapedLike(floats, intType(bitWidth(floats)));
  }

  exp(x: Value): Value {
    const { expLimit, bias } = this.format;
    const limited = this.pick("olt", this.uniform(expLimit), this.pick("ogt", this.uniform(-expLimit), x));
    // 2^n is applied in two halves, so that a result may round to a subnormal number or overflow.
    const { exponent, excess } = this.split(limited, 2 * bias);
    const half = this.onBits("arith.shrui", exponent, 1);
    const first = this.powerOfTwo(half);
    return this.multiply(
      this.multiplyAdd(excess, first, first),
      this.powerOfTwo(this.onBits("arith.subi", exponent, half)),
    );
  }

  /** `e / (e + 2)`, where `e = exp(2|x|) - 1` is found without subtracting near numbers. */
  tanh(x: Value): Value {
    const magnitude = this.builder.value("math.absf", [x]);
    const limited = this.pick("olt", this.uniform(this.format.tanhLimit), magnitude);
    const { exponent, excess } = this.split(this.add(limited, limited), this.format.bias);
    const scale = this.powerOfTwo(exponent);
    const e = this.multiplyAdd(excess, scale, this.add(scale, -1));
    const ratio = this.builder.value("arith.divf", [e, this.add(e, 2)]);
    const sign = this.onBits("arith.xori", this.bitsOf(x), this.bitsOf(magnitude));
    return this.floatOf(this.onBits("arith.ori", this.bitsOf(ratio), sign));
  }

  /** The two ways round differ only for NaN and for zeros, and their bits together give the NaN or the `-0`. */
  min(x: Value, y: Value): Value {
    return this.floatOf(this.onBits("arith.ori", ...this.bothWays("olt", x, y)));
  }

  /** As `min`. Taking the bits that differ away again turns a `-0` into `0`, and keeps a NaN. */
  max(x: Value, y: Value): Value {
    const picks = this.bothWays("ogt", x, y);
    const [either, differing] = (["arith.ori", "arith.xori"] as const).map((name) =>
      this.floatOf(this.onBits(name, ...picks)),
    );
    return this.builder.value("arith.subf", [either, differing]);
  }

  private bothWays(wins: "olt" | "ogt", x: Value, y: Value): [Value, Value] {
    return [this.bitsOf(this.pick(wins, x, y)), this.bitsOf(this.pick(wins, y, x))];
  }

  /** One instruction on x86. It gives `y` if either is NaN. */
  private pick(wins: "olt" | "ogt", x: Value, y: Value): Value {
    return this.builder.value("arith.select", [compareFloats(this.builder, wins, x, y), x, y]);
  }

  /** `exp(x)` as `2^n * (1 + excess)`. The low bits of `exponent` hold `n + offset`. */
  private split(x: Value, offset: number): { exponent: Value; excess: Value } {
    const { mantissaBits, ln2, series } = this.format;
    // A sum this large has no bits for a fraction, so adding it rounds.
    const shifter = 1.5 * 2 ** mantissaBits + offset;
    const shifted = this.multiplyAdd(x, Math.LOG2E, shifter);
    const n = this.add(shifted, -shifter);
    const r = this.multiplyAdd(n, -ln2[1], this.multiplyAdd(n, -ln2[0], x));
    const square = this.multiply(r, r);
    // The even and the odd terms are two chains, which run side by side.
    const [even, odd] = [0, 1].map((parity) =>
      series
        .filter((_, power) => power % 2 === parity)
        .map((term) => this.uniform(term))
        .reduceRight((sum, term) => this.multiplyAdd(sum, square, term)),
    );
    return { exponent: this.bitsOf(shifted), excess: this.multiplyAdd(this.multiplyAdd(odd, r, even), square, r) };
  }

  private powerOfTwo(biased: Value): Value {
    return this.floatOf(this.onBits("arith.shli", biased, this.format.mantissaBits));
  }

  private multiplyAdd(a: Value, b: Value | number, c: Value | number): Value {
    return this.add(this.multiply(a, b), c);
  }

  private add(a: Value, b: Value | number): Value {
    return this.builder.value("arith.addf", [a, this.uniform(b)], MAY_FUSE);
  }

  private multiply(a: Value, b: Value | number): Value {
    return this.builder.value("arith.mulf", [a, this.uniform(b)], MAY_FUSE);
  }

  private onBits(name: OpName, a: Value, b: Value | number): Value {
    return this.builder.value(name, [a, this.uniform(b, this.integers)]);
  }

  private bitsOf(x: Value): Value {
    return this.builder.value("arith.bitcast", [x], undefined, this.integers);
  }

  private floatOf(bits: Value): Value {
    return this.builder.value("arith.bitcast", [bits], undefined, this.floats);
  }

  private uniform(value: Value | number, type = this.floats): Value {
    return typeof value === "number" ? this.builder.uniform(value, type) : value;
  }
}
