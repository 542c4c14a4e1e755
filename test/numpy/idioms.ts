// Random forms of the idioms that single optimisations look for, which plain random statements would seldom hit.
import { operate, partOf, show, wholeOf } from "./expressions.ts";
import { sizeOf } from "./scope.ts";
import { block, lines, same, twin } from "./twins.ts";

const storeTo = ({ name }, indices, value) => twin("$0[$1] <- $2", "store($2, $0, np.s_[$1,])", name, indices, value);

export class Idioms {
  /** `maker` is the `Statements` that these are among. */
  constructor(maker) {
    this.maker = maker;
    for (const part of ["program", "dice", "scope", "expressions"]) this[part] = maker[part];
  }

  /** Updates of whole tensors from each other, which can share one loop. */
  chain(target) {
    const { dice, scope } = this;
    const members = [target, this.maker.partner(target) ?? scope.declare(target.type, target.shape)];
    if (target.type === "bool" || !members[1].isMutable) return undefined;
    const thin = () => target.shape.map((extent) => (dice.chance(0.5) ? Math.min(extent, 1) : extent));
    const operand = () =>
      dice.weighted([
        [6, () => wholeOf(dice.pick(members))],
        [1, () => partOf(dice.pick(members), scope.cut(target.shape, thin()))],
        [1, () => this.expressions.make(target.type, target.shape, dice.below(2))],
      ]);
    return lines(
      dice.several(2, 4, (at) =>
        this.maker.assign(members[at % 2], operate("+", this.combine(operand), wholeOf(dice.pick(members)))),
      ),
    );
  }

  /** Whole reductions between updates, which can share their loop. They are shown last, as printing would part them. */
  summaries(target) {
    const { dice, expressions, program } = this;
    const { type, shape } = target;
    if (type === "bool" || program.isQuiet) return undefined;
    const shown = [];
    const summary = () => {
      const [name, kind] = [program.fresh("s"), dice.pick(["sum", "amax", "amin"])];
      const isDerived = dice.chance(0.5);
      const operand = isDerived ? this.combine(() => wholeOf(this.maker.partner(target) ?? target)) : wholeOf(target);
      shown.push(show(type, [], same(name)));
      return twin("let $0 = $1", "$0 = $1", name, expressions.folded(kind, type, operand));
    };
    const update = () =>
      this.maker.assign(target, operate("+", wholeOf(target), this.maker.value(type, dice.pick([shape, []]))));
    return lines([...dice.several(2, 5, () => (dice.chance(0.7) ? summary() : update())), ...shown]);
  }

  /** An update by a broadcast slice or reduction of the same tensor. */
  normalize(target) {
    const { dice, scope, expressions } = this;
    const { type, shape } = target;
    if (type === "bool" || shape.length < 2 || shape.includes(0)) return undefined;
    const axis = dice.below(shape.length);
    const thin = () => {
      if (dice.chance(0.5)) return partOf(target, scope.cut(shape, shape.with(axis, 1)));
      const folded = expressions.folded(dice.pick(["sum", "amax", "amin"]), type, wholeOf(target), axis);
      return twin("expand($0, $1)", "np.expand_dims($0, $1)", folded, axis);
    };
    const value = operate(dice.pick([..."+-"]), wholeOf(target), this.combine(thin));
    const all = shape.map(() => same(":"));
    return dice.chance(0.5) ? this.maker.assign(target, value) : storeTo(target, all, value);
  }

  /** A slice that is stored from shifted slices of the same tensor. */
  stencil(target) {
    const { dice, scope } = this;
    if (target.type === "bool") return undefined;
    const margins = target.shape.map((extent) => Math.min(dice.pick([0, 1, 2, 2, 3]), extent));
    const ends = target.shape.map((extent) => scope.number(extent));
    const window = () =>
      margins.map((margin, axis) => {
        const start = dice.below(margin + 1);
        return same(`${start}:$0 - ${margin - start}`, ends[axis]);
      });
    const value = this.combine(() => partOf(target, window()));
    if (dice.chance(0.6)) return storeTo(target, window(), value);
    // The same through a copy, which keeps the border.
    const copied = this.maker.define(target.type, target.shape, wholeOf(target), true);
    const twinned = scope.variables.at(-1);
    const stored = storeTo(twinned, window(), value);
    return lines([copied, stored, this.maker.assign(target, wholeOf(twinned))]);
  }

  combine(operand) {
    const operands = this.dice.several(2, 3, operand);
    return operands.reduce((a, b) => operate(this.dice.pick([..."++-*"]), a, b));
  }

  /** A condition under which `counter + shift` is an index below `extent`, unless a number slips. */
  guard(counter, shift, extent) {
    const { dice, scope } = this;
    const margin = Math.abs(shift) + dice.pick([0, 0, 0, 1]);
    const [last, edge] = [extent - 1, shift < 0 ? margin : extent - margin].map((bound) => scope.number(bound));
    const inside = dice.weighted([
      [2, () => same(shift < 0 ? "$0 >= $1" : "$0 < $1", counter, edge)],
      [1, () => twin("$0 + $1 >= 0 && $0 + $1 <= $2", "0 <= $0 + $1 <= $2", counter, shift, last)],
      [margin === 1, () => same("$0 != $1", counter, shift < 0 ? 0 : last)],
      [margin === 1, () => twin("!($0 == 0 || $0 == $1)", "not ($0 == 0 or $0 == $1)", counter, last)],
    ]);
    const other = dice.pick([same(`${counter} % 3 != 1`), same(`${counter} != 4`), same(`z0 == ${dice.below(2)}`)]);
    return dice.chance(0.3) ? twin("($0) && $1", "($0) and $1", inside, other) : inside;
  }

  /** An index loop that reads its neighbours where they exist. */
  boundaries(target) {
    const { dice, scope, maker } = this;
    const { type, shape } = target;
    if (type === "bool" || sizeOf(shape) === 0 || sizeOf(shape) > 2000) return undefined;
    const axis = dice.below(shape.length);
    const fixed = scope.cut(shape, []);
    return maker.loop(shape[axis], () => {
      const counter = scope.counters.at(-1).name;
      const at = (shift) => fixed.with(axis, same(`${counter} + ${shift}`));
      const update = (shift) =>
        storeTo(target, at(0), operate("+", partOf(target, at(0)), partOf(maker.partner(target) ?? target, at(shift))));
      return dice.several(1, 3, () => {
        const shift = dice.pick([-2, -1, -1, 1, 1, 2]);
        const test = block(twin("if($0)", "if $0", this.guard(counter, shift, shape[axis])), [update(shift)]);
        const otherwise = dice.pick([update(0), update(0), same("continue"), same("break")]);
        return dice.chance(0.6) ? test : lines([test, block(same("else"), [otherwise])]);
      });
    });
  }

  /** `tensor(shape, f)` where `f` has a branch, or folds a window. */
  generator(target) {
    const { dice, scope } = this;
    const { name, type, shape } = target;
    if (type === "bool" || !/^t\d+$/.test(name.ndy) || sizeOf(shape) === 0 || sizeOf(shape) > 2000) return undefined;
    const names = shape.map((_, axis) => `k${axis}`);
    const [axis, shift] = [dice.below(shape.length), dice.pick([-1, 1, 2])];
    const at = (offset) => partOf(target, names.with(axis, `${names[axis]} + ${offset}`));
    const width = Math.min(dice.pick([1, 2, 3]), shape[axis]);
    const window = partOf(target, names.with(axis, `${names[axis]}:${names[axis]} + ${width}`));
    const [extents, element] = dice.chance(0.5)
      ? [
          shape,
          twin(
            "if($0) { $1 } else { $2 }",
            "$1 if $0 else $2",
            this.guard(names[axis], shift, shape[axis]),
            at(shift),
            at(0),
          ),
        ]
      : [shape.with(axis, shape[axis] - width + 1), this.expressions.folded(dice.pick(["sum", "amax"]), type, window)];
    const made = twin(
      "tensor($0, lambda[&$1]($2) { $3 })",
      "np.array([$3 for $2, in np.ndindex(checked($0))], $1.v.dtype).reshape($0)",
      scope.spell(extents),
      name,
      names,
      element,
    );
    return this.maker.define(type, extents, made);
  }
}
