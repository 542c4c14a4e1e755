// Reads the integers of a nest as affine forms, and collects what must be true for those forms to be exact.

import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { BOOL, bitWidth, INDEX } from "../../../dialect/ir/types.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { INTEGER_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import { Affine, atLeast, below, equal, type Term, Variable } from "../../indices/affine.ts";
import { allOf, anyOf, type Condition, negation, truthOf } from "../../indices/conditions.ts";
import { implies } from "../../indices/facts.ts";
import type { Reading } from "../../indices/forms.ts";
import { formOf, MAX_CONSTANT } from "../../indices/forms.ts";
import { isSamePlace, type Place, placeOf } from "../../ownership/analysis/places.ts";

/** The nest is run as it was written if an integer from outside is larger than this. */
export const MAX_PARAMETER = MAX_CONSTANT;
const MAX_FORM = 2 ** 52;

/** An integer from outside, or the extent of a place. */
export interface Parameter {
  readonly value: Value;
  readonly axis?: number;
}

/** That `0 <= index < limit` wherever the facts hold. */
export interface Demand {
  readonly facts: readonly Affine[];
  readonly index: Affine;
  readonly limit: Affine;
}

/** The nest has something that the tree cannot express. */
export class Unliftable {
  constructor(
    readonly op: Operation,
    readonly reason: string,
  ) {}
}

export class IndexReader {
  readonly counters = new Map<Value, Variable>();
  readonly parameters = new Map<Variable, Parameter>();
  readonly demands: Demand[] = [];
  /** What is known where the reading stands. */
  facts: readonly Affine[] = [];
  private readonly named: { place: Place; axis?: number; variable: Variable }[] = [];

  constructor(
    private readonly isFixed: (value: Value) => boolean,
    private readonly isInside: (value: Value) => boolean,
  ) {}

  assuming<T>(more: readonly Affine[], read: () => T): T {
    const { facts } = this;
    this.facts = [...facts, ...more];
    const result = read();
    this.facts = facts;
    return result;
  }

  demand(index: Affine, limit: Term): void {
    this.demands.push({ facts: this.facts, index, limit: Affine.of(limit) });
  }

  /** Two reads of one unchanging place are one parameter. */
  parameter(value: Value, axis?: number): Affine {
    const isRead = value.definedBy("nadyaCore.copy") && this.isInside(value);
    const place = placeOf(isRead ? (value.op as Operation).operands[0] : value);
    let known = this.named.find((other) => other.axis === axis && isSamePlace(other.place, place));
    if (!known) {
      known = { place, axis, variable: new Variable(MAX_PARAMETER) };
      this.named.push(known);
      this.parameters.set(known.variable, { value, axis });
    }
    return Affine.of(known.variable);
  }

  private readonly reading: Reading = {
    named: (value, read) => {
      const counter = this.counters.get(value);
      if (counter) return Affine.of(counter);
      const { op } = value;
      if (op?.name === "nadyaCore.dim" && this.isInside(value) && this.isFixed(value))
        return this.parameter(
          op.operands[0].definedBy("nadyaCore.read")?.operands[0] ?? op.operands[0],
          op.integer("axis"),
        );
      // The count of a loop with a step is capped, and is never negative where it is used.
      const count = op?.name === "arith.minui" && (constantOf(op.operands[1]) ?? 0) > MAX_FORM && read(op.operands[0]);
      return count && this.demandInType(count, value, true) ? count : undefined;
    },
    opaque: (value) => (this.isFixed(value) && constantOf(value) === undefined ? this.parameter(value) : undefined),
    widens: (form, source, isUnsigned) => this.demandInType(form, source, isUnsigned),
    fits: (form) => form.limit <= MAX_FORM && [...form.terms.values()].every((factor) => Math.abs(factor) <= 2 ** 12),
  };

  /** Demands that a form does not wrap around in the type of its value. */
  private demandInType(form: Affine, { type }: Value, isUnsigned: boolean): true {
    const bits = bitWidth(type);
    if (bits < 64) this.demand(isUnsigned ? form : form.plus(2 ** (bits - 1)), 2 ** bits);
    else if (isUnsigned) this.demand(form, form.plus(1));
    return true;
  }

  /** Equal to the value, when that is read with or without a sign. */
  exact(value: Value, isUnsigned = false): Affine | undefined {
    const form = formOf(value, this.reading);
    if (form) this.demandInType(form, value, isUnsigned);
    return form;
  }

  /** The forms of which a value is the largest or the smallest. */
  bounds(value: Value, join: "arith.maxsi" | "arith.minsi"): Affine[] | undefined {
    const sides = value.definedBy(join)?.operands.map((side) => this.bounds(side, join));
    if (sides?.[0] && sides[1]) return [...sides[0], ...sides[1]];
    const form = this.exact(value);
    return form && [form];
  }

  /** The upper bounds of a loop. One from 0 may end at `count if it runs, and else 0`, as one with a step does. */
  upperBounds(start: Value, end: Value): Affine[] | undefined {
    const [test, count, otherwise] = end.definedBy("arith.select")?.operands ?? [];
    const runs = test && constantOf(start) === 0n && constantOf(otherwise) === 0n && this.condition(test);
    const form = runs instanceof Affine && this.assuming([runs], () => this.exact(count));
    return form && implies([form.minus(1)], runs as Affine) ? [form] : this.bounds(end, "arith.minsi");
  }

  /** A boolean that only compares indices. */
  condition(value: Value, depth = 0): Condition | undefined {
    const known = constantOf(value);
    if (known !== undefined) return known ? allOf([]) : anyOf([]);
    const { op } = value;
    if (!op || depth > 8) return undefined;
    if (op.name === "arith.cmpi" && op.operands[0].type !== BOOL) return this.comparison(op);
    const inputs =
      op.name === "scf.if" && op.results.length === 1
        ? [op.operands[0], ...op.blocks.map(({ terminator }) => terminator.operands[0])]
        : op.operands;
    if (!/^(scf\.if|arith\.(andi|ori|xori|select))$/.test(op.name) || (op.name === "scf.if" && inputs.length < 3))
      return undefined;
    const parts = inputs.map((input) => this.condition(input, depth + 1));
    if (parts.includes(undefined)) return undefined;
    const [a, b, c] = parts as Condition[];
    if (op.name === "arith.andi") return allOf([a, b]);
    if (op.name === "arith.ori") return anyOf([a, b]);
    const [whenTrue, whenFalse] = op.name === "arith.xori" ? [negation(b), b] : [b, c];
    if (truthOf(whenTrue)) return anyOf([a, whenFalse]);
    return anyOf([allOf([a, whenTrue]), allOf([negation(a), whenFalse])]);
  }

  private comparison(op: Operation): Condition | undefined {
    const predicate = INTEGER_PREDICATES[op.integer("predicate")];
    // A comparison of data stays one: only counters are worth facts.
    if (!op.operands.some((side) => side.type === INDEX || !this.isFixed(side))) return undefined;
    const count = this.demands.length;
    const [a, b] = op.operands.map((side) => this.exact(side, predicate[0] === "u"));
    if (!a || !b) {
      this.demands.length = count;
      return undefined;
    }
    const forms = { lt: below(a, b), le: atLeast(b, a), gt: below(b, a), ge: atLeast(a, b) };
    if (predicate === "eq" || predicate === "ne")
      return predicate === "eq" ? allOf(equal(a, b)) : anyOf([forms.lt, forms.gt]);
    return forms[predicate.slice(1) as keyof typeof forms];
  }
}
