// The variables that a random statement can see, and the places in them.
import { INT, isBorrow } from "./types.ts";

/** `base` is the text before a field, an index or a method, which read through borrows by themselves. */
function placesIn(place, steps) {
  const { type, base, isWritable, isMovable } = place;
  if (steps === 0) return [place];
  const part = (text, inner, more) => placesIn({ ...place, text, base: text, type: inner, ...more }, steps - 1);
  const parts = type.fields.flatMap(([name, inner]) =>
    part(`${base}.${name}`, inner, { isMovable: isMovable && !type.hasDrop }),
  );
  // No statement leaves a `vec` empty, and each tensor has three elements.
  if (type.kind === "vec") parts.push(...part(`${base}[0]`, type.parts[0], { isMovable: false }));
  if (type.name === "Shelf") parts.push(...part(`${base}[seed]`, type.parts[0], { isMovable: false }));
  if (type.kind === "tensor") parts.push(...part(`${base}[1]`, INT, { isMovable: false }));
  if (isBorrow(type)) {
    const isShared = place.isShared || type.kind === "shared";
    parts.push(...part(`@${place.text}`, type.parts[0], { base, isShared, isWritable: !isShared, isMovable: false }));
  }
  return [{ ...place, isWritable }, ...parts];
}

export class Scope {
  places = [];
  /** Integers that decisions may depend on. */
  counters = ["seed"];
  helpers = [];
  isInLoop = false;
  /** The type that `return` takes, if any. */
  result = undefined;
  depth = 0;

  constructor(
    readonly dice,
    readonly palette,
    readonly forRust,
    private readonly names = { count: 0 },
  ) {}

  inner(changes = {}) {
    const scope = new Scope(this.dice, this.palette, this.forRust);
    return Object.assign(scope, this, { places: [...this.places], depth: this.depth + 1 }, changes);
  }

  fresh(prefix) {
    return `${prefix}${this.names.count++}`;
  }

  declare(name, type, traits = {}) {
    const variable = { text: name, base: name, root: name, type, isWritable: true, isMovable: true, ...traits };
    this.places.push(...placesIn(variable, 3));
    return name;
  }

  /** A view, which is a plain variable if its type is trivial. */
  declareView(type) {
    const traits = { isWritable: false, isMovable: type.isTrivial, isShared: !type.isTrivial };
    return this.declare(this.fresh(type.isTrivial ? "v" : "view"), type, traits);
  }

  /** Now and then the place is one that lacks the `trait`, for the checker to refuse. */
  place(fits = () => true, trait = undefined) {
    const isCareless = !trait || this.dice.chance(0.03);
    return this.dice.pick(this.places.filter((place) => fits(place.type, place) && (isCareless || place[trait])));
  }

  placeOf(type, trait) {
    return this.place(({ text }) => text === type.text, trait);
  }

  /** Weights for what only Nadya has. */
  nadya(weight) {
    return this.forRust ? 0 : weight;
  }
}
