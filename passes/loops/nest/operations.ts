// What the loop optimiser knows of each arithmetic op.

import { attributeOf } from "../../../dialect/ir/attributes.ts";
import { bitWidth, isFloat } from "../../../dialect/ir/types.ts";
import { SCALAR_ROWS, type ScalarOpName } from "../../../dialect/ops/scalars.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import type { Assignment, Computation, Formula } from "./tree.ts";

const isFromLibrary = (name: OpName): boolean =>
  name in SCALAR_ROWS && "library" in SCALAR_ROWS[name as ScalarOpName].native;

const isDivision = (name: OpName): boolean => /^arith\.(div|rem)|^math\.sqrt$/.test(name);

export const isCostly = (name: OpName): boolean => isDivision(name) || isFromLibrary(name);

/** LLVM calls the C library's vector functions, but only from a loop that it vectorises itself. */
export const hasVectorForm = ({ name }: Computation): boolean => !isFromLibrary(name) && name !== "arith.remf";

/** In cycles: how often one can start, and how long it takes. */
export function timingOf({ name, type }: Computation): { readonly interval: number; readonly latency: number } {
  if (isFromLibrary(name)) return { interval: 20, latency: 40 };
  if (isDivision(name)) return { interval: 5, latency: 14 };
  if (name === "nadyaCore.reinterpret") return { interval: 0, latency: 0 };
  return { interval: 0.25, latency: isFloat(type) ? 4.5 : 1 };
}

/** The number that an op leaves the other operand alone with, if a chain of it may be put in any order. */
export function identityOf({ name, type, attributes }: Computation): number | bigint | undefined {
  if (isFloat(type)) {
    const mayReorder = attributeOf(attributes.fastmath, "foreign")?.text.includes("reassoc");
    return mayReorder ? ({ "arith.addf": -0, "arith.mulf": 1 } as Partial<Record<OpName, number>>)[name] : undefined;
  }
  const half = 1n << BigInt(bitWidth(type) - 1);
  const identities: Partial<Record<OpName, bigint>> = {
    "arith.addi": 0n,
    "arith.muli": 1n,
    "arith.ori": 0n,
    "arith.xori": 0n,
    "arith.andi": -1n,
    "arith.maxsi": -half,
    "arith.minsi": half - 1n,
    "arith.maxui": 0n,
    "arith.minui": -1n,
  };
  return identities[name];
}

/** For `x <- x + term` and its kin, where the terms may be put in any order. */
export function asReduction({
  target,
  value,
}: Assignment): { op: Computation; term: Formula; identity: number | bigint } | undefined {
  if (value.kind !== "op") return undefined;
  const isTarget = (side: Formula): boolean => side.kind === "cell" && side.key === target.key;
  const [left, right] = value.operands;
  // `x - term` adds `-term`.
  const negation = SUBTRACTIONS[value.name];
  const op = negation ? { ...value, name: negation } : value;
  const identity = identityOf(op);
  if (identity === undefined || !(isTarget(left) || (isTarget(right) && !negation))) return undefined;
  return { op, term: isTarget(left) ? right : left, identity };
}

const SUBTRACTIONS: Partial<Record<OpName, OpName>> = { "arith.subf": "arith.addf", "arith.subi": "arith.addi" };
