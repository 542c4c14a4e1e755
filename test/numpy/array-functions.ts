// Random calls of the array functions, whose result has a given element type and shape.
import { INTEGERS, isFloat, literal, TYPES } from "./elements.ts";
import { fromEnd, sizeOf } from "./scope.ts";
import { same, twin } from "./twins.ts";

export class ArrayFunctions {
  constructor(expressions) {
    this.expressions = expressions;
    this.scope = expressions.scope;
    this.dice = expressions.dice;
  }

  /** `part(type, shape)` makes an operand. */
  make(type, shape, part) {
    const { dice, scope, expressions } = this;
    const rank = shape.length;
    const axis = dice.below(Math.max(rank, 1));
    const at = scope.position(axis, rank);
    const along = (ndy, py, operand) => twin(`${ndy}($0, $1)`, `${py}($0, axis_of(None, $1))`, operand, at);
    const isNumber = type !== "bool";
    const squeezed = dice.below(rank + 1);
    const options = [
      [
        rank < 8,
        () =>
          twin(
            "squeeze($0, $1)",
            "np.squeeze($0, axis_of(None, $1))",
            part(type, shape.toSpliced(squeezed, 0, 1)),
            scope.position(squeezed, rank + 1),
          ),
      ],
      [isNumber, () => twin("sign($0)", "np.sign($0)", part())],
      [
        isNumber,
        () =>
          twin(
            "clip($0, $1, $2)",
            "minimum(maximum($0, $1), $2)",
            ...expressions.broadcasting(shape, 3).map((own) => part(type, own)),
          ),
      ],
      [!isNumber, () => twin("isFinite($0)", "np.isfinite($0)", part(dice.pick(["f32", "f64", "i8"])))],
      [!isNumber && rank === 0, () => this.closeness(part)],
      [rank === 0, () => this.chosen(type, part)],
    ];
    if (rank === 0) return dice.weighted(options);
    return dice.weighted([
      ...options,
      [1, () => along("flip", "np.flip", part())],
      [
        1,
        () =>
          twin("roll($0, $1, $2)", "np.roll($0, $1, axis_of(None, $2))", part(), scope.number(dice.below(21) - 10), at),
      ],
      [isNumber, () => along("cumsum", "cumsum", part())],
      [
        isNumber && shape[axis] > 0,
        () => along("diff", "(lambda a, axis: np.diff(a, axis=axis))", part(type, shape.with(axis, shape[axis] + 1))),
      ],
      [1, () => along("sorted", "sort", part())],
      [type === "index" ? 3 : 0, () => along("argsort", "argsort", part(dice.pick(TYPES)))],
      [1, () => this.permuted(type, shape, part)],
      [
        1,
        () =>
          twin(
            "broadcastTo($0, $1)",
            "np.broadcast_to($0, checked($1))",
            part(type, expressions.broadcasting(shape, 2)[0]),
            scope.spell(shape),
          ),
      ],
      [2, () => this.joined(type, shape, axis, part)],
      [
        rank > 1 && shape[axis] > 0 && shape[axis] < 5 ? 2 : 0,
        () =>
          twin(
            "stack(($0,), $1)",
            "np.stack([$0], axis_of(None, $1))",
            dice.several(shape[axis], shape[axis], () => part(type, shape.toSpliced(axis, 1))),
            at,
          ),
      ],
      [1, () => this.padded(type, shape, axis, part)],
      [2, () => this.gathered(type, shape, axis, part)],
      [
        isNumber && rank === 2,
        () => twin("outer($0, $1)", "np.outer($0, $1)", ...shape.map((extent) => part(type, [extent]))),
      ],
      [
        rank === 2 && shape[0] === shape[1],
        () => twin("eye<$0>($1)", "np.eye($1, dtype=$0)", type, scope.number(shape[0])),
      ],
      [rank === 1, () => twin("toTensor(toVec($0))", "$0", part())],
      [rank === 1 && isNumber, () => this.evenlySpaced(type, shape[0])],
      [isNumber && rank >= 2 ? 2 : 0, () => this.stackedProduct(type, shape, part)],
      [
        !shape.toSpliced(axis, 1).includes(0),
        () =>
          twin(
            "reshape($0, ($1,))",
            "$0.reshape(checked(($1,)))",
            part(type, [sizeOf(shape)]),
            shape.map((extent) => scope.number(extent)).with(axis, fromEnd(-1)),
          ),
      ],
    ]);
  }

  closeness(part) {
    const shapes = this.expressions.broadcasting(this.expressions.familiarShape(), 2);
    const [rtol, atol] = [this.dice.pick(["0.0", "0.5", "3.0"]), this.dice.pick(["0.0", "2.0", "200.0"])];
    return twin(
      `allClose($0, atol = ${atol}, rtol = ${rtol})`,
      `bool(np.allclose($0, ${rtol}, ${atol}))`,
      shapes.map((own) => part("f64", own)),
    );
  }

  /** How many a mask chooses is not known here, so one element is taken of them and a constant. */
  chosen(type, part) {
    const shape = this.expressions.familiarShape();
    const operands = [part(type, shape), part("bool", shape), this.expressions.constant(type)];
    const at = this.dice.pick(["0", "-1"]);
    return twin(
      `pad(($0)[$1], 0, ${at === "0" ? "0, 1" : "1, 0"}, $2)[${at}]`,
      `pad(masked($0, $1), 0, ${at === "0" ? "0, 1" : "1, 0"}, $2)[${at}]`,
      ...operands,
    );
  }

  /** An order of the axes, and the shape that it turns into this one. */
  order(shape) {
    const left = [...shape.keys()];
    const axes = shape.map(() => left.splice(this.dice.below(left.length), 1)[0]);
    return { axes, source: shape.map((_, axis) => shape[axes.indexOf(axis)]) };
  }

  permuted(type, shape, part) {
    const { axes, source } = this.order(shape);
    const written = axes.map((axis) => (this.dice.chance(0.2) ? axis - shape.length : axis));
    return twin("permute($0, ($1,))", "np.transpose($0, ($1,))", part(type, source), written);
  }

  /** Lengths that add up to one. */
  shares(whole, count) {
    const cuts = [0, ...this.dice.several(count - 1, count - 1, () => this.dice.below(whole + 1)), whole].sort(
      (a, b) => a - b,
    );
    return cuts.slice(1).map((cut, at) => cut - cuts[at]);
  }

  joined(type, shape, axis, part) {
    const parts = this.shares(shape[axis], 1 + this.dice.below(3)).map((length) =>
      part(type, shape.with(axis, length)),
    );
    return twin(
      "concat(($0,), $1)",
      "np.concatenate([$0], axis_of(None, $1))",
      parts,
      this.scope.position(axis, shape.length),
    );
  }

  padded(type, shape, axis, part) {
    const [before, length, after] = this.shares(shape[axis], 3);
    const counts = [before, after].map((count) => this.scope.number(count));
    return same(
      "pad($0, $1, $2, $3)",
      part(type, shape.with(axis, length)),
      this.scope.position(axis, shape.length),
      counts,
      part(type, []),
    );
  }

  /** `count` indices below `extent`, which is above 0. */
  indices(count, extent, part) {
    const type = this.dice.pick(INTEGERS.filter((name) => extent < 100 || /64|index/.test(name)));
    const limit = literal(`${this.dice.chance(this.scope.program.slips) ? extent + 1 : extent}`, type);
    return twin("abs($0 % $1)", "np.abs(remainder($0, $1))", part(type, [count]), limit);
  }

  gathered(type, shape, axis, part) {
    const extent = 1 + this.dice.below(4);
    const operands = [part(type, shape.with(axis, extent)), this.indices(shape[axis], extent, part)];
    return axis === 0 && this.dice.chance(0.6)
      ? twin("($0)[$1]", "take($0, $1, 0)", ...operands)
      : same("take($0, $1)", operands, this.scope.position(axis, shape.length));
  }

  evenlySpaced(type, count) {
    const { dice, scope } = this;
    if (isFloat(type)) {
      const ends = ["-3.0", "0.1", "7.25", "100.0"].map((text) => literal(text, type));
      return twin(
        "linspace($0, $1, $2)",
        `np.linspace(f64($0), f64($1), $2).astype(${type})`,
        dice.pick(ends),
        dice.pick(ends),
        scope.number(count),
      );
    }
    const step = dice.pick([1, 1, 2, 3, -1, -2]);
    const start = step > 0 ? dice.below(5) : 120;
    const end = count === 0 ? start - step : start + count * step - Math.sign(step) * dice.below(Math.abs(step));
    if (end < 0 || end > 127) return undefined;
    return twin(
      `arange($0${step === 1 ? "" : `, ${step}`})`,
      `np.arange(${start}, ${end}, ${step}).astype(${type})`,
      [start, end].map((bound) => literal(`${bound}`, type)),
    );
  }

  stackedProduct(type, shape, part) {
    const { dice, expressions } = this;
    const inner = expressions.innerExtent();
    const form = dice.pick(["both", "both", "vector first", "vector last"]);
    const stacks = shape.slice(0, form === "both" ? -2 : -1);
    const [left, right] = expressions.broadcasting(stacks, 2);
    const shapes = {
      both: [
        [...left, shape.at(-2), inner],
        [...right, inner, shape.at(-1)],
      ],
      "vector first": [[inner], [...stacks, inner, shape.at(-1)]],
      "vector last": [[...shape, inner], [inner]],
    }[form];
    if (shapes.some((own) => own.length > 8 || expressions.isTooLarge(own))) return undefined;
    const operands = shapes.map((own) => expressions.tame(type, part(type, own)));
    return twin("(matmul($0) + $1)", "(np.matmul($0) + $1)", operands, literal(isFloat(type) ? "0.0" : "0", type));
  }
}
