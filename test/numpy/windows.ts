// Random statements that work through windows, and stores through indices and masks.
import { ARITHMETIC } from "./expressions.ts";
import { sizeOf } from "./scope.ts";
import { block, twin } from "./twins.ts";

export class Windows {
  constructor(maker) {
    this.maker = maker;
    this.scope = maker.scope;
    this.dice = maker.dice;
  }

  /** Statements that see `windows`, each an owner's name and a shape, and see their tensor only as the borrow allows. */
  through(target, isMutable, windows, depth) {
    const named = windows.map(([owner, shape]) => ({
      name: twin(`(@${owner})`, owner),
      type: target.type,
      shape,
      owner,
      isMutable,
    }));
    const isLent = ({ owner }) => owner === target.owner;
    return this.scope.within(
      (variables) => [
        ...variables.flatMap((own) => (!isLent(own) ? [own] : isMutable ? [] : [{ ...own, isMutable: false }])),
        ...named.flatMap((window) => Array(3).fill(window)),
      ],
      () => this.maker.sequence(1, 3, depth - 1),
    );
  }

  statement(target, depth) {
    const { dice, scope, maker } = this;
    const { name, shape } = target;
    const isMutable = dice.chance(0.8);
    const [sign, first, second] = [isMutable ? "&mut " : "&", maker.program.fresh("w"), maker.program.fresh("w")];
    const inside = (...windows) => this.through(target, isMutable, windows, depth);
    const after = (head, ...windows) => block(twin("", "if True"), [head, ...inside(...windows)]);
    const isFew = shape[0] < 40 && sizeOf(shape) > 0;
    return dice.weighted([
      [
        4,
        () => {
          const part = maker.partShape(shape);
          const indices = scope.cut(shape, part);
          return (
            indices &&
            after(twin(`let $0 = ${sign}$1[$2]`, "$0 = Window(window($1.v, np.s_[$2,]))", first, name, indices), [
              first,
              part,
            ])
          );
        },
      ],
      [
        shape.length > 1 ? 2 : 0,
        () => {
          const { axes } = maker.expressions.arrays.order(shape);
          const isReversed = axes.every((axis, at) => axis === shape.length - 1 - at);
          const taken = isReversed ? "transpose($1)" : "permute($1, ($2,))";
          return after(twin(`let $0 = ${sign}${taken}`, "$0 = Window(np.transpose($1.v, ($2,)))", first, name, axes), [
            first,
            axes.map((axis) => shape[axis]),
          ]);
        },
      ],
      [
        2,
        () => {
          const axis = dice.below(shape.length);
          const position = dice.chance(0.5) ? shape[axis] >> 1 : dice.below(shape[axis] + 1);
          const head = twin(
            `let ($0) = splitAt(${sign}$1, $2, $3)`,
            "$0 = split_at($1.v, $2, $3)",
            [first, second],
            name,
            scope.position(axis, shape.length),
            scope.number(position),
          );
          return after(head, [first, shape.with(axis, position)], [second, shape.with(axis, shape[axis] - position)]);
        },
      ],
      [
        shape.length > 1 && isFew ? 2 : 0,
        () =>
          block(
            twin(`for($0 in ${sign}$1)`, "for $0 in map(Window, $1.v)", first, name),
            inside([first, shape.slice(1)]),
          ),
      ],
      [
        isFew,
        () => {
          const size = dice.pick([1, 2, 3, 4, shape[0]].filter((wanted) => shape[0] % wanted === 0));
          return block(
            twin(
              `for($0 in chunks(${sign}$1, $2))`,
              "for $0 in map(Window, chunks($1.v, $2))",
              first,
              name,
              scope.number(size),
            ),
            inside([first, shape.with(0, size)]),
          );
        },
      ],
    ]);
  }

  storeChosen({ name, type, shape }) {
    const { dice, maker } = this;
    const part = (own, extents) => maker.value(own, extents);
    const isMask = shape[0] === 0 || dice.chance(0.5);
    const count = dice.below(5);
    const chooser = isMask ? part("bool", shape) : maker.expressions.arrays.indices(count, shape[0], part);
    const chosen = twin("$0[$1]", "masked($0.v, $1)", name, chooser);
    const value = dice.chance(0.4)
      ? part(type, [])
      : isMask
        ? twin("flip($0, 0)", "np.flip($0)", chosen)
        : part(type, shape.with(0, count));
    const operator = type !== "bool" && dice.chance(0.4) ? dice.pick([..."+-*"]) : "";
    return twin(
      `$0[$1] ${operator ? `${operator}=` : "<-"} $2`,
      `store_chosen($2, $1, $0, ${ARITHMETIC[operator] ?? "None"})`,
      name,
      chooser,
      value,
    );
  }
}
