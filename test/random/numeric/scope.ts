// What a statement of a random numeric program can see.
//
// A type is `{ element, shape }`, and a number's shape is empty. An extent is `{ text, least, isLong }`: equal extents
// are one object, so shapes agree and indices are in bounds unless a statement wants a panic.
//
// A place has a type, a `path` that names it, and a `base` to be indexed. `fixed` has an entry for each axis of the
// base, which is the index on that axis, or undefined where the place spans it.

export const isFloat = ({ element }) => element.includes("f");
export const isNumber = ({ shape }) => shape.length === 0;
export const typeText = ({ element, shape }) => (shape.length > 0 ? `tensor<${element}, ${shape.length}>` : element);
export const shapeText = (shape) => `(${shape.map(({ text }) => text).join(", ")},)`.replace(/(, .*),\)$/, "$1)");
export const sameShape = (a, b) => a.length === b.length && a.every((extent, axis) => extent === b[axis]);

export const place = (path, { element, shape }, traits = {}) => ({
  path,
  text: path,
  base: path,
  element,
  shape,
  fixed: shape.map(() => undefined),
  isWritable: true,
  ...traits,
});

/** The target of a borrow. */
export const target = (name, type, traits) => place(name, type, { text: `@${name}`, ...traits });

/** An element or a slice. `indices` has an entry for each axis of `whole`, which is undefined to keep that axis. */
export function partOf(whole, indices) {
  const rest = [...indices];
  const fixed = whole.fixed.map((index) => index ?? rest.shift());
  const text = `${whole.base}[${fixed.map((index) => index ?? ":").join(", ")}]`;
  return { ...whole, text, fixed, shape: whole.shape.filter((_, axis) => !indices[axis]), isElement: true };
}

export const isSlice = ({ shape, fixed }) => shape.length > 0 && fixed.some(Boolean);

/** Borrows tell fields apart, but not the elements of a `vec`. */
export const overlap = (a, b) => a.path.replace(/\[.*/, "") === b.path.replace(/\[.*/, "");

export class Scope {
  /** One that `isPinned` cannot be lent mutably, and one that `isSum` can only be added to. */
  places = [];
  /** Each is `{ text, extent }`. */
  counters = [];
  /** A condition that holds for one seed, and in one iteration of each parallel loop around. */
  armed = "seed == 3";
  /** Whether other iterations may be running, so that a statement must neither print nor panic unless it is armed. */
  isParallel = false;
  isInLoop = false;
  /** The counter and the extent of the parallel loop that has the threads, if it is in this function. */
  threaded = undefined;
  depth = 0;

  constructor(
    readonly dice,
    readonly elements,
    readonly extents,
    /** What all scopes share: a count of `names`, whether it `panics` on purpose, and whether it `isCareless`. */
    readonly program,
  ) {}

  inner(changes = {}) {
    const scope = new Scope(this.dice, this.elements, this.extents, this.program);
    return Object.assign(scope, this, { places: [...this.places], depth: this.depth + 1 }, changes);
  }

  fresh(prefix) {
    return `${prefix}${this.program.names++}`;
  }

  /** Whether to ask for an element of what may be empty. */
  get isCareless() {
    return this.program.isCareless && !this.isParallel;
  }

  /** A long extent is gone through once at a time, or the interpreter would take too long. */
  affords(shape) {
    return !this.isInLoop || !shape.some(({ isLong }) => isLong);
  }

  place(fits = () => true) {
    return this.dice.pick(this.places.filter((each) => !each.isSum && fits(each)));
  }

  type(rank = this.dice.pick([0, 1, 1, 2])) {
    const { dice } = this;
    const [n, m] = this.extents;
    const shapes = [
      [[]],
      [[n], [n], [m]],
      [
        [n, m],
        [n, m],
        [m, n],
        [m, m],
      ],
    ][rank];
    return { element: dice.pick(this.elements), shape: dice.pick(shapes.filter((shape) => this.affords(shape))) };
  }
}
