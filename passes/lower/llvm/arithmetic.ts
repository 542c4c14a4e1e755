// Scalars and SIMD vectors in the llvm dialect.

import { attributeOf, denseAttr, opaqueAttr } from "../../../dialect/attributes.ts";
import type { Value } from "../../../dialect/ir.ts";
import { FLOAT_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { MAX_PIECES } from "../../../dialect/pieces.ts";
import { constantOf, integerRange, normalize, type Scalar } from "../../../dialect/scalars.ts";
import {
  bitWidth,
  expectType,
  F32,
  functionType,
  I32,
  I64,
  INDEX,
  isFloat,
  isUnsigned,
  laneType,
  type Type,
  vectorType,
} from "../../../dialect/types.ts";
import { systemAlias } from "./calls.ts";
import type { Emitter, Rule, Rules } from "./emitter.ts";

const INSTRUCTIONS: Partial<Record<OpName, OpName>> = {
  ...{ "arith.addi": "llvm.add", "arith.subi": "llvm.sub", "arith.muli": "llvm.mul" },
  ...{ "arith.divsi": "llvm.sdiv", "arith.divui": "llvm.udiv", "arith.remsi": "llvm.srem", "arith.remui": "llvm.urem" },
  ...{ "arith.andi": "llvm.and", "arith.ori": "llvm.or", "arith.xori": "llvm.xor" },
  ...{ "arith.shli": "llvm.shl", "arith.shrsi": "llvm.ashr", "arith.shrui": "llvm.lshr" },
  ...{ "arith.addf": "llvm.fadd", "arith.subf": "llvm.fsub", "arith.mulf": "llvm.fmul", "arith.divf": "llvm.fdiv" },
  ...{ "arith.remf": "llvm.frem", "arith.negf": "llvm.fneg" },
  ...{ "arith.cmpi": "llvm.icmp", "arith.cmpf": "llvm.fcmp", "arith.select": "llvm.select" },
  ...{ "arith.extsi": "llvm.sext", "arith.extui": "llvm.zext", "arith.trunci": "llvm.trunc" },
  ...{ "arith.sitofp": "llvm.sitofp", "arith.uitofp": "llvm.uitofp", "arith.bitcast": "llvm.bitcast" },
  ...{ "arith.extf": "llvm.fpext", "arith.truncf": "llvm.fptrunc" },
};

const INTRINSICS: Partial<Record<OpName, string>> = {
  ...{ "arith.minsi": "smin", "arith.maxsi": "smax", "arith.minui": "umin", "arith.maxui": "umax" },
  ...{ "arith.minimumf": "minimum", "arith.maximumf": "maximum", "math.absf": "fabs", "math.sqrt": "sqrt" },
  ...{ "math.floor": "floor", "math.ceil": "ceil", "math.roundeven": "rint", "math.fma": "fma" },
};

const C_FUNCTIONS: Partial<Record<OpName, string>> = {
  ...{ "math.exp": "exp", "math.log": "log", "math.log1p": "log1p", "math.sin": "sin", "math.cos": "cos" },
  ...{ "math.tanh": "tanh", "math.erf": "erf", "math.atan2": "atan2", "math.powf": "pow" },
};

/** The letter of each register width in the names of glibc's vector functions. */
const VECTOR_ABI: Readonly<Record<number, string>> = { 128: "b", 256: "d", 512: "e" };

const mangled = (type: Type): string => (type.kind === "vector" ? `v${type.lanes}${type.element.text}` : type.text);

const instruction =
  (name: OpName): Rule =>
  (e, op, operands) => {
    const flags = attributeOf(op.attributes.fastmath, "opaque")?.text.replace("#arith", "#llvm");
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
    e.callC(`llvm.${name}.${mangled(operands[0].type)}`, operands, operands[0].type);

/** Declared as having no effects, with its vector twins named, so that a loop that calls it can still be vectorised. */
function callMath(e: Emitter, base: string, operands: readonly Value[]): Value {
  const { type } = operands[0];
  const { level, vectorMath, vectorBits } = e.unit.options;
  const name = type === F32 ? `${base}f` : base;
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
  const lost = BigInt(Math.max(0, high.toString(2).length - (value.type === F32 ? 24 : 53)));
  const [bottom, top] = [low, (high >> lost) << lost].map((bound) => e.number(Number(bound), value.type));
  const holds = (predicate: "ogt" | "olt" | "uno", a: Value, b: Value): Value =>
    e.value("llvm.fcmp", [a, b], { predicate: FLOAT_PREDICATES.indexOf(predicate) });
  const select = (condition: Value, a: Value, b: Value): Value => e.value("llvm.select", [condition, a, b]);
  const raised = select(holds("ogt", value, bottom), value, bottom);
  const limited = e.cast(`llvm.fpto${sign}i`, select(holds("olt", raised, top), raised, top), type);
  const whole = lost > 0n ? select(holds("ogt", value, top), e.number(normalize(high, type), type), limited) : limited;
  return sign === "s" ? select(holds("uno", value, value), e.number(0, type), whole) : whole;
};

const rulesFrom = <T>(table: Partial<Record<OpName, T>>, rule: (entry: T) => Rule): Rules =>
  Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, rule(entry)]));

export const ARITHMETIC_RULES: Rules = {
  ...rulesFrom(INSTRUCTIONS, instruction),
  ...rulesFrom(INTRINSICS, intrinsic),
  ...rulesFrom(C_FUNCTIONS, mathFunction),
  "arith.constant": (e, op) =>
    op.result.type === INDEX ? e.number(constantOf(op.result) as Scalar) : e.literal(op.attributes.value),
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
};
