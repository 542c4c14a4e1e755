// Builds the values of indices, conditions and vectors for a nest, each once in a region.

import { type Attributes, denseAttr, toAttributes } from "../../../dialect/ir/attributes.ts";
import { Builder } from "../../../dialect/ir/builder.ts";
import { isDefinedIn, type Operation, type Value } from "../../../dialect/ir/graph.ts";
import { Cloner } from "../../../dialect/ir/rewrite.ts";
import {
  BOOL,
  expectType,
  I32,
  INDEX,
  isFloat,
  shapedLike,
  signless,
  type Type,
  vectorType,
} from "../../../dialect/ir/types.ts";
import { INTEGER_PREDICATES } from "../../../dialect/ops/syntaxes.ts";
import type { OpName } from "../../../dialect/ops/table.ts";
import { Affine, type Variable } from "../../indices/affine.ts";
import type { Condition } from "../../indices/conditions.ts";
import type { Nest } from "./lift.ts";
import type { Parameter } from "./read-indices.ts";
import type { Range } from "./tree.ts";

export class Numbers {
  /** Stands before the nest and its test. */
  private readonly hoister: Builder;
  private readonly hoisted = new Cloner();
  private readonly constants = new Map<string, Value>();
  private readonly counters = new Map<Variable, Value>();
  private readonly ids = new Map<object, number>();
  /** One for each open region. */
  private readonly made = [new Map<string, Value>()];

  constructor(
    private readonly builder: Builder,
    private readonly nest: Nest,
  ) {
    const zero = builder.constant(0);
    this.hoister = Builder.after(builder.module, zero.op as Operation);
    const anchor = builder.constant(1);
    this.hoister.moveBefore(anchor.op as Operation);
    this.constants.set("0 index", zero);
  }

  inRegion<T>(build: () => T): T {
    this.made.push(new Map());
    const result = build();
    this.made.pop();
    return result;
  }

  bind(counter: Variable, value: Value): void {
    this.counters.set(counter, value);
  }

  /** A value that is the same all through the nest, from before it. */
  fixed(value: Value): Value {
    if (isDefinedIn(value, this.nest.root) && !this.hoisted.values.has(value)) {
      for (const operand of (value.op as Operation).operands) this.fixed(operand);
      this.hoister.insert(this.hoisted.op(value.op as Operation));
    }
    return this.hoisted.value(value);
  }

  constant(number: number | bigint, type: Type = INDEX): Value {
    const key = `${Object.is(number, -0) && isFloat(type) ? "-0" : number} ${type.text}`;
    if (!this.constants.has(key)) this.constants.set(key, this.hoister.constant(number, type));
    return this.constants.get(key) as Value;
  }

  /** An op with no effect. */
  pure(name: OpName, operands: readonly Value[], type = operands[0].type, attributes?: Attributes): Value {
    const parts = [
      name,
      type.text,
      ...[...operands, ...(attributes ? [attributes] : [])].map((part) => this.idOf(part)),
    ];
    return this.once(parts.join(), () => this.builder.value(name, operands, attributes, type));
  }

  index(form: Affine): Value {
    const terms = form.ordered.map(([variable, factor]) => {
      const value = this.counters.get(variable) ?? this.parameter(variable);
      return factor === 1 ? value : this.pure("arith.muli", [value, this.constant(factor)]);
    });
    if (form.constant !== 0 || terms.length === 0) terms.push(this.constant(form.constant));
    return terms.reduce((a, b) => this.pure("arith.addi", [a, b]));
  }

  range({ lower, upper }: Range): [Value, Value] {
    const join = (name: OpName, bounds: readonly Affine[]): Value =>
      bounds.map((bound) => this.index(bound)).reduce((a, b) => this.pure(name, [a, b]));
    return [join("arith.maxsi", lower), join("arith.minsi", upper)];
  }

  condition(condition: Condition): Value {
    if (condition instanceof Affine) {
      const linear = condition.minus(condition.constant);
      return this.pure("arith.cmpi", [this.index(linear), this.constant(-condition.constant)], BOOL, AT_LEAST);
    }
    const [first = this.constant(Number(condition.needsAll), BOOL), ...others] = condition.parts.map((part) =>
      this.condition(part),
    );
    return others.reduce((a, b) => this.pure(condition.needsAll ? "arith.andi" : "arith.ori", [a, b]), first);
  }

  /** An index as a narrower integer. */
  cast(index: Value, element: Type): Value {
    return element === INDEX ? index : this.pure("arith.index_cast", [index], shapedLike(index.type, element));
  }

  splat(value: Value, lanes: number): Value {
    return value.type.kind === "vector" ? value : this.pure("nadyaCore.splat", [value], vectorType(value.type, lanes));
  }

  /** 0, `step`, twice that, and so on. */
  ramp(step: number, lanes: number, element: Type): Value {
    return this.once(`ramp ${step} ${lanes} ${element.text}`, () =>
      this.fromLanes(Array.from({ length: lanes }, (_, lane) => this.constant(lane * step, element))),
    );
  }

  fromLanes(lanes: readonly Value[]): Value {
    const { builder } = this;
    const vector = builder.value("nadyaCore.push", [this.splat(lanes[0], lanes.length)], { mut: true });
    for (let lane = 1; lane < lanes.length; lane++)
      builder.create("nadyaCore.assign", [this.laneOf(vector, lane), lanes[lane]]);
    return builder.value("nadyaCore.copy", [vector]);
  }

  toLanes(value: Value): Value[] {
    const vector = this.builder.value("nadyaCore.push", [value]);
    const { lanes } = expectType(value.type, "vector");
    return Array.from({ length: lanes }, (_, lane) =>
      this.builder.value("nadyaCore.copy", [this.laneOf(vector, lane)]),
    );
  }

  private laneOf(vector: Value, lane: number): Value {
    return this.builder.value("nadyaCore.element", [vector, this.constant(lane)], { in_bounds: denseAttr(I32, [0]) });
  }

  private parameter(variable: Variable): Value {
    const { hoister } = this;
    const { value, axis } = this.nest.parameters.get(variable) as Parameter;
    const source = this.fixed(value);
    const number =
      axis === undefined
        ? hoister.retype(source, signless(source.type))
        : hoister.value("nadyaCore.dim", [source], { axis });
    const index = number.type === INDEX ? number : hoister.value("arith.index_cast", [number], undefined, INDEX);
    this.bind(variable, index);
    return index;
  }

  private once(key: string, make: () => Value): Value {
    const known = this.made.findLast((region) => region.has(key))?.get(key) ?? make();
    this.made[this.made.length - 1].set(key, known);
    return known;
  }

  private idOf(part: object): number {
    if (!this.ids.has(part)) this.ids.set(part, this.ids.size);
    return this.ids.get(part) as number;
  }
}

export const AT_LEAST: Attributes = toAttributes({ predicate: INTEGER_PREDICATES.indexOf("sge") });
