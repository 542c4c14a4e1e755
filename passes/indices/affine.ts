// The one form of an index: a constant plus a multiple of each of some integers.

let variablesMade = 0;

/** A loop's counter, or an integer that is fixed while a nest runs. */
export class Variable {
  readonly id = variablesMade++;
  private other: Variable | undefined;

  constructor(
    /** No larger in size, so that arithmetic on it can be kept from overflowing. */
    readonly limit: number,
  ) {}

  /** The same counter in a second iteration. */
  get twin(): Variable {
    this.other ??= new Variable(this.limit);
    return this.other;
  }
}

export type Term = Affine | Variable | number;

export class Affine {
  private text: string | undefined;

  private constructor(
    readonly terms: ReadonlyMap<Variable, number>,
    readonly constant: number,
  ) {}

  static of(term: Term): Affine {
    if (term instanceof Affine) return term;
    return typeof term === "number" ? new Affine(new Map(), term) : new Affine(new Map([[term, 1]]), 0);
  }

  static sum(terms: Iterable<readonly [Variable, number]>, constant: number): Affine {
    return new Affine(new Map([...terms].filter(([, factor]) => factor !== 0)), constant);
  }

  /** Equal for equal forms. */
  get key(): string {
    this.text ??= [...this.ordered.map(([{ id }, factor]) => `${factor}v${id}`), this.constant].join("+");
    return this.text;
  }

  get ordered(): [Variable, number][] {
    return [...this.terms].sort(([a], [b]) => a.id - b.id);
  }

  /** Its value, if it has no variables. */
  get known(): number | undefined {
    return this.terms.size === 0 ? this.constant : undefined;
  }

  get limit(): number {
    return [...this.terms].reduce(
      (sum, [{ limit }, factor]) => sum + limit * Math.abs(factor),
      Math.abs(this.constant),
    );
  }

  factorOf(variable: Variable): number {
    return this.terms.get(variable) ?? 0;
  }

  has(variable: Variable): boolean {
    return this.terms.has(variable);
  }

  plus(term: Term, times = 1): Affine {
    if (typeof term === "number") return new Affine(this.terms, this.constant + term * times);
    const other = Affine.of(term);
    const terms = new Map(this.terms);
    for (const [variable, factor] of other.terms) {
      const sum = this.factorOf(variable) + factor * times;
      if (sum === 0) terms.delete(variable);
      else terms.set(variable, sum);
    }
    return new Affine(terms, this.constant + other.constant * times);
  }

  minus(term: Term): Affine {
    return this.plus(term, -1);
  }

  times(factor: number): Affine {
    return Affine.of(0).plus(this, factor);
  }

  with(variable: Variable, value: Term): Affine {
    const factor = this.factorOf(variable);
    return factor === 0 ? this : this.plus(variable, -factor).plus(value, factor);
  }
}

/** A fact is a form that is known to be at least 0. */
export const atLeast = (a: Term, b: Term): Affine => Affine.of(a).minus(b);
export const below = (a: Term, b: Term): Affine => atLeast(b, a).minus(1);
export const equal = (a: Term, b: Term): Affine[] => [atLeast(a, b), atLeast(b, a)];
export const opposite = (fact: Affine): Affine => below(fact, 0);

export const distinct = <T extends { key: string }>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [item.key, item])).values(),
];
