// Scalars and SIMD vectors in the llvm dialect.

import { attributeOf, denseAttr, opaqueAttr } from "../../../dialect/ir/attributes.ts";
import type { Value } from "../../../dialect/ir/graph.ts";
import {
  BOOL,
  bitWidth,
  expectType,
  functionType,
  I32,
  I64,
  isFloat,
  isUnsigned,
  laneType,
  type Type,
  vectorType,
} from "../../../dialect/ir/types.ts";
import { MAX_PIECES } from "../../../dialect/meaning/pieces.ts";
import { floatFormat } from "../../../dialect/meaning/scalar-types.ts";
import { constantOf, integerRange, normalize, type Scalar } from "../../../dialect/meaning/scalars.ts";
import { type Native, type ScalarOpName, scalarRows } from "../../../dialect/ops/scalars.ts";
import { FLOAT_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { systemAlias } from "./calls.ts";
import type { Emitter, Rule, Rules } from "./emitter.ts";

/** The letter of each register width in the names of glibc's vector functions. */
const VECTOR_ABI: Readonly<Record<number, string>> = { 128: "b", 256: "d", 512: "e" };

const mangled = (type: Type): string => (type.kind === "vector" ? `v${type.lanes}${type.element.text}` : type.text);

const instruction =
  (name: OpName): Rule =>
  (e, op, operands) => {
    const flags = attributeOf(op.attributes.fastmath, "foreign")?.text.replace("#arith", "#llvm");
    return e.value(
      name,
      operands,
      { predicate: op.attributes.predicate, fastmathFlags: flags ? opaqueAttr(flags) : undefined },
      e.layout.value(op.result.type),
    );
  };

const intrinsic =
  (name: string): Rule =>
  (e, _, operands) =>
    // These two ask whether a zero may give any result.
    e.callC(
      `llvm.${name}.${mangled(operands[0].type)}`,
      /^ct[lt]z$/.test(name) ? [...operands, e.number(0, BOOL)] : operands,
      operands[0].type,
    );

/** Declared as having no effects, with its vector twins named, so that a loop that calls it can still be vectorised. */
function callMath(e: Emitter, base: string, operands: readonly Value[]): Value {
  const { type } = operands[0];
  const { level, vectorMath, vectorBits } = e.unit.options;
  const name = base + floatFormat(type).suffix;
  const widths = level >= 2 && vectorMath ? [128, 256, 512].filter((bits) => bits <= vectorBits) : [];
  const variants = widths.map((bits) => {
    const vector = vectorType(type, bits / bitWidth(type));
    const shape = `N${vector.lanes}${"v".repeat(operands.length)}_${name}`;
    const twin = `_ZGV${VECTOR_ABI[bits]}${shape}`;
    e.unit.declare(
      twin,
      functionType(
        operands.map(() => vector),
        [vector],
      ),
    );
    e.unit.kept.add(twin);
    return `_ZGV_LLVM_${shape}(${twin})`;
  });
  const twins = variants.length > 0 ? [["vector-function-abi-variant", variants.join(",")]] : [];
  return e.callC(e.unit.exports.has(name) ? systemAlias(name) : name, operands, type, {
    passthrough: [["memory", "0"], "nounwind", "willreturn", ...twins],
  });
}

const mathFunction =
  (base: string): Rule =>
  (e, _, operands) => {
    const { type } = operands[0];
    if (type.kind !== "vector") return callMath(e, base, operands);
    let result = e.undefined(type);
    for (let lane = 0; lane < type.lanes; lane++) {
      const scalars = operands.map((operand) => e.value("llvm.extractelement", [operand, e.number(lane, I32)]));
      result = e.value("llvm.insertelement", [result, callMath(e, base, scalars), e.number(lane, I32)]);
    }
    return result;
  };

const resize =
  (extension: OpName): Rule =>
  (e, op, [value]) => {
    const type = e.layout.value(op.result.type);
    return type === value.type
      ? value
      : e.cast(bitWidth(type) < bitWidth(value.type) ? "llvm.trunc" : extension, value, type);
  };

/** LLVM has an intrinsic for this, but makes no vector code of it on x86. So from -O2 the float is limited first. */
const saturate: Rule = (e, op, [value]) => {
  const type = e.layout.value(op.result.type);
  const sign = isUnsigned(op.result.type) ? "u" : "s";
  if (e.unit.options.level < 2 || type.kind === "vector")
    return e.callC(`llvm.fpto${sign}i.sat.${mangled(type)}.${mangled(value.type)}`, [value], type);
  const [low, high] = integerRange(op.result.type);
  // The largest float that fits has as many of the top bits as it has digits.
  const lost = BigInt(Math.max(0, high.toString(2).length - floatFormat(value.type).digits));
  const [bottom, top] = [low, (high >> lost) << lost].map((bound) => e.number(Number(bound), value.type));
  const holds = (predicate: "ogt" | "olt" | "uno", a: Value, b: Value): Value =>
    e.value("llvm.fcmp", [a, b], { predicate: FLOAT_PREDICATES.indexOf(predicate) });
  const select = (condition: Value, a: Value, b: Value): Value => e.value("llvm.select", [condition, a, b]);
  const raised = select(holds("ogt", value, bottom), value, bottom);
  const limited = e.cast(`llvm.fpto${sign}i`, select(holds("olt", raised, top), raised, top), type);
  const whole = lost > 0n ? select(holds("ogt", value, top), e.number(normalize(high, type), type), limited) : limited;
  return sign === "s" ? select(holds("uno", value, value), e.number(0, type), whole) : whole;
};

const PMADDWD: Readonly<Record<number, string>> = {
  128: "llvm.x86.sse2.pmadd.wd",
  256: "llvm.x86.avx2.pmadd.wd",
  512: "llvm.x86.avx512.pmaddw.d.512",
};

/** LLVM finds the instruction in plain arithmetic too, but loses it once it has reordered a sum or moved a shuffle. */
function dotPairs(e: Emitter, factors: readonly Value[]): Value {
  const { lanes } = expectType(factors[0].type, "vector");
  const [type, bits, widest] = [vectorType(I32, lanes / 2), 16 * lanes, e.unit.options.dotPairsBits];
  const pick = (vectors: readonly Value[], length: number, start: number, step: number): Value =>
    e.value("llvm.shufflevector", vectors, {
      mask: denseAttr(
        I32,
        Array.from({ length }, (_, at) => start + at * step),
      ),
    });
  const halves = (second: number, step: number): Value[][] =>
    [0, second].map((start) => factors.map((factor) => pick([factor, factor], lanes / 2, start, step)));
  if (bits <= widest && bits in PMADDWD) return e.callC(PMADDWD[bits], factors, type);
  if (widest > 0 && bits % (2 * widest) === 0)
    return pick(
      halves(lanes / 2, 1).map((half) => dotPairs(e, half)),
      lanes / 2,
      0,
      1,
    );
  const products = halves(1, 2).map((half) =>
    e.value(
      "llvm.mul",
      half.map((value) => e.cast("llvm.sext", value, type)),
    ),
  );
  return e.value("llvm.add", products);
}

const withBits = (e: Emitter, value: Value, type: Type): Value =>
  value.type === type ? value : e.cast("llvm.bitcast", value, type);

const ruleFor = (native: Native): Rule =>
  "instruction" in native
    ? instruction(`llvm.${native.instruction}` as OpName)
    : "intrinsic" in native
      ? intrinsic(native.intrinsic)
      : mathFunction(native.library);

export const ARITHMETIC_RULES = {
  ...(Object.fromEntries(scalarRows().map(([name, { native }]) => [name, ruleFor(native)])) as Record<
    ScalarOpName,
    Rule
  >),
  "arith.constant": (e, { result, attributes }) => {
    const [type, value] = [e.layout.value(result.type), constantOf(result) as Scalar];
    if (type === result.type) return e.literal(attributes.value);
    const bits = attributeOf(attributes.value, "real")?.bits;
    return e.number(
      typeof value === "bigint" ? value : normalize(bits ?? floatFormat(result.type).toBits(value), type),
      type,
    );
  },
  "arith.bitcast": (e, op, [value]) => withBits(e, value, e.layout.value(op.result.type)),
  "arith.extf": (e, op, [value]) => e.cast("llvm.fpext", withBits(e, value, op.operands[0].type), op.result.type),
  "arith.truncf": (e, { result: { type } }, [value]) =>
    withBits(e, e.cast("llvm.fptrunc", value, type), e.layout.value(type)),
  "complex.create": (e, op, parts) => e.struct(e.layout.value(op.result.type), parts),
  "complex.re": (e, _, [whole]) => e.part(whole, 0),
  "complex.im": (e, _, [whole]) => e.part(whole, 1),
  "nadyaCore.shuffle": (e, op, vectors) =>
    e.value("llvm.shufflevector", vectors, { mask: denseAttr(I32, op.dense("mask")) }),
  "nadyaCore.dot_pairs": (e, _, factors) => dotPairs(e, factors),
  "nadyaCore.piece_start": (e, _, [piece, start, end]) => {
    const trips = e.value("llvm.sub", [e.callC("llvm.smax.i64", [start, end], I64), start]);
    const [length, longer] = (["llvm.udiv", "llvm.urem"] as const).map((name) =>
      e.value(name, [trips, e.number(MAX_PIECES)]),
    );
    return [start, e.value("llvm.mul", [piece, length]), e.callC("llvm.umin.i64", [piece, longer], I64)].reduce(
      (a, b) => e.value("llvm.add", [a, b]),
    );
  },
  "arith.index_cast": resize("llvm.sext"),
  "arith.index_castui": resize("llvm.zext"),
  "nadyaCore.reinterpret": (_, __, [value]) => value,
  "nadyaCore.saturate": saturate,
  "nadyaCore.broadcast": (e, _, [a, b]) => e.value("llvm.select", [e.compare("eq", a, e.number(1)), b, a]),
  "nadyaCore.splat": (e, op, [value]) => {
    const type = expectType(e.layout.value(op.result.type), "vector");
    const first = e.value("llvm.insertelement", [e.undefined(type), value, e.number(0, I32)]);
    return e.value("llvm.shufflevector", [first, first], { mask: denseAttr(I32, Array(type.lanes).fill(0)) });
  },
  "nadyaCore.sum_lanes": (e, _, [vector]) => {
    const lane = laneType(vector.type);
    if (!isFloat(lane)) return e.callC(`llvm.vector.reduce.add.${mangled(vector.type)}`, [vector], lane);
    const order = { fastmathFlags: e.unit.options.level >= 2 && opaqueAttr("#llvm.fastmath<reassoc>") };
    return e.callC(`llvm.vector.reduce.fadd.${mangled(vector.type)}`, [e.number(-0, lane), vector], lane, {}, order);
  },
} satisfies Rules;
