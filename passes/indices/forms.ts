// Reads an integer of the IR as an affine form. The race check, bounds checks, placement and the loop optimiser all
// read indices here, and differ only in what they take for a variable.

import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { BOOL, bitWidth } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { Affine, Variable } from "./affine.ts";

export type Read = (value: Value) => Affine | undefined;

export interface Reading {
  /** Asked first: a variable, or the form of a value that stands for this one. */
  named?(value: Value, read: Read): Affine | undefined;
  /** Asked last, of what is no sum or product of other forms. */
  opaque?(value: Value): Affine | undefined;
  /** Whether the form of a narrow integer is, or can be made sure to be, its value with or without a sign. */
  widens?(form: Affine, source: Value, isUnsigned: boolean): boolean;
  /** Of two forms that are not constants. */
  product?(a: Affine, b: Affine): Affine | undefined;
  /** Whether the reader can work with numbers of this size. */
  fits?(form: Affine): boolean;
}

export const MAX_CONSTANT = 2 ** 34;
const MAX_DEPTH = 24;
const MAX_TERMS = 32;

const isExact = ({ terms, constant }: Affine): boolean =>
  terms.size <= MAX_TERMS && [constant, ...terms.values()].every((number) => Math.abs(number) < 2 ** 52);

/** A form that is equal to the value in the bits of its type. */
export function formOf(root: Value, reading: Reading): Affine | undefined {
  const forms = new Map<Value, Affine | undefined>();
  let depth = 0;
  const read: Read = (value) => {
    const known = constantOf(value);
    if (typeof known === "bigint" && Math.abs(Number(known)) <= MAX_CONSTANT) return Affine.of(Number(known));
    if (forms.has(value)) return forms.get(value);
    depth++;
    const form =
      depth > MAX_DEPTH ? undefined : (reading.named?.(value, read) ?? (value.op && computed(value.op, reading, read)));
    depth--;
    forms.set(value, form && isExact(form) && (reading.fits?.(form) ?? true) ? form : reading.opaque?.(value));
    return forms.get(value);
  };
  return read(root);
}

function computed({ name, operands, results }: Operation, reading: Reading, read: Read): Affine | undefined {
  const [first] = operands;
  if (/^arith\.(index_cast(ui)?|ext[su]i|trunci)$|^nadyaCore\.reinterpret$/.test(name) && first.type !== BOOL) {
    const form = read(first);
    const isKept = bitWidth(first.type) >= bitWidth(results[0].type);
    return form && (isKept || reading.widens?.(form, first, name.endsWith("ui"))) ? form : undefined;
  }
  if (name !== "arith.addi" && name !== "arith.subi" && name !== "arith.muli") return undefined;
  const [a, b] = operands.map(read);
  if (!a || !b || name !== "arith.muli") return b && a?.plus(b, name === "arith.addi" ? 1 : -1);
  return a.known !== undefined ? b.times(a.known) : b.known !== undefined ? a.times(b.known) : reading.product?.(a, b);
}

/** A variable for each value, and for each product of values. */
export class Symbols {
  private readonly ofValues = new Map<Value, Variable>();
  private readonly ofProducts = new Map<string, Variable>();
  private readonly factors = new Map<Variable, readonly Value[]>();

  of(value: Value): Affine {
    return Affine.of(this.variableIn(this.ofValues, value, [value]));
  }

  factorsOf(variable: Variable): readonly Value[] {
    return this.factors.get(variable) as readonly Value[];
  }

  product(a: Affine, b: Affine): Affine {
    let sum = a.times(b.constant).plus(b.minus(b.constant), a.constant);
    for (const [x, factor] of a.terms) {
      for (const [y, times] of b.terms) {
        const values = [...this.factorsOf(x), ...this.factorsOf(y)];
        const key = values.map((value) => this.of(value).key).sort();
        sum = sum.plus(this.variableIn(this.ofProducts, key.join(), values), factor * times);
      }
    }
    return sum;
  }

  /** The form of any integer, in which whatever cannot be read is a variable. `standIn` may replace a value. */
  formOf(root: Value, standIn: (value: Value) => Value | undefined = () => undefined): Affine {
    return formOf(root, {
      named: (value, read) => {
        const other = standIn(value);
        return other && read(other);
      },
      opaque: (value) => this.of(value),
      product: (a, b) => this.product(a, b),
    }) as Affine;
  }

  private variableIn<Key>(variables: Map<Key, Variable>, key: Key, values: readonly Value[]): Variable {
    const variable = variables.get(key) ?? new Variable(Infinity);
    variables.set(key, variable);
    this.factors.set(variable, values);
    return variable;
  }
}
