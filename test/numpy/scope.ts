// What a function of a random program can name: its tensors, wherever they are kept, and its loop counters.
import { HARMLESS, literal, poolOf } from "./elements.ts";
import { same, twin } from "./twins.ts";

export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);
export const typeName = (type, shape) => (shape.length > 0 ? `tensor<${type}, ${shape.length}>` : type);

export const fromEnd = (offset) => twin(`${offset}`, `Back(${offset})`);

export class Scope {
  /** `{ name, type, shape, owner, isMutable }`; borrowing one locks all of the same owner. */
  variables = [];
  /** `{ name, last }`; each takes values from 0 to `last`. */
  counters = [];
  /** The variables that are made on demand, which go at the top of the function. */
  declarations = [];
  fields = [];
  /** Inside a parallel loop, where what is declared at the top is only read. */
  isShared = false;

  /** `program` holds what its functions share: `dice`, `items`, `fresh`, `hidden`, `slips`, `extents` and `isLarge`. */
  constructor(program) {
    this.program = program;
    this.dice = program.dice;
  }

  /** A number, which the compiler may not see, and which is now and then wrong. `z0` to `z2` are 0 at run time. */
  number(value) {
    const { dice, hidden, slips } = this.program;
    const spelled = dice.chance(slips) ? value + dice.pick([-1, 1]) : value;
    return dice.chance(hidden) || spelled < 0
      ? same(`(z${dice.pick([0, 0, 1, 2])} + ${spelled})`)
      : twin(`${spelled}i`, `${spelled}`);
  }

  /** A position among `count`, now and then written from the end. */
  position(value, count) {
    return value < count && this.dice.chance(0.25) ? fromEnd(value - count) : this.number(value);
  }

  spell = (shape) =>
    same(
      "($0,)",
      shape.map((extent) => this.number(extent)),
    );

  /** An index from 0 to `last`. */
  offset(last, isAxis = false) {
    const counter = this.dice.pick(this.counters.filter((candidate) => candidate.last <= last));
    if (!counter || this.dice.chance(0.15)) return this.position(this.dice.below(last + 1), isAxis ? last + 1 : 0);
    const spare = this.dice.below(last - counter.last + 1);
    if (this.dice.chance(0.15)) return same("($0 - $1)", this.number(counter.last + spare), counter.name);
    if (2 * counter.last <= last && this.dice.chance(0.2)) return same("(2 * $0)", counter.name);
    return spare === 0 ? same(counter.name) : same("($0 + $1)", counter.name, this.number(spare));
  }

  /** A range of `count` elements on an axis. */
  range(count, extent) {
    if (count === extent && this.dice.chance(0.8)) return same(":");
    const step = this.dice.pick([1, 1, 1, 2, 3].filter((wanted) => (count - 1) * wanted < extent || wanted === 1));
    const span = count === 0 ? 0 : (count - 1) * step + 1;
    if (this.counters.length > 0 && step === 1 && this.dice.chance(0.5))
      return same("$0:$0 + $1", this.offset(extent - span), this.number(span));
    const start = this.dice.chance(0.3) ? 0 : this.dice.below(extent - span + 1);
    if (count > 0 && this.dice.chance(0.15)) {
      const first = start + span === extent && this.dice.chance(0.7) ? "" : this.position(start + span - 1, extent);
      return same("$0:$1:$2", first, start === 0 ? "" : this.position(start - 1, extent), fromEnd(-step));
    }
    const [from, to] = [this.position(start, extent), this.position(start + span, extent)];
    if (step > 1) return same("$0:$1:$2", from, to, this.number(step));
    return same(start === 0 ? ":$1" : start + span === extent ? "$0:" : "$0:$1", from, to);
  }

  /** Indices that cut `shape` out of `whole`, if it fits. */
  cut(whole, shape) {
    const kept = whole.map((_, axis) => axis);
    while (kept.length > shape.length) kept.splice(this.dice.chance(0.5) ? 0 : this.dice.below(kept.length), 1);
    const counts = whole.map((_, axis) => shape[kept.indexOf(axis)]);
    if (kept.length < shape.length || counts.some((count, axis) => (count ?? 1) > whole[axis])) return undefined;
    const indices = counts.map((count, axis) =>
      count === undefined ? this.offset(whole[axis] - 1, true) : this.range(count, whole[axis]),
    );
    while (indices.length > 1 && indices.at(-1).ndy === ":" && this.dice.chance(0.5)) indices.pop();
    return indices;
  }

  randomShape(rank = this.dice.pick([1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5 + this.dice.below(4)])) {
    const shape = Array.from({ length: rank }, () => this.dice.pick(rank > 3 ? [1, 1, 2, 2, 3] : this.program.extents));
    return sizeOf(shape) > 400 ? this.randomShape(rank) : shape;
  }

  contents(type, shape) {
    const pool = poolOf(type);
    const choices = this.dice.chance(0.3) ? pool.length : HARMLESS;
    if (sizeOf(shape) === 0 || sizeOf(shape) > 8 || this.dice.chance(0.3)) {
      const parts = [type, this.spell(shape), this.dice.below(1000), choices, sizeOf(shape)];
      return twin("reshape(draw_$0($4, $2, $3), $1)", "draw(pool_$0, $4, $2, $3).reshape(checked($1))", ...parts);
    }
    const elements = Array.from({ length: sizeOf(shape) }, () => literal(pool[this.dice.below(choices)], type));
    return twin("tensor($0, {$1})", "np.array([$1]).reshape(checked($0))", this.spell(shape), elements);
  }

  /** A new tensor at the top of the function: in a variable, a struct, a tuple or a `vec`. */
  declare(type, shape) {
    const [owner, value] = [this.program.fresh("t"), this.contents(type, shape)];
    const add = (name) => this.variables.push({ name, type, shape, owner, isMutable: !this.isShared });
    const home = this.dice.pick(["variable", "variable", "variable", "variable", "field", "field", "tuple", "vec"]);
    if (home === "field") {
      this.fields.push({ owner, value, type: typeName(type, shape) });
      add(twin(`s.${owner}`, owner));
    } else if (home === "vec") {
      const second = this.contents(type, shape);
      this.declarations.push(twin("let mut $0 = [$1, $2]", "$0 = [Place($1), Place($2)]", owner, value, second));
      for (const at of ["0", "1", "z0", "z1 + 1"]) add(same(`${owner}[${at}]`));
    } else {
      this.declarations.push(
        twin(`let mut $0 = ${home === "tuple" ? "(1, $1)" : "$1"}`, "$0 = Place($1)", owner, value),
      );
      add(twin(home === "tuple" ? `${owner}.1` : owner, owner));
    }
    return this.variables.at(-1);
  }

  /** The first statements of the function, once its others are made. */
  prologue() {
    if (this.fields.length === 0) return this.declarations;
    const struct = this.program.fresh("S");
    const fields = this.fields.map(({ owner, type }) => `\n    ${owner} : ${type}`).join("");
    this.program.items.push(twin(`type ${struct} with Copy\n  public${fields}`, ""));
    const parts = [struct, this.fields.map(({ owner }) => owner), this.fields.map(({ value }) => value)];
    return [twin("let mut s = $0($2)", "$1, = map(Place, [$2])", ...parts), ...this.declarations];
  }

  /** Runs `make` with other variables in sight. What it declares in its block is forgotten. */
  within(change, make) {
    const outer = this.variables;
    this.variables = change([...outer]);
    const made = make();
    this.variables = outer;
    return made;
  }
}
